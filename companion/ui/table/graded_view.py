"""The camera's picture, with each piece's grade marked on it."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from companion.core.plane.geometry import Point
from companion.ui.widgets import drawing, theme
from companion.ui.widgets.controls import fitted
from companion.ui.widgets.theme import px
from vision.arrays import Grey
from vision.table.grading.faults import Grade, Graded

TINTS = {
    Grade.GOOD: theme.TONES["legal"],
    Grade.FAIR: theme.TONES["close"],
    Grade.POOR: theme.TONES["illegal"],
}
SIGNS = {Grade.GOOD: theme.VERDICTS["legal"], Grade.FAIR: "!", Grade.POOR: theme.VERDICTS["illegal"]}
OUTLINE_GROWTH = 1.6
"""An outline is drawn outside the tag's margin, so that it hides nothing."""
MOST_LETTERS = 26


class PictureView(Widget):
    """A grey picture, as large as fits."""

    def __init__(self, picture: Grey | None = None, **place: Any) -> None:
        super().__init__(**place)
        self._picture = picture
        self.bind(pos=self._redraw, size=self._redraw)

    def _at(self, across: float, down: float) -> Point:
        """Where a point of the picture is on the screen, from its shares of the width and the height."""
        assert self._picture is not None
        height, width = self._picture.shape
        scale = min(self.width / width, self.height / height)
        return self.center_x + (across - 0.5) * width * scale, self.center_y - (down - 0.5) * height * scale

    def _redraw(self, *_: object) -> None:
        self.canvas.clear()
        with self.canvas:
            Color(*theme.CARD)
            Rectangle(pos=self.pos, size=self.size)
            if self._picture is not None:
                (left, bottom), (right, top) = self._at(0, 1), self._at(1, 0)
                Color(1, 1, 1)
                texture = drawing.grey_texture(self._picture[::-1])
                Rectangle(texture=texture, pos=(left, bottom), size=(right - left, top - bottom))
                self._draw_over()

    def _draw_over(self) -> None:
        """Draws whatever goes on top of the picture."""


class GradedView(PictureView):
    """Outlines and signs every piece, names a few, and reports a tap on one."""

    def __init__(self, on_tap: Callable[[Graded], None]) -> None:
        self._on_tap = on_tap
        self._pieces: Sequence[Graded] = ()
        self._named: Sequence[Graded] = ()
        self._frame_shape: Sequence[int] = (1, 1)
        super().__init__()

    def show(
        self,
        picture: Grey | None,
        pieces: Sequence[Graded],
        named: Sequence[Graded],
        frame_shape: Sequence[int],
    ) -> None:
        """`frame_shape` is that of the picture in which the pieces were found."""
        self._picture = picture
        self._pieces = [piece for piece in pieces if piece.outlines_px] if picture is not None else ()
        self._named = named
        self._frame_shape = frame_shape
        self._redraw()

    def to_screen(self, pixel: Any) -> Point:
        return self._at(float(pixel[0]) / self._frame_shape[1], float(pixel[1]) / self._frame_shape[0])

    def _draw_over(self) -> None:
        taken: list[tuple[Point, Point]] = []
        for piece in reversed(self._pieces):
            for corners in piece.outlines_px:
                grown = corners.mean(axis=0) + OUTLINE_GROWTH * (corners - corners.mean(axis=0))
                drawing.stroke([self.to_screen(corner) for corner in grown], TINTS[piece.grade], close=True)
            x, y = self.to_screen(piece.outlines_px[0].mean(axis=0))
            sign_at = self._inside((x + px(19), y), (px(20), px(20)))
            drawing.disc(sign_at, px(10), TINTS[piece.grade])
            drawing.lettering(SIGNS[piece.grade], sign_at, theme.ON_ACCENT, theme.SYMBOLS, px(theme.SMALL))
            taken.append(((x + px(10), y), (px(40), px(20))))
        for piece in self._pieces:
            if piece in self._named:
                self._name(piece, taken)

    def _name(self, piece: Graded, taken: list[tuple[Point, Point]]) -> None:
        """Writes its name above or below it, if either place is free."""
        name = fitted(piece.name, MOST_LETTERS)
        width, height = size = drawing.caption_size(name)
        x, y = self.to_screen(piece.outlines_px[0].mean(axis=0))
        for at in (self._inside((x, y + rise), size) for rise in (px(23), -px(23))):
            if all(
                abs(at[0] - other[0]) > (width + wide) / 2 or abs(at[1] - other[1]) > (height + high) / 2
                for other, (wide, high) in taken
            ):
                drawing.caption(name, at, theme.TEXT)
                taken.append((at, size))
                return

    def _inside(self, centre: Point, size: Point) -> Point:
        return (
            min(max(centre[0], self.x + size[0] / 2), self.right - size[0] / 2),
            min(max(centre[1], self.y + size[1] / 2), self.top - size[1] / 2),
        )

    def on_touch_down(self, touch: Any) -> bool:
        def gap(piece: Graded) -> float:
            return min(math.dist(self.to_screen(tag.mean(axis=0)), touch.pos) for tag in piece.outlines_px)

        nearest = min(self._pieces, key=gap, default=None)
        if nearest and self.collide_point(*touch.pos) and gap(nearest) < px(theme.TARGET):
            self._on_tap(nearest)
            return True
        return False
