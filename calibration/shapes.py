"""What shape each tag would be on the table, if the camera were as supposed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.edges import CORNERS, edge_offsets, in_picture
from vision.arrays import Floats, Grey
from vision.table.optics import Viewpoint
from vision.tags.codes import black_cells
from vision.tags.reader import Sighting

MIN_CLEAR_SHARE = 0.75
OUTLYING = 6.0
"""An edge that misses by this many times the usual has a shadow or a speck on it."""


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
    """Judges a tag by all its edges. Where the picture cannot give them, they are taken to be straight."""

    def __init__(self, dictionary: str, sightings: Sequence[Sighting], grey: Grey | None = None) -> None:
        black = np.pad(black_cells(dictionary)[[s.id for s in sightings]], ((0, 0), (1, 1), (1, 1)))
        cells = black.shape[1] - 2
        lines = np.linspace(-1, 1, cells + 1)
        middles = (lines[1:] + lines[:-1]) / 2
        upright, level = (lines - 1j * middles[:, None]).ravel(), (middles - 1j * lines[:, None]).ravel()
        self._points = points = np.concatenate([upright, level])
        self._across = np.repeat([1, 1j], len(upright))
        steps = [-np.diff(black[:, 1:-1], axis=2), np.diff(black[:, :, 1:-1], axis=1)]
        affine = [part * turn for part in (points**0, points, points.conj()) for turn in (1, 1j)]
        modes = (np.array([*affine, points * points.real, points * points.imag]) / self._across).real
        fittings, pixels = [], []
        for sighting, whiter in zip(
            sightings, np.hstack([s.reshape(len(black), -1) for s in steps]), strict=True
        ):
            offsets, used = np.zeros(len(points)), whiter != 0
            # Ink spreads, or light blooms, which moves every edge to the same side.
            terms = np.vstack([modes, whiter])
            if grey is not None:
                found = edge_offsets(grey, sighting, cells, points[used], (whiter * self._across)[used])
                if np.mean(sound := _sound(found * whiter[used], terms[:, used])) >= MIN_CLEAR_SHARE:
                    offsets[used] = np.nan_to_num(found)
                    used[used.copy()] = sound
            fittings.append(np.linalg.pinv((terms * used).T)[:-1])
            pixels.append(in_picture(np.append(CORNERS, points + offsets * whiter * self._across), sighting))
        self._fitting = np.array(fittings)
        self._pixels = np.array(pixels)

    def __call__(self, view: Viewpoint) -> Shapes:
        cast = view.to_table(self._pixels) @ [1, 1j]
        centre = cast[:, :4].mean(axis=1)
        half = (cast[:, :4] / CORNERS).mean(axis=1) + 1e-12
        off = (((cast[:, 4:] - centre[:, None]) / half[:, None] - self._points) / self._across).real
        _, grow, stretch, taper = ((self._fitting @ off[..., None]).reshape(-1, 4, 2) @ [1, 1j]).T
        half = half * (1 + grow)
        return Shapes(centre, 2 * np.abs(half), np.degrees(np.angle(half)) + 90, stretch, taper)


def _sound(offsets: Floats, terms: Floats) -> Floats:
    """Which edges were found, and agree with the rest."""
    sound: Floats = ~np.isnan(offsets)
    if sound.mean() >= MIN_CLEAR_SHARE:
        known, seen = offsets[sound], terms[:, sound].T
        misses = np.abs(known - seen @ np.linalg.lstsq(seen, known, rcond=None)[0])
        sound[sound.copy()] = misses <= OUTLYING * np.median(misses)
    return sound
