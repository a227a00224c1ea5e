"""Check my kit: grading whatever lies under the camera, each time that the table comes to rest."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

import cv2
import numpy as np

from calibration.print.hex_bases import base_of
from companion.core.words import sentence
from companion.play.prepare.kit_sample import sample_table
from companion.play.tracking.camera_thread import FPS
from companion.play.tracking.table_tracking import Post, TableTracking
from hw.camera import Frame
from vision.arrays import Floats
from vision.table.grading.faults import Grade, Graded, tally
from vision.table.grading.inspection import Inspection, Inspector
from vision.table.grading.steady import agreed
from vision.table.kit import Kit, Piece
from vision.table.rig import Rig
from vision.tracking.motion import Motion
from vision.tracking.rest import Rest

PREVIEW_WIDTH = 768
PREVIEW_EVERY_FRAMES = 3
LOOKS = 2
AREA_MARGIN_MM = 35.0
EDGE_SHARE = 0.06
"""With no rig, motion this near the picture's edge is taken for onlookers."""
USUAL_VIEW_MM = 1300.0
CLOSE_UP_PX, CLOSE_UP_SIDES = 256, 2.4


def inspector_for(kit: Kit, rig: Rig | None) -> Inspector:
    """An inspector that knows the printed kit's three kinds of base."""

    def base_name(piece: Piece) -> str:
        on_hexes = kit.pieces[kit.owners[piece.id]].role in ("model", "figure")
        return base_of(piece.id).value if on_hexes else ""

    return Inspector(kit, rig, base_name)


class Stage(Enum):
    STARTING = auto()
    WAITING = auto()
    """Something is moving, or an arm reaches in."""
    CHECKING = auto()
    DONE = auto()


@dataclass(frozen=True, eq=False)
class Result:
    inspection: Inspection
    frame: Frame

    def close_up(self, piece: Graded) -> Frame | None:
        """The piece's tag and what is round it, enlarged."""
        if not piece.outlines_px:
            return None
        corners = piece.outlines_px[0]
        zoom = CLOSE_UP_PX / (CLOSE_UP_SIDES * np.linalg.norm(corners[0] - corners[2]) / 2**0.5)
        placing = np.column_stack([zoom * np.eye(2), CLOSE_UP_PX / 2 - zoom * corners.mean(axis=0)])
        return cv2.warpAffine(self.frame, placing, (CLOSE_UP_PX, CLOSE_UP_PX), flags=cv2.INTER_CUBIC)


class KitCheck:
    """Borrows the camera's thread until it is closed. Its attributes change only on the station's queue."""

    def __init__(self, tracking: TableTracking, post: Post) -> None:
        self.tracking = tracking
        self.stage = Stage.STARTING
        self.preview: Frame | None = None
        self.result: Result | None = None
        self._post = post
        self._job: _CheckingJob | None = None
        self._camera_thread = tracking.camera_thread
        if not self._camera_thread:
            return
        self._usual_job = self._camera_thread.job
        # The sample has a table of its own, since the simulated one may hold a game.
        sample = sample_table(tracking.kit) if tracking.hands.simulated else None
        rig = tracking.rig if tracking.calibrated else None
        self._job = job = _CheckingJob(tracking.kit, rig, self._report)
        self._camera_thread.job = (lambda _: job(sample.read())) if sample else job

    @property
    def has_camera(self) -> bool:
        return self._camera_thread is not None

    @property
    def pieces(self) -> tuple[Graded, ...]:
        return self.result.inspection.pieces if self.result else ()

    @property
    def headline(self) -> str:
        if not self.has_camera or self.tracking.fault:
            return "No picture"
        return {
            Stage.STARTING: "Starting the camera",
            Stage.WAITING: "Waiting for hands to leave",
            Stage.CHECKING: "Checking",
            Stage.DONE: tally(self.pieces).capitalize(),
        }[self.stage]

    @property
    def advice(self) -> str:
        if not self.has_camera:
            return "Touch only needs no kit. To check one, choose Camera on the first screen."
        if self.tracking.fault:
            return sentence(self.tracking.fault)
        if self.result and self.result.inspection.warnings:
            return sentence(self.result.inspection.warnings[0])
        if self.tracking.hands.simulated:
            return "This is a sample on the simulated table, with faults drawn in. Tap a piece."
        if any(piece.grade is not Grade.GOOD for piece in self.pieces):
            return "Tap a piece for the cause and the cure. A fair one works, but has less to spare."
        return "Lay pieces face up between the anchors. One that is not listed cannot be seen at all."

    def check_now(self) -> None:
        """Checks afresh, even if something is moving."""
        if self._job:
            self._job.asked = True

    def _report(self, stage: Stage, preview: Frame, result: Result | None) -> None:
        self._post(partial(self._show, stage, preview, result))

    def _show(self, stage: Stage, preview: Frame, result: Result | None) -> None:
        if self._job:
            self.stage = stage
            self.preview = preview
            self.result = result or self.result

    def close(self) -> None:
        if self._camera_thread:
            self._camera_thread.job = self._usual_job
        self._job = None


