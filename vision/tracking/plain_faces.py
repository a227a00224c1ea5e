"""The places where the kit itself can pass for a plain face: a Fudge die's, or a single pip."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace

from vision.dice.kinds import Die, DieKind
from vision.table.reading import Located

GRIP_REACH_MM, GRIP_HALF_WIDTH_MM = 38.0, 7.0
KNOCKED_MM = 3.0


class PlainFaces:
    """Knows where the pieces are, and where they have been moved from since the roll was asked for."""

    def __init__(self, stood: Sequence[Located], pieces: Sequence[Located]) -> None:
        self._pieces = pieces
        now = {piece.id: piece.pose[:2] for piece in pieces}
        self._vacated = [
            was.pose[:2]
            for was in stood
            if was.id in now and math.dist(was.pose[:2], now[was.id]) > KNOCKED_MM
        ]

    def judged(self, die: Die, at_mm: tuple[float, float]) -> Die | None:
        """The die, in doubt if it may be a grip tab. None if it is only table that a piece uncovered."""
        is_blank = (die.kind, die.face) == (DieKind.FUDGE, 0)
        if is_blank and not die.sure and any(math.dist(was, at_mm) < GRIP_REACH_MM for was in self._vacated):
            return None
        is_plain = die.kind is DieKind.FUDGE or die.face == 1
        if is_plain and any(_is_on_grip(piece, at_mm) for piece in self._pieces):
            return replace(die, sure=False)
        return die


def _is_on_grip(piece: Located, at_mm: tuple[float, float]) -> bool:
    away = complex(piece.x_mm, piece.y_mm) - complex(*at_mm)
    behind = away / cmath.rect(1, math.radians(piece.heading_deg))
    return 0 < behind.real < GRIP_REACH_MM and abs(behind.imag) < GRIP_HALF_WIDTH_MM
