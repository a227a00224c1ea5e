"""Named players, scenarios, rematches and what is kept of a game."""

from random import Random

import pytest

from companion.core.game import SetField
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.players import PlayerList
from tests.companion.cli.test_scenarios import MINE
from tests.companion.ui.helpers import BACK, texts

pytestmark = pytest.mark.slow


def taps(driver, *labels):
    for label in labels:
        driver.tap(label)


def lose(driver, seat):
    referee = driver.station.referee
    referee.edit(SetField(tag=referee.match.setup.seats[seat].tag, field="conceded", value=1))
    driver.until(lambda: driver.shell.screen.name == "result", "the result")
    driver.frames()


@pytest.fixture
def driver(drive, data):
    return drive(Station(DataFolder(data), "none", Random(0), threaded=False))


def test_players_keep_their_seats_and_a_rematch_adds_to_their_records(driver, look, umpire):
    station = driver.station
    taps(driver, "Players")
    look(driver, "players-none")
    taps(driver, BACK, "Battlin' Bots", "Guest", "A new player", *"ADA", "OK", "Guest")
    look(driver, "sitters")
    taps(driver, "A new player", *"BO", "OK")
    driver.pick(driver.shell.screen.lobby.seats[0].design, "Red")
    taps(driver, "Hornet", "Play this one")
    station.settings.change(seat_dice={"red": "app"})
    look(driver, "lobby-named")
    taps(driver, "Next: obstacles", "Start the game")
    for loser in (1, 1, 0):
        lose(driver, loser)
        assert f"{('Bo', 'Ada')[loser]} wins" in texts(driver)
        look(driver, "result-rematch")
        driver.tap("Rematch")
    driver.shell.home()
    driver.tap("Players")
    look(driver, "players")
    assert texts(driver).count("Won 2, lost 1") == 3
    taps(driver, "Rename", *"EVE", "OK", BACK, "Battlin' Bots")
    lobby = driver.shell.screen.lobby
    assert [(seat.player, seat.counter) for seat in lobby.seats] == [("Eve", "Red"), ("Bo", "Blue")]
    assert lobby.seats[0].design == "Hornet"
    taps(driver, "Bo", "Eve")
    assert [seat.player for seat in lobby.seats] == ["", "Eve"]
    assert (lobby.seats[1].design, station.settings.now.dice_of("Blue")) == ("Hornet", "app")
    eve, _ = umpire("players", "--json").lines
    assert (eve["name"], eve["against"]) == ("Eve", {"Bo": {"won": 2, "lost": 1, "drawn": 0}})


def test_an_undone_or_deleted_result_leaves_the_standings(driver):
    players = PlayerList(driver.station.store)
    players.add("Ada")
    taps(driver, "Battlin' Bots", "Guest", "Ada", "Guest", "Expert", "Next: obstacles", "Start the game")
    assert driver.station.referee.match.setup.seats[1].strength == "expert"

    def wins():
        return players.standings()[0].overall.won

    lose(driver, 1)
    assert wins() == 1
    driver.station.referee.undo()
    assert wins() == 0
    lose(driver, 1)
    driver.shell.home()
    driver.station.store.delete(1)
    assert wins() == 0


def test_a_scenario_of_ones_own_is_brought_in_and_played(driver, look, data):
    (data / "exchange").mkdir()
    (data / "exchange" / "mine.toml").write_text(MINE)
    taps(driver, "Battlin' Bots", "+ Add a player", "Scenario")
    look(driver, "scenarios")
    taps(driver, "Import", "mine.toml")
    look(driver, "scenario")
    driver.tap("Play this one")
    look(driver, "lobby-scenario")
    taps(driver, "Next: obstacles", "Start the game")
    referee = driver.station.referee
    assert [seat.computer for seat in referee.match.setup.seats] == [False, True]
    look(driver, "play-goal")
    assert "2 points win by round 3. Hold the bar." in texts(driver)
    taps(driver, "Menu", "Rules")
    assert any("to itself as a round ends" in text for text in texts(driver))


def test_a_replay_plays_itself_from_the_start_until_it_is_touched(driver, look):
    taps(driver, "Battlin' Bots", "Next: obstacles", "Start the game")
    referee, luck = driver.station.referee, Random(1)
    for _ in range(14):
        referee.answer(referee.match.suggestion(luck))
    taps(driver, "Menu", "Replay")
    replay = driver.shell.screen
    assert replay.place == 0
    driver.until(lambda: replay.place == 2, "it to play on")
    look(driver, "replay-playing")
    driver.tap("\N{BLACK LEFT-POINTING TRIANGLE}")
    driver.frames(90)
    assert (replay.place, bool(driver.button("Play"))) == (1, True)


def test_a_deleted_game_is_brought_back_or_removed_with_its_photos(driver, look, data, umpire):
    station = driver.station
    for _ in range(2):
        taps(driver, "Battlin' Bots", "Next: obstacles", "Start the game", "Roll")
        driver.shell.home()
    station.folder.evidence.mkdir()
    photos = [station.folder.evidence / f"00000{number}-000004-0.jpg" for number in (1, 2)]
    for number, photo in enumerate(photos, 1):
        photo.touch()
        station.store.delete(number)
    driver.tap("History")
    for number, fate in ((1, "Bring it back"), (2, "Remove for good")):
        driver.tap("Deleted games")
        look(driver, "deleted-games")
        driver.tap(next(w for w in driver.widgets() if f"Game {number}" in getattr(w, "detail", "")))
        look(driver, "deleted-game")
        driver.tap(fate)
    assert [photo.exists() for photo in photos] == [True, False]
    assert not driver.button("Deleted games")
    run = umpire("history", "--json")
    assert ([each["game_id"] for each in run.lines], run.err) == ([1], "")
    assert "no game 2" in umpire("export", 2, data / "out.json").complaint
