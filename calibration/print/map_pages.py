"""A hex map on paper."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from reportlab.lib.colors import HexColor, black, grey, white
from reportlab.pdfgen.canvas import Canvas

from calibration.print.drawing import (
    HEIGHT_MM,
    WIDTH_MM,
    at,
    document,
    text,
)

Point = tuple[float, float]
TILE_MM, OVERLAP_MM = (255.0, 180.0), 8.0


@dataclass(frozen=True)
class Cell:
    name: str
    centre: Point
    corners: Sequence[Point]
    colour: str
    lines: Sequence[tuple[Point, Point]]


def _cell(pdf: Canvas, cell: Cell) -> None:
    """Pale, to spare the ink and to keep tags standing out."""
    outline = pdf.beginPath()
    outline.moveTo(*cell.corners[-1])
    for corner in cell.corners:
        outline.lineTo(*corner)
    pdf.setFillColor(HexColor(cell.colour) if cell.colour else white, alpha=0.4)
    pdf.setStrokeColor(grey)
    pdf.drawPath(outline, fill=1)
    pdf.setFillAlpha(1)
    pdf.setStrokeColor(black)
    pdf.lines([(*start, *end) for start, end in cell.lines])
    text(pdf, cell.centre[0], cell.centre[1] - 0.72 * math.dist(cell.centre, cell.corners[0]), cell.name, 2.8)


def _tile(cells: Sequence[Cell], corner: Point, label: str, pdf: Canvas) -> None:
    (width, height), reach = TILE_MM, math.dist(cells[0].centre, cells[0].corners[0])
    with at(pdf, (WIDTH_MM + height) / 2 - 4, (HEIGHT_MM - width) / 2, 90):
        text(pdf, 65, -7, label)
        pdf.setStrokeColor(black)
        pdf.lines([(150, -8, 250, -8), (150, -9.5, 150, -6.5), (250, -9.5, 250, -6.5)])
        text(pdf, 200, -6.5, "Check: this is 100 mm long", 2.8)
        window = pdf.beginPath()
        window.rect(0, 0, width, height)
        pdf.clipPath(window)
        pdf.translate(-corner[0], -corner[1])
        for cell in cells:
            if all(-reach < cell.centre[axis] - corner[axis] < TILE_MM[axis] + reach for axis in (0, 1)):
                _cell(pdf, cell)


def map_pdf(name: str, cells: Sequence[Cell], paper: str) -> bytes:
    """True-size tiles, which overlap so that they can be trimmed and taped together."""
    points = [corner for cell in cells for corner in cell.corners]
    starts = []
    for axis, tile_mm in enumerate(TILE_MM):
        low, high = min(point[axis] for point in points), max(point[axis] for point in points)
        count = math.ceil((high - low - OVERLAP_MM) / (tile_mm - OVERLAP_MM))
        starts.append([low + n * (tile_mm - OVERLAP_MM) for n in range(count)])
    pages = [
        partial(
            _tile,
            cells,
            (x, y),
            f"Row {row} from the near edge, sheet {column}. Trim, overlap by {OVERLAP_MM:g} mm, and tape.",
        )
        for row, y in enumerate(starts[1], 1)
        for column, x in enumerate(starts[0], 1)
    ]
    return document(name, paper, pages)
