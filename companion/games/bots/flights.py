"""What a missile meets on a straight flight."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from companion.core.plane.footprint import Meeting
from companion.core.plane.geometry import INCH_MM, Outline, Point, Pose, bearing_deg
from companion.core.teams import allied
from companion.games.bots.bot import Bot
from companion.games.bots.data import Side
from companion.games.bots.state import State, Token

UNTOUCHED_MM = 1.0


@dataclass(frozen=True)
class Flight:
    end: Pose
    distance_mm: float
    meeting: Meeting | None = None
    struck: Bot | Token | None = None
    """A meeting with neither is with an obstacle or the edge."""

    def sides(self, overlap_deg: float = 0.0) -> list[Side]:
        assert self.meeting and isinstance(self.struck, Bot)
        return self.struck.sides_towards(bearing_deg(self.struck.pose.at, self.meeting.at), overlap_deg)


def reach_mm(missile: Token) -> float:
    return missile.profile.speed * INCH_MM


Thing = Bot | Token | Outline
"""What a missile can meet. An outline is an obstacle or the edge."""


def _things(state: State, missile: Token) -> list[Thing]:
    return [
        *state.others(),
        *(other for other in state.missiles if other.key != missile.key),
        *state.table.walls,
    ]


def _meeting(missile: Token, towards_deg: float, thing: Thing, wider_mm: float = 0.0) -> Meeting:
    footprint = missile.footprint.grown(wider_mm)
    if isinstance(thing, tuple):
        return footprint.meets_outlines(towards_deg, [thing])
    return footprint.meets(towards_deg, thing.footprint)


def flight_to(
    state: State,
    missile: Token,
    aim: Point,
    most_mm: float,
    doubt_mm: float = 0.0,
    wider_mm: Mapping[int, float] | None = None,
) -> Flight:
    """Straight at a point, as far as the first thing in the way. A slip short of that touches it too.

    `wider_mm` settles each graze, by the thing's index: the missile is taken to be so much wider or slimmer.
    """
    start, wanted_mm = missile.pose, math.dist(missile.pose.at, aim)
    if wanted_mm < UNTOUCHED_MM:
        return Flight(start, 0.0)
    towards = bearing_deg(start.at, aim)
    meetings = [
        (_meeting(missile, towards, thing, (wider_mm or {}).get(index, 0.0)), thing)
        for index, thing in enumerate(_things(state, missile))
    ]
    meeting, met = min(meetings, key=lambda pair: pair[0].travel_mm)
    struck = None if isinstance(met, tuple) else met
    slip_mm = state.table.tolerance_mm
    if meeting.travel_mm <= min(wanted_mm + slip_mm, most_mm + doubt_mm):
        distance_mm = max(meeting.travel_mm, UNTOUCHED_MM + 0.01)
        return Flight(start.moved(distance_mm, towards), meeting.travel_mm, meeting, struck)
    return Flight(start.moved(min(wanted_mm, most_mm), towards), min(wanted_mm, most_mm))


@dataclass(frozen=True)
class Graze:
    """The missile passes so near something that the camera cannot say whether they touch."""

    travel_mm: float
    index: int
    name: str
    doubt_mm: float
    touches: bool
    """As measured."""


def grazes(state: State, missile: Token, aim: Point, most_mm: float, error_mm: float) -> list[Graze]:
    """Those before anything that is certainly in the way, nearest first."""
    towards, found = bearing_deg(missile.pose.at, aim), []
    flown_mm = min(math.dist(missile.pose.at, aim), most_mm)
    for index, thing in enumerate(_things(state, missile) if flown_mm >= UNTOUCHED_MM else ()):
        name, its_mm = ("an obstacle", 0.0) if isinstance(thing, tuple) else (thing.name, thing.error_mm)
        doubt_mm = math.hypot(error_mm, its_mm)
        slim, measured, wide = (_meeting(missile, towards, thing, n * doubt_mm).travel_mm for n in (-1, 0, 1))
        if slim == math.inf:
            found.append(Graze(wide, index, name, doubt_mm, measured < math.inf))
        flown_mm = min(flown_mm, slim)
    return sorted((each for each in found if each.travel_mm <= flown_mm), key=lambda each: each.travel_mm)


def hostile(state: State, missile: Token, thing: Bot | Token | None) -> bool:
    return thing is not None and not allied(state.bots[missile.seat], state.bots[thing.seat])
