"""Noticing that a piece has been moved for the open question, and let go."""

import math

from companion.core.plane.geometry import Pose, turn_deg
from companion.play.referee.piece_positions import PiecePositions

STIRRED_MM, STIRRED_DEG = 1.5, 2.0


def has_stirred(was: Pose, now: Pose) -> bool:
    return (
        math.dist(was.at, now.at) > STIRRED_MM
        or abs(turn_deg(was.heading_deg, now.heading_deg)) > STIRRED_DEG
    )


class LettingGo:
    """Follows one piece. Where it lay when the question was put is no answer: a die may have knocked it."""

    def __init__(self, pieces: PiecePositions, tag: int) -> None:
        self._pieces = pieces
        self._tag = tag
        seen = pieces.seen(tag)
        self._pose = seen.pose if seen else None
        self._was_moved = pieces.is_driven_early(tag) and not pieces.is_asked_again(tag)

    def pose(self) -> Pose | None:
        """Where it was left, once the hand has gone. The camera's noise does not change it."""
        seen = self._pieces.seen(self._tag)
        if seen is None or not self._pieces.is_let_go(self._tag):
            return None
        if self._pose is None or has_stirred(self._pose, seen.pose):
            self._was_moved |= self._pose is not None or not self._pieces.is_asked_again(self._tag)
            self._pose = seen.pose
        return self._pose if self._was_moved else None
