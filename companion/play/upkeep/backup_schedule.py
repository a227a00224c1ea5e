"""Backing up while the app runs, off the screen's thread."""

from concurrent.futures import Future
from functools import partial

from companion.play.upkeep.background import BackgroundWork
from companion.store.backups import back_up, is_due
from companion.store.games import GameStore

EVERY_S = 600.0


class BackupSchedule:
    """Decides when a backup is made. It makes one at once if the last run left that undone."""

    def __init__(self, store: GameStore, background: BackgroundWork) -> None:
        self._store = store
        self._background = background
        due = not store.unwritable_because and is_due(store.path)
        self._writes: int | None = None if due else store.writes
        """The store's count when the last backup began. None if an earlier run left one to be made."""
        self._games_ended = store.games_ended
        self._wanted = False
        self._due_s = 0.0
        self._job: Future[None] | None = None
        self.back_up()

    def tick(self, now_s: float) -> None:
        """Backs up at each game's end, and after every ten minutes of play."""
        if self._store.writes == self._writes or not self._due_s:
            self._due_s = now_s + EVERY_S
        if self._wanted or now_s >= self._due_s or self._store.games_ended != self._games_ended:
            self.back_up()

    def back_up(self) -> None:
        """Starts a backup if anything has been saved since the last. If one is running, it follows that."""
        self._games_ended = self._store.games_ended
        self._wanted = self._store.writes != self._writes
        if self._wanted and (self._job is None or self._job.done()):
            self._wanted = False
            self._writes = self._store.writes
            self._due_s = 0.0
            self._job = self._background.submit(partial(back_up, self._store.path))

    def close(self) -> None:
        """Waits for a running backup, and then for one more if anything was saved meanwhile."""
        for _ in range(2):
            if self._job:
                self._job.result()
            self.back_up()
