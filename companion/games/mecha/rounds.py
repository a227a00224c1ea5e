"""The order of play: scientists act, bots move, bots scan again and fight."""

from collections.abc import Callable

from companion.core.asks import Step
from companion.core.game import Setup
from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.players import seated
from companion.core.rulings import Refused, Ruling
from companion.core.teams import one_side, victory
from companion.core.views import Result
from companion.games.mecha import fighting, harm, moving, programming, scientists
from companion.games.mecha.building import BUILDER, DESIGNS, chassis_of
from companion.games.mecha.city import ATLAS, BRIDGE, STREET, labs_for, middle_of
from companion.games.mecha.data import HOUSE_RULES, why
from companion.games.mecha.sensing import lock_on, scan
from companion.games.mecha.state import Bot, Scientist, State, Task

TASKS: dict[str, Callable[[State, Bot, Task], Step]] = {
    "program": programming.program,
    "lab": harm.mend,
    "scientist": scientists.act,
    "move": moving.move,
    "fire": fighting.fire,
    "damage": harm.damage,
}
NEED_A_SCIENTIST = ("program", "lab", "scientist")


def setup(setup: Setup) -> State:
    board = setup.table.board
    house = HOUSE_RULES.house(setup.house)
    if board is None:
        raise Refused("This game needs a map.")
    ATLAS.checked(board.rows)
    labs = labs_for(board, len(setup.seats), house.start_gap)
    ready = {design.name: design.figures for design in DESIGNS}
    bots = []
    for (seat, identity), lab in zip(seated(setup), labs, strict=False):
        figures = seat.build or ready[seat.design]
        BUILDER.require_legal(identity["name"], figures)
        tag = -1 - identity["seat"] if seat.marker is None else seat.marker
        scientist = Scientist(tag=tag, at=lab, full_speed=int(figures["scientist_speed"]), money=house.money)
        chassis = chassis_of(figures)
        facing = _way_out(board, lab)
        bots.append(Bot(**identity, chassis=chassis, scientist=scientist, lab=lab, at=lab, facing=facing))
    return State(
        table=setup.table, house=house, bots=bots, queue=[Task(kind="program", seat=b.seat) for b in bots]
    )


def _way_out(board: Board, lab: Hex) -> int:
    def merit(way: int) -> tuple[bool, float]:
        return board.terrain(lab.step(way)) in (STREET, BRIDGE), -lab.off_deg(middle_of(board), 60 * way)

    return max(range(6), key=merit)


def step(state: State) -> Step:
    if (short := _short_of_power(state)) and not (state.queue and state.queue[0].kind == "damage"):
        yield from harm.power(state, short)
    elif not state.queue:
        yield from _next_phase(state)
    else:
        task = state.queue.pop(0)
        bot = state.bots[task.seat]
        if state.phase == "setup":
            gap = min(bot.lab.distance(other.lab) for other in state.bots if other is not bot)
            yield Ruling(
                text=f"{bot.name} starts in the lab at {bot.lab.name}.",
                why=why("labs", f"The nearest other player is {gap} hexes away."),
                shapes=(state.board.shaded([bot.lab], "legal"),),
            )
        if bot.playing if task.kind in NEED_A_SCIENTIST else bot.standing:
            yield from TASKS[task.kind](state, bot, task)


def _short_of_power(state: State) -> Bot | None:
    return next((bot for bot in state.bots if bot.standing and harm.power_unsettled(bot)), None)


def _next_phase(state: State) -> Step:
    lightest_first = sorted((bot for bot in state.bots if bot.standing), key=lambda bot: bot.chassis.count)
    if state.phase == "scientists":
        state.phase, state.queue = "move", [Task(kind="move", seat=bot.seat) for bot in lightest_first]
    elif state.phase == "move":
        state.phase = "fight"
        for bot in lightest_first:
            bot.contacts = scan(state, bot)
            yield from lock_on(state, bot, bot.contacts)
            if bot.contacts or bot.controlled:
                state.queue += [
                    Task(kind="fire", seat=bot.seat, weapon=mount) for mount in bot.chassis.weapons
                ]
    else:
        state.phase, state.round = "scientists", state.round + 1
        for bot in state.bots:
            bot.controlled, bot.contacts = False, []
            if harm.healable(bot):
                state.queue.append(Task(kind="lab", seat=bot.seat))
            if state.house.repair and harm.repairable(state, bot):
                state.queue.append(Task(kind="lab", seat=bot.seat, points=state.house.repair))
            if bot.playing:
                state.queue.append(Task(kind="scientist", seat=bot.seat))


def result(state: State) -> Result | None:
    playing = [bot for bot in state.bots if bot.playing]
    if not playing:
        return Result((), "A draw", state.round)
    if one_side(playing):
        return victory(playing[0], state.bots, state.round)
    if state.phase != "fight" or state.queue:
        return None
    if state.round - state.harmed_round >= state.house.quiet_rounds:
        return Result((), "A draw: a stand-off", state.round)
    return Result((), "A draw: out of time", state.round) if state.round >= state.house.last_round else None
