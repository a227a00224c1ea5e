"""A whole game as one JSON file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from companion.core.game import Game
from companion.core.log import Checkpoint, Edited, Entry, Noted, Started, Undone
from companion.core.names import title_fault
from companion.core.rulings import Refused
from companion.games import GAMES
from companion.store.games import GameStore, SavedGame
from companion.store.packing import Packer, StateSharer, Unpacker
from companion.store.typed_files import explain, faults_in, parse, read_json, refuse_newer
from companion.store.writing import write_whole
from vision.inputs import InputError

MOST_BYTES = 100_000_000
VERSION = 3
"""In version 1 every entry is whole. Before version 3, no game has a scenario."""
KIND = "table-umpire game"


class GameFile(BaseModel):
    """An exported game."""

    format: Literal["table-umpire game"]
    version: int = VERSION
    title: str
    result: str | None = None
    log: list[Entry] = Field(min_length=2)


def export_game(saved: SavedGame, log: Sequence[Entry], path: Path) -> None:
    """Writes a game's file. It runs no rules, so it works for a game that they fail on."""
    about = GameFile.model_construct(format=KIND, title=saved.title, result=saved.result, log=[])
    start = about.model_dump_json().removesuffix("]}")
    text = start + ",".join(map(Packer().pack, log)) + "]}"
    # A typed file's no-break spaces are read as plain ones, so these are escaped.
    data = text.replace("\N{NO-BREAK SPACE}", "\\u00a0").encode()
    if len(data) > MOST_BYTES:
        raise InputError(
            f"game {saved.id} is over {MOST_BYTES // 1_000_000} MB, which is too large to import again;"
            " copy the data folder instead"
        )
    write_whole(path, data)


def add_game(store: GameStore, key: str, file: GameFile) -> int:
    return store.create(key, file.title, file.log, file.result)


def _unpacked(log: list[Any]) -> list[Any]:
    unpacker = Unpacker()
    entries: list[Any] = []
    for number, plain in enumerate(log, 1):
        try:
            entries.append(unpacker.unpack(plain))
        except ValueError as error:
            raise Refused(f"log {number}: {error}") from None
    return entries


def read_game(path: Path) -> tuple[str, GameFile]:
    """Reads and checks an exported game. Returns the key of the game that it is of, and the file."""
    data = read_json(path, "game", MOST_BYTES, StateSharer().share)
    with faults_in(path):
        if data.get("format") != KIND:
            raise Refused("not a game from `umpire export`")
        refuse_newer(path, data.get("version"), VERSION)
        if isinstance(data.get("log"), list):
            data["log"] = _unpacked(data["log"])
        file = parse(GameFile, data, path)
        _check_text(file)
        game = _game_of(file.log)
        for index, entry in enumerate(file.log):
            _check_entry(game, index, entry)
    return game.key, file


def _check_text(file: GameFile) -> None:
    try:
        file.model_dump_json(exclude={"log"})
        for entry in file.log:
            entry.model_dump_json()
    except ValueError:
        raise Refused("it holds a character that is not text") from None
    if fault := title_fault(file.title):
        raise Refused(f"title: {fault}")


def _game_of(log: Sequence[Entry]) -> Game[Any]:
    if not isinstance(log[0], Started) or not isinstance(log[1], Checkpoint):
        raise Refused("log: it does not begin with a start and a checkpoint")
    setup = log[0].setup
    if setup.game not in GAMES:
        raise Refused(f"this release cannot play {setup.game[:40]!r}; please upgrade")
    game = GAMES[setup.game]
    least = game.least_in_a_scenario if setup.scenario else game.players[0]
    if not least <= len(setup.seats) <= game.players[-1]:
        raise Refused(f"log 1, setup, seats: that game is not for {len(setup.seats)} players")
    return game


def _check_entry(game: Game[Any], index: int, entry: Entry) -> None:
    match entry:
        case Edited(after=earlier) | Undone(after=earlier) | Noted(call=int(earlier)):
            if not 1 <= earlier < index:
                raise Refused(f"log {index + 1}: it points at an entry that is not before it")
        case Checkpoint():
            try:
                entry.read(game)
            except Refused as error:
                raise Refused(f"log {index + 1}: {error}") from None
            except ValidationError as error:
                raise Refused(f"log {index + 1}, state, {explain(error)}") from None
