"""The heaviest question that the screen asks of these rules while a model is moving."""

from companion.core.game import Seat, Setup
from companion.core.hexes.asks import Route
from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.table import Table
from companion.games.buildfight.moving import paid_route
from companion.games.buildfight.parts import STANDARD
from companion.games.buildfight.paths import walking
from companion.games.buildfight.rounds import setup

SIDE = 40


def route() -> Route:
    """A Mach suit with 12 GP on an open map, going by one hex to another, with range and sight at the end."""
    seats = tuple(
        Seat(tag=n, counter=str(n), colour="", base_mm=32, design=name)
        for n, name in enumerate(("Comet", "Siege"))
    )
    table = Table(area=(), board=Board(rows=("." * SIDE,) * SIDE))
    state = setup(STANDARD, Setup(game="buildfight", seats=seats, table=table))
    suit, foe = state.suits
    suit.at, foe.at = Hex.at(20, 20), Hex.at(30, 24)
    state.order, state.round, state.turn.gp = [0, 1], 1, 12
    return paid_route(walking(state, suit), suit, (Hex.at(22, 20), Hex.at(25, 23)), None)
