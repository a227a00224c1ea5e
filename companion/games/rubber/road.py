"""A course as arrays, so that thousands of paths can be judged at once. Points are complex millimetres."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.core.goals import GoalKind
from companion.core.plane.geometry import Point
from companion.core.table import Table
from companion.games.rubber.state import Car, State
from companion.games.rubber.track import UNREACHABLE_MM, Cell, track_of

Array = NDArray[Any]
STAGES = 6
"""More gates or zones than a car can reach in two turns."""
FINER = 4
ARRIVAL_MM = 250.0
"""What ending a move in a zone is worth, as distance."""
INSIDE_MM = 4.0
"""How far inside a zone a driver aims, since a tight turn may shuffle the car."""
CHASE_MM = 100


class Aim(NamedTuple):
    """Where a car is making for: the gates that follow those it has `passed`, or else some zones in turn."""

    passed: int = 0
    zones: tuple[tuple[Point, float], ...] = ()
    """Each one's centre and radius. The last is repeated, as a place to stay."""
    to_go: int = STAGES
    """How many more gates or zones it takes to finish."""


def prey_of(state: State, car: Car) -> Car | None:
    """The car that a scenario sets this one to stop."""
    mission = state.mission
    if not mission or mission.kind is GoalKind.WIN:
        return None
    if mission.quarry is not None:
        return state.cars[mission.quarry] if car.seat in mission.who else None
    owners = [state.cars[seat] for seat in mission.who]
    if any(owner is car or (owner.team and owner.team == car.team) for owner in owners):
        return None
    return next((owner for owner in owners if owner.running), None)


def aim_of(state: State, car: Car) -> Aim:
    mission = state.mission
    if mission and (zone := mission.zone_for(car.seat)):
        if mission.kind is GoalKind.REACH and car.seat in mission.who:
            ahead = mission.zones[mission.progress.get(car.seat, 0) :] or (zone,)
            return Aim(zones=tuple((each.at, each.radius_mm) for each in ahead), to_go=len(ahead))
        return Aim(zones=((zone.at, zone.radius_mm),))
    if prey := prey_of(state, car):
        # A rounded place is often one whose distances are already known.
        x, y = (round(mm / CHASE_MM) * CHASE_MM for mm in prey.pose.at)
        return Aim(zones=(((x, y), CHASE_MM),))
    to_go = state.laps * len(state.table.gates) + 1 - car.passed
    return Aim(car.passed, to_go=to_go if state.counts_laps else STAGES)


def _as_array(table: Table, values: dict[Cell, float], otherwise: float) -> Array:
    array = np.full(track_of(table).shape, otherwise, np.float32)
    for cell, value in values.items():
        array[cell] = value
    return array


@lru_cache(maxsize=4)
def _clearances(table: Table) -> Array:
    """The room round each point, on a grid that is FINER than the track's."""
    array = _as_array(table, track_of(table).clearances, 0)
    for _ in range(2):
        places = np.arange((len(array) - 1) * FINER + 1) / FINER
        below = np.minimum(places.astype(int), len(array) - 2)
        share = (places - below)[:, None]
        array = (array[below] * (1 - share) + array[below + 1] * share).T
    return np.ascontiguousarray(array, np.float32)


@lru_cache(maxsize=32)
def _to_gate(table: Table, number: int) -> Array:
    return _as_array(table, track_of(table).to_gate[number], UNREACHABLE_MM)


@lru_cache(maxsize=64)
def _to_zone(table: Table, zone: tuple[Point, float]) -> Array:
    return _as_array(table, track_of(table).to_zone(*zone), UNREACHABLE_MM)


class Road:
    """A course as one car sees it. A path's stage is how many gates or zones it has made."""

    def __init__(self, table: Table, aim: Aim) -> None:
        track = track_of(table)
        self._corner = complex(*track.corner)
        self._cell_mm = track.cell_mm
        self._clearances = _clearances(table)
        self._has_zones = bool(aim.zones)
        if aim.zones:
            zones = [aim.zones[min(stage, len(aim.zones) - 1)] for stage in range(STAGES)]
            self._middles = np.array([complex(*at) for at, _ in zones], np.complex64)
            self._radii_mm = np.array([radius_mm - INSIDE_MM for _, radius_mm in zones])
            fields = [_to_zone(table, zone) for zone in zones]
            legs = [self._leg_mm(fields[n], fields[n + 1]) + ARRIVAL_MM for n in range(STAGES - 1)]
        else:
            numbers = [(aim.passed + stage) % len(table.gates) for stage in range(STAGES)]
            ends = np.array([[complex(*end) for end in table.gates[n]] for n in numbers], np.complex64)
            self._middles = ends.mean(axis=1)
            self._per_half_gate = 2 / (ends[:, 1] - ends[:, 0])
            self._is_one_way = np.array(numbers) == 0
            fields = [_to_gate(table, number) for number in numbers]
            legs = [track.legs_mm[number] for number in numbers[:-1]]
        self._progress = np.cumsum([0, *legs], dtype=np.float32)[:, None, None] - np.array(fields)

    @staticmethod
    def _leg_mm(to_one: Array, to_next: Array) -> float:
        """From the furthest part of one zone to the next, so that arriving anywhere in it is a gain."""
        return float(to_next[(to_one == 0) & (to_next < UNREACHABLE_MM)].max(initial=0))

    def _cells(self, at: Array, cell_mm: float, shape: tuple[int, ...]) -> Array:
        """Places in a flattened grid. A point beyond the grid gets one on its edge, which is wall."""
        at = (at - self._corner) * (1 / cell_mm) + (0.5 + 0.5j)
        x = np.minimum(np.maximum(at.real.astype(np.int32), 0), shape[0] - 1)
        y = np.minimum(np.maximum(at.imag.astype(np.int32), 0), shape[1] - 1)
        cells: Array = x * shape[1] + y
        return cells

    def clearance_mm(self, at: Array) -> Array:
        return self._clearances.take(self._cells(at, self._cell_mm / FINER, self._clearances.shape))

    def progress_mm(self, stage: Array, at: Array) -> Array:
        cells = self._cells(at, self._cell_mm, self._progress.shape[1:])
        places: Array = np.minimum(stage, STAGES - 1) * self._progress[0].size + cells
        progress: Array = self._progress.take(places)
        return progress

    def crosses(self, stage: Array, start: Array, end: Array) -> Array:
        """Whether each straight run crosses its stage's gate."""
        if self._has_zones:
            return np.zeros(end.shape, bool)
        stage = np.minimum(stage, STAGES - 1)
        before, after = ((at - self._middles[stage]) * self._per_half_gate[stage] for at in (start, end))
        was_behind = before.imag < 0
        counts = was_behind | ~self._is_one_way[stage]
        crossed: Array = (was_behind != (after.imag < 0)) & (abs(after.real) <= 1) & counts
        return crossed

    def arrives(self, stage: Array, end: Array) -> Array:
        """Whether a move that ends at each point makes its stage's zone."""
        if not self._has_zones:
            return np.zeros(end.shape, bool)
        stage = np.minimum(stage, STAGES - 1)
        inside: Array = np.abs(end - self._middles[stage]) <= self._radii_mm[stage]
        return inside


@lru_cache(maxsize=8)
def road_of(table: Table, aim: Aim) -> Road:
    return Road(table, aim)
