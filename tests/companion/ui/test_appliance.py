from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
from kivy.base import EventLoop
from kivy.core.window import Window

from companion.core.plane.geometry import Pose
from companion.games import GAMES
from companion.play.saved.game_files import read_game
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.store import backups
from companion.ui.app import App
from hw import board
from tests.companion.ui.helpers import MINUS, resumed, texts, turn
from tests.duels import damage, position

A, B = Pose(300, 300, 0), Pose(440, 300, 180)


def notice(driver):
    return " ".join(getattr(widget, "text", "") for widget in driver.shell.children[0].walk(restrict=True))


def station_at(data):
    return Station(DataFolder(data), "none", Random(0), threaded=False)


def stop(driver):
    driver.close()
    driver.station.close()


@pytest.mark.slow
def test_a_round_with_no_choices_is_played_on_buttons_alone_and_resumes_by_itself(drive, data):
    driver = resumed(drive, data, "rotate", A, B)
    for _ in range(3):
        driver.press("next")
    stop(driver)
    driver = drive(station_at(data), resume=True)
    assert "B moves" in texts(driver)
    while "Round 2" not in texts(driver):
        driver.press("roll" if driver.button("Roll") else "next")
    assert damage(driver.station.referee.match)
    driver.tap("Menu")
    driver.tap("Leave the game")
    stop(driver)
    assert drive(station_at(data), resume=True).shell.screen.name == "home"
    assert len(backups.backups(DataFolder(data).games)) == 2


def test_a_brush_of_the_undo_button_takes_nothing_back_but_leaves_a_menu(drive, data):
    driver = resumed(drive, data, "rotate", A, B)
    driver.press("next")
    driver.tap("Menu")
    for hint in (False, True):
        driver.station.buttons.on_press("undo-tap")
        driver.frames(2)
        assert ("B rotates" in texts(driver), "Hold the button" in notice(driver)) == (True, hint)


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "full"), ("query_only = ON", "readonly")]
)
def test_an_action_that_cannot_be_saved_is_reported_and_not_shown(drive, data, pragma, cause):
    driver = resumed(drive, data, "rotate", A, B)
    store, referee = driver.station.store, driver.station.referee
    store._db.execute(f"PRAGMA {pragma}")
    for _ in range(4):
        shown = referee.now.prompt.title
        driver.press("next")
        assert store.log(1) == referee.match.log
    assert (referee.now.prompt.title, "not saved" in notice(driver), cause in notice(driver)) == (
        shown,
        True,
        True,
    )
    store._db.executescript("PRAGMA query_only = OFF; PRAGMA max_page_count = 99999")
    driver.press("next")
    assert referee.now.prompt.title != shown


@pytest.mark.slow
def test_a_second_copy_cannot_open_the_first_ones_game(drive, data):
    first = resumed(drive, data, "rotate", A, B)
    with closing(station_at(data)) as second:
        second.queue.attempt(second.open_game.resume_interrupted)
        assert (second.referee, second.queue.notice) == (None, "that game is open in another copy of the app")
    first.press("next")
    assert "B rotates" in texts(first)
    assert first.station.store.interrupted() == (1, 0)


def breaking(part, when):
    """Battlin' Bots, with one of its functions failing in some states."""

    def broken(state, *more):
        if when(state):
            raise ZeroDivisionError("[b]oops")
        return getattr(GAMES["bots"], part)(state, *more)

    return {"bots": replace(GAMES["bots"], **{part: broken})}


@pytest.mark.parametrize(("part", "then"), [("step", "A rotates"), ("view", "B rotates")])
def test_a_fault_in_the_rules_offers_undo_and_export_and_starts_no_loop(drive, look, data, part, then):
    station = station_at(data)
    station.open_game.games = breaking(part, lambda state: state.turn == 2 or state.phase == "move")
    driver = resumed(drive, data, "rotate", A, B, station=station)
    driver.expects_faults = True
    for _ in range(4):
        driver.press("next")
    look(driver, "fault")
    assert "ZeroDivisionError: [b]oops" in texts(driver)
    assert "Traceback" in DataFolder(data).log.read_text()
    assert station.store.interrupted() is None
    driver.tap("Export the game")
    assert read_game(DataFolder(data).exchange / "game-1.json")[1].log == station.store.log(1)
    driver.tap("Undo")
    assert then in texts(driver)


