"""Finding a printed map or course on the table, by its corner tags."""

import cmath
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import shapely

from calibration.print.standard_kit import BOARD_CORNER_IDS
from companion.core.hexes.boards import Grid
from companion.core.plane.geometry import Outline, Point, Pose, turn_deg
from companion.core.table import Course
from companion.games import GAMES
from companion.play.tracking.table_tracking import TableTracking
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.known_boards import KnownBoard, known_boards
from companion.play.userdata.printed_boards import (
    PrintedBoard,
    PrintedCourse,
    PrintedMap,
    anchor_squares,
    walls_outside,
)
from vision.table.kit import Kit
from vision.table.reading import Reading

MOST_TURN_DEG = 4.0
"""How far a tag's turn may be from the printed one. It is under half the step between two turns."""
WELL_JOINED_MM = 2.5
MOST_MISS_MM = 30.0
UNMOVED_MM = 0.5
UNMOVED_DEG = 2.0
ANCHOR_INK_MM = 66.0
"""The middle of an anchor, which must stay uncovered. White paper on its outer margin does no harm."""
UNKNOWN = "This printed board is not a known one, or has been edited since. Import it, or print it again."
UNCOVER = "Too little of the printed board is in view. Uncover its corner tags."


@dataclass(frozen=True)
class Placement:
    """Where a board lies. With points as complex numbers, one factor both turns and scales it."""

    origin: complex
    factor: complex

    @classmethod
    def fitted(cls, pairs: Sequence[tuple[Point, Point]]) -> tuple["Placement", float]:
        """What best takes each first point to its second, and its worst miss in millimetres."""
        starts = [complex(*start) for start, _ in pairs]
        ends = [complex(*end) for _, end in pairs]
        start_mean = sum(starts) / len(pairs)
        end_mean = sum(ends) / len(pairs)
        factor = sum((b - end_mean) * (a - start_mean).conjugate() for a, b in zip(starts, ends, strict=True))
        factor /= sum(abs(a - start_mean) ** 2 for a in starts) or 1
        placement = cls(end_mean - factor * start_mean, factor)
        return placement, max(math.dist(placement.point(start), end) for start, end in pairs)

    @property
    def heading_deg(self) -> float:
        return math.degrees(cmath.phase(self.factor)) % 360

    def point(self, on_board: Point) -> Point:
        at = self.origin + self.factor * complex(*on_board)
        return round(at.real, 2), round(at.imag, 2)

    def points(self, on_board: Sequence[Point]) -> Outline:
        return tuple(map(self.point, on_board))

    def grid(self, printed: PrintedMap) -> Grid:
        size_mm = printed.size_mm * abs(self.factor)
        return Grid(origin=self.point((0, 0)), heading_deg=self.heading_deg, size_mm=size_mm)

    def course(self, printed: PrintedCourse, area: Outline) -> Course:
        """The course on the table, with obstacles for all that lies outside its outer wall."""
        course = printed.course
        rim = walls_outside(self.points(printed.outer_wall), area)
        return Course(
            obstacles=(*map(self.points, course.obstacles), *rim),
            gates=tuple((self.point(start), self.point(end)) for start, end in course.gates),
            pit=self.point(course.pit) if course.pit else None,
        )


@dataclass(frozen=True)
class LaidBoard:
    """A known board, and where it lies."""

    printed: PrintedBoard
    placement: Placement
    edited: bool
    well_joined: bool

    def fault(self, area: Outline) -> str:
        """What the players should know before they play on it, if anything."""
        table = shapely.Polygon(area)
        if isinstance(self.printed, PrintedMap):
            grid = self.placement.grid(self.printed)
            centres = shapely.MultiPoint([grid.centre(cell) for cell in self.printed.board.hexes()])
            on_table = table.buffer(-grid.size_mm / 4).covers(centres)
        else:
            wall = shapely.Polygon(self.placement.points(self.printed.outer_wall))
            on_table = table.buffer(WELL_JOINED_MM).covers(wall)
        paper = shapely.Polygon(self.placement.points(self.printed.outline))
        if not self.well_joined:
            return "The board's sheets are joined badly, or it is not flat. Check that its diamonds meet."
        if not on_table:
            return "Part of the board lies off the play area. Slide it to the middle."
        if paper.intersects(anchor_squares(area, ANCHOR_INK_MM)):
            return "The board lies over an anchor. Slide it clear."
        if self.edited:
            return f"{self.printed.name} has been edited since it was printed. This is the paper's version."
        return ""


