"""The free tape measure, between any two pieces or points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from companion.core.hexes.boards import Board, Terrain
from companion.core.hexes.cells import in_sight
from companion.core.plane.geometry import Point, bearing_deg, step
from companion.core.rulings import arc, line
from companion.core.table import Table
from companion.core.words import counted
from companion.play.referee.prompts import Prompt, PromptKind

_prompt = partial(Prompt, kind=PromptKind.TAPE, title="Tape measure")


@dataclass(frozen=True)
class TapeEnd:
    """A piece, or with no name a bare point."""

    at: Point
    name: str = ""
    radius_mm: float = 0.0
    error_mm: float = 0.0


def read_tape(table: Table, ends: Sequence[TapeEnd], terrains: Sequence[Terrain]) -> Prompt:
    """What the tape says, or what to tap next."""
    if table.board:
        return _in_hexes(table.board, terrains, ends)
    marks = tuple(arc(end.at, end.radius_mm + 4, 0, 360, "close") for end in ends)
    if len(ends) < 2:
        detail = "Tap a second piece or point." if ends else "Tap any two pieces or points."
        return _prompt(detail=detail, shapes=marks)
    one, other = ends
    centres_mm = math.dist(one.at, other.at)
    gap_mm = max(centres_mm - one.radius_mm - other.radius_mm, 0)
    error_mm = math.hypot(one.error_mm, other.error_mm)
    detail = f"{one.name or 'A point'} to {other.name or 'a point'}"
    if one.name or other.name:
        detail += f", nearest edges. From centre to centre, {table.length(centres_mm, fine=True)}"
    if one.name and other.name and error_mm:
        detail += f" ± {error_mm:.1f} mm"
    towards = bearing_deg(one.at, other.at)
    tape = line(step(one.at, towards, one.radius_mm), step(other.at, towards, -other.radius_mm), "close")
    headline = table.length(gap_mm, fine=bool(one.name and other.name))
    return _prompt(headline=headline, detail=f"{detail}.", shapes=(*marks, tape))


def _in_hexes(board: Board, terrains: Sequence[Terrain], ends: Sequence[TapeEnd]) -> Prompt:
    kinds = {kind.letter: kind for kind in terrains}
    cells = [board.grid.hex_at(end.at) for end in ends]
    lines = []
    for end, cell in zip(ends, cells, strict=True):
        kind = kinds.get(board.terrain(cell))
        whose = f"{end.name} on " if end.name else ""
        lines.append(f"{whose}{cell.name}: {kind.name.lower()}." if kind else "That is off the map.")
    marks = board.shaded(cells, "close")
    if len(cells) < 2:
        lines.append("Tap a second piece or hex." if cells else "Tap any two pieces or hexes.")
        return _prompt(detail="\n".join(lines), shapes=(marks,))
    hiding = {kind.letter for kind in terrains if kind.hides}
    clear = in_sight(cells[0], cells[1], lambda cell: board.terrain(cell) in hiding)
    lines.append("No terrain blocks sight." if clear else "Terrain blocks ordinary sight.")
    return _prompt(
        headline=counted(cells[0].distance(cells[1]), "hex", "hexes"),
        detail="\n".join(lines),
        shapes=(marks, board.trail(cells, "legal" if clear else "illegal")),
    )
