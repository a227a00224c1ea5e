"""Collecting what calibration needs from a live camera, with no button to press."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from calibration.boards import Board, BoardView
from calibration.lens import MIN_VIEWS, LensFit, Size, covered, fit_lens, gap_px
from vision.arrays import Grey
from vision.inputs import InputError
from vision.tags.reader import Sighting

STILL_SHARE = 0.001
SHAKE_PX = 2.0
"""A mount shakes by about this much from frame to frame, at worst, however small the picture."""
NEW_PLACE_SHARE = 0.04
ENOUGH_VIEWS, MOST_VIEWS = 10, 40


@dataclass(frozen=True)
class Capture:
    board: Board
    size: Size
    views: tuple[BoardView, ...] = ()
    showing: BoardView | None = None
    fit: LensFit | None = None
    hint: str = "Show the board to the camera."

    @property
    def enough(self) -> bool:
        return self.fit is not None and len(self.fit.views) >= ENOUGH_VIEWS and not self.fit.advice

    def offered(self, grey: Grey) -> "Capture":
        """Keeps the frame's view if the board has held still, somewhere that adds to what is known."""
        view, width = self.board.find(grey), self.size[0]
        if view is None:
            return replace(self, showing=None, hint="Show the board to the camera.")
        if self.showing is None or gap_px(view, self.showing) > max(STILL_SHARE * width, SHAKE_PX):
            return replace(self, showing=view, hint="Hold it still.")
        adds_cover = covered([*self.views, view], self.size).sum() > covered(self.views, self.size).sum()
        nearest_px = min((gap_px(view, other) for other in self.views), default=width)
        wants_more = len(self.views) < ENOUGH_VIEWS or not self.fit or self.fit.tilted_one_way
        if (
            nearest_px < NEW_PLACE_SHARE * width
            or not (adds_cover or wants_more)
            or len(self.views) >= MOST_VIEWS
        ):
            advice = self.fit.advice if self.fit else []
            return replace(self, showing=view, hint=(*advice, "Move it somewhere new, and tilt it.")[0])
        views, fit = (*self.views, view), None
        try:
            fit = fit_lens(views, self.size) if len(views) >= MIN_VIEWS else None
        except InputError as error:
            return replace(self, views=views, showing=view, fit=None, hint=f"Not yet: {error}.")
        return replace(self, views=tuple(fit.views) if fit else views, showing=view, fit=fit, hint="Got it.")


def steadied(frames: Sequence[tuple[Grey, Sequence[Sighting]]]) -> tuple[Grey, list[Sighting]]:
    """The last frame and its tags, averaged over the frames that show them all within a shake of there.

    Every tag is averaged over the same frames, so shake moves them as one, while noise and flicker cancel.
    """
    last, latest = frames[-1]
    total, alike = np.zeros(last.shape, np.uint16), []
    for grey, sightings in frames:
        matches = [[s.corners_px for s in sightings if _shaken_from(s, now)] for now in latest]
        if all(matches) and grey.shape == last.shape:
            total += grey
            alike.append([found[0] for found in matches])
    means = zip(latest, np.mean(alike, axis=0), strict=True)
    return (total // len(alike)).astype(np.uint8), [replace(s, corners_px=mean) for s, mean in means]


def _shaken_from(one: Sighting, other: Sighting) -> bool:
    return one.id == other.id and bool(np.abs(one.corners_px - other.corners_px).max() < SHAKE_PX)
