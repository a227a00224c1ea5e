"""What can be checked on Linux of how the code fares on Windows. `./check` type-checks it for Windows too."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

WITHOUT_UNIX = """
import pkgutil, sys
from importlib import import_module

# These libraries choose by the system that they are really on.
import gpiozero, portalocker, psutil, subprocess, typer
from companion.ui import display

display.prepare(None)
import kivy.base

for name in ("fcntl", "grp", "pwd", "resource", "termios"):
    sys.modules[name] = None
for package in ("calibration", "companion", "hw", "vision"):
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        if not module.name.startswith("calibration.dice_training."):  # It needs the `train` extra.
            import_module(module.name)
import_module("companion.cli.main").main(["--help"])
"""


def test_every_module_loads_without_those_that_only_unix_has(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    run = subprocess.run([sys.executable, "-c", WITHOUT_UNIX], capture_output=True, text=True)
    assert (run.returncode, run.stdout[:13]) == (0, "Usage: umpire"), run.stderr
