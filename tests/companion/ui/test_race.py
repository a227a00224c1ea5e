from functools import partial
from random import Random

import pytest

from companion.core.asks import Answer, Laid, Lay, Roll
from companion.core.game import SetField
from companion.core.plane.geometry import Pose
from companion.play.referee.ruler_path import PathReading
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.store.kit_and_rig import load_kit
from companion.ui.widgets import drawing
from tests.companion.ui.helpers import texts, touch, turn
from tests.races import block, car, position, units
from tests.stations import kitchen_table, station_over
from vision.sim.scenes import lay_ruler

pytestmark = pytest.mark.slow

EXAMPLE_DEG = [22.5 * clicks for clicks in (0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 2, 0, 0, 0, -3, 4, 1)]
START = units(4, 4)


@pytest.fixture
def at_the_ruler(drive, data, monkeypatch):
    def start(speed, **more):
        table = kitchen_table()
        station = station_over(table, data, monkeypatch)
        log = position(["drive", "tires"], car(4, 4, speed=speed), car(38, 19), top="13 + Greens", **more)
        station.store.create("rubber", "A v B", log)
        table.put(93, units(38, 19))
        driver = drive(station)
        driver.tap("Continue")
        return driver, table

    return start


def lay(driver, table, start, bends_deg, ruler=2):
    lay_ruler(table, table.kit.ruler[ruler], start, bends_deg)
    driver.frames(7)


@pytest.mark.parametrize(("ruler", "unit_mm", "butted"), [(2, 25, False), (3, 25, True), (0, 40, False)])
def test_the_designers_example_from_a_picture_of_the_ruler_to_the_skid(
    at_the_ruler, look, ruler, unit_mm, butted
):
    driver, table = at_the_ruler(15, unit_mm=unit_mm)
    referee = driver.station.referee
    look(driver, "ruler-wanted")
    if butted:
        table.put(92, START)
        lay(driver, table, Pose(500, 520, 0), [0] * 17, ruler=2)
    lay(driver, table, START.moved(unit_mm * butted).turned(2), EXAMPLE_DEG, ruler)
    look(driver, "ruler-read")
    assert {"Cost 5, 56%", "1 click: 2; 2 clicks: 3."} <= {text.split("\n")[0] for text in texts(driver)}
    assert driver.station.buttons.panel.lit == {"phase2", "seat1"}
    driver.press("next")
    driver.tap("4")
    look(driver, "real-yellows")
    driver.tap("1")
    assert "A has 4 against 5: it skids after 11, and slides 4." in texts(driver)
    end = Pose(100 + 14.239 * unit_mm, 100 + 3.827 * unit_mm, 67.5)
    assert referee.now.ghosts[92] == pytest.approx(end, abs=0.1)
    view = driver.shell.screen.view
    assert "Skid" in [shape.label for shape in view.plan.shapes]
    look(driver, "skid")
    driver.tap("0")
    for tag in (tag for each in table.kit.ruler for tag in each.ids):
        table.remove(tag)
    for tag, name in ((92, "A"), (100, "A's marker"))[: 2 if unit_mm == 25 else 1]:
        assert f"Put {name} on its ghost" in texts(driver)
        look(driver, f"race-ghost-{tag}")
        table.put(tag, referee.now.ghosts[tag].turned(77 * (tag == 100)))
        driver.frames(7)
    assert "B rolls Whites" in texts(driver)


@pytest.mark.parametrize(
    ("start", "bends_deg", "ruler", "hidden", "said"),
    [
        (START, [0, 112.5, 0, 0, 0], 0, [], "That ruler's unit is 40 mm"),
        (START, [0, 112.5, 0, 0, 0], 2, [], "Hinge 2 has 5 clicks; the most is 4."),
        (units(9, 9), [0] * 5, 2, [], "does not start at the car"),
        (START, [0] * 8, 2, [2, 3, 8], "Uncover segments 3, 4."),
        (START, [0] * 8, 2, [0], "Uncover segment 1"),
    ],
)
def test_a_bad_ruler_is_explained_and_nothing_is_committed(
    at_the_ruler, look, start, bends_deg, ruler, hidden, said
):
    driver, table = at_the_ruler(6)
    lay_ruler(table, table.kit.ruler[ruler], start, bends_deg)
    for index in hidden:
        table.remove(table.kit.ruler[ruler].first_id + index)
    driver.frames(7)
    look(driver, "ruler-bad")
    assert any(said in text for text in texts(driver))
    driver.press("next")
    assert len(driver.station.store.log(1)) == 2


