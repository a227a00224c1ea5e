import cv2
import numpy as np
import pypdfium2
import pytest

from calibration.boards import parse_board
from calibration.print.standard_kit import BOARD, THREADED_RULER, completed, standard_kit
from companion.store.kit_and_rig import load_kit
from vision.tags.codes import dictionary
from vision.tags.reader import TagReader

PX_PER_MM = 6
UNPRINTABLE_MM = 6.0


def in_grey(path, px_per_mm=PX_PER_MM):
    pages = pypdfium2.PdfDocument(path)
    return [page.render(px_per_mm * 25.4 / 72, grayscale=True).to_numpy().squeeze().copy() for page in pages]


def words_on(page):
    return " ".join(page.get_textpage().get_text_range().split())


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "size_mm"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
@pytest.mark.parametrize(
    ("game", "ids"),
    [
        ("bots", [*range(20, 28), *range(44, 60), *range(72, 92)]),
        ("cars", [*range(28, 36), *range(44, 60), *range(72, 92)]),
        ("fleet", [*range(36, 60), *range(72, 92)]),
        ("buildfight", [*range(108, 124), *range(228, 306)]),
        ("mecha", [*range(108, 124), *range(200, 250), *range(298, 314)]),
        ("blogbots", [*range(4, 16), *range(20, 28), *range(60, 70)]),
        ("rubber", sorted([*range(92, 100), *range(92, 108), *range(126, 144), *range(314, 332)])),
    ],
)
def test_the_printed_tags_are_vectors_at_their_stated_size(umpire, tmp_path, paper, size_mm, game, ids):
    assert umpire("kit", tmp_path / "kit.pdf", "--paper", paper, "--game", game).code == 0
    kit, pdf = load_kit(tmp_path / "kit.toml"), pypdfium2.PdfDocument(tmp_path / "kit.pdf")
    assert b"/Subtype /Image" not in (tmp_path / "kit.pdf").read_bytes()
    assert np.array(pdf[0].get_size()) * 25.4 / 72 == pytest.approx(size_mm, abs=0.1)
    *pages, board = (page.render(PX_PER_MM * 25.4 / 72, grayscale=True).to_numpy().squeeze() for page in pdf)
    found = [sighting for page in pages for sighting in TagReader(kit.dictionary).find(page)]
    assert sorted(sighting.id for sighting in found) == [0, 1, 2, 3, *ids]
    for sighting in found:
        assert sighting.side_px / PX_PER_MM == pytest.approx(kit.tags[sighting.id][0], abs=0.2)
        across, down = sighting.corners_px[0] - sighting.corners_px[3]
        turn_deg = THREADED_RULER.tag_turn_deg if sighting.id in THREADED_RULER.ids else 0
        assert np.degrees(np.arctan2(-across, -down)) == pytest.approx(turn_deg, abs=1)
    stock = cv2.aruco.ArucoDetector(dictionary(kit.dictionary))
    # As sets, since OpenCV 4.11 reports a few of the ruler's tags twice, and sees one that is not there.
    by_stock = (stock.detectMarkers(page)[1] for page in pages)
    assert {tag for ids in by_stock if ids is not None for tag in ids.ravel()} >= {s.id for s in found}
    view = parse_board(BOARD).find(board)
    assert len(view.pixels) == 27 + 40
    assert np.ptp(view.pixels, axis=0)[::-1] / PX_PER_MM == pytest.approx(
        np.ptp(view.board_mm, axis=0), abs=0.3
    )


def test_a_kit_file_with_changes_is_not_overwritten(umpire, tmp_path):
    umpire("kit", tmp_path / "kit.pdf")
    assert umpire("kit", tmp_path / "kit.pdf").code == 0
    edited = load_kit(tmp_path / "kit.toml").with_height(20, 30).to_toml()
    (tmp_path / "kit.toml").write_bytes(edited)
    assert "would be lost" in umpire("kit", tmp_path / "kit.pdf").complaint
    assert (tmp_path / "kit.toml").read_bytes() == edited


