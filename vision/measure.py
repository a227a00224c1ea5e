"""From tags in a picture to pieces on the table."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from vision.anchors import Fix, locate
from vision.arrays import Grey
from vision.diagnose import why_no_tags
from vision.files import InputError
from vision.kit import Kit
from vision.optics import Viewpoint
from vision.placing import centred, fits, lone, place
from vision.reading import Reading
from vision.rig import Rig
from vision.ruler import read_ruler
from vision.tags import Sighting, TagReader

MIN_SEARCH_CELL_PX = 1.9


class Gauge:
    """Measures with one kit and one rig."""

    def __init__(self, kit: Kit, rig: Rig) -> None:
        self.kit, self.rig = kit, rig
        self.anchors = rig.anchors(kit)
        if not self.anchors:
            raise InputError(
                "the kit gives no anchor an at_mm, and the rig has no survey of them; "
                "run `umpire calibrate table` with --distance"
            )
        self.reader = TagReader(kit.dictionary, kit.tags)
        self.stored = rig.viewpoint
        self._stored_shrink = self.shrink(self.stored)

    def shrink(self, view: Viewpoint | None) -> int:
        """How much the picture can shrink before the smallest tag's outline is lost."""
        if view is None:
            return 1
        centre = np.mean([anchor.at_mm for anchor in self.anchors.values() if anchor.at_mm], axis=0)
        cell_mm = min(size for size, _ in self.kit.tags.values()) / self.reader.cells
        return int(np.clip(cell_mm * view.px_per_mm(centre) / MIN_SEARCH_CELL_PX, 1, 2))

    def measure(self, grey: Grey) -> Reading:
        """One picture alone."""
        return self.read(*self.sight(grey))

    def sight(self, grey: Grey) -> tuple[list[Sighting], Fix]:
        """Every kit tag in a picture, and the camera's place."""
        self.rig.check_size(grey)
        sightings = self.reader.find(grey, self._stored_shrink)
        fix = self.locate(sightings, self.stored)
        if self._stored_shrink > 1 and (not fix or not fix.used or self._now_smaller(fix)):
            sightings += self.reader.find(grey, known=sightings)
            fix = self.locate(sightings, self.stored)
        return sightings, self._checked(grey, sightings, fix)

    def _now_smaller(self, fix: Fix) -> bool:
        return fix.view is not self.stored and self.shrink(fix.view) < self._stored_shrink

    def locate(self, sightings: Sequence[Sighting], before: Viewpoint | None) -> Fix | None:
        return locate(self.rig.lens, before, self.anchors, lone(sightings))

    def _checked(self, grey: Grey, sightings: Sequence[Sighting], fix: Fix | None) -> Fix:
        """Refuses a picture that cannot be measured, saying why."""
        if not fix or not fix.used or not fits(fix):
            cause = why_no_tags(grey, self.kit.dictionary, self.anchors, "anchors", len(sightings))
            if cause:
                raise InputError(cause)
        if not fix:
            found = sorted(set(self.anchors) & set(lone(sightings)))
            raise InputError(
                f"too few anchors are in view (found {found or 'none'} of {sorted(self.anchors)}), "
                "and the rig has no stored camera pose; uncover them, or run `umpire calibrate table`"
            )
        if not fits(fix) or len(fix.shifted) >= len(fix.used) > 0:
            raise InputError(
                "the anchors do not lie as the kit says; check that it is the right kit, "
                "or survey them with `umpire calibrate table --distance`"
            )
        used = [sighting for sighting in sightings if sighting.id in fix.used]
        if used and not place(used, fix, self.kit, self.rig):
            raise InputError("the anchors are not the size that the kit says; check that it is the right kit")
        return fix

    def read(self, sightings: Sequence[Sighting], fix: Fix) -> Reading:
        tags = place(sightings, fix, self.kit, self.rig)
        counts = Counter(tag.id for tag in tags)
        single = {tag.id: tag for tag in tags if counts[tag.id] == 1}
        rulers = [read_ruler(ruler, single) for ruler in self.kit.ruler]
        return Reading(
            fix.view,
            pieces=tuple(
                centred(single[tag], piece) for tag, piece in self.kit.pieces.items() if tag in single
            ),
            rulers=tuple(ruler for ruler in rulers if ruler),
            anchors=fix.used,
            shifted_anchors=fix.shifted,
            wrong_size=tuple(sorted({sighting.id for sighting in sightings} - counts.keys())),
            duplicates=tuple(sorted(tag for tag, count in counts.items() if count > 1)),
        )
