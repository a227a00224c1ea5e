"""A bar to drag through a game."""

from collections.abc import Callable
from typing import Any

from kivy.graphics import Color, RoundedRectangle
from kivy.properties import NumericProperty
from kivy.uix.widget import Widget

from companion.core.plane.geometry import clamp
from companion.ui.widgets import drawing, theme
from companion.ui.widgets.theme import px

KNOB = 14


class Scrubber(Widget):
    """A knob on a bar, which reports the place from 0 to `last` that it is dragged to."""

    place = NumericProperty(0)

    def __init__(self, last: int, on_drag: Callable[[int], None]) -> None:
        super().__init__()
        self._last = max(last, 1)
        self._on_drag = on_drag
        self.bind(pos=self._draw, size=self._draw, place=self._draw)

    @property
    def _span(self) -> tuple[float, float]:
        return self.x + px(KNOB + 4), max(self.width - 2 * px(KNOB + 4), 1)

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        touch.grab(self)
        return self._follow(touch)

    def on_touch_move(self, touch: Any) -> bool:
        return touch.grab_current is self and self._follow(touch)

    def on_touch_up(self, touch: Any) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)

    def _follow(self, touch: Any) -> bool:
        left, length = self._span
        self._on_drag(round(self._last * clamp((touch.x - left) / length, 0, 1)))
        return True

    def _draw(self, *_: object) -> None:
        left, length = self._span
        done = length * self.place / self._last
        self.canvas.clear()
        with self.canvas:
            for tint, width in ((theme.RAISED, length), (theme.ACCENT, done)):
                Color(*tint)
                RoundedRectangle(pos=(left, self.center_y - px(4)), size=(width, px(8)), radius=[px(4)])
            drawing.disc((left + done, self.center_y), px(KNOB), theme.TEXT)
