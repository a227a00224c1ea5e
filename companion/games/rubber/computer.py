"""The driver of a seat with no strength: a beam search over the ruler's hinges, at a steady speed."""

import math
from typing import NamedTuple

from companion.core.asks import Answer, Ask, Choose, Laid, Lay, Scatter
from companion.core.dice import Luck
from companion.core.plane.geometry import Point, Pose
from companion.core.scenarios import Strength
from companion.core.table import Gate, gate_pose
from companion.games.rubber.control import MOST_BRAKING, Start, chance_of, lining_up_cost
from companion.games.rubber.paying import bend_cost
from companion.games.rubber.rivals import RIVALS
from companion.games.rubber.state import Car, State
from companion.games.rubber.track import track_of

CRUISING_SPEED = 7
BEAM = 14
# Penalties, in units of progress.
SKID, CRASH = 12.0, 14.0


def answer(state: State, ask: Ask, luck: Luck) -> Answer:
    if not state.counts_laps:
        return RIVALS[Strength.EXPERT](state, ask, luck)  # This driver knows only how to lap.
    car = state.cars[ask.seat]
    if isinstance(ask, Scatter):
        return Answer(points=(ask.suggested,))
    if isinstance(ask, Lay):
        start = Start(
            ask.start.heading_deg, ask.steerable, lining_up_cost(state, car) if ask.steerable else 0
        )
        laid = _Search(state, car, start).best()[1]
        return Answer(bends=laid.bends, braking=laid.braking)
    assert isinstance(ask, Choose)
    options = ask.legal
    if ask.key == "greens":
        options = options[:1] if car.speed < CRUISING_SPEED - 1 else options[-1:]
    elif ask.key == "gain":
        options = sorted(
            options,
            key=lambda o: (abs(car.speed + o.value[0] - CRUISING_SPEED + 0.4) + 2 * o.value[1], o.value[1]),
        )
    elif ask.key == "line up":
        options = sorted(options, key=lambda option: -_Search(state, car, option.value).best()[0])
    elif ask.key == "jink" and luck.random() < 0.5:
        options = options[-2:]
    return Answer(option=options[0].key)


class _Path(NamedTuple):
    end: Pose
    bends: tuple[int, ...]
    cost: int
    passed: int
    crashed: bool


def _crosses(gate: Gate, start: Point, end: Point) -> bool:
    middle = gate_pose(gate)
    (before, _), (after, aside) = middle.offset_of(start), middle.offset_of(end)
    return (before < 0) != (after < 0) and abs(aside) <= math.dist(*gate) / 2


class _Search:
    def __init__(self, state: State, car: Car, start: Start) -> None:
        self._state, self._car, self._start, self._track = state, car, start, track_of(state.table)
        self._others = [(other.pose, other.outline[0]) for other in state.others(car)]
        self._chances = [chance_of(car, state.turn.whites, cost) for cost in range(10)]

    def best(self) -> tuple[float, Laid]:
        """Paths of every length come from one search, since braking only cuts a path short."""
        car, units = self._car, self._car.speed + self._state.turn.draft
        paths = [
            _Path(Pose(*car.pose.at, self._start.heading_deg), (), self._start.lining_up, car.passed, False)
        ]
        found = []
        for length in range(units + 1):
            braking = units - length
            if braking <= min(car.speed, MOST_BRAKING):
                over_top = SKID * (car.speed - braking > self._state.top_speed(car))
                found += [
                    (self._worth(path, braking, length) - over_top, Laid(path.bends, braking))
                    for path in paths
                ]
            longer = [grown for path in paths for grown in self._grow(path)]
            paths = sorted(longer, key=lambda path: -self._worth(path, 0, units))[:BEAM]
        score, laid = max(found, key=lambda pair: pair[0])
        return score - (0 if self._start.steerable else SKID / 2), laid

    def _grow(self, path: _Path) -> list[_Path]:
        if path.crashed:
            return [path._replace(bends=(*path.bends, 0))]
        state, grown = self._state, []
        for clicks in (0, 1, -1, 2, -2, 3, -3, 4, -4) if self._start.steerable else (0,):
            cost = path.cost + bend_cost(state.house, clicks)
            if not clicks or (cost < len(self._chances) and self._chances[cost]):
                end = path.end.turned(clicks * state.click_deg).moved(state.unit_mm)
                passed = self._passed(path.passed, path.end, end)
                grown.append(_Path(end, (*path.bends, clicks), cost, passed, self._blocked(end)))
        return grown

    def _passed(self, passed: int, start: Pose, end: Pose) -> int:
        gates = self._state.table.gates
        return passed + _crosses(gates[passed % len(gates)], start.at, end.at)

    def _blocked(self, pose: Pose) -> bool:
        ahead_mm, aside_mm = self._car.outline[0]
        nose = pose.moved(ahead_mm).at
        if min(self._track.clearance_mm(pose.at), self._track.clearance_mm(nose)) < aside_mm + 4:
            return True
        offsets = (
            (other.offset_of(point), size) for other, size in self._others for point in (pose.at, nose)
        )
        return any(
            abs(x) < length + aside_mm and abs(y) < width + aside_mm + 2
            for (x, y), (length, width) in offsets
        )

    def _worth(self, path: _Path, braking: int, speed: int) -> float:
        """Progress, looking on along the way that the car ends up pointing, less the risks run."""
        unit_mm, reach = self._state.unit_mm, max(min(speed, 9) * 0.6, 2)
        ahead, passed, room = path.end, path.passed, 0.0
        while (
            room < reach
            and not path.crashed
            and self._track.clearance_mm((further := ahead.moved(unit_mm)).at) > 15
        ):
            ahead, passed, room = further, self._passed(passed, ahead, further), room + 1
        here = self._track.progress_mm(path.passed, path.end.at)
        there = self._track.progress_mm(passed, ahead.at)
        cost = (path.cost or bool(path.bends)) + braking
        chance = self._chances[cost] if cost < len(self._chances) else 0.0
        risks = SKID * (1 - chance) * min(speed + braking, 6) / 6 + 0.15 * cost + CRASH * path.crashed
        return (0.3 * here + 0.7 * there) / unit_mm - 1.5 * max(reach - room, 0) - risks
