"""What every game needs on paper: the anchors, and the optional lens board."""

from functools import partial

import numpy as np
from reportlab.lib.colors import black
from reportlab.pdfgen.canvas import Canvas

from calibration.boards import parse_board
from calibration.print import outlines, steps
from calibration.print.cut_outs import CutOut, cut_out_pages
from calibration.print.drawing import BOLD, HEIGHT_MM, WIDTH_MM, Page, at, paper_mm, shape, tag, text
from calibration.print.standard_kit import BOARD
from vision.table.kit import Anchor, Kit

CORNERS = ("near left", "near right", "far right", "far left")


def _draw_anchor(dictionary: str, anchor: Anchor, corner: str, pdf: Canvas) -> None:
    tag(pdf, dictionary, anchor.id, anchor.size_mm)
    paper = paper_mm(dictionary, anchor.size_mm)
    shape(pdf, outlines.oblong(2 * paper + 6, 2 * paper + 10))
    pdf.setStrokeColor(black)
    for turn_deg in range(0, 360, 90):
        with at(pdf, 0, 0, turn_deg):
            pdf.line(0, paper, 0, paper + 3)
    text(pdf, -paper / 2, paper + 1, f"Anchor {anchor.id}", 3.6, BOLD)
    text(pdf, paper / 2, paper + 1, corner)


def anchors(kit: Kit) -> list[CutOut]:
    """In the order that they lie on the table, with the far two first."""
    cut_outs = []
    for anchor, corner in zip(kit.anchor, CORNERS, strict=True):
        side = 2 * paper_mm(kit.dictionary, anchor.size_mm)
        draw = partial(_draw_anchor, kit.dictionary, anchor, corner)
        cut_outs.append(CutOut(outlines.oblong(side + 6, side + 10), draw))
    return [cut_outs[index] for index in (3, 2, 0, 1)]


def anchor_pages(kit: Kit) -> list[Page]:
    return cut_out_pages("anchors", [steps.ACTUAL_SIZE, steps.ANCHORS], anchors(kit))


def lens_board_page(pdf: Canvas) -> None:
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
