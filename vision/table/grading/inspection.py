"""Naming and grading everything in one picture."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Grey
from vision.inputs import InputError
from vision.table.anchors import Fix
from vision.table.diagnose import why_tags_are_unread
from vision.table.grading.bases import graded_base, on_base
from vision.table.grading.causes import Examiner
from vision.table.grading.chains import graded_ruler, unread_links
from vision.table.grading.faults import Cause, Fault, Grade, Graded, Kind, in_order, worst_first
from vision.table.grading.looks import Look, looks_of
from vision.table.grading.unread import apart, unread_squares
from vision.table.kit import Kit, Piece
from vision.table.measure import Gauge
from vision.table.optics import square_corners
from vision.table.rig import Rig
from vision.tags.reader import Sighting, TagReader

NOT_MEASURED = "Print size, height and curl are not checked"
SURE_MISFIT = 0.07
"""A tag that play did not look for must fit this well. Part of one tag can pass for another."""
ENOUGH_ANCHORS = 3
Faults = dict[Look, tuple[Fault, ...]]


@dataclass(frozen=True)
class Inspection:
    pieces: tuple[Graded, ...]
    """Worst first."""
    measured: bool
    """Whether the camera's place was known, so that sizes and shapes were checked."""
    warnings: tuple[str, ...]


