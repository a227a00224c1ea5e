import math
from itertools import combinations

import pytest

from calibration.aim import assess
from calibration.boards import parse_board
from calibration.height import height_on_anchor
from calibration.lens import fit_lens
from calibration.print.standard_kit import BOARD, standard_kit
from calibration.table import calibrate_table
from tests.pictures import WIDE, board_texture, held_boards
from vision.inputs import InputError
from vision.sim.render import LIGHTS, Light, Renderer
from vision.sim.table import SimTable, overhead
from vision.table.kit import Kit
from vision.table.measure import Gauge
from vision.table.placing import lone
from vision.table.rig import Rig, Taped
from vision.tags.reader import TagReader

pytestmark = pytest.mark.slow

DROPPED = {0: (18, -9, 97), 1: (1071, 14, 71), 2: (1110, 561, 120), 3: (-12, 590, 84)}
SPOTS = [(60, 90), (550, 40), (1030, 90), (1030, 500), (550, 550), (70, 500), (560, 290)]
TAPED = Taped(0, 1, math.dist(DROPPED[0][:2], DROPPED[1][:2]))


def dropped(view=None, scale=1.0):
    table = SimTable(standard_kit(), view)
    for tag, pose in DROPPED.items():
        table.put(tag, pose, scale)
    return table


@pytest.mark.parametrize("scale", [1.0, 0.96])
@pytest.mark.parametrize(
    "view", [overhead(at_mm=(520, 240, 1120), tilt_deg=(-2, -2, 1)), overhead(WIDE, (540, 300, 620))]
)
def test_one_taped_distance_and_a_fitted_lens_measure_the_whole_table_within_a_millimetre(view, scale):
    board, renderer = parse_board(BOARD), Renderer(view)
    views = [board.find(renderer.frame([held])) for held in held_boards(view, board_texture(board))]
    table = dropped(view, scale)
    rig = calibrate_table(
        table.read(), table.kit, Rig(lens=fit_lens([v for v in views if v], (2304, 1296)).lens), TAPED
    ).rig
    assert rig.print_scale == pytest.approx(scale, abs=0.005)
    for tag, spot in enumerate(SPOTS, 20):
        table.put(tag, (*spot, 50 * tag), scale)
    pieces = Gauge(table.kit, rig).measure(table.read()).pieces
    assert len(pieces) == len(SPOTS)
    for a, b in combinations(pieces, 2):
        off = abs(math.dist(a.pose[:2], b.pose[:2]) - math.dist(SPOTS[a.id - 20], SPOTS[b.id - 20]))
        assert off < min(1, math.hypot(a.error_mm, b.error_mm))


def test_anchors_without_a_place_are_surveyed_in_the_frame_of_those_that_have_one():
    table = dropped()
    anchors = [
        {"id": tag, "size_mm": 60} | ({"at_mm": at[:2]} if tag in (1, 3) else {})
        for tag, at in DROPPED.items()
    ]
    rig = calibrate_table(table.read(), Kit(dictionary=table.kit.dictionary, anchor=anchors), table.rig).rig
    assert max(math.dist(anchor.at_mm, DROPPED[anchor.id][:2]) for anchor in rig.table.anchors) < 0.5


@pytest.mark.parametrize(
    ("taped", "cause"),
    [
        (None, "do not lie where the kit says.*--distance"),
        (Taped(0, 1, 105.3), "look about 105[23] mm apart"),
        (Taped(0, 9, 1000), "two different anchors"),
        (Taped(0, 1, -5), "length in millimetres"),
    ],
)
def test_a_wrong_distance_is_refused(taped, cause):
    table = dropped()
    with pytest.raises(InputError, match=cause):
        calibrate_table(table.read(), table.kit, table.rig, taped)


@pytest.mark.parametrize("height_mm", [0, 35, 120])
def test_parallax_measures_a_piece_that_stands_on_an_anchor(height_mm):
    kit = standard_kit()
    table = SimTable(kit.with_height(20, height_mm))
    table.put(20, (1100, 0, 30))
    table.put(21, (900, 100, 30))
    seen = lone(TagReader(kit.dictionary).find(table.read()))
    assert height_on_anchor(table.view, kit.pieces[20], seen[20], kit.anchor) == pytest.approx(
        height_mm, abs=0.5
    )
    with pytest.raises(InputError, match="centre of an anchor"):
        height_on_anchor(table.view, kit.pieces[21], seen[21], kit.anchor)


@pytest.mark.parametrize(
    ("view", "light", "faults"),
    [
        (overhead(), Light(), []),
        (overhead(), LIGHTS["dim"], ["Exposure"]),
        (overhead(), Light(blur_px=2.2), ["Focus"]),
        (overhead(), Light(glare=1.2), ["Glare"]),
        (overhead(at_mm=(550, 290, 1700)), Light(), ["Tag cell"]),
        (overhead(at_mm=(200, 290, 1020)), Light(), ["Anchors"]),
    ],
)
def test_aiming_advice_names_what_is_wrong_and_nothing_else(view, light, faults):
    table = SimTable(standard_kit(), view, light)
    grey = table.read()
    findings = assess(grey, TagReader(table.kit.dictionary).find(grey), table.kit)
    assert [finding.label for finding in findings if finding.advice] == faults
