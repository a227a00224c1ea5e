"""What the kernel says of displays and touchscreens, for running with no desktop."""

import struct
from dataclasses import dataclass
from pathlib import Path

DRM, INPUT = Path("/sys/class/drm"), Path("/sys/class/input")
ABS_MT_POSITION_X = 0x35


@dataclass(frozen=True)
class Output:
    card: int
    connector: str
    size: tuple[int, int] | None

    @property
    def is_panel(self) -> bool:
        return self.connector.startswith("DSI")

    @property
    def portrait(self) -> bool:
        """Touch Display 2 is built upright."""
        return self.size is not None and self.size[0] < self.size[1]


def _read(path: Path) -> str:
    try:
        return path.read_text().strip()
    except OSError:
        return ""


def connected_output() -> Output | None:
    """A touch panel before a monitor. Card numbers change between boots, so they are never stored."""
    outputs = []
    for folder in sorted(DRM.glob("card*-*")):
        if _read(folder / "status") == "connected":
            card, connector = folder.name.removeprefix("card").split("-", 1)
            width, _, height = _read(folder / "modes").partition("\n")[0].rstrip("i").partition("x")
            size = (int(width), int(height)) if width.isdecimal() and height.isdecimal() else None
            outputs.append(Output(int(card), connector, size))
    return max(outputs, key=lambda output: output.is_panel, default=None)


def touchscreen() -> Path | None:
    """The device of the first multi-touch screen."""
    for event in sorted(INPUT.glob("event*")):
        words = _read(event / "device/capabilities/abs").split()[::-1]
        axes = sum(int(word, 16) << (8 * struct.calcsize("l") * n) for n, word in enumerate(words))
        if axes >> ABS_MT_POSITION_X & 1:
            return Path("/dev/input") / event.name
    return None
