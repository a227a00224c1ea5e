"""Checking the appliance, part by part. It changes nothing on disk."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Literal

from companion.play.tracking.camera_source import (
    Source,
    address_in,
    chosen_camera,
    is_real_camera,
    open_camera,
)
from companion.play.tracking.table_tracking import TableTracking, kit_in, rig_in
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import Settings
from companion.store import backups
from companion.store.database import MIGRATIONS
from companion.store.files import Damaged, StoreError
from companion.store.locks import is_locked
from hw import board, network, screens
from hw.camera import CameraError
from hw.panel import open_panel
from vision.inputs import InputError
from vision.table.rig import Rig

WARM_C = 70
HOT_C = 80
LOW_MB = 500
NO_ROOM_MB = 50
PHONE_FIX = "Open the phone's camera app, and compare its address with Settings > The phone."
IN_USE = ("not checked, since the app is running", "See Settings > Check-up on its screen.")


@dataclass(frozen=True)
class Finding:
    """The result of one check, and what to do about it."""

    check: str
    status: Literal["ok", "warn", "fail"]
    """A warning leaves the games playable."""
    detail: str
    fix: str = ""


def examine(folder: DataFolder, in_app: tuple[TableTracking, str, bool] | None = None) -> Iterator[Finding]:
    """Runs every check. The running app passes its tracking, its panel's trouble and whether it is a mock."""
    settings = Settings()
    try:
        settings = folder.load_settings()
        detail = "read, and no pins clash" if folder.settings.exists() else "the defaults"
        yield Finding("settings", "ok", detail)
    except InputError as error:
        yield Finding("settings", "fail", str(error), "Mend the file, or move it away to use the defaults.")
    rig = None
    try:
        rig = rig_in(folder)
        calibration = _calibration(folder, rig)
    except InputError as error:
        fix = "Mend the file, or move it away and set up the camera again."
        calibration = Finding("calibration", "fail", str(error), fix)
    if in_app:
        tracking, panel_trouble, mock_panel = in_app
        yield from (_camera_in_app(tracking), calibration, _gpio(panel_trouble, mock_panel))
    elif is_locked(folder.root):
        yield from (Finding("camera", "warn", *IN_USE), calibration, Finding("gpio", "warn", *IN_USE))
    else:
        yield _camera(rig, settings)
        yield calibration
        yield _try_pins(settings)
    yield _display()
    yield _sharing(settings, is_running=bool(in_app) or is_locked(folder.root))
    yield _storage(folder)
    yield _disk(folder)
    yield _power()
    yield _heat()


def _camera(rig: Rig | None, settings: Settings) -> Finding:
    source = chosen_camera(Source.AUTO, settings)
    if source is None:
        fix = "Switch off, and check the cable at both ends, or see Settings > Use a phone."
        return Finding("camera", "warn", "none was found", f"{fix} Games also play by touch.")
    address = address_in(source)
    try:
        with closing(open_camera(source, rig, settings)) as camera:
            frame = camera.read()
        assert frame is not None
        if rig:
            rig.check_size(frame)
    except (CameraError, InputError) as error:
        fix = PHONE_FIX if address else "Check its cable, and close any other program that uses it."
        return Finding("camera", "fail", str(error), fix)
    return Finding("camera", "ok", f"{address or source}, {frame.shape[1]}x{frame.shape[0]}")


def _camera_in_app(tracking: TableTracking) -> Finding:
    if not is_real_camera(tracking.source):
        return Finding("camera", "warn", "not in use", "Connect one, and choose Camera on the first screen.")
    if tracking.fault:
        fix = PHONE_FIX if tracking.address else "If it does not come back, switch off and on again."
        return Finding("camera", "fail", tracking.fault, fix)
    detail = f"the phone at {tracking.address.place}" if tracking.address else "it is open"
    return Finding("camera", "ok", detail)


def _calibration(folder: DataFolder, rig: Rig | None) -> Finding:
    kit = kit_in(folder)
    if not (rig and rig.table and rig.anchors(kit)):
        fix = "On the first screen, tap Set up the camera."
        return Finding("calibration", "warn", "the camera has not been set up", fix)
    detail = f"{len(rig.anchors(kit))} anchors, which fit to {rig.table.rms_mm:.1f} mm"
    return Finding("calibration", "ok", detail)


def _try_pins(settings: Settings) -> Finding:
    panel, trouble = open_panel(settings.wiring, lambda name: None)
    panel.close()
    return _gpio(trouble, panel.mock)


