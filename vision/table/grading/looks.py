"""Measuring how each tag looks: its ink, its paper, its margin, its sharpness and its shape."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Floats, Grey
from vision.table.kit import Kit
from vision.table.knocks import figures
from vision.table.optics import Viewpoint, square_pose
from vision.tags.codes import black_cells
from vision.tags.fitting import fit_tags
from vision.tags.reader import Sighting
from vision.tags.sampling import LINEAR, cell_widths_px, sample, sample_at, sample_line, warps_from

BURNT_OUT = 250
SQUAT = 0.07
FITTED_MISFIT = 0.11
BORDER_PER_CELL = 3
USUAL_TABLE = 0.3
"""A table's brightness against paper's. Blur carries it into the margin."""


@dataclass(frozen=True)
class Shape:
    """A tag as it lies on the table, at the height that the kit gives it."""

    side_mm: float
    camera_mm: float
    """How far the camera is above it."""


@dataclass(frozen=True, eq=False)
class Look:
    """One tag's measurements. Brightness is linear, from 0 to 1."""

    sighting: Sighting
    read: bool
    """If not, its id is only the code that it looks most like."""
    cell_px: float
    blur_cells: float
    """Zero if it could not be measured."""
    misfit: float
    """How much of it no drawing of its code explains, as a share of its contrast."""
    whites: Floats
    """The brightness of each cell that should be white."""
    blacks: Floats
    border: Floats
    """The brightness along the middle of its black border, in order."""
    inside: Floats
    """The brightness at the middle of each cell within the border."""
    margin: Floats
    """The brightness beside each cell of the border, with what blur takes from it put back."""
    burnt: float
    """The share of it that is too bright for the camera."""
    shape: Shape | None
    stretch: float
    """How far it is from square, as a share of its side. With no `shape`, that includes any slant."""
    centre: complex
    """As x + yj: on the table if the camera's place is known, and else in the picture, with y upwards."""
    up: complex
    """From its bottom edge to its top, in the same plane."""

    @cached_property
    def white(self) -> float:
        return max(float(np.median(self.whites)), 1e-4)

    @cached_property
    def black(self) -> float:
        return max(float(np.median(self.blacks)), 0.0)

    @property
    def greyness(self) -> float:
        """Its ink's brightness against its paper's."""
        return self.black / self.white

    @property
    def is_squat(self) -> bool:
        """Whether it is as far from square as a tag that has lost a row of cells."""
        return self.stretch >= SQUAT


def looks_of(
    grey: Grey, sightings: Sequence[Sighting], read: bool, kit: Kit, view: Viewpoint | None
) -> list[Look]:
    if not sightings:
        return []
    black = black_cells(kit.dictionary)[[sighting.id for sighting in sightings]]
    cells = black.shape[1]
    warps = warps_from(np.array([sighting.corners_px for sighting in sightings]), cells)
    fits = fit_tags(grey, warps, black)
    blurs = fits.blur_cells.mean(axis=1)
    widths_px = cell_widths_px(warps).min(axis=1)
    burnt = (sample(grey, warps, cells + 1, 2) >= BURNT_OUT).mean(axis=1)
    beside = LINEAR[sample_at(grey, warps, _ring(cells, 0.5, 1))]
    border = LINEAR[sample_at(grey, warps, _ring(cells, -0.5, BORDER_PER_CELL))]
    rim = np.pad(np.zeros((cells - 2, cells - 2), bool), 1, constant_values=True)
    flat = np.array([_flattened(sighting, kit, view) for sighting in sightings])
    centres, headings_deg, sides = square_pose(flat)
    stretches = np.abs(figures(flat)[:, 2])
    # A fit that has failed says nothing of the cells. Only the border is then known to be black.
    fitted = read | (fits.loose_misfit < FITTED_MISFIT)
    plain = LINEAR[sample(grey, warps, cells, 1)].reshape(-1, cells, cells)
    light = np.where(fitted[:, None, None], fits.light, plain)
    blurs = np.where(fitted, blurs, 0.0)
    return [
        Look(
            sighting,
            read,
            cell_px=float(widths_px[i]),
            blur_cells=float(blurs[i]),
            misfit=float(fits.loose_misfit[i]),
            whites=light[i][black[i] == 0] if fitted[i] else np.sort(light[i][~rim])[-cells:],
            blacks=light[i][black[i] == 1] if fitted[i] else light[i][rim],
            border=border[i],
            inside=plain[i][~rim],
            margin=beside[i] / _kept_by_margin(float(blurs[i])),
            burnt=float(burnt[i]),
            shape=Shape(float(sides[i]), view.at_mm[2] - _height_mm(sighting, kit)) if view else None,
            stretch=float(stretches[i]),
            centre=complex(*centres[i]),
            up=cmath.rect(sides[i], math.radians(headings_deg[i])),
        )
        for i, sighting in enumerate(sightings)
    ]


def _ring(cells: int, outside_cells: float, per_cell: int) -> Floats:
    """Points in order round a tag, so far outside its black square, as columns of (x, y, 1)."""
    along = sample_line(cells if outside_cells > 0 else cells - 1, per_cell)
    points = np.outer([1, 1j, -1, -1j], cells / 2 + outside_cells + 1j * along).ravel()
    return np.array([points.real, points.imag, np.ones(len(points))], np.float32)


def _kept_by_margin(blur_cells: float) -> float:
    """The share of its brightness that the middle of a whole margin keeps, between the ink and the table."""
    lost_each_side = math.erfc(0.5 / max(blur_cells, 0.05) / math.sqrt(2)) / 2
    return 1 - lost_each_side * (2 - USUAL_TABLE)


def _height_mm(sighting: Sighting, kit: Kit) -> float:
    return kit.tags[sighting.id][1] if sighting.id in kit.tags else 0.0


def _flattened(sighting: Sighting, kit: Kit, view: Viewpoint | None) -> Floats:
    corners = sighting.corners_px
    return view.to_table(corners, _height_mm(sighting, kit)) if view else corners * [1, -1]
