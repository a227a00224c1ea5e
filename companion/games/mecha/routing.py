"""The fastest way across the city, over as many rounds as it takes.

A place is a hex, a facing and a count of hexes since the last turn, of which a 40 x 40 map has 67,000.
So the search moves whole sets of places at once, as the bits of an integer for each facing. Such an
integer is a stack of planes, one for each count, and each plane has a bit for each hex.

Time is counted in ticks: move points, including those left unspent at the end of a round.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from companion.core.hexes.boards import Board, Rows
from companion.core.hexes.cells import STEPS, Hex
from companion.games.mecha.city import SMALL
from companion.games.mecha.gait import Gait, Move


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
        self.folds = [(planes * self.size, (1 << planes * self.size) - 1) for planes in (4, 2, 1)]
        self.everywhere = sum(self.terrain.values())

    def bits(self, cells: Iterable[Hex]) -> int:
        return sum(1 << self.indexes[cell] for cell in set(cells) if cell in self.indexes)

    def nearest(self, bits: int, goal: Hex) -> int:
        """Those of some hexes that are nearest a hex on the map."""
        near = 1 << self.indexes[goal]
        while not near & bits:
            near = self._grown(near) & self.everywhere
        return near & bits

    def joined(self, bits: int, start: int) -> int:
        """The start, and those of some hexes that are joined to it by others of them."""
        while (more := self._grown(start) & bits | start) != start:
            start = more
        return start

    def barriers(self, open_ground: int, fragile: int, start: int) -> list[int]:
        """The `fragile` hexes that can be entered with none crossed before them, then with one, and so on."""
        layers, reached = [], self.joined(open_ground, start)
        while layer := self._grown(reached) & fragile & ~reached:
            layers.append(layer)
            reached = self.joined(open_ground, reached | layer)
        return layers

    def _grown(self, bits: int) -> int:
        width = self.width
        return bits | bits << 1 | bits >> 1 | (bits | bits >> 1) << width | (bits | bits << 1) >> width


_plane = lru_cache(maxsize=8)(_Plane)


def _shifted(bits: int, by: int) -> int:
    return bits << by if by > 0 else bits >> -by


_Arrival = tuple[int, int, int, int, int]
"""The facing and places reached, then the tick, facing and places that they were reached from."""
_Place = tuple[int, int, int]
"""A tick, a facing and a bit's index."""


