"""The free tape measure: between any two pieces or points."""

import math
from dataclasses import dataclass

from companion.core.geometry import Point, bearing_deg, step
from companion.core.rulings import Shape, arc, line
from companion.core.table import Table


@dataclass(frozen=True)
class End:
    at: Point
    name: str = ""
    radius_mm: float = 0.0
    error_mm: float = 0.0


def read_tape(table: Table, ends: list[End]) -> tuple[str, str, tuple[Shape, ...]]:
    """A headline, the detail, and what to draw."""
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
