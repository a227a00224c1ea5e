"""How a car sets off, and its chance of paying for a path."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.core.asks import Laid
from companion.games.rubber.paying import Plan, bend_cost, legs_of
from companion.games.rubber.state import Car, State, nearest

MOST_BRAKING = 8


@dataclass(frozen=True)
class Start:
    """How a car means to set off."""

    heading_deg: float
    steerable: bool = True
    lining_up: int = 0


def plan_for(state: State, car: Car, start: Start, laid: Laid) -> Plan:
    return Plan(
        legs_of(laid.bends),
        laid.braking,
        start.lining_up,
        max(car.speed - state.top_speed(car), 0),
        not start.steerable,
    )


def chance_of(car: Car, whites: Sequence[int], cost: int) -> float:
    """That the best Yellow pays a cost, or one of these Whites in its place."""
    if not cost or white_covers(car, whites, cost):
        return 1.0
    return car.pool("yellow").chance(cost + car.grip_lost)


def white_covers(car: Car, whites: Sequence[int], cost: int) -> bool:
    return max(whites, default=0) - car.grip_lost >= cost


def lining_up_cost(state: State, car: Car) -> int:
    return bend_cost(state.house, nearest(abs(car.slip_deg) / state.click_deg)) if state.skidding(car) else 0
