"""The camera's picture straightened into a map of the table."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Grey
from vision.table.optics import Viewpoint

MARGIN_MM = 60.0
MAX_WIDTH_PX = 1280
GRID_PX = 8


@dataclass(frozen=True, eq=False)
class TableMap:
    """Row 0 is the near edge, so rows and columns run with y and x."""

    grey: Grey
    corner_mm: tuple[float, float]
    mm_per_px: float

    def to_mm(self, pixels: Floats) -> Floats:
        points: Floats = (pixels + 0.5) * self.mm_per_px + self.corner_mm
        return points

    def to_px(self, points_mm: Floats) -> Floats:
        pixels: Floats = (points_mm - self.corner_mm) / self.mm_per_px - 0.5
        return pixels


class Straightener:
    def __init__(
        self, view: Viewpoint, area: Iterable[tuple[float, float]], width_px: int = MAX_WIDTH_PX
    ) -> None:
        self.view = view
        points = np.array(list(area))
        low, high = points.min(axis=0) - MARGIN_MM, points.max(axis=0) + MARGIN_MM
        self._corner = (float(low[0]), float(low[1]))
        self._mm_per_px = float((high - low).max() / width_px)
        columns, rows = np.ceil((high - low) / self._mm_per_px / GRID_PX).astype(int)
        coarse = (np.dstack(np.meshgrid(range(columns), range(rows))) + 0.5) * GRID_PX * self._mm_per_px + low
        pixels = cv2.resize(view.to_pixels(coarse).astype(np.float32), None, fx=GRID_PX, fy=GRID_PX)
        self._x, self._y = cv2.split(pixels)

    def __call__(self, grey: Grey) -> TableMap:
        straight = cv2.remap(grey, self._x, self._y, cv2.INTER_LINEAR)
        return TableMap(straight, self._corner, self._mm_per_px)
