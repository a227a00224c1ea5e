"""Reading and deleting saved games."""

from collections.abc import Sequence

from companion.core.log import Entry, Started
from companion.core.rulings import Refused
from companion.core.timeline import Timeline
from companion.games import GAMES
from companion.play.blogbots.open_league import league_awaiting
from companion.store.games import GameStore


def timeline_of(log: Sequence[Entry]) -> Timeline:
    assert isinstance(log[0], Started)
    if log[0].setup.game not in GAMES:
        raise Refused(f"this release cannot play {log[0].setup.game!r}; please upgrade")
    return Timeline(GAMES[log[0].setup.game], log)


def delete_game(store: GameStore, game_id: int) -> None:
    if league_awaiting(store, game_id):
        raise Refused("A league is waiting for this bout's result. Finish the bout first.")
    store.delete(game_id)
