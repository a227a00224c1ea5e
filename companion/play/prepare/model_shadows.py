"""What a standing model hides from the camera, worked out for a humanoid of boxes and a pinhole."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
import shapely

from companion.core.plane.geometry import Outline, Point, Pose
from companion.play.userdata.settings import ModelKey
from vision.arrays import Floats
from vision.table.optics import square_corners

Eye = tuple[float, float, float]
"""Where the camera is, in the table's millimetres."""
TagPlace = tuple[Point, float]
"""A tag's offset from the middle of its base, forward and to the left, and its size."""
HUMANOID_MM = 125.0
TRUNK = (
    ((22, 26, 38), (0, 0, 87)),
    ((13, 12, 14), (0, 0, 116)),
    ((20, 28, 14), (0, 0, 64)),
    ((10, 20, 22), (-15, 0, 93)),
)
LEFT_LIMBS = (
    ((26, 13, 9), (2, 12, 5)),
    ((15, 13, 52), (0, 11, 34)),
    ((16, 15, 14), (0, 21, 100)),
    ((10, 9, 40), (0, 24, 74)),
)
"""The size and centre of each box of a humanoid that tall: forward, to its left and up."""
PLACES = (6, 4)
HEADINGS_DEG = range(0, 360, 30)
"""A base is tried at this many places along and across the play area, and in each of these directions."""


@dataclass(frozen=True)
class ModelSize:
    """A kind of thing that stands on a base."""

    key: ModelKey
    name: str
    height_mm: float
    width_mm: float
    """Across the shoulders."""


MODEL_SIZES = (
    ModelSize("counters", "Flat counters", 0, 0),
    ModelSize("32 mm", "32 mm figures", 32, 15),
    ModelSize("55 mm", "55 mm figures", 55, 25),
    ModelSize("1/144", "1/144 kits", 125, 60),
    ModelSize("1/100", "1/100 kits", 180, 85),
)
"""From the smallest to the largest."""


def _humanoid() -> Floats:
    """The eight corners of each box."""
    right_limbs = [(size, (ahead, -left, up)) for size, (ahead, left, up) in LEFT_LIMBS]
    boxes = np.array([*TRUNK, *LEFT_LIMBS, *right_limbs], float)
    corners: Floats = boxes[:, 1, None] + boxes[:, 0, None] * np.array(list(product((-0.5, 0.5), repeat=3)))
    return corners


def _on_table(points: Floats, poses: Sequence[Pose]) -> Floats:
    """For each pose, where points that are given forward and to the left of it lie."""
    x, y, heading_deg = np.array(poses).T.reshape(3, -1, *[1] * (points.ndim - 1))
    at = x + 1j * y + (points[..., 0] + 1j * points[..., 1]) * np.exp(1j * np.radians(heading_deg))
    return np.stack([at.real, at.imag], -1)


def shadows(model: ModelSize, poses: Sequence[Pose], eye: Eye) -> np.ndarray:
    """For each pose, the patch of table that each of the model's boxes hides."""
    corners = _humanoid() * model.height_mm / HUMANOID_MM
    lean = eye[2] / np.maximum(eye[2] - corners[..., 2:], 1.0)
    cast = eye[:2] + (_on_table(corners, poses) - eye[:2]) * lean
    hulls: np.ndarray = shapely.convex_hull(shapely.linestrings(cast))
    return hulls


def tag_squares(tags: Sequence[TagPlace], poses: Sequence[Pose]) -> np.ndarray:
    """For each pose of a base, the square of each of its tags."""
    offsets, sizes = map(np.array, zip(*tags, strict=True))
    corners = square_corners(offsets, np.zeros(len(tags)), sizes)
    return np.asarray(shapely.polygons(_on_table(corners, poses)))


@lru_cache(maxsize=64)
def share_seen(model: ModelSize, tags: tuple[TagPlace, ...], area: Outline, eye: Eye) -> float:
    """The share of places and directions in which a model leaves one of its base's tags wholly in view."""
    if not model.height_mm:
        return 1.0
    low, high = np.min(area, axis=0), np.max(area, axis=0)
    xs, ys = (np.linspace(*ends) for ends in zip(low, high, PLACES, strict=True))
    poses = [Pose(*pose) for pose in product(xs, ys, HEADINGS_DEG)]
    hidden = shapely.intersects(tag_squares(tags, poses)[:, :, None], shadows(model, poses, eye)[:, None])
    return float(np.mean(~np.all(np.any(hidden, axis=2), axis=1)))
