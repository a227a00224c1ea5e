"""Running the window."""

import logging
import os
import signal
from collections.abc import Callable
from typing import Any

from kivy.base import ExceptionHandler, ExceptionManager, runTouchApp, stopTouchApp
from kivy.clock import Clock
from kivy.config import Config
from kivy.core.window import Window
from kivy.graphics.opengl import glFinish
from kivy.uix.widget import Widget

from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.store.files import Damaged, StoreError
from companion.ui.directory import ScreenDirectory
from companion.ui.shell import Shell
from hw import screens
from hw.watchdog import Watchdog
from vision.inputs import InputError

Equip = Callable[[Station], None]
"""Gives a new station what this package may not import, such as the web server."""


def build(station: Station, resume: bool = False) -> Shell:
    """Makes the shell, on its first screen. With `resume`, it goes back to a game that was left open."""
    Window.set_title("Table Umpire")
    shell = Shell(station.queue, station.buttons, station.open_game, station.pump)
    directory = ScreenDirectory(station, shell)
    shell.go = directory
    directory.home()

    def go_back() -> None:
        station.open_game.resume_interrupted()
        if station.referee:
            directory.resumed_game()

    if resume:
        station.queue.attempt(go_back)
    return shell


class App(ExceptionHandler):
    """Shows the umpire, or else why it cannot start and what can be done about that."""

    def __init__(
        self, folder: DataFolder, camera: str, appliance: bool, equip: Equip = lambda _: None
    ) -> None:
        self._equip = equip
        self._folder = folder
        self._camera = camera
        self._appliance = appliance
        self.root: Widget | None = None
        self.start()

    def start(self) -> None:
        if self.root:
            Window.remove_widget(self.root)
        try:
            self.station = Station(self._folder, self._camera)
            self._equip(self.station)
            self.root = build(self.station, resume=True)
        except Exception as error:
            # From a terminal, bad input exits with its message. A damaged database has a way out.
            if not (self._appliance or self.root or isinstance(error, Damaged)):
                raise
            if not isinstance(error, InputError | StoreError):
                logging.getLogger(__name__).exception("The app could not start")
            from companion.ui.screens.rescue import Rescue

            self.root = Rescue(self._folder, error, self.start)
        Window.add_widget(self.root)

    def handle_exception(self, error: BaseException) -> Any:
        """Takes the faults that are raised inside Kivy's own events, such as drawing."""
        if not (isinstance(self.root, Shell) and isinstance(error, Exception)) or self.root.failing:
            return ExceptionManager.RAISE
        self.station.queue.fail(error, in_game=self.root.screen.shows_game and not self.root.dialog)
        return ExceptionManager.PASS

    def close(self) -> None:
        if isinstance(self.root, Shell):
            self.root.close()
            self.station.close()


def run(folder: DataFolder, camera: str, appliance: bool, equip: Equip) -> None:
    """Runs the app until its window is closed, or it is told to stop."""
    app = App(folder, camera, appliance, equip)
    watchdog = Watchdog()
    ExceptionManager.add_handler(app)
    signal.signal(signal.SIGTERM, lambda *_: Clock.schedule_once(lambda _: stopTouchApp()))
    # The watchdog is fed from this loop, so that a frozen screen is restarted.
    Clock.schedule_interval(lambda _: watchdog.feed(Clock.get_time()), 0.1)
    if os.environ.get("SDL_VIDEODRIVER") == "offscreen":
        # With no display to wait for, frames pile up in the driver: hundreds of MB, and long stalls.
        Window.bind(on_flip=lambda *_: glFinish())
    on_bare_display = os.environ.get("SDL_VIDEODRIVER") == "kmsdrm"
    if appliance and on_bare_display and not Config.has_option("input", "touch"):
        # Kivy takes its devices only as it starts, so a touchscreen that comes late gets a restart.
        Clock.schedule_interval(lambda _: stopTouchApp() if screens.touchscreen() else None, 2)
    try:
        runTouchApp()
    finally:
        app.close()
