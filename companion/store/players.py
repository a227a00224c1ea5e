"""The people who play at this table, and the results of their games."""

import json
from dataclasses import dataclass

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from companion.core.game import Seat
from companion.store.database import Database
from companion.store.files import StoreError

PLAYERS_FROM = 6
"""The first format of the database that has players."""
SEATS = TypeAdapter(tuple[Seat, ...])


class Player(BaseModel):
    """A named player, and what is kept for their next game."""

    version: int = 1
    name: str
    former_names: list[str] = Field(default_factory=list)
    """A game's log never changes, so it may hold one of these."""
    colour: str = ""
    dice: str = ""
    designs: dict[str, str] = Field(default_factory=dict)
    """By game, the design that they last played."""


@dataclass(frozen=True)
class FinishedGame:
    game: str
    seats: tuple[Seat, ...]
    winners: tuple[int, ...]


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def players(self) -> dict[int, Player]:
        """By their ids, oldest first."""
        with self._database.transaction("cannot read the players") as db:
            rows = db.execute("SELECT id, document FROM players ORDER BY id").fetchall()
        try:
            return {key: Player.model_validate_json(document) for key, document in rows}
        except ValidationError:
            raise StoreError(f"{self._database.path}: the list of players is damaged") from None

    def put(self, players: dict[int | None, Player]) -> None:
        """Replaces players by their ids, all or none. The id None adds one."""
        rows = [(key, player.model_dump_json()) for key, player in players.items()]
        with self._database.transaction("the player was not saved") as db:
            db.executemany("INSERT OR REPLACE INTO players VALUES (?, ?)", rows)

    def delete(self, key: int) -> None:
        with self._database.transaction("the player was not removed") as db:
            db.execute("DELETE FROM players WHERE id = ?", (key,))

    def finished_games(self) -> list[FinishedGame]:
        """Those that were played to their end at this table, and not deleted, oldest first."""
        with self._database.transaction("cannot read the results") as db:
            rows = db.execute(
                "SELECT game, json_extract(entry, '$.setup.seats'), winners FROM games"
                " JOIN entries ON game_id = id AND position = 0"
                " WHERE winners IS NOT NULL AND NOT deleted ORDER BY played"
            ).fetchall()
        try:
            return [
                FinishedGame(game, SEATS.validate_json(seats), tuple(json.loads(won)))
                for game, seats, won in rows
            ]
        except ValueError:
            raise StoreError(f"{self._database.path}: a game's result is damaged") from None
