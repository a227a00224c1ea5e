"""Dice, and their exact odds."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Protocol, TypeVar

T = TypeVar("T")
FUDGE = "dF"


class Luck(Protocol):
    """A source of chance, handed in from outside. `random.Random` is one."""

    def random(self) -> float: ...

    def choice(self, seq: Sequence[T]) -> T: ...


@dataclass(frozen=True)
class Dice:
    """Some dice of one kind, of which only the total matters."""

    name: str
    count: int
    faces: tuple[int, ...]

    @cached_property
    def ways(self) -> dict[int, int]:
        """How many rolls give each total, lowest first."""
        ways = Counter({0: 1})
        for _ in range(self.count):
            before = ways
            ways = Counter()
            for (total, count), face in product(before.items(), self.faces):
                ways[total + face] += count
        return dict(sorted(ways.items()))

    @property
    def kinds(self) -> tuple[str, ...]:
        """The real dice to throw, such as "d6" or "dF"."""
        return (FUDGE if min(self.faces) < 0 else f"d{len(self.faces)}",) * self.count

    def counted(self, shown: Sequence[int]) -> tuple[int, ...]:
        """What the faces of real dice count as."""
        return tuple(face if FUDGE in self.kinds else self.faces[face - 1] for face in shown)

    def chance(self, at_least: int) -> float:
        return sum(ways for total, ways in self.ways.items() if total >= at_least) / sum(self.ways.values())

    def roll(self, luck: Luck) -> tuple[int, ...]:
        return tuple(luck.choice(self.faces) for _ in range(self.count))

    def can_show(self, faces: tuple[int, ...], total: int) -> bool:
        faces_fit = not faces or (len(faces) == self.count and set(faces) <= set(self.faces))
        return faces_fit and total in self.ways

    def spell(self, faces: tuple[int, ...], total: int) -> str:
        return signed(total) if min(self.faces) < 0 else str(total)


@dataclass(frozen=True)
class Pool:
    """Dice of any sizes, which are read one by one."""

    sides: tuple[int, ...]

    @property
    def name(self) -> str:
        return " and ".join(f"{count}d{sides}" for sides, count in Counter(self.sides).items())

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(f"d{sides}" for sides in self.sides)

    def counted(self, shown: Sequence[int]) -> tuple[int, ...]:
        return tuple(shown)

    def chance(self, at_least: int) -> float:
        """The chance that the best die reaches a number."""
        return 1 - math.prod(min(max(at_least - 1, 0) / sides, 1) for sides in self.sides)

    def roll(self, luck: Luck) -> tuple[int, ...]:
        return tuple(luck.choice(range(1, sides + 1)) for sides in self.sides)

    def can_show(self, faces: tuple[int, ...], total: int) -> bool:
        if len(faces) != len(self.sides):
            return False
        return all(1 <= face <= sides for face, sides in zip(faces, self.sides, strict=True))

    def spell(self, faces: tuple[int, ...], total: int) -> str:
        return ", ".join(map(str, faces))


FUDGE_4 = Dice("4dF", 4, (-1, 0, 1))


def plain(sides: int, count: int | None = None) -> Dice:
    """Ordinary dice, numbered from 1. They are named as d6 with no `count`, and as 1d6 with one."""
    return Dice(f"{count or ''}d{sides}", count or 1, tuple(range(1, sides + 1)))


def successes(count: int, on: int) -> Dice:
    """Six-sided dice, each of which counts one if it shows `on` or more."""
    return Dice(f"{count}d6 for {on}+", count, tuple(int(face >= on) for face in range(1, 7)))


def faces_of(kind: str) -> range:
    """What one real die can show."""
    return range(-1, 2) if kind == FUDGE else range(1, int(kind[1:]) + 1)


def face_name(kind: str, face: int) -> str:
    return signed(face)[0] if kind == FUDGE else str(face)


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "\N{MINUS SIGN}") if number else "0"


def percent(chance: float) -> str:
    """A chance as a percentage. Only what is certain reads 0% or 100%."""
    certain = math.isclose(chance, round(chance), abs_tol=1e-12)
    return f"{chance if certain else min(max(chance, 0.01), 0.99):.0%}"