def test_a_hinge_between_clicks_is_too_close_to_call_and_a_long_path_extends_the_ruler(at_the_ruler, look):
    driver, table = at_the_ruler(20)
    lay(driver, table, START, [0, 0, 13] + [0] * 14)
    for _ in range(2):
        driver.tap("Brake more")
    driver.tap("Brake less")
    look(driver, "ruler-close")
    assert "close" in driver.station.buttons.panel.lit
    driver.tap("Commit as counted")
    answer = driver.station.referee.match.log[2].answer
    assert (answer.bends, answer.braking) == ((0, 0, 0, 1, *[0] * 15), 1)


def test_a_ruler_that_curves_between_its_clicks_says_which_hinges_to_square_up(at_the_ruler, look):
    driver, table = at_the_ruler(9)
    lay(driver, table, START.turned(6), [6.75] * 17)
    look(driver, "ruler-strays")
    (said,) = [text for text in texts(driver) if "strays" in text]
    assert "Square up the first segment and hinges 1 to 8." in said
    assert "close" in driver.station.buttons.panel.lit
    lay(driver, table, START, [0] * 8 + [6.75] * 9)
    assert driver.station.referee.now.prompt.verdict == "legal"


def test_a_whole_race_in_the_troubled_room_has_no_false_nudge_and_no_stall(drive, data, monkeypatch):
    table = kitchen_table(seed=3)
    station = station_over(table, data, monkeypatch)
    driver, luck, ruler, rulers_read = drive(station), Random(4), table.kit.ruler[2], 0

    def by_hand(at, change):
        table.reach(*at[:2])
        driver.frames(2)
        change()
        table.remove("hand")
        driver.frames(5)
        assert station.tracking.reading.settled

    def lift(tags):
        for tag in tags:
            table.remove(tag)

    driver.tap("Burning Rubber")
    for tag, at in ((92, units(5, 5)), (93, units(9, 5))):
        by_hand(at, partial(table.put, tag, at))
    driver.press("next")
    driver.press("next")
    referee = station.referee
    while not (scene := referee.now).result:
        ask = referee.match.ask
        if scene.prompt.kind == "guide":
            tag, ghost = next(iter(scene.ghosts.items()))
            by_hand(ghost, partial(table.put, tag, ghost))
            assert referee.now.prompt.kind != "guide" or tag not in referee.now.ghosts
            continue
        answer = referee.match.suggestion(luck)
        if isinstance(ask, Lay) and ask.steerable and answer.bends:
            for _ in range(answer.braking):
                driver.tap("Brake more")
            bends = [22.5 * click + luck.uniform(-1.5, 1.5) for click in answer.bends]
            table.remove(ask.tag)
            by_hand(ask.start, partial(lay_ruler, table, ruler, ask.start.turned(bends[0]), bends[1:]))
            assert referee.question.ruler_path.path() == PathReading(Laid(answer.bends, answer.braking))
            rulers_read += 1
            driver.press("next")
            by_hand(ask.start, partial(lift, ruler.ids))
        elif answer.option:
            option = next(option for option in ask.options if option.key == answer.option)
            driver.pick(option.label, option.detail)
        else:
            if answer.seen:
                by_hand(answer.seen.pose, partial(table.put, ask.tag, answer.seen.pose))
            driver.press("roll" if isinstance(ask, Roll) else "next")
        assert referee.now.version > scene.version, referee.now.prompt
    assert rulers_read >= 10
    assert driver.nudges == 0


@pytest.mark.parametrize(("source", "far_side"), [("sim", False), ("none", False), ("none", True)])
def test_the_ruler_is_bent_by_dragging(drive, data, source, far_side):
    station = Station(DataFolder(data), source, Random(0), threaded=False)
    station.settings.change(far_side=far_side)
    station.store.create("rubber", "A v B", position(["drive"], car(10, 10, speed=8)))
    driver = drive(station)
    driver.tap("Continue")
    touch(driver, units(13, 10).at, units(15, 11).at, units(16, 13).at)
    driver.frames(7)
    if source == "sim":
        assert station.tracking.reading.rulers[0].clicks[:4] == (0, 0, 2, 0)
    driver.press("next")
    assert station.referee.match.log[2].answer.bends == (0, 0, 0, 2, 0, 0, 0, 0)


