"""The games, with any parts that these players have changed or added."""

from pathlib import Path
from typing import Any

from pydantic import ConfigDict

from companion.core.game import Game
from companion.core.rulings import Refused
from companion.core.situations import require_modest_size
from companion.games import GAMES
from companion.play.userdata.folder import DataFolder
from companion.store.typed_files import faults_in, parse, read_toml
from vision.inputs import Typed


class PartsFile(Typed):
    """The file of a game's changed parts. Its other keys are the game's tables."""

    model_config = ConfigDict(extra="allow")

    version: int = 1


def with_own_parts(game: Game[Any], folder: DataFolder) -> Game[Any]:
    path = folder.parts(game.key)
    if game.parts is None or not path.exists():
        return game
    return with_parts(game, read_toml(path, "parts"), path)


def with_parts(game: Game[Any], typed: dict[str, Any], path: Path) -> Game[Any]:
    """The game with the contents of a parts file laid over it."""
    assert game.parts
    with faults_in(path):
        require_modest_size(typed)
        return game.parts.amended(parse(PartsFile, typed, path).model_extra or {})


def find_game(key: str, folder: DataFolder) -> Game[Any]:
    if key.strip().lower() not in GAMES:
        raise Refused(f"there is no game {key[:40]!r} in this release; it plays {', '.join(GAMES)}")
    return with_own_parts(GAMES[key.strip().lower()], folder)
