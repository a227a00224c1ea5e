"""Setting up the camera by touch: aim, table, pieces and a check, and the lens board if it is wanted."""

import math
from collections import deque
from dataclasses import dataclass, field
from functools import partial

import cv2

from calibration.aim import Finding, assess
from calibration.boards import Board, parse_board
from calibration.capture import Capture, steadied
from calibration.height import height_on_anchor
from calibration.print.standard_kit import BOARD
from calibration.table import check_distance, fit_table
from companion.core.rulings import Refused
from companion.play.tracking.table_tracking import Post, TableTracking
from companion.play.userdata.folder import DataFolder
from companion.store.kit_and_rig import save_rig
from companion.store.pictures import save_picture
from companion.store.writing import write_whole
from hw.camera import FOCUS_SETTINGS, Camera, Frame, Held
from vision.table.kit import Piece
from vision.table.measure import Gauge
from vision.table.optics import Lens
from vision.table.overhead import Straightener
from vision.table.placing import lone
from vision.table.reading import Located, Reading
from vision.table.rig import Rig, Taped
from vision.tags.reader import Sighting, TagReader

STAGES = ("aim", "lens", "table", "pieces", "check")
PREVIEW_WIDTH = 768
FRAMES_AVERAGED = 4


@dataclass(frozen=True, eq=False)
class Glimpse:
    """What the camera's thread made of one frame."""

    frame: Frame
    preview: Frame
    sightings: list[Sighting] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    capture: Capture | None = None
    reading: Reading | None = None


