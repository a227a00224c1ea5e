"""A projector that stands beside the simulated table, and throws its picture on it at a slant."""

import cv2
import numpy as np

from vision.arrays import Colour, Floats

AT_MM = np.array([380.0, -500, 1300])
AIMED_AT_MM = np.array([550.0, 290, 0])
THROW_RATIO = 1.08
"""Its distance, in widths of its picture."""
WHITE, BLACK = 0.8, 0.01
"""The light of its brightest and its darkest, where the room's own is 1."""
FOCUS_PX = 0.7


class Beam:
    """One picture's light. It falls on raised things where it truly would, but they cast no shadow in it."""

    def __init__(self, picture: Colour) -> None:
        height, width = picture.shape[:2]
        levels = BLACK + (WHITE - BLACK) * (np.arange(256, dtype=np.float32) / 255) ** 2.2
        light = cv2.LUT(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), levels)
        self._light = cv2.GaussianBlur(light, (0, 0), FOCUS_PX)
        ahead = (AIMED_AT_MM - AT_MM) / np.linalg.norm(AIMED_AT_MM - AT_MM)
        right = np.cross(ahead, [0, 1, 0])
        right /= np.linalg.norm(right)
        focal_px = THROW_RATIO * width
        lens = np.array([[focal_px, 0, (width - 1) / 2], [0, focal_px, (height - 1) / 2], [0, 0, 1]])
        self._to_pixels = lens @ np.array([right, np.cross(ahead, right), ahead])

    def _from_plane(self, frame: Floats) -> Floats:
        homography: Floats = self._to_pixels @ (frame - np.outer(AT_MM, [0, 0, 1]))
        return homography

    @property
    def from_table(self) -> Floats:
        """The true homography from millimetres on the table to the picture's pixels."""
        return self._from_plane(np.diag([1.0, 1, 0]))

    def on_plane(self, frame: Floats, points: Floats) -> Floats:
        """The light at points on a plane, whose `frame` is as a sheet's."""
        pixels = cv2.perspectiveTransform(np.ascontiguousarray(points), self._from_plane(frame))
        return cv2.remap(self._light, pixels[..., 0], pixels[..., 1], cv2.INTER_LINEAR)

    def on_table(self, points_mm: Floats) -> Floats:
        return self.on_plane(np.diag([1.0, 1, 0]), points_mm)
