"""A scenario's goal in play: what each side is trying to do, how far it has got, and who has won by it.

It reads only a game's public view, so one set of goals serves every game.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum, auto

from pydantic import BaseModel, Field

from companion.core.hexes.cells import Hex
from companion.core.plane.geometry import Point
from companion.core.rulings import Event, Record, Ruling, Shape, Why, arc, line
from companion.core.table import Table
from companion.core.teams import allied, victory
from companion.core.views import PieceView, Result, View
from companion.core.words import counted


class GoalKind(StrEnum):
    HOLD = auto()
    """A side that has a zone to itself as a round ends scores a point."""
    REACH = auto()
    """A piece must visit the zones in order, as in an escort, a rescue or a race."""
    SURVIVE = auto()
    DESTROY = auto()
    WIN = auto()
    """The game must be won in its usual way, before the rounds run out."""


class Zone(Record):
    """A place on the table: a circle, or on a map the hexes within some steps of one."""

    name: str
    at: Point
    radius_mm: float
    steps: int | None = None

    def hexes(self, table: Table) -> list[Hex]:
        board = table.board
        if board is None or self.steps is None:
            return []
        return [cell for cell in board.grid.hex_at(self.at).within(self.steps) if board.terrain(cell)]

    def holds(self, table: Table, point: Point) -> bool:
        if table.board and self.steps is not None:
            return table.board.grid.hex_at(point).distance(table.board.grid.hex_at(self.at)) <= self.steps
        return math.dist(point, self.at) <= self.radius_mm

    def shapes(self, table: Table) -> tuple[Shape, ...]:
        name = line(self.at, self.at, "close", self.name)
        if table.board and self.steps is not None:
            return table.board.shaded(self.hexes(table), "close"), name
        return arc(self.at, self.radius_mm, 0, 360, "close"), name


class Mission(BaseModel):
    """A goal, with its progress. It is part of a game's state, so Undo takes it back too."""

    title: str
    kind: GoalKind
    zones: tuple[Zone, ...] = ()
    who: tuple[int, ...]
    """The seats whose goal it is. The others win by stopping them."""
    quarry: int | None = None
    """The seat that is to be destroyed."""
    rounds: int | None = None
    points: int = 3
    round: int = 0
    """The latest round that has been seen."""
    progress: dict[int, int] = Field(default_factory=dict)
    """By seat: its side's points, or the zones that it has visited."""
    outcome: Result | None = None

    def zone_for(self, seat: int) -> Zone | None:
        """Where a seat must go next. For one who is only defending, it is where the leader must."""
        if not self.zones:
            return None
        if self.kind is not GoalKind.REACH:
            return self.zones[0]
        visited = self.progress.get(seat, 0) if seat in self.who else max(self.progress.values(), default=0)
        return self.zones[min(visited, len(self.zones) - 1)]

    def follow(self, view: View) -> Iterator[Ruling]:
        """Takes note of the step that has just been played."""
        has_round_ended = 0 < self.round < view.round
        if self.kind is GoalKind.REACH and not view.in_flux:
            yield from self._visit(view)
        if self.kind is GoalKind.HOLD and has_round_ended:
            yield from self._score(view)
        if self.quarry is not None and view.pieces[self.quarry].out:
            self._award(view, self._standing(view, ours=True))
        elif not self._standing(view, ours=True):
            self._award(view, self._standing(view, ours=False))
        elif has_round_ended and self.rounds and self.round >= self.rounds and not self.outcome:
            yield self._ruling(view, f"Round {self.rounds} was the last.")
            self._end_on_time(view)
        self.round = max(self.round, view.round)

    def _standing(self, view: View, ours: bool) -> list[PieceView]:
        """Those in play whose goal it is, or else their rivals."""
        owners = [view.pieces[seat] for seat in self.who]
        if ours:
            return [piece for piece in owners if not piece.out]
        return [each for each in view.pieces if not (each.out or any(allied(each, own) for own in owners))]

    def _inside(self, view: View, zone: Zone) -> list[PieceView]:
        standing = (piece for piece in view.pieces if not piece.out)
        return [piece for piece in standing if piece.pose and zone.holds(view.table, piece.pose.at)]

    def _visit(self, view: View) -> Iterator[Ruling]:
        arrived = []
        for piece in self._standing(view, ours=True):
            zone = self.zone_for(piece.seat)
            if zone and piece in self._inside(view, zone):
                self.progress[piece.seat] = self.progress.get(piece.seat, 0) + 1
                yield self._ruling(view, f"{piece.name} reaches {zone.name}.", Event.GOAL)
                arrived += [piece] if self.progress[piece.seat] == len(self.zones) else []
        if arrived:
            self._award(view, arrived)

    def _score(self, view: View) -> Iterator[Ruling]:
        for zone in self.zones:
            inside = self._inside(view, zone)
            if not all(allied(inside[0], piece) for piece in inside):
                yield self._ruling(view, f"Nobody scores, since rivals share {zone.name}.")
            elif holder := next((piece for piece in inside if piece.seat in self.who), None):
                score = self.progress.get(holder.seat, 0) + 1
                self.progress |= {piece.seat: score for piece in view.pieces if allied(holder, piece)}
                text = f"{holder.name} holds {zone.name}: {score} of {self.points}."
                yield self._ruling(view, text, Event.GOAL)
        if max(self.progress.values(), default=0) >= self.points:
            self._award(view, self._leaders(view), self.round)

    def _leaders(self, view: View) -> list[PieceView]:
        best = max(self.progress.values(), default=0)
        return [piece for piece in view.pieces if self.progress.get(piece.seat, 0) == best]

    def _end_on_time(self, view: View) -> None:
        rivals = self._standing(view, ours=False)
        if self.kind is GoalKind.SURVIVE:
            self._award(view, self._standing(view, ours=True), self.round)
        elif len(self.who) == len(view.pieces) > 1:
            self._award(view, self._leaders(view), self.round)
        else:
            self._award(view, rivals, self.round)

    def _award(self, view: View, winners: Sequence[PieceView], in_round: int = 0) -> None:
        """Ends the game, unless it has ended. Winners who are on different sides share it."""
        if self.outcome:
            return
        rounds = in_round or view.round
        if winners and all(allied(winners[0], piece) for piece in winners):
            self.outcome = victory(winners[0], view.pieces, rounds)
        elif winners and len(winners) <= len(view.pieces) - len(self.who):
            self.outcome = Result(tuple(piece.seat for piece in winners), "The challenge is lost", rounds)
        else:
            self.outcome = Result((), "A draw" if winners else "The challenge is lost", rounds)

    def _why(self, view: View, margin: str = "") -> Why:
        return Why(title=self.title, rule=self.rule([piece.name for piece in view.pieces]), margin=margin)

    def _ruling(self, view: View, text: str, event: Event | None = None) -> Ruling:
        return Ruling(text=text, why=self._why(view), event=event)

    def rule(self, names: Sequence[str]) -> str:
        """The goal in full, given the seats' names."""
        is_shared = len(self.who) == len(names) > 1
        who = "Each side" if is_shared else " or ".join(names[seat] for seat in self.who)
        places = [zone.name for zone in self.zones]
        within = f" within {counted(self.rounds, 'round')}" if self.rounds else ""
        otherwise = "" if is_shared or len(names) == 1 else " Otherwise the others win."
        match self.kind:
            case GoalKind.HOLD:
                return (
                    f"{who} scores a point for having {' or '.join(places)} to itself as a round ends. "
                    f"A piece is there if its centre is. "
                    f"It takes {counted(self.points, 'point')}{within} to win.{otherwise}"
                )
            case GoalKind.REACH:
                route = ", then ".join(places)
                return (
                    f"{who} wins by reaching {route}{within}.{otherwise} "
                    "A piece has reached a place when it ends a move with its centre there."
                )
            case GoalKind.SURVIVE:
                return f"{who} wins by lasting {counted(self.rounds or 0, 'round')}.{otherwise}"
            case GoalKind.DESTROY:
                return f"{who} wins by putting {names[self.quarry or 0]} out{within}.{otherwise}"
            case GoalKind.WIN:
                return f"{who} must win{within}.{otherwise}"

    def status(self, view: View) -> str:
        """One short line on how things stand."""
        owners = [view.pieces[seat] for seat in self.who]
        limit = f" by round {self.rounds}" if self.rounds else ""
        match self.kind:
            case GoalKind.HOLD:
                sides = {piece.team or piece.name: self.progress.get(piece.seat, 0) for piece in owners}
                scores = ", ".join(f"{side} {score}" for side, score in sides.items() if score)
                places = " or ".join(zone.name for zone in self.zones)
                return f"{self.points} points win{limit}. {scores or f'Hold {places}'}."
            case GoalKind.REACH:
                zones = dict.fromkeys(filter(None, map(self.zone_for, self.who)))
                who = f"{owners[0].name} must reach" if len(owners) == 1 else "Reach"
                return f"{who} {' or '.join(zone.name for zone in zones)}{limit}."
            case GoalKind.SURVIVE:
                return f"{owners[0].name} must last to the end of round {self.rounds}."
            case GoalKind.DESTROY:
                return f"Put {view.pieces[self.quarry or 0].name} out{limit}."
            case GoalKind.WIN:
                return f"{owners[0].name} must win{limit}."

    def shown_in(self, view: View) -> View:
        shapes = (shape for zone in self.zones for shape in zone.shapes(view.table))
        return replace(view, shapes=(*shapes, *view.shapes), goal=self._why(view, self.status(view)))


class MayHaveMission(BaseModel):
    """The base of the state of a game that has scenarios. A computer player reads its aim here."""

    mission: Mission | None = None
