"""Looking at a database file without changing it."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

TALLY_SUFFIX = "-tally"
SIDE_FILES = ("", "-wal", "-shm", TALLY_SUFFIX)
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
TABLES = (
    (1, "id, game, title, played, result FROM games"),
    (1, "game_id, position, entry FROM entries"),
    (2, "id, game, name, figures, deleted FROM designs"),
    (2, "game, changes FROM house_rules"),
    (3, "launches FROM games"),
    (4, "id, name, revision, document FROM leagues"),
    (4, "deleted FROM games"),
    (5, "saves FROM tally"),
    (5, "game_id, tag FROM on_screen"),
)
"""What each format added."""


class StoreError(Exception):
    """The saved games could not be read or written."""


class Damaged(StoreError):
    """The database is corrupt, or has gone."""


class Behind(Damaged):
    """It is sound, but lacks actions that a backup has."""


class Missing(Damaged):
    """It is sound, but lacks the last things that were saved, and no backup has them."""


def read_only(path: Path) -> sqlite3.Connection:
    """A connection that needs no room on the disk."""
    address = path.resolve().as_uri()
    if not Path(f"{path}-wal").exists():
        # With no journal beside it, it is read as it lies. Otherwise SQLite would leave an empty one behind.
        return sqlite3.connect(f"{address}?immutable=1", uri=True)
    db = sqlite3.connect(f"{address}?mode=ro", uri=True)
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.Error:
        # On a full disk the journal's index cannot be written. This has SQLite build it in memory.
        db.close()
        return sqlite3.connect(f"{address}?mode=ro&readonly_shm=1", uri=True)
    return db


def _sound(db: sqlite3.Connection, version: int, thorough: bool) -> bool:
    """SQLite's own check sees the file's structure, and not what its rows hold."""
    if db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
        return False
    try:
        for table in (table for added, table in TABLES if added <= version):
            db.execute(f"SELECT {table} LIMIT 0")
        for (played,) in db.execute("SELECT played FROM games") if version else ():
            datetime.fromisoformat(played)
    except (sqlite3.OperationalError, TypeError, ValueError):
        return False
    return not (
        thorough and version and db.execute("SELECT 1 FROM entries WHERE NOT json_valid(entry)").fetchone()
    )


def format_of(path: Path, newest: int | None = None, thorough: bool = False) -> int:
    """Checks the file, and returns its format. One past `newest` is refused before anything else is read."""
    try:
        with closing(read_only(path)) as db:
            version: int = db.execute("PRAGMA user_version").fetchone()[0]
            if newest is not None and version > newest:
                raise StoreError(
                    f"{path}: written by a newer Table Umpire (format {version}); please upgrade"
                )
            if not _sound(db, version, thorough):
                raise Damaged(f"{path}: the saved games are damaged")
            return version
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in DAMAGE:
            raise Damaged(f"{path}: the saved games are damaged ({error})") from None
        raise StoreError(f"{path}: cannot open the saved games: {error}") from None
    except UnicodeDecodeError:
        raise Damaged(f"{path}: the saved games are damaged") from None
