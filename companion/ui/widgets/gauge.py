"""A figure shown as a bar, with its words over it."""

from typing import Unpack

from kivy.graphics import Color, RoundedRectangle

from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Placement, Text, sized
from companion.ui.widgets.theme import Colour, px


def health(condition: int) -> Colour:
    """The colour of a part's condition, out of 100."""
    if condition > 60:
        return theme.TONES["legal"]
    return theme.TONES["close" if condition > 25 else "illegal"]


class Gauge(Box):
    """A bar that is filled to a share of its width, under a label and a figure."""

    def __init__(self, figure_width: float = 40, **place: Unpack[Placement]) -> None:
        self._label = Text()
        self._figure = Text(bold=True, halign="right", **sized(figure_width))
        super().__init__(
            self._label, self._figure, fill=theme.BACKGROUND, padding=[px(6), 0], gap=0, corner=5, **place
        )
        self._share = 0.0
        with self.canvas.before:
            self._tint = Color(*theme.CLEAR)
            self._bar = RoundedRectangle(radius=[px(5)])
        self.bind(pos=self._place, size=self._place)

    def set(self, label: str, figure: str, share: float, tint: Colour) -> "Gauge":
        self._label.text = label
        self._figure.text = figure
        self._share = min(share, 1)
        self._tint.rgba = theme.faded(tint, 0.38 if share else 0)
        self._place()
        return self

    def _place(self, *_: object) -> None:
        self._bar.pos = self.pos
        self._bar.size = (max(self.width * self._share, px(10)), self.height)
