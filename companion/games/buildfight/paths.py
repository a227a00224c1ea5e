"""The cheapest ways over the map."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import inf
from typing import NamedTuple

from companion.core.hexes.cells import STEPS, Hex
from companion.core.rulings import Refused
from companion.core.search import Search
from companion.games.buildfight.data import TURNING_GP, WALLS, WATER, WATER_GP
from companion.games.buildfight.ground import barred, taken
from companion.games.buildfight.state import State
from companion.games.buildfight.suit import Suit, Unit


class Way(NamedTuple):
    """A path and what it costs, ordered so that the best comes first."""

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

    def _spread(self, starts: list[Way]) -> list[Way]:
        """Every way onward from some starts, best first."""
        terrain = self.state.board.terrain
        blocked = barred(self.state, self.unit)
        found = []
        turned_at = set()
        search = Search[tuple[int, int, int, int, bool], int, Way]()
        for way in starts:
            search.offer((*way.path[-1], way.facing, way.free_used, way.slipped), way.gp, way)
        for (q, r, facing, used, slipped), gp, way in search:
            found.append(way)
            turned_gp = gp + TURNING_GP
            # The first way to reach a hex is the cheapest, so no later one is worth turning there.
            if self.mach and turned_gp <= self.budget and (q, r, used, slipped) not in turned_at:
                turned_at.add((q, r, used, slipped))
                for turned in range(6):
                    onward = Way(turned_gp, used, slipped, way.length, way.path, turned)
                    search.offer((q, r, turned, used, slipped), turned_gp, onward)
            least = gp if used < self.free else gp + 1
            for (dq, dr), slip in _steps(self.mach, facing, slipped) if least <= self.budget else ():
                if search.costs.get((q + dq, r + dr, facing, used, slip), inf) <= least:
                    continue
                cell = Hex(q + dq, r + dr)
                letter = terrain(cell)
                if letter in WALLS or cell in blocked or (price := self.price(letter)) is None:
                    continue
                if self.may_step and not self.may_step(way.path[-1], cell):
                    continue
                free = used < self.free and letter != WATER
                total = gp if free else gp + price
                if total <= self.budget:
                    onward = Way(total, used + free, slip, way.length + 1, (*way.path, cell), facing)
                    search.offer((q + dq, r + dr, facing, used + free, slip), total, onward)
        return found


@cache
def _steps(mach: bool, facing: int, slipped: bool) -> list[tuple[tuple[int, int], bool]]:
    """The steps that a unit may take, each with whether it has then used its one sideslip."""
    if not mach:
        return [(step, slipped) for step in STEPS]
    sideslips = [] if slipped else [(STEPS[(facing + side) % 6], True) for side in (-1, 1)]
    return [(STEPS[facing], slipped), *sideslips]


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
