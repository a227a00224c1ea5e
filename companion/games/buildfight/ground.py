"""Who stands where, what can be seen from where, and how far a push goes."""

from collections.abc import Iterable

from companion.core.hexes.cells import Hex, lines
from companion.core.rulings import Journey
from companion.core.words import counted
from companion.games.buildfight.data import ORANGE, RED, WALLS, WATER, WATER_DEFENSE
from companion.games.buildfight.state import State
from companion.games.buildfight.suit import Remote, Suit, Unit

PIERCES = {"sniper": (1, 1), "giant": (1, 1000)}
"""How many red hexes, and how many orange."""


def taken(state: State, mover: Unit | None = None) -> set[Hex]:
    """Where it cannot stop. Orbiting funnels share their suit's hex."""
    return {
        unit.hex
        for unit in state.units
        if unit is not mover and not (isinstance(unit, Remote) and unit.kind == "orbiting")
    }


def barred(state: State, mover: Unit) -> set[Hex]:
    """Where it cannot even pass. Funnels are passed over, though shield funnels only by their owner."""
    return {
        unit.hex
        for unit in state.units
        if unit is not mover
        and (
            not isinstance(unit, Remote)
            or unit.vehicle
            or (unit.kind == "shield" and unit.seat != mover.seat)
        )
    }


def has_room(state: State, mover: Unit | None, cell: Hex) -> bool:
    return state.board.terrain(cell) not in WALLS and cell not in taken(state, mover)


def vacant(state: State, cells: Iterable[Hex]) -> list[Hex]:
    full, terrain = taken(state), state.board.terrain
    return [cell for cell in cells if terrain(cell) not in WALLS and cell not in full]


def sight_line(
    state: State, start: Hex, end: Hex, kind: str = "ranged", lifted: Hex | None = None
) -> tuple[Hex, ...] | None:
    """The hexes that a shot passes, or None if it is blocked. Along an edge it takes the clearer side."""
    screens = [remote.at for remote in state.remotes if remote.at and remote.kind == "shield"]
    (reds, oranges), terrain, found = PIERCES.get(kind, (0, 0)), state.board.terrain, []
    for line in lines(start, end):
        letters = [terrain(cell) for cell in line if cell != lifted]
        clear = letters.count(RED) <= reds and letters.count(ORANGE) <= oranges
        if clear and not any(cell in line for cell in screens):
            found.append((letters.count(ORANGE), line))
    return min(found)[1] if found else None


def defense(state: State, unit: Unit) -> int:
    suit = state.suits[unit.seat]
    if isinstance(unit, Remote):
        return suit.defense if unit.vehicle else unit.stats.defense
    submerged = suit.aquatic and suit.at is not None and state.board.terrain(suit.at) == WATER
    return suit.defense + suit.bonus("defense") + WATER_DEFENSE * submerged


def slide(state: State, unit: Unit, direction: int, hexes: int) -> tuple[list[Hex], bool]:
    """The path of a push, its start included, and whether a wall ended it."""
    path, full = [unit.hex], taken(state, unit)
    if isinstance(unit, Remote) and unit.kind == "orbiting":
        return path, False
    for _ in range(hexes):
        ahead = path[-1].step(direction)
        if (wall := state.board.terrain(ahead) in WALLS) or ahead in full:
            return path, wall
        path.append(ahead)
    return path, False


def furthest_push(state: State, unit: Unit, start: Hex, hexes: int) -> int:
    """How far a push of so many hexes, away from `start`, can really move a unit."""
    return max(
        (len(slide(state, unit, way, hexes)[0]) - 1 for way in start.directions_to(unit.hex)), default=0
    )


def journey(state: State, unit: Unit, path: Iterable[Hex]) -> Journey:
    facing = unit.facing if isinstance(unit, Suit) else 0
    return Journey(tag=unit.tag, poses=tuple(state.board.grid.pose(cell, facing) for cell in path))


def nearest_enemy(state: State, unit: Unit, cell: Hex | None = None) -> int:
    """Hexes to the nearest enemy suit."""
    start = unit.hex if cell is None else cell
    return min((start.distance(foe.hex) for foe in state.enemies(unit) if isinstance(foe, Suit)), default=99)


def hexes(count: int) -> str:
    return counted(count, "hex", "hexes")
