"""Looking at a database file without changing it."""

import sqlite3
from contextlib import closing
from pathlib import Path

SIDE_FILES = ("", "-wal", "-shm")
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StoreError(Exception):
    """The saved games could not be read or written."""


class Damaged(StoreError):
    """The database is corrupt, or has gone."""


def format_of(path: Path, newest: int | None = None) -> int:
    """Checks the file, and returns its format. One past `newest` is refused before anything else is read."""
    # With no journal beside it, it is read as it lies. Otherwise SQLite would leave an empty one behind.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)) as db:
            version: int = db.execute("PRAGMA user_version").fetchone()[0]
            if newest is not None and version > newest:
                raise StoreError(
                    f"{path}: written by a newer Table Umpire (format {version}); please upgrade"
                )
            if db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise Damaged(f"{path}: the saved games are damaged")
            return version
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in DAMAGE:
            raise Damaged(f"{path}: the saved games are damaged ({error})") from None
        raise StoreError(f"{path}: cannot open the saved games: {error}") from None
    except UnicodeDecodeError:
        raise Damaged(f"{path}: the saved games are damaged") from None
