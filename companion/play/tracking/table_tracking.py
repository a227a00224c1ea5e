"""What the umpire knows of the real table: the kit, the rig and the latest reading."""

import math
from collections.abc import Callable
from functools import partial

import shapely

from calibration.print.standard_kit import completed, standard_kit
from companion.core.plane.geometry import Outline, turn_deg
from companion.play.tracking.camera_source import Source, address_in, open_camera
from companion.play.tracking.camera_thread import FPS, CameraThread
from companion.play.tracking.hands import Hands, SimulatedHands
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.settings import Settings
from companion.store.kit_and_rig import load_kit, load_rig
from hw.address import Address
from hw.camera import Frame
from vision.sim.table import SimTable
from vision.table.kit import Kit
from vision.table.overhead import Straightener, TableMap
from vision.table.reading import Located, Reading
from vision.table.rig import Rig
from vision.tracking.tracker import Tracker

Post = Callable[[Callable[[], None]], None]
MAP_EVERY_FRAMES = 4
WAVER = 0.33


def kit_in(folder: DataFolder) -> Kit:
    return completed(load_kit(folder.kit)) if folder.kit.exists() else standard_kit()


def rig_in(folder: DataFolder) -> Rig | None:
    return load_rig(folder.rig) if folder.rig.exists() else None


def _alike(was: Located, now: Located) -> bool:
    """A still piece's reading wavers by far less than its error, and that must not redraw the screen."""
    return (
        was.still == now.still
        and math.dist(was.pose[:2], now.pose[:2]) < WAVER * now.error_mm
        and abs(turn_deg(was.heading_deg, now.heading_deg)) < WAVER * now.error_deg
        and abs(was.error_mm - now.error_mm) < WAVER * now.error_mm
    )


class TableTracking:
    """Its attributes change only on the station's queue."""

    def __init__(self, source: str, folder: DataFolder, settings: Settings, post: Post) -> None:
        self.source = source
        self._post = post
        simulated = source == Source.SIMULATED
        self.kit = standard_kit() if simulated else kit_in(folder)
        self._simulated = SimTable(self.kit) if simulated else None
        self.hands = SimulatedHands(self._simulated) if self._simulated else Hands()
        self.rig = self._simulated.rig if self._simulated else rig_in(folder)
        self.reading: Reading | None = None
        self.map: TableMap | None = None
        self._steady: dict[int, Located] = {}
        self.fault = ""
        self.tracker: Tracker | None = None
        self.camera_thread: CameraThread | None = None
        self.address: Address | None = None
        """Where the pictures come from, if that is a stream."""
        if source != Source.TOUCH_ONLY:
            self._make_camera_thread(settings)

    def _make_camera_thread(self, settings: Settings) -> None:
        source = self.source

        def report(fault: str) -> None:
            if camera_thread is self.camera_thread:
                self.fault = fault

        self.address = address_in((settings.phone or "") if source == Source.AUTO else source)
        self.camera_thread = camera_thread = CameraThread(
            lambda: self._simulated or open_camera(source, self.rig, settings),
            lambda fault: self._post(partial(report, fault)),
        )

    def switch(self, source: str, settings: Settings) -> None:
        """Changes one real camera for another, even under an open game. Its watcher has yet to be started."""
        assert self.camera_thread
        job = self.camera_thread.job
        self.camera_thread.close()
        self.source = source
        self.fault = "connecting to the camera" if job else ""  # The first reading clears it.
        self._make_camera_thread(settings)
        self.camera_thread.job = job

    @property
    def calibrated(self) -> bool:
        return bool(self.rig and self.rig.table and self.rig.anchors(self.kit))

    @property
    def seeing(self) -> bool:
        """Whether pieces are being measured. If not, they are dragged on the screen."""
        return self.tracker is not None and not self.fault

    @property
    def sees_real_table(self) -> bool:
        return self.seeing and not self.hands.simulated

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
        if self.camera_thread:
            self.camera_thread.job = None
        if self.camera_thread and self.rig and self.calibrated:
            self.tracker = Tracker(self.kit, self.rig, FPS)
            self.camera_thread.job = _Tracking(self.tracker, self.area, self._saw)

    def _saw(self, tracker: Tracker, reading: Reading, picture: TableMap | None) -> None:
        def arrive() -> None:
            if tracker is self.tracker:
                self.reading, self.map, self.fault = reading, picture or self.map, ""

        self._post(arrive)

    def notice_a_stall(self) -> None:
        """A driver can block for ever, and then the camera's thread reports nothing."""
        if self.camera_thread and self.camera_thread.stalled and not self.fault and not self._simulated:
            self.fault = self.camera_thread.stall_message

    def close(self) -> None:
        if self.camera_thread:
            self.camera_thread.close()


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
