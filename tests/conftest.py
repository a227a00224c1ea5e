import gc
import json
import logging
import os
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import Mock

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Smoothing edges is slow in software, and matters only if the screens are kept to be looked at.
os.environ.setdefault("KCFG_GRAPHICS_MULTISAMPLES", "2" if os.environ.get("UMPIRE_TEST_SHOTS") else "0")

import pytest
from hypothesis import settings

from companion.cli.main import main
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import Settings
from tests.streams import Phone

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")
SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session", autouse=True)
def seldom_collect():
    """Left alone, the collector spends a fifth of the run walking every module and long game's log."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 5, 5)
    with pytest.MonkeyPatch.context() as patch:
        # Opening a game would thaw and walk it all. The tours, in their own processes, still do.
        patch.setattr("companion.play.upkeep.memory.gc", Mock(gc))
        yield


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """No test touches the user's own data folder."""
    monkeypatch.setenv("UMPIRE_DATA", str(tmp_path / "data"))
    handlers = logging.root.handlers[:]
    yield tmp_path / "data"
    logging.root.handlers[:] = handlers


@pytest.fixture(autouse=True)
def by_pressing(request, monkeypatch):
    """Unless a test is marked hands_free, a folder with no settings waits for a press at every step."""
    load = DataFolder.load_settings
    pressing = Settings(hands_free=False, dice="tapped")
    if not request.node.get_closest_marker("hands_free"):
        monkeypatch.setattr(
            DataFolder, "load_settings", lambda own: load(own) if own.settings.exists() else pressing
        )


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the reference pictures are not at ../shared")
    return SHARED


@pytest.fixture
def phone():
    """Starts cameras on loopback, and stops them afterwards."""
    with ExitStack() as running:
        yield lambda *arguments, **more: running.enter_context(Phone(*arguments, **more))


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        assert self.code == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def complaint(self):
        assert self.code != 0
        assert self.out == ""
        assert len(self.err.splitlines()) == 1, self.err
        return self.err


@pytest.fixture
def umpire(capfd):
    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Run(stopped.value.code, *capfd.readouterr())

    return run
