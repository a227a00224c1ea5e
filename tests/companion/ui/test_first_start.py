"""Finding the right display, saying why a window will not open, and a laptop's first screen."""

import os
import subprocess
import sys

import pytest

from companion.ui import display
from hw import screens
from tests.companion.ui.helpers import texts
from tests.stations import kitchen_table, station_over

MONITOR, PANEL = "1920x1080i", "800x480"


@pytest.fixture
def plug(tmp_path, monkeypatch):
    """Describes a connector as the kernel does. With no mode, nothing is plugged into it."""

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")

    def connector(name, mode, connector_id=None):
        write(f"{name}/status", "disconnected" if mode is None else "connected")
        write(f"{name}/modes", mode or "")
        if connector_id:
            write(f"{name}/connector_id", connector_id)

    write("event0/device/capabilities/abs", "0")
    write("event3/device/capabilities/abs", "260800000000003")
    for name in ("DRM", "INPUT"):
        monkeypatch.setattr(screens, name, tmp_path)
    monkeypatch.setattr(display, "TOUCH_WAIT_S", 0)
    monkeypatch.setattr(os, "environ", {})
    return connector


@pytest.mark.parametrize(
    ("mode", "setting", "rotation"),
    [("800x480", "auto", 0), ("720x1280", "auto", 90), ("720x1280", 270, 270)],
)
def test_both_touch_displays_get_their_card_their_turn_vsync_and_one_source_of_touches(
    plug, mode, setting, rotation
):
    plug("card0-HDMI-A-1", MONITOR)
    plug("card2-DSI-1", mode)
    graphics, touches = display.window_settings("kmsdrm", None, setting)
    assert (f"{graphics['width']}x{graphics['height']}", graphics["rotation"]) == (mode, rotation)
    assert touches == {"touch": "mtdev,/dev/input/event3"}
    assert os.environ["SDL_KMSDRM_DEVICE_INDEX"] == "2"
    assert graphics["vsync"] == 1


@pytest.mark.parametrize(
    ("connectors", "number"),
    [
        ([("card1-HDMI-A-1", MONITOR, 32), ("card1-HDMI-A-2", None, 42), ("card1-DSI-1", PANEL, 48)], 1),
        ([("card1-HDMI-A-1", MONITOR), ("card1-HDMI-A-2", MONITOR), ("card1-DSI-1", PANEL)], 2),
        ([("card1-HDMI-A-1", MONITOR, 48), ("card1-DSI-1", PANEL, 32)], 0),
        ([("card1-HDMI-A-1", "", 32), ("card1-DSI-1", PANEL, 48)], 0),
        ([("card1-Writeback-1", MONITOR, 32), ("card1-DSI-1", PANEL, 48)], 0),
        ([("card1-HDMI-A-1", MONITOR, 32), ("card2-DSI-2", PANEL, 36)], 0),
    ],
)
def test_the_window_goes_to_the_panel_when_a_monitor_is_plugged_in_too(plug, connectors, number):
    for connector in connectors:
        plug(*connector)
    graphics, _ = display.window_settings("kmsdrm", None, "auto")
    assert (graphics["width"], graphics["position"]) == (800, "custom")
    assert graphics["left"] == graphics["top"] == 0x1FFF0000 | number


@pytest.mark.slow
@pytest.mark.parametrize(
    ("driver", "reason"), [("nonesuch", "nonesuch not available"), ("dummy", "OpenGL support is either not")]
)
def test_a_window_that_cannot_open_gives_sdls_own_reason_on_one_line(driver, reason):
    run = subprocess.run(
        [sys.executable, "-c", "from companion.cli.main import main; main()", "--camera", "none"],
        env=os.environ | {"SDL_VIDEODRIVER": driver},
        capture_output=True,
        text=True,
    )
    assert (run.returncode, len(run.stderr.splitlines())) == (1, 1)
    assert run.stderr.startswith(f"umpire: the window cannot be opened: {reason}")


@pytest.mark.slow
@pytest.mark.parametrize("set_up", [False, True])
def test_a_laptops_own_camera_does_not_hide_the_simulated_table(drive, look, data, monkeypatch, set_up):
    driver = drive(station_over(kitchen_table(), data, monkeypatch, calibrated=set_up))
    look(driver, f"home-camera-{'ready' if set_up else 'found'}")
    driver.tap("Simulated table")
    assert driver.station.tracking.hands.simulated
    look(driver, "home-camera-passed-over")
    driver.tap("Camera")
    assert driver.station.tracking.source == "usb:0"


def test_a_cameras_long_complaint_fits_beside_every_choice(drive, look, data, monkeypatch):
    driver = drive(station_over(kitchen_table(), data, monkeypatch, calibrated=False))
    driver.station.tracking.fault = (
        "the camera at 192.168.100.123:8080 refused the connection; "
        "start the stream in its app, and check the port"
    )
    look(driver, "home-camera-refused")
    assert "check the port" in " ".join(texts(driver))
