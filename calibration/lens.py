"""Fitting a lens to views of a board."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.boards import Board, BoardView
from vision.arrays import Floats, Grey
from vision.inputs import InputError
from vision.table.diagnose import why_no_tags
from vision.table.optics import Lens

MIN_VIEWS = 4
MIN_TILT_DEG = 10.0
GOOD_COVERAGE = 0.7
MAX_RMS_SHARE = 1 / 400
"""Of the picture's width. A fit worse than this describes some other board."""
SAME_VIEW_SHARE = 0.015
COVERAGE_GRID = (12, 8)
# Simplest first, with the number of distortion terms in each. Extra terms run wild where no board went.
MODELS = (
    (cv2.CALIB_FIX_K3 | cv2.CALIB_ZERO_TANGENT_DIST, 2),
    (cv2.CALIB_ZERO_TANGENT_DIST, 3),
    (cv2.CALIB_FIX_K3, 4),
    (0, 5),
    (cv2.CALIB_RATIONAL_MODEL, 8),
)
Size = tuple[int, int]


@dataclass(frozen=True)
class LensFit:
    lens: Lens
    views: list[BoardView]
    errors_px: list[Floats]
    """Each view's distance from the model, point by point."""
    normals: Floats

    @property
    def coverage(self) -> float:
        return float(covered(self.views, (self.lens.width, self.lens.height)).mean())

    @property
    def tilt_deg(self) -> float:
        """The steepest view. A board that only ever faces the camera says nothing of the focal length."""
        return _angle_deg(self.normals[:, 2])

    @property
    def tilted_one_way(self) -> bool:
        return _angle_deg(self.normals @ self.normals.T) < MIN_TILT_DEG

    @property
    def advice(self) -> list[str]:
        checks = {
            "Add views near the picture's edges and corners.": self.coverage < GOOD_COVERAGE,
            "Add views with the board tilted in other directions.": self.tilted_one_way,
        }
        return [text for text, needed in checks.items() if needed]


def _angle_deg(cosines: Floats) -> float:
    return float(np.degrees(np.arccos(np.abs(cosines).min().clip(0, 1))))


def covered(views: Sequence[BoardView], size: Size) -> Floats:
    """Which parts of the picture a board has been seen in, as rows of booleans."""
    cells = np.zeros(COVERAGE_GRID[::-1], bool)
    for view in views:
        column, row = (
            np.clip(view.pixels / size * COVERAGE_GRID, 0, np.subtract(COVERAGE_GRID, 1)).astype(int).T
        )
        cells[row, column] = True
    return cells


def gap_px(one: BoardView, other: BoardView) -> float:
    """How far the points that two views share lie apart; infinite if they share none."""
    same = np.linalg.norm(one.board_mm[:, None] - other.board_mm, axis=2) < 1e-3
    mine, theirs = np.nonzero(same)
    return (
        float(np.linalg.norm(one.pixels[mine] - other.pixels[theirs], axis=1).mean())
        if same.any()
        else np.inf
    )


def fit_lens(views: Sequence[BoardView], size: Size) -> LensFit:
    """The simplest lens that explains the views, once repeats and bad ones are dropped."""
    if len(views) < MIN_VIEWS:
        raise InputError(f"too few views: the board is in {len(views)}, and at least {MIN_VIEWS} are needed")
    different: list[BoardView] = []
    for view in views:
        if all(gap_px(view, other) > SAME_VIEW_SHARE * size[0] for other in different):
            different.append(view)
    too_similar = InputError(
        "the views are too similar; move the board about the picture and tilt it each way"
    )
    if len(different) < MIN_VIEWS:
        raise too_similar
    try:
        fit = _best_model(_cleaned(different, size), size, 0)
        if fit.tilted_one_way:
            fit = _best_model(fit.views, size, cv2.CALIB_FIX_ASPECT_RATIO)
    except cv2.error:
        raise too_similar from None
    if fit.tilt_deg < MIN_TILT_DEG:
        raise too_similar
    if fit.lens.rms_px > MAX_RMS_SHARE * size[0]:
        raise InputError(
            f"no lens fits these views (error {fit.lens.rms_px:.1f} px); check the board spec, "
            "and that the board is flat and the focus fixed"
        )
    return fit


