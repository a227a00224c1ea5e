"""The kit as a true-size vector PDF. Pages are drawn in millimetres."""

from collections.abc import Callable
from functools import partial

import numpy as np
from reportlab.lib.colors import black, grey
from reportlab.pdfgen.canvas import Canvas

from calibration.boards import parse_board
from calibration.print.arena_pages import arena_tokens_page, strip_page
from calibration.print.bot_pages import combat_cars_page, counters_page, cruisers_page, tokens_page
from calibration.print.drawing import (
    BOLD,
    HEIGHT_MM,
    WIDTH_MM,
    at,
    check_rulers,
    document,
    heading,
    paper_mm,
    tag,
    text,
)
from calibration.print.hex_pages import cards_page, figures_page, markers_page, models_page
from calibration.print.race_pages import card_rulers_page, cars_page, flags_page
from calibration.print.standard_kit import BOARD
from vision.table.kit import Anchor, Kit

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
    "bots": (counters_page, tokens_page),
    "cars": (combat_cars_page, tokens_page),
    "fleet": (cruisers_page, tokens_page),
    "rubber": (cars_page, card_rulers_page, flags_page),
    "buildfight": (models_page, markers_page),
    "mecha": (
        models_page,
        figures_page,
        markers_page,
        partial(cards_page, first=0),
        partial(cards_page, first=6),
    ),
    "blogbots": (
        counters_page,
        partial(strip_page, first=0),
        partial(strip_page, first=3),
        arena_tokens_page,
    ),
}


def _draw(page: Page, kit: Kit, pdf: Canvas) -> None:
    page(pdf, kit)


def kit_pdf(kit: Kit, paper: str, game: str | None = None) -> bytes:
    """The anchors, the lens board, and the pieces of one game or of all."""
    pieces = [page for name, pages in GAME_PAGES.items() if game in (None, name) for page in pages]
    pages = (_anchors_page, *dict.fromkeys(pieces), _board_page)
    return document("Table Umpire kit", paper, [partial(_draw, page, kit) for page in pages])
