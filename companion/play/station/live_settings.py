"""The settings of a running umpire."""

from collections.abc import Callable

from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import Settings


class LiveSettings:
    """Holds the settings in force. Each change replaces `now`, so read it afresh each time."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.now = folder.load_settings()
        self._laid_over: dict[str, object] = {}
        self.listeners: list[Callable[[Settings, Settings], None]] = []
        """Each is given the old settings and the new, after a change."""

    def lay_over(self, **changes: object) -> None:
        """Changes settings for this run alone, as a tour does. Nothing is saved."""
        self._laid_over = changes
        self.now = self.now.model_copy(update=changes)

    def change(self, **changes: object) -> None:
        """Saves some changes. The file is read again first, since it may have been edited meanwhile."""
        old = self.now
        new = Settings.model_validate(self._folder.load_settings().model_dump() | changes)
        self._folder.save_settings(new)
        self.now = new = new.model_copy(update=self._laid_over)
        for listener in self.listeners:
            listener(old, new)
