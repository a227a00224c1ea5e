"""Every call goes to a real `VideoCapture`, which checks its arguments. Nothing here has touched hardware."""

import cv2
import numpy as np
import pytest

from companion.play.tracking.camera_source import open_camera
from companion.play.userdata.settings import Settings
from hw import usb_camera
from hw.camera import CameraError
from hw.usb_camera import UsbCamera, usb_cameras
from hw.usb_locking import brightness, sharpness

RealCapture = cv2.VideoCapture
SCENE = np.kron(np.random.default_rng(0).uniform(0.1, 0.5, (15, 20)), np.ones((8, 8)))
STALE = {cv2.CAP_PROP_EXPOSURE: 156, cv2.CAP_PROP_FOCUS: 0, cv2.CAP_PROP_GAIN: 64}


class Webcam:
    """Behaves as UVC cameras are reported to: stale values while automatic, and pictures that lag."""

    def __init__(self, right_exposure=400, right_focus=90, lacks=(), automatic_mode=3):
        self.right_exposure = right_exposure
        self.right_focus = right_focus
        self.automatic_mode = automatic_mode
        modes = {cv2.CAP_PROP_AUTOFOCUS: 1, cv2.CAP_PROP_AUTO_EXPOSURE: automatic_mode}
        self.controls = {control: value for control, value in (STALE | modes).items() if control not in lacks}
        self._queued = [self.picture()] * 3

    def isOpened(self):
        return True

    def is_automatic(self, control):
        if control == cv2.CAP_PROP_FOCUS:
            return self.controls.get(cv2.CAP_PROP_AUTOFOCUS, 1) == 1
        return control == cv2.CAP_PROP_EXPOSURE and self.controls.get(cv2.CAP_PROP_AUTO_EXPOSURE) != 1

    def set(self, control, value):
        RealCapture().set(control, value)
        no_such_mode = control == cv2.CAP_PROP_AUTO_EXPOSURE and value not in (1, self.automatic_mode)
        if control not in self.controls or self.is_automatic(control) or no_such_mode:
            return False
        self.controls[control] = min(round(value), 250 if control == cv2.CAP_PROP_FOCUS else 2047)
        return True

    def get(self, control):
        RealCapture().get(control)
        return float(self.controls.get(control, -1))

    def picture(self):
        exposure, focus = (
            right if self.is_automatic(control) else self.controls[control]
            for control, right in (
                (cv2.CAP_PROP_EXPOSURE, self.right_exposure),
                (cv2.CAP_PROP_FOCUS, self.right_focus),
            )
        )
        light = cv2.GaussianBlur(SCENE, (0, 0), 0.6 + abs(focus - self.right_focus) / 20)
        grey = 255 * np.minimum(light * exposure / self.right_exposure, 1) ** (1 / 2.2)
        return cv2.cvtColor(grey.astype(np.uint8), cv2.COLOR_GRAY2BGR)

    def read(self):
        self._queued.append(self.picture())
        return True, self._queued.pop(0)


@pytest.fixture
def plug(monkeypatch):
    def plug_in(capture):
        monkeypatch.setattr(cv2, "VideoCapture", lambda *_: capture)
        return capture

    return plug_in


@pytest.fixture
def devices(tmp_path, monkeypatch):
    nodes = (("video10", "platform/codec", 0), ("video2", "pci/usb1/1-1", 0), ("video3", "pci/usb1/1-1", 1))
    for name, bus, index in nodes:
        (tmp_path / bus / name).mkdir(parents=True)
        (tmp_path / bus / name / "index").write_text(f"{index}\n")
        (tmp_path / name).symlink_to(tmp_path / bus / name)
    monkeypatch.setattr(usb_camera, "V4L_DEVICES", tmp_path)
    return tmp_path


def test_the_app_opens_a_real_capture_reads_grey_frames_and_reports_unplugging(plug, tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "clip.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for _ in range(10):
        video.write(np.full((48, 64, 3), 90, np.uint8))
    video.release()
    capture = plug(RealCapture(str(tmp_path / "clip.avi")))
    camera = open_camera("usb:2", None, Settings())
    camera.hold({"usb_focus": 30, "usb_exposure": 200.0, "usb_gain": 0})
    assert camera.read() == pytest.approx(np.full((48, 64), 90), abs=3)
    assert camera.in_colour().shape == (48, 64, 3)
    assert camera.lock() == {}
    with pytest.raises(CameraError, match="USB camera 2 has stopped"):
        for _ in range(10):
            camera.read()
    camera.close()
    assert not capture.isOpened()


def test_codecs_and_metadata_nodes_are_not_taken_for_cameras(devices):
    assert usb_cameras(devices) == [2]


def test_a_device_that_will_not_open_says_why(plug, devices):
    plug(RealCapture())
    with pytest.raises(CameraError, match="usb:3 is a device that gives no pictures; try usb:2"):
        UsbCamera(3)
    with pytest.raises(CameraError, match="USB camera 2 will not open"):
        UsbCamera(2)


@pytest.mark.parametrize(
    ("mains_hz", "right_exposure", "locked"), [(50, 410, 400), (60, 410, 417), (50, 20, 19), (50, 700, 600)]
)
def test_locking_finds_the_exposure_in_use_as_whole_flickers(plug, mains_hz, right_exposure, locked):
    plug(Webcam(right_exposure))
    assert UsbCamera(0, mains_hz=mains_hz).lock()["usb_exposure"] == locked


@pytest.mark.parametrize("right_focus", [0, 17, 90, 243])
def test_what_was_locked_gives_the_same_picture_after_plugging_in_again(plug, right_focus):
    automatic = plug(Webcam(right_focus=right_focus)).picture()[..., 0].copy()
    held = UsbCamera(0).lock()
    again = plug(Webcam(right_focus=right_focus))
    UsbCamera(0).hold(held)
    assert not again.is_automatic(cv2.CAP_PROP_FOCUS)
    assert not again.is_automatic(cv2.CAP_PROP_EXPOSURE)
    assert held["usb_focus"] == pytest.approx(right_focus, abs=2)
    locked = again.picture()[..., 0].copy()
    assert brightness(locked) == pytest.approx(brightness(automatic), rel=0.02)
    assert sharpness(locked) == pytest.approx(sharpness(automatic), rel=0.1)


@pytest.mark.parametrize("automatic_mode", [0, 3])
def test_an_exposure_that_cannot_be_matched_stays_automatic(plug, automatic_mode):
    webcam = plug(Webcam(right_exposure=5000, automatic_mode=automatic_mode))
    assert set(UsbCamera(0).lock()) == {"usb_focus"}
    assert webcam.is_automatic(cv2.CAP_PROP_EXPOSURE)


def test_a_focus_that_cannot_be_matched_stays_automatic(plug):
    webcam = plug(Webcam(right_focus=400))
    assert set(UsbCamera(0).lock()) == {"usb_exposure", "usb_gain"}
    assert webcam.is_automatic(cv2.CAP_PROP_FOCUS)


def test_controls_that_a_camera_lacks_are_not_held(plug):
    plug(Webcam(lacks=(cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_GAIN)))
    assert UsbCamera(0).lock() == {"usb_exposure": 400}


def test_one_broken_frame_is_not_an_unplugged_camera(plug):
    webcam = plug(Webcam())
    reads = iter([lambda: cv2.imdecode(np.empty(0, np.uint8), 1), lambda: (False, None), webcam.read])
    webcam.read = lambda: next(reads)()
    assert UsbCamera(0).read().shape == SCENE.shape
