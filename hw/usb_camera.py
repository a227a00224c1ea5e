"""A USB or built-in camera on Linux, through OpenCV and Video4Linux."""

from contextlib import suppress
from pathlib import Path

import cv2

from hw.camera import CameraError, Frame, Held, Size
from hw.usb_locking import brightness, exposures, matching_exposure, matching_focus, sharpness

V4L_DEVICES = Path("/sys/class/video4linux")
MANUAL_EXPOSURE = 1
AUTOMATIC_EXPOSURES = (3, 0)
"""Most cameras have only aperture priority, and a few have only the fully automatic mode."""
HELD = {"usb_focus": cv2.CAP_PROP_FOCUS, "usb_exposure": cv2.CAP_PROP_EXPOSURE, "usb_gain": cv2.CAP_PROP_GAIN}
BEYOND_ANY_FOCUS = 32767
DEFAULT_SIZE = (2560, 1440)
READ_TRIES = 3
SETTLING_FRAMES = 5
"""Two pictures wait in the driver, and the sensor and the lens take a few more to obey."""


def usb_cameras(devices: Path = V4L_DEVICES) -> list[int]:
    """Their device numbers. A Pi lists its codecs as video devices too."""
    nodes = [node for node in devices.glob("video*") if "/usb" in str(node.resolve())]
    return sorted(int(node.name.removeprefix("video")) for node in nodes if not _is_extra(node))


def _is_extra(node: Path) -> bool:
    """A camera's first node gives its pictures. The next gives only metadata."""
    try:
        return (node / "index").read_text(encoding="ascii").strip() != "0"
    except OSError:
        return False


def _why_not_open(number: int) -> str:
    if _is_extra(V4L_DEVICES / f"video{number}") and (cameras := usb_cameras(V4L_DEVICES)):
        return f"usb:{number} is a device that gives no pictures; try usb:{cameras[0]}"
    return f"USB camera {number} will not open; check that it is plugged in and not in use"


def read_colour(capture: cv2.VideoCapture, name: str) -> Frame:
    for _ in range(READ_TRIES):
        with suppress(cv2.error):  # A camera sends an empty or broken JPEG now and then.
            got, frame = capture.read()
            if got:
                return frame
    raise CameraError(f"{name} has stopped sending pictures; check its cable")


class UsbCamera:
    def __init__(self, number: int, size: Size | None = None, fps: float = 15, mains_hz: int = 50) -> None:
        self._colour: Frame | None = None
        self._name = f"USB camera {number}"
        self._exposures = exposures(fps, mains_hz)
        self._capture = cv2.VideoCapture(number, cv2.CAP_V4L2)
        if not self._capture.isOpened():
            raise CameraError(_why_not_open(number))
        width, height = size or DEFAULT_SIZE
        # Uncompressed frames of this size would not fit through USB 2. The driver picks the nearest size.
        self._set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._set(cv2.CAP_PROP_FRAME_WIDTH, width)
        self._set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        self._set(cv2.CAP_PROP_FPS, fps)
        self._set(cv2.CAP_PROP_BUFFERSIZE, 2)

    def _set(self, control: int, value: float) -> bool:
        """Whether the camera took it. OpenCV raises on a bool, which type checkers pass as a float."""
        return self._capture.set(control, float(value))

    def read(self) -> Frame:
        self._colour = read_colour(self._capture, self._name)
        return cv2.cvtColor(self._colour, cv2.COLOR_BGR2GRAY)

    def in_colour(self) -> Frame | None:
        return self._colour

    def hold(self, settings: Held) -> None:
        self._set(cv2.CAP_PROP_AUTOFOCUS, "usb_focus" not in settings)
        for mode in (MANUAL_EXPOSURE,) if "usb_exposure" in settings else AUTOMATIC_EXPOSURES:
            if self._set(cv2.CAP_PROP_AUTO_EXPOSURE, mode):
                break
        for name, control in HELD.items():
            if name in settings:
                self._set(control, settings[name])

    def lock(self) -> Held:
        """Whatever cannot be matched to the automatic picture stays automatic."""
        self.hold({})
        automatic = self._settled()
        held = self._lock_focus(automatic)
        self.hold(held)
        held |= self._lock_exposure(automatic)
        self.hold(held)
        return held

    def _lock_focus(self, automatic: Frame) -> Held:
        stated = self._capture.get(cv2.CAP_PROP_FOCUS)
        self._set(cv2.CAP_PROP_AUTOFOCUS, 0)
        if stated < 0 or not self._set(cv2.CAP_PROP_FOCUS, stated):
            return {}
        focus = matching_focus(
            sharpness(automatic),
            stated,
            lambda value: sharpness(self._settled_at(cv2.CAP_PROP_FOCUS, value)),
            self._nearest_focus,
        )
        return {} if focus is None else {"usb_focus": focus}

    def _nearest_focus(self) -> float:
        """OpenCV does not give a control's range, but the driver clamps a value to it."""
        self._set(cv2.CAP_PROP_FOCUS, BEYOND_ANY_FOCUS)
        return self._capture.get(cv2.CAP_PROP_FOCUS)

    def _lock_exposure(self, automatic: Frame) -> Held:
        manual = self._set(cv2.CAP_PROP_AUTO_EXPOSURE, MANUAL_EXPOSURE)
        if not manual or self._capture.get(cv2.CAP_PROP_EXPOSURE) < 0:
            return {}
        # The gain may be stale too. Setting it makes it true, and the exposure is found to suit it.
        gain = self._capture.get(cv2.CAP_PROP_GAIN)
        held = {"usb_gain": gain} if gain >= 0 and self._set(cv2.CAP_PROP_GAIN, gain) else {}
        exposure = matching_exposure(
            brightness(automatic),
            self._exposures,
            lambda value: brightness(self._settled_at(cv2.CAP_PROP_EXPOSURE, value)),
        )
        return {} if exposure is None else held | {"usb_exposure": exposure}

    def _settled_at(self, control: int, value: float) -> Frame:
        self._set(control, value)
        return self._settled()

    def _settled(self) -> Frame:
        for _ in range(SETTLING_FRAMES):
            self.read()
        return self.read()

    def close(self) -> None:
        self._capture.release()
