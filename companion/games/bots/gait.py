"""The distances that a bot may move this turn. They are signed: backwards is negative."""

import math
from dataclasses import replace
from functools import cached_property

from companion.core.plane.geometry import EPSILON, INCH_MM, clamp
from companion.games.bots.bot import Bot
from companion.games.bots.driving import Drive, Lane
from companion.games.bots.placing import COUNTERS_TOUCH_MM
from companion.games.bots.state import State

HAIR_MM = 1.0


def speed_range_in(bot: Bot, halved: bool = False) -> tuple[float, float]:
    """Halves are exact, so Poor Traction in Reverse leaves a quarter."""
    most = bot.speed / (2 if halved else 1)
    return -most / 2 if bot.build.gift == "Reverse" else 0.0, most


def pace_now(bot: Bot, halved: bool = False) -> float:
    """A lowered top speed applies at once."""
    return clamp(bot.pace_in, *speed_range_in(bot, halved))


class Gait:
    def __init__(self, state: State, bot: Bot, halved: bool = False) -> None:
        self.state, self.bot, self.halved = state, bot, halved
        low, high = speed_range_in(bot, halved)
        self.back_mm, self.most_mm = -low * INCH_MM, high * INCH_MM
        self.pace_in = pace = pace_now(bot, halved)
        # A car changes direction only from a stop.
        low, high = 0.0 if pace > 0 else low, 0.0 if pace < 0 else high
        self.paces_in = (
            sorted({clamp(pace + change, low, high) for change in (-1, 0, 1)}) if state.paced else []
        )
        """The speeds that a car may choose."""

    @cached_property
    def _ahead(self) -> Lane:
        return Lane(self.bot, self.state.in_the_way(self.bot), self.state.table)

    @cached_property
    def _astern(self) -> Lane:
        return Lane(
            self.bot, self.state.in_the_way(self.bot), self.state.table, self.bot.pose.heading_deg + 180
        )

    def lane(self, way: float) -> Lane:
        return self._astern if way < 0 else self._ahead

    def limit_mm(self, way: float) -> float:
        """The longest move in one direction, on open ground."""
        if self.paces_in:
            return max(0.0, *(math.copysign(1, way) * pace * INCH_MM for pace in self.paces_in))
        return self.back_mm if way < 0 else self.most_mm

    def clear_mm(self, way: float) -> float:
        """How far the counter can be slid before it touches something."""
        lane, bot = self.lane(way), self.bot
        if self.state.variant != "fleet" or bot.lifted:
            return lane.contact_mm
        counters = [other.footprint for other in self.state.others(bot) if not other.lifted]
        slim = bot.slimmed(COUNTERS_TOUCH_MM).footprint
        return min([lane.contact_mm, *(slim.meets(lane.towards_deg, other).travel_mm for other in counters)])

    @cached_property
    def stops_mm(self) -> list[float]:
        """Where a car's counter may be left: at the end of each move, or against whatever is in the way."""
        stops = set()
        for pace in self.paces_in:
            for end_mm in (self.lane(pace).stop_mm, self.clear_mm(pace)):
                stops.add(math.copysign(min(abs(pace) * INCH_MM, end_mm), pace))
        return sorted(stops)

    def nearest_mm(self, ahead_mm: float, unhindered: bool = False) -> float:
        if self.paces_in:
            stops = [pace * INCH_MM for pace in self.paces_in] if unhindered else self.stops_mm
            return min(stops, key=lambda stop: abs(stop - ahead_mm))
        limit_mm = min(self.limit_mm(ahead_mm), math.inf if unhindered else self.lane(ahead_mm).stop_mm)
        return clamp(ahead_mm, -limit_mm, limit_mm)

    def at_contact(self, distance_mm: float) -> bool:
        """Whether a move this long may mean more. Nudging a wall from a standstill means nothing."""
        way = self.way(distance_mm)
        lane, clear_mm = self.lane(way), self.clear_mm(way)
        touching = abs(distance_mm) >= clear_mm - self.state.table.tolerance_mm
        may_stay = not self.paces_in or 0 in self.paces_in
        wall = lane.first_struck is None and clear_mm == lane.contact_mm
        harmless = may_stay and wall and self.state.inches(clear_mm) == 0
        # A car's distance is forced, so a hair short of a contact may be too close to call.
        hair_mm = HAIR_MM if self.paces_in and self.limit_mm(way) else -EPSILON
        return touching and clear_mm < self.limit_mm(way) + hair_mm and not harmless

    def way(self, distance_mm: float) -> float:
        """The direction that a distance stands for. Staying put may be the start of a ram either way."""
        if abs(distance_mm) > EPSILON or not self.limit_mm(-1):
            return -1 if distance_mm < -EPSILON else 1
        if not self.limit_mm(1):
            return -1
        ahead, astern = (
            lane.first_struck and lane.contact_mm <= self.state.table.tolerance_mm
            for lane in (self._ahead, self._astern)
        )
        return -1 if astern and not ahead else 1

    def crashes(self, pace_in: float) -> bool:
        return self.bot.seat in self.drive(pace_in * INCH_MM).crashed

    def drive(self, distance_mm: float) -> Drive:
        drive = self.lane(distance_mm).drive(abs(distance_mm))
        return replace(drive, pace_in=round(distance_mm / INCH_MM, 4)) if self.paces_in else drive
