from dataclasses import replace

import numpy as np
import pytest

from tests.pictures import errors
from vision.sim.render import LIGHTS
from vision.sim.room import REAL_ROOM, Room
from vision.sim.scenes import bench_kit, moved_by_hand
from vision.sim.table import SimTable, overhead
from vision.sim.things import Block, Tag, circle
from vision.tracking.motion import Motion
from vision.tracking.tracker import Tracker


class Watch:
    def __init__(self, light="even", room=REAL_ROOM):
        self.table = SimTable(bench_kit(3), light=LIGHTS[light], room=room)
        for tag, pose in {10: (400, 300, 0), 11: (900, 450, 90), 12: (150, 480, 200)}.items():
            self.table.put(tag, pose)
        self.tracker = Tracker(self.table.kit, self.table.rig)
        self.first = self.run(8)

    def run(self, frames):
        frames = (self.table.read() for _ in range(frames)) if isinstance(frames, int) else frames
        return [self.tracker.update(frame) for frame in frames]


def moves(readings):
    return [move for reading in readings for move in reading.moves]


def test_a_still_table_settles_with_every_piece_and_first_sight_is_no_move():
    first = Watch().first
    assert not first[0].settled
    assert first[-1].settled
    assert [piece.id for piece in first[-1].pieces if piece.visible] == [10, 11, 12]
    assert moves(first) == []


@pytest.mark.slow
@pytest.mark.parametrize("light", LIGHTS)
def test_a_move_is_reported_once_soon_after_the_hand_leaves(light):
    watch = Watch(light)
    during = watch.run(moved_by_hand(watch.table, 10, (470, 330, 40)))
    soon, later = watch.run(6), watch.run(20)
    # In the first frame the hand is still outside the play area.
    assert not any(reading.settled for reading in during[1:])
    assert all(len(reading.pieces) == 3 for reading in during)
    assert not all(reading.pieces[0].visible for reading in during)
    assert moves(during + later) == []
    (move,) = moves(soon)
    assert (move.id, *move.start[:2], *move.end) == pytest.approx((10, 400, 300, 470, 330, 40), abs=0.4)


def test_a_hand_that_pauses_beside_the_piece_does_not_split_the_move():
    watch = Watch()
    watch.table.put(10, (430, 300, 0))
    watch.table.reach(430, 220)
    paused = watch.run(30)
    assert paused[-1].pieces[0].visible
    assert not any(reading.settled for reading in paused)
    watch.table.put(10, (460, 300, 0))
    watch.table.remove("hand")
    assert [move.end[0] for move in moves(paused + watch.run(6))] == pytest.approx([460], abs=0.1)


def test_an_arm_that_rests_becomes_scenery_and_its_leaving_costs_no_wait():
    watch = Watch()
    watch.table.reach(700, 100)
    assert watch.run(90)[-1].settled
    watch.table.remove("hand")
    assert watch.run(6)[-1].settled


@pytest.mark.slow
def test_fidgeting_elsewhere_does_not_hold_up_a_move():
    watch, readings = Watch(), []
    watch.table.put(10, (450, 300, 0))
    for frame in range(25):
        watch.table.reach(950 + 20 * (frame % 2), 60)
        readings += watch.run(1)
    assert not any(reading.settled for reading in readings)
    assert [move.id for move in moves(readings)] == [10]


def test_a_tall_thing_hides_a_piece_without_removing_it():
    watch = Watch()
    watch.table.add("model", Block(circle(850, 430, 30), 160, 0.6))
    hidden = watch.run(10)
    assert [(piece.id, piece.visible) for piece in hidden[-1].pieces] == [(10, True), (11, False), (12, True)]
    watch.table.remove("model")
    back = watch.run(10)
    assert back[-1].pieces[1].visible
    assert moves(hidden + back) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("to", "watched", "frames"),
    [((403, 300, 0), None, 8), ((400, 300, 5), 10, 8), ((400, 300, 5), None, 140)],
)
def test_a_small_nudge_is_noticed_and_soon_if_the_piece_is_watched(to, watched, frames):
    watch = Watch()
    watch.tracker.watched = watched
    watch.table.put(10, to)
    assert [move.id for move in moves(watch.run(frames))] == [10]


@pytest.mark.slow
@pytest.mark.parametrize("tilt", [(0.32, -0.8, 0.6), (0.4, -0.8, 0.6), (-0.4, 0.4, 2), (2.5, 0.4, 3)])
def test_a_knocked_camera_moves_no_piece(tilt):
    watch = Watch()
    watch.table.knock(overhead(tilt_deg=tilt))
    after = watch.run(100)
    assert moves(after) == []
    assert after[8].settled
    assert max(errors(reading, watch.table.poses)[:, 0].max() for reading in after) < 0.5
    assert not any(reading.shifted_anchors for reading in after)


def test_a_knock_with_two_anchors_covered_is_put_right_when_they_are_uncovered():
    watch = Watch()
    for tag in (1, 2):
        watch.table.remove(tag)
    watch.table.knock(overhead(at_mm=(541, 281, 1018), tilt_deg=(-0.4, -0.2, 1.7)))
    unsure = watch.run(8)
    watch.table.put(1, (1100, 0, 90))
    watch.table.put(2, (1100, 580, 90))
    sure = watch.run(8)
    assert moves(unsure + sure) == []
    assert sure[-1].shifted_anchors == ()
    assert errors(sure[-1], watch.table.poses)[:, 0].max() < 0.1
    assert sure[-1].pieces[0].error_mm < 0.5 < unsure[-1].pieces[0].error_mm


