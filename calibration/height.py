"""Measuring a tall piece by parallax: stood on a known spot, its tag seems to lie further out."""

from collections.abc import Iterable

import numpy as np

from vision.inputs import InputError
from vision.table.kit import Anchor, Piece
from vision.table.optics import Viewpoint, square_pose
from vision.tags.reader import Sighting

MAX_ASIDE_MM = 8.0
MIN_LEAN = 0.15
"""Nearer to the point under the camera than this share of its height, parallax is too slight."""
MAX_HEIGHT_MM = 300.0


def height_on_anchor(view: Viewpoint, piece: Piece, sighting: Sighting, anchors: Iterable[Anchor]) -> float:
    """The height of a piece's tag, given that the piece stands on the centre of an anchor."""
    centre, heading, side_mm = square_pose(view.to_table(sighting.corners_px))
    below, camera_mm = complex(*view.at_mm[:2]), float(view.at_mm[2])
    seems = complex(*centre) - below
    offset = piece.offset_at(float(heading))
    for anchor in anchors:
        spot = complex(*anchor.at_mm) + offset - below if anchor.at_mm else 0j
        if abs(spot) > MIN_LEAN * camera_mm:
            magnified = seems / spot
            height_mm = camera_mm * (1 - 1 / magnified.real) if magnified.real > 0 else -np.inf
            on_line = abs(magnified.imag) * abs(spot) < MAX_ASIDE_MM
            # A higher tag also looks larger, which tells a tall piece from a flat one further out.
            as_large = abs(side_mm / piece.size_mm / abs(magnified) - 1) < 0.08
            if on_line and as_large and -5 < height_mm < MAX_HEIGHT_MM:
                return round(max(float(height_mm), 0.0), 1)
    raise InputError(f"Stand {piece.label} exactly on the centre of an anchor, then measure again.")
