"""Paper markers: cut-outs with no tag, which show on the table what the rules have left there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.plane.geometry import Point


class PaperKind(StrEnum):
    """The kinds of paper marker. Each value is the name that is printed on one."""

    DEBRIS = "Debris"
    BURNING_DEBRIS = "Burning debris"
    WRECK = "Wreck"
    FIRE = "Fire"
    DESTROYED = "Destroyed"
    RUBBLE = "Rubble"
    FIREBALL = "Fireball"
    FIREBALL_EDGE = "Fireball edge"


@dataclass(frozen=True)
class PaperMarker:
    """One paper marker, and where the rules have it. It is worked out from a state, and never stored."""

    kind: PaperKind
    at: Point
    place: str = ""
    """What players call the place, such as "G7" or "Hotrod's nose". A bare spot has no name."""
    tag: int | None = None
    """The piece that it goes about with, if any. Then `at` is that piece's centre."""
    bearing_deg: float = 0.0
    """Which side of that piece it lies on, from its front. For a fireball's edge, the way outward."""


def on_hex(kind: PaperKind, board: Board, cell: Hex, bearing_deg: float = 0.0) -> PaperMarker:
    return PaperMarker(kind, board.grid.centre(cell), cell.name, bearing_deg=bearing_deg)


def ruined_hexes(began: Board, now: Board, ruins: Mapping[str, PaperKind]) -> Iterator[PaperMarker]:
    """A marker for each hex that has turned into one of `ruins`, since a printed map still shows the old."""
    for cell in now.hexes() if now.rows != began.rows else ():
        letter = now.terrain(cell)
        if letter in ruins and letter != began.terrain(cell):
            yield on_hex(ruins[letter], now, cell)
