"""Reading a hinged ruler as one chain, so that each segment steadies its neighbours."""

import cmath
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Floats
from vision.table.kit import Ruler
from vision.table.optics import turn_deg
from vision.table.reading import Located, Point, RulerReading

BETWEEN_CLICKS = 0.35
ASKEW_CLICKS = 0.24
"""On a ruler that strays from its clicks, a hinge that is this far off has no click."""
STRAY_PITCHES, STRAY_SHARE = 0.5, 0.12
"""A joint may lie this far from where the clicks put it, or this share of the way along if that is more."""
STUCK_LEVER_PITCHES, PRINTED_LEVER_PITCHES = 0.25, 2.0
"""What a tag's heading is worth against its place. One that is stuck on by hand may be askew."""
JOINT_SLACK = 0.15
"""How far, in pitches, two segments' ends may lie apart and still be one hinge."""


def read_ruler(ruler: Ruler, tags: Mapping[int, Located]) -> RulerReading | None:
    """The ruler's joints and clicks; None if none of it is in view."""
    seen = {
        index: replace(tags[tag], heading_deg=tags[tag].heading_deg - ruler.tag_turn_deg)
        for index, tag in enumerate(ruler.ids)
        if tag in tags
    }
    if not seen:
        return None
    joints: list[Point | None] = [None] * (ruler.segments + 1)
    bends: list[float | None] = [None] * (ruler.segments - 1)
    askew: list[int] = []
    for run in _runs(seen, ruler.pitch_mm):
        points, headings = _fit_chain(run, seen, ruler)
        joints[run[0] : run[-1] + 2] = [(x, y) for x, y in points.tolist()]
        bends[run[0] : run[-1]] = in_run = _bends_deg(headings)
        askew += [run[0] + hinge for hinge in hinges_to_square_up(in_run, ruler.click_deg)]
    clicks = [
        None if bend is None else _clicks(bend / ruler.click_deg, ASKEW_CLICKS if askew else BETWEEN_CLICKS)
        for bend in bends
    ]
    hidden = tuple(index for index in range(ruler.segments) if index not in seen)
    square_up = tuple(hinge + 1 for hinge in askew)
    return RulerReading(ruler.name, tuple(clicks), tuple(joints), tuple(bends), hidden, square_up)


def hinges_to_square_up(bends_deg: Sequence[float], click_deg: float) -> list[int]:
    """The indexes of the bends to put right, if the path strays from the one that its clicks describe.

    Every hinge can be near a click while their small errors add up to a long way.
    """
    bends = np.array(bends_deg)
    nearest = np.round(bends / click_deg) * click_deg

    def joints(turns_deg: Floats) -> Floats:
        return np.cumsum(np.exp(1j * np.radians(np.cumsum(turns_deg, axis=-1))), axis=-1)

    allowed = np.maximum(STRAY_PITCHES, STRAY_SHARE * np.arange(1, len(bends) + 1))
    if (np.abs(joints(bends) - joints(nearest)) <= allowed).all():
        return []
    squared = np.abs(bends - nearest) >= ASKEW_CLICKS * click_deg
    while (np.abs(joints(np.where(squared, nearest, bends)) - joints(nearest)) > allowed / 2).any():
        trials = np.where(squared | np.eye(len(bends), dtype=bool), nearest, bends)
        strays = (np.abs(joints(trials) - joints(nearest)) / allowed).sum(axis=1)
        squared[np.where(squared, np.inf, strays).argmin()] = True
    return np.flatnonzero(squared).tolist()


def _bends_deg(headings: Floats) -> list[float]:
    degrees = np.degrees(headings).tolist()
    return [turn_deg(degrees[i], degrees[i + 1]) for i in range(len(degrees) - 1)]


def _clicks(exact: float, within: float) -> int | None:
    return round(exact) if abs(exact - round(exact)) < within else None


def _end(segment: Located, reach_mm: float) -> complex:
    return complex(segment.x_mm, segment.y_mm) + cmath.rect(reach_mm, math.radians(segment.heading_deg))


def _runs(seen: Mapping[int, Located], pitch_mm: float) -> list[list[int]]:
    """Groups of segments that join up, directly or across one hidden segment."""
    runs: list[list[int]] = []
    for index in sorted(seen):
        if runs and (hidden := index - runs[-1][-1] - 1) <= 1:
            gap = abs(_end(seen[index], -pitch_mm / 2) - _end(seen[runs[-1][-1]], pitch_mm / 2))
            if abs(gap / pitch_mm - hidden) < JOINT_SLACK:
                runs[-1].append(index)
                continue
        runs.append([index])
    return runs


def _fit_chain(run: list[int], seen: Mapping[int, Located], ruler: Ruler) -> tuple[Floats, Floats]:
    """The joints and headings of the chain of equal links that passes best through its tags."""
    pitch_mm = ruler.pitch_mm
    rows, count = np.array(run) - run[0], run[-1] - run[0] + 1
    tags = [seen[index] for index in run]
    centres = np.array([complex(tag.x_mm, tag.y_mm) for tag in tags])
    measured = np.radians([tag.heading_deg for tag in tags])
    headings = np.zeros(count)
    headings[rows] = measured
    for row in set(range(count)) - set(rows.tolist()):
        across = _end(seen[run[0] + row + 1], -pitch_mm / 2) - _end(seen[run[0] + row - 1], pitch_mm / 2)
        headings[row] = cmath.phase(across)
    lever_mm = pitch_mm * (PRINTED_LEVER_PITCHES if ruler.tags_printed_on else STUCK_LEVER_PITCHES)
    to_centres = (np.tri(count, k=-1) + np.eye(count) / 2)[rows]
    start = _end(tags[0], -pitch_mm / 2)
    # Points are complex. The columns are the start's x and y, the pitch and each heading.
    slopes = np.zeros((2, len(rows), count + 3), complex)
    slopes[0, :, :2], slopes[1, :, 3:] = (1, 1j), lever_mm * np.eye(count)[rows]
    stacked = slopes.reshape(-1, count + 3)
    for _ in range(2):
        links = np.exp(1j * headings)
        reached = to_centres @ links
        slopes[0, :, 2], slopes[0, :, 3:] = reached, to_centres * (1j * pitch_mm * links)
        misses = np.concatenate(
            [centres - start - pitch_mm * reached, lever_mm * (measured - headings[rows])]
        )
        normal = (stacked.conj().T @ stacked).real + 1e-3 * np.eye(count + 3)
        step = np.linalg.solve(normal, (stacked.conj().T @ misses).real)
        # The pitch is fitted too, for a card ruler from a printer that shrank it.
        start, pitch_mm, headings = start + complex(*step[:2]), pitch_mm + step[2], headings + step[3:]
    points = start + pitch_mm * np.append(0, np.cumsum(np.exp(1j * headings)))
    return np.column_stack([points.real, points.imag]), headings
