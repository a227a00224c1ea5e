"""The settings of a running umpire."""

from collections.abc import Callable

from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import Settings


class LiveSettings:
    """Holds the settings in force. Each change replaces `now`, so read it afresh each time."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.now = folder.load_settings()
        self.listeners: list[Callable[[Settings, Settings], None]] = []
        """Each is given the old settings and the new, after a change."""

    def change(self, **changes: object) -> None:
        """Saves some changes. The file is read again first, since it may have been edited meanwhile."""
        old = self.now
        new = Settings.model_validate(self._folder.load_settings().model_dump() | changes)
        self._folder.save_settings(new)
        self.now = new
        for listener in self.listeners:
            listener(old, new)