class CameraWizard:
    """The stored rig is replaced only when the table stage succeeds."""

    def __init__(self, tracking: TableTracking, folder: DataFolder, post: Post) -> None:
        self.tracking = tracking
        self._folder = folder
        self._post = post
        assert self.tracking.camera_thread
        self._camera_thread = self.tracking.camera_thread
        self._reader = TagReader(self.tracking.kit.dictionary, self.tracking.kit.tags)
        self.board: Board = parse_board(BOARD)
        self.glimpse: Glimpse | None = None
        self.locking = False
        self._capture: Capture | None = None
        self._held: Held = dict(self.tracking.rig.camera) if self.tracking.rig else {}
        self._lens: Lens | None = None
        self._gauge: Gauge | None = None
        self._recent: deque[tuple[Frame, list[Sighting]]] = deque(maxlen=FRAMES_AVERAGED)
        self.distance_mm: float | None = None
        self.warnings: tuple[str, ...] = ()
        """What the table stage had to allow for."""
        self.go("aim")

    def go(self, stage: str) -> None:
        self.stage, self.glimpse = stage, None
        self._recent.clear()
        if stage in ("pieces", "check"):
            assert self.tracking.rig
            self._gauge = Gauge(self.tracking.kit, self.tracking.rig)
        self.tracking.tracker, self._camera_thread.job = None, partial(self._look, stage)
        if stage == "aim":
            self._capture = self._lens = self.distance_mm = None
            self.warnings = ()
            self._camera_thread.with_camera(lambda camera: camera.hold({}))

    @property
    def stages(self) -> tuple[str, ...]:
        """The lens stage is shown only once it is chosen."""
        return tuple(stage for stage in STAGES if stage != "lens" or self.stage == "lens" or self._lens)

    def _look(self, stage: str, frame: Frame) -> None:
        """Runs on the camera's thread."""
        height, width = frame.shape
        preview = cv2.resize(
            frame, (PREVIEW_WIDTH, PREVIEW_WIDTH * height // width), interpolation=cv2.INTER_AREA
        )
        if stage == "lens":
            capture = self._capture
            if not capture or (capture.board, capture.size) != (self.board, (width, height)):
                capture = Capture(self.board, (width, height))
            self._capture = capture.offered(frame)
            glimpse = Glimpse(frame, preview, capture=self._capture)
        else:
            sightings = self._reader.find_thoroughly(frame)
            findings = assess(frame, sightings, self.tracking.kit) if stage == "aim" else []
            gauge, reading = self._gauge, None
            if stage in ("pieces", "check") and gauge:
                gauge.rig.check_size(frame)
                fix = gauge.locate(sightings, gauge.stored)
                reading = gauge.read(sightings, fix) if fix else None
            glimpse = Glimpse(frame, preview, sightings, findings, reading=reading)
        self._post(partial(self._show, stage, glimpse))

    def _show(self, stage: str, glimpse: Glimpse) -> None:
        if stage == self.stage:
            self.glimpse, self.tracking.fault = glimpse, ""
            self._recent.append((glimpse.frame, glimpse.sightings))

    def _seen(self) -> Glimpse:
        if self.glimpse is None or self.tracking.fault:
            raise Refused("There is no picture from the camera.")
        return self.glimpse

    def lock(self) -> None:
        """Ends the aim stage."""

        def lock_camera(camera: Camera) -> None:
            try:
                self._post(partial(self._locked, camera.lock()))
            finally:
                self._post(self._end_locking)

        self._seen()
        self.locking = True
        self._camera_thread.with_camera(lock_camera)

    def _end_locking(self) -> None:
        self.locking = False

    def _locked(self, held: Held) -> None:
        if self.stage == "aim":
            self._held = held
            # A fit from a board is worth keeping, so it is not replaced without asking.
            self.go("lens" if self.has_old_lens else "table")

    @property
    def has_old_lens(self) -> bool:
        rig = self.tracking.rig
        if not (rig and rig.has_board_lens and self.glimpse):
            return False
        return bool(self.glimpse.frame.shape == (rig.lens.height, rig.lens.width))

    @property
    def needs_height(self) -> bool:
        return self._lens is None

    def do_without_board(self) -> None:
        self._lens = None
        self.go("table")

    def keep_old_lens(self) -> None:
        """A lens fit holds only at the focus that it was made at, so that focus comes back too."""
        assert self.tracking.rig
        self._lens = self.tracking.rig.lens
        self._held |= {
            name: value for name, value in self.tracking.rig.camera.items() if name in FOCUS_SETTINGS
        }
        held = dict(self._held)
        self._camera_thread.with_camera(lambda camera: camera.hold(held))
        self.go("table")

    def accept_lens(self) -> None:
        capture = self._seen().capture
        if not (capture and capture.fit):
            raise Refused("The lens needs more views of the board first.")
        self._lens = capture.fit.lens
        self.go("table")

    @property
    def taped_anchors(self) -> tuple[int, int]:
        anchors = self.tracking.kit.anchor
        return anchors[0].id, anchors[min(1, len(anchors) - 1)].id

    def check_distance(self, distance_mm: float) -> None:
        """Refuses a wrong distance while it can still be retyped, before the height is asked for."""
        glimpse = self._seen()
        check_distance(
            glimpse.frame, glimpse.sightings, self.tracking.kit, Taped(*self.taped_anchors, distance_mm)
        )

    def survey(self, distance_mm: float, camera_mm: float | None = None) -> None:
        glimpse = self._seen()
        folder = self._folder
        taped = Taped(*self.taped_anchors, distance_mm)
        old = Rig(lens=self._lens) if self._lens else None
        fit = fit_table(*steadied(self._recent), self.tracking.kit, old, taped, camera_mm)
        rig = fit.rig.model_copy(update={"camera": self._held})
        save_rig(folder.rig, rig)
        self.tracking.rig = rig
        self.distance_mm = distance_mm
        self.warnings = fit.warnings
        assert rig.viewpoint
        self.go("pieces")
        save_picture(folder.empty_table, Straightener(rig.viewpoint, self.tracking.area)(glimpse.frame).grey)

    @property
    def pieces_in_view(self) -> list[Piece]:
        seen = lone(self.glimpse.sightings) if self.glimpse else {}
        return [piece for piece in self.tracking.kit.piece if piece.id in seen]

    def set_height(self, tag: int, height_mm: float) -> None:
        if not 0 <= height_mm <= 500:
            raise Refused("A tag's height must be from 0 to 500 mm.")
        kit = self.tracking.kit.with_height(tag, height_mm)
        write_whole(self._folder.kit, kit.to_toml())
        self.tracking.kit = kit

    def measure_height(self, tag: int) -> None:
        glimpse, piece = self._seen(), self.tracking.kit.pieces[tag]
        sighting = lone(glimpse.sightings).get(tag)
        if not (sighting and glimpse.reading and self._gauge):
            raise Refused(f"{piece.label} is not in view.")
        self.set_height(
            tag, height_on_anchor(glimpse.reading.view, piece, sighting, self._gauge.anchors.values())
        )

    @property
    def check_pair(self) -> tuple[Located, Located] | None:
        """The two pieces that are furthest apart."""
        pieces = self.glimpse.reading.pieces if self.glimpse and self.glimpse.reading else ()
        pairs = [(a, b) for a in pieces for b in pieces if a.id < b.id]
        return max(pairs, key=lambda pair: math.dist(pair[0].pose[:2], pair[1].pose[:2]), default=None)

    def close(self) -> None:
        """Goes back to tracking, with the stored rig's focus and exposure."""
        self.stage = ""
        self._recent.clear()
        held = dict(self.tracking.rig.camera) if self.tracking.rig else {}
        self._camera_thread.with_camera(lambda camera: camera.hold(held))
        self.tracking.track()
