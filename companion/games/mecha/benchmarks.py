"""Route searches at their hardest, for `umpire bench --rules`."""

from collections.abc import Callable
from functools import cache, partial

from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.games.mecha.city import FOREST, SMALL, STREET, TALL, TRACKS, bot_costs
from companion.games.mecha.data import HOUSE_RULES, LOCATIONS
from companion.games.mecha.gait import Gait, Move
from companion.games.mecha.routing import Plan, fastest

SIDE = 40
START, GOAL = Hex.at(0, 0), Hex.at(SIDE - 3, SIDE - 3)


def _city(cell: Hex) -> str:
    """Scattered buildings and woods, and a far goal that is walled in, behind a ring of small buildings."""
    if cell.distance(GOAL) == 2:
        return TALL
    if cell.distance(GOAL) in (3, 4):
        return SMALL if cell.distance(GOAL) == 3 else STREET
    scatter = (cell.q * cell.q * 7 + cell.r * cell.r * 13 + cell.q * cell.r * 3 + cell.q) % 23
    return {1: TALL, 2: SMALL, 3: SMALL, 4: SMALL, 5: FOREST, 6: FOREST}.get(scatter, STREET)


def _maze(cell: Hex) -> str:
    """One street that winds over the whole map."""
    gap = SIDE - 1 if cell.r % 4 == 1 else 0
    return TALL if cell.r % 2 and cell.column != gap and cell != GOAL else STREET


@cache
def _board(terrain: Callable[[Hex], str]) -> Board:
    rows = ("".join(terrain(Hex.at(column, row)) for column in range(SIDE)) for row in reversed(range(SIDE)))
    return Board(rows=tuple(rows))


def _route(terrain: Callable[[Hex], str]) -> Plan:
    """For a careful bot with the widest turning circle, which could squash and so may search three times."""
    costs, squashes = bot_costs(TRACKS, False, HOUSE_RULES.standard)
    gait = Gait(_board(terrain), costs, squashes, 3, LOCATIONS - 1, START, frozenset())
    return fastest(gait, Move(0, 0, 0, (START,), 0, 0), GOAL, careful=True)


BENCHMARKS = {
    "A Mecha route across a 40 x 40 city": partial(_route, _city),
    "A Mecha route through a 40 x 40 maze": partial(_route, _maze),
}
