"""Setting out, the order of play, and who has won."""

from collections.abc import Callable

from companion.core.asks import Asking, Roll, Step, ranked, roll
from companion.core.game import Setup
from companion.core.players import seated
from companion.core.rulings import Refused, Ruling
from companion.core.teams import one_side, victory
from companion.core.views import Result
from companion.games.buildfight import attacks, cards, criticals, damage, moving, turn, upkeep
from companion.games.buildfight.building import BLANK, DESIGNS, require_buildable, suit_of, weapon_of
from companion.games.buildfight.data import CARDS, D10, HOUSE_RULES, OBJECTS, WALLS, why
from companion.games.buildfight.parts import Catalogue
from companion.games.buildfight.starts import Brief, come_back, set_at, set_out
from companion.games.buildfight.state import Job, State, Task, Turn
from companion.games.buildfight.suit import Remote, Suit


def setup(parts: Catalogue, setup: Setup) -> State:
    board, house = setup.table.board, HOUSE_RULES.house(setup.house)
    if board is None:
        raise Refused("Build Fight needs a map.")
    if sum(board.terrain(cell) not in WALLS for cell in board.hexes()) < len(setup.seats):
        raise Refused(f"This map has no room for {len(setup.seats)} suits.")
    brief = Brief.of(setup)
    suits, remotes, designs = (
        list[Suit](),
        list[Remote](),
        {design.name: design.figures for design in DESIGNS},
    )
    for seat, identity in seated(setup):
        if not (chosen := seat.build or designs.get(seat.design)):
            raise Refused(f"There is no design named {seat.design}.")
        figures = {**BLANK, **chosen}
        # A scenario fixes designs that no budget binds, so that it is still there whatever parts are changed.
        require_buildable(parts, seat.design, figures, budgets=not setup.scenario)
        suit = suit_of(parts, figures, identity)
        suit.design = seat.design
        suit.hp = brief.hp_of(suit)
        if seat.start:
            set_at(board, suit, seat.start, suits)
        suits.append(suit)
        for n, system in enumerate(suit.systems):
            if stats := parts.systems[system.name].unit:
                vehicle = system.kind == "vehicle"
                noun = "vehicle" if vehicle else "fang" if stats.kind == "fangs" else "funnel"
                remote = Remote(
                    tag=-1 - len(remotes),
                    seat=suit.seat,
                    name=f"{suit.name}'s {noun}",
                    hp=-(-suit.hp // 4) if vehicle else stats.hp,
                    system=n,
                    vehicle=vehicle,
                    stats=stats.model_copy(),
                )
                remotes.append(remote)
    return State(
        table=setup.table,
        house=house,
        suits=suits,
        remotes=remotes,
        comeback=brief.comeback,
        objects={letter: weapon_of(parts, name) for letter, name in OBJECTS.items()},
        core_move=parts.frames["Light"].move,
        core_defense=parts.frames["Light"].defense,
        deck=[
            k for k, c in CARDS.items() for _ in range(house.rare_copies if c.rare else house.common_copies)
        ],
    )


def _sits_out(state: State) -> bool:
    suit = state.active
    return not suit.alive or bool(state.comeback and state.round and suit.at is None)


def _pass(state: State, task: Task | None = None) -> Step:
    state.place, state.turn, state.strike = (state.place + 1) % len(state.order), Turn(), None
    state.round += state.place == 0
    if state.round and state.active.alive:
        state.next(Task(job="begin", tag=state.active.tag))
        if _sits_out(state):
            state.next(Task(job="return", tag=state.active.tag))
    yield from ()


JOBS: dict[Job, Callable[[State, Task], Step]] = {
    "return": come_back,
    "begin": upkeep.begin,
    "burn": damage.burn,
    "toll": upkeep.toll,
    "upkeep": upkeep.upkeep,
    "charge": upkeep.charge,
    "end": upkeep.end,
    "pass": _pass,
    "offer": cards.offer,
    "draw": cards.draw_card,
    "discard": cards.discard,
    "steal": cards.steal,
    "slip": moving.slip,
    "attack": attacks.attack,
    "clash": attacks.clash,
    "part": attacks.part,
    "critical": criticals.critical,
    "land": attacks.land,
    "effect": criticals.effect,
    "push": criticals.push,
    "after": attacks.after,
    "blast": damage.blast,
}


def _idle(state: State, task: Task) -> bool:
    """It would do nothing, so it need not cost a checkpoint."""
    if task.job == "offer":
        return not (cards.worth_offering(state, task) or cards.is_out_of_reach(state, task))
    return task.job == "critical" and not (state.strike and state.strike.crits)


def step(state: State) -> Step:
    while state.todo and _idle(state, state.todo[0]):
        del state.todo[0]
    if state.todo:
        task = state.todo.pop(0)
        yield from JOBS[task.job](state, task)
    elif not state.order:
        yield from _fix_order(state)
    elif _sits_out(state):
        yield from _pass(state)
    elif state.active.at is None:
        if not (yield from set_out(state, state.active)):
            yield from _pass(state)
    elif state.round:
        state.strike = None
        yield from turn.act(state, state.active)
    else:
        yield from _pass(state)


def _initiative(suit: Suit, tries: int) -> Asking[int]:
    title = f"{suit.name} rolls {'again' if tries else 'for initiative'}"
    ask = Roll(
        key=f"order {suit.seat} {tries}", seat=suit.seat, title=title, why=why("order"), dice=D10, hope="high"
    )
    rolled = yield from roll(ask)
    yield Ruling(text=f"{suit.name} rolls {rolled} for initiative.", why=why("order"))
    return -rolled.total


def _fix_order(state: State) -> Step:
    order = yield from ranked([(0, suit) for suit in state.suits], _initiative, why("order"))
    state.order = [suit.seat for suit in order]
    state.next(
        *(Task(job="draw", tag=suit.tag) for suit in order for _ in range(min(suit.bonus("cards"), 3)))
    )
    yield Ruling(text=f"Order of play: {', '.join(suit.name for suit in order)}.", why=why("order"))


def result(state: State) -> Result | None:
    alive = [suit for suit in state.suits if suit.alive]
    if not alive:
        return Result((), "A draw", state.round)
    if one_side(alive):
        # What an attack sets off is part of it, and may yet take the last suit too.
        if any(task.job in ("after", "blast") for task in state.todo):
            return None
        return victory(alive[0], state.suits, state.round)
    has_own_limit = state.mission and state.mission.rounds
    if not has_own_limit and 0 < state.house.quiet_rounds < state.round - state.harmed_round:
        return Result((), "A draw: a stand-off", state.round - 1)
    return None
