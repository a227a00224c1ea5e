"""The free tape measure: between any two pieces or points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from companion.core.hexes.boards import Board, Terrain
from companion.core.hexes.cells import in_sight
from companion.core.plane.geometry import Point, bearing_deg, step
from companion.core.rulings import Shape, arc, line
from companion.core.table import Table
from companion.core.words import counted


@dataclass(frozen=True)
class End:
    at: Point
    name: str = ""
    radius_mm: float = 0.0
    error_mm: float = 0.0


Told = tuple[str, str, tuple[Shape, ...]]
"""A headline, the detail, and what to draw."""


def _in_hexes(board: Board, terrains: Sequence[Terrain], ends: list[End]) -> Told:
    kinds, cells = {kind.letter: kind for kind in terrains}, [board.grid.hex_at(end.at) for end in ends]
    lines = []
    for end, cell in zip(ends, cells, strict=True):
        kind, whose = kinds.get(board.terrain(cell)), f"{end.name} on " * bool(end.name)
        lines.append(f"{whose}{cell.name}: {kind.name.lower()}." if kind else "That is off the map.")
    marks = (board.shaded(cells, "close"),)
    if len(cells) < 2:
        return (
            "",
            f"{lines[0]}\nTap a second piece or hex." if cells else "Tap any two pieces or hexes.",
            marks,
        )
    hiding = {kind.letter for kind in terrains if kind.hides}
    clear = in_sight(cells[0], cells[1], lambda cell: board.terrain(cell) in hiding)
    lines.append("No terrain blocks sight." if clear else "Terrain blocks ordinary sight.")
    tape = board.trail(cells, "legal" if clear else "illegal")
    return counted(cells[0].distance(cells[1]), "hex", "hexes"), "\n".join(lines), (*marks, tape)


def read_tape(table: Table, ends: list[End], terrains: Sequence[Terrain] = ()) -> Told:
    if table.board:
        return _in_hexes(table.board, terrains, ends)
    marks = tuple(arc(end.at, end.radius_mm + 4, 0, 360, "close") for end in ends)
    if len(ends) < 2:
        return "", "Tap a second piece or point." if ends else "Tap any two pieces or points.", marks
    one, other = ends
    centres_mm, towards = math.dist(one.at, other.at), bearing_deg(one.at, other.at)
    gap_mm, error_mm = (
        max(centres_mm - one.radius_mm - other.radius_mm, 0),
        math.hypot(one.error_mm, other.error_mm),
    )
    detail = f"{one.name or 'A point'} to {other.name or 'a point'}"
    if one.name or other.name:
        detail += f", nearest edges. From centre to centre, {table.length(centres_mm, fine=True)}"
    if one.name and other.name and error_mm:
        detail += f" ± {error_mm:.1f} mm"
    tape = line(step(one.at, towards, one.radius_mm), step(other.at, towards, -other.radius_mm), "close")
    return table.length(gap_mm, fine=bool(one.name and other.name)), f"{detail}.", (*marks, tape)
