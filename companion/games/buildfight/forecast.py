"""The Expert's sums: what a turn's attacks are worth, and what an enemy could do to a hex in reply."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.core.hexes.boards import Board, Rows
from companion.core.hexes.cells import Hex, lines
from companion.games.buildfight.aiming import MODE_BONUS, loaded, skill
from companion.games.buildfight.data import ORANGE, RED, TURN_GP
from companion.games.buildfight.ground import defense
from companion.games.buildfight.state import State
from companion.games.buildfight.suit import Suit, Unit

DENT, KILL, SHIELD_POINT, REMOTE_POINT = 1.5, 6.0, 0.6, 0.4
"""What each is worth, in HP: a point of DR, a suit's end, and a point off a shield or a remote."""
MOST_PEEK = 2


class Blow(NamedTuple):
    """One attack that could be made, as the turn's first and as a later one."""

    key: str
    pieces: frozenset[object]
    """Two blows that share one cannot both be struck."""
    gp: int
    value: float
    later_gp: int
    later_value: float


class Volley(NamedTuple):
    value: float
    gp: int
    first: str
    """The key of its first attack."""


def chance(bonus: int, against: int) -> float:
    return (21 - min(max(against + 1 - bonus, 1), 20)) / 20


def hit_value(target: Unit, damage: int, shielded: bool = True) -> float:
    if not isinstance(target, Suit):
        return REMOTE_POINT * min(damage, target.left) + (damage >= target.left)
    stopped = min(damage, target.shield.left) if shielded and target.shield else 0
    through = damage - stopped
    lost = min(max(through - target.dr_left, 0), target.left)
    dent = DENT * min(target.left / 15, 1) if through and target.dr_left else 0
    return SHIELD_POINT * stopped + lost + dent + KILL * (lost == target.left)


def volleys(blows: Sequence[Blow], gp: int) -> list[Volley]:
    """The sets of attacks that some GP can buy. After each first one, it adds the best value for GP."""
    found = []
    later = sorted(blows, key=lambda blow: -blow.later_value / (blow.later_gp + 2))
    for first in (blow for blow in blows if blow.gp <= gp):
        value, spent, used = first.value, first.gp, first.pieces
        found.append(Volley(value, spent, first.key))
        for blow in later:
            if spent + blow.later_gp <= gp and not blow.pieces & used and blow.later_value > 0:
                value, spent, used = value + blow.later_value, spent + blow.later_gp, used | blow.pieces
                found.append(Volley(value, spent, first.key))
    return found


class Cover:
    """How well the hexes of a map are hidden from one of them. It works out only what is asked."""

    def __init__(self, rows: Rows, eye: Hex) -> None:
        board = Board(rows=rows)
        self._walls = {cell for cell in board.hexes() if board.terrain(cell) in (RED, ORANGE)}
        near = (cell for cell in eye.within(MOST_PEEK) if board.terrain(cell) and cell not in self._walls)
        self._eyes = sorted((eye.distance(cell), cell) for cell in near)
        self._steps: dict[Hex, int] = {}

    def _sees(self, start: Hex, end: Hex) -> bool:
        return any(map(self._walls.isdisjoint, lines(start, end)))

    def steps_to_see(self, cell: Hex) -> int:
        if cell not in self._steps:
            seeing = (steps for steps, eye in self._eyes if self._sees(eye, cell))
            self._steps[cell] = next(seeing, MOST_PEEK + 2)
        return self._steps[cell]


cover_from = lru_cache(maxsize=16)(Cover)


class Menace:
    """What one suit could do to another in its next turn, by how far apart they stand."""

    def __init__(self, state: State, attacker: Suit, target: Suit) -> None:
        self._move = attacker.move
        self._gp = TURN_GP - attacker.debt + attacker.bonus("extra_gp")
        self._known: dict[tuple[int, int], float] = {}
        self._arms: list[tuple[int, Blow]] = []
        against = defense(state, target)
        for index, weapon in enumerate(attacker.weapons):
            held = attacker.beam or attacker.charge
            is_charged = held is not None and held.weapon == index
            if is_charged or (loaded(attacker, weapon) and not weapon.prepared):
                bonus = skill(attacker, weapon.kind == "melee") + weapon.accuracy
                damage = weapon.damage + attacker.bonus("damage") + MODE_BONUS * weapon.variable
                hit = hit_value(target, damage, shielded=False)
                first, later = chance(bonus, against) * hit, chance(bonus - weapon.slots, against) * hit
                blow = Blow("", frozenset(weapon.pieces), weapon.gp, first, weapon.gp + weapon.slots, later)
                self._arms.append((weapon.range, blow))
        self._ranges = {reach for reach, _ in self._arms}
        self.reach = max(self._ranges, default=0) + self._gp // self._move

    def at(self, distance: int, steps_to_see: int) -> float:
        if (distance, steps_to_see) not in self._known:
            best = 0.0
            for steps in {max(distance - reach, steps_to_see) for reach in self._ranges}:
                blows = [blow for reach, blow in self._arms if distance - steps <= reach]
                found = volleys(blows, self._gp - steps * self._move)
                best = max([best, *(volley.value for volley in found)])
            self._known[distance, steps_to_see] = best
        return self._known[distance, steps_to_see]