class _CheckingJob:
    """The camera thread's job. A still table is graded once, and then only watched."""

    def __init__(
        self, kit: Kit, rig: Rig | None, report: Callable[[Stage, Frame, Result | None], None]
    ) -> None:
        self._kit = kit
        self._rig = rig
        self._report = report
        self.asked = False
        self._inspector: Inspector | None = None
        self._watching: tuple[Motion, Rest] | None = None
        self._shape: tuple[int, ...] = ()
        self._stage = Stage.STARTING
        self._forced = False
        self._frames = 0
        self._looks: list[Inspection] = []
        self._shown: Inspection | None = None

    def __call__(self, frame: Frame) -> None:
        self._frames += 1
        settled = self._is_settled(frame)
        if self.asked:
            self.asked = False
            self._forced = True
            self._shown = None
            self._enter(Stage.CHECKING, frame)
        elif not (settled or self._forced):
            if self._stage is not Stage.WAITING or self._frames % PREVIEW_EVERY_FRAMES == 0:
                self._enter(Stage.WAITING, frame)
        elif self._stage is Stage.WAITING:
            self._enter(Stage.CHECKING, frame)
        elif self._stage is Stage.CHECKING:
            self._look(frame)

    def _enter(self, stage: Stage, frame: Frame, result: Result | None = None) -> None:
        self._stage = stage
        self._looks = []
        height, width = frame.shape
        size = (PREVIEW_WIDTH, max(PREVIEW_WIDTH * height // width, 1))
        self._report(stage, cv2.resize(frame, size, interpolation=cv2.INTER_AREA), result)

    def _look(self, frame: Frame) -> None:
        self._inspector = self._inspector or inspector_for(self._kit, self._rig)
        self._looks.append(self._inspector.inspect(frame))
        if len(self._looks) >= LOOKS:
            self._shown = agreed(self._looks, self._shown)
            self._forced = False
            self._enter(Stage.DONE, frame, Result(self._shown, frame))

    def _is_settled(self, frame: Frame) -> bool:
        if not self._watching or frame.shape != self._shape:
            self._shape = frame.shape
            motion = Motion(frame)
            self._watching = motion, Rest(motion, FPS)
            area_px, self._watching[1].px_per_mm = self._area_px(frame)
            motion.watch(area_px)
        motion, rest = self._watching
        motion.see(frame)
        rest.update()
        return rest.settled

    def _area_px(self, frame: Frame) -> tuple[Floats, float]:
        """Where motion matters, and roughly how many pixels make a millimetre."""
        height, width = frame.shape
        rig, view = self._rig, self._rig.viewpoint if self._rig else None
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        if rig and view and frame.shape == (rig.lens.height, rig.lens.width):
            places = np.array([anchor.at_mm for anchor in rig.anchors(self._kit).values()])
            if len(places) > 2:
                rim_px = view.to_pixels((places[:, None] + AREA_MARGIN_MM * corners).reshape(-1, 2))
                return cv2.convexHull(rim_px.astype(np.float32)), float(view.lens.fx / view.at_mm[2])
        return (0.5 + (0.5 - EDGE_SHARE) * corners) * (width, height), width / USUAL_VIEW_MM
