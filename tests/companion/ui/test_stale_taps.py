"""Taps that arrive after the screen has changed, and faults that have nothing to do with the game."""

from random import Random

import pytest

from companion.core.plane.geometry import Pose
from companion.demo.driver import stroke
from companion.games.blogbots.machine import Part
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.ui.screens import checkup, play
from tests.companion.ui.helpers import resumed, texts, touch
from tests.leagues import league_of

A, B = Pose(300, 300, 0), Pose(600, 300, 180)
CLOSE = "\N{MULTIPLICATION X}"


def with_text(driver, text):
    return next(widget for widget in driver.widgets() if getattr(widget, "text", None) == text)


def tap_in_one_frame(driver, *widgets):
    driver.paint()
    for widget in widgets:
        stroke([widget.to_window(*widget.center)])
    driver.frames(3)


def broken(*_):
    raise ZeroDivisionError("oops")


def test_a_check_up_card_opens_again_after_it_was_closed(drive, data):
    driver = resumed(drive, data, "move", A, B)
    driver.tap("Menu")
    driver.tap("Check-up")
    for _ in range(2):
        driver.tap(with_text(driver, "Camera"))
        assert driver.button("Use a phone")
        driver.tap(CLOSE)
    assert driver.station.referee


def test_a_fault_outside_the_game_leaves_it_open_and_offers_no_undo(drive, look, data, monkeypatch):
    monkeypatch.setattr(checkup, "examine", broken)
    driver = resumed(drive, data, "rotate", A, B)
    driver.press("next")
    driver.expects_faults = True
    referee, log = driver.station.referee, driver.station.store.log(1)
    driver.tap("Menu")
    driver.tap("Check-up")
    look(driver, "fault-outside-the-game")
    assert "ZeroDivisionError: oops" in texts(driver)
    assert not driver.button("Undo")
    driver.press("undo")
    assert (driver.shell.screen.name, driver.station.referee) == ("play", referee)
    assert driver.station.store.log(1) == log


@pytest.mark.slow
@pytest.mark.parametrize("part", ["note_lines", "JourneyPlayback"])
def test_a_game_that_cannot_be_shown_is_closed_and_offers_undo(drive, data, monkeypatch, part):
    driver = resumed(drive, data, "rotate", A, B)
    driver.press("next")
    driver.shell.home()
    driver.expects_faults = True
    monkeypatch.setattr(play, part, broken)
    driver.tap("Continue")
    assert driver.button("Undo", "The last action")
    assert driver.station.referee is None


@pytest.mark.slow
@pytest.mark.parametrize("spares", [0, 1])
def test_a_tap_on_a_part_just_after_the_bin_was_opened_does_nothing(drive, data, spares):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    open_league = league_of(station.store, "Ada", "Bo")
    open_league.change(
        lambda league: league.operator("Ada").spares.extend([Part(name="Signal Jammer")] * spares)
    )
    driver = drive(station)
    driver.tap("BlogBots")
    driver.tap("Ada")
    fitted = driver.shell.screen.visit.fitted[1].label
    tap_in_one_frame(driver, driver.button(f"Bin: {spares}"), with_text(driver, fitted))
    assert driver.shell.dialog is None
    assert driver.button(f"Bin: {spares}").look == "chosen"


def test_a_tap_on_a_key_that_a_dialog_has_just_covered_does_nothing(drive, data):
    driver = resumed(drive, data, "rotate", A, B)
    log = driver.station.store.log(1)
    main = next(widget for widget in driver.widgets() if getattr(widget, "look", "") == "main")
    tap_in_one_frame(driver, driver.button("Menu"), main)
    assert driver.button("Leave the game")
    assert driver.station.store.log(1) == log


@pytest.mark.slow
def test_a_drag_puts_down_a_moving_piece_that_was_lifted_off_the_simulated_table(drive, data):
    driver = resumed(drive, data, "move", A, B, source="sim")
    driver.until(lambda: driver.station.referee.now.prompt.kind == "ahead", "the move")
    table, tag = driver.station.tracking.hands.table, driver.station.referee.match.ask.tag
    table.remove(tag)
    touch(driver, (310, 360), (350, 360))
    assert table.poses[tag] == pytest.approx((350, 300, 0), abs=2)
