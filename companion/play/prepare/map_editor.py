"""A map being got ready for a game: chosen, painted, and lined up with the mat on the table."""

import math
from collections.abc import Sequence
from itertools import pairwise

import shapely

from companion.core.hexes.boards import HEX_MM, Atlas, Board, Grid, HexMap, Rows
from companion.core.hexes.cells import ROW_PITCH, Hex
from companion.core.plane.geometry import Point
from companion.core.rulings import Refused
from companion.core.table import Table

LEAST_MM, MOST_MM, MOST_MISS = 20.0, 120.0, 0.2


class MapEditor:
    def __init__(self, atlas: Atlas, table: Table, drawn: HexMap, grid: Grid | None, on_screen: bool) -> None:
        """With no `grid`, the map is centred. One played `on_screen` shrinks to fit the table."""
        self.atlas, self._table, self.name, self.rows, self.grid = atlas, table, drawn.name, drawn.rows, grid
        self._on_screen = on_screen
        self.history: list[tuple[str, Rows]] = []
        self.taken: list[tuple[Hex, Point]] | None = None
        """The hexes marked so far, while it is being lined up."""

    @property
    def board(self) -> Board:
        left, near, right, far = shapely.MultiPoint(self._table.area).bounds
        fits_mm = min(
            (right - left) / (len(self.rows[0]) + 0.5), (far - near) / (len(self.rows) * ROW_PITCH + 0.3)
        )
        size_mm = min(fits_mm, HEX_MM) if self._on_screen else HEX_MM
        return Board(rows=self.rows, grid=self.grid or Grid.centred(self.rows, self._table.centre, size_mm))

    @property
    def overhangs(self) -> bool:
        board, area = self.board, shapely.Polygon(self._table.area).buffer(HEX_MM / 2)
        corners = [*self._corners, Hex.at(len(self.rows[0]) - 1, len(self.rows) - 1)]
        return not area.covers(shapely.MultiPoint([board.grid.centre(cell) for cell in corners]))

    def remember(self) -> None:
        self.history.append((self.name, self.rows))

    def undo(self) -> None:
        self.name, self.rows = self.history.pop()

    def open(self, drawn: HexMap) -> None:
        self.remember()
        self.name, self.rows = drawn.name, drawn.rows

    def paint(self, stroke: Sequence[Point], letter: str) -> None:
        """A quick finger reports points that are hexes apart, so the way between them is filled in."""
        board, points = self.board, list(stroke)
        for (x0, y0), (x1, y1) in pairwise(stroke):
            parts = math.ceil(3 * math.hypot(x1 - x0, y1 - y0) / board.grid.size_mm)
            points += [(x0 + (x1 - x0) * n / parts, y0 + (y1 - y0) * n / parts) for n in range(parts)]
        self.rows = board.painted(map(board.grid.hex_at, points), letter).rows

    def resize(self, columns: int, rows: int) -> None:
        """Hex A1 stays as it is."""
        self.remember()
        ground = self.atlas.terrains[0].letter
        self.rows = tuple(row[:columns].ljust(columns, ground) for row in (("",) * rows + self.rows)[-rows:])

    def check(self) -> None:
        """Raises Refused if it cannot be played on. A painted map has no file, so no field is named."""
        try:
            self.atlas.checked(self.rows)
        except Refused as refusal:
            raise Refused(str(refusal).removeprefix("rows: ")) from None

    @property
    def _corners(self) -> list[Hex]:
        return [Hex.at(0, 0), Hex.at(len(self.rows[0]) - 1, 0), Hex.at(0, len(self.rows) - 1)]

    @property
    def wanted(self) -> Hex | None:
        """The hex to put a counter on next."""
        return None if self.taken is None else self._corners[len(self.taken)]

    def take(self, point: Point) -> bool:
        """Returns whether that was the last, and so the grid is now lined up."""
        assert self.taken is not None and self.wanted
        self.taken.append((self.wanted, point))
        if len(self.taken) < len(self._corners):
            return False
        (grid, miss_mm), self.taken = Grid.fitted(self.taken), []
        if miss_mm > MOST_MISS * grid.size_mm or not LEAST_MM <= grid.size_mm <= MOST_MM:
            raise Refused(
                "Those three places do not make a hex grid. Count the hexes again, and start from A1."
            )
        self.grid, self.taken = grid, None
        return True
