"""Showing fireballs on the table. One is a large hexagon, so a marker at each corner outlines it."""

from collections.abc import Iterator

from companion.core.hexes.cells import Hex
from companion.core.paper_markers import PaperKind, PaperMarker, on_hex
from companion.games.buildfight.state import State


def is_alight(state: State, cell: Hex) -> bool:
    return any(cell.distance(fireball.at) <= state.radius(fireball) for fireball in state.fireballs)


def fireball_markers(state: State) -> Iterator[PaperMarker]:
    """A marker on each centre, and one at each end of every straight row of hexes where the fire stops.

    A row also ends where it leaves the map or runs into another fireball.
    """
    board = state.board
    for centre in dict.fromkeys(fireball.at for fireball in state.fireballs):
        yield on_hex(PaperKind.FIREBALL, board, centre)
    outward_deg: dict[Hex, float] = {}
    for fireball in state.fireballs:
        for row in _sides(fireball.at, state.radius(fireball)):
            edge = {cell for cell in row if _is_on_the_edge(state, cell)}
            for before, cell, after in zip([None, *row], row, [*row[1:], None], strict=False):
                if cell in edge and not (before in edge and after in edge):
                    outward_deg[cell] = board.grid.heading_deg + fireball.at.bearing_deg(cell)
    for cell in sorted(outward_deg, key=lambda cell: (cell.r, cell.q)):
        yield on_hex(PaperKind.FIREBALL_EDGE, board, cell, outward_deg[cell])


def _sides(centre: Hex, radius: int) -> Iterator[list[Hex]]:
    """The six outermost rows of a fireball, each from corner to corner."""
    for way in range(6):
        yield [centre.step(way, radius).step(way + 2, along) for along in range(radius + 1)]


def _is_on_the_edge(state: State, cell: Hex) -> bool:
    """Whether a burning hex is on the map, and next to a hex of the map that does not burn."""
    terrain = state.board.terrain
    return bool(terrain(cell)) and any(
        terrain(each) and not is_alight(state, each) for each in cell.neighbours
    )
