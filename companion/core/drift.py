"""Judging a move from where the real piece stood, which may be a little off where the rules had it."""

import math
from collections.abc import Callable
from dataclasses import replace

from companion.core.asks import Check, Seen
from companion.core.plane.geometry import Pose, placed, turn_deg
from companion.core.table import Table

UNMOVED_MM = 1.0
UNMOVED_DEG = 1.0
BEST_FIRST = ("legal", "close", "illegal")
Checker = Callable[[Seen], Check]


def is_unmoved(seen: Seen, stood: Pose) -> bool:
    """Whether a piece is still where it stood, as nearly as the camera can tell."""
    turned_deg = abs(turn_deg(stood.heading_deg, seen.pose.heading_deg))
    moved_mm = math.dist(stood.at, seen.pose.at)
    return moved_mm <= max(UNMOVED_MM, seen.error_mm) and turned_deg <= max(UNMOVED_DEG, seen.error_deg)


def without_drift(pose: Pose, stood: Pose, start: Pose) -> Pose:
    """Where a piece would be, had it made the same move from `start` as it did from `stood`."""
    x_mm, y_mm = placed([stood.offset_of(pose.at)], start)[0]
    return Pose(x_mm, y_mm, (start.heading_deg + turn_deg(stood.heading_deg, pose.heading_deg)) % 360)


def _traced_back(table: Table, start: Pose, seen: Seen) -> list[Pose]:
    """Where a piece stood if it slid along its own arrow, provided that it would have been accepted there."""
    stood = seen.pose.moved(seen.pose.offset_of(start.at)[0])
    near = math.dist(stood.at, start.at) <= table.tolerance_mm
    square = abs(turn_deg(start.heading_deg, stood.heading_deg)) <= table.tolerance_deg
    return [stood] if near and square else []


def forgiving(table: Table, start: Pose, check: Checker, slides: bool = False) -> Checker:
    """Wraps a check, so that the drift that a piece began its move with is not counted again.

    The players may follow the screen's line or the piece's own arrow. Either way `check` rules on a move from
    `start`, so the drift gains nothing. For a piece that `slides`, its arrow shows where it came from even if
    the camera did not see that.
    """

    def judged_from(stood: Pose, seen: Seen) -> Check:
        meant = seen.model_copy(update={"pose": without_drift(seen.pose, stood, start)})
        found = check(meant)
        drift_mm = math.dist(stood.at, start.at)
        drift_deg = abs(turn_deg(start.heading_deg, stood.heading_deg))
        note = f"It began {drift_mm:.1f} mm and {drift_deg:.1f}° off its spot, which is left out."
        why = found.why.model_copy(update={"margin": f"{found.why.margin} {note}".strip()})
        return replace(found, why=why, judged=meant)

    def forgiven(seen: Seen) -> Check:
        if seen.stood and is_unmoved(seen, seen.stood):
            meant = seen.model_copy(update={"pose": start})
            return replace(check(meant), judged=meant)
        found = [check(seen)]
        if found[0].verdict != "legal":
            origins = [seen.stood] if seen.stood else []
            if slides:
                origins += _traced_back(table, start, seen)
            found += [judged_from(stood, seen) for stood in origins]
        return min(found, key=lambda each: BEST_FIRST.index(each.verdict))

    return forgiven
