"""The order of play: every bot rotates, then every bot moves, then every bot fires."""

from functools import partial

from companion.core.asks import Asking, Roll, Step, ranked, roll
from companion.core.dice import FUDGE_4
from companion.core.game import GameOption, Setup
from companion.core.players import seated
from companion.core.rulings import Ruling
from companion.core.teams import one_side, victory
from companion.core.views import Result
from companion.games.bots.bot import Bot, new_bot
from companion.games.bots.building import build_of, builder, figures_of
from companion.games.bots.data import BUILDS, HOUSE_RULES, Variant, level_name
from companion.games.bots.fires import burn
from companion.games.bots.missiles import fly
from companion.games.bots.moving import move
from companion.games.bots.placing import deploy, share_spots, start_at
from companion.games.bots.shooting import battle
from companion.games.bots.state import Phase, State
from companion.games.bots.turning import rotate

NEXT_PHASE: dict[Phase, Phase] = {"deploy": "rotate", "rotate": "move", "move": "battle", "battle": "rotate"}
TOKENS = GameOption("tokens", "Missiles and mines", ("Counters", "On the screen"))


def setup(variant: Variant, setup: Setup) -> State:
    house = HOUSE_RULES[variant].house(setup.house)
    bots = []
    for seat, identity in seated(setup):
        figures = seat.build or figures_of(BUILDS[variant][seat.design])
        if not setup.scenario:
            builder(variant).require_legal(identity["name"], figures)
        bots.append(new_bot(identity, build_of(figures), house, seat.base_mm, car=variant != "bots"))
        bots[-1].counter = seat.counter
        bots[-1].design = seat.design
    on_screen = setup.options.get(TOKENS.key) == TOKENS.choices[1]
    state = State(variant=variant, table=setup.table, house=house, bots=bots, tokens_on_screen=on_screen)
    for seat, bot in zip(setup.seats, state.bots, strict=True):
        if seat.start:
            start_at(state, bot, seat.start)
    return state


def step(state: State) -> Step:
    bot = None
    if state.phase == "order":
        yield from _fix_order(state)
    elif state.flying:
        key = state.flying.pop(0)
        for missile in (missile for missile in state.missiles if missile.key == key):
            yield from fly(state, missile)
    elif state.burning:
        seat, side = state.burning.pop(0)
        if state.bots[seat].alive and side in state.bots[seat].fires:
            yield from burn(state, state.bots[seat], side)
    elif state.turn < len(state.order) or not _next_phase(state):
        bot = state.bots[state.order[state.turn]]
        yield from _act(state, bot)
    yield from share_spots(state, bot)


def _next_phase(state: State) -> bool:
    """Returns whether nobody may act yet: fires burn first, and a goal is scored between two rounds."""
    state.turn, state.phase = 0, NEXT_PHASE[state.phase]
    state.round += state.phase == "rotate"
    if state.phase == "battle":
        state.burning = [(seat, side) for seat in state.order for side in state.bots[seat].fires]
    if state.mission and (progress := sum(state.mission.progress.values())) != state.goal_progress:
        state.goal_progress = progress
        state.harmed_round = state.round
    return bool(state.burning or (state.mission and state.phase == "rotate"))


def _act(state: State, bot: Bot) -> Step:
    if bot.alive and not bot.placed:
        yield from deploy(state, bot)
    elif bot.alive and state.phase == "rotate":
        yield from rotate(state, bot)
    elif bot.alive and state.phase == "move":
        yield from move(state, bot)
        state.flying = [missile.key for missile in state.missiles if missile.seat == bot.seat]
    elif bot.alive and state.phase == "battle" and not (yield from battle(state, bot)):
        return
    state.turn, state.fired, state.barred, state.too_far, state.volley = state.turn + 1, [], [], [], None


def _fix_order(state: State) -> Step:
    scores = [(bot.build.speed, bot) for bot in state.bots]
    order = yield from ranked(scores, partial(_roll_for_order, state), state.why("order"))
    state.order, state.phase = [bot.seat for bot in order], "deploy"
    speeds = ", ".join(f"{bot.name} {level_name(bot.build.speed)}" for bot in order)
    text = f"Order of play: {', '.join(bot.name for bot in order)}."
    yield Ruling(text=text, why=state.why("order", f"Speeds: {speeds}."))


def _roll_for_order(state: State, bot: Bot, tries: int) -> Asking[int]:
    rolled = yield from roll(
        Roll(
            key=f"order {bot.seat} {tries}",
            seat=bot.seat,
            title=f"{bot.name} rolls {'again' if tries else 'for order'}",
            detail="Its Speed is tied. Lower goes first.",
            why=state.why("order"),
            dice=FUDGE_4,
        )
    )
    yield Ruling(text=f"{bot.name} rolls {rolled} for order.", why=state.why("order"))
    return rolled.total


def result(state: State) -> Result | None:
    alive = [bot for bot in state.bots if bot.alive]
    if not alive:
        return Result((), "A draw", state.round)
    if one_side(alive):
        # A phase's fires burn together, so the last one standing may yet go with the rest.
        burning = any(state.bots[seat].alive for seat, _ in state.burning)
        return None if burning else victory(alive[0], state.bots, state.round)
    if state.phase != "battle" or state.turn < len(state.order):
        return None
    mission = state.mission
    if mission and mission.rounds:
        return None
    can_harm = state.missiles or any(bot.ready_weapons or bot.fires for bot in alive)
    if state.variant == "fleet" and not (can_harm or (mission and mission.zones)):
        return Result((), "A draw: no weapons are left", state.round)
    if 0 < state.house.quiet_rounds <= state.quiet_rounds:
        return Result((), "A draw: a stand-off", state.round)
    return None
