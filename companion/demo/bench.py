"""The whole app's speed and memory, on the simulated table and in a scratch data folder."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import cycle, islice, pairwise, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil
from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Window

from calibration.print.standard_kit import COLOURS
from companion.core.game import Setup
from companion.core.match import Match, opening
from companion.demo.simulate import play_out, random_setup
from companion.games import GAMES
from companion.play.referee.referee import Referee
from companion.play.station import Station
from companion.play.tracking.camera_thread import FPS
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import DiceWay, Speech
from companion.ui.app import build
from companion.ui.navigation import ScreenName
from companion.ui.shell import Shell
from vision.bench import Row

PRESSES_A_GAME = 60
LOG_ENTRIES = 10_000
LAUNCHES = 5
STILL_FRAMES = 150
PLAYERS = 4
SECONDS_AN_ACTION = 6
REPLAY_ENTRIES = 14_000


@contextmanager
def _app(folder: DataFolder, threaded: bool) -> Iterator[tuple[Station, Shell]]:
    with closing(Station(folder, "sim", Random(0), threaded)) as station:
        station.settings.lay_over(
            hands_free=False, dice=DiceWay.TAPPED, seat_dice={}, voice=Speech.OFF, effects=False
        )
        shell = build(station)
        Window.add_widget(shell)
        EventLoop.ensure_window()
        try:
            yield station, shell
        finally:
            shell.close()
            Window.remove_widget(shell)


def _setup(station: Station, luck: Random, key: str = "") -> Setup:
    """A random set-up for people, with the kit's counters. With no `key`, the game is random too."""
    game = GAMES[key or luck.choice(list(GAMES))]
    setup = random_setup(game, luck, min(PLAYERS, game.players[-1]))
    counters = station.tracking.kit.counters(game.piece_role)
    seats = [
        seat.model_copy(update={"computer": False, "tag": counter.id, "colour": colour})
        for seat, counter, colour in zip(setup.seats, counters, COLOURS.values(), strict=False)
    ]
    return setup.model_copy(update={"seats": tuple(seats)})


def _in_play(station: Station, shell: Shell, luck: Random, key: str = "") -> Referee:
    """The referee of an unfinished game on the screen. A new game is started if need be."""
    match = station.referee and station.referee.match
    if not (match and match.ask and key in ("", match.setup.game)):
        shell.home()
        station.start(_setup(station, luck, key))
        shell.go.game()
    assert station.referee
    return station.referee


def _presses(folder: DataFolder) -> Iterator[Row]:
    """Times presses from the queue to new widgets laid out, with the write to disk and the camera running."""
    luck = Random(1)
    times_ms = []
    with _app(folder, threaded=True) as (station, shell):
        for key, _ in product(GAMES, range(PRESSES_A_GAME)):
            referee = _in_play(station, shell, luck, key)
            referee.pieces.place_for_players()
            for _ in range(6):
                EventLoop.idle()
            answer = referee.match.suggestion(luck)
            started = time.perf_counter()
            station.queue.post(partial(referee.answer, answer))
            shell.tick()
            Clock.tick_draw()
            times_ms.append(1000 * (time.perf_counter() - started))
    yield Row("A press handled and the new view built, median, ms", statistics.median(times_ms))
    yield Row("The same, 95th percentile, ms", statistics.quantiles(times_ms, n=20)[-1])


def _long_game(folder: DataFolder) -> Iterator[Row]:
    luck = Random(2)
    with _app(folder, threaded=False) as (station, shell):
        setup = _setup(station, luck, "bots")
        match = Match(GAMES[setup.game], opening(GAMES[setup.game], setup))
        while len(match.log) < LOG_ENTRIES or match.ask is None:
            if match.ask is None:
                for _ in range(20):
                    match.undo()
            match.answer(match.suggestion(luck))
        game_id = station.store.create(setup.game, "A long game", match.log)
        started = time.perf_counter()
        station.resume(game_id)
        shell.go.game()
        EventLoop.idle()
        yield Row(f"Opening a game of {LOG_ENTRIES:,} log entries, s", time.perf_counter() - started)
        yield Row(f"Redraws in {STILL_FRAMES} camera frames of a still table", _redraws(station))


