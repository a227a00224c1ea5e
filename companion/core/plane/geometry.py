"""Plane geometry in millimetres and degrees, counter-clockwise from +x."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

Point = tuple[float, float]
Outline = tuple[Point, ...]
INCH_MM = 25.4
EPSILON = 1e-6


class Pose(NamedTuple):
    """Where a piece stands on the table, and the way that it faces."""

    x_mm: float
    y_mm: float
    heading_deg: float

    @property
    def at(self) -> Point:
        return self.x_mm, self.y_mm

    def moved(self, distance_mm: float, towards_deg: float | None = None) -> "Pose":
        """The pose after sliding, straight ahead unless a direction is given."""
        direction = self.heading_deg if towards_deg is None else towards_deg
        return Pose(*step(self.at, direction, distance_mm), self.heading_deg)

    def turned(self, by_deg: float) -> "Pose":
        return Pose(self.x_mm, self.y_mm, (self.heading_deg + by_deg) % 360)

    def offset_of(self, point: Point) -> Point:
        """How far ahead of this pose a point lies, and how far to its left."""
        angle = math.radians(self.heading_deg)
        dx, dy = point[0] - self.x_mm, point[1] - self.y_mm
        return dx * math.cos(angle) + dy * math.sin(angle), dy * math.cos(angle) - dx * math.sin(angle)


def step(start: Point, towards_deg: float, distance_mm: float) -> Point:
    angle = math.radians(towards_deg)
    return start[0] + distance_mm * math.cos(angle), start[1] + distance_mm * math.sin(angle)


def bearing_deg(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) % 360


def turn_deg(start_deg: float, end_deg: float) -> float:
    """The shorter turn from one heading to another."""
    return (end_deg - start_deg + 180) % 360 - 180


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))


def edges(outline: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(outline, [*outline[1:], *outline[:1]], strict=True)


def travel_to_disc(mover: Pose, centre: Point, reach_mm: float) -> float:
    """How far `mover` goes straight ahead before it is within `reach_mm` of a point. Grazing misses."""
    ahead, left = mover.offset_of(centre)
    if ahead <= EPSILON or abs(left) >= reach_mm - EPSILON:
        return math.inf
    return max(ahead - math.sqrt(reach_mm**2 - left**2), 0.0)


def travel_to_outlines(mover: Pose, radius_mm: float, outlines: Sequence[Outline]) -> tuple[float, float]:
    """How far a disc goes straight ahead before it touches an edge, and the bearing of that touch."""
    best = (math.inf, 0.0)
    x, y, heading_deg = mover
    cos, sin = math.cos(math.radians(heading_deg)), math.sin(math.radians(heading_deg))
    for outline in outlines:
        seen = [((px - x) * cos + (py - y) * sin, (py - y) * cos - (px - x) * sin) for px, py in outline]
        for (x0, y0), (x1, y1) in edges(seen):
            if min(y0, y1) >= radius_mm - EPSILON or max(y0, y1) <= EPSILON - radius_mm or max(x0, x1) < 0:
                continue
            best = min(best, _travel_to_face(x0, y0, x1, y1, radius_mm))
            for corner in (corner for corner in ((x0, y0), (x1, y1)) if abs(corner[1]) < radius_mm):
                travel = travel_to_disc(Pose(0, 0, 0), corner, radius_mm)
                best = min(best, (travel, bearing_deg((travel, 0), corner)))
    return best[0], (mover.heading_deg + best[1]) % 360


def _travel_to_face(x0: float, y0: float, x1: float, y1: float, radius_mm: float) -> tuple[float, float]:
    """How far a disc at the origin goes along +x before it touches the flat of an edge, and the bearing."""
    length = math.hypot(x1 - x0, y1 - y0)
    if length < EPSILON:
        return math.inf, 0.0
    along_x, along_y = (x1 - x0) / length, (y1 - y0) / length
    normal_x, normal_y = (along_y, -along_x) if x0 * along_y > y0 * along_x else (-along_y, along_x)
    if normal_x <= EPSILON:
        return math.inf, 0.0
    travel = max((x0 * normal_x + y0 * normal_y - radius_mm) / normal_x, 0.0)
    if not 0 <= (travel - x0) * along_x - y0 * along_y <= length:
        return math.inf, 0.0
    return travel, bearing_deg((0, 0), (normal_x, normal_y))


def rectangle(ahead_mm: float, aside_mm: float) -> Outline:
    """The outline of a rectangle about a piece's centre, starting from its front left corner."""
    return (ahead_mm, aside_mm), (-ahead_mm, aside_mm), (-ahead_mm, -aside_mm), (ahead_mm, -aside_mm)


def placed(outline: Sequence[Point], pose: Pose) -> list[Point]:
    """An outline given about a piece's centre, as it lies on the table."""
    cos, sin = math.cos(math.radians(pose.heading_deg)), math.sin(math.radians(pose.heading_deg))
    return [(pose.x_mm + x * cos - y * sin, pose.y_mm + x * sin + y * cos) for x, y in outline]


def chain(start: Pose, bends: Sequence[int], unit_mm: float, click_deg: float) -> list[Pose]:
    """The joints of a hinged ruler, each facing along the segment that reaches it."""
    joints = [start]
    for clicks in bends:
        joints.append(joints[-1].turned(clicks * click_deg).moved(unit_mm))
    return joints
