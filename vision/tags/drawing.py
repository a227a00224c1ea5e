"""Blurred drawings of tags, and how a drawing changes as it is lit, blurred and moved.

Work is in cells, from the tag's centre. Blur acts on rows and columns apart, so a drawing is the
tag's cells with one small matrix on each side.
"""

from functools import cache

import numpy as np

from vision.arrays import Floats
from vision.tags.sampling import sample_line

BLURS = np.geomspace(0.13, 0.8, 40)
"""The blurs, in cells, for which drawings are made ready."""
LEAST_MARGIN_CELLS = 0.4
MARGIN_FREEDOM = 2.5
"""How much further a cell of the margin may stray from its colour than a cell of the tag."""
# The terms of the linear model: lighting first, then the blur each way, then the eight of a homography.
LEVEL, INK, TABLE, BLOOM, UNEVEN, BLUR, SHIFT, STRETCH, PERSPECTIVE, TERMS = 0, 1, 2, 3, 4, 6, 8, 10, 14, 16


def cell_profiles(line: Floats, cells: int, blur: Floats) -> Floats:
    """Each blurred cell along a line, its slope, and its change with blur: (3, blur, sample, cell)."""
    edges = np.arange(cells + 1, dtype=np.float32) - cells / 2
    sigma = blur.astype(np.float32)[:, None, None]
    z = (line[:, None] - edges) / sigma
    step = 0.5 + 0.5 * np.tanh(z * (0.7979 + 0.0357 * z * z))  # The normal distribution, to 0.001.
    bell = np.exp(-0.5 * np.minimum(z * z, 30)) * 0.3989 / sigma
    profiles = -np.diff(np.stack([step, bell, -z * bell]), axis=-1)
    return np.where(np.abs(profiles) < 1e-5, 0, profiles)  # Tiny numbers make arithmetic slow.


def nearest_blur(blur_cells: Floats) -> Floats:
    """Indexes into `BLURS`."""
    return np.minimum(np.searchsorted(BLURS, blur_cells * 0.977), len(BLURS) - 1)


class Drawings:
    """Draws tags `cells` wide, with a margin of one cell more, on a grid of samples `span` cells wide."""

    def __init__(self, cells: int, span: int, per_cell: int) -> None:
        line = sample_line(span, per_cell)
        self.side = len(line)
        self._across_and_down = np.stack([np.tile(line, len(line)), np.repeat(line, len(line))])[:, None]
        inside = np.abs(self._across_and_down).max(axis=0)[0] < cells / 2 - 0.1
        self.averages = np.stack([np.full(len(inside), 1 / len(inside)), inside / inside.sum()], 1).astype(
            "f"
        )
        """Two columns that average samples: all of them, and those inside the black square."""
        profiles = cell_profiles(line, cells + 2, BLURS)
        self._down = np.ascontiguousarray(profiles.transpose(1, 0, 2, 3))
        self._across = np.ascontiguousarray(profiles.transpose(0, 1, 3, 2))
        level = profiles[0]
        width = cells + 2 * LEAST_MARGIN_CELLS
        paper = cell_profiles(line / width, 1, BLURS / width)[0, ..., 0]
        self._paper_across, self._paper_down = np.tile(paper, len(line)), np.repeat(paper, len(line), axis=1)
        self._by_cell = (level / (level * level + 1e-9).sum(axis=1, keepdims=True))[..., 1:-1].copy()
        # Shadings that the picture tells apart from one another, so that each is solved for by one division.
        freedom = np.array([MARGIN_FREEDOM, *[1] * cells, MARGIN_FREEDOM], np.float32)
        self.strength, shadings = np.linalg.eigh((level * freedom).swapaxes(1, 2) @ (level * freedom))
        self.shadings = freedom[:, None] * shadings
        self.shadings_drawn = level @ self.shadings

    def by_cell(self, samples: Floats, blur: Floats) -> Floats:
        """How bright each cell must be to give these samples, taking one cell at a time."""
        across, down = self._by_cell[blur.T]
        cells: Floats = down.swapaxes(1, 2) @ samples.reshape(-1, self.side, self.side) @ across
        return cells

    def terms(self, code: Floats, shades: Floats, blur: Floats, seen: Floats) -> Floats:
        """The pictures whose weighted sum should equal what was `seen`, and then that: (tag, term, sample).

        `code` is the tag as printed and `shades` is how black each cell appears. `blur` indexes `BLURS`.
        """
        count, side, (by_column, by_row) = len(code), self.side, blur.T
        across, down = self._across[:, by_column], self._down[by_row]
        level, slope, spread = (
            (down.reshape(count, 3 * side, -1) @ shades).reshape(count, 3, side, -1).swapaxes(0, 1)
        )
        by_tag = np.empty((count, TERMS + 1, side * side), np.float32)
        terms, square = by_tag.swapaxes(0, 1), by_tag.reshape(count, -1, side, side).swapaxes(0, 1)
        np.matmul(level if shades is code else down[:, 0] @ code, across[0], out=square[INK])
        np.matmul(level, across[2], out=square[BLUR])
        np.matmul(spread, across[0], out=square[BLUR + 1])
        np.matmul(level, across[1], out=square[SHIFT])
        np.matmul(slope, across[0], out=square[SHIFT + 1])
        white = 1 - terms[INK]
        terms[LEVEL], terms[TERMS] = 1, seen
        # Whatever lies beyond a thin margin, or is blurred into a wide one.
        terms[TABLE] = 1 - self._paper_down[by_row] * self._paper_across[by_column]
        # Spreading ink, clipped highlights or another gamma.
        np.multiply(terms[INK], white, out=terms[BLOOM])
        for first, term in ((UNEVEN, white), (STRETCH, terms[SHIFT]), (STRETCH + 2, terms[SHIFT + 1])):
            np.multiply(term, self._across_and_down, out=terms[first : first + 2])
        np.multiply(terms[STRETCH] + terms[STRETCH + 3], -self._across_and_down, out=terms[PERSPECTIVE:TERMS])
        return by_tag


drawings = cache(Drawings)
