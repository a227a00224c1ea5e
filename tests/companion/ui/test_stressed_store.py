"""What the screen does with a full disk, lost entries, and a game that is slow to read or damaged."""

from contextlib import closing
from random import Random
from threading import Event

from kivy.core.window import Window

from companion.play.saved import history
from companion.play.saved.game_files import read_game
from companion.play.station import Station
from companion.play.userdata import exchange
from companion.play.userdata.folder import DataFolder
from companion.store.games import GameStore
from companion.ui.app import App
from tests.companion.ui.helpers import BACK, texts
from tests.companion.ui.test_appliance import Bare
from tests.duels import inches, position
from tests.stores import no_room, pull_the_plug, spoil_the_journal

LOG = position("move", inches(9, 9), inches(20, 9))


def save_a_game(root):
    with closing(GameStore(DataFolder(root).games)) as store:
        store.create("bots", "A v B", LOG)


def noticed(driver, words):
    return any(words in getattr(widget, "text", "") for widget in driver.shell.walk())


def test_the_app_starts_on_a_full_disk_and_exports_to_a_stick(drive, look, data, tmp_path, monkeypatch):
    monkeypatch.setattr(exchange, "usb_sticks", lambda: [tmp_path])
    save_a_game(data)
    with no_room():
        station = Station(DataFolder(data), "none", Random(0), threaded=False)
    driver = drive(station)
    look(driver, "full-disk")
    assert noticed(driver, "Nothing can be saved")
    for label in ("History", "A v B", "Export", "A v B", "Resume"):
        driver.tap(label)
    assert read_game(tmp_path / "game-1.json")[1].log == LOG
    driver.press("next")
    assert noticed(driver, "that was not saved")
    assert "A moves" in texts(driver)


def test_lost_entries_are_told_of_before_play_goes_on(look, data, tmp_path):
    save_a_game(tmp_path / "live")
    with closing(GameStore(tmp_path / "live/games.sqlite")) as store:
        store.create("bots", "Lost", LOG)
        pull_the_plug(store.path.parent, data)
    spoil_the_journal(data)
    app = App(DataFolder(data), "none", appliance=False)
    screen = Bare(app)
    try:
        look(screen, "rescue-missing")
        assert any("the last 2 of 4 log entries are missing" in text for text in texts(screen))
        screen.tap("Carry on")
        assert [game.title for game in app.station.store.games()] == ["A v B"]
    finally:
        app.close()
        Window.remove_widget(app.root)


def test_the_screen_runs_on_while_a_replay_is_read(drive, look, data, monkeypatch):
    read, timeline_of = Event(), history.timeline_of
    monkeypatch.setattr(history, "timeline_of", lambda log: read.wait(60) and timeline_of(log))
    save_a_game(data)
    driver = drive(Station(DataFolder(data), "none", Random(0)))
    for label in ("History", "A v B", "Replay"):
        driver.tap(label)
    look(driver, "replay-loading")
    assert driver.shell.screen.name == "replay-loading"
    read.set()
    driver.until(lambda: driver.shell.screen.name == "replay", "the replay")
    driver.tap(BACK)
    assert driver.shell.screen.name == "history"


def test_the_replay_of_a_damaged_game_says_so_and_goes_back(drive, data):
    save_a_game(data)
    station = Station(DataFolder(data), "none", Random(0), threaded=False)
    with station.store.transaction("") as db:
        db.execute("INSERT INTO entries VALUES (1, 2, '{}')")
    driver = drive(station)
    for label in ("History", "A v B", "Replay"):
        driver.tap(label)
    assert driver.shell.screen.name == "history"
    assert noticed(driver, "game 1 is damaged")
