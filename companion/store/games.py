"""Saved games."""

import json
import sqlite3
from collections.abc import Iterable, MutableSequence, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from companion.core.log import Entry
from companion.core.views import Result
from companion.store.database import Database
from companion.store.files import StoreError
from companion.store.locks import Lock, Taken
from companion.store.opening import lock_file
from companion.store.packing import LazyLog, Packer

DELETES_FROM = 4
"""The first format in which a game can be deleted."""
REMOVED = -1
"""What `deleted` holds for a game that is gone for good."""


@dataclass(frozen=True)
class SavedGame:
    id: int
    game: str
    title: str
    played: datetime
    result: str | None


class GameStore(Database):
    def __init__(self, path: Path, to_read: bool = False) -> None:
        super().__init__(path, to_read)
        self.games_ended = 0
        """How often a result has been reached since this was opened."""
        self._packers: dict[int, Packer] = {}
        """For the game that was last added to."""

    def create(self, game: str, title: str, log: Sequence[Entry], result: str | None = None) -> int:
        with self.transaction("the game was not saved") as db:
            return insert_game(db, game, title, log, result)

    def append(self, game_id: int, start: int, entries: Sequence[Entry], result: Result | None) -> None:
        # The packer is put back only after the commit, so that it never builds on what was not stored.
        packer = self._packers.pop(game_id, None)
        if packer is None or packer.index != start:
            packer = Packer(start)
        rows = [packer.pack(entry) for entry in entries]
        with self.transaction("that was not saved") as db:
            _insert(db, game_id, start, rows)
            text = result.text if result else None
            winners = json.dumps(result.winners) if result else None
            # An action shows that the game is not one that the app dies in.
            update = (
                "UPDATE games SET played = ?, result = ?, winners = ?, launches = 0 * launches WHERE id = ?"
            )
            db.execute(update, (_now(db), text, winners, game_id))
        self._packers = {game_id: packer}
        if result:
            self.games_ended += 1

    def log(self, game_id: int) -> list[Entry]:
        return list(self.lazy_log(game_id))

    def lazy_log(self, game_id: int) -> MutableSequence[Entry]:
        """Playing on needs only its last few entries, so each is parsed when it is first looked at."""
        with self.transaction("cannot read the game") as db:
            select = "SELECT entry FROM entries WHERE game_id = ? AND position >= 0 ORDER BY position"
            rows = db.execute(select, (game_id,))
            log = LazyLog([text for (text,) in rows], f"{self.path}: game {game_id} is damaged")
        if not log:
            raise StoreError(f"{self.path}: there is no game {game_id}")
        return log

    def lock(self, game_id: int) -> Lock:
        """While this is held, no other copy of the app can open the game."""
        try:
            return Lock(lock_file(self.path, str(game_id)))
        except Taken:
            raise StoreError("that game is open in another copy of the app") from None

    def _set_launches(self, game_id: int, expression: str) -> None:
        with self.transaction("cannot note the open game", worth_a_backup=False) as db:
            db.execute(f"UPDATE games SET launches = {expression} WHERE id = ?", (game_id,))

    def note_launch(self, game_id: int) -> None:
        self._set_launches(game_id, "coalesce(launches, 0) + 1")

    def note_steady(self, game_id: int) -> None:
        self._set_launches(game_id, "0")

    def note_left(self, game_id: int) -> None:
        self._set_launches(game_id, "NULL")

    def on_screen(self, game_id: int) -> frozenset[int]:
        """The missiles and mines that are played with no counter. They are no part of the log."""
        with self.transaction("cannot read the game") as db:
            rows = db.execute("SELECT tag FROM on_screen WHERE game_id = ?", (game_id,))
            return frozenset(tag for (tag,) in rows)

    def note_on_screen(self, game_id: int, tags: Iterable[int]) -> None:
        with self.transaction("that was not saved", worth_a_backup=False) as db:
            db.execute("DELETE FROM on_screen WHERE game_id = ?", (game_id,))
            db.executemany("INSERT INTO on_screen VALUES (?, ?)", [(game_id, tag) for tag in tags])

    def interrupted(self) -> tuple[int, int] | None:
        """The latest game that was never left, and its count of launches that did not last."""
        with self.transaction("cannot read the saved games") as db:
            still_open = "launches IS NOT NULL AND NOT deleted"
            row = db.execute(
                f"SELECT id, launches FROM games WHERE {still_open} ORDER BY played DESC"
            ).fetchone()
        return (row[0], row[1]) if row else None

    def games(self) -> list[SavedGame]:
        """The last one played comes first."""
        return self._select("NOT deleted ORDER BY played DESC, id DESC")

    def game(self, game_id: int) -> SavedGame:
        for saved in self._select("id = ? AND NOT deleted", game_id):
            return saved
        raise StoreError(f"{self.path}: there is no game {game_id}")

    def deleted(self) -> list[SavedGame]:
        """Those that can be brought back. The last one deleted comes first."""
        return self._select("deleted > 0 ORDER BY deleted DESC")

    def _select(self, where: str, *values: int) -> list[SavedGame]:
        with self.transaction("cannot read the saved games") as db:
            games = "games" if self.format >= DELETES_FROM else "(SELECT *, 0 AS deleted FROM games)"
            rows = db.execute(f"SELECT id, game, title, played, result FROM {games} WHERE {where}", values)
            return [
                SavedGame(key, game, title, datetime.fromisoformat(at), end)
                for key, game, title, at, end in rows
            ]

    def delete(self, game_id: int) -> None:
        """Only hides it. The number that marks it gives the order for bringing games back."""
        with closing(self.lock(game_id)), self.transaction("the game was not deleted") as db:
            db.execute(
                "UPDATE games SET deleted = (SELECT max(max(deleted), 0) + 1 FROM games) WHERE id = ?",
                (game_id,),
            )

    def undelete(self, game_id: int) -> None:
        with self.transaction("the game was not brought back") as db:
            db.execute("UPDATE games SET deleted = 0 WHERE id = ? AND deleted > 0", (game_id,))

    def remove(self, game_id: int) -> None:
        """Erases a deleted game. An empty entry takes the place of its last, so the tally never falls."""
        with self.transaction("the game was not removed") as db:
            erase = "UPDATE games SET title = '', result = NULL, deleted = ? WHERE id = ? AND deleted > 0"
            if not db.execute(erase, (REMOVED, game_id)).rowcount:
                raise StoreError(f"{self.path}: there is no deleted game {game_id}")
            (last,) = db.execute("SELECT max(rowid) FROM entries WHERE game_id = ?", (game_id,)).fetchone()
            db.execute("DELETE FROM entries WHERE game_id = ?", (game_id,))
            db.execute("DELETE FROM on_screen WHERE game_id = ?", (game_id,))
            keep = "INSERT INTO entries (rowid, game_id, position, entry) VALUES (?, ?, -1, '')"
            db.execute(keep, (last, game_id))


def insert_game(
    db: sqlite3.Connection, game: str, title: str, log: Sequence[Entry], result: str | None = None
) -> int:
    rows = list(map(Packer().pack, log))
    insert = "INSERT INTO games (game, title, played, result) VALUES (?, ?, ?, ?)"
    game_id = db.execute(insert, (game, title, _now(db), result)).lastrowid
    assert game_id is not None
    _insert(db, game_id, 0, rows)
    return game_id


def _now(db: sqlite3.Connection) -> str:
    """Never earlier than the last time stored, since a Pi's clock can run backwards after a power cut."""
    now, (latest,) = datetime.now(UTC), db.execute("SELECT max(played) FROM games").fetchone()
    if latest:
        now = max(now, datetime.fromisoformat(latest) + timedelta(milliseconds=1))
    return now.isoformat(timespec="milliseconds")


def _insert(db: sqlite3.Connection, game_id: int, start: int, rows: Sequence[str]) -> None:
    values = [(game_id, position, row) for position, row in enumerate(rows, start)]
    db.executemany("INSERT INTO entries VALUES (?, ?, ?)", values)
