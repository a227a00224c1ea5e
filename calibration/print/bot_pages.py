"""The pieces for Battlin' Bots and its variants: counters, missiles and mines."""

from functools import partial

from reportlab.lib.colors import black
from reportlab.pdfgen.canvas import Canvas
from shapely import Polygon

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
from calibration.print.drawing import BOLD, Page, at, paper_mm, tag, text, triangle
from calibration.print.outlines import Grip
from vision.table.kit import Kit, Piece

OBLONG_BASES, OBLONG_ROUNDING_MM = 1.25, 3.0
"""The rules give a car a length of this many `base_mm`, and half that width."""
MISSILE_COLOUR, MINE_COLOUR = "#f7933b", "#9eacbd"


def _round(dictionary: str, piece: Piece) -> tuple[Polygon, Grip]:
    radius = piece.base_mm / 2
    return outlines.flat_sided_disc(radius), Grip(radius, paper_mm(dictionary, piece.size_mm))


def _oblong(dictionary: str, piece: Piece, length: float, width: float) -> tuple[Polygon, Grip]:
    body = outlines.oblong(width, length, min(OBLONG_ROUNDING_MM, width / 4))
    return body, Grip(length / 2, paper_mm(dictionary, piece.size_mm))


def _side_marks(pdf: Canvas, half_width_mm: float, length_mm: float) -> None:
    """They are level with the centre, and are read against the straightedge."""
    for side in (-1, 1):
        pdf.line(side * half_width_mm, 0, side * (half_width_mm - length_mm), 0)


def round_counter(pdf: Canvas, dictionary: str, piece: Piece) -> None:
    """The tag's white corners point along the arc lines, so the four coloured segments are the four arcs."""
    radius = piece.base_mm / 2
    body, grip = _round(dictionary, piece)
    draw_body(pdf, body, piece.colour, grip, seat_symbol(piece))
    pdf.setStrokeColor(black)
    pdf.setLineWidth(0.5)
    for turn_deg in (45, 135):
        with at(pdf, 0, 0, turn_deg):
            pdf.line(-radius, 0, radius, 0)
    _side_marks(pdf, body.bounds[2], 2.5)
    tag(pdf, dictionary, piece.id, piece.size_mm)
    triangle(pdf, radius - 5.8, 5.6)
    text(pdf, 0, -radius + 2.6, seat_name(piece), 3.6, BOLD)
    for side, letter in ((-1, "L"), (1, "R")):
        text(pdf, side * (radius - 3.9), 1.6, letter, 3.4, BOLD)
        text(pdf, side * (radius - 3.9), -5.2, seat_symbol(piece), 4.4)


def oblong_counter(pdf: Canvas, dictionary: str, piece: Piece, length: float, width: float) -> None:
    """Its arcs run through its corners."""
    body, grip = _oblong(dictionary, piece, length, width)
    draw_body(pdf, body, piece.colour, grip, seat_symbol(piece))
    pdf.setStrokeColor(black)
    pdf.setLineWidth(0.5)
    for side in (-0.48, 0.48):
        pdf.line(side * width, 0.48 * length, -side * width, -0.48 * length)
    _side_marks(pdf, width / 2, 2.5)
    tag(pdf, dictionary, piece.id, piece.size_mm)
    arrow_and_seat(pdf, piece, length / 2)


def round_counters(kit: Kit) -> list[CutOut]:
    return [
        CutOut(
            with_grip(*_round(kit.dictionary, piece)),
            partial(round_counter, dictionary=kit.dictionary, piece=piece),
        )
        for piece in kit.with_role("counter")
    ]


def oblong_counters(kit: Kit, role: str) -> list[CutOut]:
    cut_outs = []
    for piece in kit.with_role(role):
        length = OBLONG_BASES * piece.base_mm
        draw = partial(
            oblong_counter, dictionary=kit.dictionary, piece=piece, length=length, width=length / 2
        )
        cut_outs.append(CutOut(with_grip(*_oblong(kit.dictionary, piece, length, length / 2)), draw))
    return cut_outs


def missiles(kit: Kit) -> list[CutOut]:
    cut_outs = []
    for piece in kit.with_role("missile"):
        radius = piece.base_mm / 2
        grip = Grip(radius, paper_mm(kit.dictionary, piece.size_mm))
        lines = piece.label.upper().split()
        cut_outs.append(token(kit.dictionary, piece, outlines.disc(radius), MISSILE_COLOUR, grip, *lines))
    return cut_outs


def _mine(dictionary: str, piece: Piece) -> CutOut:
    """A mine is never moved, so it has no grip."""
    plain = token(dictionary, piece, outlines.disc(piece.base_mm / 2), MINE_COLOUR, None)

    def draw(pdf: Canvas) -> None:
        plain.draw(pdf)
        text(pdf, 0, -piece.base_mm / 2 + 1.3, piece.label.upper(), 2.2, BOLD)

    return CutOut(plain.outline, draw)


def mines(kit: Kit) -> list[CutOut]:
    return [_mine(kit.dictionary, piece) for piece in kit.with_role("mine")]


def counter_pages(kit: Kit) -> list[Page]:
    return cut_out_pages(
        "counters for Battlin' Bots and BlogBots", [steps.CUT, steps.GRIP], round_counters(kit)
    )


def car_and_cruiser_pages(kit: Kit, role: str) -> list[Page]:
    title = "Combat Cars counters" if role == "car" else "Fleet Battles counters"
    return cut_out_pages(title, [steps.CUT, steps.GRIP], oblong_counters(kit, role))


def missile_and_mine_pages(kit: Kit) -> list[Page]:
    title = "missiles and mines, for any player"
    return cut_out_pages(title, [steps.CUT, steps.GRIP], [*missiles(kit), *mines(kit)])
