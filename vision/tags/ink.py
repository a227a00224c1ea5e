"""Turning a grey picture into black and white for outlining, and seeing where it is too fine for that."""

from functools import reduce

import cv2
import numpy as np

from vision.arrays import Grey

NEIGHBOURS = np.ones((5, 5), np.uint8)
TILE_PX = 20
"""The table's own pattern is measured in squares of this size."""
PATTERN_TIMES, LEAST_CONTRAST = 2.0, 0.12
"""An edge counts if it is this many times the grain, noise or print around it, plus a share of the light."""
SURE_CONTRAST = 0.7
"""An edge that is this much brighter on one side counts wherever it is, as among many tags."""
FAINT_LEVELS = 26
"""The same for a thorough search, in grey levels. On a printed mat that lets thousands of edges through."""
DETAIL_CONTRAST = 0.25
"""The least that counts as detail. Fainter tags are found in the shrunk picture, which has less noise."""
CLUTTERED_CONTRAST = 0.8
"""The same for a thorough search, which may take in a whole room."""
DETAIL_STEP_PX = 4
EVERY_WAY = 0.3
"""Over a tag, the picture changes at least this much in its calmest direction, against its busiest."""
FINE_SHARE = 0.7
"""Of the contrast that stands out in the shrunk picture, where a window takes in more of an edge."""


def shrunk(grey: Grey, shrink: int) -> Grey:
    if shrink == 1:
        return grey
    rows, columns = grey.shape[0] // shrink, grey.shape[1] // shrink
    return cv2.resize(
        grey[: rows * shrink, : columns * shrink], (columns, rows), interpolation=cv2.INTER_AREA
    )


def ink_and_detail(grey: Grey, thorough: bool, faint_too: bool = False) -> tuple[Grey, Grey, Grey]:
    """The darker side of every edge that stands out from the table.

    With it come two small maps: of fine detail, and of the contrast that it takes to stand out.
    """
    darkest, contrast = _darkest_and_contrast(grey)
    floor = _tiles(darkest)
    pattern = cv2.addWeighted(
        cv2.erode(_tiles(contrast), NEIGHBOURS), PATTERN_TIMES, floor, LEAST_CONTRAST, 0
    )
    sure = _brighter_by(floor, SURE_CONTRAST)
    needed = np.minimum(pattern, sure)
    # Along a lone edge or line the band of contrast is narrow. Over a tag it is wide.
    detail = cv2.erode(_small_map(contrast), np.ones((2, 2), np.uint8))
    stands_out = _resized(needed, detail)
    share = CLUTTERED_CONTRAST if thorough and not faint_too else DETAIL_CONTRAST
    least = cv2.max(_brighter_by(_resized(darkest, detail), share), stands_out)
    detail = cv2.bitwise_and(detail, cv2.compare(detail, least, cv2.CMP_GT))
    if thorough:
        detail = cv2.min(detail, _runs_every_way(grey, detail))
        needed = np.minimum(pattern, np.minimum(sure // 2, FAINT_LEVELS))
    ink = _darker_side(grey, darkest, contrast, _resized(needed, grey), window_px=5, depth=0.05)
    return _without_specks(ink), detail, stands_out


def strong_ink(grey: Grey, stands_out: int, thorough: bool) -> Grey:
    """The darker side of every strong edge, in a part of a picture too small to show the table's pattern.

    Marking only what is nearly black parts a tag from a shadow on its margin. It would also break
    the border of a tiny tag, which a thorough search must allow for.
    """
    darkest, contrast = _darkest_and_contrast(grey)
    needed = np.maximum(_brighter_by(darkest, DETAIL_CONTRAST), np.uint8(FINE_SHARE * stands_out))
    return _darker_side(grey, darkest, contrast, needed, window_px=7, depth=0.15 if thorough else 0.38)


def _darkest_and_contrast(grey: Grey) -> tuple[Grey, Grey]:
    darkest, lightest = cv2.erode(grey, NEIGHBOURS), cv2.dilate(grey, NEIGHBOURS)
    return darkest, cv2.subtract(lightest, darkest, lightest)


def _brighter_by(darkest: Grey, share: float) -> Grey:
    """The contrast of an edge that is brighter by this share, and by more than noise."""
    return cv2.convertScaleAbs(darkest, None, share, 12)


def _darker_side(
    grey: Grey, darkest: Grey, contrast: Grey, needed: Grey, window_px: int, depth: float
) -> Grey:
    """Marks what is `depth` of the way from the local mean to the darkest, where the contrast is as `needed`.

    Halfway between the extremes would be simpler, but one glint would then turn a whole margin dark.
    This writes over `contrast` and `needed`, since fresh memory is slow.
    """
    strong = cv2.compare(contrast, needed, cv2.CMP_GT, contrast)
    level = cv2.addWeighted(
        cv2.blur(grey, (window_px, window_px), needed), 1 - depth, darkest, depth, -1.5, needed
    )
    return cv2.bitwise_and(strong, cv2.compare(grey, level, cv2.CMP_LT, level), strong)


def _runs_every_way(grey: Grey, like: Grey) -> Grey:
    """A small mask that leaves out lone edges and lines, of which a room has many."""
    here, right, below, across = grey[:-1, :-1], grey[:-1, 1:], grey[1:, :-1], grey[1:, 1:]
    pairs = [(here, right), (here, below), (here, across), (right, below)]
    steps = [cv2.blur(_small_map(cv2.absdiff(*pair)), (2, 2)) for pair in pairs]
    least, most = reduce(cv2.min, steps), reduce(cv2.max, steps)
    mask = cv2.compare(least, cv2.convertScaleAbs(most, None, EVERY_WAY), cv2.CMP_GE)
    return np.pad(mask, [(0, want - has) for want, has in zip(like.shape, mask.shape, strict=True)])


def _small_map(grey: Grey) -> Grey:
    # OpenCV halves a picture much faster than it shrinks one by any other amount.
    return shrunk(shrunk(grey, 2), DETAIL_STEP_PX // 2)


def _without_specks(ink: Grey) -> Grey:
    """Drops dots of one or two pixels, and fills pinholes. Each would cost as much as a tag's outline."""
    around = cv2.blur(ink, (3, 3))
    return cv2.threshold(cv2.addWeighted(around, 0.5, ink, 0.3, 0, around), 110, 255, cv2.THRESH_BINARY)[1]


def _resized(grey: Grey, like: Grey) -> Grey:
    return cv2.resize(grey, like.shape[::-1])


def _tiles(grey: Grey) -> Grey:
    """The mean of each tile, from sixteen of its pixels."""
    rows, columns = max(grey.shape[0] // TILE_PX, 1), max(grey.shape[1] // TILE_PX, 1)
    return shrunk(cv2.resize(grey, (4 * columns, 4 * rows), interpolation=cv2.INTER_NEAREST), 4)
