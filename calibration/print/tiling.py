"""Dividing a true-size board among sheets of paper. A4 and Letter get the same sheets."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from calibration.print.drawing import HEIGHT_MM, WIDTH_MM

Span = tuple[float, float]
Bounds = tuple[float, float, float, float]
"""Left, near, right and far."""
UNPRINTABLE_MM = 7.0
GLUE_MM = 8.0
"""The strip along a sheet's right and bottom, on which its neighbours are stuck."""
LEFT_MM = 3.5
TOP_MM = 8.0
"""The margins that are cut off. They hold the sheet's labels."""
DETOUR_MM = 20.0
"""How far a join is moved, if there is room, to miss lettering."""


@dataclass(frozen=True)
class Tile:
    """One sheet's share of a board. Sheets are numbered as a page is read, and so are their neighbours."""

    number: int
    bounds: Bounds
    left: int | None
    above: int | None
    right: int | None
    below: int | None


@dataclass(frozen=True)
class Tiling:
    tiles: tuple[Tile, ...]
    sideways: bool
    """Whether the board's rows run up the page."""


def printable_mm(sideways: bool) -> Span:
    """The width and height that any printer reaches, as the sheet lies in the board."""
    width, height = (HEIGHT_MM, WIDTH_MM) if sideways else (WIDTH_MM, HEIGHT_MM)
    return width - 2 * UNPRINTABLE_MM, height - 2 * UNPRINTABLE_MM


def _fewest(start: float, end: float, most_mm: float, whole: Sequence[Span]) -> int:
    """How many sheets reach from `start` to `end`, with no join inside any of `whole`."""
    count = 1
    while end - start > most_mm:
        start += most_mm
        for low, high in sorted(whole, reverse=True):
            start = low if low < start < high else start
        count += 1
    return count


def _crosses(at: float, spans: Iterable[Span]) -> bool:
    return any(low < at < high for low, high in spans)


def _edges(start: float, end: float, most_mm: float, whole: Sequence[Span], words: set[Span]) -> list[float]:
    """The edges of the fewest sheets, spaced as evenly as they can be so that none is a sliver."""
    edges = [start]
    for left in range(_fewest(start, end, most_mm, whole) - 1, 0, -1):
        even = edges[-1] + (end - edges[-1]) / (left + 1)
        furthest = edges[-1] + most_mm
        places = [even, *(furthest - back for back in range(math.floor(most_mm)))]
        places += [edge for span in whole for edge in span if edges[-1] < edge <= furthest]
        allowed = (
            at
            for at in sorted(places, key=lambda at: abs(at - even) + DETOUR_MM * _crosses(at, words))
            if not _crosses(at, whole) and _fewest(at, end, most_mm, whole) <= left
        )
        edges.append(next(allowed))
    return [*edges, end]


def _tiled(bounds: Bounds, whole: Sequence[Bounds], words: Sequence[Bounds], sideways: bool) -> Tiling:
    width, height = printable_mm(sideways)
    most_mm = (width - LEFT_MM - GLUE_MM, height - TOP_MM - GLUE_MM)
    xs, ys = (
        _edges(
            bounds[axis],
            bounds[axis + 2],
            most_mm[axis],
            [(box[axis], box[axis + 2]) for box in whole],
            {(box[axis], box[axis + 2]) for box in words},
        )
        for axis in (0, 1)
    )
    across = len(xs) - 1
    tiles: list[Tile] = []
    for far, near in pairwise(reversed(ys)):
        for left, right in pairwise(xs):
            number = len(tiles) + 1
            tile = Tile(
                number,
                (left, near, right, far),
                left=number - 1 if left > xs[0] else None,
                above=number - across if far < ys[-1] else None,
                right=number + 1 if right < xs[-1] else None,
                below=number + across if near > ys[0] else None,
            )
            tiles.append(tile)
    return Tiling(tuple(tiles), sideways)


def tiled(bounds: Bounds, whole: Sequence[Bounds], words: Sequence[Bounds] = ()) -> Tiling:
    """The fewest sheets that cover `bounds`. No join crosses a box in `whole`, and few cross `words`."""
    both = (_tiled(bounds, whole, words, sideways) for sideways in (True, False))
    return min(both, key=lambda tiling: len(tiling.tiles))
