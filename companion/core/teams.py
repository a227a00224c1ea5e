"""Who is on whose side."""

from collections.abc import Sequence
from typing import Protocol

from companion.core.views import Result


class Member(Protocol):
    """A player's piece, which may belong to a team."""

    @property
    def seat(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def team(self) -> str:
        """A letter, or empty for one who plays alone."""


def allied(one: Member, other: Member) -> bool:
    return one.seat == other.seat or (one.team != "" and one.team == other.team)


def one_side(members: Sequence[Member]) -> bool:
    return all(allied(members[0], member) for member in members)


def victory(winner: Member, everyone: Sequence[Member], rounds: int) -> Result:
    """The result when a piece wins. Its whole team shares the win, even those who are out."""
    seats = tuple(member.seat for member in everyone if allied(winner, member))
    return Result(seats, f"Team {winner.team} wins" if len(seats) > 1 else f"{winner.name} wins", rounds)
