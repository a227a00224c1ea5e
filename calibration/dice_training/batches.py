"""Cutting scenes up, turned and relit, into what each network trains on."""

import cmath
import math
from collections.abc import Sequence

import cv2
import numpy as np

from calibration.dice_training.scenes import Label, Random, Scene
from vision.arrays import Floats, Grey
from vision.dice import inputs
from vision.dice.kinds import DieKind

TILE_PX = 80
NO_DIE_SHARE, GREY_SHARE = 0.25, 0.25


def _relit(grey: Grey, random: Random) -> Grey:
    levels = 255 * random.uniform(0.6, 1.1) * (np.arange(256) / 255) ** random.uniform(0.75, 1.3)
    return cv2.LUT(grey, np.minimum(levels, 255).astype(np.uint8))


def _centre(label: Label) -> complex:
    return complex(label.x_px, label.y_px)


def _anywhere(scene: Scene, random: Random) -> complex:
    return complex(*(random.uniform(0.05, 0.95, 2) * scene.grey.shape[::-1]))


def finder_batch(scenes: Sequence[Scene], random: Random) -> tuple[Floats, Floats]:
    """Tiles, and for each cell: how like a centre it is, its offset to one, and that die's width."""
    cells = TILE_PX // inputs.FINDER_STRIDE
    tiles = np.empty((len(scenes), 1, TILE_PX, TILE_PX), np.float32)
    wanted = np.zeros((len(scenes), 4, cells, cells), np.float32)
    rows, columns = np.indices((cells, cells))
    for scene, tile, truth in zip(scenes, tiles, wanted, strict=True):
        side_px = TILE_PX * scene.die_px / (inputs.FINDER_DIE_PX * math.exp(random.uniform(-0.5, 0.5)))
        middle = _anywhere(scene, random)
        if random.random() < 0.7:
            near = _centre(scene.labels[random.integers(len(scene.labels))])
            middle = near + side_px * complex(*random.uniform(-0.3, 0.3, 2))
        turn_deg = random.uniform(0, 360)
        cut = inputs.crop(scene.grey, middle.real, middle.imag, side_px, TILE_PX, turn_deg)
        tile[0] = inputs.for_finder(_relit(cut, random))
        for label in scene.labels:
            at = (_centre(label) - middle) / cmath.rect(side_px / cells, math.radians(turn_deg))
            across, down = at.real + (cells - 1) / 2 - columns, at.imag + (cells - 1) / 2 - rows
            width_cells = label.width_px * cells / side_px
            heat = np.exp(-(across**2 + down**2) / (2 * (0.2 * width_cells + 0.1) ** 2))
            heat[(abs(across) <= 0.5) & (abs(down) <= 0.5)] = 1
            width = np.full_like(heat, math.log(width_cells * inputs.FINDER_STRIDE / inputs.FINDER_DIE_PX))
            truth[:] = np.where(heat > truth[0], [heat, across, down, width], truth)
    return tiles, wanted


def _no_die(scene: Scene, random: Random) -> complex:
    """A place that is no die's centre. It is often beside one, or else the busiest of a few."""
    for _ in range(50):
        tries = [_anywhere(scene, random) for _ in range(3)]
        at = max(tries, key=lambda at: inputs.crop(scene.grey, at.real, at.imag, scene.die_px, 8).std())
        if random.random() < 0.3:
            near = scene.labels[random.integers(len(scene.labels))]
            at = _centre(near) + cmath.rect(near.width_px * random.uniform(0.5, 1), random.uniform(0, 7))
        if scene.is_clear_of_dice(at):
            return at
    return -100j


def _chroma(scene: Scene, at: complex, side_px: float, size: int, turn_deg: float, random: Random) -> Grey:
    """A crop's colour, with its hues turned, or now and then with none."""
    cut = inputs.crop(scene.chroma, at.real / 2 - 0.25, at.imag / 2 - 0.25, side_px / 2, size, turn_deg)
    strength = 0 if random.random() < GREY_SHARE else random.uniform(0.6, 1.2)
    return cv2.transform(cut, cv2.getRotationMatrix2D((128, 128), random.uniform(0, 360), strength))


def reader_batch(
    scenes: Sequence[Scene], random: Random, faces: list[tuple[DieKind, int]], shape: tuple[int, float]
) -> tuple[Floats, Floats]:
    """Crops, and for each: its class, whether it is cocked, and the move that would centre it."""
    size, widths = shape
    crops = np.empty((len(scenes), size, size, 3), np.uint8)
    wanted = np.zeros((len(scenes), 5), np.float32)
    for scene, cut, truth in zip(scenes, crops, wanted, strict=True):
        label = scene.labels[random.integers(len(scene.labels))]
        off = complex(*random.normal(0, 0.045 * widths, 2))
        zoom = random.normal(0, 0.11)
        width_px, turn_deg = label.width_px * math.exp(-zoom), random.uniform(0, 360)
        at = _centre(label) - off * cmath.rect(width_px, math.radians(turn_deg))
        truth[:] = len(faces), label.cocked, off.real, off.imag, zoom
        if random.random() < NO_DIE_SHARE:
            if scene.decoys and random.random() < 0.8:
                decoy = scene.decoys[random.integers(len(scene.decoys))]
                at, width_px = complex(decoy.x_px, decoy.y_px) + off * decoy.width_px, decoy.width_px
            else:
                at = _no_die(scene, random)
            width_px *= math.exp(random.normal(0, 0.15))
        elif label[:2] in faces:
            truth[0] = faces.index(label[:2])
        side_px = widths * width_px
        cut[..., 0] = _relit(inputs.crop(scene.grey, at.real, at.imag, side_px, size, turn_deg), random)
        cut[..., 1:] = _chroma(scene, at, side_px, size, turn_deg, random)
    return inputs.for_reader(crops), wanted