def corners_in(reading: Reading, kit: Kit) -> dict[int, Pose]:
    """The corner tags in view, by their place in a board's four."""
    x_mm, y_mm, z_mm = reading.view.at_mm.tolist()
    corners = {}
    for tag in reading.pieces:
        piece = kit.pieces[tag.id]
        if tag.visible and tag.id in BOARD_CORNER_IDS and piece.role == "board corner":
            # The kit gives every tag the height of card, and a board is only paper.
            lean = z_mm / (z_mm - piece.height_mm)
            at = (x_mm + (tag.x_mm - x_mm) * lean, y_mm + (tag.y_mm - y_mm) * lean)
            corners[BOARD_CORNER_IDS.index(tag.id)] = Pose(*at, tag.heading_deg)
    return corners


def corners_seen(tracking: TableTracking) -> dict[int, Pose] | None:
    """The corner tags on the real table. None while it is not at rest, or cannot be seen."""
    reading = tracking.reading
    return (
        corners_in(reading, tracking.kit)
        if reading and reading.settled and tracking.sees_real_table
        else None
    )


def _laid(known: KnownBoard, seen: Mapping[int, Pose]) -> LaidBoard | None:
    """The board, if these are its tags. Of four, one may be turned wrongly, as on a crooked sheet."""
    printed = known.printed
    placement, miss_mm = Placement.fitted([(printed.corners[n].at, pose.at) for n, pose in seen.items()])
    wrong = sum(
        abs(turn_deg(printed.corners[n].heading_deg + placement.heading_deg, pose.heading_deg))
        > MOST_TURN_DEG
        for n, pose in seen.items()
    )
    least, most = printed.scales
    if wrong > (1 if len(seen) == 4 else 0) or miss_mm > MOST_MISS_MM:
        return None
    if not least < abs(placement.factor) < most:
        return None
    return LaidBoard(printed, placement, known.edited, not wrong and miss_mm <= WELL_JOINED_MM)


def recognise(known: Sequence[KnownBoard], seen: Mapping[int, Pose]) -> list[LaidBoard]:
    """The boards that some corner tags could belong to. It takes two tags to say."""
    if len(seen) < 2:
        return []
    found = [laid for each in known if (laid := _laid(each, seen))]
    return [laid for laid in found if laid.well_joined] or found


def _unmoved(seen: Mapping[int, Pose], before: Mapping[int, Pose]) -> bool:
    return all(
        n in before
        and math.dist(pose.at, before[n].at) < UNMOVED_MM
        and abs(turn_deg(pose.heading_deg, before[n].heading_deg)) < UNMOVED_DEG
        for n, pose in seen.items()
    )


class BoardFinder:
    """Keeps track of the printed board on the table, for one game."""

    def __init__(self, game: str, tracking: TableTracking, folder: DataFolder) -> None:
        """No file is read until a corner tag is seen."""
        self._game = game
        self._tracking = tracking
        self._folder = folder
        self._known: list[KnownBoard] | None = None
        self._judged: Mapping[int, Pose] = {}
        self.laid: LaidBoard | None = None
        self.fault = ""
        """What is wrong with the board, or why the one on the table cannot be used."""

    def reread(self) -> None:
        """Takes in maps and courses that have been added."""
        self._known = None
        if not self.laid:
            self._judged = {}

    def look(self) -> None:
        """Covering tags changes nothing, so long as one stays in view and in its place."""
        seen = corners_seen(self._tracking)
        if seen is None or (seen and _unmoved(seen, self._judged)):
            return
        self._judged = seen
        self.laid = None
        self.fault = ""
        if not seen:
            return
        self._known = self._known or known_boards(self._folder, self._tracking.area)
        match recognise(self._known, seen):
            case [laid] if laid.printed.game == self._game:
                self.laid = laid
                self.fault = laid.fault(self._tracking.area)
            case [laid]:
                self.fault = f"The board on the table is for {GAMES[laid.printed.game].title}."
            case [] if len(seen) > 1:
                self.fault = UNKNOWN
            case _:
                self.fault = UNCOVER
