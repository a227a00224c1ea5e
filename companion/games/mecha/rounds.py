"""The order of play: the city restocks, scientists act, bots move, bots scan again and fight."""

from collections.abc import Callable

from companion.core.asks import Step
from companion.core.rulings import Ruling
from companion.core.teams import one_side, victory
from companion.core.views import Result
from companion.games.mecha import fighting, goods, harm, moving, programming, scientists, trading
from companion.games.mecha.data import why
from companion.games.mecha.sensing import lock_on, scan
from companion.games.mecha.state import Bot, State, Task

TASKS: dict[str, Callable[[State, Bot, Task], Step]] = {
    "program": programming.program,
    "lab": harm.mend,
    "scientist": scientists.act,
    "trade": trading.trade,
    "move": moving.move,
    "fire": fighting.fire,
    "damage": harm.damage,
}
NEED_A_SCIENTIST = ("program", "lab", "scientist", "trade")


def step(state: State) -> Step:
    if (short := _short_of_power(state)) and not (state.queue and state.queue[0].kind in ("damage", "trade")):
        yield from harm.power(state, short)
    elif not state.queue:
        yield from _next_phase(state)
    else:
        task = state.queue.pop(0)
        bot = state.bots[task.seat]
        if state.phase == "setup":
            yield _start_of(state, bot)
        if task.kind == "restock":
            yield from goods.restock(state)
        elif bot.playing if task.kind in NEED_A_SCIENTIST else bot.standing:
            yield from TASKS[task.kind](state, bot, task)


def _start_of(state: State, bot: Bot) -> Ruling:
    gap = min(bot.at.distance(other.at) for other in state.bots if other is not bot)
    text = f"{bot.name} starts {'in the lab at' if bot.at == bot.lab else 'at'} {bot.at.name}"
    text += "." if bot.scientist.at == bot.at else f", and its scientist at {bot.scientist.at.name}."
    reason = why("labs", f"The nearest other player is {gap} hexes away.")
    return Ruling(text=text, why=reason, shapes=(state.board.shaded([bot.at], "legal"),))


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
        state.queue.append(Task(kind="restock", seat=0))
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
    # A goal can be pursued without harming anybody, for as long as some scientist can act.
    has_purpose = state.mission and any(
        bot.scientist.speed or bot.in_touch(bot.scientist.at) for bot in playing
    )
    if state.round - state.harmed_round >= state.house.quiet_rounds and not has_purpose:
        return Result((), "A draw: a stand-off", state.round)
    if state.mission and state.mission.rounds:
        return None
    return Result((), "A draw: out of time", state.round) if state.round >= state.house.last_round else None
