"""Saved games. A commit has reached the disk before it returns."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pydantic import ValidationError

from companion.core.log import ENTRY, Entry
from companion.core.views import Result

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
)


class StoreError(Exception):
    """The saved games could not be read or written."""


@dataclass(frozen=True)
class SavedGame:
    id: int
    game: str
    title: str
    played: datetime
    result: str | None


class GameStore:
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

    def create(self, game: str, title: str, log: Sequence[Entry]) -> int:
        with self._errors("the game was not saved"), self._db:
            row = self._db.execute(
                "INSERT INTO games (game, title, played) VALUES (?, ?, ?)", (game, title, _now())
            )
            assert row.lastrowid is not None
            self._insert(row.lastrowid, 0, log)
            return row.lastrowid

    def append(self, game_id: int, start: int, entries: Sequence[Entry], result: Result | None) -> None:
        with self._errors("that was not saved"), self._db:
            self._insert(game_id, start, entries)
            text = result.text if result else None
            self._db.execute("UPDATE games SET played = ?, result = ? WHERE id = ?", (_now(), text, game_id))

    def _insert(self, game_id: int, start: int, entries: Sequence[Entry]) -> None:
        rows = [(game_id, position, entry.model_dump_json()) for position, entry in enumerate(entries, start)]
        self._db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)

    def log(self, game_id: int) -> list[Entry]:
        with self._errors("cannot read the game"):
            rows = self._db.execute(
                "SELECT entry FROM entries WHERE game_id = ? ORDER BY position", (game_id,)
            )
            try:
                log = [ENTRY.validate_json(text) for (text,) in rows]
            except ValidationError:
                raise StoreError(f"{self.path}: game {game_id} is damaged") from None
        if not log:
            raise StoreError(f"{self.path}: there is no game {game_id}")
        return log

    def games(self) -> list[SavedGame]:
        """The last one played comes first."""
        with self._errors("cannot read the saved games"):
            rows = self._db.execute(
                "SELECT id, game, title, played, result FROM games ORDER BY played DESC, id DESC"
            )
            return [
                SavedGame(key, game, title, datetime.fromisoformat(at), end)
                for key, game, title, at, end in rows
            ]

    def close(self) -> None:
        self._db.close()


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
