"""The three bases that a hex game's piece can have, and which hexes each suits."""

from enum import Enum

from calibration.print.standard_kit import CENTRE_IDS, RING_IDS
from vision.table.kit import Kit, Piece

SMALLEST_HEX_MM, LARGEST_HEX_MM = 25, 100
"""Across the flats."""
SKIRT_HEX_MM, RING_HEX_MM = 40, 80
"""The smallest hex that each of those bases is printed for."""
WHOLE_SKIRT_HEX_MM = 60
"""On a smaller hex a skirt overhangs, so flat counters are printed too."""


class Base(Enum):
    COUNTER = "flat counter"
    """One tag in the middle, so nothing can stand on it."""
    SKIRT = "skirt"
    """A tag on each side of a figure."""
    RING = "ring base"
    """Six tags round a tall model."""


def bases_for(role: str, hex_mm: float) -> list[Base]:
    """The bases that are printed for a model or a figure, on hexes of a size."""
    if role == "model" and hex_mm >= RING_HEX_MM:
        return [Base.RING]
    suits = {Base.SKIRT: hex_mm >= SKIRT_HEX_MM, Base.COUNTER: hex_mm < WHOLE_SKIRT_HEX_MM}
    return [base for base in suits if suits[base]]


def base_of(tag: int) -> Base:
    """The base that one of a model's or a figure's tags is printed on."""
    if tag in RING_IDS:
        return Base.RING
    return Base.COUNTER if tag in CENTRE_IDS else Base.SKIRT


def tags_on(kit: Kit, piece: Piece, base: Base) -> list[Piece]:
    """A piece's tags on one of its bases. There are none if it has no such base."""
    return [each for each in (piece, *kit.twins.get(piece.id, ())) if base_of(each.id) is base]