def test_a_car_is_built_and_a_course_drawn_saved_and_opened(drive, look, data, monkeypatch):
    table = kitchen_table()
    table.put(92, units(5, 5))
    table.put(94, units(9, 5))
    lay_ruler(table, table.kit.ruler[0], units(5, 15), [0] * 4)
    station = station_over(table, data, monkeypatch)
    driver = drive(station)
    look(driver, "home-two-games")
    driver.tap("Burning Rubber")
    driver.tap("Hotrod")
    look(driver, "cars")
    driver.tap("Edit")
    turn(driver, "Armour")
    look(driver, "car-armour")
    driver.pick("2 dots", "Costs 1: stops 2 hits")
    assert "Not legal. Dice: 1 over." in texts(driver)
    assert not driver.button("Save")
    look(driver, "car-builder")
    turn(driver, "Greens")
    look(driver, "car-greens")
    driver.pick("2", "Costs 2: gains 4.5, top speed +2")
    driver.tap("Model")
    turn(driver, "Tag height", "+")
    driver.tap("Save")
    driver.tap("Play this one")
    driver.tap("Options")
    driver.tap("Ruler: 40 mm, for the floor")
    driver.tap("Laps: 1")
    look(driver, "race-options")
    driver.tap("Done")
    driver.tap("Next: course")
    driver.tap("Clear")
    driver.tap("Start the race")
    assert station.referee is None
    assert not DataFolder(data).kit.exists()
    touch(driver, (300, 290), (550, 290), (800, 290))
    driver.tap("Lines")
    touch(driver, (500, 0), (500, 280))
    touch(driver, (550, 300), (550, 580))
    driver.tap("Turn the start arrow")
    look(driver, "course-lines")
    driver.tap("Pit")
    touch(driver, (700, 60))
    drawn = driver.shell.screen.editor.course
    for label in ("Save", "Open", "Kidney", "Open", "Course 1"):
        driver.tap(label)
    assert len(driver.shell.screen.editor.course.obstacles) == len(drawn.obstacles) == 1
    driver.tap("Start the race")
    state = station.referee.match.state
    assert (state.unit_mm, state.laps, len(state.table.gates)) == (25, 2, 2)
    assert state.table.pit == pytest.approx((700, 60), abs=3)
    assert (state.cars[0].boxes["armour"], state.cars[1].marker) == (2, 102)
    assert load_kit(DataFolder(data).kit).pieces[92].height_mm == 2


@pytest.mark.parametrize(
    "build",
    [
        {"yellow": 0, "green": 0, "armour": 6, "green_rockets": 3, "red_rockets": 3},
        {
            "yellow": 1,
            "yellow_d8": 1,
            "green": 1,
            "red": 1,
            "armour": 1,
            "green_rockets": 3,
            "red_rockets": 3,
        },
        {},
    ],
)
def test_any_sheet_fits_and_is_edited(drive, look, data, build):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    station.store.create("rubber", "A v B", position(["whites"], car(10, 10, speed=3, **build)))
    driver = drive(station)
    driver.tap("Continue")
    touch(driver, units(10, 10).at)
    driver.tap("Change values")
    turn(driver, "Speed", "+")
    driver.tap("Done")
    driver.tap(next(w for w in driver.widgets() if getattr(w, "field", "") == "tires"))
    look(driver, f"car-sheet-{len(build)}")
    a = station.referee.match.state.cars[0]
    assert (a.speed, a.lost["tires"]) == (4, 1)


def test_an_edit_keeps_the_braking_that_was_set(at_the_ruler):
    driver, _ = at_the_ruler(8)
    for _ in range(2):
        driver.tap("Brake more")
    referee = driver.station.referee
    referee.edit(SetField(tag=93, field=referee.now.view.piece(93).sheet.tracks[0].field, value=0))
    assert referee.now.prompt.keys_caption == "Length 6, after braking 2"


