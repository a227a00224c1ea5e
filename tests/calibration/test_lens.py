import numpy as np
import pytest

from calibration.boards import BoardView, parse_board
from calibration.lens import fit_lens, why_no_board
from calibration.print.standard_kit import BOARD
from tests.pictures import WIDE, board_texture, held_boards
from vision.inputs import InputError
from vision.sim.render import Renderer
from vision.sim.table import overhead

pytestmark = pytest.mark.slow

SIZE = (2304, 1296)


def photos(spec, view=None, legacy=False, **more):
    renderer = Renderer(view or overhead())
    return [
        renderer.frame([held])
        for held in held_boards(renderer.view, board_texture(parse_board(spec), legacy), **more)
    ]


def views_of(spec, pictures):
    return [view for view in map(parse_board(spec).find, pictures) if view]


@pytest.fixture(scope="module")
def pictures():
    return photos(BOARD)


@pytest.mark.parametrize(
    ("spec", "legacy", "view"),
    [
        (BOARD, False, overhead()),
        (BOARD, True, overhead()),
        (BOARD, False, overhead(WIDE, (550, 290, 620))),
        ("chessboard:9x6:28", False, overhead()),
        ("grid:6x4:32:8:DICT_6X6_250", False, overhead()),
    ],
)
def test_each_kind_of_board_recovers_the_lens(spec, legacy, view):
    fit = fit_lens(views_of(spec, photos(spec, view, legacy)), SIZE)
    assert len(fit.views) >= 9
    assert fit.lens.fx == pytest.approx(view.lens.fx, rel=0.004)
    pixels = np.dstack(np.meshgrid(np.linspace(150, 2150, 9), np.linspace(100, 1200, 7)))
    # Focal length and centre trade against the camera's pose, so compare how each model bends the picture.
    fitted, true = (lens.to_rays(pixels) * lens.fx + (lens.cx, lens.cy) for lens in (fit.lens, view.lens))
    assert np.abs(fitted - true).max() < 1.5


def test_a_bent_view_is_dropped(pictures):
    views = views_of(BOARD, pictures)
    views[3] = BoardView(views[3].board_mm, views[3].pixels + 3 * np.sin(views[3].board_mm / 40))
    fit = fit_lens(views, SIZE)
    assert (len(fit.views), fit.lens.rms_px < 0.15) == (len(views) - 1, True)


def test_too_few_or_too_similar_views_are_named(pictures):
    views = views_of(BOARD, pictures)
    with pytest.raises(InputError, match="too few views"):
        fit_lens(views[:3], SIZE)
    with pytest.raises(InputError, match="too similar"):
        fit_lens(views[:1] * 8, SIZE)
    with pytest.raises(InputError, match="too similar"):
        fit_lens(views_of(BOARD, photos(BOARD, most_tilt_deg=1)), SIZE)


@pytest.mark.parametrize(
    ("spec", "flip", "cause"),
    [
        ("charuco:9x6:28:21:DICT_6X6_250", 1, "wrong dictionary.*5X5"),
        ("charuco:6x9:28:21:DICT_5X5_100", 1, "wrong board"),
        ("charuco:9x6:28:14:DICT_5X5_100", 1, "wrong board"),
        ("grid:9x6:21:7:DICT_5X5_100", 1, "wrong board"),
        ("chessboard:7x5:28", 1, "no 7x5 chessboard"),
        (BOARD, -1, "mirrored"),
    ],
)
def test_the_wrong_board_is_named(pictures, spec, flip, cause):
    board, picture = parse_board(spec), np.ascontiguousarray(pictures[5][:, ::flip])
    assert board.find(picture) is None
    with pytest.raises(InputError, match=cause):
        raise InputError(why_no_board(board, picture))


@pytest.mark.parametrize(
    "spec",
    [
        "",
        "circles:4x4:9",
        "charuco:9x6:30",
        "chessboard:9:30",
        "chessboard:9x6:-1",
        "charuco:9x6:20:22:4X4_50",
    ],
)
def test_a_bad_spec_is_refused(spec):
    with pytest.raises(InputError, match="board '"):
        parse_board(spec)
