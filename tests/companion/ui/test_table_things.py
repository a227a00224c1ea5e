"""Paper markers, seats' symbols and the check of models, as players meet them."""

from random import Random

import pytest

from calibration.print.hex_bases import Base, tags_on
from calibration.print.standard_kit import COLOURS, SYMBOLS
from companion.core.game import SetField
from companion.core.hexes.cells import Hex
from companion.core.log import Checkpoint
from companion.core.table import Table
from companion.games.buildfight import BUILDFIGHT
from companion.games.buildfight.building import figures_of
from companion.games.buildfight.state import Fireball, Task
from companion.games.rubber.state import Debris
from companion.games.rubber.state import Task as RaceTask
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from tests import buildfight_games, races
from tests.companion.ui.helpers import BACK, open_sheet, resumed, texts
from tests.duels import inches
from tests.stations import kitchen_table, station_over

pytestmark = pytest.mark.slow

RED, BLUE = 108, 110


def by_touch(data):
    return Station(DataFolder(data), "none", Random(0), threaded=False)


def continued(drive, data, log):
    station = by_touch(data)
    station.store.create(log[0].setup.game, "A v B", log)
    driver = drive(station)
    driver.tap("Continue")
    return driver


def says(driver, words):
    driver.frames(3)
    return any(words in text for text in texts(driver))


def put_base(table, piece, base, pose):
    for tag in tags_on(table.kit, table.kit.pieces[piece], base):
        table.put(tag.id, pose)


def test_dropped_debris_is_asked_for_without_a_press_and_undo_takes_it_away(drive, look, data):
    cars = races.car(14, 12, lost={"fire": 1}), races.car(24, 8), races.car(28, 16, 40, lost={"white": 2})
    debris = [Debris(at=(640, 430), burning=True), Debris(at=(760, 350), burning=True)]
    log = races.position([RaceTask(kind="scatter", seat=0, count=2)], *cars, debris=debris)
    driver = continued(drive, data, log)
    look(driver, "markers-resumed")
    assert says(driver, "Put a Fire marker against A's side. Put a Wreck marker under C's nose.")
    driver.tap("Confirm")
    look(driver, "markers-debris")
    assert says(driver, "Put 2 Debris markers where ringed")
    assert driver.station.referee.now.prompt.kind == "roll"
    driver.station.referee.undo()
    look(driver, "markers-undone")
    assert says(driver, "Take away 2 Debris markers")


def test_a_blast_and_a_growing_fireball_are_told_by_hex_name(drive, look, data):
    rows = ["." * 24] * 14
    rows[8] = "...O" + "." * 20
    board = buildfight_games.Board(rows=tuple(rows))
    board = board.model_copy(update={"grid": board.grid.centred(board.rows, (550, 290))})
    suit = figures_of({"frame": "Light", "weapons": ["Pistol"]})
    setup = buildfight_games.setup(suit, suit, table=Table(area=races.AREA, board=board))
    state = BUILDFIGHT.setup(setup)
    for each, cell, colour in zip(state.suits, (Hex.at(1, 2), Hex.at(6, 10)), COLOURS.values(), strict=False):
        each.at, each.colour = cell, colour
    state.order, state.round, state.deck = [0, 1], 1, []
    state.fireballs = [Fireball(at=Hex.at(15, 6), round=1)]
    state.todo = [Task(job="blast", tag=0, at=Hex.at(3, 5)), Task(job="begin", tag=0)]
    driver = continued(drive, data, [buildfight_games.Started(setup=setup), Checkpoint.of(BUILDFIGHT, state)])
    driver.frames(6)
    look(driver, "markers-fireball")
    assert says(driver, "Put a Destroyed marker on F4. Put a Fireball marker on G16.")
    while driver.station.referee.now.view.round == 1:
        driver.station.referee.answer(driver.station.referee.match.suggestion(Random(0)))
    driver.frames(6)
    look(driver, "markers-fireball-grown")
    assert says(driver, "Move the Fireball edge markers: one each on B13, B18, G11, G21, L13 and L18")
    assert not says(driver, "Destroyed")


def test_a_bots_fire_is_told_of_when_it_starts_and_when_it_is_put_out(drive, look, data):
    driver = resumed(drive, data, "move", inches(0, 0), inches(6, 0))
    referee = driver.station.referee
    referee.edit(SetField(tag=20, field="fire_left", value=1))
    look(driver, "markers-fire")
    assert says(driver, "Put a Fire marker against A's left.")
    assert driver.shell.screen.view.plan.markers[0].fires == (90,)
    referee.edit(SetField(tag=20, field="fire_left", value=0))
    assert says(driver, "Take the Fire marker away from A's left.")


