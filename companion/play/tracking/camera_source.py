"""Choosing and opening a camera. A source is what `--camera` takes: a `Source`, usb:N, a URL or a file."""

import os
import re
import sys
from enum import StrEnum
from pathlib import Path

from companion.play.tracking.camera_thread import FPS
from companion.play.userdata.settings import Settings
from companion.store.pictures import load_picture
from hw.address import Address, looks_like_address, parse_address
from hw.camera import Camera, CameraError, Size
from hw.desktop_camera import DesktopCamera, desktop_cameras
from hw.pi_camera import PiCamera, pi_camera_present
from hw.recordings import open_recording
from hw.stream_camera import StreamCamera
from hw.usb_camera import UsbCamera, usb_cameras
from vision.table.rig import Rig


class Source(StrEnum):
    """The sources that are named by a word."""

    AUTO = "auto"
    PI = "pi"
    SIMULATED = "sim"
    TOUCH_ONLY = "none"


def is_real_camera(source: str) -> bool:
    return source not in (Source.SIMULATED, Source.TOUCH_ONLY)


def find_camera() -> str | None:
    """The source of the camera that is plugged in, if there is one."""
    if pi_camera_present():
        return Source.PI
    numbers = usb_cameras() if sys.platform == "linux" else desktop_cameras()
    return f"usb:{numbers[0]}" if numbers else None


def chosen_camera(source: str, settings: Settings) -> str | None:
    """What a source stands for. For `auto` that is a remembered phone, or else whatever is plugged in."""
    return (settings.phone or find_camera()) if source == Source.AUTO else source


def address_in(source: str) -> Address | None:
    """The stream that a source or a clip's name means, if it means one."""
    is_stream = looks_like_address(source) and not re.fullmatch(r"usb:\d+", source)
    return parse_address(source) if is_stream and not os.path.lexists(source) else None


def open_camera(source: str, rig: Rig | None, settings: Settings) -> Camera:
    """Opens a real camera or a recording, with the picture size, focus and exposure of the rig."""
    chosen = chosen_camera(source, settings)
    if not chosen:
        raise CameraError("no camera was found; check its cable, which may need a restart")
    camera = _open(chosen, (rig.lens.width, rig.lens.height) if rig else None, settings)
    try:
        camera.hold(rig.camera if rig else {})
    except BaseException:
        camera.close()
        raise
    return camera


def _open(source: str, size: Size | None, settings: Settings) -> Camera:
    if address := address_in(source):
        return StreamCamera(address)
    if source == Source.PI:
        wanted = size if settings.picture == "auto" else None
        return PiCamera(wanted, FPS, settings.mains_hz, settings.picture == "full")
    if not source.startswith("usb:"):
        return open_recording(Path(source), load_picture)
    number = int(source.removeprefix("usb:"))
    if sys.platform == "linux":
        return UsbCamera(number, size, FPS, settings.mains_hz)
    return DesktopCamera(number, size, FPS)


def check_source(source: str) -> None:
    """Refuses a source that can never work. A camera that is only unplugged may come back."""
    if address_in(source) or source in tuple(Source):
        return
    if not source.startswith("usb:"):
        open_recording(Path(source), load_picture).close()
    elif not re.fullmatch(r"usb:\d{1,3}", source):
        raise CameraError(f"--camera {source}: expected a number, as in usb:0")
