"""What the umpire knows of the real table: the kit, the rig and the latest reading."""

import math
from collections.abc import Callable, Collection, Iterable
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
from vision.dice.kinds import DieKind
from vision.sim.table import SimTable
from vision.table.kit import Anchor, Kit
from vision.table.overhead import Straightener, TableMap
from vision.table.reading import Located, Reading
from vision.table.rig import Rig
from vision.tracking.throws import InColour, Throw, ThrowWatcher
from vision.tracking.tracker import Tracker

Post = Callable[[Callable[[], None]], None]
OnReading = Callable[[Tracker, Reading, TableMap | None], None]
MAP_EVERY_FRAMES = 4
SAME_PLACE_MM = 5.0
MOST_JITTER = 0.33
"""The share of its error by which a piece's reading may change without the screen being redrawn."""


def kit_in(folder: DataFolder) -> Kit:
    return completed(load_kit(folder.kit)) if folder.kit.exists() else standard_kit()


def rig_in(folder: DataFolder) -> Rig | None:
    return load_rig(folder.rig) if folder.rig.exists() else None


def _is_only_jitter(was: Located, now: Located) -> bool:
    return (
        was.still == now.still
        and math.dist(was.pose[:2], now.pose[:2]) < MOST_JITTER * now.error_mm
        and abs(turn_deg(was.heading_deg, now.heading_deg)) < MOST_JITTER * now.error_deg
        and abs(was.error_mm - now.error_mm) < MOST_JITTER * now.error_mm
    )


def _agreeing(one: Located, seen: Iterable[Located]) -> int:
    """How many of a base's tags put it where this one does. Half a hidden tag can read as another."""
    return sum(math.dist(one.pose[:2], other.pose[:2]) < SAME_PLACE_MM for other in seen)


def _hull(anchors: Iterable[Anchor]) -> shapely.Geometry:
    return shapely.MultiPoint([anchor.at_mm for anchor in anchors if anchor.at_mm]).convex_hull


def _area(kit: Kit, rig: Rig | None) -> Outline:
    hull = _hull(rig.anchors(kit).values() if rig else kit.anchor)
    if not isinstance(hull, shapely.Polygon) or hull.is_empty:
        hull = _hull(standard_kit().anchor)
    return tuple((round(x, 1), round(y, 1)) for x, y in shapely.get_coordinates(hull)[:-1].tolist())


def area_in(folder: DataFolder) -> Outline:
    """The play area of the table that a data folder was set up for."""
    return _area(kit_in(folder), rig_in(folder))


