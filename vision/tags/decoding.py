"""Which code a patch holds: a quick guess from its rough outline, and a check once it has been fitted."""

from functools import cache

import numpy as np

from vision.arrays import Floats, Grey
from vision.tags.codes import black_cells, dictionary
from vision.tags.drawing import cell_profiles
from vision.tags.sampling import sample, sample_at, sample_line

PER_CELL = 2
MIN_EDGE, EXTRA_EDGE = 0.3, 0.6
"""As shares of a tag's typical edge: the least for one of its own, and what counts as one too many."""
SHADOW_EDGE_SIDES = 1.5
"""The longest that a shadow's edge across a tag may be, in the tag's own sides."""
GAMMAS = np.array([1.0, 0.45, 0.15], np.float32)
"""Glare adds light and shadow divides it, so cells are compared on a scale that suits each."""
SLOPE_STIFFNESS = np.array([np.diag([0, 0.5, 0.5, 0, firm, firm]) for firm in (1.5, 6, 100)])
"""On each scale, how firmly the level and the contrast are held even. Shadow changes no ratio."""


def _standardised(rows: Floats, ignored: Floats) -> Floats:
    centred = rows - rows @ ignored @ ignored.T
    unit: Floats = centred / (np.sqrt(np.einsum("ij,ij->i", centred, centred))[:, None] + 1e-6)
    return unit


def _slopes(line: Floats) -> Floats:
    """A level and a slope each way over a square grid, as columns at right angles to each other."""
    planes = np.stack([np.ones(len(line) ** 2), np.tile(line, len(line)), np.repeat(line, len(line))], axis=1)
    unit: Floats = (planes / np.linalg.norm(planes, axis=0)).astype(np.float32)
    return unit


def _steps(cells: Floats) -> Floats:
    """The change from each cell to the next, down and then across, as a row for each grid."""
    return np.concatenate([np.diff(cells, axis=axis).reshape(len(cells), -1) for axis in (1, 2)], axis=1)


def _ring(cells: int, outside_cells: float) -> Floats:
    """Points beside each cell of the border, as columns of (x, y, 1)."""
    points = np.outer([1, 1j, -1, -1j], cells / 2 + outside_cells + 1j * sample_line(cells, 1)).ravel()
    return np.array([points.real, points.imag, np.ones(len(points))], np.float32)