def _gpio(trouble: str, mock: bool) -> Finding:
    if trouble:
        fix = "Install python3-lgpio, join the gpio group, and free any pin that is in use."
        return Finding("gpio", "fail", f"the pins cannot be used: {trouble}", fix)
    if mock:
        fix = "Space, U, R and M stand in for the buttons."
        return Finding("gpio", "warn", "this is not a Raspberry Pi", fix)
    return Finding("gpio", "ok", "every pin opened")


def _display() -> Finding:
    if screens.has_desktop():
        return Finding("display", "ok", "a desktop")
    output = screens.connected_output()
    if output is None:
        fix = "Switch off, and check the display's ribbon and power leads."
        return Finding("display", "warn", "none is connected", fix)
    size = "x".join(map(str, output.size or ()))
    touch = screens.touchscreen()
    if touch is None:
        fix = "Use a mouse, or reseat the ribbon."
        return Finding("display", "warn", f"{output.connector} {size}, with no touchscreen", fix)
    if not os.access(touch, os.R_OK):
        fix = "Join the input, video and render groups."
        return Finding("display", "fail", f"{touch} cannot be read", fix)
    return Finding("display", "ok", f"{output.connector} {size}, with touch")


def _sharing(settings: Settings, is_running: bool) -> Finding:
    if not settings.share:
        return Finding("sharing", "ok", "off in the settings, so no port listens without --share")
    host, port = network.parse_listening(settings.share_at)
    if not is_running and (trouble := network.trouble_listening(host, port)):
        fix = "Stop whatever uses that port, or change share_at in the settings."
        return Finding("sharing", "warn", f"port {port} cannot be used: {trouble}", fix)
    if host == network.EVERY_INTERFACE and network.home_address() is None:
        return Finding("sharing", "warn", "on, but there is no network", "Join the same Wi-Fi as the phones.")
    return Finding("sharing", "ok", f"on, at {network.shown_host(host)}" + (f":{port}" if port else ""))


def _storage(folder: DataFolder) -> Finding:
    if not os.access(folder.nearest, os.W_OK):
        fix = "Check its owner. An SD card that has turned read-only is worn out."
        return Finding("storage", "fail", f"{folder.root} cannot be written to", fix)
    kept = backups.backups(folder.games)
    try:
        if not backups.examine(folder.games, len(MIGRATIONS), thorough=True):
            return Finding("storage", "ok", "nothing is saved yet")
    except StoreError as error:
        fix = "Stop the app, and run `umpire restore`." if isinstance(error, Damaged) else ""
        return Finding("storage", "fail", str(error), fix)
    last = f"the last backup was on {kept[0].made:%d %b at %H:%M}" if kept else "there is no backup yet"
    return Finding("storage", "ok", f"the saved games are sound; {last}")


def _disk(folder: DataFolder) -> Finding:
    free_mb = shutil.disk_usage(folder.nearest).free / 1e6
    if free_mb >= LOW_MB:
        return Finding("disk", "ok", f"{free_mb / 1000:.1f} GB free")
    fix = "Free some space, as with `sudo apt clean`."
    return Finding("disk", "warn" if free_mb >= NO_ROOM_MB else "fail", f"only {free_mb:.0f} MB free", fix)


def _power() -> Finding:
    flags = board.throttle_flags()
    if flags is None and board.is_pi():
        return Finding("power", "warn", "not measured here", "Join the video group.")
    if flags is None:
        return Finding("power", "ok", "not measured here")
    fix = "Use the official supply for this Pi. Low voltage corrupts SD cards."
    if flags & board.UNDER_VOLTAGE_NOW:
        return Finding("power", "fail", "under-voltage now", fix)
    if flags & board.UNDER_VOLTAGE_SINCE_BOOT:
        return Finding("power", "warn", "under-voltage since it was switched on", fix)
    if flags & board.SLOWED_SINCE_BOOT:
        return Finding("power", "warn", "it has had to slow down", "Fit a fan or a heat sink.")
    return Finding("power", "ok", "no under-voltage")


def _heat() -> Finding:
    celsius = board.temperature_c()
    if celsius is None:
        return Finding("heat", "ok", "not measured here")
    if celsius < WARM_C:
        return Finding("heat", "ok", f"{celsius:.0f} °C")
    fix = f"Fit a fan or a heat sink. A Pi slows down at {HOT_C} °C."
    return Finding("heat", "warn" if celsius < HOT_C else "fail", f"{celsius:.0f} °C", fix)
