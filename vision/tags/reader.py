"""Reading tags: which code each candidate shape holds, and exactly where its corners are."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vision.arrays import Box, Floats, Grey
from vision.tags.decoding import codebook
from vision.tags.fitting import Fits, fit_tags, prepare_drawings
from vision.tags.quads import Search
from vision.tags.sampling import cell_widths_px, corners_from, warps_from
from vision.tags.verdict import judge

MIN_ROUGH_MARGIN = 0.72
CELL_PX, MIN_LIKENESS = (2.0, 5.0), (0.74, 0.68)
"""How like some code a shape must be to be worth fitting. Any small smudge is somewhat like one."""
MIN_SPARE_LIKENESS = 0.81
MIN_EXPECTED_LIKENESS = 0.55
MAX_MISSING_LIKENESS = 0.4
SURE_LIKENESS = 0.85
"""A shape that is this like a code was well outlined, so a closer look would add nothing."""
LARGE_PICTURE_PX = 1400
FEWEST_RIVALS = 250
MOST_SHAPES = 3000
"""The likeliest are read. A tag gives up to three, and a kit has at most 1,000 tags."""


@dataclass(frozen=True, eq=False)
class Sighting:
    """One tag in one picture."""

    id: int
    corners_px: Floats
    """Top left as printed, then clockwise."""
    noise_px: float
    """Standard deviation of the centre."""

    @cached_property
    def centre_px(self) -> Floats:
        centre: Floats = self.corners_px.mean(axis=0)
        return centre

    @cached_property
    def side_px(self) -> float:
        return float(np.hypot(*(self.corners_px[0] - self.corners_px[2])) / 2**0.5)


class _Guesses(NamedTuple):
    quads: Floats
    patterns: Floats
    likeness: Floats


class TagReader:
    """Finds the tags in `ids`. Other codes compete, so a stranger is not taken for one.

    A long dictionary's later codes are crowded together. Those past the last of `ids` are left out, since
    each would be one more way to misread a blurred tag.
    """

    def __init__(self, dictionary: str, ids: Collection[int] | None = None) -> None:
        self._book = codebook(dictionary, max(max(ids) + 1, FEWEST_RIVALS) if ids else None)
        self.cells = self._book.cells
        prepare_drawings(self.cells)
        self._ids = set(range(len(self._book.black) // 4) if ids is None else ids)

    def find(
        self, grey: Grey, shrink: int = 1, boxes: Sequence[Box] | None = None, known: Sequence[Sighting] = ()
    ) -> list[Sighting]:
        """Tags other than `known`, anywhere or inside `boxes`. Shapes are sought at 1/`shrink` size."""
        boxes = [(0, 0, grey.shape[1], grey.shape[0])] if boxes is None else boxes
        # In poor light, noise breaks a large tag's outline at full size.
        shrinks = (1, 2) if shrink == 1 else (shrink,)
        return self._read(grey, [Search(grey, boxes, by, self.cells) for by in shrinks], known)

    def find_thoroughly(self, grey: Grey) -> list[Sighting]:
        """For when nothing is known of how large or how faint the tags are."""
        whole = [(0, 0, grey.shape[1], grey.shape[0])]
        shrinks = (2, 8) if min(grey.shape) > LARGE_PICTURE_PX else (2,)
        return self._read(grey, [Search(grey, whole, by, self.cells, thorough=True) for by in shrinks], ())

    def refit(self, grey: Grey, known: Sequence[Sighting]) -> list[Sighting]:
        """Those of `known` that are still within about a cell of where they were."""
        return self.seek(grey, [s.id for s in known], np.array([[s.corners_px] for s in known]))

    def missing(self, grey: Grey, known: Sequence[Sighting]) -> list[Sighting]:
        """Those of `known` that look nothing like themselves where they were, judged without a fit."""
        if not known:
            return []
        warps = warps_from(np.array([s.corners_px for s in known]), self.cells)
        likeness = self._book.likeness(grey, warps, np.array([4 * s.id for s in known]))
        return [s for s, alike in zip(known, likeness, strict=True) if alike < MAX_MISSING_LIKENESS]

    def seek(self, grey: Grey, ids: Sequence[int], places: Floats) -> list[Sighting]:
        """Each of `ids` that is at one of its likely `places`, given as (tag, place, corner, xy)."""
        if not ids:
            return []
        patterns, tries = 4 * np.array(ids), places.shape[1]
        warps = warps_from(places.reshape(-1, 4, 2), self.cells)
        likeness = self._book.likeness(grey, warps, np.repeat(patterns, tries)).reshape(-1, tries)
        likely = np.flatnonzero(likeness.max(axis=1) > MIN_EXPECTED_LIKENESS)
        if not len(likely):
            return []
        warps, patterns = warps[likely * tries + likeness[likely].argmax(axis=1)], patterns[likely]
        fits = fit_tags(grey, warps, self._book.black[patterns])
        read, likeliest = judge(grey, self._book, fits, patterns, expected=True)
        return self._sightings(grey, fits, patterns, read & (likeliest == patterns))

    def _read(self, grey: Grey, searches: list[Search], known: Sequence[Sighting]) -> list[Sighting]:
        """Reads the searches' quads. The first search also takes a closer look at what they leave."""
        rough = self._guess(grey, np.concatenate([search.quads for search in searches]), known)
        explained = [*rough.quads[rough.likeness > SURE_LIKENESS], *(s.corners_px for s in known)]
        closer = self._guess(grey, searches[0].closer(np.reshape(explained, (-1, 4, 2))), known)
        ranked = np.argsort(-np.concatenate([rough.likeness, closer.likeness]))[:MOST_SHAPES]
        if not len(ranked):
            return []
        quads, patterns, likeness = (np.concatenate(both)[ranked] for both in zip(rough, closer, strict=True))
        # The best shape at each place is tried first, and then all the others at places still unread.
        warps, best = warps_from(quads, self.cells), best_at_its_place(quads)
        found, moved, reread = self._confirm(grey, warps[best], patterns[best])
        spare = ~best & (likeness > MIN_SPARE_LIKENESS) & clear_of(quads, found)
        warps, patterns = np.concatenate([moved, warps[spare]]), np.concatenate([reread, patterns[spare]])
        if len(warps):
            found += self._confirm(grey, warps, patterns)[0]
        return distinct([*known, *(s for s in found if s.id in self._ids)])[len(known) :]

    def _guess(self, grey: Grey, quads: Floats, known: Sequence[Sighting]) -> _Guesses:
        """The quads that are worth fitting, with the likeliest pattern for each."""
        quads = quads[clear_of(quads, known)]
        if len(quads):
            warps = warps_from(quads, self.cells)
            framed = self._book.margin(grey, warps)[0] > MIN_ROUGH_MARGIN
            if framed.any():
                patterns, likeness = self._book.guess(grey, warps[framed])
                likely = likeness > np.interp(
                    cell_widths_px(warps[framed]).min(axis=1), CELL_PX, MIN_LIKENESS
                )
                return _Guesses(quads[framed][likely], patterns[likely], likeness[likely])
        return _Guesses(quads[:0], np.empty(0, int), np.empty(0))

    def _confirm(self, grey: Grey, warps: Floats, patterns: Floats) -> tuple[list[Sighting], Floats, Floats]:
        """Fits each guess. Returns the tags, then the warps and patterns of any that deserve a second try.

        Even the wrong code pulls the grid into place, and a second look at the cells is then truer.
        """
        fits = fit_tags(grey, warps, self._book.black[patterns])
        read, likeliest = judge(grey, self._book, fits, patterns, expected=False)
        retry = ~read & (likeliest != patterns)
        return self._sightings(grey, fits, likeliest, read), fits.warp[retry], likeliest[retry]

    def _sightings(self, grey: Grey, fits: Fits, patterns: Floats, read: Floats) -> list[Sighting]:
        from_top_left = (np.arange(4) - (patterns % 4)[:, None]) % 4
        corners = np.take_along_axis(corners_from(fits.warp, self.cells), from_top_left[..., None], axis=1)
        in_frame = ((corners >= 0) & (corners <= np.array(grey.shape[::-1]) - 1)).all(axis=(1, 2))
        size_px = np.minimum(cell_widths_px(fits.warp).mean(axis=1), 8)
        noise_px = fits.misfit * np.sqrt(fits.blur_cells.mean(axis=1)) * size_px / 2
        return [
            Sighting(int(patterns[i]) // 4, corners[i], float(noise_px[i]))
            for i in np.flatnonzero(read & in_frame)
        ]


def distinct(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Drops repeats of one tag at one place, keeping the first. Copies elsewhere stay."""
    ids = np.array([s.id for s in sightings])
    if len(set(ids.tolist())) == len(ids):
        return list(sightings)
    centres, sides = _centres_and_sides(np.array([s.corners_px for s in sightings]))
    repeats = np.tril((ids[:, None] == ids) & (np.abs(centres[:, None] - centres) < sides / 2), -1)
    return [s for s, repeat in zip(sightings, repeats.any(axis=1), strict=True) if not repeat]


def _centres_and_sides(quads: Floats) -> tuple[Floats, Floats]:
    """Centres as complex numbers, and the side of a square with the shorter of each quad's diagonals."""
    corners = np.ascontiguousarray(quads, float).view(complex)[..., 0]
    return corners.mean(axis=1), np.abs(corners[:, :2] - corners[:, 2:]).min(axis=1) / 2**0.5


def best_at_its_place(ranked: Floats) -> Floats:
    centres, sides = _centres_and_sides(ranked)
    near = np.abs(centres[:, None] - centres) < np.maximum(sides[:, None], sides) / 3
    best: Floats = ~np.tril(near, -1).any(axis=1)
    return best


def clear_of(quads: Floats, found: Sequence[Sighting]) -> Floats:
    if not found:
        return np.ones(len(quads), bool)
    centres, sides = _centres_and_sides(np.array([s.corners_px for s in found]))
    clear: Floats = (np.abs(_centres_and_sides(quads)[0][:, None] - centres) > sides / 2).all(axis=1)
    return clear
