from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.print.standard_kit import standard_kit
from tests.pictures import WIDE, errors
from vision.inputs import InputError
from vision.sim.render import LIGHTS, Light
from vision.sim.room import QUIET_ROOM
from vision.sim.scenes import bench_kit, lay_ruler, scatter
from vision.sim.table import SimTable, overhead
from vision.sim.things import Block, Tag, circle
from vision.table.kit import Piece
from vision.table.links import missed_links
from vision.table.measure import Gauge
from vision.table.reading import named_hinges
from vision.table.rig import Rig
from vision.table.ruler import hinges_to_square_up
from vision.tags.reader import TagReader

KNOCKED = overhead(at_mm=(541, 281, 1018), tilt_deg=(-0.4, -0.2, 1.7))
CONDITIONS = {name: (overhead(), light) for name, light in LIGHTS.items()} | {
    "wide lens": (overhead(WIDE, (560, 280, 620)), Light()),
    "from one side": (overhead(at_mm=(550, 20, 1080), tilt_deg=(-14, 0, 0)), Light()),
    "upside down": (overhead(tilt_deg=(0, 0, 179)), Light()),
    "high up": (overhead(at_mm=(550, 290, 1500)), Light()),
    "dim and soft": (overhead(), replace(LIGHTS["dim"], blur_px=1.4)),
    "overexposed": (overhead(), Light(level=1.8)),
    "pin sharp": (overhead(), Light(blur_px=0.4)),
}


def scattered(view=None, light=LIGHTS["even"], kit=None):
    table = SimTable(kit or bench_kit(), view, light, seed=7)
    scatter(table, 7)
    return table


def measured(table):
    return Gauge(table.kit, table.rig).measure(table.read())


@pytest.mark.slow
@pytest.mark.parametrize("condition", CONDITIONS)
def test_every_piece_is_found_within_its_stated_error(condition):
    table = scattered(*CONDITIONS[condition])
    reading = measured(table)
    assert [piece.id for piece in reading.pieces] == list(table.kit.pieces)
    off = errors(reading, table.poses)
    assert (np.quantile(off, 0.95, axis=0) < [0.2, 0.45]).all()
    bounds = np.array([(piece.error_mm, piece.error_deg) for piece in reading.pieces])
    assert ((off < bounds).mean(axis=0) >= 0.9).all()
    assert bounds[:, 0].max() < 1.1


@pytest.mark.slow
@pytest.mark.parametrize(("hidden", "within_mm"), [((), 0.1), ((2,), 0.2), ((1, 2), 4), ((0, 1, 2), 12)])
def test_a_knocked_camera_is_solved_again_and_its_error_grows_with_fewer_anchors(hidden, within_mm):
    table = scattered()
    table.knock(KNOCKED)
    for tag in hidden:
        table.remove(tag)
    reading = measured(table)
    off = errors(reading, table.poses)[:, 0]
    assert off.max() < within_mm
    assert np.mean(off < [piece.error_mm for piece in reading.pieces]) >= 0.9


def test_with_no_anchor_in_view_the_stored_pose_is_used_and_said_to_be():
    table = scattered()
    for tag in range(4):
        table.remove(tag)
    reading = measured(table)
    assert (errors(reading, table.poses)[:, 0] < [piece.error_mm for piece in reading.pieces]).all()
    assert "No anchor" in reading.warnings[0]
    with pytest.raises(InputError, match="too few anchors"):
        Gauge(table.kit, Rig(lens=table.rig.lens)).measure(table.read())


@pytest.mark.slow
@pytest.mark.parametrize("knocked", [False, True])
@pytest.mark.parametrize("to", [(1106, 580), (1100, 572), (1080, 600)])
def test_a_shifted_anchor_is_named_and_moves_no_piece(knocked, to):
    table = scattered()
    table.put(2, (*to, 95))
    if knocked:
        table.knock(overhead(tilt_deg=(-0.4, -0.2, 1.7)))
    reading = measured(table)
    assert reading.shifted_anchors == (2,)
    assert errors(reading, table.poses)[:, 0].max() < 0.2


def test_two_copies_of_a_tag_are_reported_and_not_averaged():
    table = SimTable(standard_kit())
    table.put(20, (300, 300, 0))
    table.add("copy", Tag(table.kit.dictionary, 20, 20, 700, 300))
    reading = measured(table)
    assert (reading.pieces, reading.duplicates) == ((), (20,))


@pytest.mark.slow
@pytest.mark.parametrize("light", LIGHTS)
def test_counters_that_touch_are_all_read(light):
    table = SimTable(standard_kit(), light=LIGHTS[light])
    for index, (x, y) in enumerate([(500, 300), (540, 300), (520, 334.7), (580, 300), (560, 334.7)]):
        table.put(20 + index, (x, y, 45 * index))
    reading = measured(table)
    assert len(reading.pieces) == 5
    assert errors(reading, table.poses)[:, 0].max() < 0.1


