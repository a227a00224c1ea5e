"""The small drawings on terrain, as lines in hex widths about a hex's centre."""

from collections.abc import Iterator
from itertools import pairwise

from companion.core.hexes.boards import Grid, Mark
from companion.core.hexes.cells import Hex
from companion.core.plane.geometry import Point

TENTH = 0.1
STROKES: dict[Mark, list[list[Point]]] = {
    "": [],
    "cross": [[(-2.5, -2.5), (2.5, 2.5)], [(-2.5, 2.5), (2.5, -2.5)]],
    "slash": [[(-3, -1), (1, 3)], [(-1, -3), (3, 1)]],
    "waves": [[(-3, y), (-1.5, y + 1), (0, y), (1.5, y + 1), (3, y)] for y in (-2, 1)],
    "diamond": [[(-2.5, 0), (0, 2.5), (2.5, 0), (0, -2.5), (-2.5, 0)]],
    "tree": [[(-2.5, -1.5), (0, 3), (2.5, -1.5), (-2.5, -1.5)], [(0, -1.5), (0, -3)]],
    "dots": [[(x - 0.5, y), (x + 0.5, y)] for x, y in ((-2, -1.5), (2, -1.5), (0, 2))],
    "bars": [[(-3, y), (3, y)] for y in (-1.5, 1.5)],
    "square": [[(-2, -2), (2, -2), (2, 2), (-2, 2), (-2, -2)]],
    "plus": [[(-2.5, 0), (2.5, 0)], [(0, -2.5), (0, 2.5)]],
    "flag": [[(-1.5, -3), (-1.5, 3), (2.5, 1.5), (-1.5, 0)]],
    "ladder": [
        [(-1.5, -3), (-1.5, 3)],
        [(1.5, -3), (1.5, 3)],
        [(-1.5, -1.5), (1.5, -1.5)],
        [(-1.5, 1.5), (1.5, 1.5)],
    ],
    "wedge": [[(-2.5, -2), (0, 2), (2.5, -2)]],
    "house": [[(-2, -2.5), (2, -2.5), (2, 1), (0, 3), (-2, 1), (-2, -2.5)]],
}


def mark_lines(grid: Grid, cell: Hex, mark: Mark) -> Iterator[tuple[Point, Point]]:
    x, y = cell.xy
    for stroke in STROKES[mark]:
        yield from pairwise(grid.point(x + TENTH * dx, y + TENTH * dy) for dx, dy in stroke)
