"""Finding the dark four-sided shapes that might be tags."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Box, Floats, Grey
from vision.tags.ink import DETAIL_STEP_PX, ink_and_detail, shrunk, strong_ink
from vision.tags.outlines import four_sided, outlines_in

MIN_SIDE_PX, MIN_KNOWN_SIDE_PX = 6, 7.5
LARGE_PATCH_CELLS = 80
AROUND_DETAIL = np.ones((5, 5), np.uint8)
DETAIL_SHARE, DETAIL_SPOTS = 0.006, 220
"""The closer look takes the strongest detail: this share of its map, or this many spots if that is more."""


class Search:
    """A search of some boxes of a picture: shrunk at first, then at full size where there is fine detail.

    Quads are rough corners, clockwise in the picture. A tag shows two outlines: its black square, and
    the outside of its white margin. Poor focus can break the first and a pale table hides the second,
    so both are offered.
    """

    def __init__(
        self,
        grey: Grey,
        boxes: Sequence[Box],
        shrink: int,
        cells: int,
        thorough: bool = False,
        faint_too: bool = False,
    ) -> None:
        """With `faint_too`, a thorough search also looks closely at tags too small to show much contrast."""
        self._grey = grey
        self._shrink = shrink
        self._cells = cells
        self._thorough = thorough
        # A search that is not thorough is shrunk only if its tags are known to be large enough for that.
        self._least_px = MIN_SIDE_PX if thorough or shrink == 1 else shrink * MIN_KNOWN_SIDE_PX
        self._details: list[tuple[int, int, Grey, Grey]] = []
        outlines: list[Floats] = []
        for left, top, right, bottom in boxes:
            x, y = left // shrink, top // shrink
            part = grey[y * shrink : bottom, x * shrink : right]
            if min(part.shape) >= MIN_SIDE_PX * shrink:
                ink, detail, pattern = ink_and_detail(shrunk(part, shrink), thorough, faint_too)
                outlines += outlines_in(ink, (x, y))
                self._details.append((x * shrink, y * shrink, detail, pattern))
        self.quads = _quads(outlines, shrink, cells, max(self._least_px / shrink, MIN_SIDE_PX))

    def closer(self, explained: Floats) -> Floats:
        """More quads, from wherever there is detail that the `explained` quads do not account for."""
        step = DETAIL_STEP_PX * self._shrink
        centres = explained.mean(axis=1, keepdims=True)
        with_margins = centres + 1.6 * (explained - centres)
        least_cells = len(AROUND_DETAIL) - 1 + math.ceil(self._least_px / step)
        outlines: list[Floats] = []
        for origin_x, origin_y, detail, pattern in self._details if self._shrink > 1 else []:
            for quad in np.rint((with_margins - (origin_x, origin_y)) / step).astype(np.int32):
                cv2.fillConvexPoly(detail, quad, (0,))
            near = cv2.dilate(_strongest(detail), AROUND_DETAIL)
            for patch in cv2.findContours(near, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
                x, y, width, height = cv2.boundingRect(patch)
                if min(width, height) < least_cells and not self._thorough:
                    continue
                left, top = origin_x + x * step, origin_y + y * step
                part = self._grey[top : top + height * step, left : left + width * step]
                ink = strong_ink(part, int(pattern[y + height // 2, x + width // 2]), self._thorough)
                if width * height > LARGE_PATCH_CELLS:
                    wanted = near[y : y + height, x : x + width]
                    ink &= cv2.resize(wanted, ink.shape[::-1], interpolation=cv2.INTER_NEAREST)
                outlines += outlines_in(ink, (left, top))
        return _quads(outlines, 1, self._cells, self._least_px)


def _strongest(detail: Grey) -> Grey:
    """A mask of as much detail as there is time for, so that a cluttered room costs no more than that."""
    allowed = int(max(DETAIL_SHARE * detail.size, DETAIL_SPOTS))
    spots = detail[detail > 0]
    cut = np.partition(spots, -allowed)[-allowed] if len(spots) > allowed else 1
    mask: Grey = (detail >= cut) * np.uint8(255)
    return mask


def _quads(outlines: Sequence[Floats], shrink: int, cells: int, min_side_px: float) -> Floats:
    corners, side_px, is_hole = four_sided(outlines, min_side_px)
    # An outline runs through the centres of dark pixels, a little way from the true edge.
    scale = np.where(is_hole, (1 - 1 / side_px) * cells / (cells + 2), 1 + 0.5 / side_px)
    centres = corners.mean(axis=1, keepdims=True)
    full_size: Floats = (centres + (corners - centres) * scale[:, None, None] + 0.5) * shrink - 0.5
    return full_size
