"""A video, a folder of frames or one picture, standing in for a camera."""

import re
from collections.abc import Callable
from pathlib import Path

import cv2

from hw.camera import CameraError, Frame, Unadjustable

PICTURE_SUFFIXES = {".bmp", ".heic", ".heif", ".jpeg", ".jpg", ".pgm", ".png", ".tif", ".tiff", ".webp"}


def _in_counting_order(path: Path) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.name.lower())]


def pictures_in(folder: Path) -> list[Path]:
    """A folder's pictures in counting order, without its other files and macOS's hidden companions."""
    try:
        named = [path for path in folder.iterdir() if path.suffix.lower() in PICTURE_SUFFIXES]
        pictures = [path for path in named if path.is_file() and not path.name.startswith(".")]
    except OSError as error:
        raise CameraError(f"{folder}: cannot read the folder: {error.strerror}") from None
    if not pictures:
        raise CameraError(f"{folder}: the folder holds no pictures")
    return sorted(pictures, key=_in_counting_order)


class Stills(Unadjustable):
    fps: float | None = None

    def __init__(self, paths: list[Path], load: Callable[[Path], Frame]) -> None:
        self._paths, self._load = iter(paths), load

    def read(self) -> Frame | None:
        path = next(self._paths, None)
        return self._load(path) if path else None


class Video(Unadjustable):
    """A video's frames as the sensor saw them. A phone's rotation flag is ignored, as a photo's is."""

    def __init__(self, path: Path) -> None:
        self._capture = cv2.VideoCapture(str(path.resolve()))
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 0)
        if not self._capture.grab():
            raise CameraError(f"{path}: not a video that can be read")
        self._more = True
        self.fps = self._capture.get(cv2.CAP_PROP_FPS) or None

    def read(self) -> Frame | None:
        got, frame = self._capture.retrieve() if self._more else (False, None)
        self._more = self._capture.grab()
        return cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY) if got and frame is not None else None

    def close(self) -> None:
        self._capture.release()


def open_recording(path: Path, load: Callable[[Path], Frame]) -> Stills | Video:
    if not path.exists():
        raise CameraError(f"{path}: there is no such clip or folder")
    if not path.is_dir():
        return Stills([path], load) if path.suffix.lower() in PICTURE_SUFFIXES else Video(path)
    return Stills(pictures_in(path), load)
