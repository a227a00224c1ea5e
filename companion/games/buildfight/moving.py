"""Walking, jumping, boosting and the free moves of cards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from companion.core.asks import Asking, Option, Step
from companion.core.hexes.asks import Route, Walk, walk
from companion.core.hexes.cells import Hex
from companion.core.rulings import Outlook, Refused, Ruling, Why
from companion.games.buildfight.aiming import outlook
from companion.games.buildfight.damage import will_burn
from companion.games.buildfight.data import LEAP_HEXES, WALLS, WATER, why
from companion.games.buildfight.ground import barred, has_room, hexes, journey, taken, vacant
from companion.games.buildfight.paths import Reach, Way, drifting
from companion.games.buildfight.state import State, Task
from companion.games.buildfight.suit import Suit

Paths = Mapping[Hex, tuple[Hex, ...]]
Router = Callable[[tuple[Hex, ...], int | None], Route]
FIREBALL_WARNING = "The fireball will burn it there next turn"


def _route(
    state: State, suit: Suit, path: tuple[Hex, ...], facing: int, gp: int, way: Way | None = None
) -> Route:
    mine, moved = suit is state.active, len(path) > 1
    shapes, detail = outlook(state, suit, path[-1], state.turn.gp - gp, moved) if mine else ([], "")
    warnings = []
    if (moved or facing != suit.facing) and (suit.preparing or suit.beam):
        warnings.append(
            "Moving spoils the preparation" if suit.preparing else "Moving ends the giant rifle's fire"
        )
    if will_burn(state, suit, path[-1]):
        warnings.append(FIREBALL_WARNING)
    detail = ". ".join(warnings) or detail
    headline = f"{gp} GP of {state.turn.gp}" if gp or way else f"{hexes(len(path) - 1)}, free"
    return Route(
        path, facing, gp, headline, detail, shapes, way, outlook=Outlook.BAD if warnings else Outlook.CLEAR
    )


def paid_route(reach: Reach, suit: Suit, stops: tuple[Hex, ...], facing: int | None) -> Route:
    if reach.state.turn.jumped and (stops != (suit.hex,) or facing not in (None, suit.facing)):
        raise Refused("It cannot move again after a jump.")
    way = reach.through(stops, facing)
    return _route(reach.state, suit, way.path, way.facing, way.gp, way)


def walk_of(
    state: State, suit: Suit, reachable: Sequence[Hex], route: Router, key: str, title: str, reason: Why
) -> Walk:
    return Walk(
        key=key,
        seat=suit.seat,
        title=title,
        why=reason,
        tag=suit.tag,
        board=state.board,
        start=suit.hex,
        facing=suit.facing,
        faces=suit.mach,
        reachable=reachable,
        route=route,
        has_room=partial(has_room, state, suit),
    )


def go(state: State, suit: Suit, route: Route, rule: str, verb: str = "moves") -> Step:
    turn, turned, moved = state.turn, route.facing % 6 != suit.facing, len(route.path) > 1
    if not (turned or moved):
        return
    spoilt = suit.preparing and not route.overruled
    suit.facing = route.facing % 6
    if route.overruled:
        suit.at = route.end
        state.tidy()
    else:
        state.put(suit, route.end)
        suit.beam, suit.charge = None, None if spoilt else suit.charge
        if suit is state.active:
            turn.gp, turn.moving_gp, turn.moved = turn.gp - route.cost, turn.moving_gp + route.cost, True
    if isinstance(route.value, Way):
        turn.free_hexes, turn.slipped = turn.free_hexes + route.value.free_used, route.value.slipped
    what = f"{verb} to {route.end.name}" if moved else "changes course"
    text = f"{suit.name} {what}{f' for {route.cost} GP' if route.cost else ''}."
    margin = (
        "The players put it there." if route.overruled else f"{hexes(len(route.path) - 1)}, {route.cost} GP."
    )
    yield Ruling(text=text, why=why(rule, margin), journey=journey(state, suit, route.path))
    if spoilt:
        yield Ruling(text=f"Moving spoils {suit.name}'s preparation.", why=why("prepare"))


def jumps(state: State, suit: Suit) -> Paths:
    if not suit.jump or state.turn.moved or suit.jump > state.turn.gp:
        return {}
    ring = (cell for cell in suit.hex.within(LEAP_HEXES) if cell.distance(suit.hex) == LEAP_HEXES)
    return {cell: (suit.hex, cell) for cell in vacant(state, ring)}


def boosts(state: State, suit: Suit) -> Paths:
    if suit.boosted or state.turn.jumped:
        return {}
    found, blocked, full = {}, barred(state, suit), taken(state, suit)
    for direction in range(6):
        path: tuple[Hex, ...] = (suit.hex,)
        for cell in (suit.hex.step(direction, n + 1) for n in range(LEAP_HEXES)):
            if state.board.terrain(cell) in (*WALLS, WATER) or cell in blocked:
                break
            path = (*path, cell)
            if cell not in full:
                found[cell] = path
    return found


BACK = Option("back", None, "Back", goes_back=True)
STAY_PUT = Option("back", None, "Stay put")


def _special(
    state: State, suit: Suit, paths: Paths, gp: int, rule: str, title: str, limit: str, decline: Option[None]
) -> Asking[Route | None]:
    def route(stops: tuple[Hex, ...], facing: int | None) -> Route:
        if facing not in (None, suit.facing):
            raise Refused("It must keep its facing.")
        if stops[-1] == suit.hex:
            return Route((suit.hex,), suit.facing, headline="No move")
        if stops[-1] not in paths:
            raise Refused(f"{limit}.")
        return _route(state, suit, paths[stops[-1]], suit.facing, gp)

    ask = walk_of(state, suit, list(paths), route, rule, title, why(rule))
    chosen = yield from walk(replace(ask, detail=limit, options=[decline]))
    return chosen if isinstance(chosen, Route) and chosen.end != suit.hex else None


def jump(state: State, suit: Suit) -> Step:
    title, limit = f"{suit.name} jumps", "Land exactly 5 hexes away"
    if route := (yield from _special(state, suit, jumps(state, suit), suit.jump, "jump", title, limit, BACK)):
        state.turn.jumped = not route.overruled
        yield from go(state, suit, route, "jump", "jumps")


def boost(state: State, suit: Suit) -> Step:
    title, limit = f"{suit.name} boosts", "Up to 5 dry hexes in one line"
    if route := (yield from _special(state, suit, boosts(state, suit), 0, "boost", title, limit, BACK)):
        suit.boosted = True
        yield from go(state, suit, route, "boost", "boosts")


def slip(state: State, task: Task) -> Step:
    """A card's free move of `n` hexes, away from `at` if that is set."""
    if not isinstance(suit := state.unit(task.tag), Suit):
        return
    ends = drifting(state, suit, task.n, task.at).ends
    paths = {cell: way.path for cell, way in ends.items() if cell != suit.hex}
    limit = f"Up to {hexes(task.n)}{', each further off' if task.at else ''}, no water"
    title = f"{suit.name} has a free move"
    if paths and (route := (yield from _special(state, suit, paths, 0, "free", title, limit, STAY_PUT))):
        yield from go(state, suit, route, "free")
