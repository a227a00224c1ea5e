"""A hex map, and where it lies on the table."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from companion.core.hexes.cells import ROW_PITCH, Hex
from companion.core.plane.geometry import Point, Pose, step, turn_deg
from companion.core.rulings import Record, Refused, Shape, Tone

HEX_MM = 40.0
LEAST_SIDE = 4
MOST_SIDE = 60
Rows = tuple[str, ...]
"""A letter for each hex's terrain. The far row comes first, as it would be drawn."""
Mark = Literal[
    "",
    "cross",
    "slash",
    "waves",
    "diamond",
    "tree",
    "dots",
    "bars",
    "square",
    "plus",
    "flag",
    "ladder",
    "wedge",
    "house",
]
"""A small drawing, so that colour is not the only way to tell terrain apart."""


@dataclass(frozen=True)
class Terrain:
    """One kind of ground on a hex map, and how it is drawn."""

    letter: str
    name: str
    colour: str
    mark: Mark = ""
    about: str = ""
    """One short line for the map's key."""
    hides: bool = False
    """This terrain blocks ordinary sight."""


@dataclass(frozen=True)
class HexMap:
    """A named map, with no place on the table."""

    name: str
    rows: Rows


@dataclass(frozen=True)
class Atlas:
    """A hex game's terrain and ready-made maps. The first terrain is open ground."""

    terrains: tuple[Terrain, ...]
    maps: tuple[HexMap, ...]
    check: Callable[[Rows], None]
    """Raises Refused if a map of known terrain cannot be played on, as when it has no lab."""
    small_maps: tuple[HexMap, ...] = ()
    """Maps of few hexes, which fit a table when the hexes are large. Simulated games use only `maps`."""

    @property
    def ready_made(self) -> tuple[HexMap, ...]:
        return self.maps + self.small_maps

    def checked(self, rows: Sequence[str]) -> Rows:
        """Tidies a map that a person typed, perhaps with spaces in its rows. Raises Refused for a bad one."""
        rows = ["".join(row.split()) for row in rows]
        letters = {terrain.letter.upper(): terrain.letter for terrain in self.terrains}
        if not (LEAST_SIDE <= len(rows) <= MOST_SIDE and LEAST_SIDE <= len(rows[0]) <= MOST_SIDE):
            raise Refused(f"rows: a map has {LEAST_SIDE} to {MOST_SIDE} hexes each way")
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise Refused(f"rows {number}: it has {len(row)} hexes, and the first has {len(rows[0])}")
            unknown = [letter for letter in row if letter.upper() not in letters]
            if unknown:
                raise Refused(f"rows {number}: {unknown[0]!r} is not one of {' '.join(letters.values())}")
        tidy = tuple("".join(letters[letter.upper()] for letter in row) for row in rows)
        self.check(tidy)
        return tidy


