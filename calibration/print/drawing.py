"""What the kit's pages are drawn with, in millimetres."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO

import numpy as np
from reportlab.lib.colors import Color, black, white
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas
from shapely import Polygon

from calibration.print.lettering import width_of, write
from vision.tags.codes import black_cells

# The part of the page that A4 and Letter share.
WIDTH_MM, HEIGHT_MM = 210.0, 279.0
FONT, BOLD = "Helvetica", "Helvetica-Bold"
PAPERS = {"a4": A4, "letter": LETTER}
CUT_GREY = Color(0.35, 0.35, 0.35)

Page = Callable[[Canvas], None]
Point = tuple[float, float]


def document(title: str, paper: str, pages: Iterable[Page]) -> bytes:
    output, (width, height) = BytesIO(), PAPERS[paper]
    pdf = Canvas(output, pagesize=(width, height), invariant=True)
    pdf.setTitle(title)
    pdf.setViewerPreference("PrintScaling", "None")
    for page in pages:
        pdf.translate((width - WIDTH_MM * mm) / 2, (height - HEIGHT_MM * mm) / 2)
        pdf.scale(mm, mm)
        pdf.setLineWidth(0.2)
        page(pdf)
        pdf.showPage()
    pdf.save()
    return output.getvalue()


@contextmanager
def at(pdf: Canvas, x: float, y: float, turn_deg: float = 0) -> Iterator[None]:
    pdf.saveState()
    pdf.translate(x, y)
    pdf.rotate(turn_deg)
    yield
    pdf.restoreState()


def text(pdf: Canvas, x: float, y: float, words: str, size: float = 3.2, font: str = FONT) -> None:
    pdf.setFillColor(black)
    write(pdf, x - width_of(words, size, font) / 2, y, words, size, font)


def paragraph(
    pdf: Canvas, left: float, y: float, words: str, width_mm: float, size: float = 3.2, font: str = FONT
) -> float:
    """Wraps words whose first line stands on `y`. Returns where a further line would stand."""
    pdf.setFillColor(black)
    for line in simpleSplit(words, font, size, width_mm):
        write(pdf, left, y, line, size, font)
        y -= 1.25 * size
    return y


def shape(pdf: Canvas, outline: Polygon, fill: Color | None = None, cut: bool = True) -> None:
    """An outline, as a line to cut along unless `cut` is off."""
    path = pdf.beginPath()
    first, *rest = outline.exterior.coords
    path.moveTo(*first)
    for corner in rest:
        path.lineTo(*corner)
    path.close()
    pdf.setStrokeColor(CUT_GREY)
    if fill:
        pdf.setFillColor(fill)
    pdf.drawPath(path, stroke=cut, fill=fill is not None)


def fold_line(pdf: Canvas, start: Point, end: Point) -> None:
    with at(pdf, 0, 0):
        pdf.setStrokeColor(black)
        pdf.setDash(1, 0.8)
        pdf.line(*start, *end)


def heading(pdf: Canvas, title: str, *lines: str) -> None:
    text(pdf, WIDTH_MM / 2, HEIGHT_MM - 16, f"Table Umpire: {title}", 6, BOLD)
    for row, line in enumerate(lines):
        text(pdf, WIDTH_MM / 2, HEIGHT_MM - 24 - 4.6 * row, line)


def paper_mm(dictionary: str, size_mm: float) -> float:
    """Half the side of a tag with its margin."""
    return size_mm / 2 + size_mm / len(black_cells(dictionary)[0])


def tag(pdf: Canvas, dictionary: str, number: int, size: float) -> None:
    """A tag on the origin, heading up the page, with a white margin one cell wide."""
    cells = black_cells(dictionary)[number]
    cell = size / len(cells)
    pdf.setFillColor(white)
    pdf.rect(-size / 2 - cell, -size / 2 - cell, size + 2 * cell, size + 2 * cell, stroke=0, fill=1)
    # One path for all the cells: drawn one by one, they show seams.
    path = pdf.beginPath()
    for row, column in np.argwhere(cells):
        path.rect(column * cell - size / 2, size / 2 - (row + 1) * cell, cell, cell)
    pdf.setFillColor(black)
    pdf.drawPath(path, stroke=0, fill=1, fillMode=1)


def check_rulers(pdf: Canvas) -> None:
    for x, y, turn_deg in ((55, 8, 0), (16, 70, 90)):
        with at(pdf, x, y, turn_deg):
            pdf.setStrokeColor(black)
            pdf.line(0, 0, 100, 0)
            for mark in range(101):
                pdf.line(mark, 0, mark, 4 if mark % 10 == 0 else 2.6 if mark % 5 == 0 else 1.5)
            text(pdf, 50, 5.5, "Check: this is 100 mm long", 2.8)


def triangle(pdf: Canvas, base_y: float, size: float) -> None:
    """An arrowhead that points up the page."""
    path = pdf.beginPath()
    path.moveTo(0, base_y + size)
    path.lineTo(0.87 * size, base_y)
    path.lineTo(-0.87 * size, base_y)
    pdf.setFillColor(black)
    pdf.drawPath(path, stroke=0, fill=1)
