"""BlogBots' pages: the arena strip, and the tokens that configure it."""

from reportlab.lib.colors import HexColor, black, grey, white
from reportlab.pdfgen.canvas import Canvas

from calibration.drawing import BOLD, at, check_rulers, heading, tag, text, triangle
from calibration.standard_kit import ARENA_TOKENS
from vision.kit import Kit

PITCH_MM, EDGE_MM, TAB_MM = 45.0, 4.0, 6.0
LENGTHS = (range(5), range(5, 9), range(9, 13), range(13, 17), range(17, 22))
"""The spaces on each piece of the strip. The first and last of all hold its two tags."""


def _space(pdf: Canvas, kit: Kit, number: int) -> None:
    ends = [piece for piece in kit.piece if piece.role == "strip"]
    half = PITCH_MM / 2
    pdf.setStrokeColor(black)
    pdf.setFillColor(white if 0 < number < 20 else HexColor("#dfe3e8"))
    pdf.rect(-half, -half, PITCH_MM, PITCH_MM, fill=1)
    if number in (0, LENGTHS[-1][-1]):
        tag(pdf, kit.dictionary, ends[number > 0].id, ends[number > 0].size_mm)
        return
    with at(pdf, 0, 0, 90):
        text(pdf, 0, -3.5, str(number), 10, BOLD)
        if number == 20:
            text(pdf, 0, -10, "with a house bot")
        for side in (-1, 1):
            text(pdf, 0, side * (half + EDGE_MM / 2) - 1.1, str(number), 3, BOLD)


def strip_page(pdf: Canvas, kit: Kit, first: int) -> None:
    heading(
        pdf,
        "the BlogBots arena",
        "Cut out the five lengths, and glue them together by their tabs.",
    )
    for column, spaces in enumerate(LENGTHS[first : first + 3]):
        with at(pdf, 54 + 57 * column, 28.5):
            pdf.setStrokeColor(grey)
            pdf.rect(-PITCH_MM / 2 - EDGE_MM, 0, PITCH_MM + 2 * EDGE_MM, PITCH_MM * len(spaces))
            if spaces[0]:
                pdf.rect(-PITCH_MM / 2, -TAB_MM, PITCH_MM, TAB_MM)
                text(pdf, 0, -4, f"glue under {spaces[0] - 1}", 2.8)
            for row, number in enumerate(spaces):
                with at(pdf, 0, PITCH_MM * (row + 0.5)):
                    _space(pdf, kit, number)
    check_rulers(pdf)


def arena_tokens_page(pdf: Canvas, kit: Kit) -> None:
    heading(
        pdf,
        "BlogBots tokens",
        "A trap lies on its space, and a bay beside its space, off the strip.",
        "The house bot and the bumpers count wherever they lie, so keep unused tokens face down.",
    )
    for index, piece in enumerate(piece for piece in kit.piece if piece.role in ARENA_TOKENS):
        with at(pdf, 52 + 42 * (index % 4), 218 - 44 * (index // 4)):
            pdf.setStrokeColor(grey)
            pdf.setFillColor(HexColor(piece.colour))
            pdf.circle(0, 0, piece.base_mm / 2, fill=1)
            tag(pdf, kit.dictionary, piece.id, piece.size_mm)
            text(pdf, 0, -14.2, piece.role.upper(), 2.6, BOLD)
            if piece.role == "house":
                triangle(pdf, 12, 6)
    check_rulers(pdf)
