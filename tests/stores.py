"""Things that befall a data folder."""

import shutil
from contextlib import contextmanager
from unittest.mock import patch

import pytest


@contextmanager
def no_room():
    """Meanwhile no file can be written past 30 kB, which is too little for the index of SQLite's journal."""
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size to set")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with patch("sys.dont_write_bytecode", True):  # An import would leave a .pyc that is cut short.
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)


def pull_the_plug(folder, copy):
    """Copies a folder that is in use, as it would be found after a power cut."""
    shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("*-shm"))


def spoil_the_journal(folder):
    """Changes a byte of its first page, so that SQLite drops all of it."""
    journal = folder / "games.sqlite-wal"
    data = bytearray(journal.read_bytes())
    data[200] ^= 0xFF
    journal.write_bytes(data)
