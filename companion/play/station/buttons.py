"""The physical buttons, LEDs and buzzer of a running umpire."""

from collections.abc import Callable
from functools import partial

from companion.play.referee.referee import Referee
from companion.play.referee.signals import Signals
from companion.play.station.events import EventQueue
from companion.play.station.live_settings import LiveSettings
from companion.play.userdata.settings import Settings
from hw.panel import open_panel


class ButtonsAndLights:
    """Queues the panel's presses and keeps its LEDs up to date. New wiring replaces `panel`."""

    def __init__(self, settings: LiveSettings, queue: EventQueue) -> None:
        self._settings = settings
        self._queue = queue
        self._signals = Signals()
        self.on_press: Callable[[str], None] = lambda name: None
        self.testing_lights: set[str] | None = None
        """The LEDs to light in place of the game's, while the panel is being tested."""
        self._open_panel()
        settings.listeners.append(self._follow_settings)

    def _open_panel(self) -> None:
        self.panel, self.trouble = open_panel(
            self._settings.now.wiring, lambda name: self._queue.post(lambda: self.on_press(name))
        )
        if self.trouble:
            self._queue.notice = f"The buttons and LEDs are off ({self.trouble}). Touch still works."

    def _follow_settings(self, old: Settings, new: Settings) -> None:
        if old.wiring != new.wiring:
            self.panel.close()
            self._open_panel()

    def show(self, referee: Referee | None, now_s: float) -> None:
        if self.testing_lights is None:
            signal = partial(self._signals.show, self.panel, referee, now_s, self._settings.now.sound)
            self._queue.attempt(signal, in_game=True)
        else:
            self.panel.light(self.testing_lights)
