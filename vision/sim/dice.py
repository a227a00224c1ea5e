"""Dice as a camera sees them, for the simulated table and for training the networks that read them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count, product
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Floats
from vision.dice.kinds import DieKind
from vision.sim.things import Point, Shadow, Sheet, circle, sheet_at
from vision.table.optics import Viewpoint

SPRITE_WIDTHS = 2.4
"""A sprite's side, in widths of its die. The top face's centre is in its middle."""
WIDTH = {DieKind.D6: 2.0, DieKind.FUDGE: 2.0, DieKind.D8: 2.7, DieKind.D20: 2.3}
"""How wide each kind looks, where 1 is from its centre to a face."""
NUMERAL_HEIGHT = {DieKind.D8: 0.95, DieKind.D20: 0.46}
GLYPH_PX, GLYPH_HEIGHTS = 96, 2.4
COLOURS = ((0.78, 0.03), (0.03, 0.78), (0.16, 0.78), (0.55, 0.03))
"""The body and marks of white, black, red and yellow dice, in grey."""
NUMBERED_MM = 30.0
"""The simulated table's d8s and d20s are large ones, since its picture is too small for the usual size."""
CLEAR_MM = 55.0


@dataclass(frozen=True)
class Style:
    """How one make of die differs from another, apart from its colours."""

    roundness: float = 0.1
    mark: float = 1.0
    """The size of its pips, the thickness of its bars or the height of its numerals, against the usual."""
    spread: float = 1.0
    """The same, for the distance between its pips, the length of its bars or the width of its numerals."""
    single_pip: float = 1.0
    """Some dice have a much larger pip on the one."""
    font: str = ""
    underlined: bool = False
    """Whether 6 and 9 have a line under them. Otherwise they have a dot."""


@dataclass(frozen=True, eq=False)
class Sprite:
    cover: Floats
    ink: Floats
    normals: Floats
    """Rows by columns by (right, up the picture, off the table)."""

    def lit(self, body: Floats | float, ink: float, lamp: Floats, ambient: float) -> Floats:
        """The light that it sends back, where a flat white top sends 1."""
        shade = ambient * (0.65 + 0.35 * self.normals[..., 2])
        shade += (1 - ambient) * np.maximum(cv2.transform(self.normals, lamp[None]), 0) / lamp[2]
        light: Floats = (body + (ink - body) * self.ink) * shade
        return light


@cache
def _faces(kind: DieKind) -> Floats:
    """Each face's right, up and outward directions, with the first face on top."""
    golden = (1 + 5**0.5) / 2
    normals = np.array(list(product((1.0, -1.0), repeat=3)))
    if kind is DieKind.D20:
        ring = [(0, a / golden, b * golden) for a, b in product((1, -1), repeat=2)]
        normals = np.vstack([normals, *(np.roll(ring, turn, axis=1) for turn in range(3))])
    elif kind is not DieKind.D8:
        normals = np.vstack([np.eye(3), -np.eye(3)])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    # A numeral stands on the edge that its face shares with a neighbour.
    neighbours = normals[np.argsort(normals @ normals.T, axis=1)[:, -2]]
    rights = np.cross(normals, neighbours)
    rights /= np.linalg.norm(rights, axis=1, keepdims=True)
    frames: Floats = np.stack([rights, np.cross(normals, rights), normals], axis=1)
    upright: Floats = frames @ frames[0].T
    return upright


@lru_cache(maxsize=1024)
def _glyph(number: int, font: str, underlined: bool) -> Floats:
    height_px = GLYPH_PX / GLYPH_HEIGHTS
    size = 1.38 * height_px
    face = ImageFont.truetype(font, size) if font else ImageFont.load_default(size)
    picture = Image.new("L", (GLYPH_PX, GLYPH_PX))
    draw = ImageDraw.Draw(picture)
    middle, foot = GLYPH_PX / 2, (GLYPH_PX + height_px) / 2
    draw.text((middle, foot), str(number), 255, face, "ms", stroke_width=0 if font else 1)
    if number in (6, 9) and underlined:
        draw.rectangle((middle - 12, foot + 4, middle + 12, foot + 8), 255)
    elif number in (6, 9):
        draw.ellipse((middle + 15, foot - 7, middle + 23, foot + 1), 255)
    return cv2.GaussianBlur(np.asarray(picture, np.float32) / 255, (0, 0), 0.8)


