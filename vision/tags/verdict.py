"""Deciding whether a fitted patch is truly a tag.

One four-by-four pattern in sixty is some code at some turn, so reading as a code proves little. What
sets a tag apart from dice, print and gravel is that its edges lie on a grid, and that every cell is
plainly black or white. Blur hides both, so the more blurred a patch is, the better it must match.
"""

import numpy as np

from vision.arrays import Floats, Grey
from vision.tags.decoding import Codebook
from vision.tags.fitting import Fits
from vision.tags.sampling import cell_widths_px

SHARP_CELLS, CRISP_CELLS, MAX_BLUR_CELLS = 0.23, 0.3, 0.72
OBVIOUS = 0.3
"""A sharp tag needs no closer look if no cell is further than this from its colour."""
MAX_MISFIT = 0.135
MAX_SHARP_MISFIT = 0.17
"""A camera that sharpens leaves halos, and edges harder than any drawing has."""
BLUR_CELLS = (0.17, SHARP_CELLS, CRISP_CELLS, 0.45, 0.65)
UNTRUSTED_DOUBT = (0.44, 0.26, 0.19, 0.17, 0.13)
TRUSTED_DOUBT = (0.46, 0.36, 0.29, 0.27, 0.22)
"""At each blur, how far towards the wrong colour a cell may be.

A patch is trusted if chance can hardly explain it: its code is long, it was expected, or it is convincing.
"""
CONVINCING_CELL_PX, CONVINCING_BLUR, CONVINCING_LIKENESS, CONVINCING_DOUBT = 2.8, 0.5, 0.88, 0.36
"""No clutter that we have met is this large and this like a code."""
MISFITS, SHARE_OF_DOUBT = (0.08, 0.17), (1, 0.5)
"""Edges off the grid and cells in doubt are each excused alone, but not together."""
MIN_CELL_PX_SHORT, MIN_CELL_PX_LONG = 1.4, 0.9
PLAIN_CODE_EDGES, PLAIN_CODE_SHARE = 10, 0.5
"""A code with so few edges is like a window or a die's one, and gets this share of each allowance."""
COVERED_BORDER_CELLS = 3
"""How much of a crisp tag's border something may lie on."""
MIN_MARGIN, MIN_CRISP_MARGIN = 0.86, 0.7
MIN_WHITENESS = 0.4
"""The code's contrast against the margin's. Less is a black square with some stain in it."""
MIN_SHADOWED_CELL_PX, MAX_SHADOWED_MISFIT = 3.2, 0.125


def judge(grey: Grey, book: Codebook, fits: Fits, patterns: Floats, expected: bool) -> tuple[Floats, Floats]:
    """Which fits are tags, and the pattern that each looks most like now that it is fitted."""
    blur, cell_px = fits.blur_cells.mean(axis=1), cell_widths_px(fits.warp).min(axis=1)
    plain = (book.edges[patterns] <= PLAIN_CODE_EDGES) & (not expected)
    margin, margin_step = book.margin(grey, fits.warp)
    brightest, darkest = np.maximum([fits.light.max(axis=(1, 2)), fits.light.min(axis=(1, 2))], 0)
    most_misfit = np.where(blur < SHARP_CELLS, MAX_SHARP_MISFIT, MAX_MISFIT)
    shaped_like_a_tag = (
        (fits.loose_misfit < np.where(plain, PLAIN_CODE_SHARE, 1) * most_misfit)
        & (blur < MAX_BLUR_CELLS)
        & (cell_px > (MIN_CELL_PX_LONG if book.cells > 6 else MIN_CELL_PX_SHORT))
        & (margin > np.where(blur < CRISP_CELLS, MIN_CRISP_MARGIN, MIN_MARGIN))
        & (255 * (brightest ** (1 / 2.2) - darkest ** (1 / 2.2)) > MIN_WHITENESS * margin_step)
    )
    # Most tags are plain to see, and need nothing more.
    shade = (fits.light - darkest[:, None, None]) / (brightest - darkest + 1e-9)[:, None, None]
    off_colour = np.abs(shade + book.black[patterns] - 1).max(axis=(1, 2))
    read = (
        shaped_like_a_tag
        & ~plain
        & (blur < SHARP_CELLS)
        & (off_colour < OBVIOUS)
        & (fits.loose_misfit < MISFITS[0])
    )
    likeliest = patterns.copy()
    rest = np.flatnonzero(shaped_like_a_tag & ~read)
    if not len(rest):
        return read, likeliest
    doubtful = Fits(*(column[rest] for column in fits))
    likeliest[rest] = book.reread(doubtful.light)
    read[rest] = _cells_agree(grey, book, doubtful, patterns[rest], plain[rest], expected)
    read &= likeliest == patterns

    # A tag that was expected here must still read as that one, so it may be a little softer.
    sharp = (
        (blur < (CRISP_CELLS if expected else SHARP_CELLS))
        & (cell_px > MIN_SHADOWED_CELL_PX)
        & (fits.loose_misfit < MAX_SHADOWED_MISFIT)
    )
    shadowed = np.flatnonzero(shaped_like_a_tag & ~read & sharp & (margin > MIN_MARGIN))
    if len(shadowed):
        by_edges, sure = book.read_by_edges(grey, fits.warp[shadowed])
        sure &= book.edges[by_edges] > PLAIN_CODE_EDGES
        read[shadowed[sure]], likeliest[shadowed[sure]] = True, by_edges[sure]
    return read, likeliest


def _cells_agree(
    grey: Grey, book: Codebook, fits: Fits, patterns: Floats, plain: Floats, expected: bool
) -> Floats:
    """Whether each fit's cells are near enough to its pattern's colours, on any one scale."""
    blur, cell_px = fits.blur_cells.mean(axis=1), cell_widths_px(fits.warp).min(axis=1)
    convincing = (cell_px > CONVINCING_CELL_PX) & ~plain & (blur < CONVINCING_BLUR)
    convincing &= book.likeness(grey, fits.warp, patterns) > CONVINCING_LIKENESS
    trusted = convincing | (expected or book.cells > 6)
    allowed = np.where(
        trusted, np.interp(blur, BLUR_CELLS, TRUSTED_DOUBT), np.interp(blur, BLUR_CELLS, UNTRUSTED_DOUBT)
    )
    allowed = np.maximum(allowed, convincing * CONVINCING_DOUBT)
    allowed *= np.where(plain, PLAIN_CODE_SHARE, 1) * np.interp(fits.loose_misfit, MISFITS, SHARE_OF_DOUBT)
    wrong = book.doubts(fits.light, patterns) > allowed[:, None, None, None]
    in_code = wrong[..., 1:-1, 1:-1].sum(axis=(2, 3))
    in_border = wrong.sum(axis=(2, 3)) - in_code
    covered = (((blur < CRISP_CELLS) | trusted) & ~plain) * COVERED_BORDER_CELLS
    agree: Floats = ((in_code <= book.spare_cells) & (in_border <= covered[:, None])).any(axis=1)
    return agree
