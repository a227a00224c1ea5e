"""Keeping copies of the app out of each other's way. The system frees a lock when its holder dies."""

import fcntl
import os
from pathlib import Path


class Taken(Exception):
    """Another copy of the app holds that lock."""


class Lock:
    """On a file, which it makes, or on a folder. Where a disk allows neither, it holds nothing."""

    def __init__(self, path: Path, shared: bool = False) -> None:
        self._file: int | None = None
        try:
            self._file = os.open(path, os.O_RDONLY | (0 if path.is_dir() else os.O_CREAT), 0o644)
            fcntl.flock(self._file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except OSError as error:
            self.close()
            if isinstance(error, BlockingIOError):
                raise Taken from None

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
            self._file = None
