"""The hex games, as players meet them."""

import math
from random import Random

import pytest

from companion.core.game import SetField
from companion.core.hexes.asks import PickHex, Walk
from companion.core.hexes.boards import Atlas, Grid
from companion.core.hexes.cells import Hex
from companion.core.log import Checkpoint, Started
from companion.demo.simulate import random_setup
from companion.games import GAMES
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.maps import maps_for
from tests import mecha_games as mecha
from tests.companion.ui.helpers import MINUS, open_sheet, texts, touch, turn
from tests.stations import kitchen_table, station_over

pytestmark = pytest.mark.slow

RED, RED_TWIN, BLUE = 108, 109, 110
HEX_GAMES = [game for game in GAMES.values() if isinstance(game.ground, Atlas)]


def in_play(drive, station, game, ready, seed=1):
    """Two people's game, played on until `ready`."""
    driver, luck = drive(station), Random(seed)
    setup = random_setup(GAMES[game], luck)
    seats = [
        seat.model_copy(update={"computer": False, "tag": tag, "marker": None, "colour": colour})
        for seat, tag, colour in zip(setup.seats, (RED, BLUE), ("#f0554b", "#4f9cf7"), strict=True)
    ]
    station.start(setup.model_copy(update={"seats": tuple(seats)}))
    driver.shell.go.game()
    while not ready(station.referee.match):
        station.referee.answer(station.referee.match.suggestion(luck))
    return driver, station.referee


def test_a_model_is_placed_by_either_tag_and_asked_about_when_it_straddles(drive, look, data, monkeypatch):
    table = kitchen_table()
    driver, referee = in_play(
        drive,
        station_over(table, data, monkeypatch),
        "buildfight",
        lambda m: isinstance(m.ask, Walk) and m.ask.tag == RED and len(m.ask.reachable) > 12,
    )
    ask, grid = referee.match.ask, referee.match.ask.board.grid
    for piece in referee.now.view.pieces:
        table.put(piece.tag, piece.pose)
    driver.frames(8)
    look(driver, "walk-standing")
    way = next(way for way in range(6) if {ask.start.step(way, n) for n in (1, 2)} <= set(ask.reachable))
    near, far = ask.start.step(way), ask.start.step(way, 2)
    table.remove(RED)
    table.put(RED_TWIN, grid.pose(near, ask.facing).moved(19, 60 * way))
    driver.frames(8)
    look(driver, "walk-straddling")
    assert {"Too close to call"} <= set(texts(driver))
    labels = [choice.label for choice in referee.now.prompt.choices]
    assert [label.split()[1].strip(",") for label in labels] == [near.name, far.name]
    driver.tap(labels[1])
    assert grid.hex_at(referee.now.view.piece(RED).pose.at) == far
    assert referee.now.prompt.kind == "guide"


def mecha_at(drive, data, state, phase, source="none", station=None):
    match = mecha.playing(state, phase)
    start, checkpoint = match.log[:2]
    assert isinstance(start, Started) and isinstance(checkpoint, Checkpoint)
    station = station or Station(DataFolder(data), source, Random(0), threaded=False)
    station.store.create("mecha", "A v B", [start, checkpoint])
    driver = drive(station)
    driver.tap("Continue")
    return driver, station.referee


def test_a_walk_by_touch_is_charged_the_cheapest_way_unless_another_is_picked(drive, look, data):
    state = mecha.position(mecha.bot(Hex.at(20, 10), scientist=mecha.HERE))
    driver, referee = mecha_at(drive, data, state, "scientists")
    grid = state.board.grid
    touch(driver, grid.centre(mecha.east(6)))
    look(driver, "walk-too-far")
    assert referee.now.prompt.verdict == "illegal"
    driver.tap("Put it back")
    touch(driver, grid.centre(mecha.east(2)))
    assert referee.now.prompt.headline.startswith("2 ")
    driver.tap("Another way")
    touch(driver, grid.centre(mecha.east(0, 1)))
    look(driver, "walk-another-way")
    assert referee.now.prompt.headline.startswith("3 ")
    driver.press("next")
    assert referee.match.state.bots[0].scientist.at == mecha.east(2)


