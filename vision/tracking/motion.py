"""Noticing change in thumbnails, which costs a small part of searching a frame.

A real picture is never still. Lamps flicker and lay rolling bands on it, shadows drift over it, the
camera shakes and people lean at its edge. None of that is motion here.
"""

import cv2
import numpy as np

from vision.arrays import Box, Floats, Grey
from vision.tags.ink import shrunk

THUMB_WIDTH = 288
MIN_CHANGE = 5.0
MAX_CHANGE = 25.0
MIN_SPOTS = 3
BLACK_LEVEL = 12
"""Added before taking ratios, since the darkest parts of a picture are mostly noise."""
BURNT_OUT = 225
SHADOW_CELLS, MAX_SHADOW = 9, 1.25
"""A change of up to this ratio that is smooth over this many cells is a soft shadow."""
STRONG_EDGE = 30
WORST_SHAKE = 7
"""How many times more the edge that shakes most changes than the middle one."""
STEADY_SHARE, MAX_SHAKE_PX = 0.04, 4.0
"""An edge may always change by this share of its contrast, through compression, and by a shake up to this."""
BESIDE_QUIET_FRAMES = 3
SHAKE_FADES = 0.97
"""How much of the worst recent shake is still allowed for, a frame later."""
ARM_OUTSIDE_CELLS = 6
SMOOTHER = 0.8
NEIGHBOURS = np.ones((3, 3), np.uint8)


