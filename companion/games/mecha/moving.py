"""A bot's move, by its program or under direct control."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from companion.core.asks import Option, Step
from companion.core.hexes.asks import Route, Walk, walk
from companion.core.hexes.cells import Hex
from companion.core.rulings import Journey, Outlook, Refused, Ruling, Shape, Why
from companion.core.words import counted
from companion.games.mecha.city import NAMES, RUBBLE
from companion.games.mecha.data import why
from companion.games.mecha.gait import Gait, Move, gait_of, standstill
from companion.games.mecha.harm import strike
from companion.games.mecha.running import Decision, decide, preview
from companion.games.mecha.sensing import covered, lock_on, scan
from companion.games.mecha.state import Bot, State, Task

AMBER = "Amber is its field of fire"


def leash(bot: Bot) -> Callable[[Hex], bool]:
    """Whether a hex is one where a controlled bot loses touch, and so stops."""
    tied = bot.controlled and bot.playing and not bot.scientist.seated
    return lambda cell: tied and cell.distance(bot.scientist.at) > bot.chassis.working("remote")


def _obeys(move: Move, planned: Move) -> bool:
    """Whether a move comes to the same as the program's, by whichever way."""
    return (move.end, move.facing) == (planned.end, planned.facing) and move.harm <= planned.harm


def _route(state: State, bot: Bot, gait: Gait, move: Move, planned: Move | None) -> Route:
    wait = max(gait.straight - move.run, 0)
    detail = f"Next turn in {counted(wait, 'hex', 'hexes')}" if wait else "Free to turn"
    warnings = []
    if planned and not _obeys(move, planned):
        warnings.append("Against its program")
    if move.harm:
        warnings.append(f"Squashes {counted(move.harm, 'building')}")
    if leash(bot)(move.end):
        warnings.append("Out of reach: it stops here")
    detail = ". ".join(warnings) or detail
    shapes = [
        state.board.shaded(covered(state, cover, move.end, move.facing), "close")
        for cover in bot.chassis.weapons.values()
    ]
    detail += f". {AMBER}" if shapes else ""
    headline = f"{move.cost} of {gait.speed} points"
    outlook = Outlook.BAD if warnings else Outlook.CLEAR
    return Route(move.path, move.facing, move.cost, headline, detail, shapes, move, outlook=outlook)


def _refusal(state: State, bot: Bot, gait: Gait, cell: Hex, can_reach: bool) -> str:
    if not state.board.terrain(cell):
        return "That is off the map."
    if cell in gait.bots:
        return "Bots never share a hex."
    if cell != bot.at and not gait.cost(cell):
        return f"It cannot enter that {NAMES[state.board.terrain(cell)]}."
    if not can_reach and bot.at.distance(cell) > gait.speed:
        return f"It has only {counted(gait.speed, 'move point')}."
    if not can_reach and leash(bot)(cell):
        return "It cannot get there: it stops once out of reach."
    rule = f"it turns after {counted(gait.straight, 'hex', 'hexes')}" if gait.straight else "too few points"
    return f"It cannot {'face that way' if can_reach else 'get there'}: {rule}."


def _walk(state: State, bot: Bot, planned: Move | None, title: str, detail: str, reason: Why) -> Walk:
    gait, start = gait_of(state, bot, state.taken(bot)), standstill(bot)
    moves = gait.moves(start, halts=leash(bot))

    def route(stops: tuple[Hex, ...], facing: int | None) -> Route:
        end = stops[-1]
        if planned and stops == (planned.end,) and facing in (None, planned.facing):
            return _route(state, bot, gait, planned, planned)
        ways = [
            m for m in (gait.moves(start, stops[:-1], leash(bot)) if stops[1:] else moves) if m.end == end
        ]
        facing_so = [way for way in ways if facing in (None, way.facing)]
        if not facing_so:
            raise Refused(_refusal(state, bot, gait, end, bool(ways)))
        best = min(
            facing_so, key=lambda way: (bot.careful and way.harm, way.cost, way.harm, way.turns, -way.run)
        )
        return _route(state, bot, gait, best, planned)

    return Walk(
        key=f"move {state.round} {bot.seat}",
        seat=bot.seat,
        tag=bot.tag,
        board=state.board,
        start=bot.at,
        facing=bot.facing,
        faces=True,
        reachable={move.end for move in moves},
        route=route,
        has_room=lambda cell: bool(state.board.terrain(cell)) and cell not in gait.bots,
        options=[Option("stay", None, "Stay here", "Against its program" if planned else "")],
        suggested=_route(state, bot, gait, planned, planned) if planned else None,
        title=title,
        detail=detail,
        why=reason,
    )


