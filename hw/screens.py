"""What the kernel says of displays and touchscreens, for running with no desktop."""

import os
import struct
import sys
from dataclasses import dataclass
from pathlib import Path

DRM, INPUT = Path("/sys/class/drm"), Path("/sys/class/input")
ABS_MT_POSITION_X = 0x35


@dataclass(frozen=True)
class Output:
    card: int
    connector: str
    size: tuple[int, int] | None
    connector_id: int
    """The kernel lists a card's connectors in this order. Older kernels do not give it, and it is then 0."""

    @property
    def is_panel(self) -> bool:
        return self.connector.startswith("DSI")

    @property
    def portrait(self) -> bool:
        """Touch Display 2 is built upright."""
        return self.size is not None and self.size[0] < self.size[1]


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="ascii").strip()
    except OSError:
        return ""


def has_desktop() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _connected_outputs() -> list[Output]:
    """A writeback connector draws into memory, so it is left out."""
    outputs = []
    for folder in sorted(DRM.glob("card*-*")):
        if _read(folder / "status") == "connected" and "Writeback" not in folder.name:
            card, connector = folder.name.removeprefix("card").split("-", 1)
            width, _, height = _read(folder / "modes").partition("\n")[0].rstrip("i").partition("x")
            size = (int(width), int(height)) if width.isdecimal() and height.isdecimal() else None
            outputs.append(Output(int(card), connector, size, int(_read(folder / "connector_id") or 0)))
    return outputs


def connected_output() -> Output | None:
    """A touch panel before a monitor. Card numbers change between boots, so they are never stored."""
    return max(_connected_outputs(), key=lambda output: output.is_panel, default=None)


def display_number(output: Output) -> int:
    """SDL's number for that output. It counts the card's connected outputs that have a mode, in order.

    A Pi 4 has HDMI and the panel on one card, whose driver makes the panel's connector after the others.
    """
    others = [other for other in _connected_outputs() if other.card == output.card and other.size]
    return sum(_order(other) < _order(output) for other in others)


def _order(output: Output) -> tuple[int, bool, str]:
    return output.connector_id, output.is_panel, output.connector


def touchscreen() -> Path | None:
    """The device of the first multi-touch screen."""
    for event in sorted(INPUT.glob("event*")):
        words = _read(event / "device/capabilities/abs").split()[::-1]
        axes = sum(int(word, 16) << (8 * struct.calcsize("l") * n) for n, word in enumerate(words))
        if axes >> ABS_MT_POSITION_X & 1:
            return Path("/dev/input") / event.name
    return None