class Motion:
    """Compares each frame with the last one, the last one searched, and the last quiet one."""

    def __init__(self, first: Grey) -> None:
        self._halvings = int(np.clip(np.round(np.log2(max(first.shape) / THUMB_WIDTH)), 1, 3))
        self.step = 1 << self._halvings
        self._now, self._edges = self._thumbnail(first)
        self._searched, self._searched_edges = self._now, self._edges
        self._quiet, self._quiet_edges = self._now, self._edges
        self._before_scenery: tuple[Floats, Floats] | None = None
        self._before_any_arm: tuple[Floats, Floats] | None = None
        self._noise = MIN_CHANGE
        self._shake_cells = 0.0
        self._frame = 0
        self._last_stirred = np.zeros(self._now.shape, np.int32)
        self._in_play: Grey = np.ones(self._now.shape, np.uint8)
        self._far_out = self._rim = np.zeros(self._now.shape, bool)
        self.moving = True
        """Something is moving in the play area."""

    def watch(self, area_px: Floats | None) -> None:
        """Sets the play area's outline. With none, it is the whole picture."""
        self._in_play[:] = area_px is None
        if area_px is not None:
            cv2.fillConvexPoly(self._in_play, np.rint(area_px / self.step).astype(np.int32), (1,))
        near = cv2.dilate(self._in_play, NEIGHBOURS, iterations=ARM_OUTSIDE_CELLS)
        near = np.pad(near[1:-1, 1:-1], 1)
        self._far_out = near == 0
        self._rim = near > cv2.erode(near, NEIGHBOURS, iterations=2 * ARM_OUTSIDE_CELLS)

    def _thumbnail(self, grey: Grey) -> tuple[Floats, Floats]:
        """The small picture, and the contrast around each of its cells."""
        for _ in range(self._halvings - 1):
            grey = shrunk(grey, 2)
        # Plain averages hide a tag's fine edges, and shake would then change cells that look flat.
        grey = cv2.pyrDown(grey)
        return np.add(grey, BLACK_LEVEL, dtype=np.float32), _edges(grey).astype(np.float32)

    def _relit(self, earlier: Floats) -> Floats:
        """An earlier thumbnail in the present light. Bands follow the sensor's rows: the long way."""
        if earlier.shape[1] >= earlier.shape[0]:
            relit = earlier * _middles(self._now[:, ::7] / earlier[:, ::7])[:, None]
        else:
            relit = earlier * _middles((self._now[::7] / earlier[::7]).T)
        # What is burnt out cannot follow the light.
        burnt = _over(cv2.min(self._now, earlier), BURNT_OUT + BLACK_LEVEL)
        return cv2.copyTo(self._now, burnt, relit)

    def _changed(self, relit: Floats, shared_edges: Floats) -> Grey:
        """A mask of what differs by more than noise and shake. Only a shared edge can have shaken."""
        beyond_shake = cv2.scaleAdd(
            shared_edges, -STEADY_SHARE - self._shake_cells, cv2.absdiff(self._now, relit)
        )
        return _over(beyond_shake, self._noise)

    def _moved(self, relit: Floats, shared_edges: Floats) -> Grey | None:
        """The same without soft shadows, or None if that leaves next to nothing."""
        changed = self._changed(relit, shared_edges)
        if cv2.countNonZero(changed) < MIN_SPOTS:
            return None
        x, y, width, height = cv2.boundingRect(changed)
        reach = SHADOW_CELLS // 2
        part = np.s_[max(y - reach, 0) : y + height + reach, max(x - reach, 0) : x + width + reach]
        shadow = np.clip(self._now[part] / relit[part], 1 / MAX_SHADOW, MAX_SHADOW)
        shaded = relit.copy()
        shaded[part] *= cv2.blur(shadow, (SHADOW_CELLS, SHADOW_CELLS))
        changed = cv2.bitwise_and(changed, self._changed(shaded, shared_edges))
        return changed if cv2.countNonZero(changed) >= MIN_SPOTS else None

    def see(self, grey: Grey) -> None:
        before, edges_before = self._now, self._edges
        self._now, self._edges = self._thumbnail(grey)
        self._frame += 1
        relit, shared_edges = self._relit(before), cv2.min(edges_before, self._edges)
        self._learn(np.abs(self._now[::3, ::3] - relit[::3, ::3]), shared_edges[::3, ::3])
        stirred = self._moved(relit, shared_edges)
        self.moving = stirred is not None and cv2.countNonZero(cv2.min(stirred, self._in_play)) >= MIN_SPOTS
        if stirred is not None:
            self._last_stirred[stirred > 0] = self._frame

    def _learn(self, change: Floats, edges: Floats) -> None:
        """Learns the noise from the whole picture, and the shake from how much its edges all change."""
        strong = edges > STRONG_EDGE
        shake = float(_middles(change[strong] / edges[strong])) if strong.any() else 0.0
        worst = max(WORST_SHAKE * shake, SHAKE_FADES * self._shake_cells)
        self._shake_cells = min(worst, MAX_SHAKE_PX / self.step)
        grain = change[::2, ::2] - min(shake, self._shake_cells) * edges[::2, ::2]
        # The median size of normal noise is two thirds of its standard deviation, so this allows five.
        self._noise = min(max(2.5 + 7.5 * float(_middles(grain.ravel())), MIN_CHANGE), MAX_CHANGE)

    def take_changes(self, everywhere: bool) -> Grey | None:
        """A mask of what differs from when it was last searched, which now counts as searched.

        Outside the play area it is only what has stopped moving, and only if asked for `everywhere`.
        """
        relit = self._relit(self._searched)
        stale = self._moved(relit, cv2.min(self._edges, self._searched_edges))
        if stale is None:
            return None
        lately = (self._last_stirred > self._frame - BESIDE_QUIET_FRAMES).view(np.uint8)
        beside = 1 - cv2.dilate(lately, NEIGHBOURS, iterations=3) if everywhere else 0
        stale = cv2.bitwise_and(stale, self._in_play | beside)
        if cv2.countNonZero(stale) < MIN_SPOTS:
            return None
        self._searched = cv2.copyTo(self._now, cv2.dilate(stale, NEIGHBOURS), relit)
        self._searched_edges = _edges(self._searched)
        return stale

    def forget(self, centre_px: Floats, reach_px: float) -> None:
        """Marks a place as changed, whatever it looks like next."""
        self._searched = self._searched.copy()
        self._searched[self.around(centre_px, reach_px)] = 1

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

    def in_play(self, centre_px: Floats) -> bool:
        column, row = (int(px) // self.step for px in centre_px.tolist())
        rows, columns = self._in_play.shape
        return 0 <= row < rows and 0 <= column < columns and bool(self._in_play[row, column])

    def frames_quiet(self, centre_px: Floats, reach_px: float) -> int:
        """How long it is since anything moved near a point. Near one in play, onlookers do not count."""
        near = self.around(centre_px, reach_px)
        stirred = (
            self._last_stirred[near] * self._in_play[near]
            if self.in_play(centre_px)
            else self._last_stirred[near]
        )
        return self._frame - int(stirred.max(initial=0))

    def arms(self, min_area_px: float, earlier: Grey | None) -> Grey | None:
        """A mask of anything large that has reached into the play area since the table was quiet.

        The `earlier` mask stands for as long as most of it is still covered.
        """
        changed = self._changed(self._relit(self._quiet), cv2.min(self._edges, self._quiet_edges))
        if self._before_scenery:
            # An arm that had become scenery is no new arm when it goes.
            picture, edges = self._before_scenery
            changed = cv2.min(changed, self._changed(self._relit(picture), cv2.min(self._edges, edges)))
        new = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, NEIGHBOURS)
        outlines, _ = cv2.findContours(new, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        arms = [
            o for o in outlines if cv2.contourArea(o) * self.step**2 > min_area_px and self._reaches_in(o)
        ]
        if arms:
            return cv2.drawContours(np.zeros_like(new), arms, -1, (1,), cv2.FILLED)
        return (
            earlier
            if earlier is not None and cv2.mean(new, cv2.min(earlier, self._in_play))[0] > 0.5
            else None
        )

    def _reaches_in(self, outline: Floats) -> bool:
        """Whether a changed patch crosses the play area's rim as an arm does, and not as a shadow does."""
        x, y = outline.reshape(-1, 2).T
        on_rim = self._rim[y, x]
        if not (self._far_out[y, x].any() and self._in_play[y, x].any() and on_rim.any()):
            return False
        # An arm that has arrived has its outline in this frame, or hides the table's pattern.
        sharper = self._edges[y[on_rim], x[on_rim]] - self._quiet_edges[y[on_rim], x[on_rim]]
        covered = cv2.drawContours(np.zeros_like(self._in_play), [outline], -1, (1,), cv2.FILLED) > 0
        covered &= self._rim
        pattern_now, pattern_then = _middles(self._edges[covered]), _middles(self._quiet_edges[covered])
        return bool(_middles(sharper) > self._noise / 2 or pattern_now + 1 < SMOOTHER * pattern_then)

    def resting_arms(self, min_area_px: float, earlier: Grey) -> Grey | None:
        """What is left of the arms in `earlier`, which have become scenery. They may have shifted since."""
        assert self._before_any_arm
        picture, edges = self._before_any_arm
        changed = self._changed(self._relit(picture), cv2.min(self._edges, edges))
        patches = cv2.connectedComponents(cv2.morphologyEx(changed, cv2.MORPH_CLOSE, NEIGHBOURS))[1]
        arms = np.isin(patches, patches[earlier > 0]) & (patches > 0)
        if (arms & self._rim).sum() * self.step**2 > min_area_px:
            return arms.view(np.uint8)
        self._before_any_arm = None
        return None

    def mark_quiet(self, new_scenery: bool) -> None:
        if new_scenery:
            self._before_scenery = self._quiet, self._quiet_edges
            self._before_any_arm = self._before_any_arm or self._before_scenery
        self._quiet, self._quiet_edges = self._now, self._edges


def _over(values: Floats, limit: float) -> Grey:
    return (values > limit).view(np.uint8)


def _edges(thumbnail: Floats) -> Floats:
    return cv2.morphologyEx(thumbnail, cv2.MORPH_GRADIENT, NEIGHBOURS)


def _middles(values: Floats) -> Floats:
    """Medians along the last axis. Sorting is quicker than `np.median`."""
    middles: Floats = np.sort(values)[..., values.shape[-1] // 2]
    return middles
