"""Playing back the way that a piece went, such as a car's path with its skid."""

import math
from dataclasses import replace
from itertools import pairwise

from companion.core.plane.geometry import Pose, bearing_deg, turn_deg
from companion.play.referee.drawing_plan import Plan

MM_A_SECOND = 260.0
DEG_A_SECOND = 300.0


class JourneyPlayback:
    """Plays each new journey once. One that the first plan already holds is not played."""

    def __init__(self, first: Plan) -> None:
        self._journey = first.journey
        self._traveller = first.traveller
        self._started_s = -math.inf

    def applied_to(self, plan: Plan, now_s: float) -> Plan:
        """The plan, with the piece drawn on its way if it is still going."""
        if plan.journey and plan.journey != self._journey:
            self._journey = plan.journey
            self._started_s = now_s
        self._traveller = plan.traveller if plan.journey else self._traveller
        pose = self._pose(now_s - self._started_s)
        if pose is None or self._traveller is None:
            return plan
        others = [marker for marker in plan.markers if marker.ghost or marker.tag != self._traveller.tag]
        return replace(plan, markers=[*others, replace(self._traveller, pose=pose)])

    def _pose(self, elapsed_s: float) -> Pose | None:
        for start, end in pairwise(self._journey.poses if self._journey else ()):
            distance_mm = math.dist(start.at, end.at)
            turn = turn_deg(start.heading_deg, end.heading_deg)
            takes_s = distance_mm / MM_A_SECOND + abs(turn) / DEG_A_SECOND
            if elapsed_s < takes_s:
                share = elapsed_s / takes_s
                return start.moved(share * distance_mm, bearing_deg(start.at, end.at)).turned(share * turn)
            elapsed_s -= takes_s
        return None
