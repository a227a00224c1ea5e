"""A count of what has been saved, kept in a small file beside the database.

SQLite drops a damaged journal without a word, and what is left is a sound but older database. Only a count
that is kept elsewhere shows the loss. It is written after each commit, so it is never ahead of a
whole database.
"""

import os
import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from companion.store.files import TALLY_SUFFIX, read_only


class Tally(NamedTuple):
    """Both counts only grow, so of two tallies the later is the greater."""

    entries: int = 0
    """In the logs of all games."""
    saves: int = 0
    """Transactions of any kind, with those of rosters and leagues. Formats before 5 do not count them."""


def count(db: sqlite3.Connection) -> Tally:
    (entries,) = db.execute("SELECT coalesce(max(rowid), 0) FROM entries").fetchone()
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'tally'").fetchone():
        return Tally(entries)
    return Tally(entries, db.execute("SELECT coalesce(max(saves), 0) FROM tally").fetchone()[0])


def held_by(database: Path) -> Tally:
    """What a database or a backup holds, or nothing if it cannot be read."""
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(read_only(database)) as db:
        return count(db)
    return Tally()


def _path(database: Path) -> Path:
    return Path(f"{database}{TALLY_SUFFIX}")


def _line(tally: Tally) -> bytes:
    """It is always as long, so that it is written in place. The checksum shows a torn write."""
    counts = f"{tally.entries:015d} {tally.saves:015d}".encode()
    return b"%s %010d" % (counts, zlib.crc32(counts))


def note(database: Path, tally: Tally) -> None:
    """It does not wait for the disk: a count that is late or lost raises no false alarm."""
    with suppress(OSError):
        handle = os.open(_path(database), os.O_WRONLY | os.O_CREAT, 0o644)
        with os.fdopen(handle, "wb") as file:
            file.write(_line(tally))


def noted(database: Path) -> Tally:
    """What the database should hold at the least."""
    with suppress(OSError, ValueError):
        line = _path(database).read_bytes()
        entries, saves, _ = map(int, line.split())
        if line == _line(Tally(entries, saves)):
            return Tally(entries, saves)
    return Tally()


def forget(database: Path) -> None:
    _path(database).unlink(missing_ok=True)
