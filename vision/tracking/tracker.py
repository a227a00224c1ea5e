"""Following the pieces through a stream of frames."""

from dataclasses import replace
from math import dist

import numpy as np

from vision.arrays import Floats, Grey
from vision.table.kit import Kit
from vision.table.measure import Gauge
from vision.table.optics import turn_deg
from vision.table.reading import Located, Move, Reading
from vision.table.rig import Rig
from vision.tags.reader import Sighting
from vision.tracking.rest import Rest
from vision.tracking.searching import Searching
from vision.tracking.sightings import Sightings

MIN_MOVE_MM, MIN_TURN_DEG = 1.0, 2.0


class Tracker:
    """Gives a reading for each frame. It keeps hidden pieces, and reports each move once."""

    def __init__(self, kit: Kit, rig: Rig, fps: float = 15) -> None:
        self._gauge = Gauge(kit, rig)
        self._fps = fps
        self.watched: int | None = None
        """A piece to measure in every frame, however much else is moving."""
        self._searching: Searching | None = None
        self._search_all = False
        self._read_from: list[Sighting] | None = None
        self._latest: Reading | None = None
        self._centres_px: Floats = np.empty((0, 2))
        self._resting: dict[int, Located] = {}
        self._last_known: dict[int, Located] = {}

    @property
    def rest(self) -> Rest:
        """What was at rest in the latest frame."""
        assert self._searching
        return self._searching.rest

    def look_again(self) -> None:
        """Searches the whole of the next frame."""
        self._search_all = True

    def update(self, grey: Grey) -> Reading:
        """Raises InputError only while the camera's place has never been known."""
        self._gauge.rig.check_size(grey)
        everywhere, self._search_all = self._search_all, False
        if self._searching is None:
            self._searching = Searching(self._gauge, grey, self._fps)
        else:
            self._searching.update(grey, self.watched, everywhere)
        return self._follow(self._read(self._searching.sightings), self._searching.rest)

    def _read(self, sightings: Sightings) -> Reading:
        if self._latest is None or sightings.in_view is not self._read_from:
            self._read_from = sightings.in_view
            self._latest = self._gauge.read(sightings.in_view, sightings.fix)
            places = np.reshape([piece.pose[:2] for piece in self._latest.pieces], (-1, 2))
            heights = np.array([self._gauge.kit.tags[piece.id][1] for piece in self._latest.pieces])
            self._centres_px = sightings.fix.view.to_pixels(places, heights)
        return self._latest

    def _follow(self, latest: Reading, rest: Rest) -> Reading:
        """Adds what only time can tell: whether things are at rest, what moved and what is hidden."""
        pieces, moves = {}, []
        held = set()
        for piece, centre_px in zip(latest.pieces, self._centres_px, strict=True):
            if rest.at(centre_px):
                moves += self._come_to_rest(piece)
                pieces[piece.id] = self._last_known[piece.id] = piece
                if rest.has_arm_beside(centre_px):
                    held.add(piece.id)
            else:
                pieces[piece.id] = replace(piece, still=False)
        for tag, piece in self._last_known.items():
            if tag not in pieces:
                pieces[tag] = replace(piece, visible=False, still=False)
        return replace(
            latest,
            pieces=tuple(pieces[tag] for tag in sorted(pieces)),
            settled=rest.settled,
            moves=tuple(moves),
            held=frozenset(held | self._held_rulers(latest, rest)),
        )

    def _held_rulers(self, latest: Reading, rest: Rest) -> set[int]:
        if rest.resting_arms is None:
            return set()
        first_ids = {ruler.name: ruler.first_id for ruler in self._gauge.kit.ruler}
        return {
            first_ids[ruler.name]
            for ruler in latest.rulers
            for joint in ruler.joints_mm
            if joint and rest.has_arm_beside(latest.view.to_pixels(np.array(joint)))
        }

    def _come_to_rest(self, piece: Located) -> list[Move]:
        before = self._resting.setdefault(piece.id, piece)
        moved = dist(before.pose[:2], piece.pose[:2]) > max(MIN_MOVE_MM, before.jitter_mm + piece.jitter_mm)
        turn = abs(turn_deg(before.heading_deg, piece.heading_deg))
        if not moved and turn <= max(MIN_TURN_DEG, 1.5 * (before.error_deg + piece.error_deg)):
            return []
        self._resting[piece.id] = piece
        return [Move(piece.id, before.pose, piece.pose)]
