"""A whole game as one JSON file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from companion.core.log import Checkpoint, Edited, Entry, Noted, Started, Undone
from companion.games import GAMES
from companion.store.games import GameStore, SavedGame
from vision.files import InputError, explain, parse, read_json, write_whole

MOST_BYTES = 50_000_000
KIND = "table-umpire game"


class GameFile(BaseModel):
    format: Literal["table-umpire game"]
    version: int = 1
    title: str
    result: str | None = None
    log: list[Entry] = Field(min_length=2)


def export_game(saved: SavedGame, log: Sequence[Entry], path: Path) -> None:
    """It runs no rules, so it works for a game that they fail on."""
    file = GameFile(format="table-umpire game", title=saved.title, result=saved.result, log=list(log))
    write_whole(path, file.model_dump_json().encode())


def add_game(store: GameStore, key: str, file: GameFile) -> int:
    return store.create(key, file.title, file.log, file.result)


def read_game(path: Path) -> tuple[str, GameFile]:
    data = read_json(path, "game", MOST_BYTES)
    if data.get("format") != KIND:
        raise InputError(f"{path}: not a game from `umpire export`")
    file = parse(GameFile, data, path)
    try:
        file.model_dump_json()
    except ValueError:
        raise InputError(f"{path}: it holds a character that is not text") from None
    start = file.log[0]
    if not isinstance(start, Started) or not isinstance(file.log[1], Checkpoint):
        raise InputError(f"{path}: log: it does not begin with a start and a checkpoint")
    if start.setup.game not in GAMES:
        raise InputError(f"{path}: this release cannot play {start.setup.game[:40]!r}; please upgrade")
    if len(start.setup.seats) not in GAMES[start.setup.game].players:
        raise InputError(
            f"{path}: log 1, setup, seats: that game is not for {len(start.setup.seats)} players"
        )
    for index, entry in enumerate(file.log):
        back = (
            entry.after
            if isinstance(entry, Edited | Undone)
            else entry.call
            if isinstance(entry, Noted)
            else None
        )
        if back is not None and not 1 <= back < index:
            raise InputError(f"{path}: log {index + 1}: it points at an entry that is not before it")
        try:
            if isinstance(entry, Checkpoint):
                GAMES[start.setup.game].state_type.model_validate(entry.state)
        except ValidationError as error:
            raise InputError(f"{path}: log {index + 1}, state, {explain(error)}") from None
    return start.setup.game, file
