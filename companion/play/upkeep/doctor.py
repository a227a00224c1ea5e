"""Checking the appliance, part by part. It changes nothing on disk."""

import os
import shutil
from collections.abc import Callable, Iterator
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
from hw import board, screens
from hw.camera import CameraError
from hw.panel import open_panel
from vision.inputs import InputError
from vision.table.rig import Rig

WARM_C, HOT_C = 70, 80
LOW_MB, NO_ROOM_MB = 500, 50
PHONE_FIX = "Open the phone's camera app, and compare its address with Settings > The phone."
IN_USE = ("not checked, since the app is running", "See Settings > Check-up on its screen.")


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "warn", "fail"]
    """A warning leaves the games playable."""
    detail: str
    fix: str = ""


def examine(folder: DataFolder, in_app: tuple[TableTracking, str, bool] | None = None) -> Iterator[Finding]:
    """The running app passes its camera, and its panel's trouble and whether that is a mock."""
    settings, rig = Settings(), None
    try:
        settings = folder.load_settings()
        yield Finding(
            "settings", "ok", "read, and no pins clash" if folder.settings.exists() else "the defaults"
        )
    except InputError as error:
        yield Finding("settings", "fail", str(error), "Mend the file, or move it away to use the defaults.")
    try:
        rig = rig_in(folder)
        calibration = _calibration(folder, rig)
    except InputError as error:
        calibration = Finding(
            "calibration", "fail", str(error), "Mend the file, or move it away and set up the camera again."
        )
    held = not in_app and is_locked(folder.root)
    yield (
        _camera_in_app(in_app[0])
        if in_app
        else Finding("camera", "warn", *IN_USE)
        if held
        else _camera(rig, settings)
    )
    yield calibration
    yield (
        Finding("gpio", "warn", *IN_USE) if held else _gpio(*(in_app[1:] if in_app else _try_pins(settings)))
    )
    checks: tuple[Callable[[], Finding], ...] = (
        _display,
        lambda: _storage(folder),
        lambda: _disk(folder),
        _power,
        _heat,
    )
    yield from (check() for check in checks)


def _camera(rig: Rig | None, settings: Settings) -> Finding:
    if (source := chosen_camera(Source.AUTO, settings)) is None:
        return Finding(
            "camera",
            "warn",
            "none was found",
            "Switch off, and check the cable at both ends, or see Settings > Use a phone. "
            "Games also play by touch.",
        )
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
    return Finding(
        "camera", "ok", f"the phone at {tracking.address.place}" if tracking.address else "it is open"
    )


def _calibration(folder: DataFolder, rig: Rig | None) -> Finding:
    kit = kit_in(folder)
    if not (rig and rig.table and rig.anchors(kit)):
        return Finding(
            "calibration",
            "warn",
            "the camera has not been set up",
            "On the first screen, tap Set up the camera.",
        )
    return Finding(
        "calibration", "ok", f"{len(rig.anchors(kit))} anchors, which fit to {rig.table.rms_mm:.1f} mm"
    )


def _try_pins(settings: Settings) -> tuple[str, bool]:
    panel, trouble = open_panel(settings.wiring, lambda name: None)
    panel.close()
    return trouble, panel.mock


def _gpio(trouble: str, mock: bool) -> Finding:
    if trouble:
        return Finding(
            "gpio",
            "fail",
            f"the pins cannot be used: {trouble}",
            "Install python3-lgpio, join the gpio group, and free any pin that is in use.",
        )
    if mock:
        return Finding(
            "gpio", "warn", "this is not a Raspberry Pi", "Space, U, R and M stand in for the buttons."
        )
    return Finding("gpio", "ok", "every pin opened")


def _display() -> Finding:
    if screens.has_desktop():
        return Finding("display", "ok", "a desktop")
    if (output := screens.connected_output()) is None:
        return Finding(
            "display",
            "warn",
            "none is connected",
            "Switch off, and check the display's ribbon and power leads.",
        )
    touch, size = screens.touchscreen(), "x".join(map(str, output.size or ()))
    if touch is None:
        return Finding(
            "display",
            "warn",
            f"{output.connector} {size}, with no touchscreen",
            "Use a mouse, or reseat the ribbon.",
        )
    if not os.access(touch, os.R_OK):
        return Finding(
            "display", "fail", f"{touch} cannot be read", "Join the input, video and render groups."
        )
    return Finding("display", "ok", f"{output.connector} {size}, with touch")


def _storage(folder: DataFolder) -> Finding:
    if not os.access(folder.nearest, os.W_OK):
        return Finding(
            "storage",
            "fail",
            f"{folder.root} cannot be written to",
            "Check its owner. An SD card that has turned read-only is worn out.",
        )
    kept = backups.backups(folder.games)
    try:
        if not backups.examine(folder.games, len(MIGRATIONS), thorough=True):
            return Finding("storage", "ok", "nothing is saved yet")
    except StoreError as error:
        return Finding(
            "storage",
            "fail",
            str(error),
            "Stop the app, and run `umpire restore`." if isinstance(error, Damaged) else "",
        )
    last = f"the last backup was on {kept[0].made:%d %b at %H:%M}" if kept else "there is no backup yet"
    return Finding("storage", "ok", f"the saved games are sound; {last}")


def _disk(folder: DataFolder) -> Finding:
    free_mb = shutil.disk_usage(folder.nearest).free / 1e6
    if free_mb >= LOW_MB:
        return Finding("disk", "ok", f"{free_mb / 1000:.1f} GB free")
    return Finding(
        "disk",
        "warn" if free_mb >= NO_ROOM_MB else "fail",
        f"only {free_mb:.0f} MB free",
        "Free some space, as with `sudo apt clean`.",
    )


def _power() -> Finding:
    if (flags := board.throttle_flags()) is None:
        return Finding(
            "power",
            "warn" if board.is_pi() else "ok",
            "not measured here",
            "Join the video group." * board.is_pi(),
        )
    fix = "Use the official supply for this Pi. Low voltage corrupts SD cards."
    if flags & board.UNDER_VOLTAGE_NOW:
        return Finding("power", "fail", "under-voltage now", fix)
    if flags & board.UNDER_VOLTAGE_SINCE_BOOT:
        return Finding("power", "warn", "under-voltage since it was switched on", fix)
    if flags & board.SLOWED_SINCE_BOOT:
        return Finding("power", "warn", "it has had to slow down", "Fit a fan or a heat sink.")
    return Finding("power", "ok", "no under-voltage")


def _heat() -> Finding:
    if (celsius := board.temperature_c()) is None:
        return Finding("heat", "ok", "not measured here")
    if celsius < WARM_C:
        return Finding("heat", "ok", f"{celsius:.0f} °C")
    return Finding(
        "heat",
        "warn" if celsius < HOT_C else "fail",
        f"{celsius:.0f} °C",
        f"Fit a fan or a heat sink. A Pi slows down at {HOT_C} °C.",
    )
