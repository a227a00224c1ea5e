"""Following the pieces through a stream of frames."""

from dataclasses import replace
from math import dist

import numpy as np

from vision.anchors import Fix
from vision.arrays import Box, Floats, Grey
from vision.kit import Kit
from vision.measure import Gauge
from vision.motion import Motion
from vision.optics import turn_deg
from vision.placing import fits
from vision.reading import Located, Move, Reading
from vision.rig import Rig
from vision.tags import Sighting, distinct

SETTLE_S = 0.2
RESTING_ARM_S = 4.0
"""After this long without stirring, a thing at the table's edge is scenery, not an arm."""
LOCALLY_QUIET_S = 1.0
HAND_REACH_MM = 100.0
MIN_ARM_MM2 = 1500.0
MIN_MOVE_MM, MIN_TURN_DEG = 1.0, 2.0
SWEEP_S, SWEEP_BANDS = 6.0, 6
SEARCHES_A_SECOND_IN_MOTION = 4


class Tracker:
    """Searches only what changed, keeps hidden pieces, and reports each move once."""

    def __init__(self, kit: Kit, rig: Rig, fps: float = 15) -> None:
        self._gauge = Gauge(kit, rig)
        self._fps = fps
        self.watched: int | None = None
        """A piece to measure in every frame, however much else is moving."""
        self._motion: Motion | None = None
        self._fix: Fix | None = None
        self._in_view: list[Sighting] = []
        self._covered: dict[int, Sighting] = {}
        self._latest: Reading | None = None
        self._resting: dict[int, Located] = {}
        self._last_known: dict[int, Located] = {}
        self._still_frames = 0
        self._settled = False
        self._frames_unsettled = 0
        self._search_all = False
        self._frames_unsearched = 0
        self._shrink = 1
        self._px_per_mm = 1.0

    def look_again(self) -> None:
        """Searches the whole of the next frame."""
        self._search_all = True

    def update(self, grey: Grey) -> Reading:
        """Raises InputError only while the camera's place has never been known."""
        self._gauge.rig.check_size(grey)
        if self._motion is None or self._fix is None:
            self._start(grey)
        else:
            self._motion.see(grey)
            self._still_frames = 0 if self._motion.moving else self._still_frames + 1
            self._search(grey, self._motion)
        assert self._motion and self._fix
        self._latest = self._latest or self._gauge.read(self._in_view, self._fix)
        return self._follow(self._latest, self._motion)

    def _start(self, grey: Grey) -> None:
        self._in_view, self._fix = self._gauge.sight(grey)
        self._motion, self._search_all = Motion(grey), False
        self._rescale(self._fix)

    def _rescale(self, fix: Fix) -> None:
        self._shrink = self._gauge.shrink(fix.view)
        self._px_per_mm = float(fix.view.lens.fx / fix.view.at_mm[2])

    def _search(self, grey: Grey, motion: Motion) -> None:
        self._frames_unsearched += 1
        if motion.moving and self._frames_unsearched < self._fps / SEARCHES_A_SECOND_IN_MOTION:
            self._glance(grey, motion)
            return
        self._frames_unsearched = 0
        changed = motion.take_changes()
        sweep_every = max(round(SWEEP_S * self._fps / SWEEP_BANDS), 1)
        if self._search_all:
            self._search_all = False
            self._look(grey, None, [*self._in_view, *self._covered.values()])
        elif changed is not None:
            known = [*self._in_view, *self._covered.values()]
            touched = [s for s in known if changed[motion.around(s.centre_px, 0.6 * s.side_px)].any()]
            self._look(grey, motion.boxes(changed, self._span_px(anchors=False)), touched)
        elif self._still_frames and self._still_frames % sweep_every == 0:
            self._sweep(grey, self._still_frames // sweep_every % SWEEP_BANDS)

    def _glance(self, grey: Grey, motion: Motion) -> None:
        """Looks for the watched piece alone, near where it was."""
        watched = [s for s in self._in_view if s.id == self.watched]
        if watched:
            reach = 2.5 * watched[0].side_px
            x0, y0, x1, y1 = np.maximum(np.tile(watched[0].centre_px, 2) + np.repeat([-reach, reach], 2), 0)
            self._look(grey, [(int(x0), int(y0), int(x1), int(y1))], watched)
            motion.forget(watched[0].centre_px, watched[0].side_px / 2)

    def _span_px(self, anchors: bool) -> float:
        """The most that one tag and its margin can cover."""
        kit = self._gauge.kit
        sizes = [size for tag, (size, _) in kit.tags.items() if anchors or tag not in self._gauge.anchors]
        return 1.7 * max(sizes, default=0) * self._px_per_mm

    def _sweep(self, grey: Grey, band: int) -> None:
        """Catches what a thumbnail is too coarse to show, and averages away noise."""
        top, bottom = (grey.shape[0] * edge // SWEEP_BANDS for edge in (band, band + 1))
        margin = int(self._span_px(anchors=True) / 2)
        box = (0, max(top - margin, 0), grey.shape[1], bottom + margin)
        self._look(grey, [box], [s for s in self._in_view if top <= s.centre_px[1] < bottom])

    def _look(self, grey: Grey, boxes: list[Box] | None, doubted: list[Sighting]) -> None:
        """Checks the `doubted` tags where they were, then searches `boxes` for any others."""
        before = self._in_view
        kept = [s for s in before if s not in doubted]
        again = self._gauge.reader.refit(grey, doubted)
        now = distinct(kept + [_averaged(s, before) for s in again])
        now += self._gauge.reader.find(grey, self._shrink, boxes, known=now)
        present = {s.id for s in now}
        self._covered = {s.id: s for s in [*self._covered.values(), *before] if s.id not in present}
        if now == before:
            return
        self._in_view, self._latest = now, None
        if self._anchors_among(now) != self._anchors_among(before):
            self._relocate(grey, complete=not kept)

    def _anchors_among(self, sightings: list[Sighting]) -> set[Sighting]:
        return {s for s in sightings if s.id in self._gauge.anchors}

    def _relocate(self, grey: Grey, complete: bool) -> None:
        assert self._fix
        afresh = self._gauge.locate(self._in_view, None) if self._fix.doubt_mm else None
        fix = afresh or self._gauge.locate(self._in_view, self._fix.view)
        assert fix
        if not complete and (fix.view is not self._fix.view or fix.shifted != self._fix.shifted):
            # If the camera moved then every older sighting is out of date, the other anchors too.
            self._look(grey, None, [*self._in_view, *self._covered.values()])
        elif fits(fix):
            if fix.view is not self._fix.view:
                self._rescale(fix)
            elif fix.used:
                fix = replace(fix, doubt_mm=self._fix.doubt_mm if len(fix.used) < 3 else 0.0)
            self._fix = fix

    def _follow(self, latest: Reading, motion: Motion) -> Reading:
        """Adds what only time can tell: whether things are at rest, what moved and what is hidden."""
        calm = self._still_frames >= min(max(round(SETTLE_S * self._fps), 2), 6)
        arms = None
        self._frames_unsettled = 0 if self._settled else self._frames_unsettled + 1
        waited = self._frames_unsettled >= LOCALLY_QUIET_S * self._fps
        if (calm or waited) and not self._settled and self._still_frames < RESTING_ARM_S * self._fps:
            arms = motion.arms(MIN_ARM_MM2 * self._px_per_mm**2)
        self._settled = calm and arms is None
        if self._settled:
            motion.mark_quiet()
        pieces, moves = {}, []
        centres = {s.id: s.centre_px for s in self._in_view}
        for piece in latest.pieces:
            if self._settled or (waited and self._alone(centres[piece.id], motion, arms)):
                moves += self._come_to_rest(piece)
                pieces[piece.id] = self._last_known[piece.id] = piece
            else:
                pieces[piece.id] = replace(piece, still=False)
        for tag, piece in self._last_known.items():
            if tag not in pieces:
                pieces[tag] = replace(piece, visible=False, still=False)
        return replace(
            latest,
            pieces=tuple(pieces[tag] for tag in sorted(pieces)),
            settled=self._settled,
            moves=tuple(moves),
        )

    def _alone(self, centre_px: Floats, motion: Motion, arms: Grey | None) -> bool:
        """True if a piece has been left alone, though someone fidgets elsewhere."""
        reach_px = HAND_REACH_MM * self._px_per_mm
        if arms is not None and arms[motion.around(centre_px, reach_px)].any():
            return False
        return motion.frames_quiet(centre_px, reach_px) >= LOCALLY_QUIET_S * self._fps

    def _come_to_rest(self, piece: Located) -> list[Move]:
        before = self._resting.setdefault(piece.id, piece)
        moved = dist(before.pose[:2], piece.pose[:2]) > max(MIN_MOVE_MM, before.error_mm + piece.error_mm)
        turn = abs(turn_deg(before.heading_deg, piece.heading_deg))
        if not moved and turn <= max(MIN_TURN_DEG, 1.5 * (before.error_deg + piece.error_deg)):
            return []
        self._resting[piece.id] = piece
        return [Move(piece.id, before.pose, piece.pose)]


def _averaged(new: Sighting, earlier: list[Sighting]) -> Sighting:
    """Blends a sighting with the last one if they differ by no more than noise."""
    for old in earlier:
        if old.id == new.id and np.abs(old.corners_px - new.corners_px).max() < 6 * new.noise_px:
            return replace(new, corners_px=0.7 * old.corners_px + 0.3 * new.corners_px)
    return new
