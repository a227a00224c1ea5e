"""Keeping copies of the app out of each other's way. The system frees a lock when its holder dies."""

import os
from pathlib import Path

import portalocker
from portalocker import LockFlags

FOLDER_LOCK = ".lock"
"""The file that stands for its folder, since Windows cannot lock a folder."""


class Taken(Exception):
    """Another copy of the app holds that lock."""


class Lock:
    """A lock on a file, which it makes, or on a folder. Where a disk allows neither, it holds nothing."""

    def __init__(self, path: Path, shared: bool = False) -> None:
        self._file: int | None = None
        kind = LockFlags.SHARED if shared else LockFlags.EXCLUSIVE
        try:
            self._file = os.open(_file_for(path), os.O_RDONLY | os.O_CREAT, 0o644)
            portalocker.lock(self._file, kind | LockFlags.NON_BLOCKING)
        except portalocker.AlreadyLocked:
            self.close()
            raise Taken from None
        except (OSError, portalocker.LockException):
            self.close()

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
            self._file = None


def is_locked(path: Path) -> bool:
    """Whether anyone holds a lock on that file or folder. It writes nothing to the disk."""
    try:
        if os.path.lexists(_file_for(path)):
            Lock(path).close()
    except Taken:
        return True
    return False


def _file_for(path: Path) -> Path:
    return path / FOLDER_LOCK if path.is_dir() else path
