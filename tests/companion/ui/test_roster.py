from random import Random

import pypdfium2
import pytest

from companion.core.ground import BoutArena
from companion.games import GAMES
from companion.play.station import Station
from companion.play.userdata import exchange
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.roster import Roster
from tests.companion.ui.helpers import BACK, MINUS, texts, turn

pytestmark = pytest.mark.slow


@pytest.fixture
def lobby(drive, data):
    driver = drive(Station(DataFolder(data), "none", Random(0), threaded=False))
    driver.tap("Battlin' Bots")
    return driver


def names(driver):
    return [design.name for design in Roster(driver.station.store, GAMES["bots"]).own]


def test_a_bot_is_built_by_touch_and_played(lobby, look):
    driver = lobby
    for label in ("Crusher", "New design", "My design", "Z", "A", "P"):
        driver.tap(label)
    look(driver, "keyboard")
    driver.tap("OK")
    turn(driver, "Rotation")
    look(driver, "levels")
    driver.tap("Superb 7")
    turn(driver, "Front")
    driver.tap("Good 5")
    turn(driver, "Gift")
    look(driver, "gifts")
    driver.tap("Long Range")
    look(driver, "builder-illegal")
    assert "Not legal. Attributes: 2 over. Armour: 1 over. A gift needs a fault." in texts(driver)
    assert not driver.button("Save")
    for dial in ("Speed", "Rear"):
        turn(driver, dial)
        driver.tap("Mediocre 3")
    turn(driver, "Fault")
    driver.tap("Bad Optics")
    driver.tap("Weapons")
    turn(driver, "weapon_b")
    look(driver, "weapon-kinds")
    driver.tap("Mine dropper")
    turn(driver, "weapon_b_side")
    driver.tap("Rear")
    look(driver, "builder-weapons")
    driver.tap(BACK)
    for label in ("Keep building", "Save"):
        driver.tap(label)
    look(driver, "roster")
    for _ in range(3):
        driver.press("next")
    bot = driver.station.referee.match.state.bots[0]
    assert (bot.name, bot.rotation, bot.speed, bot.boxes["front"], bot.build.range_in(0)) == (
        "Zap",
        7,
        3,
        5,
        8,
    )
    assert (bot.build.weapons[1].side, bot.ammo(1)) == ("rear", 10)


def test_designs_are_copied_renamed_deleted_restored_exported_imported_and_printed(
    lobby, look, tmp_path, monkeypatch
):
    from kivy.core.window import Window

    driver, stick = lobby, tmp_path / "stick"
    stick.mkdir()
    monkeypatch.setattr(exchange, "usb_sticks", lambda: [stick])
    for label in ("Roster", "Janus", "Copy", "Rename"):
        driver.tap(label)
    for typed in ("tin  MAN", "[b]Zoë r/u[/b]"):
        for _ in range(9):
            Window.dispatch("on_key_down", 8, 42, "", [])
        for char in typed:
            Window.dispatch("on_key_down", ord(char), 0, char, [])
            Window.dispatch("on_textinput", char)
        driver.tap("OK")
    name = "[b]Zoë r/u[/b]"
    assert names(driver) == [name]
    for label in ("Export", "Print", "Delete"):
        driver.tap(label)
    assert names(driver) == []
    assert name in pypdfium2.PdfDocument(stick / "b-Zoë-r-u-b.pdf")[0].get_textpage().get_text_range()
    look(driver, "deleted")
    driver.tap("Undo delete")
    (stick / "bad.toml").write_text(
        (stick / "b-Zoë-r-u-b.toml").read_text("utf-8").replace("Reverse", "Wings"), "utf-8"
    )
    for label in ("Import", "b-Zoë-r-u-b.toml", "Import"):
        driver.tap(label)
    look(driver, "import")
    driver.tap("bad.toml")
    assert any("gift: 'Wings' is not one of" in getattr(widget, "text", "") for widget in driver.shell.walk())
    assert names(driver) == [f"{name} 2", name]
    for _ in range(4):
        driver.tap("Copy")
    driver.tap("Delete")
    driver.tap("Copy")
    look(driver, "roster-paged")


@pytest.mark.parametrize(
    "game", [g for g in GAMES.values() if not isinstance(g.ground, BoutArena)], ids=lambda game: game.key
)
def test_every_house_number_can_be_changed_and_stays_with_its_game(drive, look, data, game):
    driver = drive(Station(DataFolder(data), "none", Random(0), threaded=False))
    driver.tap(game.title)
    driver.tap("House rules")
    standard = game.house.figures()
    for page, dial in ((panel.page, dial) for panel in game.house.panels for dial in panel.dials):
        if page:
            driver.tap(page)
        turn(driver, dial.key, MINUS if standard[dial.key] == dial.values[-1] else "+")
    look(driver, f"house-{game.key}")
    for _ in range(3):
        driver.press("next")
    used = game.house.figures(driver.station.referee.match.state.house)
    assert all(used[key] != value for key, value in standard.items())
    for label in (
        "Menu",
        "Leave the game",
        game.title,
        "House rules",
        "Reset all",
        "Done",
        BACK,
        "Continue",
        "Menu",
        "House rules",
    ):
        driver.tap(label)
    look(driver, f"house-in-play-{game.key}")
    assert driver.shell.screen.figures() == used
    assert Roster(driver.station.store, game).house == {}
