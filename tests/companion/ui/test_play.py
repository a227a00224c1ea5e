from random import Random

import pytest

from companion.core.match import Match
from companion.core.plane.geometry import Pose, step
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from tests.companion.ui.helpers import BACK, open_sheet, resumed, texts, touch
from tests.duels import damage, position
from tests.stations import kitchen_table, station_over
from vision.sim.things import Block, circle


@pytest.mark.slow
def test_a_whole_duel_by_touches_and_buttons_with_moves_read_from_rendered_frames(
    drive, look, data, monkeypatch
):
    table = kitchen_table()
    station = station_over(table, data, monkeypatch)
    driver, luck, lit = drive(station), Random(2), set()

    def carry(tag, pose):
        table.reach(*pose[:2])
        driver.frames()
        table.put(tag, pose)
        table.remove("hand")
        driver.frames()
        driver.frames(3)
        assert station.tracking.reading.settled

    look(driver, "home-camera")
    driver.tap("Battlin' Bots")
    look(driver, "new-game-empty")
    assert not driver.button("Next: obstacles")
    carry(22, (300, 290, 0))
    carry(25, (800, 290, 180))
    assert {"Green", "Orange"} <= set(texts(driver))
    driver.press("next")
    driver.tap("Start the game")
    referee = station.referee
    while not referee.now.result:
        scene = referee.now
        if scene.prompt.kind == "guide":
            carry(*next(iter(scene.ghosts.items())))
            continue
        answer = referee.match.suggestion(luck)
        if answer.seen:
            carry(referee.match.ask.tag, answer.seen.pose)
        lit |= station.buttons.panel.lit
        if answer.option:
            option = next(option for option in referee.match.ask.options if option.key == answer.option)
            driver.pick(option.label, option.detail)
        else:
            driver.press("next" if answer.seen else "roll")
        assert referee.now.version > scene.version, referee.now.prompt
    driver.until(lambda: driver.shell.screen.name == "result", "the last card to give way")
    look(driver, "result")
    assert driver.nudges == 0
    assert referee.now.result.text in texts(driver)
    assert {"phase1", "phase2", "phase3", "legal"} <= lit
    log = station.store.log(station.open_game.id)
    assert Match(referee.match.game, log).result == referee.now.result
    assert all(e.answer.seen.error_mm > 0 for e in log if e.kind == "answer" and e.answer.seen)
    driver.tap("Undo")
    driver.press("next")
    assert driver.shell.screen.name == "play"


@pytest.mark.slow
@pytest.mark.parametrize("source", ["none", "sim"])
def test_a_round_is_played_by_dragging(drive, look, data, source):
    station = Station(DataFolder(data), source, Random(0), threaded=False)
    driver = drive(station)
    for label in ("Battlin' Bots", "Crusher", "Hornet", "Play this one", "Next: obstacles"):
        driver.tap(label)
    touch(driver, *(step((550, 480), angle, 50) for angle in range(0, 360, 30)))
    driver.press("next")
    match = station.referee.match
    assert len(match.state.table.obstacles) == 1

    def confirm(*points_mm):
        if points_mm:
            touch(driver, *points_mm)
        driver.frames(6)
        driver.press("next")

    driver.frames(6)
    touch(driver, station.referee.now.poses[21].at, (750, 250), (700, 200))
    driver.frames(6)
    confirm((400, 200))
    confirm()
    confirm((700, 260))
    confirm()
    touch(driver, (720, 276))
    look(driver, f"drag-{source}")
    confirm()
    assert match.state.bots[1].pose == pytest.approx((700, 276, 90), abs=3)


@pytest.mark.slow
def test_a_sheet_is_edited_by_touch_and_undone(drive, look, data):
    driver = resumed(drive, data, "move", Pose(300, 300, 0), Pose(700, 300, 0))
    open_sheet(driver, 20)
    for index, lost in ((2, 3), (1, 1)):
        driver.tap(
            next(
                w
                for w in driver.widgets()
                if (getattr(w, "field", ""), getattr(w, "index", 0)) == ("engine", index)
            )
        )
        assert damage(driver.station.referee.match) == {"A": {"engine": lost}}
    look(driver, "sheet")
    assert "Mediocre, 3.0 in" in texts(driver)
    driver.press("undo")
    driver.tap("Done")
    assert "0.0 in of 1" in texts(driver)


def test_real_dice_why_and_overruling(drive, look, data):
    driver = resumed(drive, data, "battle", Pose(300, 300, 0), Pose(490, 300, 45), error_mm=0.3)
    look(driver, "targets")
    driver.press("next")
    driver.tap("0")
    assert any(text.endswith("a miss.") for text in texts(driver))
    driver.tap("Why?")
    for _ in range(3):
        driver.tap(BACK)
    look(driver, "why")
    assert any("5.91 in ± 0.4 mm" in text and "0.19 in away" in text for text in texts(driver))
    driver.tap("Overrule")
    look(driver, "overrule")
    driver.tap("A Good shot")
    look(driver, "kept-roll")
    driver.tap("Keep 0")
    assert "B" in damage(driver.station.referee.match)


