"""Pages of things to cut out, under drawings that show how to make them up."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from reportlab.lib.colors import HexColor, white
from reportlab.pdfgen.canvas import Canvas
from shapely import Polygon

from calibration.print.drawing import (
    BOLD,
    HEIGHT_MM,
    WIDTH_MM,
    Page,
    at,
    check_rulers,
    fold_line,
    paragraph,
    shape,
    tag,
    text,
    triangle,
)
from calibration.print.outlines import Grip, one_piece
from calibration.print.standard_kit import SYMBOLS
from vision.table.kit import Piece

LEFT_MM, RIGHT_MM, BOTTOM_MM = 17.5, 203.0, 18.0
STEPS_TOP_MM = HEIGHT_MM - 18
SKETCH_MM = (40.0, 24.0)
"""The box that a step's drawing fills. Its origin is in the middle."""
SMALL_ROW_MM, LARGE_ROW_MM = 27.0, 66.0
LARGE_SCALE = 1.45
GAPS_MM = (6.0, 4.0, 2.0, 1.0)


@dataclass(frozen=True)
class CutOut:
    """One thing to cut out."""

    outline: Polygon
    draw: Callable[[Canvas], None]
    """Draws the whole thing, outline included."""


@dataclass(frozen=True)
class Placed:
    """A cut-out, and where its origin is on a page."""

    x_mm: float
    y_mm: float
    cut_out: CutOut


@dataclass(frozen=True)
class Step:
    """One instruction: a drawing and its words."""

    sketch: Callable[[Canvas], None]
    words: str


def seat_name(piece: Piece) -> str:
    """Such as "RED", for the red car."""
    return piece.label.split()[0].upper()


def seat_symbol(piece: Piece) -> str:
    return SYMBOLS.get(piece.label.split()[0], "")


def arrow_and_seat(pdf: Canvas, piece: Piece, half_length_mm: float) -> None:
    """The front and the owner of a long piece, on each side of its tag."""
    triangle(pdf, half_length_mm - 9, 7)
    text(pdf, 0, -half_length_mm + 5.6, seat_symbol(piece), 8)
    text(pdf, 0, -half_length_mm + 1.6, seat_name(piece), 3.4, BOLD)


def with_grip(body: Polygon, grip: Grip) -> Polygon:
    return one_piece(body | grip.outline)


def draw_body(pdf: Canvas, body: Polygon, colour: str, grip: Grip | None = None, *lines: str) -> None:
    """A piece's card in its colour, and its grip with `lines` written on it."""
    if grip:
        shape(pdf, with_grip(body, grip), fill=white)
    shape(pdf, body, fill=HexColor(colour or "#ffffff"), cut=False)
    shape(pdf, with_grip(body, grip) if grip else body)
    if grip:
        with at(pdf, 0, 0, grip.turn_deg):
            fold_line(pdf, (-grip.width_mm / 2, -grip.fold_mm), (grip.width_mm / 2, -grip.fold_mm))
            y = -grip.fold_mm - 0.5
            for line in lines:
                size = 2.6 if len(line) > 2 else 5.5
                text(pdf, 0, y - size, line, size, BOLD)
                y -= 1.2 * size


def token(
    dictionary: str, piece: Piece, body: Polygon, colour: str, grip: Grip | None, *lines: str
) -> CutOut:
    """A small piece with a tag in its middle. `lines` go on its grip."""

    def draw(pdf: Canvas) -> None:
        draw_body(pdf, body, colour, grip, *lines)
        tag(pdf, dictionary, piece.id, piece.size_mm)

    return CutOut(with_grip(body, grip) if grip else body, draw)


def _small_steps(pdf: Canvas, steps: Sequence[Step]) -> None:
    """Two to a row, with the words beside each drawing."""
    width_mm = (RIGHT_MM - LEFT_MM) / 2
    for index, step in enumerate(steps):
        left = LEFT_MM + width_mm * (index % 2)
        top = STEPS_TOP_MM - SMALL_ROW_MM * (index // 2)
        with at(pdf, left + SKETCH_MM[0] / 2, top - SKETCH_MM[1] / 2):
            step.sketch(pdf)
        words = f"{index + 1}. {step.words}" if len(steps) > 1 else step.words
        has_the_row = index == len(steps) - 1 and index % 2 == 0
        room_mm = (2 * width_mm if has_the_row else width_mm) - SKETCH_MM[0] - 5
        paragraph(pdf, left + SKETCH_MM[0] + 2, top - 3, words, room_mm, 2.9)


def _large_steps(pdf: Canvas, steps: Sequence[Step]) -> None:
    """Three to a row, with the words under each drawing."""
    width_mm = (RIGHT_MM - LEFT_MM) / 3
    sketch_mm = LARGE_SCALE * SKETCH_MM[1]
    for index, step in enumerate(steps):
        left = LEFT_MM + width_mm * (index % 3)
        top = STEPS_TOP_MM - LARGE_ROW_MM * (index // 3)
        with at(pdf, left + width_mm / 2 - 2, top - sketch_mm / 2):
            pdf.scale(LARGE_SCALE, LARGE_SCALE)
            step.sketch(pdf)
        paragraph(pdf, left, top - sketch_mm - 4, f"{index + 1}. {step.words}", width_mm - 4, 3.1)


def title_and_steps(pdf: Canvas, title: str, steps: Sequence[Step], large: bool = False) -> None:
    text(pdf, WIDTH_MM / 2, HEIGHT_MM - 14, f"Table Umpire: {title}", 5.6, BOLD)
    draw = _large_steps if large else _small_steps
    draw(pdf, steps)


def _laid_out(cut_outs: Sequence[CutOut], top_mm: float, gap_mm: float) -> list[list[Placed]]:
    """Each page's cut-outs, in rows from the top left."""
    pages: list[list[Placed]] = [[]]
    x = LEFT_MM
    row_top = row_bottom = top_mm
    for cut_out in cut_outs:
        left, low, right, high = cut_out.outline.bounds
        if x + right - left > RIGHT_MM:
            x = LEFT_MM
            row_top = row_bottom - gap_mm
        if row_top - (high - low) < BOTTOM_MM and pages[-1]:
            pages.append([])
            x = LEFT_MM
            row_top = row_bottom = top_mm
        pages[-1].append(Placed(x - left, row_top - high, cut_out))
        x += right - left + gap_mm
        row_bottom = min(row_bottom, row_top - (high - low))
    return pages


def cut_out_pages(
    title: str, steps: Sequence[Step], cut_outs: Sequence[CutOut], large_steps: bool = False
) -> list[Page]:
    """As few pages as will hold the cut-outs, with all the room for scissors that those leave."""

    def draw(page: list[Placed], pdf: Canvas) -> None:
        title_and_steps(pdf, title, steps, large_steps)
        for placed in page:
            with at(pdf, placed.x_mm, placed.y_mm):
                placed.cut_out.draw(pdf)
        check_rulers(pdf)

    in_a_row, row_mm = (3, LARGE_ROW_MM) if large_steps else (2, SMALL_ROW_MM)
    top_mm = STEPS_TOP_MM - row_mm * math.ceil(len(steps) / in_a_row) - 1
    pages = min((_laid_out(cut_outs, top_mm, gap_mm) for gap_mm in GAPS_MM), key=len)
    return [partial(draw, page) for page in pages]
