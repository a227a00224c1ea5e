"""Cameras on macOS and Windows, with a video file for the device. Nothing here has touched hardware."""

import sys
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.play.tracking.camera_source import find_camera, open_camera
from companion.play.userdata.settings import Settings
from hw.camera import CameraError

RealCapture = cv2.VideoCapture
BACKENDS = {"darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_DSHOW}


@pytest.fixture(params=BACKENDS)
def cameras(request, tmp_path, monkeypatch):
    """The numbers of the cameras that are plugged in. Only the system's own backend lists or opens them."""
    numbers = []
    clip = str(tmp_path / "clip.avi")
    video = cv2.VideoWriter(clip, cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    video.write(np.full((48, 64, 3), 90, np.uint8))
    video.release()

    def enumerate_cameras(apiPreference):
        if apiPreference != BACKENDS[request.param]:
            raise NotImplementedError(f"Unsupported backend: {apiPreference}!")
        return [SimpleNamespace(index=number) for number in numbers]

    def capture(number, backend):
        return (
            RealCapture(clip) if number in numbers and backend == BACKENDS[request.param] else RealCapture()
        )

    monkeypatch.setitem(sys.modules, "picamera2", None)
    monkeypatch.setitem(
        sys.modules, "cv2_enumerate_cameras", SimpleNamespace(enumerate_cameras=enumerate_cameras)
    )
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    monkeypatch.setattr(sys, "platform", request.param)
    return numbers


def test_the_first_camera_is_found_and_gives_grey_pictures_until_it_stops(cameras):
    assert find_camera() is None
    cameras += [0, 1]
    assert find_camera() == "usb:0"
    with closing(open_camera("auto", None, Settings())) as camera:
        frame = camera.read()
        assert (frame.shape, frame.mean()) == ((48, 64), pytest.approx(90, abs=3))
        assert camera.in_colour().shape == (48, 64, 3)
        assert camera.lock() == {}
        with pytest.raises(CameraError, match="camera 0 has stopped"):
            camera.read()


def test_a_camera_that_will_not_open_points_to_the_privacy_settings(cameras):
    with pytest.raises(CameraError, match=r"camera 1 will not open.*privacy"):
        open_camera("usb:1", None, Settings())
