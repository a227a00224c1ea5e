"""How a player's rolls went, against their exact odds."""

from collections.abc import Sequence
from dataclasses import dataclass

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
    rolls: int
    good: int
    expected: float
    luckier_than: float
    """The share of games with these same rolls to make that go worse. A tie counts half."""

    @classmethod
    def of(cls, fortunes: Sequence[Fortune]) -> "Luck":
        ways = [1.0]
        for chance in (fortune.chance for fortune in fortunes):
            ways = [
                (1 - chance) * same + chance * less for same, less in zip([*ways, 0], [0, *ways], strict=True)
            ]
        good = sum(fortune.good for fortune in fortunes)
        return cls(len(fortunes), good, sum(f.chance for f in fortunes), sum(ways[:good]) + ways[good] / 2)

    @property
    def verdict(self) -> str:
        return next(word for least, word in VERDICTS if self.luckier_than >= least)


def luck_of(timeline: Timeline, seat: int) -> Luck:
    """A roll that could go only one way is no luck."""
    answers = (answer for turn in timeline.turns for answer in turn.answers if answer.seat == seat)
    return Luck.of([answer.fortune for answer in answers if answer.fortune and 0 < answer.fortune.chance < 1])
