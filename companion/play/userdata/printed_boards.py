"""The shape of a printed map or course, and the corner tags that say which one it is.

Printed boards last for years, so never change where the tags lie or how their turns are worked out.
"""

import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import cached_property

import shapely

from calibration.print.board_pages import CORNER_CLEAR_MM
from calibration.print.hex_bases import LARGEST_HEX_MM, SMALLEST_HEX_MM
from companion.core.hexes.boards import Board, Grid, Rows
from companion.core.hexes.cells import ROW_PITCH
from companion.core.plane.geometry import Outline, Point, Pose
from companion.core.table import Course

TURN_STEP_DEG = 10
"""Each tag is turned by so many of these as a checksum of the board says."""
CHECKSUM_SEED = 0
"""With this one, any two tags tell the ready-made boards apart."""
ANCHOR_MM = 80.0
"""An anchor with its white margin."""
TAG_INSETS = {25: -0.44, 40: 0.05, 80: 0.25}
"""For hexes of each size and up, how far a tag's centre is inside the map's side, in hex widths.

The tags lie in the notches at the ends of rows. Within one range of sizes the layout is only scaled, so
the spacing of the tags gives the true size of the hexes, even from a printer that shrinks its pages.
"""
PAPER_INSET_MM = 5.0
WALL_INSET_MM = 10.0
"""From the edge of the play area to a printed course's outer wall: the slack for laying it down."""
NOTCH_MM = ANCHOR_MM / 2 + WALL_INSET_MM
COURSE_TAG_MM = (NOTCH_MM + 20, PAPER_INSET_MM + 20)
CHAMFER_MM = 130.0
"""A printed course's outer wall cuts each corner off, to keep cars away from the anchor and the tag."""


