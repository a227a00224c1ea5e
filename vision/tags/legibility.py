"""Judging whether the tags in a picture are too small, too blurred or too washed out to read."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Floats, Grey
from vision.tags.decoding import codebook
from vision.tags.fitting import fit_tags
from vision.tags.quads import Search
from vision.tags.reader import Sighting, best_at_its_place, clear_of
from vision.tags.sampling import cell_widths_px, sample, warps_from

SMALL_CELL_PX = 2.0
SOFT_CELLS, SOFT_PX = 0.42, 1.9
"""A tag is blurred when its blur is over both of these."""
WASHED_OUT = 0.62
"""The share of the white's grey level from which black is no longer black."""
BURNT_OUT, MAX_BURNT_SHARE = 250, 0.005
DARK = 30
SEVERAL = 3
"""Among tags that do read, fewer unread squares than this are taken for clutter."""
MOST_EXAMINED = 100


class Legibility:
    """Examines the squares that look like tags but were not read, and the picture as a whole."""

    def __init__(self, grey: Grey, dictionary: str, found: Sequence[Sighting]) -> None:
        self._grey = grey
        self._found = found
        self._book = codebook(dictionary)
        self._small = self._blurred = self._washed_out = self.clear_but_unread = 0
        warps = self._unread_squares()
        if len(warps):
            fits = fit_tags(grey, warps, self._book.black[self._book.guess(grey, warps)[0]])
            cell_px, blur = cell_widths_px(warps).mean(axis=1), fits.blur_cells.mean(axis=1)
            black, white = np.percentile(sample(grey, warps, self._book.cells + 1, 2), [10, 90], axis=1)
            small = cell_px < SMALL_CELL_PX
            washed_out = ~small & (black > WASHED_OUT * white) & (white > 0.8 * BURNT_OUT)
            blurred = ~small & ~washed_out & (blur > SOFT_CELLS) & (blur * cell_px > SOFT_PX)
            self._small, self._blurred, self._washed_out = (
                int(kind.sum()) for kind in (small, blurred, washed_out)
            )
            self.clear_but_unread = int((~small & ~washed_out).sum())

    def _unread_squares(self) -> Floats:
        """Warps of the dark squares that have a pale margin all round, and something pale inside."""
        grey, cells = self._grey, self._book.cells
        search = Search(grey, [(0, 0, grey.shape[1], grey.shape[0])], 2, cells, thorough=True, faint_too=True)
        quads = np.concatenate([search.quads, search.closer(np.empty((0, 4, 2)))])
        quads = quads[clear_of(quads, self._found)]
        if not len(quads):
            return np.empty((0, 3, 3))
        warps = warps_from(quads, cells)
        margin, step = self._book.margin(grey, warps)
        levels = sample(grey, warps, cells, 1).reshape(-1, cells, cells).astype(float)
        inside = levels[:, 1:-1, 1:-1]
        border = (levels.sum(axis=(1, 2)) - inside.sum(axis=(1, 2))) / (4 * cells - 4)
        widths = cell_widths_px(warps)
        like_a_tag = (margin > 0.95) & (inside.max(axis=(1, 2)) - border > 0.12 * step) & (step > 15)
        chosen = np.flatnonzero(like_a_tag & (widths.max(axis=1) < 1.6 * widths.min(axis=1)))
        chosen = chosen[np.argsort(-step[chosen])][:MOST_EXAMINED]
        return warps[chosen[best_at_its_place(quads[chosen])]]

    def faults(self, smallest_px: float | None = None) -> list[str]:
        """Each cause, with its cure. `smallest_px` is the side of a kit's smallest tag, if that is known."""
        enough = SEVERAL if self._found else 1
        if smallest_px is None:
            smallest_px = float(np.median([tag.side_px for tag in self._found] or np.inf))
        cell_px = smallest_px / self._book.cells
        blur_px = self._blur_px()
        soft = blur_px > SOFT_PX and (not self._found or blur_px > SOFT_CELLS * cell_px or self._blurred > 0)
        least_px = SMALL_CELL_PX * self._book.cells
        # A glint is small, and white paper is crossed by print. Glare is a wide, blank patch.
        burnt = cv2.erode(np.ascontiguousarray(self._grey[::4, ::4]), np.ones((5, 5), np.uint8)) >= BURNT_OUT
        causes = {
            "glare washes out part of the picture; move the lamp to one side, or use matt paper": (
                self._washed_out >= enough or burnt.mean() > MAX_BURNT_SHARE
            ),
            "the picture is too blurred; wipe and focus the lens, and hold the camera still": soft,
            f"tags are too small to read, at under {least_px:.0f} pixels; bring the camera closer": (
                cell_px < SMALL_CELL_PX or (not soft and self._small >= max(enough, len(self._found)))
            ),
            "the picture is too dark; add light": np.percentile(self._grey[::4, ::4], 99.9) < DARK,
        }
        return [cause for cause, present in causes.items() if present]

    def _blur_px(self) -> float:
        """From the sharpest strong edges, whose steepest slope is contrast over sigma times root two pi."""
        grey = cv2.GaussianBlur(self._grey, (0, 0), 1)
        contrast = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((21, 21), np.uint8))
        strong = contrast > max(0.6 * np.percentile(contrast[::4, ::4], 99.9), 20)
        if not strong.any():
            return 0.0
        slope = cv2.magnitude(cv2.Scharr(grey, cv2.CV_32F, 1, 0), cv2.Scharr(grey, cv2.CV_32F, 0, 1)) / 32
        sigma = 1 / (2.507 * np.percentile(slope[strong] / contrast[strong], 99) + 1e-9)
        return float(np.sqrt(max(sigma**2 - 1.4, 0)))  # Less the smoothing, and the slope's own kernel.
