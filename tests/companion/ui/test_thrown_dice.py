"""Dice thrown on a rendered table that the app takes for a real one."""

from dataclasses import replace
from random import Random

import pytest

from companion.core.hexes.boards import Board
from companion.core.log import Answered
from companion.core.plane.geometry import Pose
from companion.core.table import Table
from companion.play.prepare.obstacle_editor import ObstacleEditor
from companion.play.station import Station
from companion.play.tracking.camera_thread import FPS
from companion.play.userdata.folder import DataFolder
from tests import buildfight_games, races
from tests.companion.ui.helpers import resumed, texts
from tests.duels import notes
from tests.stations import kitchen_table, station_over
from vision.dice.kinds import DieKind
from vision.sim.dice import SimDie
from vision.sim.render import Light

pytestmark = [pytest.mark.slow, pytest.mark.hands_free]
A, B = Pose(300, 300, 0), Pose(420, 300, 180)
MINUS = "\N{MINUS SIGN}"


def dice(table, kind, *faces, y_mm=150):
    camera = tuple(table.view.at_mm.tolist())
    return [SimDie(DieKind(kind), face, 500 + 45 * n, y_mm, 23 * n, camera) for n, face in enumerate(faces)]


@pytest.fixture
def shot(drive, data, monkeypatch):
    def start(**more):
        table = kitchen_table(**more)
        table.put(20, A)
        table.put(21, B)
        table.put_dice(dice(table, "dF", -1, -1, y_mm=450))
        driver = resumed(drive, data, "battle", A, B, station=station_over(table, data, monkeypatch))
        driver.frames(10)
        driver.press("next")
        return driver, table, driver.station.referee

    return start


def throw(driver, table, new):
    """Returns how many frames passed before the faces were on the screen."""
    table.put_dice([*table.dice, *new])
    for frames in range(1, 2 * FPS):
        driver.frames()
        if driver.station.referee.now.prompt.tray:
            return frames
    return None


def tap_face(driver, choice_id):
    driver.frames(2)
    driver.tap(next(w for w in driver.widgets() if getattr(w, "choice_id", None) == choice_id))


def last_throw(referee):
    return [entry for entry in referee.match.log if isinstance(entry, Answered) and entry.throw][-1]


def test_new_dice_are_read_among_old_ones_and_count_with_no_press(shot, look):
    driver, table, referee = shot()
    look(driver, "throw")
    assert throw(driver, table, dice(table, "dF", 1, 0, 1, -1)) <= FPS // 2
    look(driver, "dice-read")
    assert [row.face for row in referee.now.prompt.tray] == [1, 0, 1, -1]
    driver.frames(2 * FPS)
    look(driver, "card-hit")
    assert any(note.startswith("A rolls +1") for note in notes(referee.match))
    assert (referee.now.card.headline, referee.now.card.dice) == ("HIT", ("+", "0", "+", MINUS))
    driver.frames(2 * FPS)
    assert not referee.now.prompt.tray, "the same dice do not count for the next roll"


def test_one_tap_corrects_a_face_and_the_log_keeps_that_with_a_photo(shot, look):
    driver, table, referee = shot()
    throw(driver, table, dice(table, "dF", -1, -1, -1, 0))
    tap_face(driver, "die:3:-1")
    driver.frames(2 * FPS + 2)
    entry = last_throw(referee)
    assert entry.answer.faces == (-1, -1, -1, -1)
    assert entry.throw.text.endswith(f"{MINUS} (corrected from 0).")
    index = list(referee.match.log).index(entry)
    assert driver.station.evidence.find(driver.station.open_game.id, index, entry.throw) is not None
    look(driver, "card-miss")


def test_after_an_undo_the_same_dice_are_offered_to_correct(shot, look):
    driver, table, referee = shot()
    throw(driver, table, dice(table, "dF", -1, -1, -1, 0))
    driver.frames(2 * FPS + 2)
    driver.press("undo")
    driver.frames(3 * FPS)
    look(driver, "dice-kept")
    tap_face(driver, "die:0:1")
    assert last_throw(referee).answer.faces == (1, -1, -1, 0)


def test_the_wrong_number_of_dice_is_asked_about(shot, look):
    driver, table, referee = shot()
    version = referee.now.version
    throw(driver, table, dice(table, "dF", 1, 1, 1))
    driver.frames(3 * FPS)
    look(driver, "dice-too-few")
    assert (referee.now.version, referee.now.prompt.headline) == (version, "3 of 4 dice")
    throw(driver, table, dice(table, "dF", -1, 1, y_mm=80))
    driver.frames(3 * FPS)
    look(driver, "dice-too-many")
    assert (referee.now.version, referee.now.prompt.headline) == (version, "5 dice, not 4")
    tap_face(driver, f"die:{[row.face for row in referee.now.prompt.tray].index(-1)}:out")
    driver.frames(2 * FPS + 2)
    assert last_throw(referee).answer.faces == (1, 1, 1, 1)


