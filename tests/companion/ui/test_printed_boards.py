"""Printed maps and courses as players meet them. The camera sees the real pages, pasted together."""

import math
from dataclasses import replace
from random import Random

import pypdfium2
import pytest
import shapely

from companion.core.hexes.asks import Walk
from companion.core.hexes.cells import Hex
from companion.core.plane.sweep import barriers
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from tests.companion.ui.helpers import MINUS, turn
from tests.pasted_boards import neatly, ready_course, ready_map
from tests.stations import kitchen_table, station_over
from vision.sim.things import Block

pytestmark = pytest.mark.slow


def says(driver, words):
    return any(words in getattr(widget, "text", "") for widget in driver.shell.walk())


def until_it_says(driver, words):
    driver.until(lambda: says(driver, words), words)


def test_a_laid_map_opens_itself_and_a_push_is_noticed_even_after_a_restart(drive, look, data, monkeypatch):
    table = kitchen_table()
    canal = neatly(ready_map("buildfight", "Canal", 80))
    truly = canal.lay(table, (556, 286), 181.5, 0.96, hidden=(0, 1))
    table.put(108, (300, 300, 0))
    table.put(110, (700, 300, 0))
    driver = drive(station_over(table, data, monkeypatch))
    for label in ("Build Fight", "Next: map"):
        driver.tap(label)
    until_it_says(driver, "Canal is on the table, with 77 mm hexes")
    look(driver, "board-laid")
    for label in ("Canal", "Hangar", "Start the game"):
        driver.tap(label)
    look(driver, "board-differs")
    assert says(driver, "differs from Canal")
    for label in ("Go back", "Undo", "Start the game"):
        driver.tap(label)
    station = driver.station
    board = station.referee.now.view.table.board
    assert (board.rows, len(station.referee.match.setup.seats)) == (canal.printed.rows, 2)
    for cell in board.hexes():
        assert math.dist(board.grid.centre(cell), truly(canal.printed.board.grid.centre(cell))) < 1
    driver.frames(3)
    assert not says(driver, "The board has moved")
    canal.lay(table, (571, 286), 181.5, 0.96)
    until_it_says(driver, "The board has moved 15 mm")
    look(driver, "board-pushed")
    station.resume(station.open_game.id)
    assert "moved 15 mm" in station.presenter.scene_for(None).camera_warning
    canal.lay(table, (557, 286), 181.5, 0.96)
    driver.until(lambda: not station.presenter.scene_for(None).camera_warning, "the warning to go")


def test_an_unknown_board_and_another_games_are_named_and_not_opened(drive, look, data, monkeypatch):
    table = kitchen_table()
    green = ready_map("mecha", "Village Green", 50)
    neatly(replace(green, rows=green.board.painted([Hex(3, 3)], "T").rows)).lay(table, turn_deg=20)
    table.put(108, (150, 300, 0))
    table.put(110, (950, 300, 0))
    driver = drive(station_over(table, data, monkeypatch))
    for label in ("Build Fight", "Next: map"):
        driver.tap(label)
    until_it_says(driver, "is not a known one")
    look(driver, "board-unknown")
    neatly(green).lay(table, turn_deg=90)
    until_it_says(driver, "is for Mecha Bots")
    assert driver.button("City blocks")
    assert driver.button("Line up with the mat")