def _cleaned(views: list[BoardView], size: Size) -> list[BoardView]:
    """Drops blurred or bent views, worst first, then stray points."""
    while True:
        errors = _fit(views, size, 0).errors_px
        rms = np.array([np.sqrt(np.mean(error**2)) for error in errors])
        if len(views) == MIN_VIEWS or rms.max() < max(3 * float(np.median(rms)), 0.3):
            break
        views = [view for index, view in enumerate(views) if index != rms.argmax()]
    limit = max(5 * float(np.median(np.concatenate(errors))), 0.3)
    return [
        BoardView(view.board_mm[keep], view.pixels[keep]) if (keep := error < limit).mean() > 0.8 else view
        for view, error in zip(views, errors, strict=True)
    ]


def _best_model(views: list[BoardView], size: Size, held: int) -> LensFit:
    def cost(model: tuple[LensFit, int]) -> tuple[bool, float]:
        lens = model[0].lens
        corner = np.hypot(
            max(lens.cx, size[0] - lens.cx) / lens.fx, max(lens.cy, size[1] - lens.cy) / lens.fy
        )
        # Each extra term must cut the error by 1.5%, and the model must not fold inside the picture.
        return bool(lens.reach < 0.95 * corner), lens.rms_px * 1.015 ** model[1]

    return min(((_fit(views, size, flags | held), terms) for flags, terms in MODELS), key=cost)[0]


def _fit(views: list[BoardView], size: Size, flags: int) -> LensFit:
    points = [np.c_[view.board_mm, np.zeros(len(view.board_mm))].astype(np.float32) for view in views]
    pixels = [view.pixels.astype(np.float32) for view in views]
    until = (cv2.TERM_CRITERIA_EPS | cv2.TERM_CRITERIA_COUNT, 100, 1e-9)
    # OpenCV's own first guess assumes no distortion, which can strand a wide lens.
    guess = np.array([[0.7 * size[0], 0, size[0] / 2], [0, 0.7 * size[0], size[1] / 2], [0, 0, 1]])
    rms, matrix, terms, turns, shifts = cv2.calibrateCamera(
        points, pixels, size, guess, np.zeros(8), flags=flags | cv2.CALIB_USE_INTRINSIC_GUESS, criteria=until
    )
    if not (np.isfinite(rms) and matrix[0, 0] > 0 and matrix[1, 1] > 0):
        raise cv2.error("the fit did not converge")
    (fx, _, cx), (_, fy, cy), _ = matrix.tolist()
    distortion = (*terms.ravel().tolist(), 0.0, 0.0, 0.0)[:8]
    lens = Lens(width=size[0], height=size[1], fx=fx, fy=fy, cx=cx, cy=cy, distortion=distortion, rms_px=rms)
    errors = [
        np.linalg.norm(cv2.projectPoints(board, turn, shift, matrix, terms)[0].reshape(-1, 2) - seen, axis=1)
        for board, seen, turn, shift in zip(points, pixels, turns, shifts, strict=True)
    ]
    return LensFit(lens, views, errors, np.array([cv2.Rodrigues(turn)[0][:, 2] for turn in turns]))


def why_no_board(board: Board, grey: Grey) -> str:
    """Names the likeliest reason that a picture shows no such board."""
    shape = f"{board.columns}x{board.rows}"
    if board.kind == "chessboard":
        return f"no {shape} chessboard found; count squares, not corners, and keep the whole board in view"
    tags = board.tags_in(grey)
    cause = why_no_tags(grey, board.dictionary, range(board.tag_count), "board tags", len(tags))
    return cause or f"wrong board: its tags do not lie as a {shape} {board.kind} board of those sizes would"
