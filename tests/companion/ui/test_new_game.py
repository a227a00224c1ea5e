"""The game on the page about adding one."""

import re
import sys
from pathlib import Path
from random import Random
from types import ModuleType

import pytest

from companion.core.game import SetField
from companion.demo.tour import Tour
from companion.games import GAMES
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from tests.companion.ui.helpers import BACK

CODE = re.search("```python\n(.*?)```", (Path(__file__).parents[3] / "docs/new-game.md").read_text(), re.S)[1]


@pytest.fixture(autouse=True)
def dash(monkeypatch):
    monkeypatch.setitem(sys.modules, "dash", module := ModuleType("dash"))
    exec(CODE, module.__dict__)
    monkeypatch.setitem(GAMES, "dash", module.DASH)


def test_it_is_short_and_needs_only_the_core():
    assert len(CODE.splitlines()) < 100
    assert {name.split(".")[1] for name in re.findall(r"from (companion\S+)", CODE)} == {"core"}


def test_it_is_simulated(umpire):
    assert umpire("simulate", "dash", "--games", 20, "--players", 4, "--json").lines[0]["finished"] == 20


@pytest.mark.slow
def test_it_is_played_under_the_camera_edited_undone_replayed_and_reported(drive, look, data, umpire):
    driver = drive(Station(DataFolder(data), "sim", Random(0), threaded=False))
    look(driver, "home-with-dash")
    Tour(driver, Random(0), None, print).play("Dash")
    referee = driver.station.referee
    winner = referee.now.result.text
    for label in ("Replay", BACK, "Undo"):
        driver.tap(label)
    driver.press("next")
    referee.edit(SetField(tag=20, field="limps", value=2))
    driver.tap("Menu")
    look(driver, "dash-menu")
    assert (referee.now.result, referee.now.view.pieces[0].life.lost) == (None, 2)
    for _ in range(2):
        referee.undo()
    while referee.match.ask:
        referee.answer(referee.match.suggestion(Random(0)))
    assert umpire("report", 1, data / "dash.html").code == 0
    assert winner in (data / "dash.html").read_text()


def test_it_is_played_by_touch_alone(drive, data):
    driver = drive(Station(DataFolder(data), "none", Random(0), threaded=False))
    driver.tap("Dash")
    for _ in range(2):
        driver.press("next")
    screen = driver.shell.screen
    for _ in range(60):
        if screen.referee.pieces.moving:
            driver.until(lambda: not screen.view.gliding, "the view")
            driver.drag(
                [screen.view.to_screen(at) for at in (screen.referee.pieces.moving.start.at, (550, 290))]
            )
        if screen.referee.now.result is None:
            driver.press("next")
    assert screen.referee.now.result.winners
