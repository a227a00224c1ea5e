"""The names of a map's rows and columns, with the lines that they label."""

from functools import lru_cache
from typing import NamedTuple

from companion.core.hexes.boards import Board
from companion.core.hexes.cells import ROW_PITCH, Hex
from companion.core.plane.geometry import Point


class Axis(NamedTuple):
    """A row or a column, as a line across the whole map."""

    name: str
    start: Point
    end: Point


@lru_cache(maxsize=2)
def axes_of(board: Board) -> tuple[tuple[Axis, ...], tuple[Axis, ...]]:
    """The rows, then the columns. A column zigzags, so its line runs between its odd and even hexes."""
    point = board.grid.point
    across, deep = len(board.rows[0]), len(board.rows)
    rows = tuple(
        Axis(Hex.at(0, row).row_name, point(-0.5, row * ROW_PITCH), point(across, row * ROW_PITCH))
        for row in range(deep)
    )
    far = (deep - 1) * ROW_PITCH + 0.5
    columns = tuple(Axis(str(n + 1), point(n + 0.25, -0.5), point(n + 0.25, far)) for n in range(across))
    return rows, columns
