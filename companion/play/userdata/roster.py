"""One game's designs: the players' own, then the ready-made ones."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomli_w
from pydantic import ConfigDict

from companion.core.designs import Design, Figure, Figures, dials_of
from companion.core.game import Game
from companion.core.names import MOST_NAME, imported_name, tidy_name
from companion.core.rulings import Refused
from companion.games import GAMES
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.own_parts import with_own_parts
from companion.store.database import Database
from companion.store.naming import first_free, same_name
from companion.store.roster import RosterStore, StoredDesign
from companion.store.typed_files import faults_in, parse, read_toml
from companion.store.writing import write_whole
from vision.inputs import Typed


class DesignFile(Typed):
    """A design's TOML file. Its other keys are the builder's figures."""

    model_config = ConfigDict(extra="allow")

    version: int = 1
    game: str
    name: str


def read_design(path: Path, folder: DataFolder) -> tuple[Game[Any], Design]:
    file = parse(DesignFile, read_toml(path, "design"), path)
    game = GAMES.get(file.game.strip().lower())
    with faults_in(path):
        if game is None:
            raise Refused(f"game: {file.game[:40]!r} is not one of {', '.join(GAMES)}")
        game = with_own_parts(game, folder)
        return game, Design(imported_name(file.name), game.builder.checked(file.model_extra or {}))


def numbered(wanted: str, is_taken: Callable[[str], bool]) -> str:
    """The wanted name, numbered if it is taken."""
    stem = re.sub(r" \d\d?$", "", wanted)
    return first_free(lambda n: f"{stem[: MOST_NAME - len(f' {n}')].strip()} {n}", is_taken, wanted)


class Roster:
    """The designs and house rules that the players keep for one game."""

    def __init__(self, database: Database, game: Game[Any]) -> None:
        self.game = game
        self._store = RosterStore(database, game.key)

    @property
    def own(self) -> list[Design]:
        return [self._design(stored) for stored in self._store.designs() if not stored.deleted]

    @property
    def designs(self) -> list[Design]:
        return [*self.own, *self.game.designs]

    def _design(self, stored: StoredDesign) -> Design:
        return Design(stored.name, {**self.game.builder.blank, **stored.figures})

    def find(self, name: str) -> Design:
        """The design of that name. One that is spelt exactly so comes first."""
        for design in sorted(self.designs, key=lambda design: design.name != name):
            if same_name(design.name, name):
                return design
        raise Refused(f"the {self.game.title} roster has no design named {name!r}")

    def _stored(self, name: str) -> StoredDesign:
        design = self.find(name)
        for stored in self._store.designs():
            if stored.name == design.name and not stored.deleted:
                return stored
        raise Refused(f"{design.name} is ready-made, and cannot be changed; copy it first")

    def free_name(self, wanted: str) -> str:
        designs = self.designs
        return numbered(wanted, lambda name: any(same_name(name, design.name) for design in designs))

    def check_name(self, typed: str, replacing: str | None = None) -> str:
        """The name to save a design under. A design may always keep the name that it has."""
        name = typed if typed == replacing else tidy_name(typed)
        if not (replacing and same_name(name, replacing)) and self.free_name(name) != name:
            raise Refused(f"there is already a design named {self.find(name).name}")
        return name

    def save(self, name: str, figures: Figures, replacing: str | None = None) -> Design:
        key = self._stored(replacing).id if replacing else None
        return self._put(key, self.check_name(name, replacing), figures)

    def _put(self, key: int | None, name: str, figures: Figures) -> Design:
        self.game.builder.require_legal(name, figures)
        self._store.put(key, name, figures)
        return Design(name, dict(figures))

    def add(self, design: Design) -> Design:
        """Saves a new design, numbering its name if that is taken."""
        return self._put(None, self.free_name(design.name), design.figures)

    def rename(self, name: str, to: str) -> Design:
        return self.save(to, self.find(name).figures, replacing=name)

    def delete(self, name: str) -> None:
        self._store.delete(self._stored(name).id)

    @property
    def last_deleted(self) -> StoredDesign | None:
        deleted = [stored for stored in self._store.designs() if stored.deleted]
        return max(deleted, key=lambda stored: stored.deleted, default=None)

    def restore(self) -> Design:
        stored = self.last_deleted
        if stored is None:
            raise Refused("no design has been deleted")
        name = self.free_name(stored.name)
        self._store.put(stored.id, name, stored.figures)
        return self.find(name)

    def export(self, design: Design, path: Path) -> None:
        head = DesignFile(game=self.game.key, name=design.name).model_dump()
        write_whole(path, tomli_w.dumps(head | self.game.builder.in_use(design.figures)).encode())

    @property
    def house(self) -> dict[str, Figure]:
        """The house numbers that these players have changed. A new game starts with them."""
        dials = {dial.key: dial for dial in dials_of(self.game.house.panels)}
        return {
            key: value
            for key, value in self._store.house().items()
            if key in dials and value in dials[key].values
        }

    def set_house(self, figures: Figures) -> None:
        standard = self.game.house.figures()
        self._store.set_house({key: value for key, value in figures.items() if value != standard[key]})
