"""Finding a screen and configuring Kivy, which must happen before Kivy opens its window."""

import logging
import os
import re
import sys
import time
from logging.handlers import BufferingHandler
from pathlib import Path

from hw import screens

NO_DISPLAY = (
    "there is no display to open the app on. These commands work without one: "
    "umpire tour, simulate, judge, doctor, roster, map, kit, calibrate, measure, track and bench."
)
TOUCH_WAIT_S = 5.0
ANYWHERE_ON_DISPLAY = 0x1FFF0000
"""SDL_WINDOWPOS_UNDEFINED_DISPLAY(0). With a display's number added, it selects that display."""
ADVICE = {
    "offscreen": "If OpenGL is missing, run `sudo apt install libgl1 libegl1 libgl1-mesa-dri`.",
    "kmsdrm": "Stop any desktop or other copy of the app, and join the video and render groups.",
}
PROVIDER_ERROR = re.compile(r"^sdl2 - \w+: (?:b(['\"]))?(.*?)\1?$", re.MULTILINE)
"""In Kivy's log, the line that quotes SDL's error. A traceback follows it."""


class DisplayError(Exception):
    """The app has nowhere to draw."""


def video_driver() -> str | None:
    """SDL's driver for this machine's screen: empty for its own choice, None if there is no screen.

    Left to choose on Linux, SDL would open an invisible window and look healthy.
    """
    if os.environ.get("SDL_VIDEODRIVER") or sys.platform != "linux":
        return os.environ.get("SDL_VIDEODRIVER", "")
    if os.environ.get("DISPLAY"):
        return "x11"
    if os.environ.get("WAYLAND_DISPLAY"):
        return "wayland"
    return "kmsdrm" if screens.connected_output() else None


def _touchscreen(output: screens.Output) -> Path | None:
    """Finds the touch device. At boot, a panel's can appear a little after its picture, and is waited for."""
    until_s = time.monotonic() + (TOUCH_WAIT_S if output.is_panel else 0)
    while True:
        device = screens.touchscreen()
        if (device and os.access(device, os.R_OK)) or time.monotonic() >= until_s:
            return device
        time.sleep(0.1)


def rotation_for(setting: int | str, portrait: bool) -> int:
    if isinstance(setting, int):
        return setting
    return 90 if portrait else 0


def window_settings(
    driver: str, size: tuple[int, int] | None, rotation: int | str
) -> tuple[dict[str, object], dict[str, str]]:
    """Kivy's graphics settings, and its one source of touches: two would double each touch."""
    width, height = size or (800, 480)
    graphics: dict[str, object] = {"width": width, "height": height, "resizable": 0}
    touches = {"mouse": "mouse,disable_multitouch"}
    if driver == "kmsdrm":
        if (output := screens.connected_output()) is None:
            raise DisplayError(NO_DISPLAY)  # At boot, the service is started again until there is one.
        # SDL cannot find a Pi 5's panel unless it is told the card.
        os.environ.setdefault("SDL_KMSDRM_DEVICE_INDEX", str(output.card))
        width, height = output.size or (width, height)
        graphics |= {"width": width, "height": height, "fullscreen": "auto", "vsync": 1}
        # Kivy has no setting for the display, but it hands the window's position to SDL.
        place = ANYWHERE_ON_DISPLAY + screens.display_number(output)
        graphics |= {"position": "custom", "left": place, "top": place}
        # With no desktop, SDL turns no touch into a mouse click, so Kivy reads the device itself.
        if device := _touchscreen(output):
            touches = {"touch": f"mtdev,{device}"}
            graphics["show_cursor"] = 0
    return graphics | {"rotation": rotation_for(rotation, width < height)}, touches


def prepare(size: tuple[int, int] | None, unseen_will_do: bool = False, rotation: int | str = "auto") -> bool:
    """Opens the window, and returns whether anyone can see it."""
    driver = video_driver()
    if driver is None and not unseen_will_do:
        raise DisplayError(NO_DISPLAY)
    if driver != "":
        os.environ["SDL_VIDEODRIVER"] = driver = driver or "offscreen"
    os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
    os.environ.setdefault("KIVY_WINDOW", "sdl2")
    logging.getLogger("kivy").addHandler(logging.NullHandler())
    graphics, touches = window_settings(driver, size, rotation)
    from kivy.config import Config

    for key, value in graphics.items():
        Config.set("graphics", key, value)
    Config.set("kivy", "exit_on_escape", 0)
    Config.remove_section("input")
    Config.add_section("input")
    Config.setall("input", touches)
    _open_window(driver)
    return driver not in ("offscreen", "dummy")


def _open_window(driver: str) -> None:
    """Opens the window by importing it. Kivy only logs why it could not, so its log is read."""
    complaints = BufferingHandler(capacity=100)
    complaints.setLevel(logging.CRITICAL)
    logging.getLogger("kivy").addHandler(complaints)
    try:
        from kivy.core.window import Window
    except SystemExit:  # Kivy exits when OpenGL is too old.
        Window = None
    finally:
        logging.getLogger("kivy").removeHandler(complaints)
    if Window is None:
        reason = _reason([record.getMessage() for record in complaints.buffer])
        raise DisplayError(f"the window cannot be opened: {reason}. {ADVICE.get(driver, '')}".strip())


def _reason(complaints: list[str]) -> str:
    """Kivy's first complaint, on one line and without its traceback."""
    complaint = complaints[0] if complaints else "Kivy gave no reason"
    error = PROVIDER_ERROR.search(complaint)
    return " ".join((error[2] if error else complaint).split()).rstrip(".")
