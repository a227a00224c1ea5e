"""The kit as a true-size vector PDF. Pages are drawn in millimetres."""

from collections.abc import Callable
from io import BytesIO

import numpy as np
from reportlab.lib.colors import HexColor, black, grey
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from calibration.boards import parse_board
from calibration.drawing import (
    BOLD,
    HEIGHT_MM,
    WIDTH_MM,
    at,
    check_rulers,
    heading,
    paper_mm,
    tag,
    text,
    triangle,
)
from calibration.race_pages import card_rulers_page, cars_page, flags_page
from calibration.standard_kit import BOARD
from vision.kit import Anchor, Kit, Piece

PAPERS = {"a4": A4, "letter": LETTER}
TAB_MM = (14.0, 11.0)
Page = Callable[[Canvas, Kit], None]


def _anchor(pdf: Canvas, dictionary: str, anchor: Anchor, corner: str) -> None:
    tag(pdf, dictionary, anchor.id, anchor.size_mm)
    paper = paper_mm(dictionary, anchor.size_mm)
    pdf.setStrokeColor(grey)
    pdf.rect(-paper - 3, -paper - 5, 2 * paper + 6, 2 * paper + 10)
    pdf.setStrokeColor(black)
    for turn_deg in range(0, 360, 90):
        with at(pdf, 0, 0, turn_deg):
            pdf.line(0, paper, 0, paper + 3)
    text(pdf, -paper / 2, paper + 1, f"Anchor {anchor.id}", 3.6, BOLD)
    text(pdf, paper / 2, paper + 1, corner)


def _anchors_page(pdf: Canvas, kit: Kit) -> None:
    heading(
        pdf,
        "anchors",
        "Print at actual size on matt paper, and check both rulers. Cut on the grey lines.",
        "Tape the anchors flat at the corners of the play area, as they lie here.",
        "The ticks point at each anchor's centre: that is where the tape measure goes.",
    )
    places = {"near left": (66, 82), "near right": (156, 82), "far right": (156, 180), "far left": (66, 180)}
    for anchor, (corner, place) in zip(kit.anchor, places.items(), strict=True):
        with at(pdf, *place):
            _anchor(pdf, kit.dictionary, anchor, corner)
    check_rulers(pdf)


def _counter(pdf: Canvas, dictionary: str, piece: Piece) -> None:
    """The tag's white corners point along the arc lines, so the four coloured segments are the four arcs."""
    radius, (tab_width, tab_length) = piece.base_mm / 2, TAB_MM
    pdf.setStrokeColor(grey)
    pdf.roundRect(-tab_width / 2, -radius - tab_length, tab_width, tab_length + 4, 2.5)
    text(pdf, 0, -radius - 6, "fold up", 2.4)
    pdf.setFillColor(HexColor(piece.colour))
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


def _counters_page(pdf: Canvas, kit: Kit) -> None:
    heading(
        pdf,
        "Battlin' Bots counters",
        "Stick this page to thin card. Cut round each disc and its tab, then fold the tab up as a grip.",
        "The arrow is the front, and the four coloured parts are the arcs.",
    )
    counters = [piece for piece in kit.piece if piece.role == "counter"]
    for index, piece in enumerate(counters):
        with at(pdf, 55 + 55 * (index % 3), 205 - 65 * (index // 3)):
            _counter(pdf, kit.dictionary, piece)
    check_rulers(pdf)


def _board_page(pdf: Canvas, _: Kit) -> None:
    board = parse_board(BOARD)
    width, height = board.columns * board.pitch_mm, board.rows * board.pitch_mm
    with at(pdf, WIDTH_MM / 2, HEIGHT_MM / 2, 90):
        text(
            pdf, 0, height / 2 + 8, f"Table Umpire: lens board {BOARD}. Stick it to something flat and stiff."
        )
        pdf.translate(-width / 2, height / 2)
        for row, column in np.ndindex(board.rows, board.columns):
            if (row + column) % 2 == 0:
                side = board.pitch_mm
                pdf.rect(column * side, -(row + 1) * side, side, side, stroke=0, fill=1)
        for number, (x, y) in enumerate(board.layout().mean(axis=1)):
            with at(pdf, x, -y):
                tag(pdf, board.dictionary, number, board.tag_mm)


GAME_PAGES: dict[str, tuple[Page, ...]] = {
    "bots": (_counters_page,),
    "rubber": (cars_page, card_rulers_page, flags_page),
}


def kit_pdf(kit: Kit, paper: str, game: str | None = None) -> bytes:
    """The anchors, the lens board, and the pieces of one game or of all."""
    pieces = [page for name, pages in GAME_PAGES.items() if game in (None, name) for page in pages]
    output, (width, height) = BytesIO(), PAPERS[paper]
    pdf = Canvas(output, pagesize=(width, height), invariant=True)
    pdf.setTitle("Table Umpire kit")
    pdf.setViewerPreference("PrintScaling", "None")
    for page in (_anchors_page, *pieces, _board_page):
        pdf.translate((width - WIDTH_MM * mm) / 2, (height - HEIGHT_MM * mm) / 2)
        pdf.scale(mm, mm)
        pdf.setLineWidth(0.2)
        page(pdf, kit)
        pdf.showPage()
    pdf.save()
    return output.getvalue()