def test_a_shifted_anchor_is_named_until_it_is_put_back():
    watch = Watch()
    watch.table.put(1, (1092, 5, 90))
    shifted = watch.run(8)
    assert shifted[-1].shifted_anchors == (1,)
    watch.table.put(1, (1100, 0, 90))
    back = watch.run(8)
    assert back[-1].shifted_anchors == ()
    assert moves(shifted + back) == []


def test_a_second_copy_of_a_tag_moves_nothing():
    watch = Watch()
    watch.table.add("copy", Tag(watch.table.kit.dictionary, 10, 20, 700, 200))
    readings = watch.run(8)
    assert readings[-1].duplicates == (10,)
    assert readings[-1].pieces[0].pose[:2] == pytest.approx((400, 300), abs=0.1)
    assert moves(readings) == []


@pytest.mark.slow
def test_flicker_and_noise_are_not_motion():
    watch, random = Watch("dim"), np.random.default_rng(0)
    readings = watch.run(
        (watch.table.read() * random.uniform(0.92, 1.08)).astype(np.uint8) for _ in range(150)
    )
    assert all(reading.settled for reading in readings)
    assert moves(readings) == []


def test_the_watched_piece_is_measured_in_every_frame_while_it_moves():
    watch = Watch()
    watch.tracker.watched = 10
    for x_mm in range(408, 500, 8):
        watch.table.put(10, (x_mm, 300, 0))
        piece = watch.run(1)[0].pieces[0]
        assert (piece.x_mm, piece.still) == (pytest.approx(x_mm, abs=0.2), False)


@pytest.mark.slow
@pytest.mark.parametrize("frames", [1, 2, 3, 4])
def test_the_watched_piece_is_seen_again_after_the_briefest_cover(frames):
    watch = Watch()
    watch.tracker.watched = 10
    watch.table.reach(400, 300)
    watch.run(frames)
    watch.table.remove("hand")
    assert watch.run(4)[-1].pieces[0].visible


ROOMS = {
    "shake": Room(shake_px=0.4),
    "bands": Room(bands=0.08),
    "compression": Room(jpeg_quality=55),
    "an onlooker": Room(onlooker=True),
    "everything, on wood": replace(REAL_ROOM, mat=False),
    "everything, and twice the shake": replace(REAL_ROOM, shake_px=0.8),
}


@pytest.mark.slow
@pytest.mark.parametrize("room", ROOMS)
def test_a_troubled_room_is_at_rest_until_a_hand_moves_one_piece(room):
    watch = Watch(room=ROOMS[room])
    before = watch.first + watch.run(15)
    during = watch.run(moved_by_hand(watch.table, 10, (470, 330, 40)))
    soon, later = watch.run(4), watch.run(30)
    assert all(reading.settled for reading in before[4:] + later)
    assert not any(reading.settled for reading in during[1:])
    assert moves(before + during + later) == []
    (move,) = moves(soon)
    assert move.end == pytest.approx((470, 330, 40), abs=0.4)
    assert errors(later[-1], watch.table.poses)[:, 0].max() < 0.15
    assert later[-1].view is before[0].view


def test_bands_run_down_an_upright_picture_and_are_not_motion():
    table = Watch(room=replace(REAL_ROOM, onlooker=False)).table
    motion = Motion(table.read().T.copy())
    for _ in range(10):
        motion.see(table.read().T.copy())
        assert not motion.moving


def test_an_arm_across_most_of_the_picture_is_not_taken_for_a_band_of_light():
    watch = Watch()
    watch.table.reach(700, 560)
    assert not any(reading.settled for reading in watch.run(30))


def test_a_piece_beside_the_play_area_is_followed_and_does_not_unsettle_the_table():
    watch = Watch()
    watch.table.put(10, (500, -62, 0))
    watch.run(16)
    watch.table.put(10, (700, -62, 0))
    readings = watch.run(12)
    assert all(reading.settled for reading in readings)
    assert [move.end[0] for move in moves(readings)] == pytest.approx([700], abs=0.3)


def test_a_piece_seen_at_its_new_place_first_is_not_taken_for_a_stray_copy():
    watch = Watch()
    watch.tracker.watched = 11
    watch.table.put(10, (860, 450, 0))
    watch.table.put(11, (904, 450, 90))
    readings = watch.run(8)
    assert {move.id for move in moves(readings)} == {10, 11}
    assert not any(reading.strays or reading.duplicates for reading in readings)


def test_a_tag_that_cannot_be_read_as_the_table_settles_is_tried_again():
    watch = Watch()
    watch.table.put(10, (600, 300, 0))
    x, y = watch.table.view.to_pixels(np.array([600, 300])).astype(int)

    def spoilt():
        frame = watch.table.read()
        frame[y - 12 : y + 12, x - 12 : x + 12] = 110
        return frame

    assert not watch.run(spoilt() for _ in range(6))[-1].pieces[0].visible
    assert [move.id for move in moves(watch.run(8))] == [10]


@pytest.mark.slow
@pytest.mark.parametrize("wait", range(7))
def test_a_book_set_down_under_bands_and_an_onlookers_shadow_is_no_arm(wait):
    watch = Watch()
    watch.run(wait)
    watch.table.add("book", Block(((50, 250), (330, 280), (310, 400), (30, 370)), 6, 0.07))
    assert watch.run(5)[-1].settled
