"""Backing up while the app runs, off the screen's thread."""

import threading
from collections.abc import Callable

from companion.store.backups import back_up, is_due
from companion.store.files import StoreError
from companion.store.games import GameStore

EVERY_S = 600.0


class BackupSchedule:
    def __init__(self, store: GameStore, complain: Callable[[str], None]) -> None:
        """Backs up at once if the last run left that undone. `complain` is called from another thread."""
        self._store = store
        self._complain = complain
        due = not store.unwritable_because and is_due(store.path)
        self._writes: int | None = None if due else store.writes
        """The store's count when the last backup began. None if an earlier run left one to be made."""
        self._games_ended = store.games_ended
        self._wanted = False
        self._due_s = 0.0
        self._thread: threading.Thread | None = None
        self.back_up()

    def tick(self, now_s: float) -> None:
        """Backs up at each game's end, and after every ten minutes of play."""
        if self._store.writes == self._writes or not self._due_s:
            self._due_s = now_s + EVERY_S
        if self._wanted or now_s >= self._due_s or self._store.games_ended != self._games_ended:
            self.back_up()

    def back_up(self) -> None:
        """Starts one, if anything has been saved since the last. If one is running, the next follows it."""
        self._games_ended = self._store.games_ended
        self._wanted = self._store.writes != self._writes
        if self._wanted and not (self._thread and self._thread.is_alive()):
            self._wanted = False
            self._writes = self._store.writes
            self._due_s = 0.0
            self._thread = threading.Thread(target=self._work, name="backup")
            self._thread.start()

    def _work(self) -> None:
        try:
            back_up(self._store.path)
        except StoreError as error:
            self._complain(str(error))

    def close(self) -> None:
        for _ in range(2):
            if self._thread:
                self._thread.join()
            self.back_up()
