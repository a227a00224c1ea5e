"""Missiles, mines, fires and shared spots, as players meet them."""

import pytest

from companion.core.plane.geometry import INCH_MM, Pose
from tests.companion.ui.helpers import MINUS, open_sheet, resumed, texts, touch, turn
from tests.duels import armed, damage
from tests.stations import kitchen_table, station_over

pytestmark = pytest.mark.slow

A, B = Pose(300, 300, 0), Pose(700, 300, 180)
LAUNCHERS = armed(("left", "Missile launcher"), ("rear", "Mine dropper"))


@pytest.fixture
def watched(drive, data, monkeypatch):
    def start(phase, *poses, first_tag=20, **more):
        table = kitchen_table()
        for tag, pose in enumerate(poses, first_tag):
            table.put(tag, pose)
        driver = resumed(drive, data, phase, *poses, station=station_over(table, data, monkeypatch), **more)
        driver.frames(7)
        return driver, table

    return start


def play(driver, *titles):
    for title in titles:
        driver.frames(7)
        assert title in texts(driver)
        driver.press("next")


def test_any_counter_from_the_kit_stands_for_a_missile_and_a_mine_can_do_without(watched, look):
    driver, table = watched("battle", A, B, builds=[LAUNCHERS])
    referee = driver.station.referee
    look(driver, "launchers")
    driver.tap("Launch a missile")
    look(driver, "missile-ghost")
    assert "Put any missile on its ghost" in texts(driver)
    table.put(52, (312, 339.4, 77))
    driver.frames(7)
    assert "12 mm to go" in texts(driver)
    table.put(52, referee.now.ghosts[-1])
    driver.tap("Drop a mine")
    driver.tap("Do without")
    play(driver, "A rotates", "B rotates", "A moves")
    table.put(52, (399, 380, 200))
    driver.frames(7)
    look(driver, "missile-flies")
    play(driver, "A's missile flies")
    assert referee.match.state.tokens[0].pose.at == pytest.approx((399, 380), abs=0.3)
    driver.press("undo")
    for label in ("Menu", "Leave the game", "Continue"):
        driver.tap(label)
    driver.frames(7)
    referee = driver.station.referee
    assert "Put any mine on its ghost" not in texts(driver), "it still does without"
    assert "4.2 in of 5" in texts(driver), "it is found again when the game is opened"
    driver.press("next")
    table.put(52, (430, 380, 0))
    driver.frames(7)
    assert referee.now.nudge.text.startswith("A's missile was moved")


def test_missiles_on_the_screen_are_steered_by_touch_under_a_camera(watched, look):
    more = {"tokens": [("missile", 0, Pose(600, 380, 0)), ("mine", 1, Pose(500, 200, 0))]}
    driver, _ = watched("move", A, B, options={"tokens": "On the screen"}, **more)
    touch(driver, (500, 200))
    look(driver, "token-dialog")
    driver.tap("Move it")
    touch(driver, (450, 250))
    assert driver.station.referee.match.state.tokens[1].pose.at == pytest.approx((450, 250), abs=2)
    play(driver, "A moves")
    touch(driver, B.at)
    look(driver, "missile-aimed")
    assert "Strikes B's front." in {text.split("\n")[0] for text in texts(driver)}
    driver.press("next")
    assert "B: which weapon takes it?" in texts(driver)


def test_a_failed_rotation_is_guided_back(watched):
    driver, table = watched("rotate", A, B, builds=[{"fault": "Dodgy Steering"}])
    table.put(20, A.turned(50))
    play(driver, "A rotates")
    driver.tap("\N{MINUS SIGN}3")
    assert {"Put A on its ghost", "50° clockwise"} <= set(texts(driver))


def test_a_cruiser_that_shares_a_spot_flies_on_by_touch_and_comes_back(watched, look):
    other = Pose(300 + 3 * INCH_MM, 310, 90)
    driver, table = watched(
        "move", A, other, first_tag=36, game="fleet", bots=[{"pace_in": 3}], builds=[LAUNCHERS] * 2
    )
    look(driver, "car-waiting")
    table.put(36, A.moved(38))
    play(driver, "A moves")
    look(driver, "speeds")
    driver.tap("Speed 3")
    table.remove(36)
    play(driver, "B moves", "A fires", "B fires")
    look(driver, "shared-spot")
    play(driver, "A turns", "B turns")
    touch(driver, A.moved(7 * INCH_MM).at)
    play(driver, "A moves")
    assert "Put A on its ghost" in texts(driver)
    table.put(36, A.moved(7 * INCH_MM))
    driver.frames(7)
    assert "B moves" in texts(driver)


@pytest.mark.parametrize("boxes", [9, 14])
def test_fires_glue_and_values_are_edited_on_the_sheet(drive, look, data, boxes):
    inside = dict.fromkeys(("steering", "engine", "cpu"), boxes) | {"weapon0": 7, "weapon1": 7}
    sides = dict.fromkeys(("front", "left", "right", "rear"), 7)
    bot = {"fires": ["front", "right"], "glued": [0], "boxes": sides | inside}
    build = LAUNCHERS | {"gift": "Backup Steering", "fault": "Flammable Armour", "armour": sides}
    driver = resumed(drive, data, "move", A, B, game="cars", builds=[build], bots=[bot])
    match = driver.station.referee.match
    look(driver, "burning")
    open_sheet(driver, 28)
    look(driver, f"burning-sheet-{boxes}")
    driver.tap(next(w for w in driver.widgets() if getattr(w, "text", "") == "Fire").parent)
    driver.tap("Change values")
    look(driver, "values")
    turn(driver, "Rear mines: ammo", MINUS)
    turn(driver, "Speed now", "+", times=2)
    driver.press("undo")
    bot = match.state.bots[0]
    assert (bot.fires, bot.ammo(1), bot.pace_in, damage(match)) == (["front"], 9, 1, {})
