"""Canvas strokes in screen pixels. Call these inside a `with canvas` block."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Ellipse, Line, Mesh, Rectangle, RoundedRectangle
from kivy.graphics.texture import Texture

from companion.core.plane.geometry import Point, bearing_deg, step
from companion.core.plane.triangles import triangles
from companion.ui.widgets import theme
from companion.ui.widgets.theme import Colour, px
from vision.arrays import Grey

MOST_CAPTION = 100


def _flat(points: Sequence[Point]) -> list[float]:
    return [value for point in points for value in point]


def stroke(points: Sequence[Point], tint: Colour, width: float = 1.2, close: bool = False) -> None:
    # A see-through wide line would use the stencil buffer, which is slow and already clips the table.
    red_green_blue = (
        tint[3] * part + (1 - tint[3]) * felt for part, felt in zip(tint[:3], theme.FELT, strict=False)
    )
    Color(*red_green_blue, 1)
    Line(points=_flat(points), width=width * px(100) / 100, close=close)


def fill(points: Sequence[Point], tint: Colour) -> None:
    # Kivy's own Tesselator can loop for ever on a spoke of no width, which a full-circle wedge has.
    if corners := triangles(points):
        Color(*tint)
        vertices = [value for x, y in corners for value in (x, y, 0, 0)]
        Mesh(vertices=vertices, indices=list(range(len(corners))), mode="triangles")


def disc(centre: Point, radius: float, tint: Colour) -> None:
    Color(*tint)
    Ellipse(pos=(centre[0] - radius, centre[1] - radius), size=(2 * radius, 2 * radius), segments=48)


def ring(centre: Point, radius: float, tint: Colour, width: float = 1.2, dashed: bool = False) -> None:
    sweep = 18 if dashed else 36
    for start in range(0, 360, 36):
        stroke([step(centre, start + part, radius) for part in range(0, sweep + 1, 9)], tint, width)


def arrowhead(start: Point, tip: Point, tint: Colour) -> None:
    back = bearing_deg(tip, start)
    size = min(px(13), math.dist(start, tip))
    fill([tip, step(tip, back - 25, size), step(tip, back + 25, size)], tint)


@lru_cache(maxsize=256)
def _lettering(text: str, font: str = theme.FONT, size: float = 0) -> Any:
    size = size or px(theme.SMALL if font == theme.FONT else theme.LARGE)
    shown, font_name = theme.drawable(text[:MOST_CAPTION], font)
    label = CoreLabel(text=shown, font_size=size, font_name=font_name, bold=font == theme.FONT)
    label.refresh()
    return label


def caption_size(text: str, symbol: str = "") -> Point:
    width, height = _lettering(text).texture.size
    return width + px(8) + (px(theme.SMALL) if symbol else 0), height + px(1)


def caption(text: str, centre: Point, tint: Colour, symbol: str = "") -> None:
    """A name on a dark ground. A seat's symbol goes before it in a font of its own."""
    width, height = caption_size(text, symbol)
    Color(*theme.faded(theme.BACKGROUND, 0.78))
    RoundedRectangle(
        pos=(centre[0] - width / 2, centre[1] - height / 2), size=(width, height), radius=[px(5)]
    )
    if symbol:
        seat_symbol(symbol, (centre[0] - width / 2 + px(10), centre[1]), tint)
    lettering(text, (centre[0] + (px(theme.SMALL) / 2 if symbol else 0), centre[1]), tint)


def seat_symbol(symbol: str, centre: Point, tint: Colour, size: float = 0) -> None:
    """`size` is in pixels, and by default that of small text."""
    if symbol:
        lettering(symbol, centre, tint, theme.SYMBOLS, round(size) or px(theme.SMALL))


def lettering(text: str, centre: Point, tint: Colour, font: str = theme.FONT, size: float = 0) -> None:
    texture = _lettering(text, font, size).texture
    Color(*tint)
    corner = (round(centre[0] - texture.width / 2), round(centre[1] - texture.height / 2))
    Rectangle(texture=texture, pos=corner, size=texture.size)


def grey_texture(grey: Grey) -> Any:
    """A new texture, with row 0 at its bottom. Reusing an old one would wait for the frames that use it."""
    texture = Texture.create(size=grey.shape[::-1], colorfmt="luminance")
    texture.blit_buffer(np.ascontiguousarray(grey).tobytes(), colorfmt="luminance", bufferfmt="ubyte")
    return texture
