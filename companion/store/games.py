"""Saved games."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from pydantic import ValidationError

from companion.core.log import ENTRY, Entry
from companion.core.views import Result
from companion.store.database import Database, StoreError


@dataclass(frozen=True)
class SavedGame:
    id: int
    game: str
    title: str
    played: datetime
    result: str | None


class GameStore(Database):
    def create(self, game: str, title: str, log: Sequence[Entry]) -> int:
        with self.transaction("the game was not saved") as db:
            row = db.execute(
                "INSERT INTO games (game, title, played) VALUES (?, ?, ?)", (game, title, _now())
            )
            assert row.lastrowid is not None
            _insert(db, row.lastrowid, 0, log)
            return row.lastrowid

    def append(self, game_id: int, start: int, entries: Sequence[Entry], result: Result | None) -> None:
        with self.transaction("that was not saved") as db:
            _insert(db, game_id, start, entries)
            text = result.text if result else None
            db.execute("UPDATE games SET played = ?, result = ? WHERE id = ?", (_now(), text, game_id))

    def log(self, game_id: int) -> list[Entry]:
        with self.transaction("cannot read the game") as db:
            rows = db.execute("SELECT entry FROM entries WHERE game_id = ? ORDER BY position", (game_id,))
            try:
                log = [ENTRY.validate_json(text) for (text,) in rows]
            except ValidationError:
                raise StoreError(f"{self.path}: game {game_id} is damaged") from None
        if not log:
            raise StoreError(f"{self.path}: there is no game {game_id}")
        return log

    def games(self) -> list[SavedGame]:
        """The last one played comes first."""
        with self.transaction("cannot read the saved games") as db:
            rows = db.execute(
                "SELECT id, game, title, played, result FROM games ORDER BY played DESC, id DESC"
            )
            return [
                SavedGame(key, game, title, datetime.fromisoformat(at), end)
                for key, game, title, at, end in rows
            ]


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def _insert(db: sqlite3.Connection, game_id: int, start: int, entries: Sequence[Entry]) -> None:
    rows = [(game_id, position, entry.model_dump_json()) for position, entry in enumerate(entries, start)]
    db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
