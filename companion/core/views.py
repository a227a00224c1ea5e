"""A game as the screen sees it: pieces and sheets, with no rules attached."""

from dataclasses import dataclass
from typing import Literal

from companion.core.geometry import Pose
from companion.core.table import Table


@dataclass(frozen=True)
class Track:
    """A row of boxes to cross off."""

    field: str
    label: str
    boxes: int
    lost: int
    place: Literal["front", "left", "right", "rear", "inside"]
    detail: str = ""


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    reduced: bool = False


@dataclass(frozen=True)
class Action:
    """A button on a sheet that sets one field."""

    label: str
    field: str
    value: int


@dataclass(frozen=True)
class Sheet:
    tracks: tuple[Track, ...]
    stats: tuple[Stat, ...]
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True)
class PieceView:
    seat: int
    tag: int
    name: str
    colour: str
    radius_mm: float
    pose: Pose | None
    """None while it is not on the table."""
    out: bool
    life: Track
    sheet: Sheet


@dataclass(frozen=True)
class View:
    round: int
    phase: str | None
    table: Table
    pieces: tuple[PieceView, ...]

    def piece(self, tag: int) -> PieceView:
        return next(piece for piece in self.pieces if piece.tag == tag)


@dataclass(frozen=True)
class Result:
    winners: tuple[int, ...]
    """Seats. A draw has none."""
    text: str
    rounds: int
