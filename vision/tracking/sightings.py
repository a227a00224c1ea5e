"""The tags in view, kept up to date by looking at parts of each frame."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

import numpy as np

from vision.arrays import Box, Grey
from vision.table.measure import Gauge
from vision.table.placing import fits
from vision.tags.reader import Sighting, distinct
from vision.tracking.shake import without_shake


class Sightings:
    """Every sighting is kept as the camera of `fix` would see it, however that has shaken since."""

    def __init__(self, gauge: Gauge, first: Grey) -> None:
        self._gauge = gauge
        self.in_view, self.fix = gauge.sight(first)
        """The list is replaced whenever anything in it changes."""
        self._shrink = gauge.shrink(self.fix.view)
        self._covered: dict[int, Sighting] = {}

    @property
    def known(self) -> list[Sighting]:
        """Those in view, and the covered ones where they were last seen."""
        return [*self.in_view, *self._covered.values()]

    def drop_covered(self, grey: Grey, doubted: Sequence[Sighting]) -> list[Sighting]:
        """Drops and returns those of `doubted` that a glance no longer shows, other than anchors."""
        doubted = [s for s in doubted if s.id not in self._gauge.anchors]
        gone = self._gauge.reader.missing(grey, doubted)
        if gone:
            self._keep([s for s in self.in_view if s not in gone])
        return gone

    def look(self, grey: Grey, boxes: Sequence[Box] | None, doubted: Sequence[Sighting]) -> None:
        """Checks the `doubted` tags where they were, then searches `boxes`, or everywhere, for any others.

        The anchors are checked every time, since they show how the camera has shaken.
        """
        before, anchors = self.in_view, self._anchors_among(self.in_view)
        kept = [s for s in before if s not in doubted and s not in anchors]
        again = distinct(
            self._gauge.reader.refit(grey, [*anchors, *(s for s in doubted if s not in anchors)])
        )
        seen = distinct(kept + again)
        found = self._gauge.search(grey, self.fix.view, self._shrink, boxes, known=seen)
        # A tag at a new place has most likely left its old one, though nothing has looked there yet.
        left = self._gauge.reader.missing(grey, [s for s in kept if any(s.id == new.id for new in found)])
        kept = [s for s in kept if s not in left]
        seen = [s for s in seen if s not in left] + found
        anchors_now = [s for s in self._anchors_among(again) if _among(s, anchors)]
        steady = without_shake(
            [s for s in seen if s not in kept and s not in anchors_now], anchors, anchors_now
        )
        if steady is not None:
            seen = (
                kept + [s for s in anchors if _among(s, anchors_now)] + [_averaged(s, before) for s in steady]
            )
        if set(seen) != set(before):
            self._keep(seen)
        if set(self._anchors_among(seen)) != set(anchors):
            self._relocate(grey, complete=not kept)

    def _keep(self, sightings: list[Sighting]) -> None:
        present = {s.id for s in sightings}
        self._covered = {s.id: s for s in [*self._covered.values(), *self.in_view] if s.id not in present}
        self.in_view = sightings

    def _anchors_among(self, sightings: list[Sighting]) -> list[Sighting]:
        return [s for s in sightings if s.id in self._gauge.anchors]

    def _relocate(self, grey: Grey, complete: bool) -> None:
        fix = self._gauge.locate(self.in_view, self.fix.view)
        assert fix
        if not complete and (fix.view is not self.fix.view or fix.shifted != self.fix.shifted):
            # If the camera moved then every older sighting is out of date.
            self.look(grey, None, self.known)
            fix = self._gauge.locate(self.in_view, self.fix.view)
            assert fix
        if fits(fix):
            if fix.view is not self.fix.view:
                self._shrink = self._gauge.shrink(fix.view)
            self.fix = fix


def _among(sighting: Sighting, others: Sequence[Sighting]) -> bool:
    """Whether one of `others` is the same tag at about the same place."""
    return any(s.id == sighting.id and dist(s.centre_px, sighting.centre_px) < s.side_px / 2 for s in others)


def _averaged(new: Sighting, earlier: Sequence[Sighting]) -> Sighting:
    """Blends a sighting with the last one if they differ by no more than noise."""
    for old in earlier:
        if old.id == new.id and np.abs(old.corners_px - new.corners_px).max() < 6 * new.noise_px:
            return replace(new, corners_px=0.7 * old.corners_px + 0.3 * new.corners_px)
    return new
