"""Deciding when the table, or one piece on it, has come to rest."""

import numpy as np

from vision.arrays import Floats, Grey
from vision.tracking.motion import Motion

SETTLE_S = 0.2
RESTING_ARM_S = 4.0
"""After this long without stirring, a thing that reaches into the play area is scenery, not an arm."""
LOCALLY_QUIET_S = 1.0
HAND_REACH_MM = 100.0
BESIDE_REACH_MM = 40.0
"""A piece that lies beside the play area is at rest when nothing this near it moves."""
HOLDING_REACH_MM = 60.0
MIN_ARM_MM2 = 1500.0
CREEPING_SHARE = 0.03


class Rest:
    """The table is settled when nothing in the play area moves and no arm reaches into it."""

    def __init__(self, motion: Motion, fps: float) -> None:
        self._motion = motion
        self._fps = fps
        self._settling_frames = min(max(round(SETTLE_S * fps), 2), 6)
        self._arms: Grey | None = None
        self.resting_arms: Grey | None = None
        """Those that have kept still for long enough to be scenery. One may yet be holding a piece."""
        self._frames_unsettled = 0
        self._frames_unchanged = 0
        self.px_per_mm = 1.0
        self.still_frames = 0
        self.settled = False
        self.just_settled = False

    def update(self) -> None:
        """Takes account of the frame that `Motion` has just seen."""
        was_settled, moving = self.settled, self._motion.moving
        self.still_frames = 0 if moving else self.still_frames + 1
        self._frames_unchanged = 0 if moving else self._frames_unchanged + 1
        self._frames_unsettled = 0 if was_settled else self._frames_unsettled + 1
        calm = self.still_frames >= self._settling_frames
        earlier, self._arms = self._arms, None
        if (calm or self._waited) and not was_settled and self._frames_unchanged < RESTING_ARM_S * self._fps:
            self._arms = self._motion.arms(MIN_ARM_MM2 * self.px_per_mm**2, earlier)
        self.settled = calm and self._arms is None
        self.just_settled = self.settled and not was_settled
        if self.settled:
            self._motion.mark_quiet(new_scenery=earlier is not None)
        if self.just_settled and (masks := [m for m in (earlier, self.resting_arms) if m is not None]):
            self.resting_arms = self._motion.resting_arms(
                MIN_ARM_MM2 * self.px_per_mm**2, np.max(masks, axis=0)
            )

    def saw_change(self, changed: Grey) -> None:
        """An arm that creeps too slowly to count as moving is still not scenery."""
        if self._arms is not None and changed[self._arms > 0].mean() > CREEPING_SHARE:
            self._frames_unchanged = 0

    @property
    def _waited(self) -> bool:
        return self._frames_unsettled >= LOCALLY_QUIET_S * self._fps

    def at(self, centre_px: Floats) -> bool:
        """Whether the piece here is at rest. It can be, though someone fidgets elsewhere."""
        if not self._motion.in_play(centre_px):
            return self._left_alone(centre_px, BESIDE_REACH_MM)
        return self.settled or (self._waited and self._left_alone(centre_px, HAND_REACH_MM))

    def has_arm_beside(self, centre_px: Floats) -> bool:
        near = self._motion.around(centre_px, HOLDING_REACH_MM * self.px_per_mm)
        return self.resting_arms is not None and bool(self.resting_arms[near].any())

    def _left_alone(self, centre_px: Floats, reach_mm: float) -> bool:
        reach_px = reach_mm * self.px_per_mm
        if self._arms is not None and self._arms[self._motion.around(centre_px, reach_px)].any():
            return False
        needed = self._settling_frames if self.settled else LOCALLY_QUIET_S * self._fps
        return self._motion.frames_quiet(centre_px, reach_px) >= needed
