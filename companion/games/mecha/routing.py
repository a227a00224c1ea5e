"""The fastest way across the city, over as many rounds as it takes.

A place is a hex, a facing and a count of hexes since the last turn, of which a 40 x 40 map has 67,000.
So the search moves whole sets of places at once, as the bits of an integer for each facing. Such an
integer is a stack of planes, one for each count, and each plane has a bit for each hex.

Time is counted in ticks: move points, including those left unspent at the end of a round.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from companion.core.boards import Board, Rows
from companion.core.hexes import STEPS, Hex
from companion.games.mecha.city import SMALL
from companion.games.mecha.gait import Gait, Move

MOST_HARM = 2
"""Routes that tie on time are told apart by the buildings that they squash, up to this many."""
When = tuple[int, int]
"""Ticks, then harm."""


class Leg(NamedTuple):
    """A step forward or a turn, and where it leaves the bot."""

    tick: int
    cell: Hex
    facing: int


@dataclass(frozen=True)
class Plan:
    legs: tuple[Leg, ...]
    miss: int
    """How far short of its goal it ends."""
    harm: int

    @property
    def ticks(self) -> int:
        return self.legs[-1].tick if self.legs else 0

    def this_round(self, gait: Gait, move: Move, taken: Collection[Hex]) -> Move:
        """As much as fits in one move, stopping short of any hex that turns out to be taken."""
        for leg in self.legs:
            if leg.tick > gait.speed or leg.cell in taken:
                break
            move = (
                move.turned(leg.facing, leg.tick - move.cost) if leg.cell == move.end else gait.forward(move)
            )
        return move


class _Plane:
    """Rows are padded, so that a step off the map lands on no hex's bit."""

    def __init__(self, rows: Rows) -> None:
        board, self.width = Board(rows=rows), len(rows[0]) + 2
        self.size = (len(rows) + 2) * self.width
        self.cells = {cell.r * self.width + cell.q: cell for cell in board.hexes()}
        self.indexes = {cell: index for index, cell in self.cells.items()}
        self.steps = [dr * self.width + dq for dq, dr in STEPS]
        self.terrain: dict[str, int] = {}
        for index, cell in self.cells.items():
            letter = board.terrain(cell)
            self.terrain[letter] = self.terrain.get(letter, 0) | 1 << index

    def bits(self, cells: Iterable[Hex]) -> int:
        return sum(1 << self.indexes[cell] for cell in set(cells) if cell in self.indexes)

    def nearest(self, bits: int, goal: Hex) -> int:
        if exact := bits & self.bits([goal]):
            return exact
        gaps = {cell: goal.distance(cell) for index, cell in self.cells.items() if bits >> index & 1}
        least = min(gaps.values())
        return self.bits(cell for cell, gap in gaps.items() if gap == least)


_plane = lru_cache(maxsize=8)(_Plane)


def _shifted(bits: int, by: int) -> int:
    return bits << by if by > 0 else bits >> -by


_Arrival = tuple[int, int, When, int, int]
"""The facing and places reached, then the time, facing and places that they were reached from."""


