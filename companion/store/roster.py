"""The players' own designs and house rules, for each game."""

import json
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from companion.core.designs import Figure, Figures
from companion.store.database import Database
from companion.store.files import StoreError

FIGURES = TypeAdapter(dict[str, Figure])


@dataclass(frozen=True)
class StoredDesign:
    id: int
    name: str
    figures: dict[str, Figure]
    deleted: int
    """Zero, or else higher for a later deletion. A deleted design is kept, so that it can come back."""


class RosterStore:
    def __init__(self, database: Database, game: str) -> None:
        self._database, self._game = database, game

    def _figures(self, text: str, what: str) -> dict[str, Figure]:
        try:
            return FIGURES.validate_json(text)
        except ValidationError:
            raise StoreError(f"{self._database.path}: {what} is damaged") from None

    def designs(self) -> list[StoredDesign]:
        """Newest first."""
        with self._database.transaction("cannot read the roster") as db:
            rows = db.execute(
                "SELECT id, name, figures, deleted FROM designs WHERE game = ? ORDER BY id DESC",
                (self._game,),
            )
            return [
                StoredDesign(key, name, self._figures(text, name), gone) for key, name, text, gone in rows
            ]

    def put(self, key: int | None, name: str, figures: Figures) -> None:
        """Adds a design, or with a key replaces or restores one."""
        with self._database.transaction("the design was not saved") as db:
            db.execute(
                "INSERT OR REPLACE INTO designs VALUES (?, ?, ?, ?, 0)",
                (key, self._game, name, json.dumps(dict(figures))),
            )

    def delete(self, key: int) -> None:
        with self._database.transaction("the design was not deleted") as db:
            db.execute(
                "UPDATE designs SET deleted = (SELECT max(deleted) + 1 FROM designs) WHERE id = ?", (key,)
            )

    def house(self) -> dict[str, Figure]:
        with self._database.transaction("cannot read the house rules") as db:
            row = db.execute("SELECT changes FROM house_rules WHERE game = ?", (self._game,)).fetchone()
        return self._figures(row[0], "a set of house rules") if row else {}

    def set_house(self, changes: Figures) -> None:
        with self._database.transaction("the house rules were not saved") as db:
            db.execute(
                "INSERT OR REPLACE INTO house_rules VALUES (?, ?)", (self._game, json.dumps(dict(changes)))
            )
