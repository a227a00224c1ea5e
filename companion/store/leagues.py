"""Leagues. Each is one JSON document, so a change to it is whole or not made."""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.core.log import Entry
from companion.store.files import StoreError
from companion.store.games import GameStore, insert_game

IS_PUZZLE = "((CASE WHEN json_valid(document) THEN json_extract(document, '$.puzzle') END) IS NOT NULL)"


@dataclass(frozen=True)
class StoredLeague:
    id: int
    name: str
    revision: int
    document: str


class LeagueStore:
    """The players' leagues, or else the workshops of puzzles, whose documents have a `puzzle`."""

    def __init__(self, store: GameStore, puzzles: bool = False) -> None:
        self._store = store
        self._puzzles = puzzles

    def leagues(self) -> list[StoredLeague]:
        """The last one changed comes first."""
        with self._store.transaction("cannot read the leagues") as db:
            select = f"SELECT id, name, revision, document FROM leagues WHERE {IS_PUZZLE} = ?"
            rows = db.execute(f"{select} ORDER BY revision DESC", (self._puzzles,))
            return [StoredLeague(*row) for row in rows]

    def create(self, name: str, document: str) -> StoredLeague:
        with self._store.transaction("the league was not saved") as db:
            revision = _next_revision(db)
            row = db.execute("INSERT INTO leagues VALUES (NULL, ?, ?, ?)", (name, revision, document))
            assert row.lastrowid is not None
            return StoredLeague(row.lastrowid, name, revision, document)

    def save(self, was: StoredLeague, name: str, document: str) -> StoredLeague:
        with self._store.transaction("that was not saved") as db:
            return _replace(db, was, name, document)

    def delete(self, league_id: int) -> None:
        with self._store.transaction("the league was not deleted") as db:
            db.execute("DELETE FROM leagues WHERE id = ?", (league_id,))

    def save_with_game(
        self, was: StoredLeague, document: Callable[[int], str], game: str, title: str, log: Sequence[Entry]
    ) -> StoredLeague:
        """Adds a game, and a document that holds its id, both or neither."""
        with self._store.transaction("the bout was not saved") as db:
            return _replace(db, was, was.name, document(insert_game(db, game, title, log)))


def _next_revision(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(revision), 0) + 1 FROM leagues").fetchone()[0])


def _replace(db: sqlite3.Connection, was: StoredLeague, name: str, document: str) -> StoredLeague:
    revision = _next_revision(db)
    update = "UPDATE leagues SET name = ?, revision = ?, document = ? WHERE id = ? AND revision = ?"
    if not db.execute(update, (name, revision, document, was.id, was.revision)).rowcount:
        raise StoreError("another copy of the app has changed this league; please try that again")
    return StoredLeague(was.id, name, revision, document)