class Inspector:
    """Checks pictures against one kit, with a rig if there is one."""

    def __init__(self, kit: Kit, rig: Rig | None, base_name: Callable[[Piece], str] = lambda _: "") -> None:
        """`base_name` tells apart the bases of a piece that has several. Each is graded on its own."""
        self._kit = kit
        self._gauge = Gauge(kit, rig) if rig and rig.anchors(kit) else None
        self._reader = TagReader(kit.dictionary, kit.tags)
        self._any_reader = TagReader(kit.dictionary)
        self._bases: dict[tuple[int, str], list[Piece]] = defaultdict(list)
        for piece in kit.piece:
            self._bases[kit.owners[piece.id], base_name(piece)].append(piece)

    def inspect(self, grey: Grey) -> Inspection:
        kit = self._kit
        sightings, fix, warnings = self._sight(grey)
        view = fix.view if fix else None
        looks = looks_of(grey, sightings, True, kit, view)
        for look in looks_of(grey, self._any_reader.find_thoroughly(grey), True, kit, view):
            is_new = apart(look.sighting.corners_px[None], [other.sighting for other in looks])[0]
            looks += [look] if is_new and look.misfit < SURE_MISFIT and not look.is_squat else []
        examiner = Examiner(kit, self._gauge.rig.print_scale if self._gauge else 1.0, looks)
        sightings = [look.sighting for look in looks]
        looks = [*looks, *unread_squares(grey, kit, view, sightings, examiner.paper_near)]
        counts = Counter(sighting.id for sighting in sightings)
        twice = Fault(
            Cause.TWICE, Grade.POOR, "Another tag has the same code, so play cannot tell them apart."
        )
        faults = {
            look: (twice,) * (look.read and counts[look.sighting.id] > 1) + examiner.faults(look)
            for look in looks
        }
        # Each of these takes its own tags out of `faults`.
        pieces = [*self._rulers(faults), *self._pieces(faults), *self._anchors(faults, fix)]
        pieces += [_leftover(look, found) for look, found in faults.items()]
        if not counts.keys() & kit.tags.keys():
            warnings = why_tags_are_unread(grey, kit.dictionary, [], kit) + warnings
        return Inspection(in_order(pieces), fix is not None, tuple(warnings))

    def _sight(self, grey: Grey) -> tuple[list[Sighting], Fix | None, list[str]]:
        """The tags as play finds them, and the camera's place or else why it is not known."""
        reason = "the camera is not set up"
        if self._gauge:
            try:
                sightings, fix = self._gauge.sight(grey)
            except InputError as error:
                reason = str(error)
            else:
                if fix.used and not fix.knocked:
                    return sightings, fix, []
                reason = "too few anchors are in view"
        return self._reader.find_thoroughly(grey), None, [f"{NOT_MEASURED}: {reason}"]

    def _rulers(self, faults: Faults) -> Iterator[Graded]:
        for ruler in self._kit.ruler:
            if links := _read(faults, ruler.ids):
                links += unread_links(ruler, links, _unread(faults))
                yield graded_ruler(ruler, {look: faults.pop(look) for look in links})

    def _pieces(self, faults: Faults) -> Iterator[Graded]:
        for (owner, base), tags in self._bases.items():
            name = ", ".join(filter(None, [self._kit.pieces[owner].label, base]))
            seen = _read(faults, [tag.id for tag in tags])
            if len(tags) == 1:
                yield from (_single(name, Kind.PIECE, look, faults.pop(look)) for look in seen)
            elif seen:
                # A tag that is half hidden is unread, or reads as a stranger.
                odd = [look for look in faults if not look.read or look.sighting.id not in self._kit.tags]
                hidden = {look: faults.pop(look) for look in odd if on_base(look, tags, seen)}
                unread = {look: found for look, found in hidden.items() if not look.read}
                yield graded_base(name, len(tags), {look: faults.pop(look) for look in seen} | unread)

    def _anchors(self, faults: Faults, fix: Fix | None) -> Iterator[Graded]:
        in_view = {look.sighting.id for look in _read(faults, [anchor.id for anchor in self._kit.anchor])}
        for anchor in self._kit.anchor:
            name = f"Anchor {anchor.id}"
            for look in _read(faults, [anchor.id]):
                found = faults.pop(look)
                if fix and anchor.id in fix.shifted:
                    found += self._shifted(look)
                yield _single(name, Kind.ANCHOR, look, found)
            if in_view and anchor.id not in in_view:
                grade = Grade.FAIR if len(in_view) >= ENOUGH_ANCHORS else Grade.POOR
                yield self._missing_anchor(anchor.id, grade, faults, fix)

    def _shifted(self, look: Look) -> tuple[Fault, ...]:
        assert self._gauge
        place_mm = self._gauge.anchors[look.sighting.id].at_mm or (0, 0)
        detail = f"It lies {abs(look.centre - complex(*place_mm)):.0f} mm from where it was at set-up."
        return (Fault(Cause.ANCHOR_SHIFTED, Grade.POOR, detail),)

    def _missing_anchor(self, tag: int, grade: Grade, faults: Faults, fix: Fix | None) -> Graded:
        """It is marked where it should be. An unread square there is the anchor itself."""
        name = f"Anchor {tag}"
        missing = (Fault(Cause.ANCHOR_MISSING, grade, "The camera cannot see this anchor."),)
        anchor = self._gauge.anchors.get(tag) if self._gauge else None
        if not (fix and anchor):
            return Graded(name, Kind.ANCHOR, (), 1, (), missing)
        place = fix.view.to_pixels(square_corners(np.array(anchor.at_mm), anchor.heading_deg, anchor.size_mm))
        there = [look for look in _unread(faults) if not apart(place[None], [look.sighting])[0]]
        found = worst_first(fault for look in there for fault in faults.pop(look))
        return Graded(name, Kind.ANCHOR, (), 1, (place,), found or missing)


def _read(faults: Faults, ids: Sequence[int]) -> list[Look]:
    return [look for look in faults if look.read and look.sighting.id in ids]


def _unread(faults: Faults) -> list[Look]:
    return [look for look in faults if not look.read]


def _single(name: str, kind: Kind, look: Look, faults: Sequence[Fault]) -> Graded:
    ids = (look.sighting.id,) if look.read else ()
    return Graded(name, kind, ids, 1, (look.sighting.corners_px,), worst_first(faults))


def _leftover(look: Look, faults: Sequence[Fault]) -> Graded:
    if not look.read:
        return _single("Unreadable tag", Kind.UNREAD, look, faults)
    stranger = Fault(Cause.STRANGER, Grade.POOR, "The kit has no tag of this number, so play ignores it.")
    return _single(f"Tag {look.sighting.id}", Kind.STRANGER, look, [stranger])
