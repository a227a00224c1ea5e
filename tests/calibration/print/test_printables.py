import cv2
import numpy as np
import pypdfium2
import pytest

from calibration.boards import parse_board
from calibration.print.standard_kit import BOARD, standard_kit
from companion.store.kit_and_rig import load_kit
from vision.tags.codes import dictionary
from vision.tags.reader import TagReader

PX_PER_MM = 6


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "size_mm"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
@pytest.mark.parametrize(
    ("game", "ids"),
    [
        ("bots", [*range(20, 28), *range(44, 60), *range(72, 92)]),
        ("cars", [*range(28, 36), *range(44, 60), *range(72, 92)]),
        ("fleet", [*range(36, 60), *range(72, 92)]),
        ("buildfight", [*range(108, 124), *range(228, 250)]),
        ("mecha", [*range(108, 124), *range(200, 250)]),
        ("blogbots", [*range(4, 16), *range(20, 28), *range(60, 70)]),
        ("rubber", sorted([*range(92, 100), *range(92, 108), *range(126, 144), *range(146, 200)])),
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
        assert sighting.corners_px[0, 1] < sighting.corners_px[3, 1], "its heading is up the page"
    stock = cv2.aruco.ArucoDetector(dictionary(kit.dictionary))
    # As sets, since OpenCV 4.11 reports a few of the ruler's tags twice, and sees one that is not there.
    assert {tag for page in pages for tag in stock.detectMarkers(page)[1].ravel()} >= {s.id for s in found}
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
