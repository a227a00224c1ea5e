"""The games. A new one is a folder, and a line here."""

from typing import Any

from companion.core.game import Game
from companion.games.blogbots import BLOGBOTS
from companion.games.bots import BOTS, CARS, FLEET
from companion.games.buildfight import BUILDFIGHT
from companion.games.mecha import MECHA
from companion.games.rubber import RUBBER

GAMES: dict[str, Game[Any]] = {
    game.key: game for game in (BOTS, CARS, FLEET, RUBBER, BUILDFIGHT, MECHA, BLOGBOTS)
}
