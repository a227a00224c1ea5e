"""A USB or built-in camera on macOS or Windows, through OpenCV."""

import sys

import cv2

from hw.camera import CameraError, Frame, Size, Unadjustable
from hw.usb_camera import DEFAULT_SIZE, read_colour


def _backend() -> int:
    """On Windows, OpenCV's other backend can take many seconds to open a camera."""
    return cv2.CAP_DSHOW if sys.platform == "win32" else cv2.CAP_AVFOUNDATION


def desktop_cameras() -> list[int]:
    """Their numbers. Listing them opens none, so no camera's lamp lights."""
    from cv2_enumerate_cameras import enumerate_cameras  # It is not installed on Linux.

    return [camera.index for camera in enumerate_cameras(_backend())]


class DesktopCamera(Unadjustable):
    """It leaves focus and exposure automatic.

    OpenCV has no such controls on macOS, and on Windows their values mean other things than on Linux.
    """

    def __init__(self, number: int, size: Size | None = None, fps: float = 15) -> None:
        self._colour: Frame | None = None
        self._name = f"camera {number}"
        self._capture = cv2.VideoCapture(number, _backend())
        if not self._capture.isOpened():
            raise CameraError(
                f"{self._name} will not open; check that it is free, and allowed in the privacy settings"
            )
        width, height = size or DEFAULT_SIZE
        self._capture.set(cv2.CAP_PROP_FPS, fps)
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        # The format comes last, since DirectShow starts the camera again for each of the others.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))

    def read(self) -> Frame:
        self._colour = read_colour(self._capture, self._name)
        return cv2.cvtColor(self._colour, cv2.COLOR_BGR2GRAY)

    def in_colour(self) -> Frame | None:
        return self._colour

    def close(self) -> None:
        self._capture.release()
