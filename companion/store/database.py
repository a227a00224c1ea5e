"""The one SQLite file. A commit has reached the disk before it returns."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from companion.store import backups
from companion.store.files import StoreError, format_of, read_only
from companion.store.locks import Lock, Taken

BUSY_S, FULL_BYTES = 2.0, 100_000

# The format's version is the number of these that have been applied. Add to the end; change none.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        title TEXT NOT NULL,
        played TEXT NOT NULL,
        result TEXT
    );
    CREATE TABLE entries (
        game_id INTEGER NOT NULL REFERENCES games,
        position INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (game_id, position)
    );
    CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
    """,
    """
    CREATE TABLE designs (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        name TEXT NOT NULL,
        figures TEXT NOT NULL,
        deleted INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE house_rules (game TEXT PRIMARY KEY, changes TEXT NOT NULL);
    """,
    # Null unless the game is open. Then it counts the launches that have not yet run steadily.
    "ALTER TABLE games ADD COLUMN launches INTEGER",
    """
    CREATE TABLE leagues (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        revision INTEGER NOT NULL,
        document TEXT NOT NULL
    );
    ALTER TABLE games ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
    """,
)


class Database:
    def __init__(self, path: Path, to_read: bool = False) -> None:
        """One opened only `to_read` needs no room on the disk. One named `:memory:` is empty.

        A file that is only read stays in its `format`.
        """
        self.path, self.writes, self.format = path, 0, len(MIGRATIONS)
        with self._errors("cannot open the saved games"), ExitStack() as held:
            version = 0
            if to_read:
                self.format = format_of(path, len(MIGRATIONS))
                self._db, self._held = held.enter_context(closing(read_only(path))), held.pop_all()
                return
            if path.name != ":memory:":
                path.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(closing(Lock(path.parent, shared=True)))
                version = self._examine()
            self._db = held.enter_context(closing(sqlite3.connect(path, timeout=BUSY_S)))
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                " PRAGMA wal_autocheckpoint = 200"
            )
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                self._db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")
            if version < len(MIGRATIONS):
                self._db.execute("PRAGMA wal_checkpoint")
            self._held = held.pop_all()

    def _examine(self) -> int:
        """Returns the file's format. Nothing writes to a file until it is known to be sound and ours."""
        version = backups.examine(self.path, len(MIGRATIONS))
        if 0 < version < len(MIGRATIONS):
            with suppress(StoreError):
                backups.back_up(self.path)
        return version

    @contextmanager
    def _errors(self, what: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError:
            raise StoreError(
                f"{self.path}: {what}: another copy of the app has played on in this game"
            ) from None
        except Taken:
            raise StoreError(f"{self.path}: {what}: another copy of the app is using it") from None
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"{self.path}: {what}: {_cause(error, self.path)}") from None

    @contextmanager
    def transaction(self, failure: str, worth_a_backup: bool = True) -> Iterator[sqlite3.Connection]:
        """All or nothing. `failure` opens the message if it goes wrong."""
        changes = self._db.total_changes
        with self._errors(failure), self._db:
            yield self._db
        self.writes += worth_a_backup and self._db.total_changes > changes

    def close(self) -> None:
        self._held.close()


def _cause(error: Exception, path: Path) -> str:
    """SQLite often knows a full or read-only disk only as an I/O error."""
    with suppress(OSError):
        disk = os.statvfs(path.parent)
        if disk.f_flag & os.ST_RDONLY:
            return "the disk is read-only"
        if disk.f_bavail * disk.f_frsize < FULL_BYTES:
            return "the disk is full"
    return str(error)
