"""Lines of sight from a point to a round base."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import shapely

from companion.core.geometry import EPSILON, Outline, Point, Pose, bearing_deg, step, travel_to_disc, turn_deg


class Disc(NamedTuple):
    at: Point
    radius_mm: float


@lru_cache(maxsize=32)
def solid(obstacles: tuple[Outline, ...]) -> shapely.Geometry:
    """All the obstacles as one shape. An outline drawn by finger may cross itself."""
    shape = shapely.union_all([shapely.make_valid(shapely.Polygon(outline)) for outline in obstacles])
    shapely.prepare(shape)
    return shape


def _spread_deg(eye: Point, disc: Disc) -> float:
    return math.degrees(math.asin(min(disc.radius_mm / max(math.dist(eye, disc.at), EPSILON), 1)))


def arc_margin_deg(eye: Pose, half_arc_deg: float, target: Disc) -> float:
    """How far the target reaches into the arc that `eye` faces. Negative if it lies outside."""
    off_deg = abs(turn_deg(eye.heading_deg, bearing_deg(eye.at, target.at)))
    return half_arc_deg + _spread_deg(eye.at, target) - off_deg


def sight_line(
    eye: Pose, half_arc_deg: float, target: Disc, discs: Sequence[Disc], obstacles: tuple[Outline, ...]
) -> Point | None:
    """Where the most central clear line within the arc meets the target's base; None if there is none."""
    centre_deg, spread = bearing_deg(eye.at, target.at), _spread_deg(eye.at, target)
    arc_deg = turn_deg(centre_deg, eye.heading_deg)
    low, high = max(-spread, arc_deg - half_arc_deg), min(spread, arc_deg + half_arc_deg)
    if low > high + EPSILON:
        return None

    def clear(offset_deg: float) -> Point | None:
        ray = Pose(*eye.at, centre_deg + offset_deg)
        length = min(travel_to_disc(ray, target.at, target.radius_mm), ray.offset_of(target.at)[0])
        end = step(eye.at, ray.heading_deg, length)
        if any(travel_to_disc(ray, *disc) < length for disc in discs):
            return None
        return (
            None
            if obstacles and shapely.intersects(solid(obstacles), shapely.linestrings([eye.at, end]))
            else end
        )

    if end := clear(min(max(0.0, low), high)):
        return end
    # Sight can change only where a line grazes something, so one line between each such pair decides it.
    grazes = [bearing_deg(eye.at, point) for outline in obstacles for point in outline]
    grazes += [bearing_deg(eye.at, d.at) + sign * _spread_deg(eye.at, d) for d in discs for sign in (-1, 1)]
    cuts = sorted(
        {low, high} | {cut for graze in grazes if low < (cut := turn_deg(centre_deg, graze)) < high}
    )
    between = sorted(((a + b) / 2 for a, b in pairwise(cuts) if b - a > EPSILON), key=abs)
    return next(filter(None, map(clear, between)), None)
