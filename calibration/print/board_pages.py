"""A true-size board on paper: a page of instructions, then sheets that are trimmed and glued together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from textwrap import wrap

import shapely
from reportlab.lib.colors import Color, black, white
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from calibration.print.drawing import BOLD, FONT, HEIGHT_MM, WIDTH_MM, at, document, tag, text
from calibration.print.lettering import width_of, write
from calibration.print.standard_kit import BOARD_CORNER_IDS, DICTIONARY
from calibration.print.tiling import (
    GLUE_MM,
    LEFT_MM,
    TOP_MM,
    UNPRINTABLE_MM,
    Bounds,
    Tile,
    Tiling,
    printable_mm,
    tiled,
)

Point = tuple[float, float]
CORNER_TAG_MM = 20.0
CORNER_CLEAR_MM = 18.0
"""The radius round a corner tag that is left white, however the tag is turned."""
BLEED_MM = 1.0
"""How far the drawing runs past a join, so that a crooked cut leaves no white gap."""
MARK_MM = 2.0
GREY = Color(0.45, 0.45, 0.45)
MARGIN_MM = 15.0
KEY_ROW_MM = 11.0
STEPS = (
    "Print at actual size, on one side. Measure the line below, and the one on each sheet.",
    "Cut along every dashed line: each sheet's left and top, and the outside of the board.",
    "Start with sheet 1. Glue each sheet onto the striped strips of those to its left and above it, so that "
    "the half diamonds meet. Keep shiny tape off the four tags.",
    "Lay it flat between the anchors, either way round. The umpire finds it by its tags.",
)


@dataclass(frozen=True)
class KeyEntry:
    """One line of a board's key."""

    name: str
    about: str
    draw: Callable[[Canvas], None]
    """Draws a sample about 9 mm across, on the origin."""


@dataclass(frozen=True)
class Artwork:
    """What a board looks like, in its own millimetres."""

    title: str
    outline: Sequence[Point]
    corners: Sequence[tuple[float, float, float]]
    """The place and heading of each corner tag, in order of id."""
    draw: Callable[[Canvas, Bounds], None]
    """Draws at least what lies within some bounds."""
    key: Sequence[KeyEntry]
    notes: Sequence[str]
    words: Sequence[Bounds] = ()
    """Where its lettering is."""

    @property
    def bounds(self) -> Bounds:
        return shapely.MultiPoint(self.outline).bounds

    @cached_property
    def tiling(self) -> Tiling:
        reach = CORNER_CLEAR_MM + MARK_MM
        tags = [(x - reach, y - reach, x + reach, y + reach) for x, y, _ in self.corners]
        return tiled(self.bounds, tags, self.words)


def path_round(pdf: Canvas, points: Sequence[Point]) -> PDFPathObject:
    path = pdf.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    path.close()
    return path


def _clip(pdf: Canvas, bounds: Bounds, grown_mm: float) -> None:
    left, near, right, far = bounds
    window = pdf.beginPath()
    window.rect(left - grown_mm, near - grown_mm, right - left + 2 * grown_mm, far - near + 2 * grown_mm)
    pdf.clipPath(window, stroke=0)


def _cutting_pen(pdf: Canvas) -> None:
    pdf.setStrokeColor(black)
    pdf.setLineWidth(0.2)
    pdf.setDash(2, 1.5)


def draw_board(pdf: Canvas, art: Artwork, bounds: Bounds) -> None:
    """The part of a board that lies within `bounds`, with the line to cut round it."""
    with at(pdf, 0, 0):
        _clip(pdf, bounds, BLEED_MM)
        for number, (x, y, heading_deg) in zip(BOARD_CORNER_IDS, art.corners, strict=True):
            with at(pdf, x, y, heading_deg - 90):
                tag(pdf, DICTIONARY, number, CORNER_TAG_MM)
        with at(pdf, 0, 0):
            pdf.clipPath(path_round(pdf, art.outline), stroke=0)
            art.draw(pdf, bounds)
        _cutting_pen(pdf)
        pdf.drawPath(path_round(pdf, art.outline))


def _diamonds(pdf: Canvas, length_mm: float) -> None:
    """The matching marks of a join that runs along the x axis. Each sheet shows half of them."""
    pdf.setFillColor(GREY)
    for x in (length_mm / 4, 3 * length_mm / 4):
        points = [(x - MARK_MM, 0), (x, MARK_MM), (x + MARK_MM, 0), (x, -MARK_MM)]
        pdf.drawPath(path_round(pdf, points), stroke=0, fill=1)


