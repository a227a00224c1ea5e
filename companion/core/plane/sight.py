"""Lines of sight from a point to a piece."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import shapely

from companion.core.plane.footprint import Footprint
from companion.core.plane.geometry import EPSILON, Outline, Point, Pose, bearing_deg, step, turn_deg


@lru_cache(maxsize=32)
def solid(obstacles: tuple[Outline, ...]) -> shapely.Geometry:
    """All the obstacles as one shape. An outline drawn by finger may cross itself."""
    shape = shapely.union_all([shapely.make_valid(shapely.Polygon(outline)) for outline in obstacles])
    shapely.prepare(shape)
    return shape


def arc_margin_deg(eye: Pose, half_arc_deg: float, target: Footprint) -> float:
    """How far the target reaches into the arc that `eye` faces. Negative if it lies outside."""
    centre_deg = bearing_deg(eye.at, target.at)
    low, high = target.span_deg(eye.at, centre_deg)
    arc_deg = turn_deg(centre_deg, eye.heading_deg)
    return half_arc_deg + min(arc_deg - low, high - arc_deg)


def sight_line(
    eye: Pose,
    half_arc_deg: float,
    target: Footprint,
    pieces: Sequence[Footprint],
    obstacles: tuple[Outline, ...],
) -> Point | None:
    """Where the most central clear line within the arc meets the target's base; None if there is none."""
    centre_deg = bearing_deg(eye.at, target.at)
    low, high = target.span_deg(eye.at, centre_deg)
    arc_deg = turn_deg(centre_deg, eye.heading_deg)
    low, high = max(low, arc_deg - half_arc_deg), min(high, arc_deg + half_arc_deg)
    if low > high + EPSILON:
        return None

    def clear(offset_deg: float) -> Point | None:
        ray = Pose(*eye.at, centre_deg + offset_deg)
        length = min(target.ray_length(ray), max(ray.offset_of(corner)[0] for corner in target.core))
        end = step(eye.at, ray.heading_deg, length)
        if any(piece.ray_length(ray) < length for piece in pieces):
            return None
        if obstacles and shapely.intersects(solid(obstacles), shapely.linestrings([eye.at, end])):
            return None
        return end

    if end := clear(min(max(0.0, low), high)):
        return end
    # Sight can change only where a line grazes something, so one line between each such pair decides it.
    grazes = [bearing_deg(eye.at, point) for outline in obstacles for point in outline]
    for piece in pieces:
        towards = bearing_deg(eye.at, piece.at)
        grazes += [towards + edge for edge in piece.span_deg(eye.at, towards)]
    offsets = (turn_deg(centre_deg, graze) for graze in grazes)
    cuts = sorted({low, high} | {offset for offset in offsets if low < offset < high})
    between = sorted(((a + b) / 2 for a, b in pairwise(cuts) if b - a > EPSILON), key=abs)
    return next(filter(None, map(clear, between)), None)
