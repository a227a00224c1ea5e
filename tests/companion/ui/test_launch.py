"""What a launch loads. The time that it takes is for `umpire bench --app`."""

import os
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from companion.demo.simulate import random_setup
from companion.games import GAMES
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder

pytestmark = pytest.mark.slow

LAUNCH = """
import signal, sys
from companion.cli.main import main
from hw.watchdog import Watchdog

def print_the_modules_and_stop(*_):
    print(*sys.modules)
    signal.raise_signal(signal.SIGTERM)

Watchdog.feed = print_the_modules_and_stop
main(["play", "--camera", "none"])
"""


def test_a_launch_into_a_game_loads_no_other_game_or_screen(data):
    with closing(Station(DataFolder(data), "none", Random(0), threaded=False)) as station:
        station.start(random_setup(GAMES["mecha"], Random(0)))
    environment = os.environ | {"UMPIRE_DATA": str(data)}
    modules = subprocess.check_output([sys.executable, "-c", LAUNCH], env=environment, text=True, timeout=120)

    def loaded_from(package):
        inside = (name for name in modules.split() if name.startswith(f"{package}."))
        return {name.removeprefix(f"{package}.").split(".")[0] for name in inside}

    # The first screen lies under the game's, and is not drawn until the game is left.
    assert loaded_from("companion.ui.screens") == {"home", "play"}
    assert loaded_from("companion.games") == {"mecha"}
    assert "blogbots" not in loaded_from("companion.play")
