"""Casting a sighting onto the table, with a bound on its error."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Floats
from vision.table.anchors import Fix
from vision.table.kit import Kit, Piece
from vision.table.knocks import GuessedViewpoint
from vision.table.optics import square_pose
from vision.table.reading import Located
from vision.table.rig import Rig
from vision.table.sizes import SIZE_TOLERANCE
from vision.table.weighing import ALONG_A_LINE
from vision.tags.reader import Sighting

ANCHORS_WRONG_MM = 8.0
BOUND_95 = 2.45
"""Standard deviations that hold 95% of a round error in two dimensions."""


def lone(sightings: Sequence[Sighting]) -> dict[int, Sighting]:
    """Sightings by id, leaving out any tag that is in view twice."""
    counts = Counter(sighting.id for sighting in sightings)
    return {sighting.id: sighting for sighting in sightings if counts[sighting.id] == 1}


def place(sightings: Sequence[Sighting], fix: Fix, kit: Kit, rig: Rig) -> list[Located]:
    """The tags that are about their stated size, each on the plane at its own height."""
    return [tag for tag, scale in cast(sightings, fix, kit, rig) if abs(scale - 1) < SIZE_TOLERANCE]


def cast(sightings: Sequence[Sighting], fix: Fix, kit: Kit, rig: Rig) -> list[tuple[Located, float]]:
    """Every tag on the plane at its own height, with its size as seen over its size as printed."""
    if not sightings:
        return []
    size_mm, height_mm = np.array([kit.tags[s.id] for s in sightings]).T
    corners = fix.view.to_table(np.array([s.corners_px for s in sightings]), height_mm[:, None])
    centres, headings, sides = square_pose(corners)
    side_px, noise_px = np.array([(s.side_px, s.noise_px) for s in sightings]).T
    lean = np.linalg.norm(centres - fix.view.at_mm[:2], axis=1) / np.abs(fix.view.at_mm[2] - height_mm)
    jitter = (noise_px**2 + 0.05**2) * (sides / side_px) ** 2 + fix.rms_mm**2 + fix.doubt_mm**2
    if isinstance(fix.view, GuessedViewpoint):
        jitter += fix.view.variance_mm2(centres, height_mm)
    variance = (
        jitter
        + (rig.lens.rms_px / 2 * sides / side_px) ** 2
        + ((0.15 + 0.005 * height_mm) * lean) ** 2  # No table is flat, and no height is exact.
        + _calibration_variance(fix, rig, centres, height_mm, lean)
    )
    error_mm = BOUND_95 * np.sqrt(variance)
    # An error that changes across the table also turns what lies on it.
    twist = np.sqrt(variance) / (fix.view.at_mm[2] / 2)
    error_deg = 2 * np.hypot(np.degrees(np.hypot(3 * noise_px / side_px, twist)), 0.05)
    scales = (sides / (size_mm * rig.print_scale)).tolist()
    rows = np.column_stack([centres, headings, error_mm, error_deg, BOUND_95 * np.sqrt(jitter)]).tolist()
    return [
        (Located(s.id, x_mm, y_mm, heading_deg, off_mm, off_deg, jitter_mm=jitter_mm), scale)
        for s, (x_mm, y_mm, heading_deg, off_mm, off_deg, jitter_mm), scale in zip(
            sightings, rows, scales, strict=True
        )
    ]


def _calibration_variance(fix: Fix, rig: Rig, centres: Floats, height_mm: Floats, lean: Floats) -> Floats:
    errors = rig.table.errors if rig.table else None
    if not errors:
        return np.full(len(centres), max((rig.table.rms_mm if rig.table else 0.0) ** 2 - fix.rms_mm**2, 0))
    camera_mm = np.hypot(errors.camera_aside_mm, lean * errors.camera_height_mm * ALONG_A_LINE**0.5)
    parallax_mm = camera_mm * height_mm / fix.view.at_mm[2]
    variance: Floats = errors.at(centres) ** 2 + parallax_mm**2
    return variance


def fits(fix: Fix) -> bool:
    return fix.rms_mm < ANCHORS_WRONG_MM and fix.view.at_mm[2] > 0


def centred(tag: Located, piece: Piece, owner: int) -> Located:
    """Where a piece's centre is, going by one of its tags. `owner` is the id that the piece is known by."""
    if piece.offset_mm == (0, 0) and owner == tag.id:
        return tag
    offset = piece.offset_at(tag.heading_deg)
    swing_mm = abs(offset) * np.radians(tag.error_deg)
    return replace(
        tag,
        x_mm=float(tag.x_mm - offset.real),
        y_mm=float(tag.y_mm - offset.imag),
        error_mm=float(np.hypot(tag.error_mm, swing_mm)),
        jitter_mm=float(np.hypot(tag.jitter_mm, swing_mm)),
        twin_of=None if owner == tag.id else owner,
    )
