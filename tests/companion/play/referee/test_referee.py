import threading
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import groupby
from random import Random
from types import SimpleNamespace

import pytest

from companion.core.plane.geometry import Pose
from companion.play.referee.signals import lights
from companion.play.station import Station
from companion.play.tracking import camera_source, camera_thread
from companion.play.userdata.folder import DataFolder
from hw.camera import CameraError
from tests.duels import damage, position
from tests.stations import kitchen_table, station_over

A, B = Pose(300, 300, 0), Pose(400, 300, 0)


class Sitting:
    def __init__(self, data, monkeypatch, phase, computer=False):
        self.table, self.now_s = kitchen_table(), 0.0
        self.station = station_over(self.table, data, monkeypatch)
        start, checkpoint = position(phase, A, B, base_mm=40, area=self.station.tracking.area)
        seats = (start.setup.seats[0].model_copy(update={"computer": computer}), start.setup.seats[1])
        start = start.model_copy(update={"setup": start.setup.model_copy(update={"seats": seats})})
        self.station.resume(self.station.store.create("bots", "", [start, checkpoint]))
        self.station.buttons.on_press = lambda name: self.station.referee.press(name)
        self.table.put(20, A)
        self.put(21, B)

    def wait(self, frames=6):
        for _ in range(frames):
            self.now_s += 1 / 15
            self.station.tracking.camera_thread.step()
            self.station.pump(self.now_s)

    def put(self, tag, pose):
        self.table.put(tag, pose)
        self.wait()

    def press(self, button):
        self.station.buttons.panel.press(button)
        self.wait(1)

    def touch_on(self, choice):
        return partial(self.station.presenter.choose, None, self.now.version, choice.id)

    def choose(self, label):
        self.station.queue.post(self.touch_on(next(c for c in self.prompt.choices if c.label == label)))
        self.wait(1)

    @property
    def now(self):
        return self.station.referee.now

    @property
    def prompt(self):
        return self.now.prompt


@pytest.fixture
def sit(data, monkeypatch):
    sittings = []
    yield (
        lambda *arguments, **more: (
            sittings.append(Sitting(data, monkeypatch, *arguments, **more)) or sittings[-1]
        )
    )
    for sitting in sittings:
        sitting.station.close()


@pytest.mark.slow
def test_the_leds_show_the_phase_and_the_live_verdict(sit):
    game = sit("rotate")
    for heading, verdict in ((60, "legal"), (95, "close"), (140, "illegal")):
        game.put(20, Pose(300, 300, heading))
        assert game.station.buttons.panel.lit == {"phase1", "seat1", verdict}


def test_an_illegal_move_becomes_the_nearest_legal_one_and_a_ghost(sit):
    game = sit("rotate")
    game.put(20, Pose(300, 300, 140))
    game.choose("Use nearest legal")
    assert (game.prompt.title, game.prompt.headline) == ("Put A on its ghost", "50° clockwise")
    game.put(20, Pose(301, 300, 92))
    assert game.prompt.title == "B rotates"


@pytest.mark.slow
def test_next_pressed_under_a_hand_waits_for_the_hand_to_leave(sit):
    game = sit("move")
    game.table.reach(320, 300)
    game.put(20, Pose(340, 300, 0))
    game.press("next")
    game.wait()
    assert game.prompt.title == "A moves"
    game.table.remove("hand")
    game.wait()
    assert game.now.notes[-1].ruling.text == "A moves 1.6 in."


@pytest.mark.slow
def test_a_ram_guides_the_front_of_the_chain_first(sit):
    game = sit("move")
    game.put(20, Pose(360, 300, 0))
    game.press("next")
    assert game.now.nudge is None
    game.choose("Ram on to 4.0 in")
    assert damage(game.station.referee.match) == {"A": {"front": 2}, "B": {"rear": 4}}
    for tag, name in ((21, "B"), (20, "A")):
        assert (game.prompt.title, game.prompt.headline) == (f"Put {name} on its ghost", "42 mm to go")
        game.put(tag, game.now.ghosts[tag])
    assert game.prompt.title == "B moves"


@pytest.mark.slow
def test_a_nudge_is_put_back_or_accepted(sit):
    game = sit("rotate")
    game.put(21, Pose(430, 320, 0))
    assert "B was moved out of turn" in game.now.nudge.text
    assert game.now.ghosts == {21: B}
    game.put(21, B)
    assert game.now.nudge is None
    game.put(21, Pose(430, 320, 0))
    game.station.referee.take(game.now.nudge.accept.id)
    assert game.now.nudge is None
    assert game.now.view.piece(21).pose.at == pytest.approx((430, 320), abs=0.2)


