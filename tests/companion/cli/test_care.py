import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from companion.demo.simulate import play_out
from companion.games import GAMES
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.store.games import GameStore
from hw import board
from tests.duels import inches, position

ROOT = Path(__file__).parents[3]


def findings(umpire):
    run = umpire("doctor", "--json")
    return run.code, {line["check"]: line for line in map(json.loads, run.out.splitlines())}


def test_the_doctor_checks_every_part_and_changes_nothing(umpire, data):
    _, found = findings(umpire)
    assert set(found) == {
        "settings",
        "camera",
        "calibration",
        "gpio",
        "display",
        "sharing",
        "storage",
        "disk",
        "power",
        "heat",
    }
    assert all(line["fix"] for line in found.values() if line["status"] != "ok")
    assert not data.exists()


def test_the_doctor_names_damaged_files_low_voltage_and_heat(umpire, data, tmp_path, monkeypatch):
    data.mkdir()
    for name in ("settings.toml", "rig.json", "games.sqlite"):
        (data / name).write_text("rubbish, and enough of it " * 9)
    (tmp_path / "vcgencmd").write_text("#!/bin/sh\necho throttled=0x50000")
    (tmp_path / "vcgencmd").chmod(0o755)
    (tmp_path / "temp").write_text("83100\n")
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setattr(board, "TEMPERATURE", tmp_path / "temp")
    code, found = findings(umpire)
    assert (code, len(list(data.iterdir()))) == (1, 3)
    assert {check for check, line in found.items() if line["status"] == "fail"} >= {
        "settings",
        "calibration",
        "storage",
        "heat",
    }
    assert (found["power"]["detail"], found["heat"]["detail"]) == (
        "under-voltage since it was switched on",
        "83 °C",
    )


@pytest.fixture
def exported(umpire, data, tmp_path):
    with closing(GameStore(data / "games.sqlite")) as store:
        store.create("fleet", "<b>Zoë 龍", play_out(GAMES["fleet"], Random(1)).log, "Somebody wins")
    assert umpire("export", 1, tmp_path / "game.json", "--json").lines[0]["game_id"] == 1
    return tmp_path / "game.json"


def test_an_exported_game_comes_back_whole_beside_the_original(umpire, data, exported):
    assert umpire("import", exported, "--json").lines == [{"game_id": 2}]
    with closing(GameStore(data / "games.sqlite")) as store:
        assert store.log(1) == store.log(2)
        assert {(game.title, game.result) for game in store.games()} == {("<b>Zoë 龍", "Somebody wins")}
    assert "no game 9" in umpire("export", 9, exported).complaint
    assert "own files" in umpire("export", 1, data / "games.sqlite").complaint


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-200], "not a valid game file"),
        (lambda text: '{"name": "a shopping list"}', "not a game from"),
        (lambda text: "[" * 100_000, "too deeply nested"),
        (lambda text: text + " " * 100_000_000, "over 100 MB"),
        (lambda text: text.replace('"version":3', '"version":4'), "newer Table Umpire"),
        (lambda text: text.replace('"game":"fleet"', '"game":"chess"'), "cannot play 'chess'"),
        (lambda text: text[:-2] + ',{"kind":"undo","after":99999}]}', "not before it"),
        (lambda text: text.replace('"like":1,', '"like":9999,'), "not the last of its kind"),
        (lambda text: text.replace('[["state",', '[["nothing",'), "changes do not fit"),
        (lambda text: text.replace('"phase":"order"', '"phase":"tea"'), "log 2, state, phase"),
    ],
)
def test_a_bad_game_file_is_refused_with_its_cause(umpire, data, exported, spoil, cause):
    before = (data / "games.sqlite").read_bytes()
    exported.write_text(spoil(exported.read_text("utf-8")), "utf-8")
    assert cause in umpire("import", exported).complaint
    assert (data / "games.sqlite").read_bytes() == before


def test_the_build_guide_shows_the_default_wiring(umpire, tmp_path):
    table = umpire("wiring", tmp_path / "wiring.svg").out
    assert "| LED | `phase2` | 17 | 11 |" in table
    assert table in (ROOT / "docs/build.md").read_text("utf-8")
    assert (tmp_path / "wiring.svg").read_bytes() == (ROOT / "deploy/wiring.svg").read_bytes()
    assert ElementTree.parse(tmp_path / "wiring.svg").getroot().tag.endswith("svg")


@pytest.mark.slow
@pytest.mark.parametrize("settings", ["", "rotation = 'sideways'"], ids=["a game", "the rescue screen"])
def test_the_service_says_it_is_ready_feeds_the_watchdog_and_stops_cleanly(data, monkeypatch, settings):
    with closing(Station(DataFolder(data), "none", Random(0), threaded=False)) as station:
        station.resume(station.store.create("bots", "", position("move", inches(0, 0), inches(9, 0))))
    DataFolder(data).settings.write_text(settings)
    unit = (ROOT / "deploy/table-umpire.service").read_text()
    arguments = next(line for line in unit.splitlines() if line.startswith("ExecStart=")).split()[2:]
    monkeypatch.chdir(data)
    environment = os.environ | {
        "SDL_VIDEODRIVER": "offscreen",
        "NOTIFY_SOCKET": "notify",
        "WATCHDOG_USEC": "400000",
    }
    command = [sys.executable, "-c", "from companion.cli.main import main; main()", *arguments]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(60)
        with subprocess.Popen(command, env=environment) as app:
            try:
                assert [systemd.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
            finally:
                app.send_signal(signal.SIGTERM)
    assert app.returncode == 0
    with closing(GameStore(DataFolder(data).games)) as store:
        assert store.interrupted() == (1, 0)
