"""The order of play: every bot rotates, then every bot moves, then every bot fires."""

from itertools import groupby

from companion.core.asks import Asking, Roll, Step, roll
from companion.core.dice import FUDGE_4
from companion.core.game import Setup
from companion.core.rulings import Refused, Ruling
from companion.core.views import Result
from companion.games.bots.data import BUILDS, HOUSE, level_name, why
from companion.games.bots.moving import move
from companion.games.bots.placing import deploy, rotate
from companion.games.bots.shooting import battle
from companion.games.bots.state import Bot, Phase, State, new_bot

NEXT_PHASE: dict[Phase, Phase] = {"deploy": "rotate", "rotate": "move", "move": "battle", "battle": "rotate"}


def setup(setup: Setup) -> State:
    designs, bots = [seat.design for seat in setup.seats], []
    for index, seat in enumerate(setup.seats):
        build = BUILDS[seat.design]
        if overspent := build.overspent():
            raise Refused(f"{build.name} is not a legal bot. {overspent[0]}.")
        name = build.name if designs.count(seat.design) == 1 else f"{seat.counter} {build.name}"
        bot = new_bot(build, HOUSE, seat=index, tag=seat.tag, name=name, base_mm=seat.base_mm)
        bot.counter, bot.colour = seat.counter, seat.colour
        bots.append(bot)
    return State(table=setup.table, house=HOUSE, bots=bots)


def step(state: State) -> Step:
    if state.phase == "order":
        yield from _fix_order(state)
        return
    if state.turn == len(state.order):
        state.turn, state.phase = 0, NEXT_PHASE[state.phase]
        state.round += state.phase == "rotate"
    bot = state.bots[state.order[state.turn]]
    if bot.alive and not bot.placed:
        yield from deploy(state, bot)
    elif bot.alive and state.phase == "rotate":
        yield from rotate(state, bot)
    elif bot.alive and state.phase == "move":
        yield from move(state, bot)
    elif bot.alive and state.phase == "battle" and not (yield from battle(state, bot)):
        return
    state.turn, state.fired, state.barred, state.volley = state.turn + 1, [], [], None


def _fix_order(state: State) -> Step:
    order = yield from _ranked([(bot.build.speed, bot) for bot in state.bots], "order")
    state.order, state.phase = [bot.seat for bot in order], "deploy"
    speeds = ", ".join(f"{bot.name} {level_name(bot.build.speed)}" for bot in order)
    text = f"Order of play: {', '.join(bot.name for bot in order)}."
    yield Ruling(text=text, why=why("order", f"Speeds: {speeds}."))


def _ranked(scores: list[tuple[int, Bot]], key: str) -> Asking[list[Bot]]:
    """Lowest first. Those who tie roll among themselves, as often as it takes."""
    order: list[Bot] = []
    for _, group in groupby(sorted(scores, key=lambda pair: pair[0]), key=lambda pair: pair[0]):
        tied, rolls = [bot for _, bot in group], []
        for bot in tied if len(tied) > 1 else []:
            title, detail = f"{bot.name} rolls for order", "It is tied with another bot. Lower goes first."
            ask = Roll(
                key=f"{key} {bot.seat}",
                seat=bot.seat,
                title=title,
                detail=detail,
                why=why("order"),
                dice=FUDGE_4,
            )
            rolled = yield from roll(ask)
            yield Ruling(text=f"{bot.name} rolls {rolled} for order.", why=why("order"))
            rolls.append((rolled.total, bot))
        order += (yield from _ranked(rolls, f"{key} again")) if rolls else tied
    return order


def result(state: State) -> Result | None:
    alive = [bot for bot in state.bots if bot.alive]
    if len(alive) > 1:
        return None
    return Result(
        tuple(bot.seat for bot in alive), f"{alive[0].name} wins" if alive else "A draw", state.round
    )
