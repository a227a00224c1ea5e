"""A scientist's move, and what they can do to their bot on the way."""

from functools import partial

from companion.core.asks import Option, Step
from companion.core.hexes.asks import ChooseOrPut, Route, Shortcut, Walk, walk
from companion.core.hexes.cells import Hex
from companion.core.rulings import Journey, Refused, Ruling
from companion.core.search import Search
from companion.core.teams import allied
from companion.core.words import counted
from companion.games.mecha import goods, trading
from companion.games.mecha.city import NAMES, ON_FOOT, SHOP
from companion.games.mecha.data import why
from companion.games.mecha.state import Bot, State, Task

Paths = dict[Hex, tuple[int, tuple[Hex, ...]]]
ACTIONS_A_PAGE = 3
"""Beside a walk's main choice. One more would put some on a second page, at the cost of a press."""


def _locked(state: State, bot: Bot) -> set[Hex]:
    """House rule: a scientist cannot enter an enemy's lab."""
    return {other.lab for other in state.bots if other.playing and not allied(bot, other)}


def paths(state: State, bot: Bot, start: Hex, points: int) -> Paths:
    """The cost and path to each hex within so many points."""
    locked = _locked(state, bot)
    found: Paths = {}
    search = Search[Hex, int, tuple[Hex, ...]]()
    search.offer(start, 0, (start,))
    for end, spent, path in search:
        found[end] = spent, path
        for cell in end.neighbours if spent < points else ():
            if cell not in search.costs and cell not in locked:
                cost = ON_FOOT.get(state.board.terrain(cell), 0)
                if 0 < cost <= points - spent:
                    search.offer(cell, spent + cost, (*path, cell))
    return found


def _actions(state: State, bot: Bot, task: Task) -> list[Option[str]]:
    scientist, actions = bot.scientist, []
    in_touch, points = bot.in_touch(scientist.at), scientist.speed - task.points
    if in_touch and not task.programmed:
        actions.append(Option("control", "control", "Take control", "Drive and aim it this round"))
    if (in_touch or task.touched) and not task.programmed:
        actions.append(Option("program", "program", "Reprogram", "Lay three new cards"))
    if points > 0 and scientist.seated:
        if state.board.terrain(bot.at) in ON_FOOT and bot.at not in _locked(state, bot):
            actions.append(Option("leave", "leave", "Get down", "Costs 1 point"))
    elif points > 0 and scientist.at == bot.at and bot.chassis.working("seat"):
        actions.append(Option("mount", "mount", "Take the seat", "Costs 1 point"))
    return actions


def _found_at(state: State, bot: Bot, cell: Hex) -> str:
    found = [f"Within reach of {bot.name}"] if bot.in_touch(cell) else []
    if state.board.terrain(cell) == SHOP:
        found.append(f"Trade here: {counted(len(goods.stock(state, cell)), 'part')} in stock")
    if money := goods.cash_at(state, cell):
        found.append(f"Takes ${money}")
    if parts := goods.heap_at(state, cell).parts:
        found.append(f"{counted(len(parts), 'part')} to pick up")
    return ". ".join(found)


def _options(state: State, bot: Bot, task: Task, walks: bool) -> list[Option[str]]:
    """What to offer besides staying. Deals lead when some are worth asking about, and else come last."""
    actions = _actions(state, bot, task)
    points = max(bot.scientist.speed - task.points, 0)
    if not (menu := trading.menu_option(state, bot, points)):
        return actions
    if trading.worth_asking(state, bot, points) and not task.browsed:
        return [menu, *actions]
    is_free = len(actions) < ACTIONS_A_PAGE if walks else bool(actions)
    return [*actions, menu] if is_free else actions


