"""The kinds of dice that can be read, and a die as it was read."""

import math
from dataclasses import dataclass
from enum import StrEnum


class DieKind(StrEnum):
    D6 = "d6"
    """With pips."""
    FUDGE = "dF"
    D8 = "d8"
    D20 = "d20"

    @property
    def faces(self) -> range:
        return range(-1, 2) if self is DieKind.FUDGE else range(1, int(self[1:]) + 1)

    @property
    def is_numbered(self) -> bool:
        return self in (DieKind.D8, DieKind.D20)


CUBES = (DieKind.D6, DieKind.FUDGE)


@dataclass(frozen=True)
class Die:
    """One die in one picture."""

    kind: DieKind
    face: int
    x_px: float
    y_px: float
    """The centre of its top face."""
    width_px: float
    sure: bool
    cocked: bool = False
    """It leans on something, so `face` is only the one that is nearest the top."""

    def apart_px(self, other: "Die") -> float:
        return math.hypot(self.x_px - other.x_px, self.y_px - other.y_px)
