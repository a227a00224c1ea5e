"""Reading tags: which code each candidate shape holds, and exactly where its corners are."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from vision.arrays import Box, Floats, Grey
from vision.codes import black_cells
from vision.fitting import cell_profiles, cell_px, corners_from, fit_tags, sample, sample_line, warps_from
from vision.quads import find_quads

MIN_LIKENESS = 0.7
MAX_MISFIT = 0.17
MIN_CELL_PX = 1.8
MAX_BLUR_CELLS = 0.75
# A wrong code leaves whole cells unexplained; noise leaves small fractions.
MAX_CELL_DOUBT = 0.4
BATCH = 64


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


@cache
def _templates(dictionary: str) -> Floats:
    """Every code at every quarter turn, slightly blurred, ready for correlation. A plain square is last."""
    codes = black_cells(dictionary)
    black = np.concatenate([codes, np.ones_like(codes[:1])])
    cells = black.shape[1]
    level = cell_profiles(sample_line(cells, 2), cells, np.array([0.35]))[0][0]
    turned = np.stack([np.rot90(black, turns, axes=(1, 2)) for turns in range(4)], axis=1)
    return _standardised(-(level @ turned @ level.T).reshape(len(black) * 4, -1))


def _standardised(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=1, keepdims=True)
    unit: Floats = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-9)
    return unit


class TagReader:
    """Finds the tags in `ids`. The whole dictionary competes, so a stranger is not taken for one."""

    def __init__(self, dictionary: str, ids: Collection[int] | None = None) -> None:
        self._black = black_cells(dictionary)
        self._templates = _templates(dictionary)
        self.cells: int = self._black.shape[1]
        self._ids = set(range(len(self._black)) if ids is None else ids)

    def find(
        self, grey: Grey, shrink: int = 1, boxes: Sequence[Box] | None = None, known: Sequence[Sighting] = ()
    ) -> list[Sighting]:
        """Tags other than `known`, anywhere or inside `boxes`. Shapes are sought at 1/`shrink` size."""
        boxes = [(0, 0, grey.shape[1], grey.shape[0])] if boxes is None else boxes
        parts = [
            find_quads(grey[y0:y1, x0:x1], shrink, self.cells) + np.array([x0, y0])
            for x0, y0, x1, y1 in boxes
        ]
        quads = np.concatenate([np.empty((0, 4, 2)), *parts])
        quads = quads[_clear_of(quads, list(range(len(quads))), known)]
        if not len(quads):
            return []
        likeness, codes, quads = self._guess(grey, quads)
        waiting = [i for i in np.argsort(-likeness) if likeness[i] > MIN_LIKENESS]
        found: list[Sighting] = []
        while waiting:
            chosen, waiting = _one_a_place(quads, waiting)
            found += self._confirm(grey, quads[chosen], codes[chosen])
            waiting = _clear_of(quads, waiting, found)
        return distinct([*known, *(s for s in found if s.id in self._ids)])[len(known) :]

    def find_thoroughly(self, grey: Grey) -> list[Sighting]:
        """At half size and then full, for when nothing is known of how large the tags are."""
        found = self.find(grey, 2)
        return found + self.find(grey, known=found)

    def refit(self, grey: Grey, known: Sequence[Sighting]) -> list[Sighting]:
        """Those of `known` that are still within about a cell of where they were."""
        if not known:
            return []
        quads, codes = np.array([s.corners_px for s in known]), np.array([s.id for s in known])
        likeness = (self._patterns(grey, quads) * self._templates[4 * codes]).sum(axis=1)
        likely = likeness > MIN_LIKENESS
        return self._confirm(grey, quads[likely], codes[likely], second_guess=False) if likely.any() else []

    def _patterns(self, grey: Grey, quads: Floats) -> Floats:
        return _standardised(sample(grey, warps_from(quads, self.cells), sample_line(self.cells, 2)))

    def _guess(self, grey: Grey, quads: Floats) -> tuple[Floats, Floats, Floats]:
        """The likeliest code for each quad, with its corners rolled to start at the code's top left."""
        likeness, best = np.empty(len(quads)), np.empty(len(quads), int)
        for start in range(0, len(quads), 4 * BATCH):
            part = slice(start, start + 4 * BATCH)
            scores = self._patterns(grey, quads[part]) @ self._templates.T
            likeness[part], best[part] = scores.max(axis=1), scores.argmax(axis=1)
        likeness[best // 4 == len(self._black)] = 0
        order = (np.arange(4) - (best % 4)[:, None]) % 4
        return likeness, best // 4, np.take_along_axis(quads, order[..., None], axis=1)

    def _confirm(self, grey: Grey, quads: Floats, codes: Floats, second_guess: bool = True) -> list[Sighting]:
        """Fits each guess, and keeps those whose every cell then reads as it should."""
        warps = warps_from(quads, self.cells)
        found, doubtful = [], []
        for rows in np.array_split(np.arange(len(quads)), -(-len(quads) // BATCH)):
            black = self._black[codes[rows]]
            fits = fit_tags(grey, warps[rows], black)
            corners, size_px = corners_from(fits.warp, self.cells), cell_px(fits.warp)
            doubt = np.abs(fits.blackness - black).max(axis=(1, 2))
            in_frame = ((corners >= 0) & (corners <= np.array(grey.shape[::-1]) - 1)).all(axis=(1, 2))
            sound = in_frame & (size_px > MIN_CELL_PX) & (fits.blur_cells < MAX_BLUR_CELLS)
            read = sound & (fits.misfit < MAX_MISFIT) & (doubt < MAX_CELL_DOUBT)
            noise_px = fits.misfit * np.sqrt(fits.blur_cells) * np.minimum(size_px, 8) / 2
            found += [
                Sighting(int(codes[rows[i]]), corners[i], float(noise_px[i])) for i in np.flatnonzero(read)
            ]
            doubtful += [(corners[i], codes[rows[i]]) for i in np.flatnonzero(sound & ~read)]
        if second_guess and doubtful:
            # Even the wrong code pulls the border into place, and a second look is then truer.
            likeness, better, rolled = self._guess(grey, np.array([quad for quad, _ in doubtful]))
            changed = (likeness > MIN_LIKENESS) & (better != [code for _, code in doubtful])
            if changed.any():
                found += self._confirm(grey, rolled[changed], better[changed], second_guess=False)
        return found


def distinct(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Drops repeats of one tag at one place, keeping the first. Copies elsewhere stay."""
    kept: list[Sighting] = []
    by_id: dict[int, list[Sighting]] = {}
    for new in sightings:
        twins = by_id.setdefault(new.id, [])
        if all(np.hypot(*(new.centre_px - old.centre_px)) > old.side_px / 2 for old in twins):
            twins.append(new)
            kept.append(new)
    return kept


def _one_a_place(quads: Floats, ranked: list[int]) -> tuple[list[int], list[int]]:
    """Splits candidates into the best at each place, and those kept in reserve."""
    centres = quads[ranked].mean(axis=1)
    reach = np.linalg.norm(quads[ranked, 0] - quads[ranked, 2], axis=1) / 4
    free = np.ones(len(ranked), bool)
    for i in range(len(ranked)):
        if free[i]:
            free[i + 1 :] &= np.hypot(*(centres[i + 1 :] - centres[i]).T) > np.maximum(
                reach[i], reach[i + 1 :]
            )
    return np.array(ranked)[free].tolist(), np.array(ranked)[~free].tolist()


def _clear_of(quads: Floats, waiting: list[int], found: Sequence[Sighting]) -> list[int]:
    if not waiting or not found:
        return waiting
    gaps = np.linalg.norm(quads[waiting].mean(axis=1)[:, None] - [s.centre_px for s in found], axis=2)
    clear = (gaps > np.array([s.side_px for s in found]) / 2).all(axis=1)
    return [index for index, keep in zip(waiting, clear, strict=True) if keep]