def test_a_cocked_die_is_asked_about(shot):
    driver, table, referee = shot()
    first, *others = dice(table, "dF", 1, 1, 1, 1)
    throw(driver, table, [replace(first, lean_deg=40), *others])
    driver.frames(3 * FPS)
    assert referee.now.prompt.verdict == "close"
    assert [row.face for row in referee.now.prompt.tray].count(None) == 1


def test_a_die_that_knocks_a_counter_is_a_nudge(shot):
    driver, table, referee = shot()
    table.put(21, Pose(430, 306, 170))
    throw(driver, table, dice(table, "dF", 1, 0, 0, 1))
    assert referee.now.nudge.text.startswith("B was moved out of turn")
    driver.tap("Accept")
    driver.frames(2 * FPS + 2)
    assert last_throw(referee).answer.faces == (1, 0, 0, 1)


def test_in_the_dark_or_with_no_camera_it_says_why_and_dice_are_tapped(shot, look):
    driver, _, referee = shot(light=Light(level=0.06, noise=2))
    look(driver, "dice-dark")
    assert referee.now.prompt.notice == "It is too dark to read dice."
    driver.station.tracking.camera_thread.job = None
    driver.station.tracking.fault = "the camera was unplugged"
    look(driver, "dice-no-camera")
    assert referee.now.prompt.notice == "The camera is off, so dice cannot be read."
    driver.tap("+4")
    assert any(note.startswith("A rolls +4") for note in notes(referee.match))


def test_each_player_chooses_how_to_roll(shot, look):
    driver, _, referee = shot()
    for label in ("Menu", "Dice"):
        driver.tap(label)
    look(driver, "dice-ways")
    driver.pick("Thrown under the camera", "C0")
    driver.pick("Tapped in", "C0")
    driver.tap("Done")
    driver.frames(2 * FPS + 2)
    assert any(note.startswith("A rolls") for note in notes(referee.match))
    assert driver.station.folder.load_settings().seat_dice == {"c0": "app"}


def test_a_races_pools_are_thrown_one_colour_at_a_time(drive, look, data):
    station = Station(DataFolder(data), "sim", Random(0), threaded=False)
    log = races.position(["whites", "speed"], races.car(20, 12, speed=4), races.car(38, 19))
    station.store.create("rubber", "A v B", log)
    driver = drive(station)
    driver.tap("Continue")
    driver.tap("Throw")
    table, referee = station.tracking.hands.table, station.referee
    whites = sorted(die.face for die in table.dice)
    driver.until(lambda: referee.now.prompt.title == "A rolls Greens", "the Greens")
    assert sorted(last_throw(referee).answer.faces) == whites
    look(driver, "greens")
    driver.tap("Coast")
    assert "A coasts to 3." in notes(referee.match)


def test_any_face_of_a_d20_is_one_tap(drive, look, data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    table = Table(area=station.tracking.area, board=Board(rows=("." * 24,) * 14))
    match = buildfight_games.duel(table=table)
    buildfight_games.pick(
        match, next(key for key in buildfight_games.keys(match) if key.startswith("weapon"))
    )
    station.store.create("buildfight", "A v B", match.log)
    driver = drive(station)
    driver.tap("Continue")
    look(driver, "d20-keys")
    driver.tap("18")
    assert station.referee.now.card.dice == ("18",)
    assert "HIT" in texts(driver)


def test_dice_are_not_obstacles(drive, data, monkeypatch):
    table = kitchen_table()
    driver = drive(station_over(table, data, monkeypatch))
    driver.frames(8)
    tracking = driver.station.tracking
    editor = ObstacleEditor(tracking, data / "empty.png", Table(area=tracking.area))
    editor.remember_empty_table()
    table.put_dice(
        [replace(die, width_mm=19) for die in dice(table, "d6", 1, 4, 6) + dice(table, "dF", 0, 1, y_mm=178)]
    )
    table.set_obstacles([[(200, 400), (280, 400), (280, 460), (200, 460)]])
    driver.frames(8)
    editor.find()
    assert len(editor.obstacles) == 1


def test_a_die_that_the_reader_loses_stays_in_the_tray_while_it_lies_there(shot, monkeypatch):
    driver, table, referee = shot()
    old = table.dice
    throw(driver, table, dice(table, "dF", 1, 0))
    monkeypatch.setattr("vision.tracking.throws.read_dice", lambda *_: [])
    monkeypatch.setattr("vision.tracking.throws.ThrowWatcher._is_as_told", lambda *_: False)
    driver.frames(FPS)
    assert [row.face for row in referee.now.prompt.tray] == [1, 0, None, None]
    table.put_dice(old)
    driver.frames(FPS)
    assert not referee.now.prompt.tray
