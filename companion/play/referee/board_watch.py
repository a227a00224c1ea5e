"""Noticing that a printed board has been pushed during a game."""

import math
from collections.abc import Mapping

from companion.core.plane.geometry import Point, Pose
from companion.core.table import Table
from companion.play.tracking.laid_board import BoardFinder, LaidBoard, Placement, corners_seen
from companion.play.tracking.table_tracking import TableTracking
from companion.play.userdata.printed_boards import PrintedMap

PUSHED_MM = 5.0
PUSHED_HEXES = 0.12
SAME_COURSE_MM = 1.0


class BoardWatch:
    """Compares a board's corner tags with where the game has them, even in a game that is resumed."""

    def __init__(self, table: Table, tracking: TableTracking, finder: BoardFinder) -> None:
        """`table` is the one that the game began with."""
        self._table = table
        self._tracking = tracking
        self._finder = finder
        self._places: list[Point] = []
        self._warning = ""

    def warning(self) -> str:
        """What to tell the players, going by the table as it last lay at rest."""
        if (seen := corners_seen(self._tracking)) is not None:
            self._warning = self._judge(seen) if seen else ""
        return self._warning

    def _judge(self, seen: Mapping[int, Pose]) -> str:
        if not self._places:
            self._finder.look()
            if laid := self._finder.laid:
                self._places = list(self._placement(laid).points([tag.at for tag in laid.printed.corners]))
            else:
                return ""
        board = self._table.board
        most_mm = max(PUSHED_MM, PUSHED_HEXES * board.grid.size_mm if board else 0)
        off_mm = max(math.dist(tag.at, self._places[n]) for n, tag in seen.items())
        return f"The board has moved {off_mm:.0f} mm. Slide it back." if off_mm > most_mm else ""

    def _placement(self, laid: LaidBoard) -> Placement:
        """Where the game has this board. If the game is not on just that board, it is where it lies now."""
        printed = laid.printed
        board = self._table.board
        if isinstance(printed, PrintedMap):
            if board and (len(board.rows), len(board.rows[0])) == (len(printed.rows), len(printed.rows[0])):
                pairs = [(printed.board.grid.point(x, 0), board.grid.point(x, 0)) for x in (0, 50)]
                return Placement.fitted(pairs)[0]
        elif len(printed.course.gates) == len(self._table.gates):
            ends = zip(sum(printed.course.gates, ()), sum(self._table.gates, ()), strict=True)
            placement, miss_mm = Placement.fitted(list(ends))
            if miss_mm < SAME_COURSE_MM:
                return placement
        return laid.placement