def _turned(places: list[Point], content: object) -> tuple[Pose, ...]:
    checksum = int(hashlib.sha256(json.dumps([CHECKSUM_SEED, content]).encode()).hexdigest(), 16)
    poses = []
    for place in places:
        checksum, steps = divmod(checksum, 360 // TURN_STEP_DEG)
        poses.append(Pose(*place, steps * TURN_STEP_DEG))
    return tuple(poses)


def _outline(shape: shapely.Geometry) -> Outline:
    return tuple((x, y) for x, y in shapely.get_coordinates(shape)[:-1].tolist())


def anchor_squares(area: Outline, side_mm: float = ANCHOR_MM) -> shapely.Geometry:
    return shapely.MultiPoint(area).buffer(side_mm / 2, cap_style="square")


@dataclass(frozen=True)
class PrintedMap:
    """A map at one hex size. Its millimetres are measured from the centre of hex A1."""

    game: str
    name: str = field(compare=False)
    rows: Rows
    size_mm: float

    @property
    def board(self) -> Board:
        return Board(rows=self.rows, grid=Grid(size_mm=self.size_mm))

    @property
    def _layout(self) -> int:
        return max((size for size in TAG_INSETS if size <= self.size_mm), default=min(TAG_INSETS))

    @cached_property
    def corners(self) -> tuple[Pose, ...]:
        """The tags, anticlockwise from the near left. Odd rows have a notch on the left."""
        left = TAG_INSETS[self._layout] - 0.5
        right = len(self.rows[0]) - 0.5 - left
        rows = range(len(self.rows))
        places = [(left, 1), (right, 0), (right, rows[::2][-1]), (left, rows[1::2][-1])]
        in_mm = [(x * self.size_mm, row * ROW_PITCH * self.size_mm) for x, row in places]
        return _turned(in_mm, [self.game, self.rows, self._layout])

    @property
    def scales(self) -> tuple[float, float]:
        """The least and the most by which a board with these tags can be larger than this one."""
        largest = min((size for size in TAG_INSETS if size > self._layout), default=LARGEST_HEX_MM)
        return 0.88 * self._layout / self.size_mm, 1.08 * largest / self.size_mm

    @cached_property
    def outline(self) -> Outline:
        """The edge of the paper: a rectangle round the hexes and the tags."""
        tip = self.size_mm / 3**0.5 + 0.5
        far = (len(self.rows) - 1) * ROW_PITCH * self.size_mm + tip
        hexes = shapely.box(-self.size_mm / 2 - 0.5, -tip, len(self.rows[0]) * self.size_mm + 0.5, far)
        tags = shapely.MultiPoint([pose.at for pose in self.corners]).buffer(CORNER_CLEAR_MM)
        return _outline(shapely.box(*hexes.union(tags).bounds))

    def fits(self, area: Outline) -> bool:
        """Whether it can lie in the middle of a play area, clear of the anchors."""
        paper = shapely.Polygon(self.outline)
        table = shapely.Polygon(area)
        dx = table.centroid.x - paper.centroid.x
        dy = table.centroid.y - paper.centroid.y
        laid = shapely.Polygon([(x + dx, y + dy) for x, y in self.outline])
        return table.covers(laid) and not laid.intersects(anchor_squares(area))

    def largest_fit_mm(self, area: Outline) -> int | None:
        """The largest hexes at which this map fits a play area, if any do."""
        sizes = range(LARGEST_HEX_MM, SMALLEST_HEX_MM - 1, -1)
        return next((size for size in sizes if replace(self, size_mm=size).fits(area)), None)

    def misfit(self, area: Outline) -> str:
        """Says that it does not fit a play area, unless it does."""
        if self.fits(area):
            return ""
        largest_mm = self.largest_fit_mm(area)
        cure = f"The most is {largest_mm} mm." if largest_mm else "It is too large at any size."
        return f"{self.name} does not fit the play area with {self.size_mm:g} mm hexes. {cure}"


@dataclass(frozen=True)
class PrintedCourse:
    """A course, in the millimetres of the play area that it was printed for."""

    game: str
    name: str = field(compare=False)
    course: Course
    area: Outline
    scales = (0.88, 1.08)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """The rectangle that it fills. Surveyed anchors seldom make a true one, so it keeps inside them."""
        inner = 1 if len(self.area) == 4 else 0
        xs = sorted(x for x, _ in self.area)
        ys = sorted(y for _, y in self.area)
        return xs[inner], ys[inner], xs[-1 - inner], ys[-1 - inner]

    def _in_each_corner(self, *offsets: Point) -> list[Point]:
        """Points measured inward from each corner in turn, anticlockwise from the near left."""
        left, near, right, far = self.bounds
        points = []
        for x, y, east, north in (
            (left, near, 1, 1),
            (right, near, -1, 1),
            (right, far, -1, -1),
            (left, far, 1, -1),
        ):
            points += [(x + east * dx, y + north * dy) for dx, dy in offsets[:: east * north]]
        return points

    @cached_property
    def corners(self) -> tuple[Pose, ...]:
        course = self.course
        shapes = [self.area, *course.obstacles, *course.gates, [course.pit] if course.pit else []]
        content = [[(round(x), round(y)) for x, y in shape] for shape in shapes]
        return _turned(self._in_each_corner(COURSE_TAG_MM), [self.game, content])

    @property
    def outline(self) -> Outline:
        """The edge of the paper, with a notch for each anchor."""
        notch = (PAPER_INSET_MM, NOTCH_MM), (NOTCH_MM, NOTCH_MM), (NOTCH_MM, PAPER_INSET_MM)
        return tuple(self._in_each_corner(*notch))

    @property
    def outer_wall(self) -> Outline:
        along_mm = CHAMFER_MM - WALL_INSET_MM
        return tuple(self._in_each_corner((WALL_INSET_MM, along_mm), (along_mm, WALL_INSET_MM)))


PrintedBoard = PrintedMap | PrintedCourse


def walls_outside(outer_wall: Outline, area: Outline) -> tuple[Outline, ...]:
    """Obstacles that fill a play area outside a wall. An obstacle has no holes, so there are two halves."""
    inside = shapely.Polygon(outer_wall)
    rim = shapely.Polygon(area).difference(inside)
    left, near, right, far = shapely.MultiPoint(area).bounds
    middle = inside.centroid.x
    halves = [shapely.box(left, near, middle, far), shapely.box(middle, near, right, far)]
    parts = shapely.get_parts(shapely.set_precision(shapely.intersection(rim, halves), 0.1))
    return tuple(_outline(part) for part in parts if part.area > 1)
