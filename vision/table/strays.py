"""Telling a tag from a stray copy of it, by its size and its place."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice, product
from math import dist

import numpy as np

from vision.arrays import Floats
from vision.table.kit import Anchor
from vision.table.optics import turn_deg
from vision.table.reading import Located
from vision.tags.reader import Sighting

MOST_RANKED, MOST_TRIED = 2000, 6
SAME_PLACE_MM, SAME_HEADING_DEG = 2.0, 4.0
TRUE_SIZE, OTHER_SIZE = 0.03, 0.06
"""One copy must be within the first of its stated size, and the rest beyond the second."""


def layout_misfit(points: Floats, places: Floats) -> float:
    """How far `points` are from the layout of `places`, at any scale and turn, as a share of its size."""
    seen, stated = ((part - part.mean(axis=0)) @ [1, 1j] for part in (points, places))
    likeness = abs(np.vdot(seen, stated)) / (np.linalg.norm(seen) * np.linalg.norm(stated) + 1e-12)
    return float(np.sqrt(max(1 - likeness**2, 0)))


def ways_to_choose(anchors: Mapping[int, Anchor], sightings: Sequence[Sighting]) -> list[dict[int, Sighting]]:
    """The likeliest ways to take one sighting for each anchor in view, best first. It needs no camera."""
    copies = [found for tag in anchors if (found := [s for s in sightings if s.id == tag])]
    ways = list(islice(product(*copies), MOST_RANKED))
    if len(ways) > 1:
        ways.sort(key=lambda way: _unlikeliness(anchors, way))
    return [{sighting.id: sighting for sighting in way} for way in ways[:MOST_TRIED]]


def _unlikeliness(anchors: Mapping[int, Anchor], way: Sequence[Sighting]) -> float:
    """Anchors look about as large as each other, and lie about as the kit says."""
    scales = np.log([s.side_px / anchors[s.id].size_mm for s in way])
    placed = [s for s in way if anchors[s.id].at_mm]
    if len(placed) < 2:
        return float(scales.std())
    pixels = np.array([s.centre_px for s in placed]) * [1, -1]
    places = np.array([anchors[s.id].at_mm for s in placed])
    by_spacing = np.log((pixels.var(axis=0).sum() + 1e-9) / (places.var(axis=0).sum() + 1e-9)) / 2
    return float(scales.std() + layout_misfit(pixels, places) + abs(scales.mean() - by_spacing) / 2)


class Copies:
    """Remembers where each piece and each stray copy last lay, so that neither is taken for the other."""

    def __init__(self) -> None:
        self._last: dict[int, Located] = {}
        self._strays: dict[int, list[Located]] = {}

    def choose(self, tags: Sequence[tuple[Located, float]]) -> tuple[dict[int, Located], list[Located]]:
        """The true tags by id, and the strays. Each tag comes with its size over its stated size.

        Copies that cannot be told apart are in neither.
        """
        by_id = defaultdict(list)
        for tag, scale in tags:
            by_id[tag.id].append((tag, scale))
        chosen, strays = {}, []
        for number, copies in by_id.items():
            known = self._strays.get(number, [])
            open_to_doubt = [copy for copy in copies if not any(_unmoved(copy[0], old) for old in known)]
            true = self._true_one(open_to_doubt)
            if true:
                chosen[number] = self._last[number] = true
            others = [tag for tag, _ in copies if tag is not true]
            if others and (true or not open_to_doubt):
                strays += others
                self._strays[number] = others if true else known
        return chosen, strays

    def _true_one(self, copies: Sequence[tuple[Located, float]]) -> Located | None:
        if len(copies) < 2:
            return copies[0][0] if copies else None
        (best, best_scale), (_, next_scale), *_ = sorted(copies, key=lambda copy: abs(copy[1] - 1))
        if abs(best_scale - 1) < TRUE_SIZE and abs(next_scale - 1) > OTHER_SIZE:
            return best
        last = self._last.get(best.id)
        return next((tag for tag, _ in copies if last and _unmoved(tag, last)), None)


def _unmoved(now: Located, before: Located) -> bool:
    return (
        dist(now.pose[:2], before.pose[:2]) < max(SAME_PLACE_MM, now.error_mm)
        and abs(turn_deg(before.heading_deg, now.heading_deg)) < SAME_HEADING_DEG
    )
