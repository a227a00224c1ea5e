"""Choosing the table's frame when the anchors were only dropped."""

from math import dist

import cv2
import numpy as np

from vision.arrays import Floats
from vision.table.optics import Viewpoint, mount_from


def on_long_side(anchors_px: Floats, view: Viewpoint) -> Viewpoint:
    """The same camera, with a long side as the x axis, so that the table lies across the screen."""
    centres = view.to_table(anchors_px).mean(axis=1)
    hull = cv2.convexHull(centres.astype(np.float32), returnPoints=False).ravel().astype(int).tolist()
    sides = {(a, b): dist(centres[a], centres[b]) for a, b in zip(hull, [*hull[1:], hull[0]], strict=True)}
    start, end = min(side for side, length in sides.items() if length > 0.75 * max(sides.values()))
    x, y = (centres[end] - centres[start]) / sides[start, end]
    turn = np.array([[x, y, 0], [-y, x, 0], [0, 0, 1]])
    at_mm = turn @ (view.at_mm - np.append(centres[start], 0))
    return Viewpoint(view.lens, mount_from(view.rotation @ turn.T, at_mm))
