"""Writing files so that they last through a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from vision.inputs import InputError


def write_whole(path: Path, data: bytes) -> None:
    """Replaces a file in one step, so a power cut leaves the old one or the new one."""
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
            with suppress(OSError):
                sync_folder(path.parent)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None


def sync_folder(path: Path) -> None:
    """Makes a folder's new names last through a power cut or a pulled stick. Windows has no way to do so."""
    if sys.platform != "win32":
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
