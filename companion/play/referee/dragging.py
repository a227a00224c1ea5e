"""Where a finger on the screen takes the piece that is being moved."""

import math

from companion.core.asks import Move
from companion.core.plane.geometry import Point, Pose, bearing_deg, clamp

SNAP_MM = 25.0
"""A piece dropped this near its ghost lands on it. A finger half as near to a piece does not turn it."""


def dragged(ask: Move, now: Pose, to: Point, held: bool) -> Pose:
    """The piece's pose after a drag. It is kept on its spot or its line, which a fingertip cannot do."""
    if ask.motion == "ahead":
        ahead_mm = ask.start.offset_of(to)[0]
        ahead_mm = min(ask.stops_mm, key=lambda stop: abs(stop - ahead_mm), default=ahead_mm)
        return ask.start.moved(clamp(ahead_mm, -(ask.back_mm or 0), ask.clear_mm))
    if ask.motion in ("free", "hex") or (ask.motion == "place" and held):
        return Pose(*to, now.heading_deg)
    at = ask.start.at if ask.motion == "turn" else now.at
    return Pose(*at, bearing_deg(at, to) if math.dist(at, to) > SNAP_MM / 2 else now.heading_deg)
