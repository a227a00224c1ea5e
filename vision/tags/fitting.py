"""Fitting a blurred drawing of a tag to its picture, many tags at a time.

Corner finders use a few pixels at four places. This uses every edge in the tag, so it stays exact
in poor focus, and it cannot jump to a neighbour.

Each round solves two models. The strict one is an evenly lit tag with a whole margin. The loose one
also lets every cell, the margin's too, take a shade of its own, so that a shadow, a glint, a fastener
or a margin cut thin does not drag the corners. A tag gets the strict answer wherever that fits.
"""

from typing import NamedTuple

import numpy as np

from vision.arrays import Floats, Grey
from vision.tags.drawing import (
    BLOOM,
    BLUR,
    BLURS,
    INK,
    LEVEL,
    PERSPECTIVE,
    SHIFT,
    TERMS,
    UNEVEN,
    Drawings,
    drawings,
    nearest_blur,
)
from vision.tags.sampling import cell_widths_px, sample_light, sample_line

PER_CELL, ROUGH_PER_CELL = 3, 2
MAX_SAMPLE_GAP_PX = 2.0
MAX_INK_SPREAD = 0.5
ROUGH_MISFIT = 0.14
"""Over this, the quick first step has not understood the patch, and is not taken."""
STRICT_MISFIT, LOOSE_GAIN = 0.03, 1.3
"""The loose model is taken if the strict one's misfit is over the first, and this many times its own."""
HOPELESS_MISFIT = (0.2, 0.16, 0.15, 0.14)
"""After each round, the loose misfit at which a candidate is not worth another."""
CONVERGED_PX, CONVERGED_CELLS, CONVERGED_BLUR = 0.4, 0.03, 0.04
SHADE_STIFFNESS = 1.2
BATCH = 96


class Fits(NamedTuple):
    """One row a tag. Misfits are what a drawing leaves unexplained, as a share of the tag's contrast."""

    warp: Floats
    """Homographies from cells to pixels."""
    blur_cells: Floats
    """Across the columns, and across the rows."""
    misfit: Floats
    """Of the model that placed the tag."""
    loose_misfit: Floats
    """Of the loose model, inside the black square."""
    light: Floats
    """The linear brightness of each cell, with the blur taken out."""
    shades: Floats
    """How black each cell was drawn, the margin's included."""
    converged: Floats


def prepare_drawings(cells: int) -> tuple[Drawings, Drawings]:
    """The drawings for the first step and for each round. They are made once, and kept."""
    return drawings(cells, cells, ROUGH_PER_CELL), drawings(cells, cells + 1, PER_CELL)


def fit_tags(grey: Grey, warp: Floats, black: Floats) -> Fits:
    """Moves each warp until the tag drawn from `black` matches the picture."""
    count, cells = black.shape[:2]
    if count > BATCH:
        parts = [fit_tags(grey, warp[i : i + BATCH], black[i : i + BATCH]) for i in range(0, count, BATCH)]
        return Fits(*map(np.concatenate, zip(*parts, strict=True)))
    code = np.zeros((count, cells + 2, cells + 2), np.float32)
    code[:, 1:-1, 1:-1] = black
    best = _round(grey, code, code, *_first_step(grey, code, warp))
    todo = np.arange(count)
    for hopeless in HOPELESS_MISFIT:
        todo = todo[~best.converged[todo] & (best.loose_misfit[todo] < hopeless)]
        if not len(todo):
            break
        new = _round(
            grey, code[todo], best.shades[todo], best.warp[todo], best.blur_cells[todo], best.misfit[todo]
        )
        # A round can make things worse, when the tag is pulled towards something beside it.
        change = new.loose_misfit / best.loose_misfit[todo]
        kept = change < 1.25
        for column, values in zip(best, new, strict=True):
            column[todo[kept]] = values[kept]
        todo = todo[change < 0.97]
    return best


