"""The kit's first page: what to print for each game, what else it needs, and how long it takes to make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reportlab.lib.colors import black
from reportlab.pdfgen.canvas import Canvas

from calibration.print.drawing import BOLD, FONT, HEIGHT_MM, WIDTH_MM, paragraph, text

LEFT_MM, RIGHT_MM = 12.0, 198.0
COLUMNS = (("Game", 27.0), ("Pages to print", 78.0), ("You also need", 59.0), ("Two players", 22.0))
"""Each heading, with its column's width."""
SIZE_MM = 2.9
ADVICE = (
    "Print at actual size (100%), on one side of matt paper or thin card, in colour or in black and white. "
    "Check the 100 mm rulers on a page before you cut it. You need scissors, sticky tape and a tape measure, "
    "and for paper, a glue stick and a cereal box. Cut out only the colours that will play. "
    "Solid outlines are cut, and dashed lines are folded."
)
AFTERWARDS = (
    "The times are estimates for one person, and leave out what is optional. When the pieces are made, "
    "lay them under the camera and open Check my kit. "
    "Maps and race courses are printed from their own screens. "
    "For the quickest start, the starter kit has a game of Battlin' Bots for two on two sheets: "
    "umpire kit starter.pdf --starter"
)


@dataclass(frozen=True)
class Entry:
    """One row of the page."""

    title: str
    parts: Sequence[str]
    """The names of its parts, each of which fills one page or more."""
    also_needs: str
    minutes: int


def _page_numbers(numbers: range) -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]}-{numbers[-1]}"


def _row(pdf: Canvas, top: float, cells: Sequence[str], font: str = FONT) -> float:
    """Draws a row of the table, and returns its bottom."""
    left = LEFT_MM
    bottom = top
    for index, (words, (_, width)) in enumerate(zip(cells, COLUMNS, strict=True)):
        below = paragraph(pdf, left, top - 3.8, words, width - 3, SIZE_MM, font if index else BOLD)
        bottom = min(bottom, below + 1.8)
        left += width
    pdf.setStrokeColor(black)
    pdf.line(LEFT_MM, bottom, RIGHT_MM, bottom)
    return bottom


def contents_page(entries: Sequence[Entry], pages: Mapping[str, range], pdf: Canvas) -> None:
    """`pages` has the page numbers of each part."""
    text(pdf, WIDTH_MM / 2, HEIGHT_MM - 14, "Table Umpire: what to print", 6, BOLD)
    y = paragraph(pdf, LEFT_MM, HEIGHT_MM - 22, ADVICE, RIGHT_MM - LEFT_MM)
    y = _row(pdf, y + 1, [heading for heading, _ in COLUMNS], BOLD)
    for entry in entries:
        parts = "\n".join(f"{_page_numbers(pages[part])}: {part}" for part in entry.parts)
        y = _row(pdf, y, [entry.title, parts, entry.also_needs, f"{entry.minutes} minutes"])
    paragraph(pdf, LEFT_MM, y - 6, AFTERWARDS, RIGHT_MM - LEFT_MM)