def _glue_strip(pdf: Canvas, length_mm: float, own: int, neighbour: int) -> None:
    """A strip below the x axis."""
    pdf.setStrokeColor(GREY)
    pdf.setLineWidth(0.15)
    pdf.lines([(x, -GLUE_MM + 0.2, x + 3, -3) for x in range(3, int(length_mm) - 5, 4)])
    pdf.lines([(0, 0, 3, 0), (length_mm - 3, 0, length_mm, 0)])
    words = f"Sheet {own}: glue sheet {neighbour} on here"
    width = width_of(words, 3, FONT) + 3
    pdf.setFillColor(white)
    pdf.rect((length_mm - width) / 2, -GLUE_MM, width, GLUE_MM - 2.5, stroke=0, fill=1)
    text(pdf, length_mm / 2, -6.5, words, 3)
    _diamonds(pdf, length_mm)


def _cut_edge(pdf: Canvas, length_mm: float, neighbour: int) -> None:
    """A line to cut along the x axis, with its label on the waste above it."""
    _diamonds(pdf, length_mm)
    text(pdf, length_mm / 2, 1.6, f"Cut. This edge goes on sheet {neighbour}", 2.4)
    _cutting_pen(pdf)
    pdf.line(0, 0, length_mm, 0)


def _check_line(pdf: Canvas, x: float, y: float) -> None:
    """A line 100 mm long, with its label in a gap in the middle."""
    pdf.setStrokeColor(black)
    pdf.lines([(x, y, x + 30, y), (x + 70, y, x + 100, y)])
    pdf.lines([(end, y - 1.4, end, y + 1.4) for end in (x, x + 100)])
    text(pdf, x + 50, y - 0.9, "Check: this is 100 mm long", 2.8)


def _shortened(words: str, size: float, font: str, room_mm: float) -> str:
    while width_of(words, size, font) > room_mm:
        words = f"{words[:-2]}\N{HORIZONTAL ELLIPSIS}"
    return words


def _sheet(art: Artwork, tile: Tile, pdf: Canvas) -> None:
    left, near, right, far = tile.bounds
    width, height = printable_mm(art.tiling.sideways)
    if art.tiling.sideways:
        pdf.translate(WIDTH_MM, 0)
        pdf.rotate(90)
    pdf.translate(UNPRINTABLE_MM, UNPRINTABLE_MM)
    label = f"Sheet {tile.number} of {len(art.tiling.tiles)}: {art.title}"
    pdf.setFillColor(black)
    write(pdf, LEFT_MM, height - 3, _shortened(label, 3.4, BOLD, width - 110), 3.4, BOLD)
    _check_line(pdf, width - 101, height - 1.8)
    pdf.translate(LEFT_MM - left, height - TOP_MM - far)
    draw_board(pdf, art, tile.bounds)
    if tile.below:
        with at(pdf, left, near):
            _glue_strip(pdf, right - left, tile.number, tile.below)
    if tile.right:
        with at(pdf, right, near, 90):
            _glue_strip(pdf, far - near, tile.number, tile.right)
    if tile.above:
        with at(pdf, left, far):
            _cut_edge(pdf, right - left, tile.above)
    if tile.left:
        with at(pdf, left, near, 90):
            _cut_edge(pdf, far - near, tile.left)


def _overview(pdf: Canvas, art: Artwork, top: float, room_mm: float) -> float:
    """Draws the whole board small, with its sheets numbered. Returns the height that it took."""
    left, near, right, far = art.bounds
    scale = min((WIDTH_MM - 2 * MARGIN_MM) / (right - left), room_mm / (far - near))
    with at(pdf, WIDTH_MM / 2, top):
        pdf.scale(scale, scale)
        pdf.translate(-(left + right) / 2, -far)
        draw_board(pdf, art, art.bounds)
        pdf.setFillColor(GREY)
        for x, y, _ in art.corners:  # This page may lie on the table, so the camera must not read its tags.
            pdf.circle(x, y, CORNER_TAG_MM * 0.72, stroke=0, fill=1)
        pdf.setStrokeColor(black)
        pdf.setLineWidth(0.35 / scale)
        for tile in art.tiling.tiles:
            x0, y0, x1, y1 = tile.bounds
            pdf.rect(x0, y0, x1 - x0, y1 - y0)
            radius = min(4 / scale, 70)
            pdf.setFillColor(white)
            pdf.circle((x0 + x1) / 2, (y0 + y1) / 2, radius, fill=1)
            text(pdf, (x0 + x1) / 2, (y0 + y1) / 2 - 0.38 * radius, str(tile.number), 1.1 * radius, BOLD)
    return scale * (far - near)


