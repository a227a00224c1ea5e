"""The catalogue of games. A new game is a folder, and a line here."""

from collections import UserDict
from pkgutil import resolve_name
from typing import Any

from companion.core.game import Game


class GameCatalogue(UserDict[str, Game[Any]]):
    """The games by key. A game's package is imported only when that game is looked up.

    Testing for a key and listing the keys import nothing. Going through the values imports every game.
    """

    data: dict[str, Any]
    """Each value is a game, or where to find one, as "package:NAME"."""

    def __init__(self, **places: str) -> None:
        self.data = places

    def __getitem__(self, key: str) -> Game[Any]:
        entry = self.data[key]
        game: Game[Any] = resolve_name(entry) if isinstance(entry, str) else entry
        return game


GAMES = GameCatalogue(
    bots="companion.games.bots:BOTS",
    cars="companion.games.bots:CARS",
    fleet="companion.games.bots:FLEET",
    rubber="companion.games.rubber:RUBBER",
    buildfight="companion.games.buildfight:BUILDFIGHT",
    mecha="companion.games.mecha:MECHA",
    blogbots="companion.games.blogbots:BLOGBOTS",
)
