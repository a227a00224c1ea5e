"""A USB camera, through OpenCV and Video4Linux."""

from pathlib import Path

import cv2

from hw.camera import CameraError, Frame, Held, Size

V4L_DEVICES = Path("/sys/class/video4linux")
MANUAL_EXPOSURE, AUTO_EXPOSURE = 1, 3
HELD = {"usb_focus": cv2.CAP_PROP_FOCUS, "usb_exposure": cv2.CAP_PROP_EXPOSURE}


def usb_cameras(devices: Path = V4L_DEVICES) -> list[int]:
    """Their device numbers. A Pi lists its codecs as video devices too."""
    nodes = [node for node in devices.glob("video*") if "/usb" in str(node.resolve())]
    return sorted(int(node.name.removeprefix("video")) for node in nodes)


class UsbCamera:
    def __init__(self, number: int, size: Size | None = None, fps: float = 15) -> None:
        self._name = f"USB camera {number}"
        self._capture = cv2.VideoCapture(number, cv2.CAP_V4L2)
        if not self._capture.isOpened():
            raise CameraError(f"{self._name} will not open; check that it is plugged in and not in use")
        width, height = size or (2560, 1440)
        # Uncompressed frames of this size would not fit through USB 2. The driver picks the nearest size.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        self._capture.set(cv2.CAP_PROP_FPS, fps)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)

    def read(self) -> Frame:
        got, frame = self._capture.read()
        if not got:
            raise CameraError(f"{self._name} has stopped sending pictures; check its cable")
        return cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)

    def hold(self, settings: Held) -> None:
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, "usb_focus" not in settings)
        self._capture.set(
            cv2.CAP_PROP_AUTO_EXPOSURE, MANUAL_EXPOSURE if "usb_exposure" in settings else AUTO_EXPOSURE
        )
        for name, control in HELD.items():
            if name in settings:
                self._capture.set(control, settings[name])

    def lock(self) -> Held:
        held = {name: value for name, control in HELD.items() if (value := self._capture.get(control)) >= 0}
        self.hold(held)
        return held

    def close(self) -> None:
        self._capture.release()
