"""What every source of frames looks like."""

from typing import Any, Protocol

from numpy.typing import NDArray

Frame = NDArray[Any]
"""An 8-bit grey picture, rows by columns."""
Held = dict[str, float]
"""A camera's locked focus and exposure, in its own terms. Empty means that it chooses for itself."""
FOCUS_SETTINGS = ("lens_position", "usb_focus")
Size = tuple[int, int]


class CameraError(Exception):
    """A camera is missing or has stopped. The message says what to check."""


class Camera(Protocol):
    def read(self) -> Frame | None:
        """The next frame, or None at the end of a recording."""

    def in_colour(self) -> Frame | None:
        """The last frame again, as blue, green and red, or None if the source has no colour."""

    def hold(self, settings: Held) -> None:
        """Goes back to locked settings, or with none to automatic ones."""

    def lock(self) -> Held:
        """Keeps the present focus and exposure, and returns them."""

    def close(self) -> None: ...


class Unadjustable:
    """For sources with nothing to focus or expose."""

    def in_colour(self) -> Frame | None:
        return None

    def hold(self, settings: Held) -> None:
        pass

    def lock(self) -> Held:
        return {}

    def close(self) -> None:
        pass
