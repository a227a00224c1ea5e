"""Reading a hinged ruler as one chain, so that each segment steadies its neighbours."""

from collections.abc import Mapping

import numpy as np

from vision.arrays import Floats
from vision.kit import Ruler
from vision.optics import turn_deg
from vision.reading import Located, Point, RulerReading

BETWEEN_CLICKS = 0.35
JOINT_SLACK = 0.15
"""How far, in pitches, two segments' ends may lie apart and still be one hinge."""


def read_ruler(ruler: Ruler, tags: Mapping[int, Located]) -> RulerReading | None:
    """The ruler's joints and clicks; None if none of it is in view."""
    seen = {index: tags[tag] for index, tag in enumerate(ruler.ids) if tag in tags}
    if not seen:
        return None
    joints: list[Point | None] = [None] * (ruler.segments + 1)
    bends: list[float | None] = [None] * (ruler.segments - 1)
    for run in _runs(seen, ruler.pitch_mm):
        points, headings = _fit_chain(run, seen, ruler.pitch_mm)
        joints[run[0] : run[-1] + 2] = [(float(x), float(y)) for x, y in points]
        bends[run[0] : run[-1]] = _bends_deg(headings)
    clicks = [None if bend is None else _clicks(bend / ruler.click_deg) for bend in bends]
    hidden = tuple(index for index in range(ruler.segments) if index not in seen)
    return RulerReading(ruler.name, tuple(clicks), tuple(joints), tuple(bends), hidden)


def _bends_deg(headings: Floats) -> list[float]:
    degrees = np.degrees(headings).tolist()
    return [turn_deg(degrees[i], degrees[i + 1]) for i in range(len(degrees) - 1)]


def _clicks(exact: float) -> int | None:
    return round(exact) if abs(exact - round(exact)) < BETWEEN_CLICKS else None


def _end(segment: Located, reach_mm: float) -> Floats:
    angle = np.radians(segment.heading_deg)
    return np.array([segment.x_mm + reach_mm * np.cos(angle), segment.y_mm + reach_mm * np.sin(angle)])


def _runs(seen: Mapping[int, Located], pitch_mm: float) -> list[list[int]]:
    """Groups of segments that join up, directly or across one hidden segment."""
    runs: list[list[int]] = []
    for index in sorted(seen):
        if runs and (hidden := index - runs[-1][-1] - 1) <= 1:
            gap = np.linalg.norm(_end(seen[index], -pitch_mm / 2) - _end(seen[runs[-1][-1]], pitch_mm / 2))
            if abs(gap / pitch_mm - hidden) < JOINT_SLACK:
                runs[-1].append(index)
                continue
        runs.append([index])
    return runs


def _fit_chain(run: list[int], seen: Mapping[int, Located], pitch_mm: float) -> tuple[Floats, Floats]:
    """The joints and headings of the chain of equal links that passes best through its tags."""
    rows, count = np.array(run) - run[0], run[-1] - run[0] + 1
    tags = [seen[index] for index in run]
    centres = np.array([[tag.x_mm, tag.y_mm] for tag in tags])
    measured = np.radians([tag.heading_deg for tag in tags])
    headings = np.zeros(count)
    headings[rows] = measured
    for row in set(range(count)) - set(rows):
        dx, dy = _end(seen[run[0] + row + 1], -pitch_mm / 2) - _end(seen[run[0] + row - 1], pitch_mm / 2)
        headings[row] = np.arctan2(dy, dx)
    # A flag is stuck on by hand, so its heading is worth less than its place.
    lever_mm = pitch_mm / 4
    to_centres = (np.tri(count, k=-1) + np.eye(count) / 2)[rows]
    start, ones, zeros = _end(tags[0], -pitch_mm / 2), np.ones((len(rows), 1)), np.zeros((len(rows), 1))
    for _ in range(3):
        links = np.stack([np.cos(headings), np.sin(headings)], axis=1)
        reached = to_centres @ links
        misses = centres - start - pitch_mm * reached
        slopes = np.block(
            [
                [ones, zeros, reached[:, :1], -pitch_mm * to_centres * links[:, 1]],
                [zeros, ones, reached[:, 1:], pitch_mm * to_centres * links[:, 0]],
                [zeros, zeros, zeros, lever_mm * np.eye(count)[rows]],
            ]
        )
        target = np.concatenate([misses[:, 0], misses[:, 1], lever_mm * (measured - headings[rows])])
        step = np.linalg.solve(slopes.T @ slopes + 1e-3 * np.eye(count + 3), slopes.T @ target)
        # The pitch is fitted too, for a card ruler from a printer that shrank it.
        start, pitch_mm, headings = start + step[:2], pitch_mm + step[2], headings + step[3:]
    links = pitch_mm * np.stack([np.cos(headings), np.sin(headings)], axis=1)
    return start + np.concatenate([np.zeros((1, 2)), np.cumsum(links, axis=0)]), headings
