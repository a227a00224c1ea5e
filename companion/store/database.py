"""The one SQLite file. A commit has reached the disk before it returns."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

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
)


class StoreError(Exception):
    """The saved games could not be read or written."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._errors("cannot open the saved games"):
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise StoreError(
                f"{self.path}: written by a newer Table Umpire (format {version}); please upgrade"
            )
        if self._db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise StoreError(f"{self.path}: the saved games are damaged; move the file aside to start afresh")
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
        )
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")

    @contextmanager
    def _errors(self, what: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError:
            raise StoreError(
                f"{self.path}: {what}: another copy of the app has played on in this game"
            ) from None
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"{self.path}: {what}: {error}") from None

    @contextmanager
    def transaction(self, failure: str) -> Iterator[sqlite3.Connection]:
        """All or nothing. `failure` opens the message if it goes wrong."""
        with self._errors(failure), self._db:
            yield self._db

    def close(self) -> None:
        self._db.close()
