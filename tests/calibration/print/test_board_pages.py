from io import BytesIO
from itertools import product

import cv2
import numpy as np
import pypdfium2
import pytest
import shapely
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from calibration.print.board_pages import CORNER_CLEAR_MM, draw_board
from calibration.print.standard_kit import BOARD_CORNER_IDS, DICTIONARY
from calibration.print.tiling import GLUE_MM, LEFT_MM, TOP_MM, printable_mm
from companion.core.table import STANDARD_AREA
from companion.games import GAMES
from companion.play.userdata.board_printing import Printing
from companion.play.userdata.printed_boards import PrintedMap, anchor_squares
from tests.pasted_boards import PX_PER_MM, pasted, ready_course, ready_map, rendered
from vision.tags.reader import TagReader


def in_one_piece(art):
    left, near, right, far = art.bounds
    file = BytesIO()
    pdf = Canvas(file, pagesize=((right - left) * mm, (far - near) * mm))
    pdf.scale(mm, mm)
    pdf.translate(-left, -near)
    draw_board(pdf, art, art.bounds)
    pdf.save()
    return next(rendered(file.getvalue()))[0]


def ink_missing_from(picture, other):
    """Where one picture is dark, and the other has nothing like it within two thirds of a millimetre."""
    return (picture < 110) & (cv2.erode(other, np.ones((5, 5), np.uint8)) > 200)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("printed", "paper"),
    [
        (ready_map("mecha", "River Town", 40), "a4"),
        (ready_map("buildfight", "Crater", 100), "letter"),
        (ready_course("Kidney"), "letter"),
    ],
    ids=["40 mm", "100 mm", "course"],
)
def test_the_sheets_cut_and_glued_make_the_whole_board(printed, paper):
    printing = Printing(printed, STANDARD_AREA)
    pdf = printing.pdf(paper)
    board = pasted(pdf, printing.art)
    whole = cv2.resize(in_one_piece(printing.art), board.shape[::-1])
    left, _, _, far = printing.art.bounds
    on_a_join = np.zeros(board.shape, np.uint8)
    for tile in printing.art.tiling.tiles:
        x0, y0, x1, y1 = ((np.array(tile.bounds) - [left, far] * 2) * [1, -1, 1, -1] * PX_PER_MM).astype(int)
        cv2.rectangle(on_a_join, (x0, y0), (x1, y1), (1,), 5 * PX_PER_MM)
    assert not ink_missing_from(whole, board)[3:-3, 3:-3].any()
    assert not (ink_missing_from(board, whole) & (on_a_join == 0)).any(), "a label or glue strip shows"
    assert sorted(
        tag.id for tag in TagReader(DICTIONARY).find(np.pad(board, 20, "edge")) if tag.id < 400
    ) == [*BOARD_CORNER_IDS]
    pages = [page for page, _ in rendered(pdf)]
    edge_px = int(6.4 * PX_PER_MM)
    for page in pages:
        inside = page[edge_px:-edge_px, edge_px:-edge_px]
        assert (inside < 250).sum() == (page < 250).sum() > 0
    assert np.mean([1 - page.mean() / 255 for page in pages]) < 0.04
    assert not TagReader(DICTIONARY, BOARD_CORNER_IDS).find(pages[0])


@pytest.mark.parametrize("size_mm", [25, 33, 39, 40, 57, 79, 80, 100])
def test_tags_lie_clear_of_hexes_and_joins_and_every_sheet_fits_its_page(size_mm):
    for columns, rows in product((4, 7, 12), (4, 5, 9)):
        printed = PrintedMap("buildfight", "Plain", ("." * columns,) * rows, size_mm)
        art = Printing(printed, STANDARD_AREA).art
        board = printed.board
        hexes = shapely.GeometryCollection([shapely.Polygon(board.grid.corners(c)) for c in board.hexes()])
        sheets = [shapely.box(*tile.bounds) for tile in art.tiling.tiles]
        for corner in printed.corners:
            tag = shapely.Point(corner.at).buffer(CORNER_CLEAR_MM - 0.05)
            assert not tag.intersects(hexes)
            assert any(sheet.covers(tag) for sheet in sheets)
        assert sum(sheet.area for sheet in sheets) == pytest.approx(shapely.Polygon(printed.outline).area)
        width, height = printable_mm(art.tiling.sideways)
        for left, near, right, far in (tile.bounds for tile in art.tiling.tiles):
            assert 50 < right - left <= width - LEFT_MM - GLUE_MM + 1e-6
            assert 50 < far - near <= height - TOP_MM - GLUE_MM + 1e-6


def test_the_first_page_has_the_key_and_each_sheet_names_its_neighbours():
    printing = Printing(ready_map("mecha", "Village Green", 60), STANDARD_AREA)
    first, *sheets = (p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(printing.pdf("a4")))
    assert all(kind.name in first and kind.about in first for kind in GAMES["mecha"].ground.terrains)
    assert "--game mecha --hex 60" in first
    assert all("100 mm" in page for page in (first, *sheets))
    for tile, words in zip(printing.art.tiling.tiles, sheets, strict=True):
        for later in filter(None, (tile.right, tile.below)):
            assert f"glue sheet {later} on here" in words
            assert f"goes on sheet {tile.number}" in sheets[later - 1]


def test_a_course_is_clear_of_the_anchors_and_its_tags_are_outside_its_walls():
    printed = ready_course("Oval")
    paper = shapely.Polygon(printed.outline)
    assert paper.is_valid
    assert paper.distance(anchor_squares(STANDARD_AREA)) == 10
    for corner in printed.corners:
        tag = shapely.Point(corner.at).buffer(CORNER_CLEAR_MM)
        assert paper.covers(tag)
        assert tag.distance(shapely.Polygon(printed.outer_wall)) > 5
