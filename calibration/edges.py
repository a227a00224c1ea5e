"""Finding each cell edge of a large tag in the picture.

A lens bends a tag's sides by a tenth of a pixel or so, and that bend is what shows the lens. Four corners
cannot hold it.
"""

import cv2
import numpy as np

from vision.arrays import Floats, Grey
from vision.tags.reader import Sighting
from vision.tags.sampling import LINEAR

CORNERS = np.array([-1 + 1j, 1 + 1j, 1 - 1j, -1 - 1j])
"""A tag's own frame, as x + yj: its top edge is at y = 1."""
ACROSS = np.linspace(-0.5, 0.5, 33)
ALONG = np.linspace(-0.3, 0.3, 11)
"""Where an edge is sampled, in cells."""
MIN_CELL_PX = 7.0
WINDOW_PX, WINDOW_CELLS = 1.6, 0.06
MAX_OFFSET_CELLS = 0.15
MIN_CONTRAST = 0.25


def in_picture(points: Floats, sighting: Sighting) -> Floats:
    """The pixels of points in a tag's own frame, if its sides were straight."""
    square, flat = (np.stack([part.real, part.imag], axis=-1) for part in (CORNERS, points))
    about = (sighting.corners_px - sighting.centre_px).astype(np.float32)
    warp = cv2.getPerspectiveTransform(square.astype(np.float32), about)
    pixels: Floats = cv2.perspectiveTransform(flat.reshape(1, -1, 2), warp).reshape(flat.shape)
    pixels += sighting.centre_px
    return pixels


def edge_offsets(grey: Grey, sighting: Sighting, cells: int, points: Floats, to_white: Floats) -> Floats:
    """How far towards its white side each edge lies from its point, in the tag's frame. NaN if unclear."""
    cell, cell_px = 2 / cells, sighting.side_px / cells
    if cell_px < MIN_CELL_PX:
        return np.full(len(points), np.nan)
    grid = points[:, None, None] + to_white[:, None, None] * cell * (ACROSS[:, None] + 1j * ALONG)
    pixels = in_picture(grid, sighting).reshape(len(points), -1, 2)
    x0, y0 = np.clip(pixels.min(axis=(0, 1)) - 3, 0, np.subtract(grey.shape[::-1], 1)).astype(int)
    x1, y1 = np.maximum(pixels.max(axis=(0, 1)) + 4, (x0 + 1, y0 + 1)).astype(int)
    patch, at = LINEAR[grey[y0:y1, x0:x1]], (pixels - (x0, y0)).astype(np.float32)
    light = cv2.remap(patch, at[..., 0], at[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    profiles = light.reshape(grid.shape).mean(axis=2)
    rises, places = np.diff(profiles), (ACROSS[1:] + ACROSS[:-1]) / 2
    offsets, window = np.zeros(len(points)), max(WINDOW_PX / cell_px, WINDOW_CELLS)
    for _ in range(12):
        weights = rises * np.exp(-0.5 * ((places - offsets[:, None]) / window) ** 2)
        offsets = np.clip(weights @ places / np.maximum(weights.sum(axis=1), 1e-9), -0.5, 0.5)
    dark, bright = profiles[:, :4].mean(axis=1), profiles[:, -4:].mean(axis=1)
    clear = (bright - dark > MIN_CONTRAST * bright) & (np.abs(offsets) < MAX_OFFSET_CELLS)
    return np.where(clear, offsets * cell, np.nan)
