"""The pages for Battlin' Bots and its variants: counters, missiles and mines."""

from reportlab.lib.colors import HexColor, black, grey
from reportlab.pdfgen.canvas import Canvas

from calibration.print.drawing import BOLD, at, check_rulers, heading, tag, text, triangle
from vision.table.kit import Kit, Piece

TAB_MM = (14.0, 11.0)
OBLONG_BASES, OBLONG_ROUNDING_MM = 1.25, 3.0
"""The rules give a car a length of this many `base_mm`, and half that width."""
TOKEN_COLOURS = {"missile": "#f7933b", "mine": "#9eacbd"}


def round_counter(pdf: Canvas, dictionary: str, piece: Piece) -> None:
    """The tag's white corners point along the arc lines, so the four coloured segments are the four arcs."""
    radius, (tab_width, tab_length) = piece.base_mm / 2, TAB_MM
    pdf.setStrokeColor(grey)
    pdf.roundRect(-tab_width / 2, -radius - tab_length, tab_width, tab_length + 4, 2.5)
    text(pdf, 0, -radius - 6, "fold up", 2.4)
    pdf.setFillColor(HexColor(piece.colour or "#ffffff"))
    pdf.circle(0, 0, radius, stroke=1, fill=1)
    pdf.setStrokeColor(black)
    pdf.setLineWidth(0.5)
    for turn_deg in (45, 135):
        with at(pdf, 0, 0, turn_deg):
            pdf.line(-radius, 0, radius, 0)
    tag(pdf, dictionary, piece.id, piece.size_mm)
    triangle(pdf, radius - 5.8, 5.2)
    text(pdf, 0, -radius + 2.6, piece.name.upper(), 3.6, BOLD)
    text(pdf, -radius + 3.4, -1.3, "L", 3.6, BOLD)
    text(pdf, radius - 3.4, -1.3, "R", 3.6, BOLD)


def oblong_counter(pdf: Canvas, dictionary: str, piece: Piece, length: float, width: float) -> None:
    """Its arcs run through its corners."""
    pdf.setStrokeColor(grey)
    pdf.roundRect(-TAB_MM[0] / 2, -length / 2 - TAB_MM[1], TAB_MM[0], TAB_MM[1] + 4, 2.5)
    text(pdf, 0, -length / 2 - 6, "fold up", 2.4)
    pdf.setFillColor(HexColor(piece.colour or "#ffffff"))
    pdf.roundRect(-width / 2, -length / 2, width, length, OBLONG_ROUNDING_MM, fill=1)
    pdf.setStrokeColor(black)
    pdf.setLineWidth(0.5)
    for side in (-0.48, 0.48):
        pdf.line(side * width, 0.48 * length, -side * width, -0.48 * length)
    tag(pdf, dictionary, piece.id, piece.size_mm)
    triangle(pdf, length / 2 - 9, 7)
    text(pdf, 0, -length / 2 + 2, piece.label.split()[0].upper(), 3.4, BOLD)


def counters_page(pdf: Canvas, kit: Kit) -> None:
    heading(
        pdf,
        "counters for Battlin' Bots and BlogBots",
        "Stick this page to thin card. Cut round each disc and its tab, then fold the tab up as a grip.",
        "The arrow is the front. In Battlin' Bots, the four coloured parts are the arcs.",
    )
    counters = [piece for piece in kit.piece if piece.role == "counter"]
    for index, piece in enumerate(counters):
        with at(pdf, 55 + 55 * (index % 3), 205 - 65 * (index // 3)):
            round_counter(pdf, kit.dictionary, piece)
    check_rulers(pdf)


def _oblongs_page(pdf: Canvas, kit: Kit, title: str, role: str) -> None:
    heading(
        pdf,
        title,
        "Stick this page to thin card. Cut round each counter and its tab, then fold the tab up as a grip.",
        "The arrow is the front, and the lines through the corners divide the arcs.",
    )
    for index, piece in enumerate(piece for piece in kit.piece if piece.role == role):
        with at(pdf, 50 + 40 * (index % 4), 195 - 85 * (index // 4)):
            length = OBLONG_BASES * piece.base_mm
            oblong_counter(pdf, kit.dictionary, piece, length, length / 2)
    check_rulers(pdf)


def combat_cars_page(pdf: Canvas, kit: Kit) -> None:
    _oblongs_page(pdf, kit, "Combat Cars counters", "car")


def cruisers_page(pdf: Canvas, kit: Kit) -> None:
    _oblongs_page(pdf, kit, "Fleet Battles counters", "cruiser")


def tokens_page(pdf: Canvas, kit: Kit) -> None:
    heading(
        pdf,
        "missiles and mines",
        "Stick this page to thin card, and cut on the grey circles. Missiles are orange, and mines grey.",
        "Any player may use any of them.",
    )
    for index, piece in enumerate(piece for piece in kit.piece if piece.role in TOKEN_COLOURS):
        with at(pdf, 39 + 29 * (index % 6), 222 - 34 * (index // 6)):
            pdf.setStrokeColor(grey)
            pdf.setFillColor(HexColor(TOKEN_COLOURS[piece.role]))
            pdf.circle(0, 0, piece.base_mm / 2, fill=1)
            tag(pdf, kit.dictionary, piece.id, piece.size_mm)
            text(pdf, 0, -piece.base_mm / 2 + 1.5, piece.role.upper(), 2.2, BOLD)
    check_rulers(pdf)
