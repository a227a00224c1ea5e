"""Setting up the camera by touch: aim, table, pieces and a check, and the lens board if it is wanted."""

import math
from collections import deque
from dataclasses import dataclass, field
from enum import StrEnum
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

PREVIEW_WIDTH = 768
FRAMES_AVERAGED = 4


class WizardStage(StrEnum):
    """The wizard's stages, in order."""

    AIM = "aim"
    LENS = "lens"
    TABLE = "table"
    PIECES = "pieces"
    CHECK = "check"


MEASURING_STAGES = (WizardStage.PIECES, WizardStage.CHECK)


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
    """Takes the camera through the stages of its set-up. Only a successful table stage replaces the rig."""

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
        self._closed = False
        self.go(WizardStage.AIM)

    def go(self, stage: WizardStage) -> None:
        self.stage = stage
        self.glimpse = None
        self._recent.clear()
        if stage in MEASURING_STAGES:
            assert self.tracking.rig
            self._gauge = Gauge(self.tracking.kit, self.tracking.rig)
        self.tracking.tracker = None
        self._camera_thread.job = partial(self._look, stage)
        if stage is WizardStage.AIM:
            self._capture = self._lens = self.distance_mm = None
            self.warnings = ()
            self._camera_thread.with_camera(lambda camera: camera.hold({}))

    @property
    def stages(self) -> list[WizardStage]:
        """The stages to show. The lens stage is among them only once it is chosen."""
        with_lens = self.stage is WizardStage.LENS or self._lens
        return [stage for stage in WizardStage if with_lens or stage is not WizardStage.LENS]

    def use_board(self, board: Board) -> None:
        self.board = board

    def _look(self, stage: WizardStage, frame: Frame) -> None:
        """Makes a glimpse of one frame, on the camera's thread."""
        height, width = frame.shape
        preview_size = (PREVIEW_WIDTH, PREVIEW_WIDTH * height // width)
        preview = cv2.resize(frame, preview_size, interpolation=cv2.INTER_AREA)
        if stage is WizardStage.LENS:
            capture = self._capture
            if not capture or (capture.board, capture.size) != (self.board, (width, height)):
                capture = Capture(self.board, (width, height))
            self._capture = capture.offered(frame)
            glimpse = Glimpse(frame, preview, capture=self._capture)
        else:
            sightings = self._reader.find_thoroughly(frame)
            findings = assess(frame, sightings, self.tracking.kit) if stage is WizardStage.AIM else []
            gauge = self._gauge
            reading = None
            if stage in MEASURING_STAGES and gauge:
                gauge.rig.check_size(frame)
                fix = gauge.locate(sightings, gauge.stored)
                reading = gauge.read(sightings, fix) if fix else None
            glimpse = Glimpse(frame, preview, sightings, findings, reading=reading)
        self._post(partial(self._show, stage, glimpse))

    def _show(self, stage: WizardStage, glimpse: Glimpse) -> None:
        if stage is self.stage and not self._closed:
            self.glimpse = glimpse
            self.tracking.fault = ""
            self._recent.append((glimpse.frame, glimpse.sightings))

    def _seen(self) -> Glimpse:
        if self.glimpse is None or self.tracking.fault:
            raise Refused("There is no picture from the camera.")
        return self.glimpse

    def lock(self) -> None:
        """Locks the focus and exposure, which ends the aim stage."""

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
        if self.stage is WizardStage.AIM and not self._closed:
            self._held = held
            # A fit from a board is worth keeping, so it is not replaced without asking.
            self.go(WizardStage.LENS if self.has_old_lens else WizardStage.TABLE)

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
        self.go(WizardStage.TABLE)

    def keep_old_lens(self) -> None:
        """Goes on with the stored lens fit. It holds only at its own focus, so that comes back too."""
        assert self.tracking.rig
        self._lens = self.tracking.rig.lens
        self._held |= {
            name: value for name, value in self.tracking.rig.camera.items() if name in FOCUS_SETTINGS
        }
        held = dict(self._held)
        self._camera_thread.with_camera(lambda camera: camera.hold(held))
        self.go(WizardStage.TABLE)

    def accept_lens(self) -> None:
        capture = self._seen().capture
        if not (capture and capture.fit):
            raise Refused("The lens needs more views of the board first.")
        self._lens = capture.fit.lens
        self.go(WizardStage.TABLE)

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
        """Fits the table from the anchors and the taped distance, and stores the new rig."""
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
        self.go(WizardStage.PIECES)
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
        glimpse = self._seen()
        piece = self.tracking.kit.pieces[tag]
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
        pieces = tuple(piece for piece in pieces if not self.tracking.is_board_corner(piece.id))
        pairs = [(a, b) for a in pieces for b in pieces if a.id < b.id]
        return max(pairs, key=lambda pair: math.dist(pair[0].pose[:2], pair[1].pose[:2]), default=None)

    def close(self) -> None:
        """Goes back to tracking, with the stored rig's focus and exposure."""
        self._closed = True
        self._recent.clear()
        held = dict(self.tracking.rig.camera) if self.tracking.rig else {}
        self._camera_thread.with_camera(lambda camera: camera.hold(held))
        self.tracking.track()
