"""A station whose real-camera path is fed by a rendered table."""

from random import Random

from calibration.print.standard_kit import standard_kit
from companion.play.station import Station
from companion.play.tracking import camera_source
from companion.play.userdata.folder import DataFolder
from companion.store.kit_and_rig import save_rig
from vision.sim.table import SimTable


def station_over(table, data, monkeypatch, calibrated=True):
    """The app believes that it has a USB camera, so nothing of its simulated-table help applies."""
    monkeypatch.setattr(camera_source, "UsbCamera", lambda *_: table)
    if calibrated:
        save_rig(DataFolder(data).rig, table.rig)
    return Station(DataFolder(data), "usb:0", Random(0), threaded=False)


def kitchen_table(**more):
    return SimTable(standard_kit(), **more)
