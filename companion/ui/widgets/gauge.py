"""A figure shown as a bar, with its words over it."""

from typing import Any

from kivy.graphics import Color, RoundedRectangle

from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Text, sized
from companion.ui.widgets.theme import Colour, px


def health(condition: int) -> Colour:
    return theme.TONES["legal" if condition > 60 else "close" if condition > 25 else "illegal"]


class Gauge(Box):
    def __init__(self, figure_width: float = 40, **more: Any) -> None:
        self._label, self._figure = Text(), Text(bold=True, halign="right", **sized(figure_width))
        super().__init__(
            self._label, self._figure, fill=theme.BACKGROUND, padding=[px(6), 0], gap=0, corner=5, **more
        )
        self._share = 0.0
        with self.canvas.before:
            self._tint = Color(*theme.CLEAR)
            self._bar = RoundedRectangle(radius=[px(5)])
        self.bind(pos=self._place, size=self._place)

    def set(self, label: str, figure: str, share: float, tint: Colour) -> "Gauge":
        self._label.text, self._figure.text, self._share = label, figure, min(share, 1)
        self._tint.rgba = theme.faded(tint, 0.38 if share else 0)
        self._place()
        return self

    def _place(self, *_: object) -> None:
        self._bar.pos, self._bar.size = self.pos, (max(self.width * self._share, px(10)), self.height)