class Grid(Record):
    """Where the hexes lie on the table.

    `origin` is the centre of the near row's first hex, and `size_mm` is across a hex's flats.
    """

    origin: Point = (0.0, 0.0)
    heading_deg: float = 0.0
    size_mm: float = Field(default=HEX_MM, gt=0)

    @classmethod
    def centred(cls, rows: Rows, on: Point, size_mm: float = HEX_MM) -> "Grid":
        across = len(rows[0]) - 0.5
        deep = (len(rows) - 1) * ROW_PITCH
        return cls(origin=(on[0] - across * size_mm / 2, on[1] - deep * size_mm / 2), size_mm=size_mm)

    @classmethod
    def fitted(cls, pairs: Sequence[tuple[Hex, Point]]) -> tuple["Grid", float]:
        """The grid that best puts those hexes at those points, and its worst miss in millimetres."""
        # With points as complex numbers, one least-squares factor both turns and scales the map.
        on_map = [complex(*cell.xy) for cell, _ in pairs]
        on_table = [complex(*point) for _, point in pairs]
        map_mean = sum(on_map) / len(pairs)
        table_mean = sum(on_table) / len(pairs)
        turn = sum(
            (b - table_mean) * (a - map_mean).conjugate() for a, b in zip(on_map, on_table, strict=True)
        )
        turn /= sum(abs(a - map_mean) ** 2 for a in on_map)
        origin = table_mean - turn * map_mean
        grid = cls(
            origin=(origin.real, origin.imag),
            heading_deg=math.degrees(cmath.phase(turn)) % 360,
            size_mm=max(abs(turn), 1e-3),
        )
        return grid, max(math.dist(grid.centre(cell), point) for cell, point in pairs)

    def point(self, x: float, y: float) -> Point:
        """The point on the table for a point on the map, which is given in hex widths."""
        at = complex(*self.origin) + complex(x, y) * cmath.rect(self.size_mm, math.radians(self.heading_deg))
        return at.real, at.imag

    def centre(self, cell: Hex) -> Point:
        return self.point(*cell.xy)

    def pose(self, cell: Hex, facing: int = 0) -> Pose:
        return Pose(*self.centre(cell), (self.heading_deg + 60 * facing) % 360)

    def hex_at(self, point: Point) -> Hex:
        x, y = Pose(*self.origin, self.heading_deg).offset_of(point)
        return Hex.holding(x / self.size_mm, y / self.size_mm)

    def facing_of(self, heading_deg: float) -> int:
        return round((heading_deg - self.heading_deg) / 60) % 6

    def straddled(self, point: Point, doubt_mm: float) -> list[Hex]:
        """The hex that holds a point, then each one whose edge is within `doubt_mm` of it."""
        cell = self.hex_at(point)
        gaps = [
            (self.size_mm / 2 - self.pose(cell, way).offset_of(point)[0], cell.step(way)) for way in range(6)
        ]
        return [cell, *(other for gap, other in sorted(gaps) if gap < doubt_mm)]

    def facings(self, heading_deg: float, doubt_deg: float) -> list[int]:
        """The nearest facing, then the next if the heading is within `doubt_deg` of halfway to it."""
        facing = self.facing_of(heading_deg)
        off = turn_deg(self.heading_deg + 60 * facing, heading_deg)
        other = facing + 1 if off > 0 else facing - 1
        return [facing, other % 6] if abs(off) > 30 - doubt_deg else [facing]

    def corners(self, cell: Hex) -> list[Point]:
        radius_mm = self.size_mm / math.sqrt(3)
        return [step(self.centre(cell), self.heading_deg + 30 + 60 * n, radius_mm) for n in range(6)]


class Board(Record):
    """A hex map as it lies on the table."""

    rows: Rows
    grid: Grid = Grid()

    def terrain(self, cell: Hex) -> str:
        """The letter of a hex's terrain, or "" if the hex is off the map."""
        q, r = cell
        column = q + r // 2
        on_map = 0 <= r < len(self.rows) and 0 <= column < len(self.rows[0])
        return self.rows[-1 - r][column] if on_map else ""

    def hexes(self) -> Iterator[Hex]:
        return (Hex.at(column, row) for row in range(len(self.rows)) for column in range(len(self.rows[0])))

    def facing_name(self, cell: Hex, facing: int) -> str:
        """A facing, named by a neighbouring hex so that it reads the same from every side of the table."""
        if self.terrain(ahead := cell.step(facing)):
            return f"facing {ahead.name}"
        if self.terrain(behind := cell.step(facing + 3)):
            return f"facing away from {behind.name}"
        beside = next(way for way in (1, -1, 2, -2) if self.terrain(cell.step(facing + way)))
        turn = "clockwise" if beside > 0 else "anticlockwise"
        return f"facing {60 * abs(beside)}° {turn} of {cell.step(facing + beside).name}"

    def place_name(self, cell: Hex, facing: int | None = None) -> str:
        """Such as "C5", or "C5, facing C6"."""
        if not self.terrain(cell):
            return "no hex"
        return cell.name if facing is None else f"{cell.name}, {self.facing_name(cell, facing)}"

    def painted(self, cells: Iterable[Hex], letter: str) -> "Board":
        rows = [list(row) for row in self.rows]
        for cell in filter(self.terrain, cells):
            rows[-1 - cell.r][cell.column] = letter
        return Board(rows=tuple(map("".join, rows)), grid=self.grid)

    def _centres(self, cells: Iterable[Hex]) -> tuple[Point, ...]:
        return tuple((round(x, 1), round(y, 1)) for x, y in map(self.grid.centre, cells))

    def shaded(self, cells: Iterable[Hex], tone: Tone = "faint") -> Shape:
        """A shape that tints some hexes."""
        return Shape(points=self._centres(cells), tone=tone, style="hexes")

    def trail(self, cells: Sequence[Hex], tone: Tone = "plain", label: str = "") -> Shape:
        """An arrow through the centres of some hexes: a path, or with two a line of sight."""
        points = self._centres(cells)
        has_length = len(set(points)) > 1
        return Shape(points=points, tone=tone, style="arrow" if has_length else "hexes", label=label)
