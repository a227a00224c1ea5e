"""The ground that a game is played on, and how exactly its players must place things."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

import shapely
from pydantic import ConfigDict, Field, field_validator

from companion.core.hexes.boards import Board
from companion.core.plane.footprint import Footprint
from companion.core.plane.geometry import INCH_MM, Outline, Point, Pose, bearing_deg, edges
from companion.core.plane.sight import solid
from companion.core.rulings import Record, Shape, Verdict, arc, arrow, line

PIT_RADIUS_MM = 45.0
STANDARD_AREA: Outline = ((0, 0), (1100, 0), (1100, 580), (0, 580))
"""The play area to assume where there is no real table, as in a simulated game or a printed sheet."""
Gate = tuple[Point, Point]
"""A line across a track. Seen by a car that crosses it the right way, it runs from left to right."""


class Course(Record):
    """The obstacles and markings on the table. Only a race has gates or a pit."""

    obstacles: tuple[Annotated[Outline, Field(min_length=3)], ...] = ()
    gates: tuple[Gate, ...] = ()
    """The start and finish line, then the checkpoints in order."""
    pit: Point | None = None

    def stretched(self, drawn_for: Outline, area: Outline) -> "Course":
        """The same course on a play area of another size."""
        x0, y0, x1, y1 = shapely.MultiPoint(drawn_for).bounds
        left, near, right, far = shapely.MultiPoint(area).bounds

        def moved(point: Point) -> Point:
            x, y = (point[0] - x0) / (x1 - x0), (point[1] - y0) / (y1 - y0)
            return round(left + x * (right - left), 1), round(near + y * (far - near), 1)

        return Course(
            obstacles=tuple(tuple(map(moved, outline)) for outline in self.obstacles),
            gates=tuple((moved(start), moved(end)) for start, end in self.gates),
            pit=moved(self.pit) if self.pit else None,
        )

    @property
    def markings(self) -> tuple[Shape, ...]:
        """The gates and the pit, as shapes to draw."""
        shapes = [line(*gate, "faint", str(number)) for number, gate in enumerate(self.gates[1:], 1)]
        if self.gates:
            start = gate_pose(self.gates[0])
            shapes += [line(*self.gates[0]), arrow(start.at, start.moved(45).at)]
        if self.pit:
            shapes.append(arc(self.pit, PIT_RADIUS_MM, 0, 360, "faint"))
            shapes.append(line(self.pit, self.pit, "faint", "Pit"))
        return tuple(shapes)


class NamedCourse(Course):
    """A course in a file, which a person may have edited."""

    model_config = ConfigDict(extra="forbid")

    version: int = 1
    name: str
    area: Annotated[Outline, Field(min_length=3)]
    """The play area that the course was drawn for."""

    @field_validator("area")
    @classmethod
    def _has_room(cls, area: Outline) -> Outline:
        if not shapely.Polygon(area).area:
            raise ValueError("it encloses nothing")
        return area


def gate_pose(gate: Gate) -> Pose:
    """The middle of a gate, facing the way that the gate is crossed."""
    (x0, y0), (x1, y1) = gate
    return Pose((x0 + x1) / 2, (y0 + y1) / 2, (bearing_deg(*gate) + 90) % 360)


class Table(Course):
    """The play area with all that lies on it, and how exactly pieces must be placed there."""

    area: Outline
    tolerance_mm: float = 3.0
    tolerance_deg: float = 5.0
    metric: bool = False
    board: Board | None = None

    def with_course(self, course: Course) -> "Table":
        return self.model_copy(update={name: getattr(course, name) for name in Course.model_fields})

    def with_board(self, board: Board) -> "Table":
        """This table with a hex map on it. A model need only be well inside its hex, and near its facing."""
        tolerance_mm = 0.35 * board.grid.size_mm
        return self.model_copy(update={"board": board, "tolerance_mm": tolerance_mm, "tolerance_deg": 22})

    @property
    def walls(self) -> tuple[Outline, ...]:
        return (self.area, *self.obstacles)

    @property
    def centre(self) -> Point:
        centre = shapely.Polygon(self.area).centroid
        return centre.x, centre.y

    def length(self, mm: float, fine: bool = False) -> str:
        """A distance as these players want to read it."""
        if self.metric:
            return f"{mm:z.1f} mm" if fine else f"{mm:z.0f} mm"
        return f"{mm / INCH_MM:z.2f} in" if fine else f"{mm / INCH_MM:z.1f} in"

    def room(
        self, radius_mm: float, keep_off: Iterable[Footprint] = (), corners: Outline = ()
    ) -> shapely.Geometry:
        """Everywhere that a footprint's centre can be, given its `corners` about that centre."""
        taken = [_grown(_widened(other.core, corners), other.radius_mm + radius_mm) for other in keep_off]
        ground = _open_ground(self.area, self.obstacles, radius_mm)
        if corners:
            walls = [_widened(edge, corners) for outline in self.walls for edge in edges(outline)]
            taken.append(_grown(shapely.union_all(walls), radius_mm))
        return shapely.difference(ground, shapely.union_all(taken))


def _widened(points: Outline, corners: Outline) -> shapely.Geometry:
    """Where the centre is when `corners` overlap the hull of `points`."""
    reached = [(x - dx, y - dy) for x, y in points for dx, dy in corners or [(0, 0)]]
    return shapely.convex_hull(shapely.multipoints(reached))


def _grown(shape: shapely.Geometry, by_mm: float) -> shapely.Geometry:
    # A buffer's chords cut inside the true curve by at most this share.
    return shapely.buffer(shape, by_mm * 1.0013, quad_segs=16)


@lru_cache(maxsize=32)
def _open_ground(area: Outline, obstacles: tuple[Outline, ...], radius_mm: float) -> shapely.Geometry:
    return shapely.difference(shapely.Polygon(area).buffer(-radius_mm), _grown(solid(obstacles), radius_mm))


def nearest_in(region: shapely.Geometry, point: Point) -> Point:
    x, y = shapely.get_coordinates(shapely.shortest_line(region, shapely.Point(point)))[0].tolist()
    return x, y


def verdict_on(*limits: tuple[float, float, float]) -> Verdict:
    """The worst verdict over several (measured, allowed, error) triples."""
    if any(measured - error > allowed for measured, allowed, error in limits):
        return "illegal"
    return "close" if any(measured + error > allowed for measured, allowed, error in limits) else "legal"