class _Flood:
    def __init__(self, gait: Gait, start: Move, squashing: bool) -> None:
        self.gait, self.plane = gait, _plane(gait.board.rows)
        plane, self.here = self.plane, self.plane.bits([start.end])
        self.stack = sum(1 << plane.size * run for run in range(gait.straight + 1))
        free = ~plane.bits(gait.bots)
        ground = {(1, False): plane.bits([gait.lab]) & free}
        for letter, cost in gait.costs.items():
            kind = min(cost, gait.speed), gait.squashes and letter == SMALL
            if (bits := plane.terrain.get(letter, 0) & free) and (squashing or not kind[1]):
                ground[kind] = ground.get(kind, 0) | bits
        self.enterable = sum(ground.values())
        self.ground = [(cost, harms, bits * self.stack) for (cost, harms), bits in ground.items()]
        harmless, everywhere = (
            sum(b for (_, harms), b in ground.items() if not harms),
            sum(plane.terrain.values()),
        )
        self.blocked = [(everywhere & ~_shifted(harmless, -step)) * self.stack for step in plane.steps]
        first = self.here << plane.size * min(start.run, gait.straight)
        self.arrivals: dict[When, list[_Arrival]] = {(0, 0): [(start.facing, first, (0, 0), 0, 0)]}
        self.reached: list[tuple[When, int, int]] = []
        self.seen, self.times = [0] * 6, [(0, 0)]

    def _folded(self, bits: int) -> int:
        """The hexes of some places."""
        cells, size = 0, self.plane.size
        while bits:
            cells, bits = cells | bits, bits >> size
        return cells & (1 << size) - 1

    def _arrive(self, when: When, arrival: _Arrival) -> None:
        if when not in self.arrivals:
            self.arrivals[when] = []
            heappush(self.times, when)
        self.arrivals[when].append(arrival)

    def _settle(self, when: When) -> list[int]:
        """The places first reached at this time for each facing, free turns included."""
        arrivals, fresh, to_top = self.arrivals[when], [0] * 6, self.plane.size * self.gait.straight
        for facing, bits, *_ in arrivals:
            if bits := bits & ~self.seen[facing]:
                self.seen[facing] |= bits
                fresh[facing] |= bits
                self.reached.append((when, facing, bits))
                if ready := bits >> to_top:
                    arrivals += [
                        ((facing + way) % 6, ready, when, facing, ready << to_top) for way in (1, -1)
                    ]
        return fresh

    def _spread(self, when: When, facing: int, bits: int) -> None:
        (tick, harm), speed, size = when, self.gait.speed, self.plane.size
        next_round, to_top = tick + -tick % speed, size * self.gait.straight
        ahead = _shifted(bits << size | bits >> to_top << to_top, self.plane.steps[facing])
        for cost, harms, ground in self.ground:
            if entered := ahead & ground:
                then = (tick if tick % speed + cost <= speed else next_round) + cost
                self._arrive((then, min(harm + harms, MOST_HARM)), (facing, entered, when, facing, bits))
        if stuck := bits & self.blocked[facing]:
            cells = self._folded(stuck)
            for way in (1, -1):
                self._arrive((next_round + speed, harm), ((facing + way) % 6, cells, when, facing, stuck))

    def plan(self, goal: Hex, posts: Sequence[Collection[Hex]] | None) -> Plan:
        plane = self.plane
        if posts and any(posts):
            wanted = [plane.bits(cells) * self.stack for cells in posts]
        else:
            posts, wanted = None, [plane.nearest(self.enterable | self.here, goal) * self.stack] * 6
        while self.times:
            when, before = heappop(self.times), len(self.reached)
            fresh = self._settle(when)
            if found := self._first(wanted, before):
                return self._traced(*found, None if posts else goal)
            for facing, bits in enumerate(fresh):
                if bits:
                    self._spread(when, facing, bits)
        anywhere = 0
        for bits in self.seen:
            anywhere |= self._folded(bits)
        found = self._first([plane.nearest(anywhere, goal) * self.stack] * 6, 0)
        assert found
        return self._traced(*found, goal)

    def _first(self, wanted: Sequence[int], since: int) -> tuple[When, int, int] | None:
        for when, facing, bits in self.reached[since:]:
            if hit := bits & wanted[facing]:
                return when, facing, hit.bit_length() - 1
        return None

    def _traced(self, when: When, facing: int, place: int, goal: Hex | None) -> Plan:
        plane, top, legs, harm = self.plane, self.gait.straight, [], when[1]
        miss = goal.distance(plane.cells[place % plane.size]) if goal else 0
        while True:
            run, index = divmod(place, plane.size)
            *_, then, was_facing, origins = next(
                arrival for arrival in self.arrivals[when] if arrival[0] == facing and arrival[1] >> place & 1
            )
            if not origins:
                return Plan(tuple(reversed(legs)), miss, harm)
            legs.append(Leg(when[0], plane.cells[index], facing))
            runs: Sequence[int] = range(top, -1, -1)
            if was_facing == facing:
                index, runs = index - plane.steps[facing], (top, top - 1) if run == top else (run - 1,)
            place = next(p for p in (each * plane.size + index for each in runs) if origins >> p & 1)
            when, facing = then, was_facing


def fastest(
    gait: Gait, start: Move, goal: Hex, careful: bool, posts: Sequence[Collection[Hex]] | None = None
) -> Plan:
    """To the goal, or as near as it can get. Given `posts`, a set of hexes for each facing, to any of those.

    A careful bot squashes buildings only if that gets it nearer than any other way."""
    if not gait.speed:
        return Plan((), 0 if posts and start.end in posts[start.facing] else start.end.distance(goal), 0)
    plan = _Flood(gait, start, squashing=True).plan(goal, posts)
    if careful and plan.harm:
        harmless = _Flood(gait, start, squashing=False).plan(goal, posts)
        return harmless if harmless.miss <= plan.miss else plan
    return plan
