"""Setting out, the order of play, and who has won."""

from collections.abc import Callable

from companion.core.asks import Asking, Roll, Step, ranked, roll
from companion.core.game import Setup
from companion.core.hexes.asks import PickHex, pick_hex
from companion.core.hexes.cells import Hex
from companion.core.players import seated
from companion.core.rulings import Refused, Ruling
from companion.core.teams import one_side, victory
from companion.core.views import Result
from companion.games.buildfight import attacks, cards, criticals, damage, moving, turn, upkeep
from companion.games.buildfight.building import DESIGNS, builder, suit_of, weapon_of
from companion.games.buildfight.data import CARDS, D10, HOUSE_RULES, OBJECTS, WALLS, why
from companion.games.buildfight.ground import nearest_enemy, vacant
from companion.games.buildfight.parts import Catalogue
from companion.games.buildfight.state import Job, State, Task, Turn
from companion.games.buildfight.suit import Remote, Suit


def setup(parts: Catalogue, setup: Setup) -> State:
    board, house = setup.table.board, HOUSE_RULES.house(setup.house)
    if board is None:
        raise Refused("Build Fight needs a map.")
    if sum(board.terrain(cell) not in WALLS for cell in board.hexes()) < len(setup.seats):
        raise Refused(f"This map has no room for {len(setup.seats)} suits.")
    suits, remotes, designs = [], list[Remote](), {design.name: design.figures for design in DESIGNS}
    for seat, identity in seated(setup):
        if not (chosen := seat.build or designs.get(seat.design)):
            raise Refused(f"There is no design named {seat.design}.")
        figures = {**builder(parts).blank, **chosen}
        builder(parts).require_legal(identity["name"], figures)
        suit = suit_of(parts, figures, identity)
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
        objects={letter: weapon_of(parts, name) for letter, name in OBJECTS.items()},
        core_move=parts.frames["Light"].move,
        core_defense=parts.frames["Light"].defense,
        deck=[
            k for k, c in CARDS.items() for _ in range(house.rare_copies if c.rare else house.common_copies)
        ],
    )


def _pass(state: State, task: Task | None = None) -> Step:
    state.place, state.turn, state.strike = (state.place + 1) % len(state.order), Turn(), None
    state.round += state.place == 0
    if state.round and state.active.alive:
        state.next(Task(job="begin", tag=state.active.tag))
    yield from ()


JOBS: dict[Job, Callable[[State, Task], Step]] = {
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
        return not cards.worth_offering(state, task)
    return task.job == "critical" and not (state.strike and state.strike.crits)


def step(state: State) -> Step:
    while state.todo and _idle(state, state.todo[0]):
        del state.todo[0]
    if state.todo:
        task = state.todo.pop(0)
        yield from JOBS[task.job](state, task)
    elif not state.order:
        yield from _fix_order(state)
    elif not state.active.alive:
        yield from _pass(state)
    elif state.active.at is None:
        yield from _set_out(state, state.active)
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


def _starts(state: State) -> list[Hex]:
    """The free corners, or else the free middles of edges, or else anywhere. Walls shift a start inward."""
    board = state.board
    right, far = len(board.rows[0]) - 1, len(board.rows) - 1
    ground = [cell for cell in board.hexes() if board.terrain(cell) not in WALLS]
    corners = [(0, 0), (right, far), (0, far), (right, 0)]
    middles = [(right // 2, 0), (right - right // 2, far), (0, far // 2), (right, far - far // 2)]
    for places in (corners, middles):
        if free := vacant(state, dict.fromkeys(min(ground, key=Hex.at(*place).distance) for place in places)):
            return free
    return vacant(state, ground)


def _set_out(state: State, suit: Suit) -> Step:
    if not (cells := _starts(state)):
        yield from _pass(state)
        return
    cell = max(cells, key=lambda cell: nearest_enemy(state, suit, cell))
    if len(cells) > 1:
        title = f"Where does {suit.name} start?"
        ask = PickHex(
            key="start",
            seat=suit.seat,
            title=title,
            why=why("start"),
            board=state.board,
            allowed=cells,
            suggested=cell,
        )
        cell = (yield from pick_hex(ask)) or cell
    middle = Hex.at(len(state.board.rows[0]) // 2, len(state.board.rows) // 2)
    suit.at, suit.facing = cell, cell.directions_to(middle)[0]
    yield Ruling(text=f"{suit.name} starts on {cell.name}.", why=why("start"))


def result(state: State) -> Result | None:
    alive = [suit for suit in state.suits if suit.alive]
    if not alive:
        return Result((), "A draw", state.round)
    if one_side(alive):
        # What an attack sets off is part of it, and may yet take the last suit too.
        if any(task.job in ("after", "blast") for task in state.todo):
            return None
        return victory(alive[0], state.suits, state.round)
    if 0 < state.house.quiet_rounds < state.round - state.harmed_round:
        return Result((), "A draw: a stand-off", state.round - 1)
    return None
