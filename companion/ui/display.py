"""Finding a screen and configuring Kivy, which must happen before Kivy opens its window."""

import logging
import os
import sys
from pathlib import Path

DRM = Path("/sys/class/drm")
NO_DISPLAY = (
    "there is no display to open the app on. These commands work without one: "
    "umpire tour, simulate, judge, kit, calibrate, measure, track and bench."
)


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
    return "kmsdrm" if any(s.read_text().strip() == "connected" for s in DRM.glob("card*-*/status")) else None


def prepare(size: tuple[int, int] | None, unseen_will_do: bool = False) -> bool:
    """Opens the window, and returns whether anyone can see it."""
    driver = video_driver()
    if driver is None and not unseen_will_do:
        raise DisplayError(NO_DISPLAY)
    if driver != "":
        os.environ["SDL_VIDEODRIVER"] = driver = driver or "offscreen"
    os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
    os.environ.setdefault("KIVY_WINDOW", "sdl2")
    logging.getLogger("kivy").addHandler(logging.NullHandler())
    from kivy.config import Config

    width, height = size or (800, 480)
    Config.setall("graphics", {"width": width, "height": height, "resizable": 0})
    if driver == "kmsdrm" and size is None:
        Config.set("graphics", "fullscreen", "auto")
    Config.set("kivy", "exit_on_escape", 0)
    # SDL reports touches itself, and a second provider would double each one.
    Config.remove_section("input")
    Config.add_section("input")
    Config.set("input", "mouse", "mouse,disable_multitouch")
    from kivy.core.window import Window

    if Window is None:
        if driver == "offscreen":
            raise DisplayError(
                "cannot draw: OpenGL is missing; run `sudo apt install libgl1 libegl1 libgl1-mesa-dri`"
            )
        raise DisplayError(NO_DISPLAY)
    return driver not in ("offscreen", "dummy")
