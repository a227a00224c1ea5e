"""Where everything ends up when a bot drives straight ahead, and what it strikes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from companion.core.geometry import EPSILON, Outline, Pose, bearing_deg, travel_to_disc, travel_to_outlines
from companion.games.bots.damage import Hit
from companion.games.bots.data import Side
from companion.games.bots.state import Bot


@dataclass(frozen=True)
class Contact:
    """A ram, or with no `struck` bot a crash."""

    striker: Bot
    striker_side: Side
    travelled_mm: float
    towards_deg: float
    struck: Bot | None = None

    def struck_sides(self, overlap_deg: float = 0.0) -> list[Side]:
        return self.struck.sides_towards(self.towards_deg + 180, overlap_deg) if self.struck else []

    def hits(self, inches: int, struck_side: Side | None = None) -> list[Hit]:
        if self.struck is None:
            return [Hit(self.striker.seat, self.striker_side, inches)]
        return [
            Hit(self.striker.seat, self.striker_side, math.ceil(inches / 2)),
            Hit(self.struck.seat, struck_side or self.struck_sides()[0], inches),
        ]


@dataclass(frozen=True)
class Drive:
    distance_mm: float
    ends: dict[int, Pose]
    """By seat, for the mover and every bot that it shoves."""
    contacts: tuple[Contact, ...]


class Lane:
    """What lies ahead of a bot. Shoved bots all slide parallel to it, so each gap is fixed from the start."""

    def __init__(self, mover: Bot, others: Sequence[Bot], walls: Sequence[Outline]) -> None:
        self.mover = mover
        heading = mover.pose.heading_deg
        self._starts = {mover.seat: 0.0}
        """How far the mover has gone when each bot begins to move."""
        self._bots = {mover.seat: mover}
        self._touches: list[tuple[Bot, Bot, float]] = []
        for bot in sorted(others, key=lambda other: mover.pose.offset_of(other.pose.at)[0]):
            self._join(bot)
        self._walls = {
            seat: travel_to_outlines(Pose(*bot.pose.at, heading), bot.radius_mm, walls)
            for seat, bot in self._bots.items()
        }
        self.stop_mm = min(self._starts[seat] + travel for seat, (travel, _) in self._walls.items())
        """The furthest that the mover can go, shoving whatever is in its way."""
        first = min(self._touches, key=lambda touch: self._starts[touch[1].seat], default=None)
        self.first_struck = (
            first[1] if first and self._starts[first[1].seat] <= self.stop_mm + EPSILON else None
        )
        self.contact_mm = self._starts[self.first_struck.seat] if self.first_struck else self.stop_mm

    def _join(self, bot: Bot) -> None:
        gaps = {
            seat: travel_to_disc(self._facing_on(pusher), bot.pose.at, pusher.radius_mm + bot.radius_mm)
            for seat, pusher in self._bots.items()
        }
        start = min(self._starts[seat] + gap for seat, gap in gaps.items())
        if start == math.inf:
            return
        for seat, gap in gaps.items():
            if self._starts[seat] + gap <= start + EPSILON:
                touching_at = self._facing_on(self._bots[seat]).moved(gap).at
                self._touches.append((self._bots[seat], bot, bearing_deg(touching_at, bot.pose.at)))
        self._starts[bot.seat], self._bots[bot.seat] = start, bot

    def _facing_on(self, bot: Bot) -> Pose:
        return Pose(*bot.pose.at, self.mover.pose.heading_deg)

    def drive(self, declared_mm: float) -> Drive:
        """A move that ends exactly at a contact is parking, and harmless."""
        distance = min(declared_mm, self.stop_mm)
        moved = {
            seat: max(distance - start, 0.0)
            for seat, start in self._starts.items()
            if seat == self.mover.seat or (start < declared_mm - EPSILON and start <= distance + EPSILON)
        }
        contacts = [
            Contact(
                bot, "front" if bot is self.mover else bot.sides_towards(on)[0], moved[bot.seat], on, struck
            )
            for bot, struck, on in self._touches
            if struck.seat in moved
        ]
        if declared_mm > self.stop_mm + EPSILON:
            contacts += [
                Contact(self._bots[seat], self._bots[seat].sides_towards(towards)[0], moved[seat], towards)
                for seat, (travel, towards) in self._walls.items()
                if seat in moved and travel <= moved[seat] + EPSILON
            ]
        ends = {
            seat: self._bots[seat].pose.moved(mm, self.mover.pose.heading_deg) for seat, mm in moved.items()
        }
        return Drive(distance, ends, tuple(contacts))
