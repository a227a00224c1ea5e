"""Taking turns to open the database, so that only one command makes or upgrades it."""

import time
from contextlib import suppress
from pathlib import Path

from companion.store.locks import Lock, Taken

MOST_WAIT_S = 60.0
"""An upgrade begins with a backup, which is slow on an SD card."""
RETRY_S = 0.02


def lock_file(database: Path, name: str) -> Path:
    folder = database.parent / ".locks"
    with suppress(OSError):
        folder.mkdir(exist_ok=True)
    return folder / name


def turn_to_open(database: Path, to_read: bool = False) -> Lock:
    """Waits for the lock that is held while the database is opened, and raises Taken if it never comes.

    Readers share it, and keep it until they close, since they may be reading without SQLite's own locks.
    """
    path = lock_file(database, "opening")
    give_up_s = time.monotonic() + MOST_WAIT_S
    while time.monotonic() < give_up_s:
        with suppress(Taken):
            return Lock(path, shared=to_read)
        time.sleep(RETRY_S)
    raise Taken
