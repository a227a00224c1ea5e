"""BlogBots' pages: the arena strip, and the tokens that configure it."""

from itertools import pairwise

from reportlab.lib.colors import HexColor, black, grey, white
from reportlab.pdfgen.canvas import Canvas

from calibration.print import outlines, steps
from calibration.print.cut_outs import CutOut, cut_out_pages, title_and_steps, token
from calibration.print.drawing import BOLD, Page, at, check_rulers, paper_mm, tag, text, triangle
from calibration.print.outlines import Grip
from calibration.print.standard_kit import ARENA_TOKENS
from vision.table.kit import Kit, Piece

PITCH_MM, EDGE_MM, TAB_MM = 45.0, 4.0, 12.0
HOUSE_SPACE, FAR_END = 20, 21
LENGTHS = (range(4), range(4, 8), range(8, 12), range(12, 16), range(16, 19), range(19, FAR_END + 1))
"""The spaces on each piece of the strip. The first and last of all hold its two tags."""


def _space(pdf: Canvas, kit: Kit, number: int) -> None:
    ends = kit.with_role("strip")
    half = PITCH_MM / 2
    pdf.setStrokeColor(black)
    pdf.setFillColor(white if 0 < number < HOUSE_SPACE else HexColor("#dfe3e8"))
    pdf.rect(-half, -half, PITCH_MM, PITCH_MM, fill=1)
    if number in (0, FAR_END):
        tag(pdf, kit.dictionary, ends[number > 0].id, ends[number > 0].size_mm)
        with at(pdf, 0, 0, 90):
            text(pdf, 0, -half + 2.2, "Keep this tag in view", 2.8)
        return
    with at(pdf, 0, 0, 90):
        text(pdf, 0, -3.5, str(number), 10, BOLD)
        if number == HOUSE_SPACE:
            text(pdf, 0, -10, "only with a house bot")
        for side in (-1, 1):
            text(pdf, 0, side * (half + EDGE_MM / 2) - 1.1, str(number), 3, BOLD)


def _cut_line(pdf: Canvas, length_mm: float, tab_mm: float) -> None:
    half, edge = PITCH_MM / 2, PITCH_MM / 2 + EDGE_MM
    right = [(half - tab_mm / 2, -tab_mm), (half, 0), (edge, 0), (edge, length_mm)]
    corners = [*right, *((-x, y) for x, y in reversed(right))]
    pdf.setStrokeColor(grey)
    pdf.setLineWidth(0.4)
    pdf.lines([(*start, *end) for start, end in pairwise([*corners, corners[0]])])


def strip_page(pdf: Canvas, kit: Kit, first: int) -> None:
    title_and_steps(pdf, f"the BlogBots arena, {first // 3 + 1} of 2", [steps.JOIN_STRIP])
    for column, spaces in enumerate(LENGTHS[first : first + 3]):
        with at(pdf, 54 + 57 * column, 48):
            for row, number in enumerate(spaces):
                with at(pdf, 0, PITCH_MM * (row + 0.5)):
                    _space(pdf, kit, number)
            _cut_line(pdf, PITCH_MM * len(spaces), TAB_MM if spaces[0] else 0)
            if spaces[0]:
                text(pdf, 0, -TAB_MM / 2 - 1, f"glue under {spaces[0] - 1}")
    check_rulers(pdf)


def _arena_token(dictionary: str, piece: Piece) -> CutOut:
    """Only the house bot is moved, so only it has a grip and a front."""
    radius = piece.base_mm / 2
    is_house_bot = piece.role == "house"
    grip = Grip(radius, paper_mm(dictionary, piece.size_mm)) if is_house_bot else None
    plain = token(dictionary, piece, outlines.disc(radius), piece.colour, grip)

    def draw(pdf: Canvas) -> None:
        plain.draw(pdf)
        text(pdf, 0, -13.5, "HOUSE BOT" if is_house_bot else piece.role.upper(), 2.4, BOLD)
        if is_house_bot:
            triangle(pdf, 12, 6)

    return CutOut(plain.outline, draw)


def arena_token_pages(kit: Kit) -> list[Page]:
    tokens = [_arena_token(kit.dictionary, piece) for piece in kit.piece if piece.role in ARENA_TOKENS]
    return cut_out_pages("BlogBots tokens", [steps.ARENA_TOKENS, steps.GRIP], tokens)
