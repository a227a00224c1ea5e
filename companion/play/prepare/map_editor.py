"""A map being got ready for a game: chosen, painted, and lined up with the mat on the table."""

import math
from collections.abc import Sequence
from itertools import pairwise

import shapely

from companion.core.hexes.boards import Atlas, Board, Grid, HexMap, Rows
from companion.core.hexes.cells import ROW_PITCH, Hex
from companion.core.plane.geometry import Point
from companion.core.rulings import Refused
from companion.core.table import Table
from companion.play.tracking.laid_board import LaidBoard
from companion.play.userdata.printed_boards import PrintedMap

LEAST_MM = 20.0
MOST_MM = 120.0
MOST_MISS = 0.2


class MapEditor:
    """A hex map, with its undo history and its place on the table."""

    def __init__(
        self, atlas: Atlas, table: Table, drawn: HexMap, size_mm: float, grid: Grid | None, on_screen: bool
    ) -> None:
        """With no `grid`, the map is centred at `size_mm`. One played `on_screen` shrinks to fit."""
        self.atlas = atlas
        self.size_mm = size_mm
        self.laid: LaidBoard | None = None
        """The printed map on the table, which outranks both the size and the grid."""
        self._table = table
        self.name = drawn.name
        self.rows = drawn.rows
        self.grid = grid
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
        size_mm = min(fits_mm, self.size_mm) if self._on_screen else self.size_mm
        if self.laid and isinstance(self.laid.printed, PrintedMap):
            return Board(rows=self.rows, grid=self.laid.placement.grid(self.laid.printed))
        return Board(rows=self.rows, grid=self.grid or Grid.centred(self.rows, self._table.centre, size_mm))

    @property
    def overhangs(self) -> bool:
        """Whether part of the map lies outside the anchors."""
        board = self.board
        area = shapely.Polygon(self._table.area).buffer(board.grid.size_mm / 2)
        corners = [*self._corners, Hex.at(len(self.rows[0]) - 1, len(self.rows) - 1)]
        return not area.covers(shapely.MultiPoint([board.grid.centre(cell) for cell in corners]))

    def follow(self, laid: LaidBoard | None) -> None:
        """Takes the place of the printed map on the table, and opens it if it has just been laid."""
        was = self.laid
        self.laid = laid
        if laid and isinstance(laid.printed, PrintedMap) and not (was and was.printed == laid.printed):
            self.open(HexMap(laid.printed.name, laid.printed.rows))
            self.stop_lining_up()

    @property
    def differs_from_paper(self) -> bool:
        printed = self.laid.printed if self.laid else None
        return isinstance(printed, PrintedMap) and printed.rows != self.rows

    def remember(self) -> None:
        self.history.append((self.name, self.rows))

    def undo(self) -> None:
        self.name, self.rows = self.history.pop()

    def open(self, drawn: HexMap) -> None:
        self.remember()
        self.name = drawn.name
        self.rows = drawn.rows

    def paint(self, stroke: Sequence[Point], letter: str) -> None:
        """Paints the hexes under a stroke. A quick finger skips hexes, so the gaps are filled in."""
        board = self.board
        points = list(stroke)
        for (x0, y0), (x1, y1) in pairwise(stroke):
            parts = math.ceil(3 * math.hypot(x1 - x0, y1 - y0) / board.grid.size_mm)
            points += [(x0 + (x1 - x0) * n / parts, y0 + (y1 - y0) * n / parts) for n in range(parts)]
        self.rows = board.painted(map(board.grid.hex_at, points), letter).rows

    def resize(self, columns: int, rows: int) -> None:
        """Changes the map's size, keeping hex A1 as it is."""
        self.remember()
        ground = self.atlas.terrains[0].letter
        self.rows = tuple(row[:columns].ljust(columns, ground) for row in (("",) * rows + self.rows)[-rows:])

    def check(self) -> None:
        """Raises Refused if the map cannot be played on. A painted map has no file, so no field is named."""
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

    def start_lining_up(self) -> None:
        self.taken = []

    def stop_lining_up(self) -> None:
        self.taken = None

    def take(self, point: Point) -> bool:
        """Notes where the wanted hex lies. Returns whether that was the last, so the grid is lined up."""
        assert self.taken is not None and self.wanted
        self.taken.append((self.wanted, point))
        if len(self.taken) < len(self._corners):
            return False
        marked = self.taken
        self.taken = []
        grid, miss_mm = Grid.fitted(marked)
        if miss_mm > MOST_MISS * grid.size_mm or not LEAST_MM <= grid.size_mm <= MOST_MM:
            raise Refused(
                "Those three places do not make a hex grid. Count the hexes again, and start from A1."
            )
        self.grid = grid
        self.taken = None
        return True
