"""Names on the screen, and dialogs with more text than fits."""

from random import Random

import pytest
from kivy.core.window import Window
from kivy.uix.scrollview import ScrollView

from companion.games import GAMES
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.roster import Roster
from companion.store.roster import RosterStore
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text, main_button
from tests.companion.ui.helpers import texts
from tests.duels import position

STORED = ("שלום", "مرحبا", "नमस्ते", "สวัสดี", "Zoë \N{ROBOT FACE}", "\u200b", "★ Արամ")


@pytest.fixture
def driver(drive, data):
    return drive(Station(DataFolder(data), "none", Random(0), threaded=False))


def own_names(driver):
    return [design.name for design in Roster(driver.station.store, GAMES["bots"]).own]


@pytest.mark.parametrize(
    ("name", "shown", "font"),
    [("Жук", "Жук", theme.FONT), ("★ Արամ", "★ Արամ", theme.SYMBOLS), ("Zoë שלום", "Zoë slvm", theme.FONT)],
)
def test_a_label_gets_a_font_that_draws_it_or_else_latin_letters(name, shown, font):
    text = Text(name)
    assert (text.text, text.font_name) == (shown, font)


def test_a_key_that_cannot_be_drawn_is_refused_as_it_is_typed(driver, look):
    for label in ("Battlin' Bots", "Roster", "Copy", "Rename"):
        driver.tap(label)
    for char in "Zoשë":
        Window.dispatch("on_textinput", char)
        driver.frames(2)
    notices = [getattr(widget, "text", "") for widget in driver.shell.walk()]
    assert any("hebrew letter shin" in notice for notice in notices)
    look(driver, "name-refused")
    driver.tap("OK")
    assert own_names(driver) == ["Zoë"]


@pytest.mark.slow
def test_stored_names_are_shown_and_kept_through_an_edit(driver, look):
    for name in STORED:
        RosterStore(driver.station.store, "bots").put(None, name, GAMES["bots"].designs[0].figures)
    for label in ("Battlin' Bots", "Roster", "שלום"):
        driver.tap(label)
    look(driver, "stored-names")
    assert {"slvm", "Zoë :robot:", "?", "★ Արամ"} <= set(texts(driver))
    for label in ("Edit", "Save"):
        driver.tap(label)
    assert driver.button("Rename")
    assert sorted(own_names(driver)) == sorted(STORED)


@pytest.mark.slow
@pytest.mark.parametrize("words", ["word " * 2000, "W" * 10_000, "a\n" * 5000], ids=["words", "one", "lines"])
def test_a_dialog_keeps_its_keys_on_the_screen(driver, look, words):
    shell, taps = driver.shell, []
    long, short = Text(words, wrap=True), Text("Sure?", wrap=True)
    shell.open("Long", long, Key("No", shell.dismiss), short, main_button("Yes", lambda: taps.append("yes")))
    look(driver, "dialog-long")
    assert [view.do_scroll_y for view in driver.widgets() if isinstance(view, ScrollView)] == [True, False]
    assert long.texture.height < 4096
    driver.tap("Yes")
    assert taps == ["yes"]


def test_a_stored_game_with_a_huge_title_can_be_deleted(driver, look):
    title = "Red v Blue " * 1000
    driver.station.store.create("bots", title, position("move", (100, 100, 0), (300, 100, 0)))
    driver.tap("History")
    driver.frames(2)
    driver.tap(next(w for w in driver.widgets() if getattr(w, "text", "").startswith("Red v Blue")))
    look(driver, "history-long-title")
    driver.tap("Delete")
    assert driver.station.store.games() == []