class Codebook:
    """One dictionary's codes at every quarter turn. A pattern's number is four times its id plus its turn.

    With a `count`, it holds only that many of the dictionary's first codes.
    """

    def __init__(self, name: str, count: int | None = None) -> None:
        codes = black_cells(name)[:count]
        self.cells: int = codes.shape[1]
        turned = np.stack([np.rot90(codes, turns, axes=(1, 2)) for turns in range(4)], axis=1)
        self.black = turned.reshape(-1, self.cells, self.cells)
        self.spare_cells = int(0.6 * dictionary(name).maxCorrectionBits)
        """How many of a code's cells may read wrongly, with no risk of taking it for another."""
        line = sample_line(self.cells, PER_CELL)
        level = cell_profiles(line, self.cells, np.array([0.3]))[0, 0]
        drawn = (1.05 - level @ self.black @ level.T) ** 0.6
        self._fine_slopes, self._cell_slopes = _slopes(line), _slopes(sample_line(self.cells, 1))
        # Any dark square has a soft rim, so that is no sign of a code.
        rim = (1.05 - np.outer(level.sum(axis=1), level.sum(axis=1))).ravel() ** 0.6
        self._fine_slopes = np.linalg.qr(np.column_stack([self._fine_slopes, rim]))[0].astype(np.float32)
        self._fine = _standardised(drawn.reshape(len(drawn), -1), self._fine_slopes)
        # The patterns vary in few ways, so comparing those alone finds the best at a third of the cost.
        ways = np.linalg.eigh(self._fine.T @ self._fine)[1][:, -((self.cells - 1) ** 2) :]
        self._ways, self._coarse = ways.copy(), (self._fine @ ways).T.copy()
        self._sharp = _standardised(-self.black.reshape(len(drawn), -1), self._cell_slopes).T.copy()
        self._rings = np.concatenate([_ring(self.cells, out) for out in (0.35, 0.1, -0.3, -0.6)], axis=1)
        self._steps = _steps(-self.black)
        self.edges = np.abs(self._steps).sum(axis=1)
        """The length of the edges inside each pattern, in cells."""

    def _patches(self, grey: Grey, warp: Floats) -> Floats:
        seen = sample(grey, warp, self.cells, PER_CELL)
        return _standardised(seen.astype(np.float32), self._fine_slopes)

    def guess(self, grey: Grey, warp: Floats) -> tuple[Floats, Floats]:
        """The likeliest pattern for each patch, and its correlation with the picture."""
        patches = self._patches(grey, warp)
        patterns = (patches @ self._ways @ self._coarse).argmax(axis=1)
        return patterns, np.einsum("ij,ij->i", patches, self._fine[patterns])

    def likeness(self, grey: Grey, warp: Floats, patterns: Floats) -> Floats:
        alike: Floats = np.einsum("ij,ij->i", self._patches(grey, warp), self._fine[patterns])
        return alike

    def margin(self, grey: Grey, warp: Floats) -> tuple[Floats, Floats]:
        """The share of each border that has something lighter just outside, and by how many grey levels."""
        seen = sample_at(grey, warp, self._rings).reshape(len(warp), 4, -1)
        step = np.maximum(seen[:, 0], seen[:, 1]).astype(np.float32) - np.minimum(seen[:, 2], seen[:, 3])
        typical = step.mean(axis=1)
        return (step > 1 + 0.1 * np.abs(typical)[:, None]).mean(axis=1), typical

    def reread(self, light: Floats) -> Floats:
        """The likeliest pattern for each grid of fitted cells."""
        shades = _on_each_scale(light).reshape(-1, self.cells**2)
        scores = (_standardised(shades, self._cell_slopes) @ self._sharp).reshape(len(light), -1)
        patterns: Floats = scores.argmax(axis=1) % len(self.black)
        return patterns

    def read_by_edges(self, grey: Grey, warp: Floats) -> tuple[Floats, Floats]:
        """The likeliest pattern for each sharp patch, and whether it is sure, from neighbouring cells alone.

        Across a hard shadow, white on one side can be as dark as black on the other. Each white cell
        is still well brighter than the black ones beside it, and only the shadow's own edge is extra.
        """
        seen = sample(grey, warp, self.cells, 1).reshape(-1, self.cells, self.cells)
        steps = _steps(np.log(seen.astype(np.float32) + 8))
        patterns = (steps @ self._steps.T / np.sqrt(self.edges)).argmax(axis=1)
        wanted = self._steps[patterns]
        typical = np.abs((steps * wanted).sum(axis=1) / self.edges[patterns])[:, None]
        missing = ((wanted != 0) & (steps * wanted < MIN_EDGE * typical)).sum(axis=1)
        extra = ((wanted == 0) & (np.abs(steps) > EXTRA_EDGE * typical)).sum(axis=1)
        return patterns, (missing == 0) & (extra <= SHADOW_EDGE_SIDES * self.cells)

    def doubts(self, light: Floats, patterns: Floats) -> Floats:
        """How far each cell is towards the wrong colour, from 0 to 1: (tag, scale, row, column)."""
        count = len(light)
        white = 1 - self.black[patterns].reshape(count, -1, 1)
        plane = self._cell_slopes * self.cells
        terms = np.concatenate([np.broadcast_to(plane, (count, *plane.shape)), white * plane], axis=2)
        shades = _on_each_scale(light).reshape(count, len(GAMMAS), -1).swapaxes(1, 2)
        normal = (terms.swapaxes(1, 2) @ terms)[:, None] + SLOPE_STIFFNESS
        sums = (terms.swapaxes(1, 2) @ shades).swapaxes(1, 2)[..., None]
        weights = np.linalg.solve(normal, sums)[..., 0].swapaxes(1, 2)
        contrast = np.maximum(plane @ weights[:, 3:], 0.4 * np.abs(weights[:, 3:4]) + 1e-9)
        whiteness = (shades - plane @ weights[:, :3]) / contrast
        doubts: Floats = (white + (1 - 2 * white) * whiteness).swapaxes(1, 2)
        return doubts.reshape(count, len(GAMMAS), self.cells, self.cells)


def _on_each_scale(light: Floats) -> Floats:
    """Cells' brightness, as (tag, scale, row, column). Taking out blur can leave a cell below zero."""
    brightest = light.max(axis=(1, 2), keepdims=True)
    darkest = np.minimum(light.min(axis=(1, 2), keepdims=True), 0)
    share = np.maximum((light - darkest) / (np.abs(brightest - darkest) + 1e-9), 0) + 0.01
    scaled: Floats = share.astype(np.float32)[:, None] ** GAMMAS[:, None, None]
    return scaled


codebook = cache(Codebook)
