"""The games, with any parts that these players have changed or added."""

from typing import Any

from pydantic import ConfigDict, ValidationError

from companion.core.game import Game
from companion.core.rulings import Refused
from companion.core.situations import require_modest_size
from companion.games import GAMES
from companion.play.userdata.folder import DataFolder
from companion.store.typed_files import explain, parse, read_toml
from vision.inputs import InputError, Typed


class PartsFile(Typed):
    """Its other keys are the game's tables."""

    model_config = ConfigDict(extra="allow")

    version: int = 1


def with_own_parts(game: Game[Any], folder: DataFolder) -> Game[Any]:
    path = folder.parts(game.key)
    if game.parts is None or not path.exists():
        return game
    try:
        typed = read_toml(path, "parts")
        require_modest_size(typed)
        return game.parts.amended(parse(PartsFile, typed, path).model_extra or {})
    except ValidationError as error:
        raise InputError(f"{path}: {explain(error)}") from None
    except Refused as error:
        raise InputError(f"{path}: {error}") from None


def find_game(key: str, folder: DataFolder) -> Game[Any]:
    if key.strip().lower() not in GAMES:
        raise Refused(f"there is no game {key[:40]!r} in this release; it plays {', '.join(GAMES)}")
    return with_own_parts(GAMES[key.strip().lower()], folder)
