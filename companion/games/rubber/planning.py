"""Choosing among the lines that a car could take: for the speeds on offer, a suggestion, and the computer."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from companion.core.asks import Laid
from companion.core.dice import Pool
from companion.core.plane.geometry import Pose
from companion.games.rubber.control import MOST_BRAKING, Start, chance_of, plan_for
from companion.games.rubber.lines import SKID, Line, Situation, lines_from
from companion.games.rubber.paying import pay
from companion.games.rubber.road import aim_of
from companion.games.rubber.rolling import Run, roll_along
from companion.games.rubber.state import Car, State

MOST_PIPS = 8
MOST_TRIED = 12
FULL_SKID_UNITS = 7
"""A slower skid than this does less harm."""


class Prospect(NamedTuple):
    """A line, as it would be driven at one speed."""

    line: Line
    braking: int
    cost: int
    risk: float
    """The chance that it is not paid for."""
    score: float

    @property
    def laid(self) -> Laid:
        return Laid(self.line.bends, self.braking)


def survey(
    state: State, car: Car, start: Start, units: range, traffic: bool = True, foresight: bool = True
) -> tuple[Line, ...]:
    """The lines for moves of these lengths before braking. Without `traffic`, only walls are in the way."""
    yellows = car.pool("yellow").sides
    budget = max((0, *yellows, *state.turn.whites)) - car.grip_lost
    next_pool = Pool(yellows + (6,) * car.left("white"))
    next_chances = (1.0, *(next_pool.chance(cost + car.grip_lost) for cost in range(1, MOST_PIPS + 2)))
    longest = min(units[-1], state.top_speed(car) + 1)
    reach_mm = (longest + 5) * state.unit_mm
    cars = [each for each in state.others(car) if math.dist(each.pose.at, car.pose.at) < reach_mm]
    return lines_from(
        Situation(
            table=state.table,
            house=state.house,
            aim=aim_of(state, car),
            unit_mm=state.unit_mm,
            click_deg=state.click_deg,
            start=Pose(*car.pose.at, start.heading_deg),
            half_size_mm=car.outline[0],
            lengths=range(min(max(units[0] - max(budget, 0), 0), longest), longest + 1),
            lining_up=start.lining_up,
            budget=budget,
            top_speed=state.top_speed(car),
            next_chances=next_chances if foresight else (),
            cars=tuple((each.pose, each.outline[0]) for each in cars) if traffic else (),
            debris=tuple(piece.at for piece in state.debris) if traffic and foresight else (),
        )
    )


def prospects(
    state: State, car: Car, lines: Sequence[Line], speed: int, draft: int, whites: Sequence[int]
) -> Iterator[Prospect]:
    """The lines that the car has some chance of holding at a speed, with these Whites in hand."""
    chances = [chance_of(car, whites, cost) for cost in range(MOST_PIPS + 1)]
    harm = SKID * min((speed + draft) / FULL_SKID_UNITS, 1)
    brakings = range(max(speed - state.top_speed(car), 0), min(speed, MOST_BRAKING) + 1)
    for line in lines:
        braking = speed + draft - len(line.bends)
        cost = braking + (line.cost or (state.house.straight_cost if line.bends else 0))
        if braking in brakings and cost <= MOST_PIPS and chances[cost]:
            risk = 1 - chances[cost]
            yield Prospect(line, braking, cost, risk, line.worth - harm * risk - 0.05 * cost)


def run_of(state: State, car: Car, start: Start, laid: Laid) -> Run:
    """Where a path takes the car, if it is paid for."""
    plan = plan_for(state, car, start, laid)
    return roll_along(state, car, pay(state.house, plan, plan.cost(state.house)), start.heading_deg)


def best_line(
    state: State, car: Car, start: Start, foresight: bool = True, bonus: Callable[[Line], float] = lambda _: 0
) -> Prospect | None:
    """The best clear line at the speed that the car now has, if there is one."""
    units = car.speed + state.turn.draft
    lines = survey(state, car, start, range(units, units + 1), foresight=foresight)
    found = prospects(state, car, lines, car.speed, state.turn.draft, state.turn.whites)
    best_first = sorted(found, key=lambda each: -each.score - bonus(each.line))[:MOST_TRIED]
    return next((each for each in best_first if not run_of(state, car, start, each.laid).touch), None)
