"""Dice, and their exact odds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Protocol, TypeVar

T = TypeVar("T")


class Luck(Protocol):
    """A source of chance, handed in from outside. `random.Random` is one."""

    def random(self) -> float: ...

    def choice(self, seq: Sequence[T]) -> T: ...


@dataclass(frozen=True)
class Dice:
    name: str
    count: int
    faces: tuple[int, ...]

    @cached_property
    def ways(self) -> dict[int, int]:
        """How many rolls give each total, lowest first."""
        return dict(sorted(Counter(map(sum, product(self.faces, repeat=self.count))).items()))

    def chance(self, at_least: int) -> float:
        return sum(ways for total, ways in self.ways.items() if total >= at_least) / sum(self.ways.values())

    def roll(self, luck: Luck) -> tuple[int, ...]:
        return tuple(luck.choice(self.faces) for _ in range(self.count))


FUDGE_4 = Dice("4dF", 4, (-1, 0, 1))


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "\N{MINUS SIGN}") if number else "0"


def percent(chance: float) -> str:
    return f"{chance:.0%}"
