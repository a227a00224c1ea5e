import os
from pathlib import Path

import pytest

from companion.ui import display

os.environ["SDL_VIDEODRIVER"] = "offscreen"
display.prepare(tuple(map(int, os.environ.get("UMPIRE_TEST_SIZE", "800x480").split("x"))))


@pytest.fixture
def drive():
    from companion.ui.driver import Driver

    drivers = []

    def start(station, **more):
        drivers.append(Driver(station, **more))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()
        driver.station.close()


@pytest.fixture
def look():
    """Checks for clipping, overflow and small targets, and saves it to $UMPIRE_TEST_SHOTS if set."""
    from kivy.core.window import Window

    from companion.ui.theme import TARGET, px
    from companion.ui.widgets import Box, Tappable, Text

    def check(driver, name):
        driver.frames(3)
        if folder := os.environ.get("UMPIRE_TEST_SHOTS"):
            driver.screenshot(Path(folder) / f"{name}.png")
        for widget in driver.widgets():
            x, y = widget.to_window(*widget.pos)
            if isinstance(box := widget.parent, Box) and widget.height and getattr(widget, "text", True):
                spill = max(
                    box.x - widget.x, box.y - widget.y, widget.right - box.right, widget.top - box.top
                )
                assert spill <= 2, (name, getattr(widget, "text", widget))
            if isinstance(widget, Tappable):
                assert min(widget.size) >= px(TARGET) - 0.5, (name, getattr(widget, "label", widget))
                assert (
                    0 <= x <= Window.width - widget.width + 1 and 0 <= y <= Window.height - widget.height + 1
                )
            assert not (isinstance(widget, Text) and widget.is_shortened), (name, widget.text)

    return check
