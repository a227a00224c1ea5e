"""Rolling a car's real outline along its path until it ends, or strikes something."""

import math
from dataclasses import dataclass, field

import shapely

from companion.core.plane.geometry import Pose, turn_deg
from companion.core.plane.sweep import Touch
from companion.games.rubber.paying import Outcome
from companion.games.rubber.state import SHUFFLE_UNITS, Car, State


@dataclass
class Run:
    poses: list[Pose]
    travel_deg: float
    touch: Touch | None = None
    slides_from: int | None = None
    """The index of the pose where the skid starts, if the car got that far."""
    swept: list[shapely.Geometry] = field(default_factory=list)

    @property
    def line(self) -> shapely.LineString:
        return shapely.LineString([pose.at for pose in (self.poses[0], *self.poses)])


def roll_along(
    state: State, car: Car, outcome: Outcome, sets_off_deg: float | None, limit_mm: float = math.inf
) -> Run:
    """`sets_off_deg` is the way that a car in control both faces and goes; None if it still slides.

    It may shuffle aside to make a tight turn. A turn with no room at all leaves the body as it was.
    """
    body, run = state.body(car), Run([car.pose], car.travel_deg if sets_off_deg is None else sets_off_deg)

    def face(heading_deg: float) -> None:
        by_deg = turn_deg(run.poses[-1].heading_deg, heading_deg)
        if by_deg and (pose := body.turn(run.poses[-1], by_deg, SHUFFLE_UNITS * state.unit_mm)):
            run.poses.append(pose)

    def go(units: float) -> bool:
        nonlocal limit_mm
        distance_mm, start = min(units * state.unit_mm, limit_mm), run.poses[-1]
        end, run.touch = body.slide(start, run.travel_deg, distance_mm)
        run.poses.append(end)
        run.swept.append(body.shape(start, end))
        limit_mm -= distance_mm
        return run.touch is None and limit_mm > 0

    for clicks, units in outcome.driven:
        run.travel_deg = (run.travel_deg + clicks * state.click_deg) % 360
        if sets_off_deg is not None:
            face(run.travel_deg)
        if not go(units):
            return run
    if outcome.slide:
        run.slides_from = len(run.poses) - 1
        if outcome.failed_clicks:
            face(run.travel_deg + outcome.failed_clicks * state.click_deg)
        go(outcome.slide)
    return run