class TableTracking:
    """The table as the camera last saw it. Its attributes change only on the station's queue."""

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
        self.throw: Throw | None = None
        """The dice that have come to rest since `watch_for_dice`."""
        self._dice_wanted: frozenset[DieKind] = frozenset()
        self._job: _TrackingJob | None = None
        self._found_in: Reading | None = None
        self._found: dict[int, Located | None] = {}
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
        """Changes one real camera for another, even under an open game. The caller starts the new thread."""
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
        """The play area, which runs through the anchors' centres."""
        return _area(self.kit, self.rig)

    def is_board_corner(self, tag: int) -> bool:
        """Whether a tag is printed on a map or a course, and so is no piece."""
        return self.kit.pieces[tag].role == "board corner"

    def base_mm(self, tag: int) -> float:
        return self.kit.pieces[tag].base_mm * (self.rig.print_scale if self.rig else 1.0)

    def piece(self, tag: int) -> Located | None:
        """The piece, if it is in view now. Any of the tags on its base places it."""
        if not (self.reading and self.seeing):
            return None
        # The referee asks about each piece many times in a frame.
        if self._found_in is not self.reading:
            self._found_in = self.reading
            self._found = {}
        if tag not in self._found:
            self._found[tag] = self._find(tag, self.reading)
        return self._found[tag]

    def is_held(self, tag: int) -> bool:
        """Whether a motionless arm lies beside a piece, so that the hand may not have let go."""
        return bool(
            self.reading and any(self.kit.owners.get(each, each) == tag for each in self.reading.held)
        )

    def _find(self, tag: int, reading: Reading) -> Located | None:
        seen = [piece for piece in reading.pieces if tag in (piece.id, piece.twin_of) and piece.visible]
        if not seen:
            return None
        now = min(seen, key=lambda piece: (not piece.still, -_agreeing(piece, seen)))
        if tag not in self._steady or not _is_only_jitter(self._steady[tag], now):
            self._steady[tag] = now
        return self._steady[tag]

    def track(self, kit: Kit | None = None, rig: Rig | None = None) -> None:
        """Starts following the pieces afresh, if the camera is calibrated."""
        self.kit = kit or self.kit
        self.rig = rig or self.rig
        self.reading = self.map = self.tracker = self._job = None
        if self.camera_thread:
            self.camera_thread.job = None
        if self.camera_thread and self.rig and self.calibrated:
            self.tracker = Tracker(self.kit, self.rig, FPS)
            self.camera_thread.job = self._job = _TrackingJob(
                self.tracker, self.area, self._post_reading, self._in_colour
            )
            self.watch_for_dice(self._dice_wanted)

    def _in_colour(self) -> Frame | None:
        return self.camera_thread.in_colour() if self.camera_thread else None

    def watch_for_dice(self, kinds: Collection[DieKind]) -> None:
        """Starts afresh on looking for new dice of these kinds. With none, it stops."""
        self._dice_wanted = frozenset(kinds)
        self.throw = None
        if self._job:
            self._job.watcher = ThrowWatcher(self._dice_wanted, self._post_throw) if kinds else None

    @property
    def wants_dice(self) -> bool:
        return bool(self._dice_wanted)

    def lend(self, take: Callable[[TableMap], None] | None) -> None:
        """Posts each frame, straightened, to `take`, and meanwhile follows no piece. None ends the loan."""
        if self._job:
            self._job.lent_to = (lambda picture: self._post(partial(take, picture))) if take else None

    def _post_throw(self, watcher: ThrowWatcher, throw: Throw) -> None:
        def arrive() -> None:
            if self._job and watcher is self._job.watcher:
                self.throw = throw

        self._post(arrive)

    def _post_reading(self, tracker: Tracker, reading: Reading, picture: TableMap | None) -> None:
        def arrive() -> None:
            if tracker is self.tracker:
                self.reading = reading
                self.map = picture or self.map
                self.fault = ""

        self._post(arrive)

    def notice_a_stall(self) -> None:
        """Makes a stalled camera the fault. A driver can block for ever, so its thread cannot say so."""
        if self.camera_thread and self.camera_thread.stalled and not self.fault and not self._simulated:
            self.fault = self.camera_thread.stall_message

    def close(self) -> None:
        if self.camera_thread:
            self.camera_thread.close()


class _TrackingJob:
    """The camera thread's job in play: it reads each frame, and redraws the map while things move."""

    def __init__(self, tracker: Tracker, area: Outline, on_reading: OnReading, in_colour: InColour) -> None:
        self._in_colour = in_colour
        self._tracker = tracker
        self._area = area
        self._on_reading = on_reading
        self._straighten: Straightener | None = None
        self._unsettled_frames = 0
        self.watcher: ThrowWatcher | None = None
        self._before_a_throw: Frame | None = None
        self.lent_to: Callable[[TableMap], None] | None = None

    def _look_for_dice(self, frame: Frame, reading: Reading) -> None:
        """Dice are new unless they were in the last settled frame, or were read for the last roll."""
        watcher = self.watcher  # The main thread may replace it.
        if self._before_a_throw is None or (reading.settled and not watcher):
            self._before_a_throw = frame
        if watcher:
            watcher.update(frame, self._in_colour, self._before_a_throw, reading, self._tracker.rest)
            self._before_a_throw = self._before_a_throw if watcher.latest is None else watcher.latest

    def __call__(self, frame: Frame) -> None:
        if self._straighten and (lent_to := self.lent_to):
            lent_to(self._straighten(frame))
            return
        reading = self._tracker.update(frame)
        self._look_for_dice(frame, reading)
        if reading.settled:
            map_due = self._unsettled_frames > 0
            self._unsettled_frames = 0
        else:
            map_due = self._unsettled_frames % MAP_EVERY_FRAMES == 0
            self._unsettled_frames += 1
        if self._straighten is None or (map_due and self._straighten.view is not reading.view):
            self._straighten = Straightener(reading.view, self._area)
            map_due = True
        self._on_reading(self._tracker, reading, self._straighten(frame) if map_due else None)
