"""Drawing a hex map. Its meshes are made once, in millimetres, and each frame only places them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from kivy.graphics import Color, InstructionGroup, Mesh

from companion.core.hexes.boards import Board, Grid, Terrain
from companion.core.hexes.marks import mark_lines
from companion.core.plane.geometry import Point, step
from companion.ui.widgets import theme

FAN = (0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5)


def _vertices(points: Iterable[Point]) -> list[float]:
    return [value for x, y in points for value in (x, y, 0, 0)]


def hexes_mesh(centres: Sequence[Point], grid: Grid, scale: float) -> Mesh:
    """Filled hexes, each `scale` times its true size."""
    offsets = [step((0, 0), grid.heading_deg + 30 + 60 * n, scale * grid.size_mm / 3**0.5) for n in range(6)]
    corners = ((x + dx, y + dy) for x, y in centres for dx, dy in offsets)
    indices = [6 * number + corner for number in range(len(centres)) for corner in FAN]
    return Mesh(vertices=_vertices(corners), indices=indices, mode="triangles")


@lru_cache(maxsize=2)
def board_drawing(board: Board, terrains: tuple[Terrain, ...]) -> InstructionGroup:
    """The whole map, with gaps for grid lines. It must be made outside any `with canvas` block."""
    group = InstructionGroup()
    grid = board.grid
    for terrain in terrains:
        cells = [cell for cell in board.hexes() if board.terrain(cell) == terrain.letter]
        points = [point for cell in cells for line in mark_lines(grid, cell, terrain.mark) for point in line]
        if cells:
            group.add(Color(*theme.terrain_tint(terrain.colour, terrain is terrains[0])))
            group.add(hexes_mesh([grid.centre(cell) for cell in cells], grid, 0.93))
        if points:
            group.add(Color(*theme.faded(theme.TEXT, 0.75)))
            group.add(Mesh(vertices=_vertices(points), indices=list(range(len(points))), mode="lines"))
    return group
