"""Taking a camera's shake out of what it sees, so that tags seen in different frames can be compared."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Floats
from vision.tags.reader import Sighting

MAX_SHAKE_PX = 3.5
"""More is a knock, and the camera's place is solved again."""
MAX_DISAGREEMENT_PX = 0.5
"""Anchors that do not move together within this have not all merely shaken."""
MAX_LONE_SHAKE_PX = 1.2
"""With one anchor in view nothing confirms a shake, so less is put down to it."""


def without_shake(
    sightings: Sequence[Sighting], anchors_then: Sequence[Sighting], anchors_now: Sequence[Sighting]
) -> list[Sighting] | None:
    """The sightings as they would be had the anchors stayed put. None if more than shake has moved those."""
    if not anchors_now:
        return list(sightings)
    now = _complex(np.array([anchor.centre_px for anchor in anchors_now]))
    old = _complex(np.array([anchor.centre_px for anchor in anchors_then]))
    moved = now - old[np.abs(now[:, None] - old).argmin(axis=1)]
    outward = now - now.mean()
    turn = (outward.conj() @ moved) / ((np.abs(outward) ** 2).sum() + 1e-9)
    if np.abs(moved).max() > (MAX_SHAKE_PX if len(now) > 1 else MAX_LONE_SHAKE_PX):
        return None
    if np.abs(moved - moved.mean() - turn * outward).max() > MAX_DISAGREEMENT_PX:
        return None
    corners = _complex(np.reshape([s.corners_px for s in sightings], (-1, 4, 2)))
    steady = corners - moved.mean() - turn * (corners - now.mean())
    return [
        replace(sighting, corners_px=np.column_stack([quad.real, quad.imag]))
        for sighting, quad in zip(sightings, steady, strict=True)
    ]


def _complex(points: Floats) -> Floats:
    numbers: Floats = points @ [1, 1j]
    return numbers
