"""From tags in a picture to pieces on the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import dist

import numpy as np

from vision.arrays import Box, Grey
from vision.inputs import InputError
from vision.table.anchors import Fix, locate, true_anchors
from vision.table.diagnose import why_no_tags, why_tags_are_unread
from vision.table.kit import Kit
from vision.table.knocks import figures
from vision.table.links import missed_links
from vision.table.optics import Viewpoint
from vision.table.placing import cast, centred, fits
from vision.table.reading import Located, Reading
from vision.table.rig import Rig
from vision.table.ruler import read_ruler
from vision.table.sizes import SIZE_TOLERANCE, has_margin_in_size, why_wrong_size
from vision.table.strays import Copies
from vision.tags.reader import Sighting, TagReader

MIN_SEARCH_CELL_PX = 1.9
SMALLER_LINKS = 0.9
"""A ruler's tags may be this share of the smallest size, since they are also sought from their neighbours."""
MAX_STRETCH = 0.11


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
        self._copies = Copies()

    def shrink(self, view: Viewpoint | None) -> int:
        """How much the picture can shrink before the smallest tag's outline is lost."""
        if view is None:
            return 1
        centre = np.mean([anchor.at_mm for anchor in self.anchors.values() if anchor.at_mm], axis=0)
        sizes = [anchor.size_mm for anchor in self.kit.anchor] + [piece.size_mm for piece in self.kit.piece]
        sizes += [ruler.size_mm / SMALLER_LINKS for ruler in self.kit.ruler]
        cell_mm = min(sizes) / self.reader.cells
        return int(np.clip(cell_mm * view.px_per_mm(centre) / MIN_SEARCH_CELL_PX, 1, 2))

    def measure(self, grey: Grey) -> Reading:
        """One picture alone."""
        self._copies = Copies()
        return self.read(*self.sight(grey))

    def explained(self, grey: Grey, reading: Reading) -> Reading:
        """The reading, with what keeps other tags in its picture from being read."""
        found = self.reader.find_thoroughly(grey)
        return replace(reading, faults=tuple(why_tags_are_unread(grey, self.kit.dictionary, found, self.kit)))

    def sight(self, grey: Grey) -> tuple[list[Sighting], Fix]:
        """Every kit tag in a picture, and the camera's place."""
        self.rig.check_size(grey)
        sightings = self.reader.find(grey, self._stored_shrink)
        fix = self.locate(sightings, self.stored)
        if self._stored_shrink > 1 and (not fix or not fix.used or self._now_smaller(fix)):
            sightings += self.reader.find(grey, known=sightings)
            fix = self.locate(sightings, self.stored)
        fix = self._checked(grey, sightings, fix)
        sightings = self._square(sightings, fix.view)
        return sightings + self._missed_links(grey, fix.view, sightings), fix

    def search(
        self, grey: Grey, view: Viewpoint, shrink: int, boxes: Sequence[Box] | None, known: Sequence[Sighting]
    ) -> list[Sighting]:
        """Kit tags other than `known`, anywhere or inside `boxes`, for a camera whose place is known."""
        found = self._square(self.reader.find(grey, shrink, boxes, known), view)
        return found + self._missed_links(grey, view, [*known, *found])

    def _square(self, sightings: list[Sighting], view: Viewpoint) -> list[Sighting]:
        """Leaves out pieces that are not square on the table. Part of a tag can read as a squat other one."""
        if not sightings:
            return []
        stretch = np.abs(figures(view.to_table(np.array([s.corners_px for s in sightings])))[:, 2])
        return [
            s for s, off in zip(sightings, stretch, strict=True) if off < MAX_STRETCH or s.id in self.anchors
        ]

    def _missed_links(self, grey: Grey, view: Viewpoint, seen: Sequence[Sighting]) -> list[Sighting]:
        return missed_links(grey, self.reader, self.kit, view, self.rig.print_scale, seen)

    def _now_smaller(self, fix: Fix) -> bool:
        return fix.view is not self.stored and self.shrink(fix.view) < self._stored_shrink

    def locate(self, sightings: Sequence[Sighting], before: Viewpoint | None) -> Fix | None:
        lens = self.rig.lens
        return locate(lens, before, self.anchors, true_anchors(lens, before, self.anchors, sightings))

    def _checked(self, grey: Grey, sightings: Sequence[Sighting], fix: Fix | None) -> Fix:
        """Refuses a picture that cannot be measured, saying why."""
        if not fix or not fix.used or not fits(fix):
            cause = why_no_tags(grey, self.kit.dictionary, self.anchors, "anchors", len(sightings))
            if cause:
                raise InputError(cause)
        if not fix:
            found = sorted(set(self.anchors) & {sighting.id for sighting in sightings})
            raise InputError(
                f"too few anchors are in view (found {found or 'none'} of {sorted(self.anchors)}), "
                "and the rig has no stored camera pose; uncover them, or run `umpire calibrate table`"
            )
        if not fits(fix) or len(fix.shifted) >= max(len(fix.used), 2):
            raise InputError(
                "the anchors do not lie as the kit says; check that it is the right kit, "
                "or survey them with `umpire calibrate table --distance`"
            )
        used = cast([s for s in sightings if s.id in (fix.used or fix.shifted)], fix, self.kit, self.rig)
        if (fix.used or len(used) > 1) and all(abs(scale - 1) >= SIZE_TOLERANCE for _, scale in used):
            tag, scale = used[0]
            cause = why_wrong_size(
                self.kit.dictionary, self.kit.tags[tag.id][0], scale * self.rig.print_scale
            )
            raise InputError(f"the anchors are not the size that the kit says. They are {cause}")
        return fix

    def read(self, sightings: Sequence[Sighting], fix: Fix) -> Reading:
        """Successive calls are taken for one clip, so a piece is told from a copy by where it last lay."""
        tags = cast(sightings, fix, self.kit, self.rig)
        sized = [(tag, scale) for tag, scale in tags if abs(scale - 1) < SIZE_TOLERANCE]
        counts = Counter(tag.id for tag, _ in sized)
        single, strays = self._copies.choose([copy for copy in sized if copy[0].id not in self.anchors])
        odd = [(tag, scale) for tag, scale in tags if abs(scale - 1) >= SIZE_TOLERANCE]
        strays += [tag for tag, _ in odd if tag.id in counts]
        strays += self._stray_anchors([tag for tag, _ in sized])
        wrong = {tag.id: scale for tag, scale in odd if tag.id not in counts}
        rulers = [read_ruler(ruler, single) for ruler in self.kit.ruler]
        return Reading(
            fix.view,
            pieces=tuple(
                centred(single[tag], piece, self.kit.owners[tag])
                for tag, piece in self.kit.pieces.items()
                if tag in single
            ),
            rulers=tuple(ruler for ruler in rulers if ruler),
            anchors=fix.used,
            shifted_anchors=tuple(tag for tag in fix.shifted if tag not in wrong),
            wrong_size=tuple(sorted(wrong)),
            duplicates=tuple(sorted(tag for tag, count in counts.items() if count > 1)),
            strays=tuple(sorted(strays, key=lambda stray: stray.id)),
            knocked=fix.knocked,
            with_margin=tuple(tag for tag in wrong if has_margin_in_size(self.kit.dictionary, wrong[tag])),
        )

    def _stray_anchors(self, tags: Sequence[Located]) -> list[Located]:
        """Every copy of an anchor but the one nearest its place."""
        strays = []
        for anchor in self.anchors.values():
            copies = [tag for tag in tags if tag.id == anchor.id]
            strays += sorted(copies, key=lambda tag: dist(tag.pose[:2], anchor.at_mm or (0, 0)))[1:]
        return strays
