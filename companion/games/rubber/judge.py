"""Rulings on single situations, for `umpire judge`. Lengths are in ruler units."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from companion.core.plane.geometry import Point, Pose
from companion.core.situations import Given, Situation, judge_of
from companion.games.rubber.crashes import crash_dice
from companion.games.rubber.data import HOUSE
from companion.games.rubber.paying import Plan, pay


class _Drive(Situation):
    legs: Annotated[list[Annotated[float, Field(ge=0)]], Field(min_length=1)]
    clicks: list[Annotated[int, Field(ge=-4, le=4)]] = Field(default_factory=list)
    yellow: int
    click_deg: Annotated[float, Field(gt=0, le=90)] = 22.5

    @model_validator(mode="after")
    def _one_bend_between_legs(self) -> Self:
        if len(self.clicks) != len(self.legs) - 1:
            raise ValueError(f"clicks: {len(self.legs)} legs have {len(self.legs) - 1} bends between them")
        return self

    def ruling(self) -> dict[str, Any]:
        plan = Plan(list(zip([0, *self.clicks], self.legs, strict=True)))
        outcome, pose = pay(HOUSE, plan, self.yellow), Pose(0, 0, 0)
        for clicks, length in outcome.driven:
            pose = pose.turned(clicks * self.click_deg).moved(length)
        return {
            "cost": plan.cost(HOUSE),
            "skids": outcome.skids,
            "skid_starts": _rounded(pose.at) if outcome.skids else None,
            "end": _rounded(pose.moved(outcome.slide).at),
            "travel_deg": pose.heading_deg,
            "facing_deg": pose.turned(outcome.failed_clicks * self.click_deg).heading_deg,
        }


class _Moving(Given):
    last: Point
    next: Point


class _Crash(Situation):
    a: _Moving
    b: _Moving

    def ruling(self) -> dict[str, Any]:
        return {"dice": crash_dice(*(complex(*car.next) - complex(*car.last) for car in (self.a, self.b)))}


def _rounded(point: Point) -> list[float]:
    return [round(value, 4) + 0.0 for value in point]


judge = judge_of({"drive": _Drive, "crash": _Crash})
