"""No run of taps may reach the fault screen, or leave a game that does not open again.

`UMPIRE_TEST_TAPS=2000 UMPIRE_TEST_SEEDS=5` makes each run longer, and runs it with more seeds.
"""

import os
from itertools import product
from random import Random

import pytest

from companion.core.ground import BoutArena
from companion.core.match import Match
from companion.games import GAMES
from companion.play.station import Station
from companion.play.tracking import camera_source
from companion.play.userdata import exchange
from companion.play.userdata.folder import DataFolder
from hw.camera import CameraError
from tests.companion.ui.random_tapper import RandomTapper
from tests.leagues import announce, league_of
from tests.stations import kitchen_table, station_over

pytestmark = pytest.mark.slow

TAPS = int(os.environ.get("UMPIRE_TEST_TAPS", "30"))
FIRST_SEED = int(os.environ.get("UMPIRE_TEST_FIRST_SEED", "0"))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("UMPIRE_TEST_SEEDS", "1")))
ALIKE = (("cars", "sim"), ("fleet", "none"), ("blogbots", "sim"))
"""These add little to the others."""
STARTS = {
    "home": (),
    "settings": ("Settings",),
    "kit": ("Check my kit",),
    "lesson": ("Learn to play", "Battlin' Bots", "Play a friend", "Start"),
    "scenarios": ("Burning Rubber", "Scenario"),
    "parts": ("Build Fight", "Roster", "Parts"),
    "puzzle": ("BlogBots", "More", "Puzzles", "The Bull"),
    "builder": ("Build Fight", "Roster", "New design"),
    "map": ("Mecha Bots", "Next: map"),
    "course": ("Burning Rubber", "Next: course"),
    "league": ("BlogBots",),
    "workshop": ("BlogBots", "Ada"),
    "script": ("BlogBots", "Ada", "Script", "Show it"),
}


@pytest.fixture(autouse=True)
def nothing_outside_the_test(monkeypatch):
    """A random address must never be dialled, nor a real USB stick written to."""

    def no_stream(address):
        raise CameraError(f"{address} did not answer")

    monkeypatch.setattr(camera_source, "StreamCamera", no_stream)
    monkeypatch.setattr(camera_source, "find_camera", lambda: None)
    monkeypatch.setattr(exchange, "MOUNTS", ())


def tap_at_random(driver, seed):
    tapper = RandomTapper(driver, Random(seed))
    tapper.run(TAPS)
    store = driver.station.store
    for saved in store.games():
        assert Match(GAMES[saved.game], store.log(saved.id)).view().pieces
    return tapper


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("game", "source"), [each for each in product(GAMES, ("sim", "none")) if each not in ALIKE]
)
def test_random_taps_in_a_game(drive, data, game, source, seed):
    driver = drive(Station(DataFolder(data), source, Random(seed), threaded=False))
    driver.tap(GAMES[game].title)
    if isinstance(GAMES[game].ground, BoutArena):
        driver.tap("More")
        driver.tap("Quick bout")
    while not driver.station.referee:
        driver.frames(10)
        driver.press("next")
    assert tap_at_random(driver, f"{game} {source} {seed}").screens_seen.keys() & {"play", "bout"}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", STARTS)
def test_random_taps_outside_a_game(drive, data, start, seed):
    driver = drive(Station(DataFolder(data), "none", Random(seed), threaded=False))
    announce(league_of(driver.station.store, "Ada", "Bo"), lock_in=False)
    for label in STARTS[start]:
        driver.tap(label)
    assert tap_at_random(driver, f"{start} {seed}").screens_seen.total() == TAPS


@pytest.mark.parametrize("seed", SEEDS)
def test_random_taps_in_the_camera_set_up(drive, data, monkeypatch, seed):
    driver = drive(station_over(kitchen_table(), data, monkeypatch, calibrated=False))
    driver.tap("Set up the camera")
    assert "setup" in tap_at_random(driver, seed).screens_seen
