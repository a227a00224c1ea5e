"""What shape each tag would be on the table, if the camera were as supposed."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats
from vision.codes import black_cells
from vision.optics import Viewpoint
from vision.tags import Sighting

CORNERS = np.array([-1 + 1j, 1 + 1j, 1 - 1j, -1 - 1j])
"""A tag's own frame, as x + yj: its top edge is at y = 1."""


@dataclass(frozen=True, eq=False)
class Shapes:
    """One entry a tag. A true square has no stretch and no taper; both are shares of half its side."""

    centre_mm: Floats
    side_mm: Floats
    heading_deg: Floats
    stretch: Floats
    """Wider than it is tall, plus j times its skew."""
    taper: Floats
    """Wider at the right than at the left, plus j times the same from top to bottom."""


class ShapeGauge:
    """Judges a tag by all its edges, as the detector did.

    A lens bends a large tag's sides, and the detector's corners are those of the straight-sided figure
    that fits them best. Taken for the true corners, they would misjudge the bend, which is what is sought.
    """

    def __init__(self, dictionary: str, sightings: Sequence[Sighting]) -> None:
        black = np.pad(black_cells(dictionary)[[s.id for s in sightings]], ((0, 0), (1, 1), (1, 1)))
        lines = np.linspace(-1, 1, black.shape[1] - 1)
        middles = (lines[1:] + lines[:-1]) / 2
        upright, level = (lines - 1j * middles[:, None]).ravel(), (middles - 1j * lines[:, None]).ravel()
        self._points = points = np.concatenate([upright, level])
        self._across = np.repeat([1, 1j], len(upright))
        edges = [black[:, 1:-1, 1:] != black[:, 1:-1, :-1], black[:, 1:, 1:-1] != black[:, :-1, 1:-1]]
        is_edge = np.hstack([part.reshape(len(black), -1) for part in edges])
        affine = [part * turn for part in (points**0, points, points.conj()) for turn in (1, 1j)]
        modes = (np.array([*affine, points * points.real, points * points.imag]) / self._across).real
        seen = modes * is_edge[:, None]
        self._fitting = np.linalg.solve(seen @ modes.T, seen)
        self._pixels = np.array([_in_picture(np.concatenate([CORNERS, points]), s) for s in sightings])

    def __call__(self, view: Viewpoint) -> Shapes:
        cast = view.to_table(self._pixels) @ [1, 1j]
        centre = cast[:, :4].mean(axis=1)
        half = (cast[:, :4] / CORNERS).mean(axis=1) + 1e-12
        off = (((cast[:, 4:] - centre[:, None]) / half[:, None] - self._points) / self._across).real
        _, grow, stretch, taper = ((self._fitting @ off[..., None]).reshape(-1, 4, 2) @ [1, 1j]).T
        half = half * (1 + grow)
        return Shapes(centre, 2 * np.abs(half), np.degrees(np.angle(half)) + 90, stretch, taper)


def _in_picture(points: Floats, sighting: Sighting) -> Floats:
    flat = np.column_stack([points.real, points.imag])
    about = (sighting.corners_px - sighting.centre_px).astype(np.float32)
    warp = cv2.getPerspectiveTransform(flat[:4].astype(np.float32), about)
    pixels: Floats = cv2.perspectiveTransform(flat[None], warp)[0] + sighting.centre_px
    return pixels
