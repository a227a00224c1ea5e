import math

import pytest

from calibration.boards import parse_board
from calibration.print.standard_kit import BOARD
from companion.play.userdata.folder import DataFolder
from companion.store.kit_and_rig import load_kit, load_rig
from tests.pictures import board_texture, held_boards
from tests.stations import kitchen_table, station_over
from vision.sim.things import Tag

pytestmark = pytest.mark.slow

DROPPED = {0: (18, -9, 97), 1: (1071, 14, 71), 2: (1110, 561, 120), 3: (-12, 580, 84)}


def type_number(driver, number):
    for key in (*str(number), "OK"):
        driver.tap(key)


def shown(driver):
    return " ".join(getattr(widget, "text", "") for widget in driver.shell.walk())


def at_the_keypad(driver):
    for label in ("Set up the camera", "Lock focus and exposure", "Type the distance"):
        driver.tap(label)
    return driver


def dropped_table(scale=1.0):
    table = kitchen_table()
    for tag, pose in DROPPED.items():
        table.put(tag, pose, scale)
    return table


def test_by_default_a_camera_is_set_up_from_two_tapings_in_fifteen_touches(drive, look, data, monkeypatch):
    table = dropped_table()
    driver = drive(station_over(table, data, monkeypatch, calibrated=False))
    touches = ["Set up the camera", "Lock focus and exposure", "Type the distance", *"1053", "OK"]
    touches += [*"1035", "OK", "Next: check", "Finish"]
    for number, label in enumerate(touches):
        if label == "Finish":
            table.put(20, (100, 100, 0))
            table.put(21, (560, 300, 0))
        look(driver, f"setup-quick-{number}")
        driver.tap(label)
    assert len(touches) == 15
    assert not load_rig(DataFolder(data).rig).has_board_lens
    tracking = driver.station.tracking
    driver.until(lambda: tracking.piece(20) and tracking.piece(21), "tracking to start")
    off_mm = abs(math.dist(tracking.piece(20).pose[:2], tracking.piece(21).pose[:2]) - math.hypot(460, 200))
    assert off_mm < min(1.5, tracking.piece(21).error_mm)
    assert tracking.piece(21).error_mm < 3


def test_each_wrong_taping_is_refused_at_its_own_keypad(drive, look, data, monkeypatch):
    table = dropped_table()
    driver = at_the_keypad(drive(station_over(table, data, monkeypatch, calibrated=False)))
    type_number(driver, 105)
    look(driver, "setup-wrong-distance")
    assert "look about 105" in shown(driver)
    type_number(driver, 3)
    type_number(driver, 102)
    look(driver, "setup-wrong-height")
    assert "from the table to the lens" in shown(driver)
    assert not DataFolder(data).rig.exists()
    table.add("spare", Tag(table.kit.dictionary, 2, 60, 500, 300))
    driver.frames(2)
    type_number(driver, 0)
    look(driver, "setup-stray")
    assert "Anchor 2 is on the table twice" in shown(driver)
    assert len(load_rig(DataFolder(data).rig).table.anchors) == 4


def test_a_kit_printed_too_small_is_named_on_the_screen(drive, look, data, monkeypatch):
    table = dropped_table(0.8)
    driver = at_the_keypad(drive(station_over(table, data, monkeypatch, calibrated=False)))
    type_number(driver, 1053)
    look(driver, "setup-printed-small")
    assert "printed at 80%" in shown(driver)


def test_the_board_can_follow_with_no_second_taping(drive, look, data, monkeypatch):
    table = dropped_table()
    driver = at_the_keypad(drive(station_over(table, data, monkeypatch, calibrated=False)))
    type_number(driver, 1053)
    type_number(driver, 1020)
    driver.tap("Next: check")
    driver.tap("Use the lens board")
    for held in list(held_boards(table.view, board_texture(parse_board(BOARD))))[::2]:
        table.add("board", held)
        driver.frames(3)
    table.remove("board")
    driver.tap("Use this lens fit")
    look(driver, "setup-keep-distance")
    driver.tap("Keep 1053 mm")
    assert load_rig(DataFolder(data).rig).has_board_lens


def test_a_new_camera_is_set_up_with_the_board_and_a_shrunken_kit(drive, look, data, monkeypatch):
    table = dropped_table(0.96)
    monkeypatch.setattr(table, "lock", lambda: {"lens_position": 1.2})
    driver = drive(station_over(table, data, monkeypatch, calibrated=False))
    look(driver, "home-uncalibrated")
    driver.press("next")
    look(driver, "setup-aim")
    driver.tap("Lock focus and exposure")
    driver.tap("Use the lens board")
    wizard = driver.shell.screen.wizard
    for number, held in enumerate(held_boards(table.view, board_texture(parse_board(BOARD)))):
        table.add("board", held)
        driver.frames(3)
        if number == 5:
            look(driver, "setup-lens")
    assert len(wizard.glimpse.capture.views) >= 10
    table.remove("board")
    driver.tap("Use this lens fit")
    look(driver, "setup-table-board")
    driver.tap("Type the distance")
    type_number(driver, 105)
    look(driver, "setup-keypad")
    assert not DataFolder(data).rig.exists()
    type_number(driver, 3.3)
    rig = load_rig(DataFolder(data).rig)
    assert (rig.camera, rig.print_scale) == ({"lens_position": 1.2}, pytest.approx(0.96, abs=0.005))

    table.add("tall", Tag(table.kit.dictionary, 22, 19.2, *DROPPED[1][:2], height_mm=40, base_mm=38))
    driver.tap("Measure its height")
    look(driver, "setup-pieces")
    assert load_kit(DataFolder(data).kit).pieces[22].height_mm == pytest.approx(40, abs=2)
    driver.tap("Type its height")
    type_number(driver, 41)
    assert load_kit(DataFolder(data).kit).pieces[22].height_mm == 41
    table.remove("tall")

    table.put(20, (100, 100, 0), 0.96)
    table.put(21, (1000, 500, 0), 0.96)
    driver.tap("Next: check")
    look(driver, "setup-check")
    assert math.dist(*(piece.pose[:2] for piece in wizard.check_pair)) == pytest.approx(
        math.hypot(900, 400), abs=1
    )
    driver.tap("Finish")
    driver.until(lambda: driver.station.tracking.piece(21), "tracking to start")
    assert DataFolder(data).empty_table.exists()


def test_another_board_can_be_described_and_leaving_keeps_the_old_rig(drive, look, data, monkeypatch):
    driver = drive(station_over(kitchen_table(), data, monkeypatch))
    before = DataFolder(data).rig.read_bytes()
    for label in ("Set up the camera", "Lock focus and exposure", "Another board"):
        driver.tap(label)
    look(driver, "setup-board")
    driver.tap("Chessboard")
    driver.tap("9")
    type_number(driver, 10)
    driver.tap("Use this board")
    assert driver.shell.screen.wizard.board == parse_board("chessboard:10x6:28")
    look(driver, "setup-old-lens")
    driver.tap("Keep the old lens fit")
    driver.press("undo")
    assert DataFolder(data).rig.read_bytes() == before
    driver.until(lambda: driver.station.tracking.reading, "tracking to start again")
