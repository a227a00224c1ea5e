"""Where a running umpire's pictures come from: a camera, a phone, the simulated table or nowhere."""

import sys
from collections.abc import Callable

from companion.play.station.events import EventQueue
from companion.play.station.live_settings import LiveSettings
from companion.play.tracking.camera_source import Source, chosen_camera, is_real_camera
from companion.play.tracking.table_tracking import TableTracking
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import Settings
from hw.address import Address


class CameraChoice:
    """Owns the tracking of the table. Another choice replaces `tracking`, but never during a game."""

    def __init__(
        self,
        source: str,
        folder: DataFolder,
        settings: LiveSettings,
        queue: EventQueue,
        threaded: bool,
        game_is_open: Callable[[], bool],
    ) -> None:
        self._folder = folder
        self._settings = settings
        self._queue = queue
        self._threaded = threaded
        self._game_is_open = game_is_open
        self.real_source = source if is_real_camera(source) else None
        """The real camera that the players may choose."""
        self.none_found = chosen_camera(source, settings.now) is None
        self.tracking = TableTracking(self._or_simulated(source), folder, settings.now, queue.post)
        settings.listeners.append(self._follow_settings)

    def _or_simulated(self, source: str) -> str:
        """The source, or the simulated table if no camera was found. A table that was set up waits."""
        return Source.SIMULATED if self.none_found and not self._folder.rig.exists() else source

    def start(self) -> None:
        self.tracking.track()
        self._start_thread()

    def _start_thread(self) -> None:
        if self.tracking.camera_thread and self._threaded:
            # Each call into C gives the camera's thread a turn, and by default a turn lasts 5 ms.
            sys.setswitchinterval(0.0005)
            self.tracking.camera_thread.start()

    def use(self, source: str) -> None:
        """Switches to another camera, the simulated table or none."""
        tracking = TableTracking(source, self._folder, self._settings.now, self._queue.post)
        self.tracking.close()
        self.tracking = tracking
        self.start()

    @property
    def remembered_phone(self) -> str | None:
        return self._settings.now.phone

    def use_phone(self, address: Address | None) -> None:
        """Remembers a phone and takes pictures from it. With none, it goes back to what is plugged in."""
        self._settings.change(phone=address and address.url_with_login)
        self.real_source = Source.AUTO
        self.none_found = chosen_camera(Source.AUTO, self._settings.now) is None
        if not self._game_is_open():
            self.use(self._or_simulated(Source.AUTO))
        elif not is_real_camera(self.tracking.source):
            self._queue.notice = "This game began with no camera. Leave it, choose Camera, and continue it."
        else:
            self.tracking.switch(Source.AUTO, self._settings.now)
            self._start_thread()

    def _follow_settings(self, old: Settings, new: Settings) -> None:
        if (old.mains_hz, old.picture) != (new.mains_hz, new.picture) and not self._game_is_open():
            self.use(self.tracking.source)