def test_undo_guides_a_piece_back_once_it_is_not_the_one_to_move(sit):
    game = sit("rotate")
    for tag, pose in ((20, A), (21, B)):
        game.put(tag, pose.turned(40))
        game.press("next")
    game.press("undo")
    assert game.prompt.title == "B rotates"
    game.press("undo")
    assert (game.prompt.title, game.now.ghosts) == ("Put B on its ghost", {21: B})
    game.choose("Close enough")
    assert (game.prompt.title, game.now.nudge) == ("A rotates", None)


def test_a_second_touch_on_an_answered_question_is_dropped(sit):
    game = sit("rotate")
    confirm = game.touch_on(game.prompt.choices[0])
    game.station.queue.post(confirm)
    game.station.queue.post(confirm)
    game.wait()
    assert game.prompt.title == "B rotates"


@pytest.mark.slow
def test_a_person_is_guided_to_make_the_computers_move(sit):
    game = sit("move", computer=True)
    game.wait(45)
    assert game.prompt.kind == "guide"


@pytest.mark.slow
def test_play_goes_on_by_touch_when_the_camera_fails_and_it_comes_back(sit, monkeypatch):
    game = sit("move")

    def unplugged():
        raise CameraError("check its cable")

    with monkeypatch.context() as broken:
        broken.setattr(game.table, "read", unplugged)
        game.wait(1)
        assert game.station.tracking.fault == "check its cable"
        game.station.referee.pieces.drag(None, (330, 340))
        game.press("next")
        assert game.now.view.piece(20).pose == pytest.approx((330, 300, 0))
    game.wait()
    assert game.station.tracking.seeing
    assert game.prompt.title == "Put A on its ghost"
    assert game.now.ghosts == {20: pytest.approx((330, 300, 0))}


def test_a_camera_that_blocks_for_ever_is_reported_by_the_screens_own_thread(sit, monkeypatch):
    game, blocked, freed = sit("move"), threading.Event(), threading.Event()
    read, clock = game.table.read, SimpleNamespace(now_s=0.0)
    monkeypatch.setattr(camera_thread, "time", SimpleNamespace(monotonic=lambda: clock.now_s))
    monkeypatch.setattr(game.table, "read", lambda: blocked.set() or (freed.wait(60) and read()))
    thread = threading.Thread(target=game.station.tracking.camera_thread.step)
    thread.start()
    assert blocked.wait(60)
    for clock.now_s, seeing in ((2.0, True), (2.9, False)):
        game.station.pump(0)
        assert game.station.tracking.seeing == seeing
    freed.set()
    thread.join()
    game.wait()
    assert game.station.tracking.seeing


@pytest.mark.slow
def test_a_table_that_was_set_up_waits_for_its_camera(data, monkeypatch):
    table = kitchen_table()
    station_over(table, data, monkeypatch).close()
    with closing(Station(DataFolder(data), "auto", Random(0), threaded=False)) as station:
        for found, seeing in ((None, False), ("usb:0", True)):
            monkeypatch.setattr(camera_source, "find_camera", lambda found=found: found)
            station.tracking.camera_thread.step()
            station.pump(0)
            assert (station.tracking.seeing, station.tracking.hands.simulated) == (seeing, False)


def test_a_seats_button_works_only_on_its_turn_and_the_buzzer_calls_the_next(sit, data, monkeypatch):
    data.mkdir()
    DataFolder(data).settings.write_text("buzzer = 18\n[buttons]\nseats = [20, 21]")
    game, beeps = sit("rotate"), []
    monkeypatch.setattr(game.station.buttons.panel, "beep", lambda times=1: beeps.append(times))
    game.press("seat2")
    assert (game.station.queue.notice, game.prompt.title) == ("It is A's turn.", "A rotates")
    game.press("seat1")
    game.put(21, B.turned(140))
    assert (game.station.buttons.panel.lit, beeps) == ({"phase1", "seat2", "illegal"}, [1, 2])


def test_a_seat_with_no_led_is_counted_out_in_blinks(sit):
    referee = sit("rotate").station.referee
    referee.now = replace(referee.now, prompt=replace(referee.now.prompt, seat=3))
    lit = ["seat1" in lights(referee, 2, tick / 100) for tick in range(280)]
    assert sum(on for on, _ in groupby(lit)) == 4


def test_readings_arrive_from_the_cameras_own_thread(data):
    station, arrived = Station(DataFolder(data), "sim"), threading.Event()
    station.tracking.camera_thread.with_camera(
        lambda _: station.tracking.camera_thread.with_camera(lambda _: arrived.set())
    )
    assert arrived.wait(60)
    station.pump(0)
    station.close()
    assert station.tracking.reading.anchors == (0, 1, 2, 3)


def test_shoving_a_bot_by_hand_is_a_ram_and_no_nudge(sit):
    game = sit("move")
    game.table.put(21, Pose(430, 300, 0))
    game.put(20, Pose(390, 300, 0))
    assert game.now.nudge is None
    game.press("next")
    game.press("next")
    assert damage(game.station.referee.match) == {"A": {"front": 2}, "B": {"rear": 4}}
    assert game.prompt.title == "B moves"
