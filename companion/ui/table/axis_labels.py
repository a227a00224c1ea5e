"""The letters of a map's rows and the numbers of its columns, kept in view however it is zoomed or turned."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from companion.core.hexes.axes import Axis, axes_of
from companion.core.hexes.boards import Board
from companion.core.plane.geometry import Point, bearing_deg, step

Bounds = tuple[float, float, float, float]
"""The left, bottom, right and top, in pixels."""


class AxisLabel(NamedTuple):
    name: str
    at: Point


def axis_labels(
    board: Board, to_screen: Callable[[Point], Point], view: Bounds, size: Point
) -> list[AxisLabel]:
    """Each goes just off the map, or at the view's edge if the map runs past it. `size` is a label's."""
    width, height = size
    inside = (view[0] + width / 2, view[1] + height / 2, view[2] - width / 2, view[3] - height / 2)
    labels: list[AxisLabel] = []
    for axes in axes_of(board):
        labels += [
            label
            for label in _along(axes, to_screen, inside, size)
            if all(abs(label.at[0] - x) >= width or abs(label.at[1] - y) >= height for _, (x, y) in labels)
        ]
    return labels


def _along(
    axes: Sequence[Axis], to_screen: Callable[[Point], Point], inside: Bounds, size: Point
) -> Iterator[AxisLabel]:
    """Labels the left or top ends, clear of the zoom keys. Where all would not fit, it skips some."""
    (x0, y0), (x1, y1) = to_screen(axes[0].start), to_screen(axes[0].end)
    is_level = abs(x1 - x0) > abs(y1 - y0)
    is_reversed = x1 < x0 if is_level else y1 > y0
    room, depth = size[::-1] if is_level else size
    stride = math.ceil(room / math.dist((x0, y0), to_screen(axes[1].start)))
    for axis in axes[::stride]:
        start, end = map(to_screen, (axis.end, axis.start) if is_reversed else (axis.start, axis.end))
        if at := entry(step(start, bearing_deg(end, start), 0.6 * depth), end, inside):
            yield AxisLabel(axis.name, at)


def entry(start: Point, end: Point, inside: Bounds) -> Point | None:
    """A line's first point within some bounds."""
    first, last = 0.0, 1.0
    for origin, far, low, high in zip(start, end, inside[:2], inside[2:], strict=True):
        run = far - origin or 1e-9
        enters, leaves = sorted(((low - origin) / run, (high - origin) / run))
        first = max(first, enters)
        last = min(last, leaves)
    if first > last:
        return None
    return start[0] + first * (end[0] - start[0]), start[1] + first * (end[1] - start[1])
