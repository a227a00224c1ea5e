"""Burning Rubber's cars, vector markers and tools."""

from functools import partial

from reportlab.pdfgen.canvas import Canvas

from calibration.print import outlines, steps
from calibration.print.cut_outs import (
    CutOut,
    arrow_and_seat,
    cut_out_pages,
    draw_body,
    seat_name,
    seat_symbol,
    token,
    with_grip,
)
from calibration.print.drawing import BOLD, Page, paper_mm, tag, text, triangle
from calibration.print.outlines import Grip
from calibration.print.standard_kit import THREADED_RULER
from calibration.print.tool_pages import click_dial, straightedge
from vision.table.kit import Kit, Piece

CAR_UNITS = (2.0, 0.8)


def _card_car(dictionary: str, piece: Piece) -> CutOut:
    length, width = (units * THREADED_RULER.pitch_mm for units in CAR_UNITS)
    body = outlines.oblong(width, length)
    grip = Grip(length / 2, paper_mm(dictionary, piece.size_mm))

    def draw(pdf: Canvas) -> None:
        draw_body(pdf, body, piece.colour, grip, seat_symbol(piece))
        tag(pdf, dictionary, piece.id, piece.size_mm)
        arrow_and_seat(pdf, piece, length / 2)

    return CutOut(with_grip(body, grip), draw)


def _vector(dictionary: str, piece: Piece) -> CutOut:
    radius = piece.base_mm / 2
    grip = Grip(radius, paper_mm(dictionary, piece.size_mm))
    lines = (seat_symbol(piece), seat_name(piece), "VECTOR")
    return token(dictionary, piece, outlines.disc(radius), piece.colour, grip, *lines)


def _draw_roof_label(dictionary: str, piece: Piece, pdf: Canvas) -> None:
    half = paper_mm(dictionary, piece.size_mm)
    draw_body(pdf, outlines.oblong(2 * half + 3, 2 * half + 9), piece.colour)
    tag(pdf, dictionary, piece.id, piece.size_mm)
    triangle(pdf, half + 0.6, 3.2)
    text(pdf, 0, -half - 3.4, f"{seat_symbol(piece)} {seat_name(piece)}", 3.2, BOLD)


def _roof_label(dictionary: str, piece: Piece) -> CutOut:
    half = paper_mm(dictionary, piece.size_mm)
    return CutOut(outlines.oblong(2 * half + 3, 2 * half + 9), partial(_draw_roof_label, dictionary, piece))


def race_car_pages(kit: Kit) -> list[Page]:
    cars = [_card_car(kit.dictionary, piece) for piece in kit.with_role("racer")]
    vectors = [_vector(kit.dictionary, piece) for piece in kit.with_role("vector")]
    title = "cars for Joshua A.C. Newman's Burning Rubber"
    return cut_out_pages(title, [steps.CUT, steps.GRIP], [*cars, *vectors])


def race_tool_pages(kit: Kit) -> list[Page]:
    """A model car takes a roof label, which has the same tag as the card car of its colour."""
    labels = [_roof_label(kit.dictionary, piece) for piece in kit.with_role("racer")]
    tools = [straightedge(THREADED_RULER.pitch_mm, "RULER UNITS"), click_dial(THREADED_RULER.click_deg)]
    title = "a race's tools, and roof labels for model cars"
    return cut_out_pages(title, [steps.DIAL, steps.STRAIGHTEDGE, steps.ROOF_LABEL], [*labels, *tools])
