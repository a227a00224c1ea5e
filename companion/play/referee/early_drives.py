"""Reading a piece that was turned and driven in one go, although the rules ask for the turn first."""

import math

from companion.core.asks import Seen
from companion.core.drift import without_drift
from companion.core.plane.geometry import Pose, bearing_deg, turn_deg
from companion.core.table import Table
from companion.core.views import PieceView

LEAST_DRIVE_MM = 8.0
"""A piece that is nearer its spot than this, or than twice the tolerance, has only slipped."""


def _has_left(table: Table, start: Pose, pose: Pose) -> bool:
    return math.dist(start.at, pose.at) > max(LEAST_DRIVE_MM, 2 * table.tolerance_mm)


def _is_on_line(table: Table, start: Pose, pose: Pose, slack: float = 1.0) -> bool:
    twist_deg = abs(turn_deg(start.heading_deg, pose.heading_deg))
    return (
        abs(start.offset_of(pose.at)[1]) <= slack * table.tolerance_mm
        and twist_deg <= slack * table.tolerance_deg
    )


def _is_driven_on(table: Table, start: Pose, pose: Pose) -> bool:
    """Whether a piece has gone roughly along its line. Its move will judge how well."""
    return _has_left(table, start, pose) and _is_on_line(table, start, pose, slack=3)


def turn_in(table: Table, start: Pose, seen: Seen) -> Seen | None:
    """The turn on the spot that lies behind a drive. None if the piece has not been driven straight."""
    pose = seen.pose
    if not _has_left(table, start, pose):
        return None
    heading_deg = start.heading_deg
    if not (
        _is_on_line(table, start, pose)
        or _is_on_line(table, start, without_drift(pose, seen.stood or start, start))
    ):
        # The way that it went is a better guide than the way that a hand left it facing.
        went_deg = bearing_deg(start.at, pose.at)
        heading_deg = min((went_deg, went_deg + 180), key=lambda way: abs(turn_deg(way, pose.heading_deg)))
        if abs(turn_deg(heading_deg, pose.heading_deg)) > table.tolerance_deg:
            if abs(pose.offset_of(start.at)[1]) > table.tolerance_mm:
                return None
            heading_deg = pose.heading_deg
    return seen.model_copy(update={"pose": Pose(*start.at, heading_deg % 360), "stood": None})


class EarlyDrives:
    """Knows which pieces have been driven ahead of their moves, and not merely knocked by a die."""

    def __init__(self) -> None:
        self.allowed = False
        self._driven: set[int] = set()
        self._knocked: set[int] = set()
        self.dice_are_flying = False

    def includes(self, table: Table, piece: PieceView, seen: Seen | None) -> bool:
        if seen is None:
            return False
        if not (
            self.allowed and piece.drives_next and piece.pose and _is_driven_on(table, piece.pose, seen.pose)
        ):
            self._driven.discard(piece.tag)
            self._knocked.discard(piece.tag)
        elif piece.tag not in self._driven | self._knocked:
            (self._knocked if self.dice_are_flying else self._driven).add(piece.tag)
        return piece.tag in self._driven
