"""The ground that a piece covers: a disc, or a convex shape with rounded corners."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely

from companion.core.plane.geometry import (
    EPSILON,
    Outline,
    Point,
    Pose,
    bearing_deg,
    step,
    travel_to_disc,
    travel_to_outlines,
    turn_deg,
)


@lru_cache(maxsize=64)
def _shape(core: Outline) -> shapely.Geometry:
    shape: shapely.Geometry = shapely.polygons(core) if len(core) > 1 else shapely.points(core[0])
    return shape


class Meeting(NamedTuple):
    """How far a footprint slides before it touches something, and where on the table they touch."""

    travel_mm: float = math.inf
    at: Point = (0.0, 0.0)


class Footprint(NamedTuple):
    """The ground within `radius_mm` of some `corners` on the table. With no corners, a disc round `at`."""

    at: Point
    radius_mm: float
    corners: Outline = ()

    @property
    def core(self) -> Outline:
        return self.corners or (self.at,)

    @property
    def core_shape(self) -> shapely.Geometry:
        return _shape(self.core)

    def grown(self, by_mm: float) -> "Footprint":
        return self._replace(radius_mm=self.radius_mm + by_mm)

    def gap_to(self, other: "Footprint") -> float:
        """The distance between the nearest edges of two footprints. It is negative if they overlap."""
        if self.corners or other.corners:
            between = float(shapely.distance(self.core_shape, other.core_shape))
        else:
            between = math.dist(self.at, other.at)
        return between - self.radius_mm - other.radius_mm

    def meets(self, towards_deg: float, other: "Footprint") -> Meeting:
        """Where this footprint first touches another, as it slides in a direction."""
        if self.corners or other.corners:
            return self.meets_outlines(towards_deg, [other.core], other.radius_mm)
        mover = Pose(*self.at, towards_deg)
        travel = travel_to_disc(mover, other.at, self.radius_mm + other.radius_mm)
        if travel == math.inf:
            return Meeting()
        end = mover.moved(travel).at
        return Meeting(travel, step(end, bearing_deg(end, other.at), self.radius_mm))

    def meets_outlines(self, towards_deg: float, outlines: Sequence[Outline], rim_mm: float = 0) -> Meeting:
        """Where this footprint first touches some outlines, as it slides in a direction.

        Either one of its corners meets an outline, or a corner of an outline meets one of its faces.
        """
        reach_mm = self.radius_mm + rim_mm
        best = Meeting()
        for corner in self.core:
            travel, touch_deg = travel_to_outlines(Pose(*corner, towards_deg), reach_mm, outlines)
            if travel < best.travel_mm:
                best = Meeting(travel, step(step(corner, towards_deg, travel), touch_deg, self.radius_mm))
        if self.corners:
            mover = Pose(*self.at, towards_deg)
            width_mm = max(abs(mover.offset_of(corner)[1]) for corner in self.corners) + reach_mm
            in_lane = (p for outline in outlines for p in outline if abs(mover.offset_of(p)[1]) < width_mm)
            for point in in_lane:
                coming_back = Pose(*point, towards_deg + 180)
                travel, touch_deg = travel_to_outlines(coming_back, reach_mm, [self.corners])
                if travel < best.travel_mm - EPSILON:
                    best = Meeting(travel, step(point, touch_deg, rim_mm))
        return best

    def ray_length(self, ray: Pose) -> float:
        """How far a ray goes before it enters this footprint."""
        if self.corners:
            return travel_to_outlines(ray, self.radius_mm, [self.corners])[0]
        return travel_to_disc(ray, self.at, self.radius_mm)

    def span_deg(self, eye: Point, about_deg: float) -> tuple[float, float]:
        """The angles that this footprint covers from a point outside it, counted from a bearing."""
        edges = []
        for corner in self.core:
            spread = math.degrees(math.asin(min(self.radius_mm / max(math.dist(eye, corner), EPSILON), 1)))
            middle = turn_deg(about_deg, bearing_deg(eye, corner))
            edges += [middle - spread, middle + spread]
        return min(edges), max(edges)
