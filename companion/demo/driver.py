"""Works the app as a person would: by touches on its window, and presses of its buttons."""

import time
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics.opengl import (
    GL_RGBA,
    GL_SCISSOR_TEST,
    GL_UNSIGNED_BYTE,
    glDisable,
    glEnable,
    glReadPixels,
    glScissor,
)
from kivy.input.motionevent import MotionEvent
from PIL import Image

from companion.core.plane.geometry import Point
from companion.play.station import Station
from companion.play.tracking.camera_thread import FPS
from companion.store.writing import write_whole
from companion.ui.app import build
from companion.ui.navigation import ScreenName
from companion.ui.widgets.controls import Key

PATIENCE_FRAMES = 300


class Stuck(Exception):
    """The app did not do what was expected of it."""


class Finger(MotionEvent):
    """One touch on the window."""

    def __init__(self, at: Point) -> None:
        super().__init__("driver", id(self), at, is_touch=True, type_id="touch")

    def depack(self, at: Point) -> None:
        """Takes a place in the window, and reports it as a touchscreen does: unturned, from 0 to 1."""
        x = at[0] / (Window.width - 1)
        y = at[1] / (Window.height - 1)
        self.sx, self.sy = {0: (x, y), 90: (1 - y, x), 180: (1 - x, 1 - y), 270: (y, 1 - x)}[Window.rotation]
        self.profile = ["pos"]
        super().depack(at)


def stroke(path: Sequence[Point]) -> None:
    """Puts a finger on the window, draws it through some points and lifts it, all within one frame."""
    finger = Finger(path[0])
    EventLoop.post_dispatch_input("begin", finger)
    for point in path[1:]:
        finger.move(point)
        EventLoop.post_dispatch_input("update", finger)
    EventLoop.post_dispatch_input("end", finger)


def _keep_camera_time() -> None:
    """Makes each tick of Kivy's clock one camera frame long, with no sleep, however fast the machine is."""
    Clock.time = lambda: Clock.get_time() + 1 / FPS
    Clock._max_fps = 0


class Driver:
    """Opens the app and works it. The station must not be threaded: each frame takes one from the camera."""

    def __init__(self, station: Station, frame_s: float = 0.0, resume: bool = False) -> None:
        self.station = station
        self._frame_s = frame_s
        self.expects_faults = False
        self.pace_s = 0.0
        """How long to wait before each touch or press, so that it can be watched."""
        self.each_frame: Callable[[], None] = lambda: None
        self.nudges = 0
        """How often the screen has begun to say that a piece was nudged."""
        self._nudged = False
        if not frame_s:
            _keep_camera_time()
        self.shell = build(station, resume)
        Window.add_widget(self.shell)
        EventLoop.ensure_window()
        self.frames(2)

    def frames(self, count: int = 1) -> None:
        for _ in range(count):
            if camera_thread := self.station.tracking.camera_thread:
                camera_thread.step()
            if self._frame_s:
                EventLoop.idle()
                time.sleep(self._frame_s)
            else:
                # With nobody watching, only the frame before each touch or press is painted.
                Clock.tick()
                Clock.tick_draw()
            self.each_frame()
            nudged = bool(self.station.referee and self.station.referee.now.nudge)
            if nudged and not self._nudged:
                self.nudges += 1
            self._nudged = nudged
            if self.shell.screen.name == ScreenName.FAULT and not self.expects_faults:
                raise Stuck(f"the app failed; see {self.station.folder.log}")

    def until(self, done: Callable[[], object], what: str) -> None:
        for _ in range(PATIENCE_FRAMES):
            if done():
                return
            self.frames()
        raise Stuck(f"gave up waiting for {what} on the {self.shell.screen.name} screen")

    def widgets(self) -> Iterator[Any]:
        """Everything that can be seen and touched now."""
        yield from (self.shell.dialog or self.shell.screen).walk(restrict=True)

    def button(self, label: str, detail: str | None = None) -> Key | None:
        buttons = (w for w in self.widgets() if isinstance(w, Key) and w.act)
        return next((b for b in buttons if b.label == label and detail in (None, b.detail)), None)

    def tap(self, target: Any) -> None:
        """Taps a widget, or the button with that label."""
        if isinstance(target, str):
            label = target
            self.until(lambda: self.button(label), f"a {label!r} button")
            self.frames()
            target = self.button(label)
        self.drag([target.to_window(*target.center)])

    def pick(self, label: str, detail: str) -> None:
        """Taps one of a question's choices, turning its pages if need be."""
        for _ in range(PATIENCE_FRAMES):
            more = next(
                (w for w in self.widgets() if isinstance(w, Key) and w.label.startswith("More ")), None
            )
            wanted = self.button(label, detail)
            self.tap(wanted or more or label)
            if wanted or not more:
                return
        raise Stuck(f"found no {label!r} choice")

    def pause(self) -> None:
        """Waits for the pace that was asked for. The game's own clock stands still meanwhile."""
        self.paint()
        time.sleep(self.pace_s)

    def drag(self, path: Sequence[Point]) -> None:
        self.pause()
        stroke(path)
        self.frames(2)

    def press(self, button: str) -> None:
        self.pause()
        self.station.buttons.panel.press(button)
        self.frames(2)

    def paint(self) -> None:
        """Draws a frame. With nobody watching, no pixel is filled, since that is the slow part."""
        if not self._frame_s:
            glScissor(0, 0, 0, 0)
            glEnable(GL_SCISSOR_TEST)
        try:
            EventLoop.idle()
        finally:
            glDisable(GL_SCISSOR_TEST)

    def picture(self) -> Image.Image:
        """The screen as it is now, the right way up."""
        self.paint()
        Window.dispatch("on_draw")
        pixels = glReadPixels(0, 0, *Window.system_size, GL_RGBA, GL_UNSIGNED_BYTE)
        picture = Image.frombytes("RGBA", tuple(Window.system_size), pixels).convert("RGB")
        return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM).rotate(-Window.rotation, expand=True)

    def screenshot(self, path: Path) -> None:
        self.frames(2)
        png = BytesIO()
        self.picture().save(png, "PNG", compress_level=1)
        write_whole(path, png.getvalue())

    def close(self) -> None:
        self.shell.close()
        Window.remove_widget(self.shell)
