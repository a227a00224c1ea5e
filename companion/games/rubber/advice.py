"""What drivers are told before they choose: the risk of each speed, and a line for beginners."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.core.asks import Laid
from companion.core.dice import percent
from companion.games.rubber.control import Start
from companion.games.rubber.planning import best_line, prospects, survey
from companion.games.rubber.state import Car, State

MOST_GAIN = 8
SMALL_RISK = 0.15
GOOD_ENOUGH = 3.0
"""A line within this many units of the best is a good one."""
EASE = 0.5
"""The units that a suggestion gives up to cost a pip less, and so be simpler to lay."""


class Risk(NamedTuple):
    """The chances of a skid on the easiest good line round the walls. Cars and debris are left out."""

    now: float
    next_turn: float
    over_top: bool
    cost: int = 0

    @property
    def overall(self) -> float:
        return 1 - (1 - self.now) * (1 - self.next_turn)

    def __str__(self) -> str:
        if self.now == 1:
            return "Over top speed: it will skid" if self.over_top else "Too fast to stay on the road"
        if self.over_top:
            return f"Over top speed: skid {percent(self.now)}"
        return f"Skid {percent(self.now)}, next turn {percent(self.next_turn)}"

    @property
    def with_cost(self) -> str:
        return str(self) if self.over_top or self.now == 1 else f"Costs {self.cost}. {self}"


def risk_at(state: State, car: Car, speed: int, draft: int, whites: Sequence[int]) -> Risk:
    """For a speed that the car could set this turn, with the Whites that it would have left."""
    units = range(max(car.speed - 1, 0) + draft, car.speed + MOST_GAIN + draft + 1)
    lines = survey(state, car, Start(car.travel_deg), units, traffic=False)
    over_top = speed > state.top_speed(car)
    found = list(prospects(state, car, lines, speed, draft, whites))
    least = max((each.score for each in found), default=0) - GOOD_ENOUGH
    risks = (
        Risk(each.risk, each.line.next_risk, over_top, each.cost) for each in found if each.score >= least
    )
    return min(risks, key=lambda risk: (risk.cost, risk.overall), default=Risk(1, 1, over_top))


def suggested_line(state: State, car: Car, start: Start) -> Laid | None:
    best = best_line(state, car, start, bonus=lambda line: -EASE * line.cost)
    return best.laid if best else None
