"""Choosing when and where to search a stream of frames, since a table is nearly always at rest."""

import cv2
import numpy as np

from vision.arrays import Floats, Grey
from vision.table.measure import Gauge
from vision.table.optics import Viewpoint
from vision.tracking.motion import Motion
from vision.tracking.rest import Rest
from vision.tracking.sightings import Sightings

AREA_MARGIN_MM, MIN_AREA_MM2 = 35.0, 10_000.0
CHECKS_A_SECOND = 4
SEARCHES_A_SECOND_IN_MOTION = 1.25
"""Searching under a moving hand is mostly wasted. This must stay ahead of `LOCALLY_QUIET_S`."""
RETRIES = 3
"""How often what changed is searched again once it is at rest, if a tag has gone. Otherwise it is once."""
SWEEP_S, SWEEP_BANDS = 9.0, 6


class Searching:
    """Searches what has changed, follows one piece closely, and sweeps the rest now and then."""

    def __init__(self, gauge: Gauge, first: Grey, fps: float) -> None:
        self._gauge = gauge
        self._fps = fps
        self.sightings = Sightings(gauge, first)
        self._motion = Motion(first)
        self.rest = Rest(self._motion, fps)
        self._frames_unsearched = 0
        self._lately_changed: Grey | None = None
        self._retries = 0
        self._seen_at_rest = {s.id for s in self.sightings.in_view}
        self._rescale(self.sightings.fix.view)

    def update(self, grey: Grey, watched: int | None, everywhere: bool) -> None:
        view = self.sightings.fix.view
        self._motion.see(grey)
        self.rest.update()
        self._frames_unsearched += 1
        check_every = max(round(self._fps / CHECKS_A_SECOND), 1)
        sweep_every = max(round(SWEEP_S * self._fps / SWEEP_BANDS), 1)
        sweep = self.rest.settled and self.rest.still_frames % sweep_every == 0
        lost = watched is not None and all(s.id != watched for s in self.sightings.in_view)
        search_every = check_every if self.rest.settled or lost else self._fps / SEARCHES_A_SECOND_IN_MOTION
        if everywhere or sweep or self.rest.just_settled or self._frames_unsearched >= search_every:
            self._frames_unsearched = 0
            changed = self._motion.take_changes(everywhere=not self._motion.moving)
            if everywhere:
                self.sightings.look(grey, None, self.sightings.known)
            elif changed is not None:
                self._search(grey, changed)
            elif self._retries and self.rest.settled and self._lately_changed is not None:
                self._retry(grey, self._lately_changed)
            elif sweep:
                self._sweep(grey, self.rest.still_frames // sweep_every % SWEEP_BANDS)
            elif self.rest.settled:
                self._check(grey, watched)
        elif not self.rest.settled:
            self._glance(grey, watched)
            if self._frames_unsearched % check_every == 1:
                self._drop_covered(grey, watched)
        if self.sightings.fix.view is not view:
            self._rescale(self.sightings.fix.view)

    def _rescale(self, view: Viewpoint) -> None:
        self.rest.px_per_mm = float(view.lens.fx / view.at_mm[2])
        self._motion.watch(self._play_area_px(view))

    def _play_area_px(self, view: Viewpoint) -> Floats | None:
        """An outline a little outside the anchors. None if they enclose next to nothing."""
        places = np.array([anchor.at_mm for anchor in self._gauge.anchors.values()], np.float32)
        hull = cv2.convexHull(places)
        if cv2.contourArea(hull) < MIN_AREA_MM2:
            return None
        # Halfway points too, since a wide lens bows a straight edge outwards.
        rim = np.concatenate([hull, (hull + np.roll(hull, 1, axis=0)) / 2])
        rim = rim + AREA_MARGIN_MM * np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])
        return cv2.convexHull(view.to_pixels(rim.reshape(-1, 2)).astype(np.float32))

    def _span_px(self, anchors: bool) -> float:
        """The most that one tag and its margin can cover."""
        kit = self._gauge.kit
        sizes = [size for tag, (size, _) in kit.tags.items() if anchors or tag not in self._gauge.anchors]
        return 1.7 * max(sizes, default=0) * self.rest.px_per_mm

    def _search(self, grey: Grey, changed: Grey) -> None:
        self.rest.saw_change(changed)
        self._lately_changed = changed if self._lately_changed is None else changed | self._lately_changed
        self._retries = RETRIES
        around = self._motion.around
        touched = [s for s in self.sightings.known if changed[around(s.centre_px, 0.6 * s.side_px)].any()]
        self.sightings.look(grey, self._motion.boxes(changed, self._span_px(anchors=False)), touched)

    def _retry(self, grey: Grey, changed: Grey) -> None:
        """Searches the same places again. A tag that one frame's noise spoilt may read in the next."""
        self.sightings.look(grey, self._motion.boxes(changed, self._span_px(anchors=False)), [])
        in_view = {s.id for s in self.sightings.in_view}
        self._retries = self._retries - 1 if self._seen_at_rest - in_view else 0
        if not self._retries:
            self._lately_changed, self._seen_at_rest = None, in_view

    def _glance(self, grey: Grey, watched: int | None) -> None:
        """Looks for the watched piece alone, near where it was, if anything there has just moved."""
        for old in [s for s in self.sightings.in_view if s.id == watched][:1]:
            if self._motion.frames_quiet(old.centre_px, old.side_px) == 0:
                reach = np.repeat([-2.5, 2.5], 2) * old.side_px
                x0, y0, x1, y1 = np.maximum(np.tile(old.centre_px, 2) + reach, 0).astype(int).tolist()
                self.sightings.look(grey, [(x0, y0, x1, y1)], [old])
                self._motion.forget(old.centre_px, old.side_px / 2)

    def _check(self, grey: Grey, watched: int | None) -> None:
        """Measures the watched piece again, since a slight turn is lost in the camera's shake."""
        if pieces := [s for s in self.sightings.in_view if s.id == watched]:
            self.sightings.look(grey, [], pieces)

    def _drop_covered(self, grey: Grey, watched: int | None) -> None:
        for gone in self.sightings.drop_covered(grey, [s for s in self.sightings.in_view if s.id != watched]):
            self._motion.forget(gone.centre_px, gone.side_px / 2)

    def _sweep(self, grey: Grey, band: int) -> None:
        """Catches what a thumbnail is too coarse to show, and averages away noise."""
        top, bottom = (grey.shape[0] * edge // SWEEP_BANDS for edge in (band, band + 1))
        margin = int(self._span_px(anchors=True) / 2)
        box = (0, max(top - margin, 0), grey.shape[1], bottom + margin)
        self.sightings.look(
            grey, [box], [s for s in self.sightings.in_view if top <= s.centre_px[1] < bottom]
        )
