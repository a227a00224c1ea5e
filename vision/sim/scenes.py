"""Seeded tables with known truth, for benchmarks and tests."""

from collections.abc import Iterator, Sequence

import numpy as np

from vision.arrays import Grey
from vision.sim.table import SimTable
from vision.sim.things import Block, Point, circle
from vision.table.kit import Anchor, Kit, Piece, Ruler
from vision.table.reading import XYHeading

FIRST_PIECE = 10


def bench_kit(
    pieces: int = 30,
    area_mm: Point = (1100, 580),
    dictionary: str = "DICT_4X4_250",
    size_mm: float | None = None,
) -> Kit:
    """Flat counters, tall cars and small flags in equal numbers, unless one `size_mm` is given."""
    kinds = [(size_mm, 2.0)] if size_mm else [(20.0, 2.0), (24.0, 35.0), (16.0, 10.0)]
    corners = [(0.0, 0.0), (area_mm[0], 0.0), area_mm, (0.0, area_mm[1])]
    sizes = [kinds[index % len(kinds)] for index in range(pieces)]
    return Kit(
        dictionary=dictionary,
        anchor=tuple(Anchor(id=index, size_mm=50, at_mm=at) for index, at in enumerate(corners)),
        piece=tuple(
            Piece(id=FIRST_PIECE + index, size_mm=size, height_mm=height, base_mm=2 * size)
            for index, (size, height) in enumerate(sizes)
        ),
    )


def scatter(table: SimTable, seed: int) -> None:
    """Puts every piece somewhere of its own, among cups and dice that are no tags."""
    random = np.random.default_rng(seed)
    width, depth = np.max([anchor.at_mm for anchor in table.kit.anchor if anchor.at_mm], axis=0)
    spots = [(x, y) for x in np.arange(90, width - 80, 90) for y in np.arange(45, depth - 30, 90)]
    places = iter(random.permutation(spots) + random.uniform(-10, 10, (len(spots), 2)))
    for piece, (x, y) in zip(table.kit.piece, places, strict=False):
        table.put(piece.id, (float(x), float(y), float(random.uniform(0, 360))))
    for index, (x, y) in zip(range(4), places, strict=False):
        corners = 1 if index % 2 else 8
        table.add(f"rim {index}", Block(circle(x, y, 28)[::corners], 3, 0.8, bottom_mm=3))
        table.add(f"inside {index}", Block(circle(x, y, 20)[::corners], 4, 0.03, bottom_mm=4))


def lay_ruler(table: SimTable, ruler: Ruler, start: XYHeading, bends_deg: Sequence[float]) -> list[Point]:
    """Lays out as much of a ruler as there are bends for, and returns its joints."""
    joints, heading = [complex(*start[:2])], start[2]
    for tag, bend in zip(ruler.ids, [0, *bends_deg], strict=False):
        heading += bend
        joints.append(joints[-1] + ruler.pitch_mm * np.exp(1j * np.radians(heading)))
        centre = (joints[-1] + joints[-2]) / 2
        table.put(tag, (centre.real, centre.imag, heading + ruler.tag_turn_deg))
    return [(joint.real, joint.imag) for joint in joints]


def moved_by_hand(table: SimTable, tag: int, end: XYHeading, frames: int = 16) -> Iterator[Grey]:
    """Frames of a hand reaching in, carrying a piece and drawing back. The last frame has no hand."""
    start, third = np.array(table.poses[tag]), frames // 3
    edge_mm = -105.0
    for y_mm in np.linspace(edge_mm, start[1], third):
        table.reach(start[0], y_mm)
        yield table.read()
    for x_mm, y_mm, heading in np.linspace(start, end, frames - 2 * third - 1).tolist():
        table.put(tag, (x_mm, y_mm, heading))
        table.reach(x_mm, y_mm)
        yield table.read()
    table.put(tag, end)
    for y_mm in np.linspace(end[1], edge_mm, third):
        table.reach(end[0], y_mm)
        yield table.read()
    table.remove("hand")
    yield table.read()
