"""Burning Rubber's rulers: the threaded one, and flags for one made of LEGO hinges."""

import math
from functools import partial

from reportlab.lib.colors import Color, black, white
from reportlab.pdfgen.canvas import Canvas
from shapely import Polygon

from calibration.print import outlines, ruler_steps
from calibration.print.cut_outs import CutOut, cut_out_pages
from calibration.print.drawing import BOLD, Page, at, fold_line, paper_mm, shape, tag, text, triangle
from calibration.print.standard_kit import THREADED_RULER
from vision.table.kit import Kit, Ruler

LINKS_IN_A_ROW = 6
SECTOR_GREY = Color(0.75, 0.75, 0.75)


def _click_scale(pdf: Canvas, ruler: Ruler, body: Polygon) -> None:
    """Grey and white wedges, a click wide. The first that the next link leaves bare has a dot for each click.

    That link is a right angle at its point, so on a straight ruler its edges lie at 45 degrees.
    The wedges have no outlines, which would be taken for lines to cut.
    """
    hinge_y = ruler.pitch_mm / 2

    def out(side: int, clicks: float, reach_mm: float) -> tuple[float, float]:
        angle = math.radians(45 + clicks * ruler.click_deg)
        return side * reach_mm * math.sin(angle), hinge_y + reach_mm * math.cos(angle)

    for side in (-1, 1):
        for clicks in range(4):
            sector = Polygon([(0, hinge_y), out(side, clicks, 30), out(side, clicks + 1, 30)]) & body
            shape(pdf, outlines.one_piece(sector), fill=white if clicks % 2 else SECTOR_GREY, cut=False)
            pdf.setFillColor(black)
            for dot in range(clicks):
                pdf.circle(*out(side, clicks + 0.5, 11.4 - 1.7 * dot), 0.55, stroke=0, fill=1)


def draw_link(pdf: Canvas, dictionary: str, ruler: Ruler, index: int) -> None:
    body = outlines.link(ruler.pitch_mm)
    half = ruler.pitch_mm / 2
    _click_scale(pdf, ruler, body)
    with at(pdf, 0, 0, ruler.tag_turn_deg):
        tag(pdf, dictionary, ruler.first_id + index, ruler.size_mm)
    pdf.setLineWidth(0.3)
    shape(pdf, body)
    for side in (-1, 1):
        text(pdf, side * (half - 3.6), -half + 2, "✂", 4)
        text(pdf, side * (half - 2.4), half + 5.2, str(index + 1), 2.8, BOLD)
    pdf.setStrokeColor(black)
    pdf.line(0, half, 0, half + outlines.DIAL_MM)
    pdf.setFillColor(black)
    pdf.circle(0, half + 0.4, 0.4, stroke=0, fill=1)
    text(pdf, -2.8, half + 7, "slit", 2.4)


def _links(dictionary: str, ruler: Ruler) -> CutOut:
    """All the links in one block, where each cut parts two of them."""
    length = ruler.pitch_mm + outlines.DIAL_MM
    rows = math.ceil(ruler.segments / LINKS_IN_A_ROW)

    def draw(pdf: Canvas) -> None:
        for index in range(ruler.segments):
            row, column = divmod(index, LINKS_IN_A_ROW)
            x = (column + 0.5 - LINKS_IN_A_ROW / 2) * ruler.pitch_mm
            y = (rows / 2 - row - 0.5) * length
            with at(pdf, x, y):
                pdf.setLineWidth(0.3)
                shape(pdf, outlines.oblong(ruler.pitch_mm, length))
            with at(pdf, x, y - outlines.DIAL_MM / 2):
                draw_link(pdf, dictionary, ruler, index)

    return CutOut(outlines.oblong(LINKS_IN_A_ROW * ruler.pitch_mm, rows * length), draw)


def threaded_ruler_pages(kit: Kit) -> list[Page]:
    links = _links(kit.dictionary, THREADED_RULER)
    return cut_out_pages(
        "the ruler. One serves the whole table", ruler_steps.THREADED, [links], large_steps=True
    )


def _draw_flag(dictionary: str, ruler: Ruler, index: int, pdf: Canvas) -> None:
    half = paper_mm(dictionary, ruler.size_mm)
    tag(pdf, dictionary, ruler.first_id + index, ruler.size_mm)
    shape(pdf, outlines.flag(half, ruler.height_mm))
    for side in (-1, 1):
        fold_line(pdf, (side * half, -half + 1.5), (side * half, half - 1.5))
        with at(pdf, side * (half + ruler.height_mm / 2), 0):
            triangle(pdf, 1.2, 3)
            text(pdf, 0, -4, str(index + 1), 4, BOLD)


def lego_flag_pages(kit: Kit) -> list[Page]:
    ruler = kit.ruler[0]
    outline = outlines.flag(paper_mm(kit.dictionary, ruler.size_mm), ruler.height_mm)
    flags = [CutOut(outline, partial(_draw_flag, kit.dictionary, ruler, n)) for n in range(ruler.segments)]
    return cut_out_pages(
        "flags for a LEGO ruler, to race on the floor", ruler_steps.LEGO, flags, large_steps=True
    )