@pytest.mark.parametrize("override", [False, True])
def test_the_umpire_shows_a_programs_route_and_players_may_take_another(drive, look, data, override):
    program = mecha.cards("shoot+hold+hold", goal=mecha.east(9))
    state = mecha.position(mecha.bot(mecha.HERE, program))
    driver, referee = mecha_at(drive, data, state, "move")
    look(driver, "program-route")
    assert state.board.grid.hex_at(referee.now.ghosts[0].at) == mecha.east(3)
    if override:
        touch(driver, state.board.grid.centre(mecha.east(1)))
        driver.tap("\N{ANTICLOCKWISE OPEN CIRCLE ARROW}")
    driver.press("next")
    bot = referee.match.state.bots[0]
    assert (bot.at, bot.facing) == ((mecha.east(1), 1) if override else (mecha.east(3), 0))


def test_three_cards_under_the_camera_program_the_bot(drive, look, data, monkeypatch):
    table = kitchen_table()
    driver, referee = in_play(drive, station_over(table, data, monkeypatch), "mecha", lambda match: True)
    for piece in referee.now.view.pieces:
        table.put(piece.tag, piece.pose)
    for place, card in enumerate((216 + 2, 216 + 4 + 3, 216 + 8 + 3, 216 + 8)):
        table.put(card, (300 + 100 * place, 290, 40 * place))
    driver.frames(8)
    assert "Two cards are face up" in texts(driver)
    table.remove(216 + 8)
    driver.frames(8)
    look(driver, "cards")
    seat = referee.match.ask.seat
    driver.press("next")
    program = referee.match.state.bots[seat].program
    assert (program.attack, program.active.order, program.passive.order) == ("flee", "home", "home")
    driver.frames(8)
    ask = referee.match.ask
    assert any(text.startswith("Lift the cards") for text in texts(driver))
    assert [key.label for key in referee.now.prompt.choices[1:]] == [
        f"{slot.label}: {slot.options[slot.chosen].label}" for slot in ask.slots
    ]


