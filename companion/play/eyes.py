"""What the umpire knows of the real table: the kit, the rig and the latest reading."""

import math
from collections.abc import Callable
from pathlib import Path

import shapely

from calibration.standard_kit import completed, standard_kit
from companion.core.geometry import Outline, turn_deg
from companion.play.folder import Folder
from companion.play.settings import Settings
from companion.play.watcher import FPS, Watcher
from hw.camera import Camera, CameraError, Frame
from hw.pi_camera import PiCamera, pi_camera_present
from hw.recordings import open_recording
from hw.usb_camera import UsbCamera, usb_cameras
from vision.kit import Kit, load_kit
from vision.overhead import Straightener, TableMap
from vision.pictures import load_picture
from vision.reading import Located, Reading
from vision.rig import Rig, load_rig
from vision.sim.table import SimTable
from vision.tracker import Tracker

Post = Callable[[Callable[[], None]], None]
MAP_EVERY_FRAMES = 4
WAVER = 0.33


def kit_in(folder: Folder) -> Kit:
    return completed(load_kit(folder.kit)) if folder.kit.exists() else standard_kit()


def find_camera() -> str | None:
    """What `--camera auto` stands for, if there is a camera."""
    return "pi" if pi_camera_present() else next((f"usb:{number}" for number in usb_cameras()), None)


def open_camera(source: str, rig: Rig | None, settings: Settings) -> Camera:
    size = (rig.lens.width, rig.lens.height) if rig else None
    camera: Camera
    if source == "auto" and (source := find_camera() or "") == "":
        raise CameraError("no camera was found; check its cable, which may need a restart")
    if source == "pi":
        camera = PiCamera(
            size if settings.picture == "auto" else None, FPS, settings.mains_hz, settings.picture == "full"
        )
    elif source.startswith("usb:"):
        camera = UsbCamera(int(source.removeprefix("usb:")), size, FPS)
    else:
        camera = open_recording(Path(source), load_picture)
    try:
        camera.hold(rig.camera if rig else {})
    except BaseException:
        camera.close()
        raise
    return camera


def check_source(source: str) -> None:
    """Refuses a `--camera` value that can never work. A camera that is only unplugged may come back."""
    if source.startswith("usb:"):
        if not source.removeprefix("usb:").isdecimal():
            raise CameraError(f"--camera {source}: expected a number, as in usb:0")
    elif source not in ("auto", "pi", "sim", "none"):
        open_recording(Path(source), load_picture).close()


def _alike(was: Located, now: Located) -> bool:
    """A still piece's reading wavers by far less than its error, and that must not redraw the screen."""
    return (
        was.still == now.still
        and math.dist(was.pose[:2], now.pose[:2]) < WAVER * now.error_mm
        and abs(turn_deg(was.heading_deg, now.heading_deg)) < WAVER * now.error_deg
        and abs(was.error_mm - now.error_mm) < WAVER * now.error_mm
    )


class Eyes:
    """Its attributes change only on the station's queue."""

    def __init__(self, source: str, folder: Folder, settings: Settings, post: Post) -> None:
        self.source, self._post = source, post
        self.kit = standard_kit() if source == "sim" else kit_in(folder)
        self.sim = SimTable(self.kit) if source == "sim" else None
        self.rig = self.sim.rig if self.sim else load_rig(folder.rig) if folder.rig.exists() else None
        self.reading: Reading | None = None
        self.map: TableMap | None = None
        self._steady: dict[int, Located] = {}
        self.fault = ""
        self.tracker: Tracker | None = None
        self.watcher: Watcher | None = None
        if source != "none":
            self.watcher = Watcher(lambda: self.sim or open_camera(source, self.rig, settings), self._report)

    @property
    def calibrated(self) -> bool:
        return bool(self.rig and self.rig.table and self.rig.anchors(self.kit))

    @property
    def seeing(self) -> bool:
        """Whether pieces are being measured. If not, they are dragged on the screen."""
        return self.tracker is not None and not self.fault

    @property
    def area(self) -> Outline:
        """The play area runs through the anchors' centres."""
        anchors = self.rig.anchors(self.kit).values() if self.rig else self.kit.anchor
        hull = shapely.MultiPoint([anchor.at_mm for anchor in anchors if anchor.at_mm]).convex_hull
        if not isinstance(hull, shapely.Polygon) or hull.is_empty:
            hull = shapely.MultiPoint(
                [anchor.at_mm for anchor in standard_kit().anchor if anchor.at_mm]
            ).convex_hull
        return tuple((round(x, 1), round(y, 1)) for x, y in shapely.get_coordinates(hull)[:-1].tolist())

    def base_mm(self, tag: int) -> float:
        return self.kit.pieces[tag].base_mm * (self.rig.print_scale if self.rig else 1.0)

    def piece(self, tag: int) -> Located | None:
        """The piece, if it is in view now. Either tag of a skirt places it."""
        pieces = self.reading.pieces if self.reading and self.seeing else ()
        tags = (tag, twin.id) if (twin := self.kit.twins.get(tag)) else (tag,)
        now = min(
            (piece for piece in pieces if piece.id in tags and piece.visible),
            key=lambda p: (not p.still, tags.index(p.id)),
            default=None,
        )
        if now and not ((was := self._steady.get(tag)) and _alike(was, now)):
            self._steady[tag] = now
        return now and self._steady[tag]

    def track(self, kit: Kit | None = None, rig: Rig | None = None) -> None:
        """Starts following the pieces afresh, if the camera is calibrated."""
        self.kit, self.rig = kit or self.kit, rig or self.rig
        self.reading = self.map = self.tracker = None
        if self.watcher:
            self.watcher.job = None
        if self.watcher and self.rig and self.calibrated:
            self.tracker = Tracker(self.kit, self.rig, FPS)
            self.watcher.job = _Tracking(self.tracker, self.area, self._saw)

    def _saw(self, tracker: Tracker, reading: Reading, picture: TableMap | None) -> None:
        def arrive() -> None:
            if tracker is self.tracker:
                self.reading, self.map, self.fault = reading, picture or self.map, ""

        self._post(arrive)

    def notice_a_stall(self) -> None:
        """A driver can block for ever, and then the camera's thread reports nothing."""
        if self.watcher and self.watcher.stalled and not self.fault and not self.sim:
            self.fault = "the camera has stopped sending pictures; check its cable"

    def _report(self, fault: str) -> None:
        self._post(lambda: setattr(self, "fault", fault))

    def close(self) -> None:
        if self.watcher:
            self.watcher.close()


class _Tracking:
    """The watcher's job in play. A still table is not straightened again."""

    def __init__(
        self, tracker: Tracker, area: Outline, saw: Callable[[Tracker, Reading, TableMap | None], None]
    ):
        self._tracker, self._area, self._saw = tracker, area, saw
        self._straighten: Straightener | None = None
        self._unsettled = 0

    def __call__(self, frame: Frame) -> None:
        reading = self._tracker.update(frame)
        due = self._unsettled > 0 if reading.settled else self._unsettled % MAP_EVERY_FRAMES == 0
        self._unsettled = 0 if reading.settled else self._unsettled + 1
        if self._straighten is None or (due and self._straighten.view is not reading.view):
            self._straighten, due = Straightener(reading.view, self._area), True
        self._saw(self._tracker, reading, self._straighten(frame) if due else None)
