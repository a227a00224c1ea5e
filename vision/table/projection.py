"""Finding where a projector's picture falls on the table, from tags that it projects."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Grey
from vision.table.overhead import TableMap

DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_100)
TAGS_ACROSS = 11
CELLS_A_TILE = 9
"""A tag's six cells, and three of white to the next."""
LEAST_TAGS = 8
MOST_MISS_MM = 2.0
LEAST_GAIN = 1.08
"""The projector must make the table at least this much lighter in the camera's picture."""


@dataclass(frozen=True, eq=False)
class Projection:
    to_pixels: Floats
    """The homography from millimetres on the table to the projector's pixels."""
    rms_mm: float
    seen_px: Floats
    """The corners that it was fitted to."""

    def differs_mm(self, other: "Projection") -> float:
        one, two = (_mapped(self.seen_px, np.linalg.inv(each.to_pixels)) for each in (self, other))
        return float(np.linalg.norm(one - two, axis=1).max())


def _mapped(points: Floats, homography: Floats) -> Floats:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(np.float64), homography).reshape(-1, 2)


class TagPattern:
    """A white picture that is filled with a grid of tags."""

    def __init__(self, width: int, height: int) -> None:
        cell = max(max(width, height) // (TAGS_ACROSS * CELLS_A_TILE), 1)
        tile, side = CELLS_A_TILE * cell, 6 * cell
        self.picture: Grey = np.full((height, width), 255, np.uint8)
        self._corners_px: list[Floats] = []
        square = np.array([[0, 0], [side, 0], [side, side], [0, side]]) - 0.5
        lefts, tops = (
            range(length % tile // 2 + (tile - side) // 2, length - side - cell, tile)
            for length in (width, height)
        )
        for left, top in [(left, top) for top in tops for left in lefts][: len(DICTIONARY.bytesList)]:
            tag = cv2.aruco.generateImageMarker(DICTIONARY, len(self._corners_px), side)
            self.picture[top : top + side, left : left + side] = tag
            self._corners_px.append(square + np.array([left, top]))

    def find(self, lit: TableMap, dark: TableMap) -> Projection | None:
        """Where the pattern lies, given the table with it and without. None if too little can be read."""
        if lit.grey.shape != dark.grey.shape:
            return None
        # One picture over the other is the projector's light alone, whatever is printed on the table.
        gain = cv2.GaussianBlur((lit.grey + np.float32(6)) / (dark.grey + np.float32(6)), (0, 0), 0.8)
        brightest = float(np.percentile(gain[::4, ::4], 90))
        if brightest < LEAST_GAIN:
            return None
        light = np.clip((gain - 1) / (brightest - 1) * 255, 0, 255).astype(np.uint8)
        settings = cv2.aruco.DetectorParameters()
        settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        # A map's first row is the near edge, so as a picture it is a mirror image.
        corners, ids, _ = cv2.aruco.ArucoDetector(DICTIONARY, settings).detectMarkers(light[::-1].copy())
        found = zip(() if ids is None else np.ravel(ids).tolist(), corners, strict=True)
        tags = {tag: np.reshape(seen, (4, 2)) for tag, seen in found if tag < len(self._corners_px)}
        if len(tags) < LEAST_TAGS:
            return None
        table_mm = lit.to_mm(np.vstack(list(tags.values())) * (1, -1) + (0, len(light) - 1))
        pixels = np.vstack([self._corners_px[tag] for tag in tags])
        to_table, fits = cv2.findHomography(pixels, table_mm, cv2.RANSAC, MOST_MISS_MM)
        if to_table is None or fits.sum() < max(4 * LEAST_TAGS, len(pixels) / 2):
            return None
        kept = fits.ravel() > 0
        misses = np.linalg.norm(_mapped(pixels[kept], to_table) - table_mm[kept], axis=1)
        return Projection(np.linalg.inv(to_table), float(np.sqrt((misses**2).mean())), pixels[kept])