def test_a_game_that_the_app_keeps_dying_in_is_not_opened_a_fourth_time(drive, data):
    station = station_at(data)
    station.store.create("bots", "", position("rotate", A, B))
    for _ in range(3):
        station.store.note_launch(1)
    station.open_game.resume_interrupted()
    assert (station.referee, station.queue.failure.game_id) == (None, 1)
    station.close()


class Bare:
    """Stands in for a driver, on a screen that has no station."""

    def __init__(self, app):
        self.app = app

    def frames(self, count=2):
        for _ in range(count):
            EventLoop.idle()

    paint = frames

    def widgets(self):
        return self.app.root.walk(restrict=True)

    def screenshot(self, path):
        from companion.demo.driver import Driver

        Driver.screenshot(self, path)

    def tap(self, label):
        next(widget for widget in self.widgets() if getattr(widget, "label", "") == label).trigger_action(0)
        self.frames()


def test_a_damaged_database_and_a_bad_file_are_mended_from_the_screen(drive, look, data):
    stop(resumed(drive, data, "rotate", A, B))
    backups.back_up(DataFolder(data).games)
    DataFolder(data).games.write_bytes(b"rubbish" * 999)
    DataFolder(data).settings.write_text("tolerance_mm = -1")
    app = App(DataFolder(data), "none", appliance=True)
    screen = Bare(app)
    try:
        for label in ("Start without settings.toml", "Restore the backup"):
            look(screen, f"rescue-{label.split()[0]}")
            screen.tap(label)
        assert "A rotates" in texts(screen)
        assert (data / "settings-set-aside-1.toml").read_text() == "tolerance_mm = -1"
        assert (data / "games-set-aside-1.sqlite").read_bytes() == b"rubbish" * 999
    finally:
        app.close()
        Window.remove_widget(app.root)


@pytest.mark.slow
def test_settings_the_self_test_the_check_up_and_switching_off(drive, look, data, tmp_path, monkeypatch):
    data.mkdir()
    pins = "[buttons]\nseats = [2, 3, 4, 7, 8, 9]\n[leds]\nseats = [10, 11, 14, 15, 19, 20]"
    DataFolder(data).settings.write_text(f"tolerance_mm = 3.5\nbuzzer = 18\n{pins}")
    (tmp_path / "systemctl").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/asked')
    (tmp_path / "systemctl").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    driver = drive(station_at(data))
    monkeypatch.setattr(board, "is_pi", lambda: True)
    DataFolder(data).settings.write_text(f"tolerance_deg = 8\n{DataFolder(data).settings.read_text()}")
    driver.tap("Settings")
    turn(driver, "tolerance_mm", MINUS)
    turn(driver, "rotation", "+", times=2)
    turn(driver, "metric", "+")
    look(driver, "settings")
    saved = DataFolder(data).load_settings()
    assert (saved.tolerance_mm, saved.rotation, saved.metric, saved.tolerance_deg) == (3, 180, True, 8)
    driver.tap("Test the buttons")
    for button in ("next", "undo", "next", "seat6"):
        driver.press(button)
    look(driver, "panel-test")
    # The lamps take turns, and each lights a frame after the screen names it.
    driver.until(
        lambda: driver.station.buttons.panel.lit == driver.station.buttons.testing_lights, "the lamp"
    )
    assert {"next: 2", "undo: 1", "seat6: 1", "roll", f"{min(driver.station.buttons.panel.lit)}: on"} <= set(
        texts(driver)
    )
    driver.shell.back()
    driver.tap("Check-up")
    look(driver, "check-up")
    driver.press("undo")
    driver.tap("Switch off")
    look(driver, "switch-off")
    assert not (tmp_path / "asked").exists()
    driver.press("next")
    assert (tmp_path / "asked").read_text() == "poweroff\n"
