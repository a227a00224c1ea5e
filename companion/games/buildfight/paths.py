"""The cheapest ways over the map."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from companion.core.hexes.cells import STEPS, Hex
from companion.core.rulings import Refused
from companion.games.buildfight.data import TURNING_GP, WALLS, WATER, WATER_GP
from companion.games.buildfight.ground import barred, taken
from companion.games.buildfight.state import State
from companion.games.buildfight.suit import Suit, Unit


class Way(NamedTuple):
    """Ordered so that the best comes first."""

    gp: int
    free_used: int
    slipped: bool
    length: int
    path: tuple[Hex, ...]
    facing: int


@dataclass
class Reach:
    """Where one unit can go on a budget."""

    state: State
    unit: Unit
    budget: int
    price: Callable[[str], int | None]
    """Of entering a terrain, if it can be entered."""
    free: int = 0
    mach: bool = False
    slipped: bool = False
    may_step: Callable[[Hex, Hex], bool] | None = None

    @cached_property
    def ways(self) -> list[Way]:
        """Best first."""
        facing = self.unit.facing if isinstance(self.unit, Suit) else 0
        return self._spread([Way(0, 0, self.slipped, 0, (self.unit.hex,), facing)])

    @cached_property
    def ends(self) -> dict[Hex, Way]:
        full, ends = taken(self.state, self.unit), dict[Hex, Way]()
        for way in self.ways:
            if way.path[-1] not in full:
                ends.setdefault(way.path[-1], way)
        return ends

    def through(self, stops: Sequence[Hex], facing: int | None = None) -> Way:
        if self.state.board.terrain(stops[-1]) in WALLS:
            raise Refused("It cannot stand there.")
        if stops[-1] in taken(self.state, self.unit):
            raise Refused("That hex is taken.")
        ways = self.ways
        for stop in stops[:-1]:
            ways = self._spread([way for way in ways if way.path[-1] == stop])
        there = [way for way in ways if way.path[-1] == stops[-1]]
        for way in there:
            if facing is None or not self.mach or way.facing == facing % 6:
                return way
        raise Refused(f"That facing costs {TURNING_GP} GP more." if there else "That is out of reach.")

    def _spread(self, heap: list[Way]) -> list[Way]:
        terrain, blocked = self.state.board.terrain, barred(self.state, self.unit)
        found, queued = [], dict[tuple[int, int, int, int, bool], int]()
        heapify(heap)
        for way in heap:
            queued[*way.path[-1], way.facing, way.free_used, way.slipped] = way.gp
        while heap:
            way = heappop(heap)
            gp, used, slipped, length, path, facing = way
            q, r = path[-1]
            if queued[q, r, facing, used, slipped] < gp:
                continue
            found.append(way)
            for turned in range(6) if self.mach and gp + TURNING_GP <= self.budget else ():
                if gp + TURNING_GP < queued.get(key := (q, r, turned, used, slipped), 1000):
                    queued[key] = gp + TURNING_GP
                    heappush(heap, Way(gp + TURNING_GP, used, slipped, length, path, turned))
            least = gp if used < self.free else gp + 1
            for (dq, dr), slip in self._steps(facing, slipped) if least <= self.budget else ():
                if queued.get((q + dq, r + dr, facing, used, slip), 1000) <= least:
                    continue
                cell = Hex(q + dq, r + dr)
                letter = terrain(cell)
                if letter in WALLS or cell in blocked or (price := self.price(letter)) is None:
                    continue
                if self.may_step and not self.may_step(path[-1], cell):
                    continue
                free = used < self.free and letter != WATER
                total, key = gp if free else gp + price, (q + dq, r + dr, facing, used + free, slip)
                if total <= self.budget and total < queued.get(key, 1000):
                    queued[key] = total
                    heappush(heap, Way(total, used + free, slip, length + 1, (*path, cell), facing))
        return found

    def _steps(self, facing: int, slipped: bool) -> Iterator[tuple[tuple[int, int], bool]]:
        if not self.mach:
            yield from ((step, slipped) for step in STEPS)
            return
        yield STEPS[facing], slipped
        if not slipped:
            yield from ((STEPS[(facing + side) % 6], True) for side in (-1, 1))


def paid_price(suit: Suit, aquatic: bool) -> Callable[[str], int]:
    move = suit.move
    return lambda letter: max(move, WATER_GP) if letter == WATER and not aquatic else move


def walking(state: State, suit: Suit) -> Reach:
    turn = state.turn
    if turn.jumped:
        return Reach(state, suit, 0, lambda letter: None, mach=suit.mach, slipped=turn.slipped)
    free = max(suit.bonus("free_hexes") - turn.free_hexes, 0)
    return Reach(state, suit, turn.gp, paid_price(suit, suit.aquatic), free, suit.mach, turn.slipped)


def drifting(state: State, suit: Suit, hexes: int, away: Hex | None = None) -> Reach:
    """A card's free move, on which each hex may have to lead further from somewhere."""

    def may_step(start: Hex, end: Hex) -> bool:
        return away is None or end.distance(away) > start.distance(away)

    jumped = state.turn.jumped and suit is state.active
    return Reach(state, suit, 0 if jumped else hexes, lambda t: None if t == WATER else 1, may_step=may_step)
