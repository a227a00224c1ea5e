"""Finding the squares that look like tags but were not read, among dice, print and a mat's pattern."""

from collections.abc import Callable, Sequence
from itertools import groupby

import cv2
import numpy as np

from vision.arrays import Floats, Grey
from vision.table.grading.looks import BORDER_PER_CELL, FITTED_MISFIT, Look, looks_of
from vision.table.kit import Kit
from vision.table.optics import Viewpoint
from vision.tags.decoding import codebook
from vision.tags.fitting import fit_tags
from vision.tags.quads import Search
from vision.tags.reader import Sighting
from vision.tags.sampling import cell_widths_px, corners_from, warps_from

MOST_EXAMINED = 150
MIN_FRAMED = 0.45
MOST_OBLONG = 1.5
SIZE_RANGE = (0.7, 1.3)
"""Shares of the kit's smallest and largest tags."""
APART_SIDES = 0.95
"""Two tags' centres are at least this far apart, in their mean side."""
PAPER_SHARE, WHOLE_MARGIN, SHADED_MARGIN = 0.65, 0.6, 0.3
DARK_BORDER, WHOLE_BORDER = 0.85, 0.85
INK, UNBROKEN_CELLS = 0.17, 6
MIN_CODE_CONTRAST = 0.25
MAX_MISFIT = 0.2
SURE_LIKENESS, SURE_MISFIT = 0.88, 0.08


def unread_squares(
    grey: Grey,
    kit: Kit,
    view: Viewpoint | None,
    read: Sequence[Sighting],
    paper_near: Callable[[Look], float | None],
) -> list[Look]:
    """A square counts if it has a dark border on white paper, or is very like one of the kit's codes."""
    book = codebook(kit.dictionary, max(kit.tags) + 1)
    warps = _candidates(grey, kit, read)
    if not len(warps):
        return []
    # Even the wrong code pulls the grid into place, and a second guess is then truer.
    fits = fit_tags(grey, warps, book.black[book.guess(grey, warps)[0]])
    moved_px = np.abs(corners_from(fits.warp, book.cells) - corners_from(warps, book.cells)).max(axis=(1, 2))
    better = (fits.loose_misfit < FITTED_MISFIT) & (moved_px < cell_widths_px(warps).mean(axis=1))
    warps = np.where(better[:, None, None], fits.warp, warps)
    patterns, likeness = book.guess(grey, warps)
    from_top_left = (np.arange(4) - (patterns % 4)[:, None]) % 4
    corners = np.take_along_axis(corners_from(warps, book.cells), from_top_left[..., None], axis=1)
    guesses = [
        Sighting(int(pattern) // 4, quad, 0.0) for pattern, quad in zip(patterns, corners, strict=True)
    ]
    looks = looks_of(grey, guesses, False, kit, view)
    found: list[Look] = []
    # A tag that is half hidden shows a small dark shape inside its true outline.
    for index in np.argsort([-look.cell_px * (1 - min(look.misfit, MAX_MISFIT)) for look in looks]):
        look = looks[index]
        like_a_code = likeness[index] > SURE_LIKENESS and look.misfit < SURE_MISFIT
        if (like_a_code and look.sighting.id in kit.tags) or _is_on_paper(look, paper_near(look)):
            others = [*read, *(other.sighting for other in found)]
            found += [look] if apart(corners[index][None], others)[0] else []
    return found


def apart(quads: Floats, tags: Sequence[Sighting]) -> Floats:
    """Which quads are too far from every one of the tags to be part of it."""
    if not tags or not len(quads):
        return np.ones(len(quads), bool)
    sides_px = np.linalg.norm(quads[:, 0] - quads[:, 2], axis=1) / 2**0.5
    gaps_px = np.linalg.norm(quads.mean(axis=1)[:, None] - [tag.centre_px for tag in tags], axis=2)
    clear: Floats = (gaps_px > APART_SIDES * (sides_px[:, None] + [t.side_px for t in tags]) / 2).all(axis=1)
    return clear


def _candidates(grey: Grey, kit: Kit, read: Sequence[Sighting]) -> Floats:
    """Warps of the dark squares of about a tag's size, with the strongest edges first."""
    book = codebook(kit.dictionary, max(kit.tags) + 1)
    whole = [(0, 0, grey.shape[1], grey.shape[0])]
    brightened = cv2.convertScaleAbs(grey, alpha=255 / max(np.percentile(grey[::8, ::8], 99.8), 40))
    search = Search(brightened, whole, 2, book.cells, thorough=True, faint_too=True)
    explained = np.reshape([tag.corners_px for tag in read], (-1, 4, 2))
    quads = np.concatenate([search.quads, search.closer(explained)])
    quads = quads[apart(quads, read)]
    if not len(quads):
        return np.empty((0, 3, 3))
    warps = warps_from(quads, book.cells)
    framed, step = book.margin(grey, warps)
    sides_px = cell_widths_px(warps) * book.cells
    likely = (framed > MIN_FRAMED) & (sides_px.max(axis=1) < MOST_OBLONG * sides_px.min(axis=1))
    if scales := [tag.side_px / kit.tags[tag.id][0] for tag in read if tag.id in kit.tags]:
        sizes_mm = [size_mm for size_mm, _ in kit.tags.values()]
        sides_mm = sides_px.mean(axis=1) / np.median(scales)
        likely &= (sides_mm > SIZE_RANGE[0] * min(sizes_mm)) & (sides_mm < SIZE_RANGE[1] * max(sizes_mm))
    chosen = np.flatnonzero(likely)
    return warps[chosen[np.argsort(-step[chosen])][:MOST_EXAMINED]]


def _is_on_paper(look: Look, paper: float | None) -> bool:
    """A dark die has bare table round it, and a white one has spots where a tag has an unbroken border."""
    margin = float(np.percentile(look.margin, 75))
    on_paper = (look.margin > PAPER_SHARE * max(paper or 0.0, look.white)).mean()
    darkest = float(np.percentile(look.border, 10))
    dark = look.border < (darkest + margin) / 2
    unbroken_cells = (
        max(len(list(run)) * is_dark for is_dark, run in groupby([*dark, *dark])) / BORDER_PER_CELL
    )
    has_a_code = np.ptp(np.sort(look.inside)[1:-1]) > MIN_CODE_CONTRAST * (margin - darkest)
    if not (has_a_code and darkest < DARK_BORDER * margin):
        return False
    if look.misfit < FITTED_MISFIT and dark.mean() > WHOLE_BORDER and not look.is_squat:
        return bool(on_paper >= SHADED_MARGIN)
    return bool(
        on_paper >= WHOLE_MARGIN and unbroken_cells >= UNBROKEN_CELLS and look.inside.min() < INK * margin
    )
