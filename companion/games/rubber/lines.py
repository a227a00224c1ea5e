"""Finding the good paths from a place, of every length, and looking a turn beyond each."""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from companion.core.plane.geometry import Point, Pose
from companion.core.table import Table
from companion.games.rubber.data import House
from companion.games.rubber.paying import bend_cost
from companion.games.rubber.road import Aim, Array, road_of

CLICKS = np.arange(-4, 5)
BEAM = 120
"""The most paths of one cost that are grown further."""
KEPT = 5
"""The paths of each length and cost that are looked beyond."""
MARGIN_MM = 3.0
USUAL_GAIN = 4
LOOKS_AHEAD = 16
# Penalties and prizes, in units of progress.
SKID, DOOMED, DEBRIS, FINISH = 26.0, 20.0, 3.0, 18.0
NEXT_BENDS: tuple[dict[int, int], ...] = (
    *({hinge: clicks} for hinge in (0, 2, 4, 7) for clicks in (1, 2, 3)),
    *(
        {first: a, second: b}
        for first, second in ((0, 2), (0, 5), (3, 6))
        for a, b in ((1, 1), (1, 2), (2, 2))
    ),
)
"""The clicks at each hinge of the paths that stand for a next turn. Each is tried both ways."""


@dataclass(frozen=True)
class Situation:
    """All that a search depends on."""

    table: Table
    house: House
    aim: Aim
    unit_mm: float
    click_deg: float
    start: Pose
    half_size_mm: Point
    lengths: range
    lining_up: int
    budget: int
    top_speed: int
    next_chances: tuple[float, ...]
    """Of paying each cost in the next turn, ending in one that cannot be paid. With none, it is not tried."""
    cars: tuple[tuple[Pose, Point], ...] = ()
    """The cars to keep clear of, each with its half size."""
    debris: tuple[Point, ...] = ()


class Line(NamedTuple):
    """A path that seems to keep clear."""

    bends: tuple[int, ...]
    cost: int
    """Of lining up and of its bends."""
    end: Pose
    worth: float
    """In units of progress, before the risk of failing to pay for it."""
    next_risk: float
    """The least chance of a skid in the turn after."""


class _Paths(NamedTuple):
    """Paths as parallel arrays."""

    at: Array
    turned: Array
    cost: Array
    stage: Array
    debris: Array
    length: Array
    bends: Array

    def only(self, which: Array) -> "_Paths":
        return _Paths(*(each[which] for each in self))


def _best_of_each(group: Array, score: Array, count: int) -> Array:
    """The indices of the `count` highest scores in each group."""
    order = np.lexsort((-score, group))
    ranks = np.arange(len(order)) - np.searchsorted(group[order], group[order])
    best: Array = order[ranks < count]
    return best


@lru_cache(maxsize=4)
def _next_paths(house: House, click_deg: float) -> tuple[Array, Array]:
    """For each of NEXT_BENDS, its joints in units from a car that faces +x, and the cost as far as each."""
    one_way = [[each.get(hinge, 0) for hinge in range(LOOKS_AHEAD + 2)] for each in NEXT_BENDS]
    bends: Array = np.array([[0] * (LOOKS_AHEAD + 2), *one_way, *np.negative(one_way).tolist()])
    segments = np.exp(1j * math.radians(click_deg) * bends.cumsum(axis=1))
    costs = np.array([bend_cost(house, clicks) for clicks in range(5)])[np.abs(bends)].cumsum(axis=1)
    costs[costs == 0] = house.straight_cost
    from_the_car = ((0, 0), (1, 0))
    return np.pad(segments.cumsum(axis=1), from_the_car).astype(np.complex64), np.pad(costs, from_the_car)


