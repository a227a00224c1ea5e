import math

import pytest

from calibration.boards import parse_board
from calibration.standard_kit import BOARD
from companion.play.folder import Folder
from tests.pictures import board_texture, held_boards
from tests.stations import kitchen_table, station_over
from vision.kit import load_kit
from vision.rig import load_rig
from vision.sim.things import Tag

DROPPED = {0: (18, -9, 97), 1: (1071, 14, 71), 2: (1110, 561, 120), 3: (-12, 580, 84)}


def type_number(driver, number):
    for key in (*str(number), "OK"):
        driver.tap(key)


def test_a_new_camera_is_set_up_by_touch_with_a_shrunken_kit(drive, look, data, monkeypatch):
    table = kitchen_table()
    for tag, pose in DROPPED.items():
        table.put(tag, pose, 0.96)
    monkeypatch.setattr(table, "lock", lambda: {"lens_position": 1.2})
    driver = drive(station_over(table, data, monkeypatch, calibrated=False))
    look(driver, "home-uncalibrated")
    driver.press("next")
    look(driver, "setup-aim")
    driver.tap("Lock focus and exposure")
    wizard = driver.shell.screen.wizard
    for number, held in enumerate(held_boards(table.view, board_texture(parse_board(BOARD)))):
        table.add("board", held)
        driver.frames(3)
        if number == 5:
            look(driver, "setup-lens")
    assert len(wizard.glimpse.capture.views) >= 10
    table.remove("board")
    driver.tap("Use this lens fit")
    look(driver, "setup-table")
    driver.tap("Type the distance")
    type_number(driver, 105)
    look(driver, "setup-keypad")
    assert not Folder(data).rig.exists()
    type_number(driver, 3.3)
    rig = load_rig(Folder(data).rig)
    assert (rig.camera, rig.print_scale) == ({"lens_position": 1.2}, pytest.approx(0.96, abs=0.005))

    table.add("tall", Tag(table.kit.dictionary, 22, 19.2, *DROPPED[1][:2], height_mm=40, base_mm=38))
    driver.tap("Measure its height")
    look(driver, "setup-pieces")
    assert load_kit(Folder(data).kit).pieces[22].height_mm == pytest.approx(40, abs=2)
    driver.tap("Type its height")
    type_number(driver, 41)
    assert load_kit(Folder(data).kit).pieces[22].height_mm == 41
    table.remove("tall")

    table.put(20, (100, 100, 0), 0.96)
    table.put(21, (1000, 500, 0), 0.96)
    driver.tap("Next: check")
    look(driver, "setup-check")
    assert math.dist(*(piece.pose[:2] for piece in wizard.check_pair)) == pytest.approx(
        math.hypot(900, 400), abs=1
    )
    driver.tap("Finish")
    driver.until(lambda: driver.station.eyes.piece(21), "tracking to start")
    assert Folder(data).empty_table.exists()


def test_another_board_can_be_described_and_leaving_keeps_the_old_rig(drive, look, data, monkeypatch):
    driver = drive(station_over(kitchen_table(), data, monkeypatch))
    before = Folder(data).rig.read_bytes()
    for label in ("Set up the camera", "Lock focus and exposure", "Another board"):
        driver.tap(label)
    look(driver, "setup-board")
    driver.tap("Chessboard")
    driver.tap("9")
    type_number(driver, 10)
    driver.tap("Use this board")
    assert driver.shell.screen.wizard.board == parse_board("chessboard:10x6:28")
    driver.tap("Keep the old lens fit")
    driver.press("undo")
    assert Folder(data).rig.read_bytes() == before
    driver.until(lambda: driver.station.eyes.reading, "tracking to start again")
