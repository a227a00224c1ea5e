"""How a hex map looks on paper."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from reportlab.lib.colors import HexColor, Whiter, black
from reportlab.pdfgen.canvas import Canvas

from calibration.print.board_pages import GREY, MARK_MM, Point, path_round
from calibration.print.drawing import at, text
from calibration.print.tiling import Bounds

TINT = 0.3
"""Pale, to spare the ink and to keep marks and tags standing out."""
SAMPLE_MM = 8.5
NAME_DROP = 0.43
"""How far a name is below its hex's centre, in hex widths."""


@dataclass(frozen=True)
class Look:
    """How one terrain is drawn. Its mark alone tells it apart, so colour is not needed."""

    colour: str
    mark: Sequence[tuple[Point, Point]]
    """Lines about a hex's centre, in hex widths."""
    heavy: bool
    """Whether it has a heavy border, as terrain that blocks sight does."""


@dataclass(frozen=True)
class Cell:
    name: str
    centre: Point
    look: Look


def _hexagon(across_mm: float) -> list[Point]:
    radius = across_mm / math.sqrt(3)
    angles = (math.radians(30 + 60 * n) for n in range(6))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def draw_hex(look: Look, size_mm: float, pdf: Canvas) -> None:
    """One hex on the origin, without its name."""
    if look.colour:
        pdf.setFillColor(Whiter(HexColor(look.colour), TINT))
    pdf.setStrokeColor(GREY)
    pdf.setLineWidth(0.3)
    pdf.drawPath(path_round(pdf, _hexagon(size_mm)), fill=bool(look.colour))
    pdf.setStrokeColor(black)
    pen_mm = min(0.2 + size_mm / 100, 0.9)
    pdf.setLineWidth(pen_mm)
    pdf.setLineCap(1)
    pdf.lines([(x0 * size_mm, y0 * size_mm, x1 * size_mm, y1 * size_mm) for (x0, y0), (x1, y1) in look.mark])
    if look.heavy:
        pdf.drawPath(path_round(pdf, _hexagon(size_mm - pen_mm)))


def _lettering_mm(size_mm: float) -> float:
    return min(max(0.1 * size_mm, 2.9), 6.5)


def name_bounds(cell: Cell, size_mm: float) -> Bounds:
    """A box round a hex's name, with room for a matching mark beside it."""
    x, y = cell.centre
    baseline = y - NAME_DROP * size_mm
    height = _lettering_mm(size_mm)
    return x - height - MARK_MM, baseline - MARK_MM, x + height + MARK_MM, baseline + 0.8 * height + MARK_MM


def draw_map(cells: Sequence[Cell], size_mm: float, pdf: Canvas, bounds: Bounds) -> None:
    left, near, right, far = bounds
    for cell in cells:
        x, y = cell.centre
        if left - size_mm < x < right + size_mm and near - size_mm < y < far + size_mm:
            with at(pdf, x, y):
                draw_hex(cell.look, size_mm, pdf)
                text(pdf, 0, -NAME_DROP * size_mm, cell.name, _lettering_mm(size_mm))