def test_eight_seats_show_their_symbols_from_the_lobby_to_the_report(drive, look, data, umpire):
    driver = drive(by_touch(data))
    driver.tap("Battlin' Bots")
    for _ in range(6):
        driver.tap("+ Add a player")
    look(driver, "symbols-lobby")
    symbols = list(SYMBOLS.values())
    assert set(symbols) <= set(texts(driver))
    driver.press("next")
    driver.press("next")
    referee = driver.station.referee
    while not referee.now.view.round:
        referee.answer(referee.match.suggestion(Random(len(referee.match.log))))
    driver.frames(6)
    look(driver, "symbols-play")
    assert [marker.symbol for marker in driver.shell.screen.view.plan.markers] == symbols
    open_sheet(driver, 23)
    look(driver, "symbols-sheet")
    assert SYMBOLS["Yellow"] in texts(driver)
    driver.tap(BACK)
    for tag in (20, *range(22, 28)):
        referee.edit(SetField(tag=tag, field="conceded", value=1))
    look(driver, "symbols-result")
    assert SYMBOLS["Blue"] in texts(driver)
    assert umpire("report", 1, data / "a.html").code == 0
    assert all(symbol in (data / "a.html").read_text() for symbol in symbols)


def test_tall_models_on_skirts_are_warned_of_remembered_and_may_still_start(drive, look, data, monkeypatch):
    table = kitchen_table()
    driver = drive(station_over(table, data, monkeypatch))
    driver.tap("Build Fight")
    look(driver, "models-none")
    assert says(driver, "No base is in view. A tall model hides a skirt")
    put_base(table, RED, Base.SKIRT, (300, 300, 0))
    put_base(table, BLUE, Base.RING, (800, 300, 0))
    driver.until(lambda: says(driver, "Tap Models"), "both seats")
    look(driver, "models-seated")
    driver.tap("Models")
    look(driver, "models-list")
    driver.tap("1/144 kits")
    look(driver, "models-warned")
    assert says(driver, "Red model: 1/144 kits hide a skirt from the camera. Use a ring base")
    assert DataFolder(data).load_settings().models == {"buildfight": "1/144"}
    driver.tap("Next: map")
    driver.tap("Start the game")
    look(driver, "models-start")
    assert says(driver, "Blue model: 1/144 kits are 60 mm wide") and driver.station.referee is None
    driver.tap("Go back")
    driver.tap("Start the game")
    driver.tap("Start anyway")
    assert driver.shell.screen.name == "play"


def test_a_warning_about_eight_models_fits_the_lobby_and_opens_whole(drive, look, data, monkeypatch):
    table = kitchen_table()
    for place in range(8):
        put_base(table, RED + 2 * place, Base.SKIRT, (150 + 110 * place, 300, 0))
    station = station_over(table, data, monkeypatch)
    station.settings.change(models={"buildfight": "1/100"})
    driver = drive(station)
    driver.tap("Build Fight")
    driver.until(lambda: says(driver, "Tap for more."), "the warning")
    look(driver, "models-eight")
    driver.tap(next(each for each in driver.widgets() if "Tap for more." in getattr(each, "text", "")))
    assert says(
        driver, "Pink model: 1/100 kits hide a skirt from the camera. Use a ring base, on hexes of 85"
    )


def test_two_bases_of_one_seat_are_told_of_in_the_lobby_and_in_play(drive, look, data, monkeypatch):
    table = kitchen_table()
    put_base(table, RED, Base.SKIRT, (300, 300, 0))
    put_base(table, RED, Base.COUNTER, (500, 100, 0))
    put_base(table, BLUE, Base.SKIRT, (800, 300, 0))
    driver = drive(station_over(table, data, monkeypatch))
    driver.tap("Mecha Bots")
    warning = "Red model has two bases on the table: take one away."
    driver.until(lambda: says(driver, warning), "the warning")
    for label in ("Next: map", "Start the game", "Start anyway"):
        driver.tap(label)
    look(driver, "models-two-bases")
    assert says(driver, warning)
    table.remove(298)
    driver.until(lambda: not says(driver, warning), "the warning to go")