def test_the_keys_for_real_dice_keep_their_places_and_roll_keeps_a_die_that_is_in(drive, look, data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    station.store.create("rubber", "A v B", position(["whites"], car(10, 10, speed=8)))
    driver = drive(station)
    driver.tap("Continue")
    match, spot = station.referee.match, driver.button("3")
    driver.frames(2)
    spot, since = tuple(spot.to_window(*spot.center)), len(match.log)
    driver.drag([spot])
    look(driver, "half-entered")
    driver.drag([spot])
    assert match.log[since].answer.faces == (3, 3)
    station.referee.undo()
    driver.tap("6")
    since = len(match.log)
    driver.tap("Roll the rest")
    assert match.log[since].answer.faces[0] == 6


@pytest.mark.parametrize("heading_deg", [0, 90, 180, 270])
def test_no_caption_covers_a_short_ruler(drive, data, monkeypatch, heading_deg):
    drawn = {}
    monkeypatch.setattr(drawing, "caption", lambda text, centre, *_: drawn.update({text: centre}))
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    log = position(["drive", "tires"], car(20, 12, heading_deg, speed=4), car(38, 19))
    station.store.create("rubber", "A v B", log)
    driver = drive(station)
    driver.tap("Continue")
    view = driver.shell.screen.view
    driver.until(lambda: not view.gliding, "the view")
    driver.frames(2)
    start = station.referee.match.ask.start
    x, y = view.to_screen(start.moved(station.referee.match.ask.nose_mm + 10).at)
    width, height = drawing.caption_size("A")
    assert abs(drawn["A"][0] - x) > width / 2 or abs(drawn["A"][1] - y) > height / 2


@pytest.mark.parametrize("source", ["none", "sim"])
def test_a_beginner_picks_a_speed_and_drives_the_suggested_line_in_one_tap(drive, look, data, source):
    station = Station(DataFolder(data), source, Random(0), threaded=False)
    log = position(
        ["speed", "drive"], car(10, 4, speed=6), walls=[block(18, 0, 19, 8)], whites=(1, 2), suggest="Yes"
    )
    station.store.create("rubber", "A v B", log)
    driver = drive(station)
    driver.tap("Continue")
    look(driver, "race-greens")
    referee = station.referee
    referee.answer(Answer(option="roll"))
    referee.answer(Answer(faces=(6, 4)))
    look(driver, "race-speeds")
    driver.tap("Speed 10 (Green 4)")
    look(driver, "race-suggested")
    laid, since = referee.match.ask.suggest(), len(referee.match.log)
    driver.tap("Suggested line: cost 3, 89%")
    assert referee.match.log[since].answer == Answer(bends=laid.bends, braking=laid.braking)


def test_with_a_real_ruler_the_suggested_line_is_only_told(at_the_ruler, look):
    driver, table = at_the_ruler(10, walls=[block(12, 0, 13, 7)], suggest="Yes")
    lay(driver, table, START, [0] * 17)
    look(driver, "race-suggested-real")
    assert any("Suggested: " in text and "Anticlockwise" in text for text in texts(driver))
    assert not any(text.startswith("Suggested line") for text in texts(driver))


def test_a_championship_is_continued_after_the_app_is_closed(drive, look, data):
    def launch():
        return drive(Station(DataFolder(data), "none", Random(0), threaded=False))

    def end_the_race(driver):
        referee = driver.station.referee
        while not referee.now.view.round:
            referee.answer(referee.match.suggestion(driver.station.luck))
        referee.edit(SetField(tag=92, field="conceded", value=1))
        driver.until(lambda: driver.shell.screen.name == "result", "the result")

    driver = launch()
    for label in ("Burning Rubber", "Options", "Championship: No", "Done", "Next: course", "Start the race"):
        driver.tap(label)
    end_the_race(driver)
    look(driver, "championship")
    driver.tap("Finish")
    driver.close()
    driver.station.close()
    driver = launch()
    driver.tap("Continue")
    driver.tap("Next: Kidney")
    look(driver, "championship-course")
    driver.tap("Start the race")
    assert "Race 2 of 2: Kidney." in texts(driver)
    end_the_race(driver)
    look(driver, "champion")
    assert {"Slalom is the champion", "1st  Slalom: 20 points (+10)"} <= set(texts(driver))
