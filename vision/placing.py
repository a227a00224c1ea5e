"""Casting a sighting onto the table, with a bound on its error."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.anchors import Fix
from vision.kit import Kit, Piece
from vision.optics import square_pose
from vision.reading import Located
from vision.rig import Rig
from vision.tags import Sighting

ANCHORS_WRONG_MM = 8.0
SIZE_TOLERANCE = 0.15
"""A tag that measures further than this from its stated size is a stranger, or is in someone's hand."""
BOUND_95 = 2.45
"""Standard deviations that hold 95% of a round error in two dimensions."""


def lone(sightings: Sequence[Sighting]) -> dict[int, Sighting]:
    """Sightings by id, leaving out any tag that is in view twice."""
    counts = Counter(sighting.id for sighting in sightings)
    return {sighting.id: sighting for sighting in sightings if counts[sighting.id] == 1}


def place(sightings: Sequence[Sighting], fix: Fix, kit: Kit, rig: Rig) -> list[Located]:
    """Casts each tag onto the plane at its own height."""
    if not sightings:
        return []
    size_mm, height_mm = np.array([kit.tags[s.id] for s in sightings]).T
    corners = fix.view.to_table(np.array([s.corners_px for s in sightings]), height_mm[:, None])
    centres, headings, sides = square_pose(corners)
    side_px, noise_px = np.array([(s.side_px, s.noise_px) for s in sightings]).T
    lean = np.linalg.norm(centres - fix.view.at_mm[:2], axis=1) / np.abs(fix.view.at_mm[2] - height_mm)
    calibration_mm = rig.table.rms_mm if rig.table else 0.0
    variance = (
        (noise_px**2 + 0.05**2 + (rig.lens.rms_px / 2) ** 2) * (sides / side_px) ** 2
        + ((0.15 + 0.005 * height_mm) * lean) ** 2  # No table is flat, and no height is exact.
        + max(fix.rms_mm, calibration_mm) ** 2
        + fix.doubt_mm**2
    )
    error_mm = BOUND_95 * np.sqrt(variance)
    error_deg = 2 * np.hypot(np.degrees(3 * noise_px / side_px), 0.05)
    plausible = np.abs(sides / (size_mm * rig.print_scale) - 1) < SIZE_TOLERANCE
    rows = np.column_stack([centres, headings, error_mm, error_deg]).tolist()
    return [Located(s.id, *row) for s, row, keep in zip(sightings, rows, plausible, strict=True) if keep]


def fits(fix: Fix) -> bool:
    return fix.rms_mm < ANCHORS_WRONG_MM and fix.view.at_mm[2] > 0


def centred(tag: Located, piece: Piece) -> Located:
    if piece.offset_mm == (0, 0):
        return tag
    offset = piece.offset_at(tag.heading_deg)
    swing_mm = abs(offset) * np.radians(tag.error_deg)
    return replace(
        tag,
        x_mm=float(tag.x_mm - offset.real),
        y_mm=float(tag.y_mm - offset.imag),
        error_mm=float(np.hypot(tag.error_mm, swing_mm)),
    )