def test_a_tap_on_the_next_hex_moves_the_model_there(drive, data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    driver, referee = in_play(drive, station, "buildfight", lambda match: isinstance(match.ask, Walk))
    ask = referee.match.ask
    driver.frames(2)
    for cell in (cell for cell in ask.reachable if cell.distance(ask.start) == 1):
        touch(driver, ask.board.grid.centre(cell))
        assert ask.board.grid.hex_at(referee.now.poses[ask.tag].at) == cell


def test_a_hand_is_shown_only_behind_its_cover(drive, look, data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    driver, referee = in_play(
        drive,
        station,
        "buildfight",
        lambda match: match.ask.secret and len(match.view(match.ask.seat).hand) > 1,
    )
    seat = referee.match.ask.seat
    cards = [card.label for card in referee.match.view(seat).hand]
    look(driver, "cover")
    assert not any(card in text for card in cards for text in texts(driver))
    driver.press("next")
    look(driver, "secret")
    assert any(card in text for card in cards for text in texts(driver))
    driver.tap(next(w for w in driver.widgets() if getattr(w, "tag", None) == (RED, BLUE)[seat]))
    driver.tap("Cards")
    assert not set(cards) & set(texts(driver))
    driver.press("next")
    look(driver, "hand")
    assert set(cards) <= set(texts(driver))


@pytest.mark.parametrize("game", HEX_GAMES, ids=lambda game: game.key)
def test_every_hex_that_may_be_picked_is_in_view(drive, data, game):
    def picking_at_close_quarters(match):
        one, other = (piece.pose for piece in match.view().pieces)
        return isinstance(match.ask, PickHex) and one and other and math.dist(one.at, other.at) < 250

    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    driver, referee = in_play(drive, station, game.key, picking_at_close_quarters)
    if referee.now.prompt.kind == "cover":
        driver.press("next")
    ask, view = referee.match.ask, driver.shell.screen.view
    driver.frames(2)
    driver.until(lambda: not view.gliding, "the view")
    assert all(view.collide_point(*view.to_screen(ask.board.grid.centre(cell))) for cell in ask.allowed)


@pytest.mark.parametrize("game", HEX_GAMES, ids=lambda game: game.key)
def test_every_page_of_every_design_and_sheet_fits(drive, look, data, game):
    driver = drive(Station(DataFolder(data), "none", Random(0), threaded=False))

    def every_page(name):
        for page in dict.fromkeys(panel.page for panel in driver.shell.screen.panels()):
            if driver.button(page):
                driver.tap(page)
            look(driver, f"{game.key}-{name}-{page}")

    for label in (game.title, "Roster"):
        driver.tap(label)
    for design in game.designs:
        driver.tap(design.name)
        look(driver, f"{game.key}-roster-{design.name}")
    driver.tap("Edit")
    every_page("builder")
    for button in ("undo", "undo", "next", "next"):
        driver.press(button)
    open_sheet(driver, RED)
    look(driver, f"{game.key}-sheet")
    driver.tap("Change values")
    every_page("values")


def test_a_map_is_painted_saved_lined_up_with_a_mat_and_repainted_in_play(drive, look, data, monkeypatch):
    table, mat = kitchen_table(), Grid(origin=(900, 480), heading_deg=183, size_mm=33)
    table.put(RED, (300, 300, 0))
    table.put(BLUE, (700, 300, 0))
    driver, game = drive(station_over(table, data, monkeypatch)), GAMES["buildfight"]
    for label in (game.title, "Next: map", game.ground.maps[0].name, "A blank map", "Size"):
        driver.tap(label)
    turn(driver, "columns", MINUS, times=4)
    for label in ("Done", "Paint"):
        driver.tap(label)
    look(driver, "brushes")
    driver.tap("Water")
    grid = driver.shell.screen.editor.board.grid
    for row in (5, 8):
        touch(driver, grid.centre(Hex.at(3, row)), grid.centre(Hex.at(9, row)))
    for label in ("Undo", "File", "Save", "L", "A", "K", "E", "OK", "Line up with the mat"):
        driver.tap(label)
    (saved, *_), _ = maps_for(game, DataFolder(data))
    assert (saved.name, len(saved.rows[0]), sum(len(row.strip(".")) for row in saved.rows)) == ("Lake", 20, 7)
    for corners in ([(0, 0), (19, 0), (6, 9)], [(0, 0), (19, 0), (0, 13)]):
        assert not DataFolder(data).grid.exists()
        for corner in corners:
            table.put(RED, mat.pose(Hex.at(*corner)))
            driver.frames(7)
            look(driver, "lining-up")
            driver.press("next")
    look(driver, "map")
    driver.tap("Start the game")
    driver.tap("Start anyway")  # Skirts are too big for these hexes.
    board = driver.station.referee.now.view.table.board
    assert board.grid.centre(Hex.at(19, 13)) == pytest.approx(mat.centre(Hex.at(19, 13)), abs=1)
    for label in ("Menu", "The map", "Paint", "Solid"):
        driver.tap(label)
    touch(driver, mat.centre(Hex.at(10, 10)))
    driver.tap("Back to the game")
    assert (
        driver.station.referee.now.view.table.board.terrain(Hex.at(10, 10)) == game.ground.terrains[2].letter
    )


def test_a_barred_shot_is_allowed_through_why_and_overrule(drive, look, data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    driver, referee = in_play(drive, station, "buildfight", lambda _: station.referee.now.prompt.overrules)
    for label in ("Why?", "Overrule"):
        driver.tap(label)
    look(driver, "buildfight-overrule")
    choice = referee.now.prompt.overrules[0]
    driver.pick(choice.label, choice.detail)
    assert any(entry.kind == "note" and entry.overruled for entry in referee.match.log)


@pytest.mark.parametrize("total", [1, 14, 15, 20])
def test_any_face_of_a_real_d20_can_be_tapped_in(drive, look, data, total):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    driver, referee = in_play(drive, station, "buildfight", lambda match: match.ask.key == "attack")
    since = len(referee.match.log)
    look(driver, "d20")
    driver.tap(str(total))
    assert referee.match.log[since].answer.total == total


def test_a_roll_for_wounds_shows_the_chance_of_living(drive, look, data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    driver, referee = in_play(drive, station, "mecha", lambda match: match.ask.key.startswith("wounds"), 11)
    ask, prompt = referee.match.ask, referee.now.prompt
    look(driver, "wounds")
    assert prompt.headline == f"Under {ask.needs}, {1 - ask.dice.chance(ask.needs):.0%}"
    assert all(key.good == (int(key.label) < ask.needs) for key in prompt.keys if key.label.isdigit())


@pytest.mark.parametrize("game", HEX_GAMES, ids=lambda game: game.key)
def test_the_map_has_a_key_and_the_tape_counts_hexes(drive, look, data, game):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    driver, referee = in_play(drive, station, game.key, lambda match: isinstance(match.ask, Walk))
    driver.tap("Menu")
    look(driver, f"{game.key}-menu")
    driver.tap("Key to the map")
    look(driver, f"{game.key}-key")
    assert all(kind.about and {kind.name, kind.about} <= set(texts(driver)) for kind in game.ground.terrains)
    driver.press("undo")
    driver.tap("Tape")
    board, hiding = (
        referee.now.view.table.board,
        {kind.letter for kind in game.ground.terrains if kind.hides},
    )
    # A tap near a piece takes that piece.
    taken = [board.grid.hex_at(pose.at) for pose in referee.now.poses.values()]
    walls = (cell for cell in board.hexes() if board.terrain(cell) in hiding and 4 < cell.column < 18)
    wall = next(cell for cell in walls if min(map(cell.distance, taken)) > 4)
    for ends, headline, sight in (
        ((wall.step(0).step(0), wall.step(3)), "3 hexes", "Terrain blocks ordinary sight."),
        ((wall, wall.step(0)), "1 hex", "No terrain blocks sight."),
    ):
        for cell in ends:
            touch(driver, board.grid.centre(cell))
        look(driver, f"{game.key}-tape")
        assert headline in texts(driver)
        assert any(text.startswith(ends[0].name) and text.endswith(sight) for text in texts(driver))
    for label in ("Done", "Menu", "The map", "Paint"):
        driver.tap(label)
    look(driver, f"{game.key}-brushes")


def test_looking_at_another_weapon_is_no_edit_and_a_concession_is_announced(drive, look, data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    driver, referee = in_play(drive, station, "buildfight", lambda match: isinstance(match.ask, Walk))
    suit, length = referee.match.state.suits[0], len(referee.match.log)
    open_sheet(driver, RED)
    for label in ("Change values", "Weapons", f"1. {suit.weapons[0].name}", f"2. {suit.weapons[1].name}"):
        driver.tap(label)
    assert len(referee.match.log) == length
    turn(driver, "weapon1_gp", "+")
    look(driver, "weapon-values")
    assert referee.match.state.suits[0].weapons[1].gp == suit.weapons[1].gp + 1
    for label in ("Done", "Concede", "Done"):
        driver.tap(label)
    driver.until(lambda: driver.shell.screen.name == "result", "the result")
    look(driver, "conceded")
    assert f"{suit.name} concedes." in texts(driver)


def test_a_sheet_with_power_to_share_fits(drive, look, data):
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    driver, referee = in_play(drive, station, "mecha", lambda match: isinstance(match.ask, Walk))
    boiler = referee.now.view.piece(RED).sheet.tracks[0]
    referee.edit(SetField(tag=RED, field=boiler.field, value=boiler.boxes))
    while not any(referee.match.state.bots[0].chassis.idle.values()):
        referee.answer(referee.match.suggestion(station.luck))
    open_sheet(driver, RED)
    look(driver, "share-power")
    assert driver.button("Share power")