def _foresight(state: State, bot: Bot, decision: Decision) -> tuple[list[Shape], list[str]]:
    if not decision.flees:
        rest = [decision.move.end, *decision.later]
        return [state.board.trail(rest, "faint")] if decision.later else [], []
    future = preview(state, bot, decision.move)
    shapes = [
        state.board.trail(each.move.path, "close", f"+{number}")
        for number, each in enumerate(future, 1)
        if len(each.move.path) > 1
    ]
    cards = [each.card if each.moves else "waiting" for each in future]
    words = [f"If nobody else moves, the next rounds go: {', '.join(cards)}."]
    calm = next((n for n, each in enumerate(future) if not each.flees), None)
    if calm is not None:
        again = any(each.flees for each in future[calm:])
        words.append("It will forget the threat" + (", come back and flee again." if again else "."))
    return shapes, words


def move(state: State, bot: Bot, task: Task) -> Step:
    sensed = scan(state, bot)
    yield from lock_on(state, bot, sensed)
    if bot.controlled and bot.playing:
        if bot.chassis.working("speed"):
            reach = "Its scientist is aboard" if bot.scientist.seated else "It stops once out of reach"
            ask = _walk(state, bot, None, f"Drive {bot.name}", reach, why("control"))
            yield from _go(state, bot, (yield from walk(ask)), "under control")
        return
    decision = decide(state, bot, sensed)
    shapes = [state.board.shaded(covered(state, bot.chassis.sensor, bot.at, bot.facing))]
    shapes += [state.board.shaded(map(state.where, sensed), "illegal")] if sensed else []
    if not decision.moves:
        card = f" ({decision.card})" if decision.card else ""
        reasons = why("running", " ".join(decision.reasons))
        yield Ruling(text=f"{bot.name} stays{card}: {decision.halt}.", why=reasons, shapes=tuple(shapes))
        return
    ahead, words = _foresight(state, bot, decision)
    seen = (
        state.name(sensed[0]) + (f" and {len(sensed) - 1} more" if sensed[1:] else "")
        if sensed
        else "no enemy"
    )
    detail = f"Senses {seen}. {decision.slot}: {decision.card}."
    if bot.chassis.weapons:
        detail += f" {AMBER}."
    reason = why("running", " ".join([*decision.reasons, *words]))
    ask = _walk(state, bot, decision.move, f"{bot.name} runs its program", detail, reason)
    route = yield from walk(replace(ask, shapes=[*shapes, *ahead]))
    obeyed = route is not None and not route.overruled and _obeys(route.value, decision.move)
    yield from _go(state, bot, route, f"by {decision.card}" if obeyed else "by hand", ask.why.margin)


def _go(state: State, bot: Bot, route: Route | None, how: str, reasons: str = "") -> Step:
    if route is None:
        yield Ruling(text=f"{bot.name} is kept at {bot.at.name}.", why=why("moving", reasons))
        return
    board, path, gait = state.board, route.path, gait_of(state, bot, frozenset())
    facings = [
        bot.facing,
        *(a.directions_to(b)[0] for a, b in pairwise(path[:-1])),
        route.facing,
    ]
    poses = tuple(board.grid.pose(cell, way) for cell, way in zip([*path, route.end], facings, strict=False))
    verb = "moves to" if route.end != bot.at else "turns at" if route.facing != bot.facing else "stays at"
    bot.put(route.end, route.facing)
    bot.run = bot.run if route.overruled else route.value.run
    bot.controlled &= not leash(bot)(bot.at)
    spent = "The players put it there." if route.overruled else f"It spent {route.headline}."
    yield Ruling(
        text=f"{bot.name} {verb} {bot.at.name} {how}.",
        why=why("moving", f"{spent} {reasons}".strip()),
        shapes=(board.trail(path),),
        journey=Journey(tag=bot.tag, poses=poses),
    )
    for cell in [] if route.overruled else dict.fromkeys(filter(gait.harms, path[1:])):
        state.table = state.table.model_copy(update={"board": state.board.painted([cell], RUBBLE)})
        yield Ruling(
            text=f"{bot.name} squashes the building at {cell.name}.",
            why=why(
                "squash", f"Damage {state.house.squash_damage}, Protection {bot.chassis.left('protection')}."
            ),
            shapes=(board.shaded([cell], "illegal"),),
        )
        strike(state, bot, state.house.squash_damage - bot.chassis.left("protection"))