def test_the_hex_size_is_remembered_and_the_maps_printing_and_tolerance_follow_it(drive, look, data):
    driver = drive(Station(DataFolder(data), "none", Random(0), threaded=False))
    for label in ("Mecha Bots", "Next: map", "Hexes: 40 mm", "80 mm"):
        driver.tap(label)
    turn(driver, "hex_mm", MINUS, times=2)
    look(driver, "hex-size")
    driver.tap("Done")
    look(driver, "map-too-large")
    assert says(driver, "Market Square does not fit the play area with 78 mm hexes. The most is 40 mm.")
    driver.tap("Market Square")
    look(driver, "maps-that-fit")
    assert driver.button("River Town", "24 by 14, too large at 78 mm")
    driver.press("undo")
    driver.shell.back()
    for label in ("Next: map", "File", "Print"):
        driver.tap(label)
    look(driver, "print-a-map")
    assert says(driver, "--game mecha --hex 78")
    driver.tap("Letter paper")
    driver.until(lambda: list(data.glob("exchange/*.pdf")), "the PDF")
    first = pypdfium2.PdfDocument(next(data.glob("exchange/*.pdf")))[0]
    assert first.get_size() == (612, 792)
    assert "Old Quarter (Mecha Bots, 78 mm hexes)" in first.get_textpage().get_text_range()
    driver.tap("Start the game")
    table = driver.station.referee.now.view.table
    assert (table.board.grid.size_mm, table.tolerance_mm) == (78, pytest.approx(0.35 * 78))
    assert DataFolder(data).load_settings().hex_mm == 78


def test_the_simulated_table_uses_flat_counters_on_small_hexes(drive, data):
    data.mkdir()
    (data / "settings.toml").write_text("hex_mm = 25")
    driver = drive(Station(DataFolder(data), "sim", Random(0), threaded=False))
    for label in ("Build Fight", "Next: map", "Start the game"):
        driver.tap(label)
    referee = driver.station.referee
    tracking = driver.station.tracking
    while not isinstance(referee.match.ask, Walk):
        referee.answer(referee.match.suggestion(driver.station.luck))
    referee.pieces.place_for_players()
    driver.frames(8)
    assert referee.now.view.table.board.grid.size_mm == 25
    assert {298, 299} <= set(tracking.hands.table.poses)
    for piece in referee.now.view.pieces:
        assert math.dist(tracking.piece(piece.tag).pose[:2], tracking.hands.pose_of(piece.tag).at) < 1


def test_a_laid_course_has_the_papers_walls_and_only_real_obstacles_are_found(drive, look, data, monkeypatch):
    table = kitchen_table()
    table.put(92, (150, 250, 0))
    table.put(93, (950, 350, 0))
    driver = drive(station_over(table, data, monkeypatch))
    for label in ("Burning Rubber", "Next: course", "Table is empty"):
        driver.tap(label)
    kidney = neatly(ready_course("Kidney"))
    truly = kidney.lay(table, (546, 293), 179, 0.96, hidden=(2,))
    until_it_says(driver, "Kidney is on the table")
    look(driver, "course-laid")
    editor = driver.shell.screen.editor
    printed_walls = editor.course.obstacles
    driver.tap("Find them")
    until_it_says(driver, "A printed board has come, gone or moved")
    assert editor.course.obstacles == printed_walls
    driver.tap("Table is empty")
    table.add("book", Block(((160, 100), (210, 100), (210, 150), (160, 150)), 2, 0.1))
    driver.frames(8)
    driver.tap("Find them")
    (book,) = set(editor.course.obstacles) - set(printed_walls)
    assert math.dist(shapely.Polygon(book).centroid.coords[0], (185, 125)) < 3
    driver.tap("Print")
    look(driver, "print-a-course")
    driver.press("undo")
    for label in ("Undo", "Start the race"):
        driver.tap(label)
    raced = driver.station.referee.now.view.table
    road = shapely.Polygon(raced.area).difference(barriers(raced.area, raced.obstacles))
    walls = [shapely.Polygon(map(truly, wall)) for wall in kidney.printed.course.obstacles]
    on_paper = shapely.Polygon(map(truly, kidney.printed.outer_wall)).difference(shapely.union_all(walls))
    assert road.symmetric_difference(on_paper).buffer(-0.3).is_empty
    assert math.dist(raced.pit, truly(kidney.printed.course.pit)) < 1
    kidney.lay(table, (554, 293), 179, 0.96)
    until_it_says(driver, "The board has moved 8 mm")
