"""A Raspberry Pi camera, through picamera2."""

from typing import Any

import cv2
import numpy as np

from hw.camera import CameraError, Frame, Held, Size

FRAME_WAIT_S = 2.0
FOCUS_WAIT_S = 8.0
MIN_WIDTH = 1600


def pi_camera_present() -> bool:
    try:
        from picamera2 import Picamera2

        return any("/usb" not in camera["Id"] for camera in Picamera2.global_camera_info())
    except (ImportError, RuntimeError, ValueError):  # A numpy that does not suit it raises ValueError.
        return False


def full_field_mode(modes: list[dict[str, Any]], size: Size | None, largest: bool = False) -> dict[str, Any]:
    """The smallest useful mode that sees the whole sensor. Asking only for a size picks a cropped one."""
    widest = max(mode["crop_limits"][2] * mode["crop_limits"][3] for mode in modes)
    whole = [mode for mode in modes if mode["crop_limits"][2] * mode["crop_limits"][3] >= 0.99 * widest]
    if largest:
        size = tuple(max(mode["size"] for mode in whole))
    return min(
        whole,
        key=lambda m: (tuple(m["size"]) != size, m["size"][0] < MIN_WIDTH, m["size"][0], -m["bit_depth"]),
    )


class PiCamera:
    def __init__(
        self, size: Size | None = None, fps: float = 15, mains_hz: int = 50, largest: bool = False
    ) -> None:
        try:
            import libcamera
            from picamera2 import MappedArray, Picamera2
        except ImportError:
            raise CameraError(
                "picamera2 is not installed; run `sudo apt install python3-picamera2`"
            ) from None
        if not pi_camera_present():
            raise CameraError("no Pi camera is connected; check its ribbon cable at both ends")
        self._mapped, self._enums, self._flicker_us = MappedArray, libcamera.controls, 500_000 / mains_hz
        try:
            self._camera = Picamera2()
        except (RuntimeError, IndexError) as error:
            raise CameraError(
                f"the Pi camera will not open ({error}); is another program using it?"
            ) from None
        try:
            mode = full_field_mode(self._camera.sensor_modes, size, largest)
            self._width, self._height = mode["size"]
            self._camera.configure(
                self._camera.create_video_configuration(
                    main={"size": mode["size"], "format": "YUV420"},
                    sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                    colour_space=libcamera.ColorSpace.Sycc(),
                    controls={"FrameRate": min(fps, mode["fps"])},
                    buffer_count=3,
                )
            )
            self._camera.start()
        except (RuntimeError, OSError) as error:
            self._camera.close()
            raise CameraError(f"the Pi camera will not start: {error}") from None
        self._planes: Frame | None = None
        self._can_focus = "AfMode" in self._camera.camera_controls

    def read(self) -> Frame:
        try:
            with (
                self._camera.captured_request(wait=FRAME_WAIT_S) as request,
                self._mapped(request, "main", write=False) as mapped,
            ):
                self._planes = planes = np.array(mapped.array)
        except (TimeoutError, RuntimeError, OSError):
            raise self._stalled() from None
        # Rows are padded, and the colour planes follow the grey one.
        return planes[: self._height, : self._width].copy()

    def in_colour(self) -> Frame | None:
        if self._planes is None:
            return None
        return cv2.cvtColor(self._planes, cv2.COLOR_YUV2BGR_I420)[:, : self._width].copy()

    def _stalled(self) -> CameraError:
        self._camera.cancel_all_and_flush()
        return CameraError("the Pi camera has stopped sending pictures; check its ribbon cable")

    def hold(self, settings: Held) -> None:
        controls: dict[str, Any] = {"AeEnable": "exposure_us" not in settings}
        if "exposure_us" in settings:
            controls |= {
                "ExposureTime": int(settings["exposure_us"]),
                "AnalogueGain": settings.get("gain", 1.0),
            }
        else:
            controls |= {"ExposureTime": 0, "AnalogueGain": 0}  # Zero hands each back to the camera.
            if "AeFlickerMode" in self._camera.camera_controls:
                controls["AeFlickerMode"] = self._enums.AeFlickerModeEnum.Manual
                controls["AeFlickerPeriod"] = round(self._flicker_us)
        if self._can_focus and "lens_position" in settings:
            controls |= {"AfMode": self._enums.AfModeEnum.Manual, "LensPosition": settings["lens_position"]}
        elif self._can_focus:
            controls["AfMode"] = self._enums.AfModeEnum.Continuous
        self._camera.set_controls(controls)

    def lock(self) -> Held:
        try:
            if self._can_focus:
                self._camera.autofocus_cycle(wait=FOCUS_WAIT_S)
            now = self._camera.capture_metadata(wait=FRAME_WAIT_S)
        except TimeoutError:
            raise self._stalled() from None
        # A whole number of flicker periods keeps lamps from banding. Bright light allows less than one.
        light = now["ExposureTime"] * now["AnalogueGain"] * now.get("DigitalGain", 1.0)
        periods = min(max(round(now["ExposureTime"] / self._flicker_us), 1), light // self._flicker_us)
        exposure_us = round(periods * self._flicker_us) or now["ExposureTime"]
        held = {"exposure_us": float(exposure_us), "gain": light / exposure_us}
        if self._can_focus:
            held["lens_position"] = now["LensPosition"]
        self.hold(held)
        return held

    def close(self) -> None:
        self._camera.close()
