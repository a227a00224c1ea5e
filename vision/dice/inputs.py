"""What the three networks take and give. The training uses this too, so a change means training again."""

import math

import cv2
import numpy as np

from vision.arrays import Floats, Grey
from vision.dice.kinds import CUBES, DieKind

FINDER_DIE_PX = 16.0
"""A picture is scaled until a die is about this wide. The finder copes with 0.55 to 1.7 times that."""
FINDER_STRIDE = 4
"""For each cell of this many pixels, the finder gives a score, an offset in cells and the log of a width."""
CUBE_FACES = [(kind, face) for kind in CUBES for face in kind.faces]
NUMBERED_FACES = [(kind, face) for kind in (DieKind.D8, DieKind.D20) for face in kind.faces]
"""A reader gives a score for each face, then for no die and for a cocked one, and then how to move the crop:
across and down in widths, and the log of its scale."""
CUBE_CROP = (32, 1.55)
NUMBERED_CROP = (40, 0.95)
"""A crop's side in pixels, and in widths of the die."""


def for_finder(grey: Grey) -> Floats:
    """Contrast with the surroundings, which is the same in any light."""
    logs = cv2.LUT(grey, np.log(np.arange(256, dtype=np.float32) + 12))
    contrast: Floats = 3 * (logs - cv2.blur(logs, (41, 41)))
    return contrast


def crop(grey: Grey, x_px: float, y_px: float, side_px: float, size: int, turn_deg: float = 0) -> Grey:
    """A square round a point, `side_px` wide in the picture and `size` wide in the result."""
    fine = min(math.ceil(side_px / size / 1.25), 8)
    step = side_px / (size * fine)
    cos, sin = step * math.cos(math.radians(turn_deg)), step * math.sin(math.radians(turn_deg))
    half = (size * fine - 1) / 2
    placing = np.array([[cos, -sin, x_px - half * (cos - sin)], [sin, cos, y_px - half * (sin + cos)]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cut = cv2.warpAffine(grey, placing, (size * fine,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(cut, (size, size), interpolation=cv2.INTER_AREA) if fine > 1 else cut


def for_reader(crops: Grey) -> Floats:
    """Some crops in YCrCb, each stretched to the contrast of its middle, since dark dice have dark pips.

    Red pips on a blue die can be invisible in grey. With no colour, the last two channels are level.
    """
    size = crops.shape[1]
    values = crops.transpose(0, 3, 1, 2).astype(np.float32)
    middles = values[..., size // 4 : -size // 4, size // 4 : -size // 4]
    spread = middles.std(axis=(2, 3), keepdims=True) + 5
    stretched: Floats = np.arcsinh((values - middles.mean(axis=(2, 3), keepdims=True)) / spread)
    return stretched
