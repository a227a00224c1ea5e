"""Backing up while the app runs, off the screen's thread."""

import threading
from collections.abc import Callable

from companion.store.backups import back_up
from companion.store.files import StoreError
from companion.store.games import GameStore

EVERY_S = 600.0


class Keeper:
    def __init__(self, store: GameStore, complain: Callable[[str], None]) -> None:
        """`complain` is called from another thread."""
        self._store, self._complain = store, complain
        self._writes, self._due_s = store.writes, 0.0
        self._thread: threading.Thread | None = None

    def tick(self, now_s: float) -> None:
        if self._store.writes == self._writes or not self._due_s:
            self._due_s = now_s + EVERY_S
        elif now_s >= self._due_s:
            self.back_up()

    def back_up(self) -> None:
        """Starts one, if anything has been saved since the last."""
        if self._store.writes != self._writes and not (self._thread and self._thread.is_alive()):
            self._writes = self._store.writes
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