def test_a_close_call_takes_one_tap(drive, look, data):
    driver = resumed(drive, data, "battle", Pose(300, 300, 0), Pose(444.3, 300, 0), error_mm=0.3)
    driver.press("next")
    look(driver, "close-call")
    assert driver.station.buttons.panel.lit == {"phase3", "seat1", "close"}
    driver.tap("A Fair shot")
    assert driver.button("Roll")


@pytest.mark.slow
def test_an_illegal_move_is_allowed_by_the_players(drive, look, data):
    driver = resumed(drive, data, "move", Pose(300, 300, 0), Pose(700, 400, 0), source="sim")
    driver.frames(6)
    touch(driver, (460, 300))
    driver.frames(6)
    look(driver, "illegal")
    for label in ("Why?", "Overrule", "Allow it as it stands"):
        driver.tap(label)
    assert "Players' call: A moves 6.3 in." in texts(driver)


def test_the_tape_and_the_stand_in_panel_and_keys(drive, look, data):
    from kivy.core.window import Window

    driver = resumed(drive, data, "rotate", Pose(300, 300, 0), Pose(594, 300, 0))
    driver.tap("Menu")
    look(driver, "menu")
    driver.tap("Show the button panel")
    driver.tap("Measure")
    touch(driver, (300, 300))
    touch(driver, (594, 300))
    look(driver, "tape")
    assert "10.00 in" in texts(driver)
    for _ in range(2):
        Window.dispatch("on_key_down", 32, 44, " ", [])
        driver.frames(2)
    assert "B rotates" in texts(driver)


@pytest.mark.slow
def test_eight_players_fit_and_a_left_game_continues(drive, look, data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    driver = drive(station)
    driver.tap("Battlin' Bots")
    for _ in range(6):
        driver.tap("+ Add a player")
    for label in ("Options", "Distances: Inches", "Done", "No", "No"):
        driver.tap(label)
    look(driver, "eight-seats")
    driver.tap("Janus")
    look(driver, "designs")
    driver.tap("Hornet")
    driver.press("next")
    driver.press("next")
    driver.press("next")
    while station.referee.now.view.phase != "move":
        driver.press("next")
    look(driver, "eight-players")
    title = station.referee.now.prompt.title
    driver.tap("Menu")
    driver.tap("Leave the game")
    driver.tap("History")
    driver.tap(BACK)
    driver.press("next")
    assert {title, "0 mm of 51"} <= set(texts(driver))
    assert [piece.team for piece in station.referee.now.view.pieces].count("A") == 2


def test_many_targets_are_paged(drive, look, data):
    poses = [Pose(300, 300, 0), Pose(420, 300, 45), Pose(400, 380, 90), Pose(400, 220, 0)]
    driver = resumed(drive, data, "battle", *poses)
    offered = set()
    for page in range(1, 7):
        offered |= {(w.label, w.detail) for w in driver.widgets() if hasattr(w, "label")}
        driver.tap(next(w for w in driver.widgets() if getattr(w, "label", "").startswith("More")))
        look(driver, f"paged-{page}")
    assert offered >= {(option.label, option.detail) for option in driver.station.referee.match.ask.legal}


@pytest.mark.slow
def test_obstacles_are_found_corrected_and_traced(drive, look, data, monkeypatch):
    table = kitchen_table()
    table.put(20, (200, 100, 0))
    table.put(21, (800, 100, 0))
    driver = drive(station_over(table, data, monkeypatch))
    driver.tap("Battlin' Bots")
    driver.tap("Next: obstacles")
    driver.tap("Table is empty")
    table.add("cup", Block(circle(900, 400, 38), 100, 0.75))
    table.add("book", Block(((150, 350), (330, 380), (310, 500), (130, 470)), 6, 0.07))
    table.put(20, (500, 100, 0))
    driver.frames(8)
    driver.tap("Find them")
    terrain = driver.shell.screen.editor
    look(driver, "obstacles-found")
    assert len(terrain.obstacles) == 2
    touch(driver, (230, 430))
    look(driver, "obstacle-selected")
    driver.tap("Remove it")
    driver.tap("Trace")
    for angle in range(0, 361, 15):
        table.put(20, (*step((550, 200), angle, 70), 0))
        driver.frames(4)
    driver.tap("Finish the trace")
    (cup, traced) = terrain.obstacles
    assert cup.height_mm > 80
    assert max(y for _, y in traced.foot) == pytest.approx(250, abs=3)


def test_markup_in_a_name_stays_text(drive, data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    station.store.create("bots", "[color=f00]Zoë[/color]", position("move", Pose(0, 0, 0), Pose(99, 0, 0)))
    shown = [w for w in drive(station).widgets() if getattr(w, "text", "").startswith("[color")]
    assert [widget.markup for widget in shown] == [False]