def test_strangers_wrong_sizes_and_plain_dark_shapes_are_not_pieces():
    table = SimTable(bench_kit())
    table.add("not in the kit", Tag(table.kit.dictionary, 200, 20, 200, 200))
    table.add("twice the size", Tag(table.kit.dictionary, 10, 40, 400, 200))
    for tag in range(12):
        table.add(f"other family {tag}", Tag("DICT_6X6_250", tag, 20, 100 + 70 * tag, 500))
    table.add("paper", Block(((600, 150), (900, 150), (900, 350), (600, 350)), 0, 0.85))
    for index, radius in enumerate((12, 14, 17, 20)):
        table.add(f"square {index}", Block(circle(640 + 60 * index, 200, radius)[::8], 1, 0.04, 1))
        table.add(f"spot {index}", Block(circle(640 + 60 * index, 300, radius), 1, 0.04, 1))
    reading = measured(table)
    assert (reading.pieces, reading.wrong_size) == ((), (10,))
    assert {s.id for s in TagReader("DICT_4X4_1000").find(table.read())} == {0, 1, 2, 3, 10, 200}


def test_a_tag_off_the_centre_of_its_piece_gives_the_pieces_centre():
    kit = bench_kit(0).model_copy(update={"piece": (Piece(id=10, size_mm=20, offset_mm=(15, 0)),)})
    table = SimTable(bench_kit(0).model_validate(kit.model_dump()))
    table.add("tag", Tag(kit.dictionary, 10, 20, 400, 315, heading_deg=90))
    assert measured(table).pieces[0].pose == pytest.approx((400, 300, 90), abs=0.15)


@pytest.mark.parametrize("which", [0, 2, 4])
def test_a_ruler_is_read_click_for_click_across_a_hidden_segment(which):
    table = SimTable(standard_kit())
    ruler, clicks = table.kit.ruler[which], [0, 1, 0, 0, -2, 0, 0, 0, 3, 0, 0, -1, 0, 0, -4, 0, 1]
    joints = lay_ruler(table, ruler, (150, 200, 0), [22.5 * click for click in clicks])
    table.remove(ruler.first_id + 5)
    (found,) = measured(table).rulers
    assert list(found.clicks) == clicks
    assert np.abs(np.subtract(found.joints_mm, joints)).max() < 0.3


def test_what_a_ruler_does_not_show_is_null():
    table = SimTable(standard_kit())
    ruler = table.kit.ruler[0]
    lay_ruler(table, ruler, (150, 200, 0), [11] + [0] * 16)
    for index in (8, 9, 17):
        table.remove(ruler.first_id + index)
    (found,) = measured(table).rulers
    assert [n for n, click in enumerate(found.clicks) if click is None] == [0, 7, 8, 9, 16]
    assert [n for n, joint in enumerate(found.joints_mm) if joint is None] == [9, 18]


def test_hinges_that_are_each_near_a_click_but_add_up_to_a_curve_are_named():
    table = SimTable(standard_kit())
    lay_ruler(table, table.kit.ruler[2], (300, 100, 0), [0.3 * 22.5] * 17)
    reading = measured(table)
    assert reading.rulers[0].clicks == (None,) * 17
    assert reading.warnings == ["The red card ruler strays from its clicks: square up hinges 1 to 17"]


def test_squaring_up_the_named_hinges_is_always_enough_and_small_slips_pass():
    random, named = np.random.default_rng(0), 0
    for _ in range(200):
        clicks = 22.5 * random.integers(-2, 3, random.integers(0, 18))
        assert hinges_to_square_up(clicks + random.uniform(-0.7, 0.7, len(clicks)), 22.5) == []
        bends = clicks + random.uniform(-2, 7, len(clicks))
        askew = hinges_to_square_up(bends, 22.5)
        bends[askew] = clicks[askew]
        assert hinges_to_square_up(bends, 22.5) == []
        named += bool(askew)
    assert named > 50


@pytest.mark.parametrize(
    ("hinges", "words"),
    [([3], "hinge 3"), ([1, 2], "hinges 1 and 2"), ([1, 2, 3, 4, 7, 9, 10], "hinges 1 to 4, 7, 9 and 10")],
)
def test_hinges_are_named_in_runs(hinges, words):
    assert named_hinges(hinges) == words


def test_links_that_the_search_misses_are_found_from_their_neighbours():
    table = SimTable(standard_kit())
    ruler = table.kit.ruler[2]
    lay_ruler(table, ruler, (300, 200, 0), [0, 45, -67.5, 0, 22.5, 0, 90])
    grey, reader = table.read(), TagReader(table.kit.dictionary)
    seen = [s for s in reader.find(grey, 2) if s.id - ruler.first_id in (3, 4)]
    found = missed_links(grey, reader, table.kit, table.view, 1.0, seen)
    assert sorted(s.id - ruler.first_id for s in found) == [0, 1, 2, 5, 6, 7]


def test_a_tag_that_is_not_square_on_the_table_is_no_piece():
    table = SimTable(bench_kit(), room=QUIET_ROOM)
    table.put(10, (550, 290, 90))
    grey = table.read()
    x, y = table.view.to_pixels(np.array([550, 290])).astype(int)
    grey[y - 50 : y + 50, x - 36 : x + 36] = cv2.resize(grey[y - 50 : y + 50, x - 50 : x + 50], (72, 100))
    assert 10 in {s.id for s in TagReader(table.kit.dictionary).find(grey, 2)}
    assert Gauge(table.kit, table.rig).measure(grey).pieces == ()
