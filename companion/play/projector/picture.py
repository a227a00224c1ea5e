"""Turning marks on the table into the picture that the projector must show."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from calibration.print import fonts
from companion.core.plane.geometry import Outline, Point
from companion.play.projector.marks import Mark
from vision.arrays import Colour, Floats, Grey

FRACTION_BITS = 4
LETTER_MM, LETTER_PX = 13.0, 32
FARTHEST_PX = 20_000


class Canvas:
    """A projector's picture, which is drawn on in millimetres."""

    def __init__(self, size: tuple[int, int], to_pixels: Floats, area: Outline) -> None:
        self._size = size
        self._to_pixels = to_pixels
        self._outside = np.full(size[::-1], 255, np.uint8)
        cv2.fillPoly(self._outside, [self._fixed(area)], (0,), shift=FRACTION_BITS)
        x, y = np.mean(area, axis=0).tolist()
        middle, across, away = self._pixels([(x, y), (x + 1, y), (x, y + 1)])
        self._px_per_mm = float(np.linalg.norm([across - middle, away - middle], axis=1).mean())
        self._ground: Sequence[Mark] = ()
        self._ground_picture: Colour = np.zeros((size[1], size[0], 3), np.uint8)

    def _pixels(self, points: Sequence[Point]) -> Floats:
        return cv2.perspectiveTransform(np.array([points], np.float64), self._to_pixels).reshape(-1, 2)

    def _fixed(self, points: Sequence[Point]) -> Grey:
        pixels = self._pixels(points).clip(-FARTHEST_PX, FARTHEST_PX)
        return np.asarray(np.round(pixels * 2**FRACTION_BITS), np.int32)

    def picture(self, ground: Sequence[Mark], marks: Sequence[Mark], shades: Sequence[Mark]) -> Colour:
        """The ground is drawn again only when it is another. No light falls outside the play area."""
        if ground is not self._ground:
            self._ground = ground
            self._ground_picture[:] = 0
            self._draw(self._ground_picture, ground)
        picture = self._ground_picture.copy()
        self._draw(picture, marks)
        for mark in (mark for mark in marks if mark.label):
            self._write(picture, mark)
        self._draw(picture, shades)
        return cv2.subtract(picture, cv2.merge([self._outside] * 3))

    def _draw(self, picture: Colour, marks: Sequence[Mark]) -> None:
        for mark in marks:
            outline = [self._fixed(mark.points)]
            colour = _bgr(mark.colour)
            if mark.fill:
                cv2.fillPoly(
                    picture, outline, [part * mark.fill for part in colour], cv2.LINE_AA, FRACTION_BITS
                )
            if mark.width_mm:
                width_px = max(round(mark.width_mm * self._px_per_mm), 1)
                cv2.polylines(picture, outline, mark.closed, colour, width_px, cv2.LINE_AA, FRACTION_BITS)

    def _write(self, picture: Colour, mark: Mark) -> None:
        """Writes a label beside the middle of its line, to be read from the near side."""
        letters = _lettering(mark.label)
        rows, columns = letters.shape
        mm_per_px = LETTER_MM / LETTER_PX
        x, y = np.mean([mark.points[0], mark.points[-1]], axis=0).tolist()
        left_mm, top_mm = x - columns * mm_per_px / 2, y + rows * mm_per_px + 2
        placing = self._to_pixels @ np.array([[mm_per_px, 0, left_mm], [0, -mm_per_px, top_mm], [0, 0, 1]])
        tinted = (letters[..., None] / 255 * _bgr(mark.colour)).astype(np.uint8)
        cv2.max(picture, cv2.warpPerspective(tinted, placing, self._size), picture)


@lru_cache(maxsize=64)
def _bgr(code: str) -> tuple[int, ...]:
    return ImageColor.getrgb(code)[2::-1]


@lru_cache(maxsize=32)
def _lettering(text: str) -> Grey:
    font = ImageFont.truetype(fonts.wide(), LETTER_PX)
    image = Image.new("L", (round(font.getlength(text)) + 2, round(1.25 * LETTER_PX)))
    ImageDraw.Draw(image).text((1, 0), text, 255, font)
    return cv2.GaussianBlur(np.asarray(image), (0, 0), 0.8)
