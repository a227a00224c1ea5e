"""Where everything ends up when a bot drives in a straight line, and what it strikes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.core.plane.footprint import Meeting
from companion.core.plane.geometry import EPSILON, INCH_MM, Point, Pose, bearing_deg, step, turn_deg
from companion.core.table import Table
from companion.games.bots.bot import Bot
from companion.games.bots.damage import Hit
from companion.games.bots.data import Side

SKID_MM = 2 * INCH_MM


@dataclass(frozen=True)
class Contact:
    """A ram, or with no `struck` bot a crash."""

    striker: Bot
    striker_side: Side
    travelled_mm: float
    struck: Bot | None = None
    struck_deg: float = 0.0
    """From the struck bot's centre to the point of contact."""
    edge: bool = False
    """A crash into the edge of the play area."""

    def struck_sides(self, overlap_deg: float = 0.0) -> list[Side]:
        return self.struck.sides_towards(self.struck_deg, overlap_deg) if self.struck else []

    def hits(self, inches: int, struck_side: Side | None = None) -> list[Hit]:
        if self.struck is None:
            return [Hit(self.striker.seat, self.striker_side, inches)]
        own = 0 if self.striker.build.gift == "Ramming Gear" else math.ceil(inches / 2)
        return [
            Hit(self.striker.seat, self.striker_side, own),
            Hit(self.struck.seat, struck_side or self.struck_sides()[0], inches),
        ]


@dataclass(frozen=True)
class Drive:
    distance_mm: float
    ends: dict[int, Pose]
    """By seat, for the mover and then every bot that it shoves."""
    contacts: tuple[Contact, ...] = ()
    skidded: tuple[Bot, ...] = ()
    pace_in: float = 0.0
    """The speed that a car chose."""

    @property
    def crashed(self) -> set[int]:
        return {contact.striker.seat for contact in self.contacts if contact.struck is None}


class Lane:
    """What lies in a bot's way. Shoved bots all slide parallel to it, so each gap is fixed from the start."""

    def __init__(
        self, mover: Bot, others: Sequence[Bot], table: Table, towards_deg: float | None = None
    ) -> None:
        self.mover, self._others, self._table = mover, others, table
        self.towards_deg = mover.pose.heading_deg if towards_deg is None else towards_deg % 360
        self._starts = {mover.seat: 0.0}
        """How far the mover has gone when each bot begins to move."""
        self._bots = {mover.seat: mover}
        self._touches: list[tuple[Bot, Bot, Meeting]] = []
        self._join_up()
        self._walls = {seat: self._wall_ahead(bot) for seat, bot in self._bots.items()}
        self.stop_mm = min(self._starts[seat] + wall.travel_mm for seat, (wall, _) in self._walls.items())
        """The furthest that the mover can go, shoving whatever is in its way."""
        first = self._touches[0][1] if self._touches else None
        self.first_struck = first if first and self._starts[first.seat] <= self.stop_mm + EPSILON else None
        self.contact_mm = self._starts[self.first_struck.seat] if self.first_struck else self.stop_mm

    def _join_up(self) -> None:
        """Adds the bots to the chain in the order that they would be struck."""
        waiting, newest = {bot.seat: bot for bot in self._others}, self.mover
        meetings: list[tuple[float, Bot, Bot, Meeting]] = []
        while True:
            for bot in waiting.values():
                meeting = newest.footprint.meets(self.towards_deg, bot.footprint)
                if meeting.travel_mm < math.inf:
                    meetings.append((self._starts[newest.seat] + meeting.travel_mm, newest, bot, meeting))
            meetings = [entry for entry in meetings if entry[2].seat in waiting]
            if not meetings:
                return
            start, _, newest, _ = min(meetings, key=lambda entry: entry[0])
            self._touches += [
                (pusher, bot, meeting)
                for at_mm, pusher, bot, meeting in meetings
                if bot is newest and at_mm <= start + EPSILON
            ]
            self._starts[newest.seat], self._bots[newest.seat] = start, waiting.pop(newest.seat)

    def _wall_ahead(self, bot: Bot) -> tuple[Meeting, bool]:
        obstacle = bot.footprint.meets_outlines(self.towards_deg, self._table.obstacles)
        edge = bot.footprint.meets_outlines(self.towards_deg, [self._table.area])
        return (edge, True) if edge.travel_mm < obstacle.travel_mm else (obstacle, False)

    def _side_at(self, bot: Bot, meeting: Meeting) -> Side:
        centre: Point = step(bot.pose.at, self.towards_deg, meeting.travel_mm)
        return bot.sides_towards(bearing_deg(centre, meeting.at))[0]

    def drive(self, declared_mm: float) -> Drive:
        """A move that ends exactly at a contact is parking, and harmless."""
        drive = self._shove(declared_mm)
        wobbly = {
            c.struck.seat: c.struck for c in drive.contacts if c.struck and c.struck.build.fault == "Bad Gyro"
        }
        for bot in reversed(wobbly.values()):
            drive = self._skid(drive, bot)
        return drive

    def _shove(self, declared_mm: float) -> Drive:
        distance = min(declared_mm, self.stop_mm)
        moved = {
            seat: max(distance - start, 0.0)
            for seat, start in self._starts.items()
            if seat == self.mover.seat or (start < declared_mm - EPSILON and start <= distance + EPSILON)
        }
        leading: Side = (
            "front" if abs(turn_deg(self.mover.pose.heading_deg, self.towards_deg)) < 90 else "rear"
        )
        contacts = [
            Contact(
                bot,
                leading if bot is self.mover else self._side_at(bot, meeting),
                moved[bot.seat],
                struck,
                bearing_deg(struck.pose.at, meeting.at),
            )
            for bot, struck, meeting in self._touches
            if struck.seat in moved
        ]
        if declared_mm > self.stop_mm + EPSILON:
            contacts += [
                Contact(self._bots[seat], self._side_at(self._bots[seat], wall), moved[seat], edge=edge)
                for seat, (wall, edge) in self._walls.items()
                if seat in moved and wall.travel_mm <= moved[seat] + EPSILON
            ]
        ends = {seat: self._bots[seat].pose.moved(mm, self.towards_deg) for seat, mm in moved.items()}
        return Drive(distance, ends, tuple(contacts))

    def _skid(self, drive: Drive, bot: Bot) -> Drive:
        """The skid shoves whoever is in its way, but hurts only in a crash, which counts the whole slide."""
        began = {other.seat: other for other in (self.mover, *self._others)}
        now = {seat: other.at(drive.ends.get(seat, other.pose)) for seat, other in began.items()}
        skid = Lane(now.pop(bot.seat), list(now.values()), self._table, self.towards_deg)._shove(SKID_MM)
        crashes = [
            replace(
                contact, striker=began[seat], travelled_mm=math.dist(began[seat].pose.at, skid.ends[seat].at)
            )
            for contact in skid.contacts
            if contact.struck is None and (seat := contact.striker.seat) not in drive.crashed
        ]
        return replace(
            drive,
            ends=drive.ends | skid.ends,
            contacts=(*drive.contacts, *crashes),
            skidded=(*drive.skidded, bot) if skid.distance_mm > EPSILON else drive.skidded,
        )