def _first_step(grey: Grey, code: Floats, warp: Floats) -> tuple[Floats, Floats, Floats]:
    """A better warp, the blur and the misfit, from a few samples inside the black square."""
    cells, widths_px = code.shape[1] - 2, cell_widths_px(warp)
    blur = nearest_blur(np.clip(1.1 / widths_px, 0.22, 0.5))
    terms = prepare_drawings(cells)[0].terms(
        code, code, blur, sample_light(grey, warp, cells, ROUGH_PER_CELL, 1)
    )
    weights = _solve(
        (terms[:, :TERMS] @ terms.swapaxes(1, 2))[:, None], warp, 0.3 * max(grey.shape) / widths_px
    )
    contrast = np.maximum(-weights[:, 0, INK], 1e-6)
    misfit = np.sqrt(np.square(_minus(weights) @ terms).mean(axis=2)[:, 0]) / contrast
    relative = weights[:, 0] * ((misfit < ROUGH_MISFIT) / contrast)[:, None]
    return (
        _stepped(warp, relative, cells)[0],
        BLURS[blur] - np.clip(relative[:, BLUR:SHIFT], -0.1, 0.1),
        misfit,
    )


class _Shading:
    """The cells' own shades, which the loose model is free to choose."""

    def __init__(self, drawn: Drawings, terms: Floats, blur: Floats) -> None:
        count, side, (by_column, by_row) = len(terms), drawn.side, blur.T
        self._drawn_ways = drawn.shadings_drawn[by_row], drawn.shadings_drawn[by_column].swapaxes(1, 2)
        self._cell_ways = drawn.shadings[by_row], drawn.shadings[by_column].swapaxes(1, 2)
        down, across = (way.swapaxes(1, 2) for way in self._drawn_ways)
        self._shape = (count, down.shape[1], across.shape[2])
        by_rows = (terms.reshape(count, -1, side) @ across).reshape(count, TERMS + 1, side, -1)
        overlap = (down @ by_rows.swapaxes(1, 2).reshape(count, side, -1)).reshape(
            *self._shape[:2], TERMS + 1, -1
        )
        self._overlap = overlap.swapaxes(1, 2).reshape(count, TERMS + 1, -1)
        strength = drawn.strength[by_row][:, :, None] * drawn.strength[by_column][:, None, :]
        self._imitating = self._overlap / (strength.reshape(count, 1, -1) + SHADE_STIFFNESS)

    def explains(self) -> Floats:
        """The part of the terms' sums of products that shading could account for instead."""
        sums: Floats = self._imitating[:, :TERMS] @ self._overlap.swapaxes(1, 2)
        return sums

    def fitted(self, minus_drawing: Floats) -> tuple[Floats, Floats]:
        """How much lighter than the drawing each cell is, and what that adds to each sample."""
        amounts = (minus_drawing @ self._imitating).reshape(self._shape)
        lighter, added = (down @ amounts @ across for down, across in (self._cell_ways, self._drawn_ways))
        return lighter, added.reshape(len(added), -1)


