"""Calibration boards: their specs, and finding their points in a picture."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Grey
from vision.inputs import InputError
from vision.tags.codes import black_cells, dictionary, dictionary_name
from vision.tags.reader import Sighting, TagReader
from vision.tags.sampling import LINEAR

FORMS = {
    "charuco": "charuco:COLSxROWS:SQUARE_MM:TAG_MM:DICT",
    "chessboard": "chessboard:COLSxROWS:SQUARE_MM",
    "grid": "grid:COLSxROWS:TAG_MM:GAP_MM:DICT",
}
MIN_TAGS = 6
# Lens distortion bends a board by a small part of a square; a wrong layout misplaces tags by whole ones.
MAX_BEND_PITCHES = 0.25


@dataclass(frozen=True)
class BoardView:
    """Matching points on the board (millimetres, y down the page) and in the picture."""

    board_mm: Floats
    pixels: Floats


@dataclass(frozen=True)
class Board:
    kind: str
    columns: int
    rows: int
    pitch_mm: float
    tag_mm: float = 0.0
    dictionary: str = ""

    @property
    def tag_count(self) -> int:
        return {"charuco": self.columns * self.rows // 2, "grid": self.columns * self.rows}.get(self.kind, 0)

    def layout(self, legacy: bool = False) -> Floats:
        """The corners of each tag, by id. Legacy ChArUco boards with even rows start on the other colour."""
        size, codes = (self.columns, self.rows), dictionary(self.dictionary)
        if self.kind == "grid":
            grid = cv2.aruco.GridBoard(size, self.tag_mm, self.pitch_mm - self.tag_mm, codes)
            return np.array(grid.getObjPoints(), dtype=float)[..., :2]
        charuco = cv2.aruco.CharucoBoard(size, self.pitch_mm, self.tag_mm, codes)
        charuco.setLegacyPattern(legacy)
        return np.array(charuco.getObjPoints(), dtype=float)[..., :2]

    @cached_property
    def crossings_mm(self) -> Floats:
        """Where four squares meet."""
        return np.mgrid[1 : self.rows, 1 : self.columns][::-1].reshape(2, -1).T * self.pitch_mm

    def tags_in(self, grey: Grey) -> list[Sighting]:
        reader = TagReader(self.dictionary, range(self.tag_count))
        found = reader.find(grey, 2) if grey.shape[1] > 1200 else []
        return found if len(found) == self.tag_count else found + reader.find(grey, known=found)

    def find(self, grey: Grey) -> BoardView | None:
        if self.kind == "chessboard":
            return self._find_chessboard(grey)
        tags = self.tags_in(grey)
        if len(tags) < min(MIN_TAGS, self.tag_count):
            return None
        ids, pixels = [tag.id for tag in tags], np.array([tag.corners_px for tag in tags])
        layouts = [self.layout(legacy)[ids] for legacy in (False, True)]
        misses = [_misses_mm(layout, pixels) / self.pitch_mm for layout in layouts]
        best = int(np.median(misses[1]) < np.median(misses[0]))
        if np.quantile(misses[best], 0.8) > MAX_BEND_PITCHES or not _right_size(layouts[best], pixels):
            return None
        keep = misses[best] < 3 * MAX_BEND_PITCHES
        layout, pixels = layouts[best][keep], pixels[keep]
        if self.kind == "grid":
            return BoardView(layout.reshape(-1, 2), pixels.reshape(-1, 2))
        return self._with_crossings(grey, layout, pixels)

    def _with_crossings(self, grey: Grey, layout: Floats, pixels: Floats) -> BoardView:
        """Tag centres and the crossings between them: points that spreading ink does not move."""
        centres_mm = layout.mean(axis=1)
        board_mm = list(centres_mm)
        found = [_mapped(mm, px, mm.mean(axis=0)) for mm, px in zip(layout, pixels, strict=True)]
        linear = cv2.LUT(grey, LINEAR)
        for crossing in self.crossings_mm:
            near = np.linalg.norm(centres_mm - crossing, axis=1) < self.pitch_mm
            if near.sum() == 2:
                guess = _mapped(layout[near], pixels[near], crossing)
                clear_px = np.linalg.norm(pixels[near] - guess, axis=2).min() / 2**0.5
                exact = _refined(linear, guess[None], clear_px - 1)[0]
                if 0 < np.linalg.norm(exact - guess) < clear_px / 2:
                    board_mm.append(crossing)
                    found.append(exact)
        return BoardView(np.array(board_mm), np.array(found))

    def _find_chessboard(self, grey: Grey) -> BoardView | None:
        scale = min(1.0, 1280 / grey.shape[1])
        small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        size = (self.columns - 1, self.rows - 1)
        found, corners, pattern = cv2.findChessboardCornersSBWithMeta(small, size, cv2.CALIB_CB_LARGER)
        if not found or sorted(pattern.shape) != sorted(size):
            return None
        pixels = (corners.reshape(*pattern.shape, 2) + 0.5) / scale - 0.5
        pixels = pixels if pattern.shape == size[::-1] else pixels.transpose(1, 0, 2)[::-1]
        square_px = min(np.linalg.norm(np.diff(pixels, axis=axis), axis=2).min() for axis in (0, 1))
        return BoardView(
            self.crossings_mm, _refined(cv2.LUT(grey, LINEAR), pixels.reshape(-1, 2), square_px / 3)
        )


def _warp(source: Floats, target: Floats) -> Floats:
    warp = cv2.findHomography(source.reshape(-1, 2), target.reshape(-1, 2))[0]
    return np.eye(3) if warp is None else warp


def _through(warp: Floats, points: Floats) -> Floats:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(float), warp).reshape(points.shape)


def _mapped(source: Floats, target: Floats, point: Floats) -> Floats:
    return _through(_warp(source, target), point)


def _misses_mm(layout: Floats, pixels: Floats) -> Floats:
    misses: Floats = np.linalg.norm(_mapped(pixels, layout, pixels) - layout, axis=2).max(axis=1)
    return misses


def _right_size(layout: Floats, pixels: Floats) -> bool:
    """Whether the tags are as large, against their spacing, as the spec says."""
    found = _mapped(pixels, layout, pixels)
    seen, stated = (np.median(np.linalg.norm(quads[:, 0] - quads[:, 2], axis=1)) for quads in (found, layout))
    return bool(abs(seen / stated - 1) < 0.12)


def _refined(linear: Floats, guesses: Floats, reach_px: float) -> Floats:
    half = int(np.clip(reach_px, 2, 11))
    points = np.clip(guesses, 0, np.array(linear.shape[::-1]) - 1).astype(np.float32).reshape(-1, 1, 2)
    until = (cv2.TERM_CRITERIA_EPS | cv2.TERM_CRITERIA_COUNT, 40, 0.002)
    return cv2.cornerSubPix(linear, points, (half, half), (-1, -1), until).reshape(-1, 2).astype(float)


def parse_board(spec: str) -> Board:
    kind, *fields = (part.strip() for part in spec.lower().split(":"))
    if kind not in FORMS:
        raise InputError(f"board {spec!r}: expected one of {', '.join(FORMS.values())}")
    try:
        if len(fields) != FORMS[kind].count(":"):
            raise ValueError
        columns, rows = map(int, fields[0].split("x"))
        sizes = [float(field) for field in fields[1:3]]
    except ValueError:
        raise InputError(f"board {spec!r}: expected {FORMS[kind]}") from None
    try:
        return _checked(kind, columns, rows, sizes, fields[-1])
    except ValueError as error:
        raise InputError(f"board {spec!r}: {error}") from None


def _checked(kind: str, columns: int, rows: int, sizes: list[float], codes: str) -> Board:
    least = {"charuco": 3, "chessboard": 4, "grid": 2}[kind]
    if not least <= min(columns, rows) <= max(columns, rows) <= 100:
        raise ValueError(f"it needs {least} to 100 columns and rows")
    if not all(0 < size < math.inf for size in sizes):
        raise ValueError("sizes must be more than 0 mm")
    if kind == "chessboard":
        return Board(kind, columns, rows, sizes[0])
    pitch_mm, tag_mm = sizes if kind == "charuco" else (sum(sizes), sizes[0])
    if tag_mm >= pitch_mm:
        raise ValueError("the tag must be smaller than the square")
    board = Board(kind, columns, rows, pitch_mm, tag_mm, dictionary_name(codes))
    if board.tag_count > len(black_cells(board.dictionary)):
        raise ValueError(f"{board.dictionary} has too few ids for {board.tag_count} tags")
    return board