def _replay(folder: DataFolder) -> Iterator[Row]:
    """Times the replay of a long game with nothing undone, as from History, with the camera running."""
    with _app(folder, threaded=True) as (station, shell):
        game = GAMES["buildfight"]
        played = play_out(game, Random(1), game.players[-1]).log
        # Real games are shorter, so this one is repeated.
        log = [played[0], *islice(cycle(played[1:]), REPLAY_ENTRIES - 1)]
        game_id = station.store.create(game.key, "A long game", log)
        EventLoop.idle()
        times_s = [time.perf_counter()]
        shell.go.replay_of_saved_game(game_id)
        while shell.screen.name is not ScreenName.REPLAY:
            EventLoop.idle()
            times_s.append(time.perf_counter())
    longest_s = max(later - earlier for earlier, later in pairwise(times_s))
    yield Row(f"Opening the replay of {REPLAY_ENTRIES:,} log entries, s", times_s[-1] - times_s[0])
    yield Row("The longest that the screen stood still meanwhile, s", longest_s)


def _redraws(station: Station) -> int:
    camera_thread = station.tracking.camera_thread
    assert camera_thread
    flips: list[None] = []

    def count(*_: object) -> None:
        flips.append(None)

    Window.bind(on_flip=count)
    for frames in (5 * FPS, STILL_FRAMES):
        flips.clear()
        for _ in range(frames):
            camera_thread.step()
            EventLoop.idle()
    Window.unbind(on_flip=count)
    return len(flips)


TIMED_LAUNCH = """
import signal, time
from companion.cli.main import main
from hw.watchdog import Watchdog

def print_the_time_and_stop(*_):
    print(time.time())
    signal.raise_signal(signal.SIGTERM)

Watchdog.feed = print_the_time_and_stop
main(["play", "--camera", "sim"])
"""
"""A program that launches the app. It stops itself, since on Windows another process could only kill it."""


def _launches(folder: DataFolder) -> Iterator[Row]:
    """Times launches into the game left open, from starting Python to telling systemd that it is ready."""
    times_s = []
    for _ in range(LAUNCHES):
        started_s = time.time()
        printed = subprocess.check_output(
            [sys.executable, "-c", TIMED_LAUNCH],
            env=os.environ | {"UMPIRE_DATA": str(folder.root)},
            timeout=60,
        )
        times_s.append(float(printed.split()[0]) - started_s)
    yield Row("Launch to that game on the screen, median, s", statistics.median(times_s))


def _resident_mb() -> float:
    return psutil.Process().memory_info().rss / 1e6


def _act(referee: Referee, luck: Random) -> None:
    referee.answer(referee.match.suggestion(luck))
    referee.pieces.place_for_players()


def _evening(folder: DataFolder, hours: float) -> Iterator[Row]:
    """Measures memory over hours of games, with every camera frame tracked as fast as it can be."""
    luck = Random(3)
    samples_mb = []
    with _app(folder, threaded=False) as (station, shell):
        camera_thread = station.tracking.camera_thread
        assert camera_thread
        for _ in range(max(round(hours * 3600 / SECONDS_AN_ACTION), 4)):
            _act(_in_play(station, shell, luck), luck)
            for _ in range(SECONDS_AN_ACTION * FPS // 10):
                for _ in range(10):
                    camera_thread.step()
                EventLoop.idle()
            samples_mb.append(_resident_mb())
    quarter = len(samples_mb) // 4
    for part, name in enumerate(("first", "second", "third", "last")):
        yield Row(
            f"Most memory in the {name} quarter of {hours:g} hours, MB",
            max(samples_mb[part * quarter :][:quarter]),
        )


def app_bench(hours: float, beside: Path) -> Iterator[Row]:
    """Runs every measurement, in scratch folders `beside` the real one so that they share its disk."""
    with TemporaryDirectory(prefix=".bench-", dir=beside) as scratch:
        yield from _evening(DataFolder(Path(scratch) / "evening"), hours)
        yield from _presses(DataFolder(Path(scratch) / "presses"))
        yield from _replay(DataFolder(Path(scratch) / "replay"))
        long = DataFolder(Path(scratch) / "long")
        yield from _long_game(long)
        yield from _launches(long)
