"""The troubles of a real room, and the frames that a camera in it makes of a clean picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Box, Floats, Grey

TAKES = 7
"""Shaking and compressing a whole frame is slow, so this many are kept up to date and shown in turn."""
JPEG_BLOCK_PX = 8
NOISE_SPARE_PX = 64
BANDS, BAND_ROLL = 3, 0.37
"""How many bands of light cross the picture, and the share of one by which they roll each frame."""


@dataclass(frozen=True)
class Room:
    shake_px: float = 0.0
    """The standard deviation, each way."""
    bands: float = 0.0
    """How much a flickering lamp brightens and darkens rows, as a share."""
    jpeg_quality: int | None = None
    shadows: bool = False
    mat: bool = False
    onlooker: bool = False
    """Someone sways at the picture's left edge, and their shadow falls on the table."""


QUIET_ROOM = Room()
REAL_ROOM = Room(shake_px=0.4, bands=0.08, jpeg_quality=55, shadows=True, mat=True, onlooker=True)


class Exposures:
    """Frames of `clean`, which its owner draws on and reports the changes to."""

    def __init__(self, clean: Grey, room: Room, noise: float, random: np.random.Generator) -> None:
        self._clean = clean
        self._room = room
        self._random = random
        rows, columns = clean.shape
        grain = np.round(
            noise * random.standard_normal((rows + NOISE_SPARE_PX, columns + NOISE_SPARE_PX), "f")
        )
        # OpenCV adds unsigned bytes to each other many times faster than it adds signed ones to them.
        self._lighter, self._darker = (np.clip(part, 0, 255).astype(np.uint8) for part in (grain, -grain))
        self._shakes_px = random.normal(0, room.shake_px, (TAKES, 2))
        self._grain_at = random.integers(NOISE_SPARE_PX, size=(TAKES, 2))
        self._takes = [np.empty_like(clean) for _ in range(TAKES)]
        self._stale: list[list[Box]] = [[] for _ in range(TAKES)]
        self._frame = -1

    def changed(self, box: Box) -> None:
        for boxes in self._stale if self._needs_takes else ():
            near = [old for old in boxes if _touch(old, box)]
            left, top, right, bottom = zip(box, *near, strict=True)
            boxes[:] = [old for old in boxes if old not in near]
            boxes.append((min(left), min(top), max(right), max(bottom)))

    @property
    def _needs_takes(self) -> bool:
        return bool(self._room.shake_px or self._room.jpeg_quality or self._room.onlooker)

    def next(self) -> Grey:
        self._frame += 1
        if not self._needs_takes:
            return self._banded(self._grainy(self._clean, *self._random.integers(NOISE_SPARE_PX, size=2)))
        take = self._frame % TAKES
        while self._stale[take]:
            self._expose(take, self._stale[take].pop())
        return self._banded(self._takes[take])

    def _expose(self, take: int, box: Box) -> None:
        rows, columns = self._clean.shape
        left, top = (max(edge // JPEG_BLOCK_PX - 1, 0) * JPEG_BLOCK_PX for edge in box[:2])
        right, bottom = ((edge // JPEG_BLOCK_PX + 2) * JPEG_BLOCK_PX for edge in box[2:])
        width, height = min(right, columns) - left, min(bottom, rows) - top
        x, y = self._shakes_px[take] + (left + (width - 1) / 2, top + (height - 1) / 2)
        part: Grey = cv2.getRectSubPix(self._clean, (width, height), (x, y))
        if self._room.onlooker and left < columns / 5:
            near = part[:, : columns // 5 - left]
            near[:] = near * self._onlooker(take, left, top, near.shape)
        part = self._grainy(part, *(self._grain_at[take] + (left, top)))
        if self._room.jpeg_quality:
            packed = cv2.imencode(".jpg", part, [cv2.IMWRITE_JPEG_QUALITY, self._room.jpeg_quality])[1]
            part = np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE))
        self._takes[take][top : top + height, left : left + width] = part

    def _onlooker(self, take: int, left: int, top: int, shape: tuple[int, ...]) -> Floats:
        """The share of the light that is left, under their body and their shadow."""
        rows, columns = self._clean.shape
        sway = 0.012 * np.sin(2 * np.pi * take / TAKES)
        x = (np.arange(shape[1], dtype="f") + left) / columns
        y = ((np.arange(shape[0], dtype="f") + top - rows / 2) / columns - np.float32(sway))[:, None]
        body = (x / 0.025) ** 2 + (y / 0.05) ** 2 < 1
        left_over: Floats = (1 - 0.6 * body) * (
            1 - 0.2 * np.exp(-((x / 0.09) ** 4)) * np.exp(-((y / 0.07) ** 2))
        )
        return left_over

    def _grainy(self, part: Grey, x: int, y: int) -> Grey:
        window = np.s_[y : y + part.shape[0], x : x + part.shape[1]]
        grainy = cv2.add(part, self._lighter[window])
        return cv2.subtract(grainy, self._darker[window], dst=grainy)

    def _banded(self, picture: Grey) -> Grey:
        """A new frame, whatever the room."""
        frame, rows = np.empty_like(picture), len(picture)
        for top in range(0, rows, JPEG_BLOCK_PX):
            gain = 1 + self._room.bands * np.sin(2 * np.pi * (BANDS * top / rows + BAND_ROLL * self._frame))
            strip = np.s_[top : top + JPEG_BLOCK_PX]
            cv2.convertScaleAbs(picture[strip], frame[strip], gain)
        return frame


def _touch(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]
