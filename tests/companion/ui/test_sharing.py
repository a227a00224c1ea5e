"""Sharing, as it is worked from the panel."""

from random import Random

import cv2
import pytest

from companion import web
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from tests.companion.ui.helpers import BACK, texts
from tests.companion.web.rooms import Room, setup_of
from tests.companion.web.test_seats import at_an_offer
from tests.companion.web.test_server import get
from tests.leagues import league_of

pytestmark = pytest.mark.slow


@pytest.fixture
def station(data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    station.settings.change(share_at="127.0.0.1:0")
    web.attach(station)
    return station


@pytest.fixture
def scan(tmp_path):
    """Reads the code from the screen's own pixels."""

    def read(driver):
        driver.screenshot(tmp_path / "screen.png")
        return cv2.QRCodeDetectorAruco().detectAndDecode(cv2.imread(str(tmp_path / "screen.png")))[0]

    return read


def taps(driver, *labels):
    for label in labels:
        driver.tap(label)


def test_a_seats_code_is_scanned_in_the_lobby_and_revoked_in_the_game(drive, look, scan, station, data):
    driver = drive(station)
    driver.tap("Battlin' Bots")
    look(driver, "share-lobby")
    driver.tap("Phones")
    look(driver, "share-off")
    assert not station.sharing.is_on
    driver.tap("Switch sharing on")
    look(driver, "share-seat")
    room = Room(data, station=station)
    room.frames = driver.frames  # The station must have one clock.
    with room.sockets:
        phone = room.join(first := scan(driver))
        assert phone.parts["me"]["name"] == station.sharing.lobby.seats[0].counter
        driver.until(lambda: driver.button(phone.parts["me"]["name"], "Joined"), "the phone to be listed")
        for label, path in (("TV or laptop", ""), ("Projector", "projector")):
            driver.tap(label)
            look(driver, f"share-{label.split()[0].lower()}")
            assert scan(driver) == station.sharing.table_url + path
        taps(driver, "Done", "Next: obstacles", "Start the game", "Menu")
        look(driver, "share-menu")
        assert phone.wait(lambda parts: parts["game"] and parts["me"])["seat"] == 0
        taps(driver, "Phones and TV", phone.parts["me"]["name"], "Revoke the link")
        assert phone.wait(lambda parts: parts.get("ended"))
        assert first != scan(driver) == room.seat_url(0)
    driver.tap("Switch off")
    assert not DataFolder(data).load_settings().share


def test_eight_seats_fit_and_a_report_downloads_from_its_code(drive, look, scan, station):
    station.sharing.switch(True)
    station.start(setup_of("bots", players=8))
    driver = drive(station, resume=True)
    look(driver, "play-eight")
    taps(driver, "Menu", "Phones and TV")
    look(driver, "share-eight")
    driver.shell.home()
    driver.tap("History")
    driver.tap(next(key for key in driver.widgets() if "Unfinished" in getattr(key, "detail", "")))
    driver.tap("Battle report")
    look(driver, "share-file")
    status, body, _ = get(scan(driver))
    assert status == 200
    assert b"<html" in body


def test_a_pin_guards_the_script_and_the_operators_code(drive, look, scan, station):
    league_of(station.store, "Ada", "Bo")
    station.sharing.switch(True)
    driver = drive(station)
    taps(driver, "BlogBots", "Ada", "More", "Set a PIN", *"0420")
    look(driver, "pin")
    assert "0420" not in "".join(texts(driver))
    taps(driver, "OK", "Script", *"420", "OK")
    assert driver.shell.screen.name == "workshop"
    driver.shell.dismiss()
    taps(driver, "Script", *"0420", "OK")
    assert driver.shell.screen.name == "script"
    driver.shell.home()
    driver.tap("BlogBots")
    look(driver, "share-league")
    driver.tap("Phones")
    others = scan(driver)
    driver.tap("Ada")
    assert "Ada's PIN" in texts(driver)
    taps(driver, *"0420", "OK")
    assert others != scan(driver) != ""
    driver.tap(BACK)


def test_the_panel_shows_no_cover_while_a_phone_holds_the_card(drive, look, station, data):
    room = Room(data, station=station)
    with room.sockets:
        holder, *_ = at_an_offer(room, real=True)
        driver = drive(station)
        driver.shell.go.game()
        look(driver, "share-waiting")
        card = holder.parts["prompt"]["choices"][0]["label"]
        assert "One moment" in texts(driver)
        assert not driver.button(card)
        driver.tap("Answer here instead")
        driver.press("next")
        assert driver.button(card)
