"""Things that befall a data folder."""

import shutil


def pull_the_plug(folder, copy):
    """Copies a folder that is in use, as it would be found after a power cut."""
    shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("*-shm"))


def spoil_the_journal(folder):
    """Changes a byte of its first page, so that SQLite drops all of it."""
    journal = folder / "games.sqlite-wal"
    data = bytearray(journal.read_bytes())
    data[200] ^= 0xFF
    journal.write_bytes(data)
