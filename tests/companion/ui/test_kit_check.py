from random import Random

import pytest

from calibration.print.printables import kit_pdf
from companion.play.prepare.kit_check import Stage
from companion.play.station import Station
from companion.play.userdata import exchange
from companion.play.userdata.folder import DataFolder
from companion.ui.widgets.controls import Tappable
from hw.camera import CameraError
from tests.companion.ui.helpers import BACK, resumed, texts
from tests.companion.ui.test_setup import type_number
from tests.stations import kitchen_table, station_over
from vision.table.grading.inspection import Inspector

pytestmark = pytest.mark.slow
NEXT_PAGE, CLOSE = "\N{BLACK RIGHT-POINTING TRIANGLE}", "\N{MULTIPLICATION X}"


def checked(driver):
    check = driver.shell.screen.check
    driver.until(lambda: check.stage is Stage.DONE, "the check")
    return {piece.name: piece for piece in check.pieces}


def opened(driver):
    driver.tap("Check my kit")
    return checked(driver)


def tap_row(driver, name):
    driver.frames(2)
    rows = (w for w in driver.widgets() if isinstance(w, Tappable))
    driver.tap(
        next(row for row in rows if any(getattr(w, "text", "") == name for w in row.walk(restrict=True)))
    )


def test_the_simulated_sample_shows_each_fault_with_its_cure(drive, look, data):
    driver = drive(Station(DataFolder(data), "sim", Random(0), threaded=False))
    look(driver, "kit-home")
    pieces = opened(driver)
    look(driver, "kit-sample")
    assert {name: piece.faults[0].cause for name, piece in pieces.items() if piece.faults} == {
        "Red": "scale",
        "Blue": "ink",
        "Green": "curl",
        "Yellow": "margin",
        "Purple": "shadow",
        "Unreadable tag": "glare",
        "Threaded ruler": "links_missing",
    }
    assert 0 < len(pieces["Red model, ring base"].ids) < 6
    tap_row(driver, "Red")
    look(driver, "kit-scale")
    assert "Printed at 94%" in " ".join(texts(driver))
    assert "Fit to page off" in " ".join(texts(driver))
    driver.tap(CLOSE)
    driver.drag([driver.shell.screen.view.to_screen(pieces["Unreadable tag"].centre_px)])
    look(driver, "kit-unread")
    assert "Glare" in texts(driver)
    driver.tap(CLOSE)
    driver.tap(NEXT_PAGE)
    look(driver, "kit-second-page")
    assert "Red model, ring base" in texts(driver)


def test_a_still_table_is_graded_once_and_again_only_when_the_hand_has_left(drive, look, data, monkeypatch):
    table = kitchen_table()
    table.put(20, (400, 300, 0), scale=0.9)
    driver = drive(station_over(table, data, monkeypatch))
    assert opened(driver)["Red"].faults[0].cause == "scale"
    check = driver.shell.screen.check
    first = check.result
    with monkeypatch.context() as patch:
        patch.setattr(Inspector, "inspect", lambda *_: pytest.fail("it looked again"))
        driver.frames(20)
        assert check.stage is Stage.DONE
        table.reach(400, 300)
        table.put(20, (400, 300, 0))
        driver.frames(20)
    look(driver, "kit-waiting")
    assert "Waiting for hands to leave" in texts(driver)
    assert check.result is first
    table.remove("hand")
    assert not checked(driver)["Red"].faults
    driver.tap(BACK)
    driver.until(lambda: driver.station.tracking.piece(20), "tracking to carry on")


def test_check_again_looks_even_while_something_moves(drive, data, monkeypatch):
    table = kitchen_table()
    table.put(21, (900, 400, 0))
    driver = drive(station_over(table, data, monkeypatch))
    driver.tap("Check my kit")
    check = driver.shell.screen.check
    for step in range(12):
        table.reach(200 + 15 * step, 200)
        driver.frames()
        if step == 6:
            assert not check.pieces
            check.check_now()
    assert "Blue" in [piece.name for piece in check.pieces]


def test_a_camera_that_is_not_set_up_names_pieces_and_offers_the_wizard(drive, look, data, monkeypatch):
    table = kitchen_table()
    table.put(21, (400, 300, 0))
    driver = drive(station_over(table, data, monkeypatch, calibrated=False))
    assert "Blue" in opened(driver)
    look(driver, "kit-not-set-up")
    assert "are not checked: the camera is not set up" in " ".join(texts(driver))
    driver.tap("Set up the camera")
    driver.tap("Lock focus and exposure")
    assert [screen.name for screen in driver.shell.screens] == ["home", "setup"]


def test_the_wizard_carries_on_after_a_check(drive, look, data, monkeypatch):
    table = kitchen_table()
    table.put(20, (100, 100, 0))
    driver = drive(station_over(table, data, monkeypatch))
    for label in ("Set up the camera", "Skip to pieces", "Next: check"):
        driver.tap(label)
    assert "Red" in opened(driver)
    driver.tap(BACK)
    table.put(21, (560, 300, 0))
    driver.until(lambda: "Centres" in texts(driver), "the wizard to measure")
    look(driver, "kit-wizard")


def test_a_camera_fault_is_shown(drive, look, data, monkeypatch):
    def unplugged():
        raise CameraError("the camera was unplugged")

    table = kitchen_table()
    driver = drive(station_over(table, data, monkeypatch))
    monkeypatch.setattr(table, "read", unplugged)
    driver.tap("Check my kit")
    look(driver, "kit-fault")
    assert {"No picture", "The camera was unplugged."} <= set(texts(driver))


def test_a_check_during_a_game_leaves_its_table_alone(drive, data):
    driver = resumed(drive, data, "move", (300, 300, 0), (700, 300, 180), source="sim")
    table = driver.station.tracking.hands.table
    driver.frames(10)
    poses = dict(table.poses)
    driver.tap("Menu")
    driver.tap("Check-up")
    assert "Threaded ruler" in opened(driver)
    driver.tap(BACK)
    driver.tap(BACK)
    driver.frames(10)
    assert (table.poses, driver.nudges, driver.shell.screen.name) == (poses, 0, "play")


def test_with_no_camera_the_kit_can_still_be_printed(drive, look, data, monkeypatch):
    monkeypatch.setattr(exchange, "MOUNTS", ())
    folder = DataFolder(data)
    driver = drive(Station(folder, "none", Random(0), threaded=False))
    driver.tap("Check my kit")
    look(driver, "kit-no-camera")
    for label in ("Print the kit", "Save the PDF", "Print the kit", "Build Fight", "Letter", "Hexes: 40 mm"):
        driver.tap(label)
    type_number(driver, 120)
    assert "A hex is 25 to 100 mm" in " ".join(getattr(w, "text", "") for w in driver.shell.walk())
    for _ in range(3):
        driver.tap("\N{ERASE TO THE LEFT}")
    type_number(driver, 90)
    look(driver, "kit-print")
    driver.tap("Save the PDF")
    assert (folder.exchange / "kit-starter-a4.pdf").read_bytes().count(b"/Type /Page\n") == 2
    wanted = kit_pdf(driver.station.tracking.kit, "letter", "buildfight", 90)
    assert (folder.exchange / "kit-buildfight-90-mm-letter.pdf").read_bytes() == wanted