def _join_drawing(pdf: Canvas) -> None:
    """Sheet 2 on its way onto sheet 1's strip, in 42 by 24 mm above the origin."""
    pdf.setStrokeColor(black)
    pdf.rect(0, 4, 18, 20)
    pdf.lines([(14, y, 18, y + 2) for y in range(4, 23, 2)])
    pdf.lines([(14, 4, 14, 24), (28, 4, 42, 4), (42, 4, 42, 24), (42, 24, 28, 24)])
    pdf.lines([(26.5, 14, 19.5, 14), (19.5, 14, 21.5, 15.5), (19.5, 14, 21.5, 12.5)])
    pdf.setFillColor(GREY)
    for x, tip in ((14, 12), (28, 30)):
        for y in (9, 19):
            pdf.drawPath(path_round(pdf, [(x, y - 2), (tip, y), (x, y + 2)]), stroke=0, fill=1)
    for x, words in ((6, "1"), (36, "2")):
        text(pdf, x, 12.5, words, 4.5, BOLD)
    for x, words in ((16, "glue"), (28, "cut")):
        text(pdf, x, 0.5, words, 3)
    _cutting_pen(pdf)
    pdf.line(28, 4, 28, 24)


def _paragraph(pdf: Canvas, x: float, y: float, words: str, characters: int) -> float:
    """Writes wrapped lines downward from y, and returns the y of the next paragraph."""
    pdf.setFillColor(black)
    for line in wrap(words, characters):
        write(pdf, x, y, line, 3.3, FONT)
        y -= 4.3
    return y - 1.2


def _key(pdf: Canvas, entries: Sequence[KeyEntry], top: float) -> None:
    pdf.setFillColor(black)
    write(pdf, MARGIN_MM, top, "Key", 4.5, BOLD)
    for number, entry in enumerate(entries):
        row, column = divmod(number, 2)
        with at(pdf, MARGIN_MM + 5 + 91 * column, top - 8 - KEY_ROW_MM * row):
            with at(pdf, 0, 0):
                entry.draw(pdf)
            pdf.setFillColor(black)
            write(pdf, 7.5, 0.6, entry.name, 3.4, BOLD)
            write(pdf, 7.5, -3.4, _shortened(entry.about, 3.1, FONT, 78), 3.1, FONT)


def _instructions(art: Artwork, pdf: Canvas) -> None:
    left, near, right, far = art.bounds
    y = HEIGHT_MM - 17
    text(pdf, WIDTH_MM / 2, y, _shortened(art.title, 6, BOLD, WIDTH_MM - 2 * MARGIN_MM), 6, BOLD)
    size = f"{len(art.tiling.tiles)} sheets make a board of {right - left:.0f} x {far - near:.0f} mm."
    text(pdf, WIDTH_MM / 2, y - 6.5, f"{size} You need scissors and a glue stick. Keep this page as the key.")
    y -= 17 + _overview(pdf, art, y - 11, 80)
    with at(pdf, WIDTH_MM - MARGIN_MM - 42, y - 23):
        _join_drawing(pdf)
    for number, step in enumerate(STEPS, 1):
        pdf.setFillColor(black)
        write(pdf, MARGIN_MM, y, f"{number}.", 3.3, BOLD)
        y = _paragraph(pdf, MARGIN_MM + 5, y, step, 86)
    for note in art.notes:
        y = _paragraph(pdf, MARGIN_MM, y, note, 115)
    _check_line(pdf, (WIDTH_MM - 100) / 2, y - 1)
    _key(pdf, art.key, y - 9)


def board_pdf(art: Artwork, paper: str) -> bytes:
    sheets = [partial(_sheet, art, tile) for tile in art.tiling.tiles]
    return document(art.title, paper, [partial(_instructions, art), *sheets])
