"""One walk through every screen. `look` fails on clipped text, overlap or a target under 9 mm."""

from importlib import import_module
from pkgutil import walk_packages
from random import Random

import pytest
from kivy.uix.floatlayout import FloatLayout

from calibration.print import fonts
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.ui import screens
from companion.ui.parts.dials import DialScreen
from companion.ui.parts.paper_screen import PaperScreen
from companion.ui.screens.replay import ReplayLoadingScreen
from companion.ui.shell import Screen
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text, sized
from tests.companion.ui.helpers import BACK
from tests.companion.ui.layout import faults
from tests.leagues import announce, league_of
from tests.stations import kitchen_table, station_over

CHIP = object()
ROUTES = (
    ("Settings", "Use a phone", BACK, "Test the buttons", BACK, "Check-up", "Check my kit", "Print the kit"),
    ("Learn to play", "Burning Rubber"),
    ("Burning Rubber", "Roster", "New design", BACK, BACK, "House rules", BACK, "Next: course"),
    ("Mecha Bots", "Next: map"),
    ("Battlin' Bots", "Next: obstacles", "Start the game", CHIP, "Change values"),
    ("Learn to play", "Battlin' Bots", "Play a friend", "Start", "Roll", "Why?", "Rules"),
    (
        "BlogBots",
        "Rules",
        BACK,
        "The arena",
        "Done",
        "Ada",
        "Buy parts",
        BACK,
        "Script",
        "Show it",
        "+ New line",
    ),
    ("BlogBots", "Ada", "Script", "Show it", "Test bench", "Done", "Hide it", "Lock in"),
    ("BlogBots", "Zoë 龍", "Lock in", "Start the bout", "Skip to the end", "Result", "Replay", CHIP),
    ("History",),
    ("Players",),
    ("Build Fight", "Roster", "Parts", "New weapon"),
    ("Learn to play", "BlogBots"),
    ("BlogBots", "More", "Puzzles", "The Bull", "Try it", "Watch a loss"),
    ("Battlin' Bots", "Phones"),
)


def kinds(screen=Screen):
    return {kind for child in screen.__subclasses__() for kind in (child, *kinds(child))}


@pytest.mark.slow
def test_every_screen_is_whole_and_can_be_touched(drive, look, data, monkeypatch):
    seen = set()

    def walk(driver, *labels):
        for label in labels:
            driver.tap(next(w for w in driver.widgets() if hasattr(w, "tag")) if label is CHIP else label)
            look(driver, f"screen-{driver.shell.screen.name}")
            seen.add(type(driver.shell.screen))

    driver = drive(Station(DataFolder(data), "sim", Random(0), threaded=False))
    announce(league_of(driver.station.store, "Ada", "Zoë 龍"), lock_in=False)
    for route in ROUTES:
        walk(driver, *route)
        driver.shell.home()
    walk(driver, "Learn to play", "Battlin' Bots", "Play a friend", "Start")
    while driver.station.referee.now.view.phase != "move":
        driver.press("next")
    walk(driver, "Menu", "Replay", "Photo")
    driver.expects_faults = True
    driver.station.queue.fail(ValueError("A long story. " * 30), in_game=True)
    driver.frames(2)
    walk(driver, "Export the game", BACK)
    driver.close()
    walk(drive(station_over(kitchen_table(), data / "real", monkeypatch, False)), "Set up the camera")
    # A screen that the walk missed would not have been imported.
    for module in walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    # The first two are only base classes. A replay is read at once here, so its wait has a test of its own.
    assert kinds() - seen == {DialScreen, PaperScreen, ReplayLoadingScreen}


def test_each_kind_of_fault_is_found(drive, data):
    driver, tight = drive(Station(DataFolder(data), "none", Random(0), threaded=False)), sized(60, 20)
    page = FloatLayout()
    for widget in (
        Key("Small", None, pos=(0, 0), **sized(100, 40)),
        Key("Under", None, pos=(0, 100), **sized(100)),
        Key("Over", None, pos=(20, 110), **sized(100)),
        Text("Far too long for this", pos=(300, 0), **tight),
        Text("Tall", theme.LARGE, pos=(300, 100), **tight),
        Text("Gone", pos=(-30, 300), **tight),
    ):
        page.add_widget(widget)
    driver.shell.add_widget(page)
    driver.frames(3)
    assert set(faults(page.walk(restrict=True))) >= {
        "under 9 mm: Small",
        "overlap: Under and Over",
        "cut short: Far too long for this",
        "too tall for its row: Tall",
        "off the screen: Gone",
    }


def test_a_name_that_the_usual_font_lacks_gets_one_that_has_it(monkeypatch, tmp_path):
    text = Text("Zoë")
    text.text = "Zoë 龍"
    assert text.font_name == (str(fonts.CJK) if fonts.CJK.exists() else theme.FONT)
    monkeypatch.setattr(fonts, "CJK", tmp_path / "absent.ttc")
    theme.drawable.cache_clear()
    text = Text("龍")
    theme.drawable.cache_clear()
    assert (text.text, text.font_name) == ("Long", theme.FONT)