def _ink(kind: DieKind, face: int, style: Style, x: Floats, y: Floats) -> Floats:
    """How much of each point of one face is inked."""
    if kind.is_numbered:
        zoom = GLYPH_PX / (GLYPH_HEIGHTS * NUMERAL_HEIGHT[kind] * style.mark)
        columns, rows = (GLYPH_PX / 2 + zoom * along[None] for along in (x / style.spread, 0.04 - y))
        glyph = _glyph(face, style.font, style.underlined)
        inked: Floats = cv2.remap(glyph, columns.astype("f"), rows.astype("f"), cv2.INTER_LINEAR)[0]
        return inked
    depths = [np.full_like(x, -1)]
    if kind is DieKind.FUDGE:
        length, thickness = 0.56 * style.spread, 0.13 * style.mark
        bars = {0: [], -1: [(length, thickness)], 1: [(length, thickness), (thickness, length)]}[face]
        depths += [np.minimum(across - abs(x), up - abs(y)) for across, up in bars]
    else:
        pairs = [(1, 1), (1, -1), (1, 0)][: face // 2]
        spots = [(way * a / 2, way * b / 2) for a, b in pairs for way in (style.spread, -style.spread)]
        radius = 0.18 * style.mark * (style.single_pip if face == 1 else 1)
        depths += [radius - np.hypot(x - a, y - b) for a, b in spots + [(0, 0)] * (face % 2)]
    marked: Floats = np.clip(np.max(depths, axis=0) / 0.07 + 0.5, 0, 1)
    return marked


def _numbering(kind: DieKind, top: int, random: np.random.Generator) -> list[int]:
    others = [face for face in kind.faces if face != top and (kind is not DieKind.D6 or face != 7 - top)]
    others = random.permutation(others).tolist()
    if kind.is_numbered:
        return [top, *others]
    a, b = others[0], next(n for n in others[1:] if kind is DieKind.FUDGE or n != 7 - others[0])
    return [top, a, b, top, *((7 - a, 7 - b) if kind is DieKind.D6 else (a, b))]


def sprite(
    kind: DieKind, face: int, style: Style, turn: Floats, slant: complex, size: int, seed: int = 0
) -> Sprite:
    """A die that has been turned by a rotation matrix. A point of height 1 seems `slant` from its foot."""
    frames = (_faces(kind) @ turn.T).astype(np.float32)
    planes = frames[:, 2]
    steps = ((np.arange(size) - (size - 1) / 2) * SPRITE_WIDTHS * WIDTH[kind] / size).astype(np.float32)
    x, y = np.meshgrid(steps, -steps)
    ray = np.array([slant.real, slant.imag, -1], np.float32)
    points = np.stack([x.ravel(), y.ravel(), np.zeros(size**2, np.float32)]) + planes[0, :, None]
    closing = planes @ ray
    facing = closing < -1e-3
    # Arrays have a row for each axis or face, and a column for each pixel.
    points += ray[:, None] * ((1 - planes[facing] @ points) / closing[facing, None]).max(axis=0)
    near = np.flatnonzero((planes @ points).max(axis=0) < 1.001)
    points = points[:, near]
    # A soft maximum of the faces' distances rounds the edges. Newton's method walks each ray onto it.
    for _ in range(5):
        distances = planes @ points - 1
        furthest = distances.max(axis=0)
        weights = np.exp(np.maximum((distances - furthest) / np.float32(style.roundness), -20))
        gap = furthest + style.roundness * np.log(weights.sum(axis=0))
        normals = planes.T @ weights / weights.sum(axis=0)
        points += ray[:, None] * np.clip(gap / np.maximum(-(ray @ normals), 0.05), -0.3, 0.3)
    layers = np.zeros((size**2, 5), np.float32)
    layers[:, 4] = 1
    layers[near, 0] = gap < 0.02
    layers[near, 2:] = (normals / np.maximum(np.linalg.norm(normals, axis=0), 1e-6)).T
    on_face = distances.argmax(axis=0)
    for index, number in enumerate(_numbering(kind, face, np.random.default_rng(seed))):
        if (chosen := on_face == index).any():
            layers[near[chosen], 1] = _ink(kind, number, style, *(frames[index, :2] @ points[:, chosen]))
    square = layers.reshape(size, size, 5)
    return Sprite(square[..., 0], square[..., 1], square[..., 2:])


def turned(heading_deg: float, lean_deg: float = 0, lean_about_deg: float = 0) -> Floats:
    """A die's rotation matrix. A cocked one leans about a level axis."""
    about = math.radians(lean_about_deg)
    lean = cv2.Rodrigues(math.radians(lean_deg) * np.array([math.cos(about), math.sin(about), 0]))[0]
    rotation: Floats = cv2.Rodrigues(np.array([0, 0, math.radians(heading_deg)]))[0] @ lean
    return rotation


@dataclass(frozen=True)
class SimDie:
    """A die on the simulated table, drawn for a camera at `camera_mm`."""

    kind: DieKind
    face: int
    x_mm: float
    y_mm: float
    heading_deg: float
    camera_mm: tuple[float, float, float]
    width_mm: float = 16.0
    body: float = 0.75
    ink: float = 0.04
    lean_deg: float = 0.0

    def sheets(self) -> list[Sheet]:
        top_mm = 2 * self.width_mm / WIDTH[self.kind]
        x_mm, y_mm, z_mm = self.camera_mm
        slant = complex(self.x_mm - x_mm, self.y_mm - y_mm) / (z_mm - top_mm)
        style = Style(roundness=0.03 if self.kind.is_numbered else 0.1)
        size = 160 if self.kind.is_numbered else 96
        drawn = sprite(self.kind, self.face, style, turned(self.heading_deg, self.lean_deg), slant, size)
        light = drawn.lit(self.body, self.ink, np.array([-0.4, 0.15, 0.9]), 0.5)
        texture = np.dstack([light * drawn.cover, drawn.cover]).astype(np.float32)
        centre = np.array([self.x_mm, self.y_mm, top_mm])
        shadow = Shadow(circle(self.x_mm + 4, self.y_mm - 1.5, 0.6 * self.width_mm), top_mm - 1, 0.45, 1.5)
        return [*shadow.sheets(), sheet_at(texture, SPRITE_WIDTHS * self.width_mm / size, centre, np.eye(3))]


def thrown(
    kinds: Sequence[DieKind], luck: Random, view: Viewpoint, area_mm: Floats, keep_off: Sequence[Point]
) -> list[SimDie]:
    """Dice of any colours, which land near one another within some bounds, clear of the pieces."""
    (left, near), (right, far) = area_mm.min(axis=0) + CLEAR_MM, area_mm.max(axis=0) - CLEAR_MM
    aim = luck.uniform(left, right), luck.uniform(near, far)
    x_mm, y_mm, z_mm = view.at_mm.tolist()
    dice: list[SimDie] = []
    for kind in kinds:
        for tries in count():
            at = luck.gauss(aim[0], 40 + tries), luck.gauss(aim[1], 40 + tries)
            is_inside = left < at[0] < right and near < at[1] < far
            is_clear = all(math.dist(at, other) > CLEAR_MM - tries / 10 for other in keep_off)
            if is_inside and is_clear and all(math.dist(at, (d.x_mm, d.y_mm)) > 2 * d.width_mm for d in dice):
                break
        body, ink = luck.choice(COLOURS)
        width_mm = NUMBERED_MM if kind.is_numbered else luck.choice((14, 16, 16, 19))
        face, heading_deg = luck.choice(kind.faces), luck.uniform(0, 360)
        dice.append(SimDie(kind, face, *at, heading_deg, (x_mm, y_mm, z_mm), width_mm, body, ink))
    return dice
