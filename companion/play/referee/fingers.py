"""What a finger on the table means for the pieces: which one it drags, if any."""

import math
from dataclasses import dataclass, replace

from companion.core.asks import Move
from companion.play.referee.moment import Moment
from companion.play.referee.scene import Gesture


@dataclass(frozen=True)
class Fingers:
    """Reads gestures against one moment of a game."""

    now: Moment
    moving: Move | None
    is_real: bool
    """Whether only a hand on the real piece can make the move."""
    question_is_hidden: bool

    def drag_in(self, gesture: Gesture) -> Gesture | None:
        """The drag that a gesture stands for. One that holds no piece steers the moving one."""
        moving = self.moving
        if moving and self._grips_its_hex(moving, gesture):
            gesture = replace(gesture, held=moving.tag)
        if moving and not self.is_real and self._steers(moving, gesture):
            gesture = replace(gesture, tap=False, held=None)
        # A stray tap must not take the place of a counter that the camera can see.
        is_lost = moving is not None and moving.tag in self.now.hidden
        if gesture.tap and not is_lost and (gesture.held is not None or self.is_real):
            return None
        return gesture

    def _grips_its_hex(self, moving: Move, gesture: Gesture) -> bool:
        """Of two pieces that share a hex, a drag means the one that is asked to move."""
        if gesture.tap or gesture.held is None or moving.motion != "hex":
            return False
        held = self.now.poses.get(gesture.held)
        radius_mm = self.now.view.piece(moving.tag).radius_mm
        return held is not None and math.dist(held.at, moving.start.at) < radius_mm

    def _steers(self, moving: Move, gesture: Gesture) -> bool:
        """Whether a finger on or near a piece shows the moving one its way. A name still opens a sheet."""
        if moving.motion == "free":
            return gesture.held != moving.tag
        if not gesture.tap or gesture.held is None or self.question_is_hidden:
            return False
        # A mine has no name to tap, so a tap right on it is left to open it.
        piece = self.now.view.piece(gesture.held)
        pose = self.now.poses.get(gesture.held)
        on_marker = piece.role and pose and math.dist(pose.at, gesture.path[0]) < piece.radius_mm
        return moving.motion == "hex" or not on_marker
