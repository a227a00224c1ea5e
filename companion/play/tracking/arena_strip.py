"""Finding the printed arena strip on the table."""

import math

from companion.core.plane.geometry import Pose, bearing_deg
from companion.core.stage import PITCH_MM, STRIP_ENDS, Strip
from companion.core.table import Table
from companion.play.tracking.table_tracking import TableTracking

MOST_STRETCH = 0.1


def find_strip(tracking: TableTracking) -> Strip | None:
    """Where the strip lies, if in view. Its two tags give its pitch, allowing for printer and glue."""
    if tracking.hands.simulated:
        return Strip.centred(Table(area=tracking.area).centre)
    ends = [tracking.piece(piece.id) for piece in tracking.kit.piece if piece.role == "strip"]
    points = [(end.pose[0], end.pose[1]) for end in ends if end]
    if len(points) != 2:
        return None
    pitch_mm = math.dist(*points) / STRIP_ENDS[1]
    if abs(pitch_mm / PITCH_MM - 1) > MOST_STRETCH:
        return None
    return Strip(zero=Pose(*points[0], bearing_deg(*points)), pitch_mm=pitch_mm)