class _Search:
    def __init__(self, given: Situation) -> None:
        self._given = given
        self._road = road_of(given.table, given.aim)
        self._costs = np.array([bend_cost(given.house, clicks) for clicks in CLICKS.tolist()])
        self._room_mm = given.half_size_mm[1] + MARGIN_MM
        start_mm = float(self._road.clearance_mm(np.array([complex(*given.start.at)]))[0])
        self._first_room_mm = min(self._room_mm, start_mm - 1)

    def _facing(self, paths: _Paths) -> Array:
        heading_deg = self._given.start.heading_deg + paths.turned * self._given.click_deg
        facing: Array = np.exp(1j * np.radians(heading_deg)).astype(np.complex64)
        return facing

    def lines(self) -> tuple[Line, ...]:
        given = self._given
        at = np.array([complex(*given.start.at)], np.complex64)
        zero = np.zeros(1, int)
        bends = np.zeros((1, given.lengths[-1]), np.int8)
        grown = [_Paths(at, zero, zero + given.lining_up, zero, zero, zero, bends)]
        for hinge in range(given.lengths[-1]):
            grown.append(self._grow(grown[-1], hinge))
        paths = _Paths(*map(np.concatenate, zip(*grown[given.lengths[0] :], strict=True)))
        paths = paths._replace(stage=paths.stage + self._road.arrives(paths.stage, paths.at))
        worth = self._at_a_glance(paths)
        group = paths.length * 100 + paths.cost
        varied = _best_of_each(group * 100 + paths.turned, worth, 2)
        kept = varied[_best_of_each(group[varied], worth[varied], KEPT)]
        paths, worth, risk = paths.only(kept), worth[kept], np.zeros(len(kept))
        if given.next_chances:
            worth, risk = self._a_turn_later(paths)
        finishes = paths.stage >= given.aim.to_go
        worth = (
            np.where(finishes, self._progress(paths.stage, paths.at) + FINISH, worth) - DEBRIS * paths.debris
        )
        columns = (paths.bends, paths.length, paths.cost, paths.at, paths.turned, worth, risk * ~finishes)
        return tuple(
            Line(tuple(bends[:length]), cost, self._pose(end, turned), value, chance)
            for bends, length, cost, end, turned, value, chance in zip(
                *(each.tolist() for each in columns), strict=True
            )
        )

    def _pose(self, at: complex, turned: int) -> Pose:
        return Pose(at.real, at.imag, self._given.start.heading_deg + turned * self._given.click_deg)

    def _progress(self, stage: Array, at: Array) -> Array:
        return self._road.progress_mm(stage, at) / self._given.unit_mm

    def _grow(self, paths: _Paths, hinge: int) -> _Paths:
        """Each path made a unit longer, in every way that can be paid for and keeps clear."""
        given = self._given
        parents, ways = np.nonzero((paths.cost[:, None] + self._costs <= given.budget) | (CLICKS == 0))
        paths = paths.only(parents)
        paths.bends[:, hinge] = CLICKS[ways]
        paths = paths._replace(turned=paths.turned + CLICKS[ways], cost=paths.cost + self._costs[ways])
        facing = self._facing(paths)
        at = paths.at + facing * given.unit_mm
        stage = paths.stage + self._road.crosses(paths.stage, paths.at, at)
        debris = paths.debris
        if given.debris:
            gaps = abs(at[:, None] - np.array([complex(*piece) for piece in given.debris]))
            debris = debris + (gaps < self._room_mm + given.unit_mm / 5).sum(axis=1)
        paths = paths._replace(at=at, stage=stage, debris=debris, length=paths.length + 1)
        paths = paths.only(self._is_clear(at, facing, hinge))
        if len(paths.at) > 4 * BEAM:
            paths = paths.only(_best_of_each(paths.cost, self._at_a_glance(paths), BEAM))
        return paths

    def _is_clear(self, at: Array, facing: Array, hinge: int) -> Array:
        ahead_mm, aside_mm = self._given.half_size_mm
        body = np.stack([at - facing * self._given.unit_mm / 2, at, at + facing * (ahead_mm - aside_mm / 2)])
        # A car that starts against a wall needs a few units to get a margin from it.
        room_mm = self._room_mm if hinge > 1 else self._first_room_mm
        is_clear = self._road.clearance_mm(body) >= room_mm
        for pose, (length_mm, width_mm) in self._given.cars:
            seen = (body - complex(*pose.at)) * cmath.rect(1, -math.radians(pose.heading_deg))
            touches = (abs(seen.real) < length_mm + room_mm) & (abs(seen.imag) < width_mm + room_mm)
            is_clear &= ~touches
        return np.asarray(is_clear.all(axis=0))

    def _at_a_glance(self, paths: _Paths) -> Array:
        """Each path's progress, and how it would go on if it ran straight."""
        here = self._progress(paths.stage, paths.at)
        ahead = paths.at + self._facing(paths) * self._given.unit_mm * np.array([[2], [4], [6]], np.float32)
        there = self._progress(paths.stage + self._road.crosses(paths.stage, paths.at, ahead), ahead)
        is_open = np.logical_and.accumulate(self._road.clearance_mm(ahead) > self._room_mm)
        worth: Array = np.where(is_open, there, here - 3).mean(axis=0)
        return worth

    def _a_turn_later(self, paths: _Paths) -> tuple[Array, Array]:
        """Each path's worth with the best turn that could follow, and that turn's least risk.

        The arrays are by path, then by the next turn's bends, and then by its length.
        """
        given = self._given
        joints, costs = _next_paths(given.house, given.click_deg)
        most = min(given.top_speed, given.lengths[-1] + USUAL_GAIN, LOOKS_AHEAD)
        facing = self._facing(paths) * given.unit_mm
        at = paths.at[:, None, None] + facing[:, None, None] * joints[:, : most + 3]
        room_mm = math.hypot(self._room_mm, given.unit_mm / 2) + 2  # A corner may jut between two joints.
        is_open = np.logical_and.accumulate(self._road.clearance_mm(at[..., 1:]) > room_mm, axis=2)
        at, stage = at[..., : most + 1], paths.stage[:, None, None]
        made = self._road.arrives(stage, at)
        made[..., 1:] |= np.logical_or.accumulate(
            self._road.crosses(stage, at[..., :-1], at[..., 1:]), axis=2
        )
        lengths, speed = np.arange(most + 1), paths.length[:, None, None]
        cost = costs[:, : most + 1] + np.maximum(speed - 1 - lengths, 0)
        risks = 1 - np.array(given.next_chances, np.float32)
        # The car's nose, and a unit beyond it, must be clear too.
        can = is_open[..., 1:] & (lengths <= speed + USUAL_GAIN)
        risk = np.where(can, risks.take(cost, mode="clip"), 1)
        here = self._progress(paths.stage, paths.at)
        there = np.where(risk < 1, self._progress(stage + made, at) - SKID * risk, -np.inf)
        best = np.maximum(there.max(axis=(1, 2)), here - DOOMED)
        return 0.25 * here + 0.75 * best, risk.min(axis=(1, 2))


@lru_cache(maxsize=16)
def lines_from(given: Situation) -> tuple[Line, ...]:
    return _Search(given).lines()
