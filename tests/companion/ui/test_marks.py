"""The mark beside a live figure, and what the camera forgives, as players meet them."""

import pytest

from companion.core.hexes.boards import Board, Grid
from companion.core.hexes.cells import Hex
from companion.core.plane.geometry import Pose
from companion.core.table import Table
from companion.play.referee.prompts import Mark
from companion.ui.parts.prompt_panel import MARKS
from tests import buildfight_games as fight
from tests import races
from tests.companion.ui.helpers import resumed, texts, touch
from tests.stations import kitchen_table, station_over
from vision.sim.scenes import lay_ruler

pytestmark = pytest.mark.slow

GHOST, RIVAL = Pose(380, 160, 40), Pose(900, 400, 0)
RED, BLUE = 108, 110


@pytest.fixture
def table():
    return kitchen_table()


@pytest.fixture
def station(table, data, monkeypatch):
    return station_over(table, data, monkeypatch)


@pytest.fixture
def open_game(drive, station):
    def start(log):
        station.store.create(log[0].setup.game, "A v B", log)
        driver = drive(station)
        driver.tap("Continue")
        return driver

    return start


def put(driver, table, tag, pose):
    table.put(tag, pose)
    driver.frames(8)
    return driver.station.referee.now.prompt


@pytest.mark.parametrize(
    ("warn", "x", "mark", "leds", "label"),
    [
        ("No", 14, Mark.NEUTRAL, set(), "Commit"),
        ("Yes", 14, Mark.WARNING, {"close"}, "Commit anyway"),
        ("Yes", 4, Mark.TICK, {"legal"}, "Commit"),
    ],
)
def test_a_paths_mark_is_on_the_screen_and_the_leds(open_game, look, table, warn, x, mark, leds, label):
    table.put(93, races.units(38, 19))
    cars = races.car(x, 4, speed=6), races.car(38, 19)
    driver = open_game(races.position(["drive"], *cars, walls=[races.block(18, 2, 19, 6)], warn=warn))
    lay_ruler(table, table.kit.ruler[2], races.units(x, 4), [0] * 17)
    driver.frames(8)
    look(driver, f"mark-{mark.name.lower()}")
    prompt = driver.station.referee.now.prompt
    assert (prompt.mark, prompt.choices[0].label) == (mark, label)
    assert MARKS[mark][0] in texts(driver)
    assert driver.station.buttons.panel.lit - {"phase2", "seat1"} == leds


def test_a_ruler_may_follow_the_nose_of_a_car_that_was_accepted_askew(open_game, table):
    askew = races.units(4, 4, 4.5)
    table.put(92, askew)
    table.put(93, races.units(38, 19))
    driver = open_game(races.position(["speed", "drive"], races.car(4, 4, speed=11), races.car(38, 19)))
    driver.frames(8)
    driver.tap("Coast")
    table.remove(92)
    lay_ruler(table, table.kit.ruler[2], askew.turned(4), [0] * 17)
    driver.frames(8)
    assert driver.station.referee.now.prompt.verdict == "legal"


def test_a_bot_accepted_askew_slides_along_its_own_arrow(drive, look, data, station, table):
    table.put(20, Pose(382, 161, 43))
    table.put(21, RIVAL)
    driver = resumed(drive, data, "move", GHOST, RIVAL, station=station, builds=[{"speed": "Superb"}])
    driver.frames(8)
    prompt = put(driver, table, 20, Pose(484.4, 256.5, 43))
    look(driver, "forgiven")
    assert (prompt.mark, prompt.headline) == (Mark.TICK, "5.5 in of 7")


def suits(open_game, table, off_mm=0.0):
    """A Build Fight in which A has just sent its funnels out, and the suits are in place."""
    rows, bare = ("." * 24,) * 14, Table(area=races.AREA)
    mapped = bare.with_board(Board(rows=rows, grid=Grid.centred(rows, bare.centre)))
    match = fight.duel(fight.build(systems=["Bits"]), tags=(RED, BLUE), table=mapped)
    fight.do(match, "send 0")
    fight.go(match, (5, 7))
    for piece in match.view().pieces:
        table.put(piece.tag, piece.pose.moved(off_mm))
    driver = open_game(list(match.log))
    driver.frames(8)
    token = next(piece.id for piece in table.kit.piece if piece.role == "token")
    return driver, token, match.state.board.grid


def test_picking_up_ones_own_funnel_moves_it(open_game, look, table):
    driver, token, grid = suits(open_game, table)
    referee = driver.station.referee
    put(driver, table, token, grid.pose(Hex(5, 7)))
    too_far = put(driver, table, token, grid.pose(Hex(11, 7)))
    look(driver, "funnel-too-far")
    assert (too_far.verdict, referee.now.nudge) == ("illegal", None)
    prompt = put(driver, table, token, grid.pose(Hex(7, 7)))
    look(driver, "funnel-moved")
    assert (prompt.headline, prompt.mark, referee.now.nudge) == ("2 hexes of 4", Mark.TICK, None)
    driver.press("next")
    assert (referee.match.state.remotes[0].at, referee.match.state.remotes[0].hexes) == ((7, 7), 2)
    assert referee.now.prompt.title == "A: 4 GP left"


def test_a_funnel_that_was_left_off_its_ghost_is_not_taken_to_have_moved(open_game, table):
    driver, token, grid = suits(open_game, table)
    put(driver, table, token, grid.pose(Hex(6, 7)))
    driver.station.referee.pieces.excuse()
    driver.frames(8)
    assert driver.station.referee.now.prompt.title == "A: 4 GP left"


def test_a_model_accepted_off_centre_does_not_straddle_for_that(open_game, table):
    driver, token, grid = suits(open_game, table, off_mm=2.8)
    put(driver, table, token, grid.pose(Hex(5, 7)))
    prompt = put(driver, table, RED, grid.pose(Hex(6, 6)).moved(17.5))
    assert (prompt.kind, prompt.headline) == ("walk", "1 GP of 4")


def test_one_die_asks_for_its_face(open_game, table):
    driver, token, grid = suits(open_game, table)
    put(driver, table, token, grid.pose(Hex(5, 7)))
    driver.press("next")
    assert "Real d20? Tap the face." in texts(driver)


def test_a_funnel_with_no_token_is_moved_from_the_menu_by_touch(open_game, look, table):
    driver, _, grid = suits(open_game, table)
    driver.tap("Do without")
    driver.tap("Move bits")
    look(driver, "funnel-by-touch")
    touch(driver, grid.centre(Hex(6, 8)))
    driver.press("next")
    assert driver.station.referee.match.state.remotes[0].at == (6, 8)
