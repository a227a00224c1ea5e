"""Moves that confirm themselves, on a rendered table that the app takes for a real one."""

import pytest

from companion.core.plane.geometry import Pose
from companion.play.tracking.camera_thread import FPS
from tests import races
from tests.companion.ui.helpers import resumed, texts
from tests.duels import notes
from tests.hesitating import KEYS, played
from tests.stations import kitchen_table, station_over
from vision.sim.scenes import lay_ruler

pytestmark = [pytest.mark.slow, pytest.mark.hands_free]
A, B = Pose(300, 300, 0), Pose(800, 300, 180)


@pytest.fixture
def duel(drive, data, monkeypatch):
    def start(phase, a=A, b=B, **more):
        table = kitchen_table()
        table.put(20, a)
        table.put(21, b)
        driver = resumed(drive, data, phase, a, b, station=station_over(table, data, monkeypatch), **more)
        driver.frames(8)
        return driver, table, driver.station.referee

    return start


def move(driver, table, tag, pose):
    table.reach(*table.poses[tag][:2])
    driver.frames(2)
    table.put(tag, pose)
    table.remove("hand")
    driver.frames(6)


def test_a_legal_move_is_accepted_after_a_countdown(duel, look):
    driver, table, referee = duel("move")
    driver.frames(3 * FPS)
    assert referee.now.prompt.countdown is None
    move(driver, table, 20, A.moved(76.2))
    look(driver, "countdown")
    assert 0 < referee.now.prompt.countdown < 1
    driver.frames(2 * FPS)
    assert notes(referee.match)[-1] == "A moves 3.0 in."


@pytest.mark.parametrize("stop", ["Wait", "Undo", "the button"])
def test_a_stopped_countdown_waits_until_the_piece_is_moved_again(duel, stop):
    driver, table, referee = duel("move")
    version = referee.now.version
    move(driver, table, 20, A.moved(50))
    driver.press("undo") if stop == "the button" else driver.tap(stop)
    driver.frames(3 * FPS)
    assert (referee.now.version, referee.now.prompt.countdown, driver.shell.dialog) == (version, None, None)
    move(driver, table, 20, A.moved(76.2))
    driver.frames(2 * FPS)
    assert notes(referee.match)[-1] == "A moves 3.0 in."


def test_a_hand_that_keeps_hold_of_the_grip_stops_it_however_long_it_keeps_still(duel):
    driver, table, referee = duel("move")
    version = referee.now.version
    table.put(20, A.moved(50))
    table.reach(350, 228)
    driver.frames(8 * FPS)
    assert driver.station.tracking.reading.settled
    assert referee.now.version == version
    table.remove("hand")
    driver.frames(3 * FPS)
    assert notes(referee.match)[-1] == "A moves 2.0 in."


@pytest.mark.parametrize(
    "pose", [A.moved(140), Pose(350, 315, 0), A.moved(101.6 + 3)], ids=["far", "askew", "close"]
)
def test_an_illegal_or_close_move_still_asks(duel, pose):
    driver, table, referee = duel("move")
    version = referee.now.version
    move(driver, table, 20, pose)
    driver.frames(3 * FPS)
    assert referee.now.version == version
    assert referee.now.prompt.verdict in ("illegal", "close")


def test_a_move_up_to_another_bot_goes_on_to_ask_whether_it_rams(duel):
    driver, table, referee = duel("move", b=Pose(400, 300, 180))
    move(driver, table, 20, A.moved(59.5))
    driver.frames(5 * FPS)
    assert referee.match.ask.key == "declare"


def test_an_undone_move_is_not_accepted_again_by_itself(duel):
    driver, table, referee = duel("move")
    move(driver, table, 20, A.moved(50))
    driver.frames(2 * FPS)
    driver.press("undo")
    driver.frames(3 * FPS)
    assert referee.now.prompt.title == "A moves"


def test_bots_that_are_turned_and_driven_in_one_go_need_no_press(duel, look):
    driver, table, referee = duel("rotate")
    move(driver, table, 20, A.turned(40).moved(76.2).turned(2))
    look(driver, "turned-and-driven")
    driver.frames(2 * FPS)
    move(driver, table, 21, B.moved(50.8))
    driver.frames(7 * FPS)
    said = ["A turns 40°.", "B keeps its facing.", "A moves 3.0 in.", "B moves 2.0 in."]
    assert notes(referee.match)[:4] == said
    assert driver.nudges == 0


def test_a_turn_that_is_too_far_is_not_excused_by_driving_on(duel):
    driver, table, referee = duel("rotate")
    move(driver, table, 20, A.turned(130).moved(76))
    driver.frames(3 * FPS)
    assert (referee.now.prompt.title, referee.now.prompt.verdict) == ("A rotates", "illegal")


def test_the_only_target_is_not_asked_for_and_fire_can_still_be_held(duel, look):
    driver, _, referee = duel("move", b=Pose(420, 300, 180))
    driver.press("next")
    driver.press("next")
    look(driver, "only-target")
    assert referee.now.prompt.title == "A rolls to hit"
    driver.tap("Other choices")
    driver.frames(5)
    driver.tap("Hold fire")
    assert "A holds its fire." in notes(referee.match)


def test_it_can_all_be_switched_off_during_a_game(duel, look):
    driver, table, referee = duel("rotate")
    for label in ("Menu", "Settings", "Play"):
        driver.tap(label)
    look(driver, "settings-play")
    row = next(w for w in driver.widgets() if hasattr(w, "dial") and w.dial.key == "hands_free")
    driver.tap(row.children[2])
    driver.tap("Done")
    move(driver, table, 20, A.turned(30))
    driver.frames(3 * FPS)
    assert "A rotates" in texts(driver)
    move(driver, table, 20, A.moved(50))
    assert referee.now.prompt.verdict == "illegal"


@pytest.mark.parametrize(
    ("bends", "walls", "commits"),
    [((0, 0, 0), (), True), ((0, 90, 0), (), False), ((0, 0, 0), [races.block(23, 8, 24, 16)], False)],
    ids=["safe", "risky", "crash"],
)
def test_only_a_path_that_is_sure_and_clear_commits_itself(drive, data, monkeypatch, bends, walls, commits):
    table = kitchen_table()
    station = station_over(table, data, monkeypatch)
    cars = races.car(20, 12, speed=4), races.car(38, 19)
    station.store.create("rubber", "A v B", races.position(["drive", "tires"], *cars, walls=walls))
    driver = drive(station)
    driver.tap("Continue")
    driver.frames(8)
    version = station.referee.now.version
    lay_ruler(table, table.kit.ruler[-1], station.referee.match.ask.start, bends)
    driver.frames(5 * FPS)
    assert (station.referee.now.version != version) is commits


@pytest.mark.parametrize("key", KEYS)
def test_no_half_finished_move_is_accepted_from_hesitating_hands(key):
    counts = played(key, 7, rendered=False)
    assert counts["moves"] > 0
    assert counts["half-finished moves accepted"] == 0


def test_a_bot_that_a_die_knocks_along_its_line_has_not_been_driven(duel):
    driver, table, referee = duel("move", builds=[{"gift": "Backup CPU", "fault": "Poor Traction"}])
    table.put(20, A.moved(20))
    driver.frames(8)
    assert referee.now.nudge
    driver.tap("+1")
    driver.frames(3 * FPS)
    assert referee.now.prompt.title == "A moves"
