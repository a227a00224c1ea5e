"""What can lie on the simulated table. Everything is made of flat sheets placed in space."""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import cv2
import numpy as np

from vision.arrays import Floats
from vision.tags.codes import black_cells

INK, PAPER, SKIN = 0.04, 0.85, 0.42
TEXELS_A_CELL = 16
TAB_SHADOW_MM = 13 - 4j
Point = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Sheet:
    texture: Floats
    """Rows by columns by (reflectance times cover, cover)."""
    frame: Floats
    """Columns: one texel rightward, one texel downward, and the first texel's centre, in table space."""

    @property
    def corners(self) -> Floats:
        rows, columns = self.texture.shape[:2]
        points: Floats = (
            np.array([[0, 0, 1], [columns, 0, 1], [columns, rows, 1], [0, rows, 1]]) @ self.frame.T
        )
        return points


def sheet_at(texture: Floats, texel_mm: float, centre: Floats, axes: Floats) -> Sheet:
    """A sheet centred on a point, with the first two columns of `axes` as its right and its up."""
    right, down = axes[:, 0] * texel_mm, -axes[:, 1] * texel_mm
    first = centre - right * (texture.shape[1] - 1) / 2 - down * (texture.shape[0] - 1) / 2
    return Sheet(texture, np.column_stack([right, down, first]))


def opaque(reflectance: Floats) -> Floats:
    """A texture with a clear rim, so that its edge is smooth."""
    texture = np.dstack([reflectance, np.ones_like(reflectance)]).astype(np.float32)
    return np.pad(texture, ((8, 8), (8, 8), (0, 0)))


@lru_cache(maxsize=256)
def _tag_texture(dictionary: str, tag: int, disc_cells: float) -> Floats:
    cells = np.pad(black_cells(dictionary)[tag], 1)
    square = opaque(np.kron(np.where(cells, INK, PAPER), np.ones((TEXELS_A_CELL, TEXELS_A_CELL))))
    radius = disc_cells * TEXELS_A_CELL / 2
    texture = np.pad(square, [(max(int(radius) + 8 - len(square) // 2, 0),) * 2] * 2 + [(0, 0)])
    y, x = np.indices(texture.shape[:2]) - (len(texture) - 1) / 2
    texture[(np.hypot(x, y) < radius) & (texture[..., 1] == 0)] = (0.45, 1)
    return texture


@dataclass(frozen=True)
class Tag:
    """A printed tag with its white margin, on a disc if `base_mm` is given."""

    dictionary: str
    id: int
    size_mm: float
    x_mm: float
    y_mm: float
    heading_deg: float = 90
    height_mm: float = 0
    base_mm: float = 0

    def sheets(self) -> list[Sheet]:
        cell_mm = self.size_mm / black_cells(self.dictionary).shape[1]
        texture = _tag_texture(self.dictionary, self.id, round(self.base_mm / cell_mm, 2))
        axes = cv2.Rodrigues(np.array([0, 0, np.radians(self.heading_deg - 90)]))[0]
        return [
            sheet_at(texture, cell_mm / TEXELS_A_CELL, np.array([self.x_mm, self.y_mm, self.height_mm]), axes)
        ]


@dataclass(frozen=True)
class Block:
    """A book, a cup or a hand: an outline raised from `bottom_mm` to `top_mm`."""

    outline: tuple[Point, ...]
    top_mm: float
    reflectance: float
    bottom_mm: float = 0

    def sheets(self) -> list[Sheet]:
        points = np.array(self.outline)
        low, high = points.min(axis=0) - 4, points.max(axis=0) + 4
        cover = np.zeros(np.ceil(high - low).astype(int)[::-1], np.uint8)
        cv2.fillPoly(cover, [np.round((points - low) * 16).astype(np.int32)], (1,), shift=4)
        heights = np.linspace(self.bottom_mm, self.top_mm, int((self.top_mm - self.bottom_mm) / 6) + 1)[:-1]
        wall, top = (
            np.dstack([cover * shade * self.reflectance, cover]).astype(np.float32) for shade in (0.7, 1)
        )
        layers = [(wall, float(z)) for z in heights] + [(top, self.top_mm)]
        return [
            Sheet(texture, np.array([[1, 0, low[0]], [0, 1, low[1]], [0, 0, z]])) for texture, z in layers
        ]


@dataclass(frozen=True, eq=False)
class Held:
    """A page held in the air, such as the calibration board."""

    sheet: Sheet

    def sheets(self) -> list[Sheet]:
        return [self.sheet]


@dataclass(frozen=True)
class Shadow:
    """It darkens whatever lies under `height_mm`."""

    outline: tuple[Point, ...]
    height_mm: float
    darkness: float
    soft_mm: float

    def sheets(self) -> list[Sheet]:
        texel_mm, points = max(self.soft_mm / 2, 0.5), np.array(self.outline)
        low, high = points.min(axis=0) - 3 * self.soft_mm - 1, points.max(axis=0) + 3 * self.soft_mm + 1
        cover = np.zeros(np.ceil((high - low) / texel_mm).astype(int)[::-1], np.float32)
        cv2.fillPoly(cover, [np.round((points - low) / texel_mm).astype(np.int32)], (self.darkness,))
        cover = cv2.GaussianBlur(cover, (0, 0), self.soft_mm / texel_mm)
        frame = np.array([[texel_mm, 0, low[0]], [0, texel_mm, low[1]], [0, 0, self.height_mm]])
        return [Sheet(np.dstack([np.zeros_like(cover), cover]), frame)]


class Thing(Protocol):
    """Anything that can be drawn. It must not change, and must be hashable."""

    def sheets(self) -> list[Sheet]: ...


def tab_shadow(tag: Tag) -> Shadow:
    """What a low lamp casts from the grip tab at the back of a counter."""
    back = complex(tag.x_mm, tag.y_mm) - cmath.rect(tag.base_mm / 2, math.radians(tag.heading_deg))
    across = cmath.rect(7, math.radians(tag.heading_deg + 90))
    corners = (back - across, back + across, back + across + TAB_SHADOW_MM, back - across + TAB_SHADOW_MM)
    return Shadow(tuple((at.real, at.imag) for at in corners), tag.height_mm + 0.01, 0.6, 0.8)


def hand_shadow(hand: Block) -> Shadow:
    return Shadow(tuple((x_mm + 30, y_mm - 10) for x_mm, y_mm in hand.outline), hand.top_mm - 1, 0.4, 6)


def circle(x_mm: float, y_mm: float, radius_mm: float) -> tuple[Point, ...]:
    angles = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    return tuple((x_mm + radius_mm * float(np.cos(a)), y_mm + radius_mm * float(np.sin(a))) for a in angles)


def hand(x_mm: float, y_mm: float, from_y_mm: float) -> Block:
    """A hand over a point, on an arm that reaches in from the near side."""
    palm = [(x, y) for x, y in circle(x_mm, y_mm, 48) if y >= y_mm]
    arm = [(x_mm - 30, y_mm - 70), (x_mm - 36, from_y_mm), (x_mm + 36, from_y_mm), (x_mm + 30, y_mm - 70)]
    return Block((*palm, *arm), 45, SKIN, bottom_mm=45)
