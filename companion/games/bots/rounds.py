"""The order of play: every bot rotates, then every bot moves, then every bot fires."""

from companion.core.asks import Asking, Roll, Step, ranked, roll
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
    order = yield from ranked([(bot.build.speed, bot) for bot in state.bots], _roll_for_order)
    state.order, state.phase = [bot.seat for bot in order], "deploy"
    speeds = ", ".join(f"{bot.name} {level_name(bot.build.speed)}" for bot in order)
    text = f"Order of play: {', '.join(bot.name for bot in order)}."
    yield Ruling(text=text, why=why("order", f"Speeds: {speeds}."))


def _roll_for_order(bot: Bot, tries: int) -> Asking[int]:
    rolled = yield from roll(
        Roll(
            key=f"order {bot.seat} {tries}",
            seat=bot.seat,
            title=f"{bot.name} rolls for order",
            detail="It is tied with another bot. Lower goes first.",
            why=why("order"),
            dice=FUDGE_4,
        )
    )
    yield Ruling(text=f"{bot.name} rolls {rolled} for order.", why=why("order"))
    return rolled.total


def result(state: State) -> Result | None:
    alive = [bot for bot in state.bots if bot.alive]
    if len(alive) > 1:
        return None
    return Result(
        tuple(bot.seat for bot in alive), f"{alive[0].name} wins" if alive else "A draw", state.round
    )
