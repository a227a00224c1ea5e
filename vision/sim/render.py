"""Drawing a scene as a camera would: through the lens, in linear light, then blur and gamma."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Box, Floats, Grey
from vision.sim.projector import Beam
from vision.sim.room import REAL_ROOM, Exposures, Room
from vision.sim.things import Sheet, Thing
from vision.table.optics import Viewpoint

GRID_PX = 8


@dataclass(frozen=True)
class Light:
    level: float = 1.0
    noise: float = 1.5
    """In grey levels."""
    blur_px: float = 0.8
    shade: float = 1.0
    """The light that is left on the shadowed side of the table."""
    glare: float = 0.0


LIGHTS = {
    "even": Light(),
    "dim": Light(level=0.08, noise=4.5),
    "harsh": Light(shade=0.12, glare=0.45),
    "soft": Light(blur_px=1.7),
}


class Renderer:
    """One camera over a table. Only what changed since the last frame is drawn again."""

    def __init__(
        self, view: Viewpoint, light: Light = LIGHTS["even"], seed: int = 0, room: Room = REAL_ROOM
    ) -> None:
        self.view, self._light = view, light
        self._random = np.random.default_rng(seed)
        self._size = width, height = view.lens.width, view.lens.height
        y, x = (np.mgrid[: -(-height // GRID_PX), : -(-width // GRID_PX)] + 0.5) * GRID_PX - 0.5
        pixels = np.dstack([x, y])
        rays, table_mm = view.lens.to_rays(pixels), view.to_table(pixels)
        self._rays = rays
        self._table_mm = table_mm
        self._beam: Beam | None = None
        self._surface = (_mat if room.mat else _wood)(_enlarged(table_mm, (0, 0, width, height)))
        edge = (x / width - self._random.uniform(0.5, 0.7)) + (y / height - 0.5) * self._random.uniform(
            -0.4, 0.4
        )
        shadow = 1 + (light.shade - 1) * (0.5 + 0.5 * np.tanh(edge * 60))
        self._lit = light.level * shadow / (1 + 0.5 * (rays**2).sum(axis=2))
        spot = np.array(self._size) * self._random.uniform(0.25, 0.5, 2)
        self._glare = light.glare * np.exp(-((pixels - spot) ** 2).sum(axis=2) / (0.11 * width) ** 2)
        self._drawn: dict[Thing, list[tuple[Sheet, Box]]] = {}
        self._clean = np.empty((height, width), np.uint8)
        self._exposures = Exposures(self._clean, room, light.noise, self._random)
        self._blank = True

    def frame(self, things: Sequence[Thing], beam: Beam | None = None) -> Grey:
        self._blank |= beam is not self._beam
        self._beam = beam
        drawn = {thing: self._drawn.get(thing) or self._placed(thing) for thing in things}
        changed = [(drawn | self._drawn)[thing] for thing in drawn.keys() ^ self._drawn.keys()]
        self._drawn = drawn
        for box in [(0, 0, *self._size)] if self._blank else [_around(sheets) for sheets in changed]:
            self._develop(box)
        self._blank = False
        return self._exposures.next()

    def _placed(self, thing: Thing) -> list[tuple[Sheet, Box]]:
        placed = []
        for sheet in thing.sheets():
            share = np.linspace(0, 1, 9)[:, None, None]
            rim = (sheet.corners * share + np.roll(sheet.corners, 1, axis=0) * (1 - share)).reshape(-1, 3)
            pixels = self.view.to_pixels(rim[:, :2], rim[:, 2])
            (x0, y0), (x1, y1) = pixels.min(axis=0) - 2, pixels.max(axis=0) + 3
            placed.append((sheet, (int(x0), int(y0), int(x1), int(y1))))
        return placed

    def _develop(self, box: Box) -> None:
        reach = int(4 * self._light.blur_px) + 1
        inner = _overlap(box, (0, 0, *self._size), reach)
        outer = _overlap(box, (0, 0, *self._size), 2 * reach)
        if not inner or not outer:
            return
        scene = self._surface[_rows_columns(outer)].copy()
        layers = [layer for layers in self._drawn.values() for layer in layers]
        projected = self._beam.on_table(_enlarged(self._table_mm, outer)) if self._beam else None
        for sheet, bounds in sorted(layers, key=lambda layer: float(layer[0].frame[2, 2])):
            if part := _overlap(bounds, outer):
                within = _rows_columns(part, outer)
                texels, cover = self._paint(sheet, _enlarged(self._rays, part), scene[within])
                if self._beam and projected is not None:
                    projected[within] += cover * (
                        self._beam.on_plane(sheet.frame, texels) - projected[within]
                    )
        lit = _enlarged(self._lit, outer) if projected is None else _enlarged(self._lit, outer) + projected
        light = scene * lit + _enlarged(self._glare, outer)
        light = cv2.GaussianBlur(light, (0, 0), self._light.blur_px)[_rows_columns(inner, outer)]
        self._clean[_rows_columns(inner)] = cv2.convertScaleAbs(
            cv2.pow(np.maximum(light, 1e-6), 1 / 2.2), alpha=255
        )
        self._exposures.changed(inner)

    def _paint(self, sheet: Sheet, rays: Floats, scene: Floats) -> tuple[Floats, Floats]:
        """Paints a sheet. Returns, for each pixel, its place on the sheet and how far the sheet covers it."""
        to_camera = self.view.rotation @ (sheet.frame - np.outer(self.view.at_mm, [0, 0, 1]))
        texels = cv2.perspectiveTransform(np.ascontiguousarray(rays), np.linalg.inv(to_camera))
        texels_a_pixel = abs(to_camera[2, 2]) / self.view.lens.fx / float(np.linalg.norm(sheet.frame[:, 0]))
        texture = sheet.texture
        if texels_a_pixel > 1:
            texture = cv2.GaussianBlur(texture, (0, 0), 0.4 * texels_a_pixel)
        seen = cv2.remap(texture, texels[..., 0], texels[..., 1], cv2.INTER_LINEAR)
        scene *= 1 - seen[..., 1]
        scene += seen[..., 0]
        return texels, seen[..., 1]


def _wood(table_mm: Floats) -> Floats:
    return 0.22 + 0.07 * _blotches(table_mm, (40, 2))


def _mat(table_mm: Floats) -> Floats:
    """A printed gaming mat: gravel and scrub."""
    grit = sum(_blotches(table_mm, (size_mm, size_mm)) for size_mm in (45, 6, 1.3))
    return np.clip(0.2 + 0.13 * grit, 0.02, 0.5)


def _blotches(table_mm: Floats, size_mm: tuple[float, float]) -> Floats:
    # The table is the same whatever the seed, so that a second camera sees the same one.
    spots = cv2.GaussianBlur(np.random.default_rng(0).standard_normal((512, 512), np.float32), (0, 0), 1.0)
    x, y = table_mm[..., 0] / size_mm[0], table_mm[..., 1] / size_mm[1]
    return cv2.remap(spots, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def _enlarged(coarse: Floats, box: Box) -> Floats:
    """One part of a smooth map, at full size. Keeping them all whole would take 45 MB."""
    x0, y0 = (max(edge // GRID_PX - 1, 0) for edge in box[:2])
    part = coarse[y0 : box[3] // GRID_PX + 2, x0 : box[2] // GRID_PX + 2].astype(np.float32)
    full = cv2.resize(part, None, fx=GRID_PX, fy=GRID_PX, interpolation=cv2.INTER_LINEAR)
    return full[_rows_columns(box, (x0 * GRID_PX, y0 * GRID_PX, 0, 0))]


def _around(layers: list[tuple[Sheet, Box]]) -> Box:
    x0, y0, x1, y1 = zip(*(box for _, box in layers), strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def _overlap(box: Box, limit: Box, grow: int = 0) -> Box | None:
    x0, y0 = max(box[0] - grow, limit[0]), max(box[1] - grow, limit[1])
    x1, y1 = min(box[2] + grow, limit[2]), min(box[3] + grow, limit[3])
    return (x0, y0, x1, y1) if x0 < x1 and y0 < y1 else None


def _rows_columns(box: Box, within: Box = (0, 0, 0, 0)) -> tuple[slice, slice]:
    return slice(box[1] - within[1], box[3] - within[1]), slice(box[0] - within[0], box[2] - within[0])
