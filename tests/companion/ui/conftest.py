import os
from pathlib import Path

import pytest

from companion.play.upkeep.logs import log_to_file
from companion.ui import display

os.environ["SDL_VIDEODRIVER"] = "offscreen"
display.prepare(tuple(map(int, os.environ.get("UMPIRE_TEST_SIZE", "800x480").split("x"))))


@pytest.fixture
def drive():
    from companion.demo.driver import Driver

    drivers = []

    def start(station, **more):
        log_to_file(station.folder.log)
        drivers.append(Driver(station, **more))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()
        driver.station.close()


@pytest.fixture
def look():
    """Fails on clipped text, overlap or a small target, and saves the screen to $UMPIRE_TEST_SHOTS if set."""
    from tests.companion.ui.layout import faults

    def check(driver, name):
        driver.frames(3)
        if folder := os.environ.get("UMPIRE_TEST_SHOTS"):
            driver.screenshot(Path(folder) / f"{name}.png")
        assert list(faults(driver.widgets())) == [], name

    return check
