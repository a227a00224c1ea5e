"""The drawings on the paper markers. Each is centred on the origin, and about `size` millimetres across.

They are outlines and slanting strokes, with no filled square, so that none can be taken for a tag.
"""

import math
from collections.abc import Iterable

from reportlab.lib.colors import Color, HexColor, black, white
from reportlab.pdfgen.canvas import Canvas

from calibration.print.drawing import Point, at

FLAME_COLOUR, STONE_COLOUR = HexColor("#ffc27a"), HexColor("#ddd5c8")
FLAME = (
    *((0, -0.5), (0.25, -0.43), (0.38, -0.2), (0.36, 0.25), (0.2, 0.02), (0.03, 0.5)),
    *((-0.16, 0.0), (-0.32, 0.2), (-0.38, -0.2), (-0.25, -0.43)),
)
SHARD = ((0.5, 0.15), (0.05, 0.5), (-0.45, 0.25), (-0.15, 0.0), (-0.4, -0.4), (0.3, -0.35))
STONE = ((-0.5, -0.35), (0.45, -0.4), (0.5, 0.1), (0.1, 0.45), (-0.35, 0.3))


def polygon(
    pdf: Canvas, corners: Iterable[Point], fill: Color | None, line: Color = black, size: float = 1
) -> None:
    (x, y), *rest = corners
    path = pdf.beginPath()
    path.moveTo(x * size, y * size)
    for x, y in rest:
        path.lineTo(x * size, y * size)
    path.close()
    pdf.setStrokeColor(line)
    pdf.setFillColor(fill or white)
    pdf.drawPath(path, stroke=1, fill=fill is not None)


def _bold(pdf: Canvas, size: float) -> None:
    pdf.setLineWidth(min(0.2 + size / 40, 0.8))
    pdf.setLineJoin(1)


def flame(pdf: Canvas, x: float, y: float, size: float) -> None:
    with at(pdf, x, y):
        _bold(pdf, size)
        polygon(pdf, FLAME, FLAME_COLOUR, size=size)
        with at(pdf, 0, -0.24 * size):
            polygon(pdf, FLAME, black, size=0.38 * size)


def shard(pdf: Canvas, x: float, y: float, size: float, turn_deg: float = 0) -> None:
    with at(pdf, x, y, turn_deg):
        _bold(pdf, size)
        polygon(pdf, SHARD, STONE_COLOUR, size=size)


def cross(pdf: Canvas, x: float, y: float, size: float) -> None:
    with at(pdf, x, y):
        pdf.setStrokeColor(black)
        pdf.setLineWidth(size / 6)
        for lean in (-size / 2, size / 2):
            pdf.line(-size / 2, -lean, size / 2, lean)


def _star(points: int, inner: float) -> list[Point]:
    reaches = (0.5, 0.5 * inner)
    angles = (math.pi * n / points for n in range(2 * points))
    return [
        (reaches[n % 2] * math.sin(angle), reaches[n % 2] * math.cos(angle)) for n, angle in enumerate(angles)
    ]


def burst(pdf: Canvas, x: float, y: float, size: float) -> None:
    with at(pdf, x, y):
        _bold(pdf, size)
        polygon(pdf, _star(12, 0.68), FLAME_COLOUR, size=size)
        flame(pdf, 0, 0, 0.5 * size)


def splinters(pdf: Canvas, x: float, y: float, size: float) -> None:
    """Shards that fly apart from a bare middle."""
    for number in range(6):
        with at(pdf, x, y, 60 * number):
            shard(pdf, 0.34 * size, 0, (0.22 if number % 2 else 0.32) * size, 50 * number)


def heap(pdf: Canvas, x: float, y: float, size: float) -> None:
    places = ((0, 0.26), (-0.17, 0), (0.17, 0), (-0.34, -0.26), (0, -0.26), (0.34, -0.26))
    for number, (across, up) in enumerate(places):
        with at(pdf, x + across * size, y + up * size, 70 * number):
            _bold(pdf, size)
            polygon(pdf, STONE, STONE_COLOUR, size=0.36 * size)
