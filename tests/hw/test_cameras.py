"""The device code against the real libraries' signatures. Nothing here has touched hardware."""

import sys
from unittest.mock import MagicMock, create_autospec

import cv2
import numpy as np
import pytest

from companion.store.pictures import load_picture
from hw.camera import CameraError
from hw.pi_camera import PiCamera, full_field_mode, pi_camera_present
from hw.recordings import open_recording

PI_ONLY = "libcamera av simplejpeg piexif pidng pidng.camdefs pidng.core prctl videodev2 kms pykms"
PI_ONLY += " OpenEXR jsonschema"


def modes(*rows):
    return [{"size": size, "bit_depth": 10, "fps": fps, "crop_limits": crop} for size, fps, crop in rows]


MODULE_3 = modes(
    ((1536, 864), 120, (768, 432, 3072, 1728)),
    ((2304, 1296), 56, (0, 0, 4608, 2592)),
    ((4608, 2592), 14, (0, 0, 4608, 2592)),
)
MODULE_2 = modes(
    ((1920, 1080), 47, (680, 692, 1920, 1080)),
    ((1640, 1232), 41, (0, 0, 3280, 2464)),
    ((3280, 2464), 21, (0, 0, 3280, 2464)),
)

HQ = modes(
    ((1332, 990), 120, (696, 528, 2664, 1980)),
    ((2028, 1080), 50, (0, 440, 4056, 2160)),
    ((2028, 1520), 40, (0, 0, 4056, 3040)),
    ((4056, 3040), 10, (0, 0, 4056, 3040)),
)


@pytest.fixture
def picamera2(monkeypatch):
    for name in PI_ONLY.split():
        monkeypatch.setitem(sys.modules, name, MagicMock())
    module = pytest.importorskip("picamera2")
    for name in ("Picamera2", "MappedArray"):
        monkeypatch.setattr(module, name, create_autospec(getattr(module, name)))
    module.Picamera2.global_camera_info.return_value = [{"Id": "/base/soc/i2c0mux/imx708@1a"}]
    device = module.Picamera2.return_value
    device.sensor_modes, device.camera_controls = MODULE_3, {"AfMode": ()}
    device.captured_request.return_value = MagicMock()
    device.capture_metadata.return_value = {"ExposureTime": 23000, "AnalogueGain": 2.0, "LensPosition": 1.1}
    return module


def test_the_whole_sensor_is_always_used():
    assert full_field_mode(MODULE_3, None)["size"] == (2304, 1296)
    assert full_field_mode(MODULE_3, (4608, 2592))["size"] == (4608, 2592)
    assert full_field_mode(MODULE_2, (1920, 1080))["size"] == (1640, 1232)
    assert full_field_mode(MODULE_2, None, largest=True)["size"] == (3280, 2464)
    assert full_field_mode(HQ, None)["size"] == (2028, 1520)


def test_automatic_exposure_avoids_mains_flicker(picamera2):
    device = picamera2.Picamera2.return_value
    device.camera_controls = {"AeFlickerMode": ()}
    PiCamera(mains_hz=60).hold({})
    assert device.set_controls.call_args.args[0]["AeFlickerPeriod"] == 8333


def test_a_pi_frame_in_colour_allows_for_the_padding(picamera2):
    picture = np.zeros((1296, 2368, 3), np.uint8)
    picture[1200:, 2200:2304] = (30, 40, 200)
    buffer = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420)
    picamera2.MappedArray.return_value.__enter__.return_value.array = buffer
    camera = PiCamera()
    assert camera.in_colour() is None
    camera.read()
    assert cv2.absdiff(camera.in_colour(), picture[:, :2304]).max() <= 3


def test_a_pi_frame_is_the_grey_plane_without_padding(picamera2):
    buffer = np.random.default_rng(0).integers(256, size=(1944, 2368), dtype=np.uint8)
    picamera2.MappedArray.return_value.__enter__.return_value.array = buffer
    assert pi_camera_present()
    frame = PiCamera().read()
    assert np.array_equal(frame, buffer[:1296, :2304])
    assert not np.shares_memory(frame, buffer)
    asked = picamera2.Picamera2.return_value.create_video_configuration.call_args.kwargs
    assert asked["sensor"] == {"output_size": (2304, 1296), "bit_depth": 10}


@pytest.mark.parametrize(("mains_hz", "exposure_us"), [(50, 20000), (60, 25000)])
def test_locking_holds_focus_and_a_flicker_free_exposure(picamera2, mains_hz, exposure_us):
    held = PiCamera(mains_hz=mains_hz).lock()
    assert held == pytest.approx(
        {"exposure_us": exposure_us, "gain": 46000 / exposure_us, "lens_position": 1.1}
    )
    controls = picamera2.Picamera2.return_value.set_controls.call_args.args[0]
    assert (controls["AeEnable"], controls["ExposureTime"], controls["LensPosition"]) == (
        False,
        exposure_us,
        1.1,
    )


def test_locking_keeps_the_brightness_that_digital_gain_gave(picamera2):
    picamera2.Picamera2.return_value.capture_metadata.return_value["DigitalGain"] = 1.5
    held = PiCamera().lock()
    assert held["exposure_us"] * held["gain"] == pytest.approx(23000 * 2.0 * 1.5)


def test_a_fixed_focus_camera_gets_no_focus_controls(picamera2):
    device = picamera2.Picamera2.return_value
    device.camera_controls = {}
    assert "lens_position" not in PiCamera().lock()
    assert "AfMode" not in device.set_controls.call_args.args[0]
    device.autofocus_cycle.assert_not_called()


def test_a_loose_or_missing_ribbon_is_named(picamera2):
    device = picamera2.Picamera2.return_value
    device.captured_request.side_effect = TimeoutError
    with pytest.raises(CameraError, match="ribbon"):
        PiCamera().read()
    device.cancel_all_and_flush.assert_called_once()
    picamera2.Picamera2.global_camera_info.return_value = []
    with pytest.raises(CameraError, match="no Pi camera"):
        PiCamera()


def test_folders_and_videos_play_in_order_then_end(tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "clip.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for number in (2, 9, 10):
        cv2.imwrite(str(tmp_path / f"frame{number}.png"), np.full((48, 64), 20 * number, np.uint8))
        video.write(np.full((48, 64, 3), 20 * number, np.uint8))
    video.release()
    for path in (tmp_path, tmp_path / "clip.avi"):
        recording = open_recording(path, load_picture)
        assert [recording.read().mean() for _ in range(3)] == pytest.approx([40, 180, 200], abs=3)
        assert recording.read() is None
