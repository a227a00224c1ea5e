"""Playing back a shot: a bolt along its line, and a burst if it lands."""

import math
from dataclasses import replace

from companion.core.plane.geometry import bearing_deg, step
from companion.core.rulings import Event, Shape, arc, line
from companion.play.referee.drawing_plan import Plan
from companion.play.referee.result_cards import ResultCard

FLIGHT_S, BURST_S = 0.45, 0.45
BOLT_MM, BURST_MM, OVERSHOOT_MM = 30.0, 45.0, 90.0
MISS_DEG = 12.0


class ShotPlayback:
    """Plays each new card's shot once."""

    def __init__(self) -> None:
        self._number = 0
        self._started_s = -math.inf

    def applied_to(self, plan: Plan, card: ResultCard | None, now_s: float) -> Plan:
        if card and card.number != self._number:
            self._number = card.number
            self._started_s = now_s
        elapsed_s = now_s - self._started_s
        if not (card and card.shot) or elapsed_s > FLIGHT_S + BURST_S:
            return plan
        start, end = card.shot
        way_deg, length_mm = bearing_deg(start, end), math.dist(start, end)
        if card.event is Event.MISS:
            way_deg += MISS_DEG
            length_mm += OVERSHOOT_MM
        shapes: list[Shape] = []
        if elapsed_s < FLIGHT_S:
            head_mm = length_mm * elapsed_s / FLIGHT_S
            tail, head = (step(start, way_deg, mm) for mm in (max(head_mm - BOLT_MM, 0), head_mm))
            shapes = [line(tail, head, "close"), arc(head, 4, 0, 360, "close")]
        elif card.event is Event.HIT:
            radius_mm = BURST_MM * (elapsed_s - FLIGHT_S) / BURST_S
            rays = range(0, 360, 30)
            shapes = [line(step(end, a, radius_mm / 2), step(end, a, radius_mm + 4), "illegal") for a in rays]
        return replace(plan, shapes=[*plan.shapes, *shapes])
