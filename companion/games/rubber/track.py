"""How far it is round the course from anywhere on it, for standings and for computer drivers."""

import math
from functools import lru_cache

import shapely

from companion.core.plane.geometry import Point
from companion.core.plane.sweep import barriers
from companion.core.search import Search
from companion.core.table import Gate, Table, gate_pose

CELLS_ACROSS = 110
UNREACHABLE_MM = 1e5
STEPS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1]
Cell = tuple[int, int]


class Track:
    """A course as a grid of cells, each with its distance from every gate."""

    def __init__(self, table: Table) -> None:
        left, near, right, far = shapely.Polygon(table.area).bounds
        self.corner, self.cell_mm = (left, near), (right - left) / CELLS_ACROSS
        self.shape = (CELLS_ACROSS + 1, math.ceil((far - near) / self.cell_mm) + 1)
        cells = [(x, y) for x in range(self.shape[0]) for y in range(self.shape[1])]
        points = shapely.points([self._centre(cell) for cell in cells])
        gaps = shapely.distance(barriers(table.area, table.obstacles), points)
        self.clearances = dict(zip(cells, gaps.tolist(), strict=True))
        self.to_gate = [self._field(gate, one_way=index == 0) for index, gate in enumerate(table.gates)]
        count = len(table.gates)
        self.legs_mm = [
            self.to_gate[(n + 1) % count].get(self._open_cell(table.gates[n]), UNREACHABLE_MM)
            for n in range(count)
        ]

    def _centre(self, cell: Cell) -> Point:
        return self.corner[0] + cell[0] * self.cell_mm, self.corner[1] + cell[1] * self.cell_mm

    def _cell(self, point: Point) -> Cell:
        return round((point[0] - self.corner[0]) / self.cell_mm), round(
            (point[1] - self.corner[1]) / self.cell_mm
        )

    def _on(self, gate: Gate, ahead_cells: float = 0) -> set[Cell]:
        middle, reach_mm = gate_pose(gate).moved(ahead_cells * self.cell_mm).turned(90), math.dist(*gate) / 2
        steps = int(2 * reach_mm / self.cell_mm) + 1
        return {self._cell(middle.moved(reach_mm * n / steps).at) for n in range(-steps, steps + 1)}

    def _open_cell(self, gate: Gate) -> Cell:
        return max(sorted(self._on(gate)), key=lambda cell: self.clearances.get(cell, 0))

    def _field(self, gate: Gate, one_way: bool) -> dict[Cell, float]:
        closed = set().union(*(self._on(gate, half / 2) for half in range(2, 8))) if one_way else set()
        return self._distances(self._on(gate), closed)

    def to_zone(self, at: Point, radius_mm: float) -> dict[Cell, float]:
        inside = {cell for cell in self.clearances if math.dist(self._centre(cell), at) <= radius_mm}
        return self._distances(inside, set())

    def _distances(self, goal: set[Cell], closed: set[Cell]) -> dict[Cell, float]:
        """The way to some cells from every other. Hugging a wall counts as further."""
        search = Search[Cell, float, None]()
        for cell in goal:
            if self.clearances.get(cell, 0) > 0:
                search.offer(cell, 0.0, None)
        for cell, distance_mm, _ in search:
            for dx, dy in STEPS:
                beside = (cell[0] + dx, cell[1] + dy)
                gap_mm = self.clearances.get(beside, 0)
                step_mm = math.hypot(dx, dy) * self.cell_mm
                if gap_mm and beside not in closed and gap_mm + self.clearances[cell] > step_mm:
                    weight = 2 if gap_mm < 4 * self.cell_mm else 1
                    search.offer(beside, distance_mm + step_mm * weight, None)
        return search.costs

    @property
    def drivable(self) -> bool:
        return max(self.legs_mm) < UNREACHABLE_MM

    def clearance_mm(self, point: Point) -> float:
        return float(self.clearances.get(self._cell(point), 0.0))

    def progress_mm(self, passed: int, point: Point) -> float:
        """From the start line, for a car that has crossed so many gates."""
        count = len(self.legs_mm)
        behind_mm = sum(self.legs_mm[n % count] for n in range(passed))
        return behind_mm - self.to_gate[passed % count].get(self._cell(point), UNREACHABLE_MM)


@lru_cache(maxsize=8)
def track_of(table: Table) -> Track:
    return Track(table)
