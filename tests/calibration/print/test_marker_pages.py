from functools import partial

import numpy as np
import pypdfium2
import pytest

from calibration.print import marker_pages
from calibration.print.drawing import document
from calibration.print.standard_kit import DICTIONARY
from companion.core.paper_markers import PaperKind
from vision.tags.reader import TagReader

PX_MM = 4
UNPRINTABLE_MM = 6.4
HEX_PAGES = (
    marker_pages.destroyed_markers_page,
    marker_pages.rubble_markers_page,
    marker_pages.fireball_markers_page,
)


def pages(hex_mm, paper="letter"):
    drawn = [marker_pages.race_markers_page, marker_pages.fire_markers_page]
    drawn += [partial(page, hex_mm=hex_mm) for page in HEX_PAGES]
    return pypdfium2.PdfDocument(document("", paper, drawn))


def grey(page):
    return np.ascontiguousarray(page.render(PX_MM * 25.4 / 72, grayscale=True).to_numpy().squeeze())


def test_every_kind_that_the_screen_names_is_printed_under_that_name():
    words = " ".join(word for page in pages(40) for word in page.get_textpage().get_text_range().split())
    assert [kind for kind in PaperKind if kind.upper() not in words] == []


@pytest.mark.slow
@pytest.mark.parametrize(("hex_mm", "paper"), [(25, "letter"), (80, "a4"), (100, "letter")])
def test_no_marker_reads_as_a_tag_or_reaches_the_papers_edge(hex_mm, paper):
    edge = int(UNPRINTABLE_MM * PX_MM)
    for page in pages(hex_mm, paper):
        picture = grey(page)
        assert TagReader(DICTIONARY).find(picture) == []
        picture[edge:-edge, edge:-edge] = 255
        assert picture.min() == 255


@pytest.mark.parametrize("hex_mm", [25, 60, 100])
def test_a_terrain_marker_is_one_hex_across(hex_mm):
    boxes = (each.get_bounds() for each in pages(hex_mm)[2].get_objects())
    sizes = [np.array([right - left, top - bottom]) * 25.4 / 72 for left, bottom, right, top in boxes]
    assert sum(np.allclose(size, (hex_mm * 2 / 3**0.5, hex_mm), atol=0.7) for size in sizes) >= 2