def test_a_kit_file_with_unpaired_skirts_and_no_arena_is_the_same_kit(umpire, tmp_path):
    kit = standard_kit()
    plain = {"role": "skirt", "offset_mm": (0, 0), "name": "Skirt", "colour": ""}
    pieces = tuple(
        p.model_copy(update=plain) if p.role in ("model", "figure", "twin") else p
        for p in kit.piece[:-26]
        if p.id < 250
    )
    older = kit.model_copy(update={"dictionary": "DICT_4X4_250", "piece": pieces, "ruler": kit.ruler[:-1]})
    (tmp_path / "kit.toml").write_bytes(older.to_toml())
    assert umpire("kit", tmp_path / "kit.pdf", "--game", "mecha").code == 0
    assert load_kit(tmp_path / "kit.toml").twins[108][0].offset_mm == (0, -20)


def test_the_released_kit_file_stands_for_todays_kit(shared):
    assert completed(load_kit(shared / "photos/assembled/kit.toml")) == standard_kit()


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_starter_kit_is_two_sheets_with_the_anchors_and_two_counters(umpire, tmp_path, paper):
    assert umpire("kit", tmp_path / "kit.pdf", "--starter", "--paper", paper).code == 0
    pages = in_grey(tmp_path / "kit.pdf", 4)
    ids = {sighting.id for page in pages for sighting in TagReader(standard_kit().dictionary).find(page)}
    assert len(pages) == 2
    assert ids == {*range(4), 20, 21, *range(44, 48), *range(72, 86)}


@pytest.mark.slow
@pytest.mark.parametrize("more", [[], ["--starter"], ["--game", "mecha", "--hex", "100"]])
def test_nothing_lies_where_a_printer_cannot_reach(umpire, tmp_path, more):
    umpire("kit", tmp_path / "kit.pdf", "--paper", "letter", *more)
    edge = int(2 * UNPRINTABLE_MM)
    for page in in_grey(tmp_path / "kit.pdf", 2):
        page[edge:-edge, edge:-edge] = 255
        assert page.min() == 255


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hex_mm", "ids"),
    [(25, range(298, 306)), (60, range(108, 124)), (80, range(250, 298)), (100, range(250, 298))],
)
def test_each_size_of_hex_gets_the_base_that_suits_it(umpire, tmp_path, hex_mm, ids):
    assert umpire("kit", tmp_path / "kit.pdf", "--game", "buildfight", "--hex", hex_mm).code == 0
    reader = TagReader(standard_kit().dictionary)
    found = {sighting.id for page in in_grey(tmp_path / "kit.pdf", 4)[:-1] for sighting in reader.find(page)}
    assert found - {*range(4), *range(228, 250)} == set(ids)


def test_the_first_page_points_at_the_right_pages(umpire, tmp_path):
    umpire("kit", tmp_path / "kit.pdf", "--game", "rubber")
    pages = [words_on(page) for page in pypdfium2.PdfDocument(tmp_path / "kit.pdf")]
    for number, listed, title in [(4, "the ruler", "the ruler"), (5, "debris", "markers for Burning Rubber")]:
        assert f"{number}: {listed}" in pages[0]
        assert f"Table Umpire: {title}" in pages[number - 1]
    assert "thread" in pages[0]
    assert "20 minutes" in pages[0]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--hex", "24"], "25 to 100 mm"),
        (["--hex", "nan"], "25 to 100 mm"),
        (["--hex", "80", "--game", "bots"], "only buildfight and mecha"),
        (["--starter", "--game", "rubber"], "the starter kit is for bots"),
    ],
)
def test_options_that_cannot_be_printed_are_refused(umpire, tmp_path, more, cause):
    assert cause in umpire("kit", tmp_path / "kit.pdf", *more).complaint
    assert not (tmp_path / "kit.pdf").exists()
