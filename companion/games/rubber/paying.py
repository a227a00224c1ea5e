"""What a path costs, and where a car goes when its Yellow runs out. Lengths are in units."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.games.rubber.data import House

Leg = tuple[int, float]
"""A bend in clicks, then a length."""


def legs_of(bends: Sequence[int]) -> list[Leg]:
    """Joins a ruler's unit segments into straight legs."""
    legs: list[Leg] = []
    for clicks in bends:
        if clicks or not legs:
            legs.append((clicks, 1))
        else:
            legs[-1] = (legs[-1][0], legs[-1][1] + 1)
    return legs


def bend_cost(house: House, clicks: int) -> int:
    """Lining up from a spin can take more clicks than one hinge has, and is paid for as several."""
    whole, rest = divmod(abs(clicks), len(house.click_costs))
    return whole * house.click_costs[-1] + (house.click_costs[rest - 1] if rest else 0)


@dataclass(frozen=True)
class Plan:
    legs: Sequence[Leg]
    braking: int = 0
    lining_up: int = 0
    """The cost of ending a skid, which comes before the first bend."""
    over_top: int = 0
    """How much braking it takes to get under top speed."""
    sliding: bool = False
    """The car is skidding and makes no attempt to stop that."""

    def steering_cost(self, house: House) -> int:
        cost = self.lining_up + sum(bend_cost(house, clicks) for clicks, _ in self.legs)
        return cost or (house.straight_cost if self.legs and not self.sliding else 0)

    def cost(self, house: House) -> int:
        return self.braking + self.steering_cost(house)


@dataclass(frozen=True)
class Outcome:
    driven: Sequence[Leg]
    slide: float
    """The length that follows, straight on."""
    failed_clicks: int
    braked: int
    lined_up: bool
    skids: bool


def pay(house: House, plan: Plan, pips: int) -> Outcome:
    """Braking first, then each bend in order. There is no part payment of a bend."""
    braked = min(plan.braking, max(pips, 0))
    pips = max(pips, 0) - braked
    legs = list(plan.legs) or [(0, 0.0)]
    legs[-1] = (legs[-1][0], legs[-1][1] + plan.braking - braked)
    straight = not plan.lining_up and not any(clicks for clicks, _ in legs)
    first_cost = house.straight_cost if straight and legs[-1][1] else plan.lining_up
    if plan.sliding or braked < plan.over_top or pips < first_cost:
        return Outcome((), sum(length for _, length in legs), 0, braked, lined_up=False, skids=True)
    pips -= first_cost
    for index, (clicks, _) in enumerate(legs):
        pips -= bend_cost(house, clicks)
        if pips < 0:
            slide = sum(length for _, length in legs[index:])
            return Outcome(legs[:index], slide, clicks, braked, lined_up=True, skids=True)
    return Outcome(legs, 0, 0, braked, lined_up=True, skids=False)
