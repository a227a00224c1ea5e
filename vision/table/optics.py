"""The camera model: a lens, where it hangs, and the rays between pixels and the table."""

from functools import lru_cache
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from vision.arrays import Floats
from vision.inputs import Typed

Positive = Annotated[float, Field(gt=0)]
Vector = tuple[float, float, float]


def _radial(distortion: tuple[float, ...], r2: Floats) -> Floats:
    k1, k2, _, _, k3, k4, k5, k6 = distortion
    scale: Floats = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)))
    return scale


@lru_cache(maxsize=8)
def _radii(distortion: tuple[float, ...]) -> tuple[Floats, Floats]:
    """Distorted against true radius, as far out as the one still grows with the other."""
    true = np.linspace(0, 3, 3001)
    bent = true * _radial(distortion, true * true)
    falls = np.flatnonzero(~(np.diff(bent) > 0))
    end = falls[0] + 1 if len(falls) else len(true)
    return bent[:end], true[:end]


class Lens(Typed):
    """OpenCV's pinhole model, for pictures of one size."""

    width: Annotated[int, Field(gt=0)]
    height: Annotated[int, Field(gt=0)]
    fx: Positive
    fy: Positive
    cx: float
    cy: float
    distortion: Annotated[tuple[float, ...], Field(min_length=8, max_length=8)] = (0.0,) * 8
    """k1, k2, p1, p2, k3, k4, k5, k6."""
    rms_px: float = 0.0

    @property
    def matrix(self) -> Floats:
        return np.array([[self.fx, 0, self.cx], [0, self.fy, self.cy], [0, 0, 1]])

    def _tangential(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        p1, p2 = self.distortion[2:4]
        return 2 * p1 * x * y + p2 * (3 * x * x + y * y), p1 * (x * x + 3 * y * y) + 2 * p2 * x * y

    @property
    def reach(self) -> float:
        """The distorted radius, in focal lengths, beyond which this model folds back on itself."""
        return float(_radii(self.distortion)[0][-1])

    def to_pixels(self, rays: Floats) -> Floats:
        """Pixels for rays given as (x/z, y/z)."""
        x, y = rays[..., 0], rays[..., 1]
        scale = _radial(self.distortion, np.minimum(x * x + y * y, _radii(self.distortion)[1][-1] ** 2))
        dx, dy = self._tangential(x, y)
        return np.stack([(x * scale + dx) * self.fx + self.cx, (y * scale + dy) * self.fy + self.cy], -1)

    def to_rays(self, pixels: Floats) -> Floats:
        """The inverse of `to_pixels`. OpenCV's own stops too early for a wide lens's corners."""
        bent_x, bent_y = (pixels[..., 0] - self.cx) / self.fx, (pixels[..., 1] - self.cy) / self.fy
        bent, true = _radii(self.distortion)
        x, y = bent_x, bent_y
        for _ in range(4 if any(self.distortion[2:4]) else 1):
            dx, dy = self._tangential(x, y)
            x, y = bent_x - dx, bent_y - dy
            radius = np.maximum(np.hypot(x, y), 1e-12)
            scale = np.interp(radius, bent, true) / radius
            x, y = x * scale, y * scale
        return np.stack([x, y], -1)


class Mount(Typed):
    """Where the camera is: the rotation from table to camera axes, and its place over the table."""

    rotation: Vector
    at_mm: Vector


def mount_from(rotation: Floats, at_mm: Floats) -> Mount:
    x, y, z = cv2.Rodrigues(rotation)[0].ravel().tolist()
    return Mount(rotation=(x, y, z), at_mm=tuple(at_mm.tolist()))


class Viewpoint:
    """A lens on a mount."""

    def __init__(self, lens: Lens, mount: Mount) -> None:
        self.lens, self.mount = lens, mount
        self.rotation: Floats = cv2.Rodrigues(np.array(mount.rotation))[0]
        self.at_mm: Floats = np.array(mount.at_mm)

    def to_pixels(self, points_mm: Floats, height_mm: Floats | float = 0.0) -> Floats:
        z = np.broadcast_to(height_mm, points_mm.shape[:-1])[..., None]
        seen = (np.concatenate([points_mm, z], -1) - self.at_mm) @ self.rotation.T
        return self.lens.to_pixels(seen[..., :2] / np.maximum(seen[..., 2:], 1e-6))

    def to_table(self, pixels: Floats, height_mm: Floats | float = 0.0) -> Floats:
        """Where each pixel's ray meets the level plane at `height_mm`."""
        rays = self.lens.to_rays(pixels)
        along = rays @ self.rotation[:2] + self.rotation[2]
        reach = (height_mm - self.at_mm[2]) / np.minimum(along[..., 2], -1e-6)
        points: Floats = self.at_mm[:2] + along[..., :2] * reach[..., None]
        return points

    def px_per_mm(self, points_mm: Floats) -> Floats:
        """The picture's scale at each point, in its less favourable direction."""
        here = self.to_pixels(points_mm)
        steps = [self.to_pixels(points_mm + step) - here for step in np.eye(2)]
        scale: Floats = np.linalg.norm(steps, axis=-1).min(axis=0)
        return scale


def square_corners(centre: Floats, heading_deg: Floats | float, size_mm: Floats | float) -> Floats:
    """A tag's corners on the table, in detection order: top left, then clockwise."""
    angle = np.radians(heading_deg)
    half = np.asarray(size_mm)[..., None] / 2
    up = np.stack([np.cos(angle), np.sin(angle)], -1) * half
    right = np.stack([up[..., 1], -up[..., 0]], -1)
    corners: Floats = centre[..., None, :] + np.stack([up - right, up + right, right - up, -up - right], -2)
    return corners


def square_pose(corners: Floats) -> tuple[Floats, Floats, Floats]:
    """The centre, heading and side of the square that best fits each set of four corners."""
    a, b, c, d = np.moveaxis(corners, -2, 0)
    up, right = (a + b - c - d) / 2, (b + c - a - d) / 2
    x, y = (up[..., 0] - right[..., 1]) / 2, (up[..., 1] + right[..., 0]) / 2
    return corners.mean(axis=-2), np.degrees(np.arctan2(y, x)) % 360, np.hypot(x, y)


def turn_deg(start: float, end: float) -> float:
    """The shorter turn from one heading to another; counter-clockwise is positive."""
    return (end - start + 180) % 360 - 180