def _walk(state: State, bot: Bot, points: int, near: Paths, key: str, options: list[Option[str]]) -> Walk:
    board, start = state.board, bot.scientist.at

    def route(stops: tuple[Hex, ...], facing: int | None) -> Route:
        path: tuple[Hex, ...] = (start,)
        spent = 0
        for stop in stops:
            onward = paths(state, bot, path[-1], points - spent) if path[1:] else near
            if stop not in onward:
                letter = board.terrain(stop)
                if letter not in ON_FOOT:
                    raise Refused(
                        f"A scientist cannot enter that {NAMES[letter]}."
                        if letter
                        else "That is off the map."
                    )
                if stop in _locked(state, bot):
                    raise Refused("An enemy's lab is locked.")
                raise Refused(f"That takes more than {counted(points, 'move point')}.")
            spent, path = spent + onward[stop][0], (*path, *onward[stop][1][1:])
        detail = _found_at(state, bot, path[-1])
        return Route(path, 0, spent, f"{spent} of {points} points", detail)

    return Walk(
        key=key,
        seat=bot.seat,
        title=f"{bot.name}'s scientist",
        detail=f"{counted(points, 'move point')} left.",
        why=why("scientist"),
        shapes=[board.shaded(filter(board.terrain, bot.at.within(bot.chassis.working("remote"))), "legal")],
        tag=bot.scientist.tag,
        board=board,
        start=start,
        reachable=near.keys(),
        route=route,
        has_room=lambda cell: bool(board.terrain(cell)),
        options=options,
    )


def _getting_down(state: State, bot: Bot, points: int, options: list[Option[str]]) -> list[Shortcut]:
    """A seated scientist whose figure is put on the map gets down and walks there."""
    if not any(option.key == "leave" for option in options):
        return []
    near = paths(state, bot, bot.at, points - 1).keys() - {bot.at}
    return [Shortcut(bot.scientist.tag, near, ("leave",), "Get down and walk")]


def act(state: State, bot: Bot, task: Task) -> Step:
    scientist, name = bot.scientist, f"{bot.name}'s scientist"
    points, key = max(scientist.speed - task.points, 0), f"scientist {state.round} {bot.seat}"
    scientist.spent = task.points
    near = {} if scientist.seated else paths(state, bot, scientist.at, points)
    label = "Let the program run" if scientist.seated else "Stay here"
    options = [Option("stay", "stay", label), *_options(state, bot, task, len(near) > 1)]
    if len(near) > 1:
        picked = yield from walk(_walk(state, bot, points, near, key, options))
    elif options[1:]:
        shortcuts = partial(_getting_down, state, bot, points, options)
        picked = yield ChooseOrPut(
            seat=bot.seat, key=key, title=name, options=options, why=why("scientist"), shortcuts=shortcuts
        )
    else:
        return
    task = task.model_copy(update={"touched": task.touched or bot.in_touch(scientist.at), "browsed": False})
    if isinstance(picked, Route):
        task.points += picked.cost
        task.touched |= any(map(bot.in_touch, picked.path))
        scientist.at = picked.end
        yield Ruling(
            text=f"{name} goes to {picked.end.name}.",
            why=why("scientist", f"That took {picked.cost} of {counted(points, 'point')}."),
            shapes=(state.board.trail(picked.path),),
            journey=Journey(tag=scientist.tag, poses=tuple(map(state.board.grid.pose, picked.path))),
        )
        takings = list(goods.collect(state, bot))
        yield from takings
        verbs = {deal.verb for deal in trading.worth_asking(state, bot, points - picked.cost)}
        if verbs - {trading.Verb.FIT}:
            state.next(task.model_copy(update={"kind": "trade"}))
        elif takings or verbs or _actions(state, bot, task):
            state.next(task)
    elif picked == "parts":
        state.next(task.model_copy(update={"kind": "trade"}))
    elif picked == "control":
        bot.controlled = True
        margin = f"Range {bot.at.distance(scientist.at)}, remote control {bot.chassis.working('remote')}."
        yield Ruling(text=f"{name} takes control.", why=why("control", margin))
    elif picked == "program":
        task.programmed = True
        # Someone who has just taken the seat has no wish to be asked about leaving it.
        is_done = scientist.seated and task.points and not trading.worth_asking(state, bot, points)
        state.next(Task(kind="program", seat=bot.seat), *([] if is_done else [task]))
    elif picked != "stay":
        scientist.seated = picked == "mount"
        task.points += 1
        text = f"{name} {'takes the seat' if scientist.seated else 'gets down'}."
        yield Ruling(text=text, why=why("scientist", f"{counted(points - 1, 'point')} left."))
        if not (scientist.seated and task.programmed) or trading.worth_asking(state, bot, points - 1):
            state.next(task)
