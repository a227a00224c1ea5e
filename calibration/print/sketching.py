"""Parts that the instructions' small drawings are made of."""

import math
from itertools import pairwise

from reportlab.lib.colors import Color, black, white
from reportlab.pdfgen.canvas import Canvas

from calibration.print.drawing import Point, at, text, triangle

PALE, SHADED = Color(0.88, 0.88, 0.88), Color(0.62, 0.62, 0.62)


def stroke(pdf: Canvas, *points: Point, width_mm: float = 0.25) -> None:
    with at(pdf, 0, 0):
        pdf.setStrokeColor(black)
        pdf.setLineWidth(width_mm)
        pdf.setLineCap(1)
        pdf.lines([(*start, *end) for start, end in pairwise(points)])


def arrow(pdf: Canvas, start: Point, end: Point) -> None:
    stroke(pdf, start, end)
    with at(pdf, *end, math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) - 90):
        triangle(pdf, -1.2, 1.3)


def block(pdf: Canvas, x: float, y: float, width: float, height: float, fill: Color = white) -> None:
    """A rectangle round a centre."""
    pdf.setStrokeColor(black)
    pdf.setFillColor(fill)
    pdf.rect(x - width / 2, y - height / 2, width, height, fill=1)


def pretend_tag(pdf: Canvas, size_mm: float) -> None:
    """A grey square in a white margin. It has no code, so the camera cannot take it for a tag."""
    pdf.setFillColor(white)
    pdf.rect(-2 * size_mm / 3, -2 * size_mm / 3, 4 * size_mm / 3, 4 * size_mm / 3, stroke=0, fill=1)
    pdf.setFillColor(SHADED)
    pdf.rect(-size_mm / 2, -size_mm / 2, size_mm, size_mm, stroke=0, fill=1)


def table_edge(pdf: Canvas, y: float) -> None:
    """The table, seen from the side."""
    pdf.setFillColor(PALE)
    pdf.rect(-19, y - 1.5, 38, 1.5, stroke=0, fill=1)


def note(pdf: Canvas, x: float, y: float, words: str) -> None:
    text(pdf, x, y, words, 2.4)
