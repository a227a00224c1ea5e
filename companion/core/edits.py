"""The edits that work alike in any game."""

from typing import Protocol

from companion.core.designs import Figure
from companion.core.game import SetTerrain
from companion.core.hexes.boards import Atlas
from companion.core.rulings import Refused
from companion.core.table import Table


class Player(Protocol):
    name: str
    conceded: bool


def set_conceded(player: Player, value: Figure) -> str:
    player.conceded = bool(value)
    return f"{player.name} {'concedes' if value else 'rejoins'}"


def repainted(table: Table, atlas: Atlas, change: SetTerrain) -> Table:
    assert table.board
    rows, old = atlas.checked(change.rows), table.board.rows
    if (len(rows), len(rows[0])) != (len(old), len(old[0])):
        raise Refused("The map must stay the same size.")
    return table.model_copy(update={"board": table.board.model_copy(update={"rows": rows})})
