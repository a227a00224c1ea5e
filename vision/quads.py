"""Finding the dark four-sided shapes that might be tags."""

import cv2
import numpy as np

from vision.arrays import Floats, Grey

WINDOW = np.ones((7, 7), np.uint8)
# Ink on paper keeps this much contrast in glare or gloom. Wood grain and sensor noise rarely reach it.
MIN_CONTRAST, MIN_STEP = 1.18, 4
MAX_NOISE = 2.5
MIN_SIDE_PX = 7
MAX_STRETCH = 3.0


def shrunk(grey: Grey, shrink: int) -> Grey:
    if shrink == 1:
        return grey
    rows, columns = grey.shape[0] // shrink, grey.shape[1] // shrink
    return cv2.resize(
        grey[: rows * shrink, : columns * shrink], (columns, rows), interpolation=cv2.INTER_AREA
    )


def find_quads(grey: Grey, shrink: int, cells: int) -> Floats:
    """Rough corners, clockwise in the picture, of everything shaped like a tag `cells` wide.

    A tag shows two outlines: its black square, and the outside of its white margin. Poor focus can
    break the first and a pale table hides the second, so both are offered.
    """
    if min(grey.shape) < MIN_SIDE_PX * shrink:
        return np.empty((0, 4, 2))
    small = shrunk(grey, shrink)
    outlines, _ = cv2.findContours(_ink(small), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    quads = []
    for outline in outlines:
        if len(outline) < 4:
            continue
        _, _, width, height = cv2.boundingRect(outline)
        if min(width, height) < MIN_SIDE_PX or max(width, height) > MAX_STRETCH * min(width, height):
            continue
        hull = cv2.convexHull(outline)
        area = cv2.contourArea(hull)
        if area < MIN_SIDE_PX**2 or (quad := _corners(hull, area)) is None:
            continue
        is_hole = cv2.contourArea(outline, oriented=True) > 0
        # An outline runs through the centres of dark pixels, half a pixel from the true edge.
        side = (area**0.5 - 1) * cells / (cells + 2) if is_hole else area**0.5 + 0.5
        quads.append((quad, side / cv2.contourArea(quad) ** 0.5))
    if not quads:
        return np.empty((0, 4, 2))
    corners = np.array([quad for quad, _ in quads], dtype=float)
    centres = corners.mean(axis=1, keepdims=True)
    corners = centres + (corners - centres) * np.array([scale for _, scale in quads])[:, None, None]
    full_size: Floats = (corners + 0.5) * shrink - 0.5
    return full_size


def _noise(small: Grey) -> float:
    """The grain in grey levels, from neighbouring pixels on a few rows, leaving edges out."""
    rows = small[:: max(len(small) // 12, 1)]
    steps = np.sort(cv2.absdiff(rows[:, 1:], rows[:, :-1]), axis=None, kind="stable")
    return 1.3 * float(steps[: int(0.8 * steps.size)].mean())


def _ink(small: Grey) -> Grey:
    """Marks the darker side of every strong edge."""
    noise = _noise(small)
    if noise > MAX_NOISE:
        small, noise = cv2.GaussianBlur(small, (3, 3), 0), noise / 2
    lightest, darkest = cv2.dilate(small, WINDOW), cv2.erode(small, WINDOW)
    least = cv2.convertScaleAbs(darkest, alpha=MIN_CONTRAST, beta=MIN_STEP + 4.5 * noise)
    strong = cv2.compare(lightest, least, cv2.CMP_GT)
    halfway = cv2.addWeighted(lightest, 0.55, darkest, 0.45, 0)
    return cv2.bitwise_and(strong, cv2.compare(small, halfway, cv2.CMP_LT))


def _corners(hull: Floats, area: float) -> Floats | None:
    """Four corners for a convex outline: a rectangle's where one fits, since blur rounds them."""
    rectangle = cv2.minAreaRect(hull)
    short, long = sorted(rectangle[1])
    if long > MAX_STRETCH * short:
        return None
    fill = area / (short * long)
    if fill > 0.8 and long < 1.25 * short and long < 25:
        return cv2.boxPoints(rectangle)
    polygon = cv2.approxPolyDP(hull, 0.14 * area**0.5, closed=True)
    if len(polygon) == 4 and cv2.contourArea(polygon) > 0.8 * area:
        return polygon.reshape(4, 2).astype(np.float32)
    return cv2.boxPoints(rectangle) if fill > 0.8 else None
