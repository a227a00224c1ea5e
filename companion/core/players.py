"""A player's piece in a game's state, and whose it is."""

from collections.abc import Iterator
from typing import TypedDict

from pydantic import BaseModel

from companion.core.game import Seat, Setup


class Identity(TypedDict):
    """The keyword arguments that say whose piece it is, for a `Player` or a `PieceView`."""

    seat: int
    tag: int
    name: str
    colour: str
    team: str


class Player(BaseModel):
    """The fields that a player's piece has in any game."""

    seat: int
    tag: int
    name: str
    colour: str = ""
    team: str = ""
    conceded: bool = False

    @property
    def identity(self) -> Identity:
        return Identity(seat=self.seat, tag=self.tag, name=self.name, colour=self.colour, team=self.team)


def seated(setup: Setup) -> Iterator[tuple[Seat, Identity]]:
    """Each seat in order, with the identity of its piece."""
    for index, (seat, name) in enumerate(zip(setup.seats, setup.names, strict=True)):
        yield seat, Identity(seat=index, tag=seat.tag, name=name, colour=seat.colour, team=seat.team)
