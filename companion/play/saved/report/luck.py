"""How a player's rolls went, against their exact odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from companion.core.asks import Fortune
from companion.core.timeline import Timeline

VERDICTS = (
    (0.95, "Very lucky"),
    (0.75, "Lucky"),
    (0.25, "About even"),
    (0.05, "Unlucky"),
    (0, "Very unlucky"),
)


@dataclass(frozen=True)
class Luck:
    """How many of a player's rolls went well, and how many were expected to."""

    rolls: int
    good: int
    expected: float
    luckier_than: float
    """The share of games with these same rolls to make that go worse. A tie counts half."""

    @classmethod
    def of(cls, fortunes: Sequence[Fortune]) -> "Luck":
        chances = [fortune.chance for fortune in fortunes]
        odds = [1.0]  # The chance of each number of good rolls, from none up.
        for chance in chances:
            odds = [(1 - chance) * same + chance * fewer for fewer, same in pairwise([0, *odds, 0])]
        good = sum(fortune.good for fortune in fortunes)
        return cls(len(fortunes), good, sum(chances), sum(odds[:good]) + odds[good] / 2)

    @property
    def verdict(self) -> str:
        return next(word for least, word in VERDICTS if self.luckier_than >= least)


def luck_of(timeline: Timeline, seat: int) -> Luck:
    """A seat's luck over a game, leaving out rolls that could go only one way."""
    answers = (answer for turn in timeline.turns for answer in turn.answers if answer.seat == seat)
    return Luck.of([answer.fortune for answer in answers if answer.fortune and 0 < answer.fortune.chance < 1])
