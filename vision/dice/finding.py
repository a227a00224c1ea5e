"""Finding where dice may be: what has changed in a picture, and the top faces in that."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Box, Grey
from vision.dice import inputs, networks

LEAST_SCORE = 0.2
"""The finder is generous, since the reader turns down what is no die."""
TILE_PX, TILE_OVERLAP_PX = 448, 32
"""Large pictures go through the finder in tiles, which keeps its memory small."""
CHANGE_CELLS_A_DIE = 12
"""Cells must be finer than pips, or a die that lands where another lay would be no change."""
LEAST_CHANGE = 0.25
"""About three times what a shaking camera and a flickering lamp make of a still table."""


class Candidate(NamedTuple):
    x_px: float
    y_px: float
    width_px: float
    score: float


def changed_boxes(grey: Grey, before: Grey, die_px: float) -> list[Box]:
    """Boxes round whatever is lighter or darker than anything that was beside it, so shake does not count."""
    step = max(round(die_px / CHANGE_CELLS_A_DIE), 1)
    size = (max(grey.shape[1] // step, 1), max(grey.shape[0] // step, 1))
    now, then = (
        inputs.for_finder(
            cv2.resize(picture[: size[1] * step, : size[0] * step], size, interpolation=cv2.INTER_AREA)
        )
        for picture in (grey, before)
    )
    near = np.ones((3, 3), np.uint8)
    beyond = np.maximum(now - cv2.dilate(then, near), cv2.erode(then, near) - now)
    changed = (cv2.blur(beyond.clip(0), (5, 5)) > LEAST_CHANGE).astype(np.uint8)
    reach = 2 * round(1.6 * die_px / step) + 1
    grown = cv2.dilate(changed, np.ones((reach, reach), np.uint8))
    outlines, _ = cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    rectangles = (cv2.boundingRect(outline) for outline in outlines)
    return [(x * step, y * step, (x + w) * step, (y + h) * step) for x, y, w, h in rectangles]


def candidates(grey: Grey, box: Box, die_px: float, least_score: float = LEAST_SCORE) -> Iterator[Candidate]:
    left, top, right, bottom = box
    part = grey[top:bottom, left:right]
    stride = inputs.FINDER_STRIDE
    zoom = inputs.FINDER_DIE_PX / die_px
    size = [max(round(side * zoom / stride), 2) * stride for side in part.shape[::-1]]
    small = cv2.resize(part, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR)
    contrast = inputs.for_finder(small)
    for tile_top in range(0, size[1], TILE_PX):
        for tile_left in range(0, size[0], TILE_PX):
            x0, y0 = max(tile_left - TILE_OVERLAP_PX, 0), max(tile_top - TILE_OVERLAP_PX, 0)
            x1, y1 = (start + TILE_PX + TILE_OVERLAP_PX for start in (tile_left, tile_top))
            score, across, down, width = networks.run("finder", contrast[None, None, y0:y1, x0:x1])[0]
            score = 1 / (1 + np.exp(-score.clip(-30)))
            peaks = (score >= cv2.dilate(score, np.ones((3, 3), np.uint8))) & (score > least_score)
            for row, column in np.argwhere(peaks).tolist():
                x, y = x0 + stride * column, y0 + stride * row
                if 0 <= x - tile_left < TILE_PX and 0 <= y - tile_top < TILE_PX:
                    yield Candidate(
                        left
                        + float(x + stride * (0.5 + across[row, column])) * part.shape[1] / size[0]
                        - 0.5,
                        top + float(y + stride * (0.5 + down[row, column])) * part.shape[0] / size[1] - 0.5,
                        die_px * float(np.exp(width[row, column])),
                        float(score[row, column]),
                    )