class _Flood:
    def __init__(self, gait: Gait, start: Move, spared: int = 0) -> None:
        """It keeps out of the `spared` hexes."""
        self.gait, self.plane = gait, _plane(gait.board.rows)
        plane, self.here = self.plane, self.plane.bits([start.end])
        self.stack = sum(1 << plane.size * run for run in range(gait.straight + 1))
        self.fragile = plane.terrain.get(SMALL, 0) if gait.squashes else 0
        shut = plane.bits(gait.bots) | spared
        ground = {1: plane.bits([gait.lab]) & ~shut}
        for letter, full_cost in gait.costs.items():
            cost = min(full_cost, gait.speed)
            ground[cost] = ground.get(cost, 0) | plane.terrain.get(letter, 0) & ~shut
        enterable = reduce(or_, ground.values())
        self.joined = plane.joined(enterable, self.here)
        """Where it could get if it could turn at will. Aiming only for these lets a search stop early."""
        self.ground = [(cost, bits * self.stack) for cost, bits in ground.items() if bits]
        self.harmless = harmless = enterable & ~self.fragile
        self.blocked = [(plane.everywhere & ~_shifted(harmless, -step)) * self.stack for step in plane.steps]
        first = self.here << plane.size * min(start.run, gait.straight)
        self.arrivals: dict[int, list[_Arrival]] = {0: [(start.facing, first, 0, 0, 0)]}
        self.unseen = [plane.everywhere * self.stack] * 6

    def unavoidable(self, end: Hex) -> int:
        """The buildings on those ways to a hex that would squash fewest, if it could turn at will."""
        plane, fragile, last = self.plane, self.fragile & self.joined, self.plane.bits([end])
        outward = plane.barriers(self.harmless, fragile, self.here)
        inward = plane.barriers(self.harmless, fragile, last)
        if last & fragile:
            inward.insert(0, last)
        for fewest in range(1, min(len(outward), len(inward)) + 1):
            pairs = zip(outward[:fewest], reversed(inward[:fewest]), strict=True)
            if needed := sum(one & other for one, other in pairs):
                return needed
        return 0

    def _folded(self, bits: int) -> int:
        """The hexes of some places."""
        for shift, low in self.plane.folds:
            bits = bits >> shift | bits & low
        return bits

    def _settle(self, tick: int) -> list[int]:
        """The places first reached at this tick for each facing, free turns included."""
        arrivals, fresh, to_top = self.arrivals[tick], [0] * 6, self.plane.size * self.gait.straight
        for facing, bits, _, _, _ in arrivals:
            if bits := bits & self.unseen[facing]:
                self.unseen[facing] ^= bits
                fresh[facing] = fresh[facing] | bits if fresh[facing] else bits
                if ready := bits >> to_top:
                    origins = ready << to_top
                    arrivals += [((facing + way) % 6, ready, tick, facing, origins) for way in (1, -1)]
        return fresh

    def _spread(self, tick: int, facing: int, bits: int) -> None:
        speed, size, arrivals = self.gait.speed, self.plane.size, self.arrivals
        next_round, to_top = tick + -tick % speed, size * self.gait.straight
        step = self.plane.steps[facing]
        ahead = bits << size + step
        if ready := bits >> to_top:
            ahead |= _shifted(ready, to_top + step)
        for cost, ground in self.ground:
            if entered := ahead & ground:
                then = (tick if tick % speed + cost <= speed else next_round) + cost
                arrivals.setdefault(then, []).append((facing, entered, tick, facing, bits))
        if stuck := bits & self.blocked[facing]:
            cells, later = self._folded(stuck), arrivals.setdefault(next_round + speed, [])
            later += [((facing + way) % 6, cells, tick, facing, bits) for way in (1, -1)]

    def plan(self, goal: Hex, posts: Sequence[Collection[Hex]] | None) -> Plan:
        plane, tick, ticks_done = self.plane, 0, 0
        wanted = [(plane.bits(cells) & self.joined) * self.stack for cells in posts or ()]
        if not any(wanted):
            posts, wanted = None, [plane.nearest(self.joined, goal) * self.stack] * 6
        while ticks_done < len(self.arrivals):
            if tick in self.arrivals:
                ticks_done += 1
                fresh = self._settle(tick)
                if any(map(and_, fresh, wanted)) and (found := self._first(wanted, [tick])):
                    return self._traced(found, None if posts else goal)
                for facing, bits in enumerate(fresh):
                    if bits:
                        self._spread(tick, facing, bits)
            tick += 1
        # Its turning circle keeps it from the hexes that it aimed for.
        anywhere = self._folded(plane.everywhere * self.stack ^ reduce(and_, self.unseen))
        found = self._first([plane.nearest(anywhere, goal) * self.stack] * 6, sorted(self.arrivals))
        assert found
        return self._traced(found, goal)

    def _first(self, wanted: Sequence[int], ticks: Iterable[int]) -> _Place | None:
        for tick in ticks:
            for facing, bits, _, _, _ in self.arrivals[tick]:
                if hit := bits & wanted[facing]:
                    return tick, facing, hit.bit_length() - 1
        return None

    def _before(self, tick: int, facing: int, place: int) -> _Place | None:
        """The place that one was first reached from, unless it is the start."""
        plane, top, bit = self.plane, self.gait.straight, 1 << place
        *_, then, was_facing, origins = next(a for a in self.arrivals[tick] if a[0] == facing and a[1] & bit)
        run, index = divmod(place, plane.size)
        runs: Sequence[int] = range(top, -1, -1)
        if was_facing == facing:
            index, runs = index - plane.steps[facing], (top, top - 1) if run == top else (run - 1,)
        places = (each * plane.size + index for each in runs)
        return (then, was_facing, next(p for p in places if origins >> p & 1)) if origins else None

    def _traced(self, end: _Place, goal: Hex | None) -> Plan:
        plane, legs, place = self.plane, [], end
        while before := self._before(*place):
            legs.append(Leg(place[0], plane.cells[place[2] % plane.size], place[1]))
            place = before
        harm = (plane.bits(leg.cell for leg in legs) & self.fragile & ~self.here).bit_count()
        miss = goal.distance(plane.cells[end[2] % plane.size]) if goal else 0
        return Plan(tuple(reversed(legs)), miss, harm)


def fastest(
    gait: Gait, start: Move, goal: Hex, careful: bool, posts: Sequence[Collection[Hex]] | None = None
) -> Plan:
    """To the goal, or as near as it can get. Given `posts`, a set of hexes for each facing, to any of those.

    A bot squashes buildings only if that gets it nearer, or if it is not careful, there sooner."""
    if not gait.speed:
        return Plan((), 0 if posts and start.end in posts[start.facing] else start.end.distance(goal), 0)
    flood = _Flood(gait, start)
    plan = flood.plan(goal, posts)
    if not plan.harm:
        return plan
    for allowed in dict.fromkeys((0, flood.unavoidable(plan.legs[-1].cell))):
        gentler = _Flood(gait, start, flood.fragile & ~allowed).plan(goal, posts)
        as_good = gentler.miss <= plan.miss and (careful or gentler.ticks <= plan.ticks)
        if as_good and gentler.harm < plan.harm:
            return gentler
    return plan
