"""Noticing change in thumbnails, which costs a small part of searching a frame."""

import cv2
import numpy as np

from vision.arrays import Box, Floats, Grey

THUMB_WIDTH = 288
MIN_CHANGE = 5.0
MAX_CHANGE = 25.0
MIN_SPOTS = 3


class Motion:
    """Compares each frame with the last one, the last one searched, and the last quiet one."""

    def __init__(self, first: Grey) -> None:
        self.step = int(np.clip(first.shape[1] // THUMB_WIDTH, 2, 8)) // 2 * 2
        self._now = self._thumbnail(first)
        self._searched = self._now
        self._quiet = self._now
        self._limit = MIN_CHANGE
        self._frame = 0
        self._last_stirred = np.zeros(self._now.shape, np.int32)
        self.moving = True

    def _thumbnail(self, grey: Grey) -> Floats:
        rows, columns = grey.shape[0] // self.step, grey.shape[1] // self.step
        whole = grey[: rows * self.step, : columns * self.step]
        double = cv2.resize(whole, (2 * columns, 2 * rows), interpolation=cv2.INTER_LINEAR)
        return cv2.resize(double, (columns, rows), interpolation=cv2.INTER_AREA).astype(np.float32)

    def _relit(self, earlier: Floats) -> Floats:
        """An earlier thumbnail at the present brightness, so that flicker and exposure are not change."""
        return earlier * np.float32(_middle((self._now[::8, ::8] + 1) / (earlier[::8, ::8] + 1)))

    def _difference(self, earlier: Floats) -> Floats:
        return cv2.absdiff(self._now, self._relit(earlier))

    def see(self, grey: Grey) -> None:
        before, self._now = self._now, self._thumbnail(grey)
        self._frame += 1
        difference = self._difference(before)
        # The median size of normal noise is two thirds of its standard deviation, so this allows five.
        self._limit = float(np.clip(2.5 + 7.5 * _middle(difference[::8, ::8]), MIN_CHANGE, MAX_CHANGE))
        stirred = difference > self._limit
        self.moving = bool(np.count_nonzero(stirred) >= MIN_SPOTS)
        if self.moving:
            self._last_stirred[stirred] = self._frame

    def take_changes(self) -> Grey | None:
        """A mask of what differs from when it was last searched, which now counts as searched."""
        stale = (self._difference(self._searched) > self._limit).view(np.uint8)
        if np.count_nonzero(stale) < MIN_SPOTS:
            return None
        self._searched = np.where(stale, self._now, self._relit(self._searched))
        return stale

    def forget(self, centre_px: Floats, reach_px: float) -> None:
        """Marks a place as changed, whatever it looks like next."""
        self._searched = self._searched.copy()
        self._searched[self.around(centre_px, reach_px)] = -255

    def boxes(self, mask: Grey, margin_px: float) -> list[Box]:
        """Boxes in the full frame that hold the mask with a margin."""
        reach = 2 * int(margin_px / self.step + 1) + 1
        grown = cv2.dilate(mask, np.ones((reach, reach), np.uint8))
        outlines, _ = cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        rectangles = [cv2.boundingRect(outline) for outline in outlines]
        return [
            (x * self.step, y * self.step, (x + w) * self.step, (y + h) * self.step)
            for x, y, w, h in rectangles
        ]

    def around(self, centre_px: Floats, reach_px: float) -> tuple[slice, slice]:
        """The thumbnail's rows and columns near a point of the full frame."""
        x, y = centre_px.tolist()
        return (
            slice(max(int((y - reach_px) / self.step), 0), max(int((y + reach_px) / self.step) + 1, 0)),
            slice(max(int((x - reach_px) / self.step), 0), max(int((x + reach_px) / self.step) + 1, 0)),
        )

    def frames_quiet(self, centre_px: Floats, reach_px: float) -> int:
        return self._frame - int(self._last_stirred[self.around(centre_px, reach_px)].max(initial=0))

    def arms(self, min_area_px: float) -> Grey | None:
        """A mask of anything large that has reached in from the picture's edge since the table was quiet."""
        new = cv2.morphologyEx(
            (self._difference(self._quiet) > self._limit).view(np.uint8),
            cv2.MORPH_CLOSE,
            np.ones((3, 3)),
        )
        outlines, _ = cv2.findContours(new, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        arms = [
            o for o in outlines if cv2.contourArea(o) * self.step**2 > min_area_px and self._reaches_in(o)
        ]
        return cv2.drawContours(np.zeros_like(new), arms, -1, (1,), cv2.FILLED) if arms else None

    def _reaches_in(self, outline: Floats) -> bool:
        x, y = outline.reshape(-1, 2).T
        rows, columns = self._now.shape
        inside = (x > 0) & (y > 0) & (x < columns - 1) & (y < rows - 1)
        if inside.all() or not inside.any():
            return False
        # Something that arrived has its outline in this frame; something that left, in the old one.
        now, then = (
            cv2.morphologyEx(thumb, cv2.MORPH_GRADIENT, np.ones((3, 3)))[y[inside], x[inside]]
            for thumb in (self._now, self._quiet)
        )
        return _middle(now - then) > self._limit / 2

    def mark_quiet(self) -> None:
        self._quiet = self._now


def _middle(values: Floats) -> float:
    flat = values.ravel()
    return float(np.partition(flat, flat.size // 2)[flat.size // 2])
