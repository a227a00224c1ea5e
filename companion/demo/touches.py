"""Counting touches and button presses where they arrive: at the window and at the pins."""

import statistics
from collections import Counter

from kivy.core.window import Window

from companion.play.station import Station


class TouchCounter:
    """Charges each touch to the seat that is being asked, in the round that it is in. Set-up is left out."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._touches = Counter[tuple[int, int]]()
        self._on_press = station.buttons.on_press
        station.buttons.on_press = self._pressed
        Window.bind(on_touch_down=self._touched)

    def note(self, touches: int = 0) -> None:
        """Call it in every frame, so that a round with no touch at all is counted."""
        now = self._station.referee.now if self._station.referee else None
        if now and now.view.round and now.prompt.seat is not None:
            self._touches[now.view.round, now.prompt.seat] += touches

    def _pressed(self, button: str) -> None:
        self.note(1)
        self._on_press(button)

    def _touched(self, *_: object) -> None:
        self.note(1)

    @property
    def median(self) -> float:
        return statistics.median(self._touches.values() or [0])

    def close(self) -> None:
        Window.unbind(on_touch_down=self._touched)