def _round(
    grey: Grey, code: Floats, shades: Floats, warp: Floats, blur_cells: Floats, misfit: Floats
) -> Fits:
    """One step of both models. Arrays with a row for each have the strict one first."""
    count, cells = len(code), code.shape[1] - 2
    drawn = prepare_drawings(cells)[1]
    widths_px, blur = cell_widths_px(warp), nearest_blur(blur_cells)
    size_px = widths_px.min(axis=1)
    fineness = np.ceil(size_px / (MAX_SAMPLE_GAP_PX * PER_CELL))
    terms = drawn.terms(code, shades, blur, sample_light(grey, warp, cells + 1, PER_CELL, fineness))
    shading = _Shading(drawn, terms, blur)
    strict = terms[:, :TERMS] @ terms.swapaxes(1, 2)
    firmness = PER_CELL * max(grey.shape) * np.minimum(misfit, 0.1)[:, None] / widths_px
    weights = _solve(np.stack([strict, strict - shading.explains()], axis=1), warp, firmness)
    contrast = np.maximum(-weights[..., INK], 1e-6)
    # Ink spreads only so far. Unchecked, that term would let a plain black square pass for a code.
    weights[..., BLOOM] = np.maximum(weights[..., BLOOM], -MAX_INK_SPREAD * contrast)

    minus_drawing = _minus(weights)
    unexplained = minus_drawing @ terms
    light = _as_lit(code[:, 1:-1, 1:-1], weights[:, 1]) + drawn.by_cell(unexplained[:, 1], blur)
    lighter, shaded = shading.fitted(minus_drawing[:, 1:])
    unexplained[:, 1] -= shaded
    misfits = np.sqrt(np.square(unexplained) @ drawn.averages) / contrast[..., None]
    whole, inside = misfits[..., 0], misfits[..., 1]

    loose = whole[:, 0] > np.maximum(STRICT_MISFIT, LOOSE_GAIN * whole[:, 1])
    chosen = (np.arange(count), loose.astype(int))
    relative = weights[chosen] / contrast[chosen][:, None]
    new_warp, moved_cells = _stepped(warp, relative, cells)
    sharper = np.clip(relative[:, BLUR:SHIFT], -0.1, 0.1)
    new_blur = np.clip(BLURS[blur] - sharper, BLURS[0], BLURS[-1])
    return Fits(
        new_warp,
        new_blur,
        misfit=whole[chosen],
        loose_misfit=inside[:, 1],
        light=light,
        shades=code - lighter * (loose / contrast[:, 1]).astype(np.float32)[:, None, None],
        converged=(moved_cells < np.maximum(CONVERGED_PX / size_px, CONVERGED_CELLS))
        & (np.abs(new_blur - BLURS[blur]).max(axis=1) < CONVERGED_BLUR),
    )


def _solve(sums: Floats, warp: Floats, firmness: Floats) -> Floats:
    """Least-squares weights as (tag, model, term). The last column of `sums` is for the samples.

    No lens is much shorter than half the picture's width, which bounds a small tag's perspective.
    `firmness` is how hard that is held towards none, each way.
    """
    sums = sums.astype(float)
    samples, ink, light = sums[:, :1, LEVEL, [LEVEL, INK, TERMS]].T
    spread = sums[:, 0, INK, INK] - ink * ink / samples
    rough_contrast = ((ink * light / samples - sums[:, 0, INK, TERMS]) / spread).T
    diagonal = sums.reshape(*sums.shape[:2], -1)[..., :: TERMS + 2]
    diagonal += 1e-3
    diagonal[..., PERSPECTIVE:] += firmness[:, None] ** 2
    sums[..., PERSPECTIVE:, TERMS] -= (firmness**2 * rough_contrast * warp[:, 2, :2])[:, None]
    weights: Floats = np.linalg.solve(sums[..., :TERMS], sums[..., TERMS:])[..., 0]
    return weights


def _minus(weights: Floats) -> Floats:
    """Weights that take the drawing away from the samples."""
    return np.concatenate([-weights, np.ones((*weights.shape[:2], 1))], axis=2, dtype=np.float32)


def _as_lit(black: Floats, weights: Floats) -> Floats:
    """How bright the lighting terms make each cell."""
    line, lit = sample_line(black.shape[1], 1), weights.T[:, :, None, None]
    uneven = lit[UNEVEN] * line + lit[UNEVEN + 1] * line[:, None]
    light: Floats = lit[LEVEL] + lit[INK] * black + (1 - black) * uneven
    return light


def _stepped(warp: Floats, relative: Floats, cells: int) -> tuple[Floats, Floats]:
    """Warps moved by the fitted step, but by no more than a cell, and about how far the step asked for."""
    step = relative[:, SHIFT:]
    moved_cells = np.sqrt(np.square(step) @ np.square([1, 1, *[cells / 3] * 4, *[cells * cells / 6] * 2]))
    change = np.zeros((len(warp), 9))
    change[:, [2, 5, 0, 1, 3, 4, 6, 7]] = step / np.maximum(1.4 * moved_cells, 1)[:, None]
    moved = warp + warp @ change.reshape(-1, 3, 3)
    return moved / moved[:, 2:, 2:], moved_cells
