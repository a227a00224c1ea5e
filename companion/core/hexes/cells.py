"""Hex geometry. A direction is 0 to 5, anticlockwise from along the rows, in steps of 60 degrees."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

ROW_PITCH = math.sqrt(3) / 2
"""The distance from one row to the next, in hex widths."""
STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
SIDE_OFFSET = 1e-4
"""How far a line is shifted to each side, in hex widths, so that it never runs exactly along an edge."""


class Hex(NamedTuple):
    """One hex, in axial coordinates: `r` is the row, counted from the near edge, and `q` runs along it."""

    q: int
    r: int

    @classmethod
    def at(cls, column: int, row: int) -> "Hex":
        """The hex at a column and row of a map, whose odd rows sit half a hex further along."""
        return cls(column - row // 2, row)

    @classmethod
    def holding(cls, x: float, y: float) -> "Hex":
        """The hex that holds a point, which is given in hex widths."""
        r = y / ROW_PITCH
        q = x - r / 2
        near_q, near_r, near_s = round(q), round(r), round(-q - r)
        off_q, off_r, off_s = abs(near_q - q), abs(near_r - r), abs(near_s + q + r)
        if off_q > max(off_r, off_s):
            return cls(-near_r - near_s, near_r)
        return cls(near_q, -near_q - near_s if off_r > off_s else near_r)

    @property
    def column(self) -> int:
        return self.q + self.r // 2

    @property
    def xy(self) -> tuple[float, float]:
        return self.q + self.r / 2, self.r * ROW_PITCH

    @property
    def row_name(self) -> str:
        return chr(ord("A") + self.r % 26) * (self.r // 26 + 1)

    @property
    def name(self) -> str:
        """The hex's name on a printed map: a letter for the row, and a number along it."""
        return f"{self.row_name}{self.column + 1}"

    def step(self, direction: int, times: int = 1) -> "Hex":
        dq, dr = STEPS[direction % 6]
        return Hex(self.q + dq * times, self.r + dr * times)

    @property
    def neighbours(self) -> list["Hex"]:
        """The six hexes round this one, in order of direction."""
        return [Hex(self.q + dq, self.r + dr) for dq, dr in STEPS]

    def distance(self, other: "Hex") -> int:
        dq, dr = other.q - self.q, other.r - self.r
        return max(abs(dq), abs(dr), abs(dq + dr))

    def within(self, radius: int) -> Iterator["Hex"]:
        """Every hex within some steps of this one, which is included."""
        for dr in range(-radius, radius + 1):
            for dq in range(max(-radius, -radius - dr), min(radius, radius - dr) + 1):
                yield Hex(self.q + dq, self.r + dr)

    def bearing_deg(self, other: "Hex") -> float:
        (x0, y0), (x1, y1) = self.xy, other.xy
        return math.degrees(math.atan2(y1 - y0, x1 - x0)) % 360

    def off_deg(self, other: "Hex", from_deg: float) -> float:
        """The angle, either way, between a bearing and another hex. Rounded, so that a boundary is exact."""
        return round(abs((self.bearing_deg(other) - from_deg + 180) % 360 - 180), 6)

    def directions_to(self, other: "Hex") -> list[int]:
        """The direction nearest the line to another hex, or the two that tie."""
        return [direction for direction in range(6) if self.off_deg(other, 60 * direction) <= 30]


@lru_cache(maxsize=4096)
def _lines_from_origin(end: Hex) -> list[tuple[Hex, ...]]:
    x, y = end.xy
    steps = Hex(0, 0).distance(end)
    found = (
        tuple(Hex.holding(x * n / steps - side * y, y * n / steps + side * x) for n in range(1, steps))
        for side in (SIDE_OFFSET / max(steps, 1), -SIDE_OFFSET / max(steps, 1))
    )
    return list(dict.fromkeys(found))


def lines(start: Hex, end: Hex) -> list[tuple[Hex, ...]]:
    """The hexes strictly between two, one for each step. Along hex edges there is a line for each side."""
    offsets = _lines_from_origin(Hex(end.q - start.q, end.r - start.r))
    return [tuple(Hex(start.q + q, start.r + r) for q, r in line) for line in offsets]


def in_sight(start: Hex, end: Hex, blocks: Callable[[Hex], bool]) -> bool:
    """Whether one hex can see another. A line along an edge is clear if either side is."""
    return any(not any(map(blocks, line)) for line in lines(start, end))
