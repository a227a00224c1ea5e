"""Getting a game ready: a counter put on the table takes a seat."""

from dataclasses import dataclass
from typing import Any

from calibration.standard_kit import COLOURS
from companion.core.game import Game, Seat, Setup
from companion.core.geometry import Outline, Pose, bearing_deg, step
from companion.core.rulings import Refused
from companion.core.table import Table
from companion.play.station import Station

# Opposite pairs first, so that any number of players start well apart.
PLACES_DEG = (180, 0, 90, 270, 145, 325, 35, 215)


@dataclass
class Lobby:
    station: Station
    game: Game[Any]

    def __post_init__(self) -> None:
        self._eyes = self.station.eyes
        self._counters = [piece for piece in self._eyes.kit.piece if piece.role == self.game.piece_role]
        self._seats: dict[int, Seat] = {}
        self._lifted: dict[int, Seat] = {}
        if sim := self._eyes.sim:
            sim.set_obstacles([])
            for piece in self._eyes.kit.piece:
                sim.remove(piece.id)
        if self.by_touch:
            for _ in range(min(self.game.players[0], len(self._counters))):
                self.add()

    @property
    def by_touch(self) -> bool:
        """With no real counters to put down, seats are added on the screen."""
        return bool(self._eyes.sim) or not self._eyes.seeing

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(self._seats.values())

    @property
    def table(self) -> Table:
        settings = self.station.settings
        return Table(
            area=self._eyes.area,
            tolerance_mm=settings.tolerance_mm,
            tolerance_deg=settings.tolerance_deg,
            metric=settings.metric,
        )

    def look(self) -> None:
        """Seats the counters that are at rest on the table, and unseats those that were taken away."""
        reading = self._eyes.reading
        if not (reading and self._eyes.seeing and reading.settled):
            return
        for counter in self._counters:
            if self._eyes.piece(counter.id):
                self._seat(counter.id)
            elif counter.id in self._seats:
                self._lifted[counter.id] = self._seats.pop(counter.id)

    def _seat(self, tag: int) -> None:
        if tag in self._seats or len(self._seats) == self.game.players[-1]:
            return
        counter, taken = self._eyes.kit.pieces[tag], [seat.design for seat in self.seats]
        design = min(self.game.designs, key=lambda design: taken.count(design.key))
        colour = counter.colour or list(COLOURS.values())[self._counters.index(counter) % len(COLOURS)]
        fresh = Seat(
            tag=tag, counter=counter.label, colour=colour, base_mm=self._eyes.base_mm(tag), design=design.key
        )
        self._seats[tag] = self._lifted.get(tag, fresh)

    def add(self) -> None:
        sim = self._eyes.sim
        free = [piece for piece in self._counters if piece.id not in (sim.poses if sim else self._seats)]
        if not free:
            raise Refused("Every counter in the kit is taken.")
        if sim:
            (x, y), (across, up) = (
                self.table.centre,
                step((0, 0), PLACES_DEG[self._counters.index(free[0]) % 8], 1),
            )
            reach = 0.45 if self._counters.index(free[0]) < 2 else 0.85
            at = (x + reach * x * across, y + reach * y * up)
            sim.put(free[0].id, Pose(*at, bearing_deg(at, (x, y))))
        else:
            self._seat(free[0].id)

    def remove(self, tag: int) -> None:
        if self._eyes.sim:
            self._eyes.sim.remove(tag)
        else:
            self._seats.pop(tag, None)

    def change(self, tag: int, **changes: object) -> None:
        if tag in self._seats:
            self._seats[tag] = self._seats[tag].model_copy(update=changes)

    @property
    def ready(self) -> bool:
        return len(self._seats) in self.game.players

    def start(self, obstacles: tuple[Outline, ...]) -> None:
        table = self.table.model_copy(update={"obstacles": obstacles})
        self.station.start(Setup(game=self.game.key, seats=self.seats, table=table))
