"""Making, changing and removing a game's parts, in the same file that players may type in."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from companion.core.designs import Design, Figures, PartKind
from companion.core.game import Game
from companion.core.names import tidy_name
from companion.core.rulings import Refused
from companion.core.words import folded
from companion.games import GAMES
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.own_parts import with_own_parts, with_parts
from companion.play.userdata.roster import Roster, numbered
from companion.store.toml_editing import with_entry, without_entry
from companion.store.typed_files import read_text
from companion.store.writing import write_whole
from vision.inputs import InputError

NEW_FILE = "version = 1\n"


@dataclass(frozen=True)
class Outcome:
    """What a change to the parts would lead to."""

    fault: str = ""
    """Why it cannot be made, if it cannot."""
    summary: str = ""
    """What the part would cost and do."""
    spoilt: tuple[str, ...] = ()
    """The designs that would no longer be legal."""


def _differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    changed = {key: value for key, value in new.items() if key not in old or old[key] != value}
    return {
        key: _differences(old.get(key) or {}, value) if isinstance(value, Mapping) else value
        for key, value in changed.items()
    }


def _kinds(game: Game[Any]) -> dict[str, PartKind]:
    assert game.parts
    return {kind.table: kind for kind in game.parts.kinds()}


class PartEditor:
    """One game's parts. Only the figures that differ are written, so the file stays as it was typed."""

    def __init__(self, roster: Roster, folder: DataFolder, changed: Callable[[Game[Any]], None]) -> None:
        """`changed` is given the game whenever its parts are read afresh."""
        self._roster = roster
        self._folder = folder
        self._changed = changed
        self._shipped = GAMES[roster.game.key]
        self._path = folder.parts(roster.game.key)
        self._read()

    def _read(self) -> None:
        self._roster.game = game = with_own_parts(self._shipped, self._folder)
        self.kinds = _kinds(game)
        self._changed(game)

    def find(self, table: str, name: str) -> Design | None:
        return next((part for part in self.kinds[table].parts if folded(part.name) == folded(name)), None)

    def free_name(self, table: str, wanted: str) -> str:
        return numbered(wanted, lambda name: self.find(table, name) is not None)

    def check_name(self, table: str, typed: str) -> str:
        """The name to save a new part under."""
        name = tidy_name(typed)
        if taken := self.find(table, name):
            raise Refused(f"there is already a {self.kinds[table].noun} named {taken.name}")
        return name

    def _text(self) -> str:
        return read_text(self._path, "parts").removesuffix("\n") + "\n" if self._path.exists() else NEW_FILE

    def _changes(self, table: str, name: str, figures: Figures) -> dict[str, Any]:
        kind, old = self.kinds[table], self.find(table, name)
        return _differences(kind.entry(name, old.figures) if old else kind.unsaid, kind.entry(name, figures))

    def _outcome(self, table: str, name: str, make: Callable[[], Game[Any]]) -> Outcome:
        try:
            game = make()
        except Refused as refusal:
            return Outcome(fault=str(refusal).rpartition(": ")[2])
        was = self._roster.game.builder
        designs = (each for each in self._roster.designs if game.builder.fault(each.figures))
        spoilt = tuple(each.name for each in designs if not was.fault(each.figures))
        summary = next((part.summary for part in _kinds(game)[table].parts if part.name == name), "")
        return Outcome("", summary, spoilt)

    def if_saved(self, table: str, name: str, figures: Figures) -> Outcome:
        parts = self._roster.game.parts
        assert parts
        return self._outcome(
            table, name, lambda: parts.amended({table: {name: self._changes(table, name, figures)}})
        )

    def if_removed(self, table: str, name: str) -> Outcome:
        self._read()
        text = without_entry(self._text(), table, name)
        assert self._shipped.parts
        amended = self._shipped.parts.amended
        typed = {key: value for key, value in tomllib.loads(text).items() if folded(key) != "version"}
        return self._outcome(table, name, lambda: amended(typed))

    def save(self, table: str, name: str, figures: Figures) -> None:
        """Whatever has been typed into the file meanwhile is kept, but for the figures that were turned."""
        changes = self._changes(table, name, figures)
        is_new = self.find(table, name) is None
        self._read()
        if is_new:
            self.check_name(table, name)
        if changes or is_new:
            self._write(with_entry(self._text(), table, name, changes))

    def remove(self, table: str, name: str) -> None:
        """Deletes one of the players' own parts, or puts a shipped one back as it was."""
        self._read()
        self._write(without_entry(self._text(), table, name))

    def _write(self, text: str) -> None:
        try:
            typed = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            raise InputError(f"{self._path}: its layout cannot be changed from here; edit the file") from None
        with_parts(self._shipped, typed, self._path)
        write_whole(self._path, text.encode())
        self._read()
