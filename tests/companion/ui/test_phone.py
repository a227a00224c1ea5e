"""A phone as the camera, from the touchscreen. The phone is a server on loopback."""

import itertools
from random import Random

import pytest
from kivy.core.window import Window

from companion.core.plane.geometry import Pose
from companion.play.station import Station
from companion.play.tracking import camera_source
from companion.play.userdata.folder import DataFolder
from companion.store.kit_and_rig import save_rig
from companion.ui.dialogs.keyboard import ADDRESS_ROWS, CAPITAL_ROWS, SHIFT, SIGN_ROWS
from tests.companion.ui.helpers import BACK, resumed, texts
from tests.stations import kitchen_table
from tests.streams import closed_port, jpeg, plain

POSES = (Pose(300, 300, 0), Pose(600, 300, 180))


@pytest.fixture(autouse=True)
def nothing_plugged_in(monkeypatch):
    monkeypatch.setattr(camera_source, "find_camera", lambda: None)


def started(data, source="auto"):
    return Station(DataFolder(data), source, Random(0), threaded=False)


def endless(picture):
    return lambda: itertools.repeat(picture)


def said(driver):
    driver.frames(2)
    return " ".join(texts(driver))


def enter(driver, address):
    driver.tap("Type the address")
    Window.dispatch("on_textinput", address)
    driver.tap("OK")


@pytest.mark.slow
def test_an_address_is_tapped_in_remembered_and_forgotten(drive, look, data, phone):
    camera = phone(endless(plain(90)), fps=100, login="me:S_7")
    driver = drive(started(data))
    look(driver, "home-no-camera")
    driver.tap("Use a phone")
    look(driver, "phone-none")
    driver.tap("Type the address")
    for label in (*"me:", SHIFT, "S", "#&?", "_"):
        driver.tap(label)
    look(driver, "phone-signs")
    for label in ("#&?", *f"7@{camera.place}", "/video"):
        driver.tap(label)
    look(driver, "phone-keyboard")
    driver.tap("OK")
    assert "Pictures are arriving, 64x48." in said(driver)
    assert camera.url in said(driver)
    assert "S_7" not in said(driver)
    look(driver, "phone-arriving")
    driver.tap("Done")
    assert driver.button("Set up the camera").look == "main"
    driver.close()
    driver.station.close()

    driver = drive(started(data))
    assert driver.station.tracking.camera_thread.size == (64, 48)
    look(driver, "home-phone")
    driver.tap("Settings")
    look(driver, "settings-phone")
    for label in ("The phone", "Forget this phone", BACK, "Done"):
        driver.tap(label)
    assert DataFolder(data).load_settings().phone is None
    assert "No camera was found, so try the simulated table" in said(driver)


def test_every_character_of_a_password_has_a_key():
    assert set("".join(ADDRESS_ROWS + CAPITAL_ROWS + SIGN_ROWS)) == set(map(chr, range(32, 127)))


def test_a_mistyped_address_stays_on_the_keyboard_and_is_not_saved(drive, look, data):
    driver = drive(started(data, "none"))
    for label in ("Settings", "Use a phone"):
        driver.tap(label)
    enter(driver, "[b]127.0.0.1")
    assert "[b]127.0.0.1|" in said(driver)
    assert any("not a camera's address" in getattr(w, "text", "") for w in driver.shell.walk(restrict=True))
    look(driver, "phone-mistyped")
    assert not DataFolder(data).settings.exists()


@pytest.mark.slow
def test_a_phone_that_fails_says_why_on_every_screen_without_its_password(drive, look, data):
    driver = drive(started(data))
    driver.tap("Camera")
    look(driver, "home-camera-missing")
    driver.tap("Use a phone")
    enter(driver, f"me:secret@127.0.0.1:{closed_port()}/video")
    for name, labels in (
        ("phone-refused", ()),
        ("home-refused", (BACK,)),
        ("check-up-refused", ("Settings", "Check-up")),
    ):
        for label in labels:
            driver.tap(label)
        if driver.shell.screen.name == "check-up":
            driver.tap(next(w for w in driver.widgets() if getattr(w, "text", "") == "Camera"))
            assert driver.button("The phone")
        assert "refused the connection" in said(driver)
        assert "secret" not in said(driver)
        look(driver, name)


@pytest.mark.slow
def test_a_game_survives_the_phone_stopping_coming_back_and_moving(drive, look, data, phone):
    table = kitchen_table()
    for tag, pose in enumerate(POSES, 20):
        table.put(tag, pose)
    save_rig(DataFolder(data).rig, table.rig)
    pictures = endless(jpeg(table.read()))
    first = phone(pictures, fps=60)
    driver = resumed(drive, data, "move", *POSES, station=started(data, first.url))
    watching, referee = driver.station.tracking, driver.station.referee
    driver.until(lambda: watching.piece(20), "the counter")

    first.server_close()
    driver.until(lambda: "refused the connection" in watching.fault, "the fault")
    assert "No camera" in said(driver)
    again = phone(pictures, fps=60, port=first.port)
    driver.until(lambda: watching.piece(20), "the counter, after reconnecting")

    again.server_close()
    driver.until(lambda: watching.fault, "the fault")
    driver.tap("Menu")
    look(driver, "menu-no-camera")
    driver.tap("The phone")
    enter(driver, phone(pictures, fps=60).url)
    driver.tap("Done")
    assert "Camera on" in said(driver)
    assert driver.station.referee is referee
    assert watching.piece(20).pose[:2] == pytest.approx((300, 300), abs=1)


def test_a_phone_chosen_in_the_wizard_takes_over_from_the_camera_that_failed(drive, data, phone):
    camera = phone(endless(plain(90)), fps=100)
    driver = drive(started(data, f"http://127.0.0.1:{closed_port()}/video"))
    driver.tap("Set up the camera")
    driver.tap("The phone")
    enter(driver, camera.url)
    driver.tap("Done")
    driver.frames(3)
    wizard = driver.shell.screen.wizard
    assert wizard.tracking is driver.station.tracking
    assert wizard.glimpse.frame.shape == (48, 64)
