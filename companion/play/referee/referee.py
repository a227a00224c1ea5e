"""A match in play: turns its open ask, and what the camera sees, into one question for the table."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from companion.core.asks import Answer, Ask, Choose, Lay, Move, Roll, Scatter
from companion.core.game import Edit, PutPiece, RulerSize
from companion.core.hexes.asks import LayCards, PickHex, Walk
from companion.core.log import Checkpoint, Noted, open_step, recent_notes
from companion.core.match import Match
from companion.core.plane.geometry import Point
from companion.core.rulings import Refused, Ruling
from companion.play.referee.ghosts import guide
from companion.play.referee.piece_positions import PiecePositions
from companion.play.referee.questions.hexes import LayingCards, PickingHex
from companion.play.referee.questions.question import (
    Choosing,
    Moving,
    Question,
    Rolling,
    Scattering,
    Steering,
)
from companion.play.referee.questions.walking import Walking, as_move
from companion.play.referee.ruler_path import RulerPath
from companion.play.referee.scene import Choice, Nudge, Prompt, Scene
from companion.play.referee.stand_ins import StandIns
from companion.play.tracking.table_tracking import TableTracking
from vision.table.overhead import TableMap

Witness = Callable[[int, Ruling, TableMap], None]
"""Is shown each new ruling, with its place in the log and the table as it looked."""
COMPUTER_PAUSE_S = 0.7
ASIDES = ("guide", "cover")
"""Prompts that stand in front of the open question."""


class Referee:
    def __init__(
        self, match: Match[Any], tracking: TableTracking, luck: Random, witness: Witness, stand_ins: StandIns
    ) -> None:
        self.match, self._tracking, self._luck, self._witness = match, tracking, luck, witness
        self._view = match.view()
        self.pieces = PiecePositions(tracking, self._view, stand_ins)
        self.question: Question | None = None
        self._computer_due_s: float | None = None
        self._uncovered: int | None = None
        self._measured_from: TableMap | None = None
        self.guiding = True
        """Whether play waits for the real pieces to reach their ghosts."""
        self._changed(went_back=True)

    def answer(self, answer: Answer) -> None:
        since = len(self.match.log)
        self.match.answer(answer)
        self._changed()
        if (answer.seen or answer.hexes or answer.bends is not None) and self._tracking.seeing:
            self._measured_from = self._tracking.map
        self._keep_evidence(since)

    def _keep_evidence(self, since: int) -> None:
        """A move's rulings get the picture that it was read from, since a ruler may have gone by then.

        Any other ruling gets the latest, unless the table has yet to catch up with the rules.
        """
        latest = self._tracking.map if self._tracking.seeing and not self.pieces.to_place() else None
        for index, entry in enumerate(self.match.log[since:], since):
            if isinstance(entry, Checkpoint):
                self._measured_from = None
            elif isinstance(entry, Noted) and (picture := self._measured_from or latest):
                self._witness(index, entry.ruling, picture)

    def edit(self, edit: Edit) -> None:
        was = self.question
        self.match.edit(edit)
        self._changed()
        if isinstance(was, Steering) and isinstance(self.question, Steering):
            self.question.ruler_path.take_over(was.ruler_path)
            self._refresh()

    def undo(self, index: int | None = None) -> None:
        self.match.undo(index)
        self._changed(went_back=True)

    def go_back_to(self, checkpoint: int) -> None:
        self.match.go_back_to(checkpoint)
        self._changed(went_back=True)

    def overrule(self, call: int) -> None:
        self.match.overrule(call)
        self._changed(went_back=True)

    def press(self, button: str) -> None:
        self._refresh()
        prompt = self.now.prompt
        if button.startswith("seat"):
            # A seat's own button is Next for that seat alone, so that nobody can confirm another's move.
            seat = int(button.removeprefix("seat")) - 1
            if prompt.seat is not None and prompt.seat != seat and prompt.kind not in ("computer", "guide"):
                raise Refused(f"It is {self._view.pieces[prompt.seat].name}'s turn.")
            button = "next"
        if button == "undo":
            self.undo()
        elif prompt.choices and (button == "next" or (button == "roll" and prompt.kind == "roll")):
            prompt.choices[0].act()

    def tick(self, now_s: float, watched: bool = True) -> None:
        """The computer plays only while the table is `watched`."""
        while self._drawing:
            self._play_for_computer()
        self._refresh()
        if self.question and self.now.prompt.kind not in ASIDES:
            self.question.tick()
        elif self.now.prompt.kind == "computer" and watched:
            self._computer_due_s = self._computer_due_s or now_s + COMPUTER_PAUSE_S
            if now_s >= self._computer_due_s:
                self._play_for_computer()

    def _play_for_computer(self) -> None:
        self._computer_due_s, drawing, since = None, self._drawing, len(self.match.log)
        self.match.answer(self.match.suggestion(self._luck), "computer")
        self._changed()
        self._keep_evidence(since)
        if not (self._view.in_flux or drawing):
            self.pieces.place_for_players()

    def touch(self, held: int | None, stroke: Sequence[Point], lifted: bool, tap: bool) -> bool:
        """A finger on the table, which may have gone down on a piece. False if it meant nothing."""
        if self.question and self.now.prompt.kind not in ASIDES and self.question.touch(stroke, lifted):
            return True
        moving = self.pieces.moving
        real = not (self._tracking.hands.simulated or (moving and self.pieces.by_touch(moving.tag)))
        lost = moving is not None and moving.tag in self.now.hidden
        if moving and not real and self._steers(moving, held, stroke[0], tap):
            tap, held = False, None
        # A stray tap must not take the place of a counter that the camera can see.
        if tap and not lost and (held is not None or real):
            return False
        self.pieces.drag(held, stroke[-1])
        return True

    def _steers(self, moving: Move, held: int | None, at: Point, tap: bool) -> bool:
        """Whether a finger on or near a piece shows the moving one its way. A name still opens a sheet."""
        if moving.motion == "free":
            return held != moving.tag
        if not tap or held is None or self.now.prompt.kind in ASIDES:
            return False
        # A mine has no name to tap, so a tap right on it is left to open it.
        piece, pose = self._view.piece(held), self.now.poses.get(held)
        return moving.motion == "hex" or not (
            piece.role and pose and math.dist(pose.at, at) < piece.radius_mm
        )

    def close(self) -> None:
        if self.question:
            self.question.close()

    def _changed(self, went_back: bool = False) -> None:
        match, ask = self.match, None if self._computers_turn else self.match.ask
        self._view, self._computer_due_s = match.view(), None
        self._measured_from = None if went_back else self._measured_from
        self.close()
        lifted = ask.tag if isinstance(ask, Lay) and ask.steerable else None
        moving = as_move(ask) if isinstance(ask, Walk) else ask if isinstance(ask, Move) else None
        self.pieces.update(self._view, moving, lifted, went_back)
        if not (ask and ask.secret and ask.seat == self._uncovered):
            self._uncovered = None
        self.question = self._question(ask) if ask else None
        # Until its step ends, a measured piece is ahead of where the rules have it.
        self._mid_move = any(entry.answer.seen or entry.answer.hexes for _, entry in open_step(match.log)[2])
        self._notes, self._undo = tuple(recent_notes(match.log)), match.last_action
        self._refresh()

    def _question(self, ask: Ask) -> Question:
        shared = (self.match, self.answer, self._choice)
        if isinstance(ask, Move):
            return Moving(*shared, ask, self.pieces)
        if isinstance(ask, Walk):
            return Walking(*shared, ask, self.pieces)
        if isinstance(ask, PickHex):
            return PickingHex(*shared, ask)
        if isinstance(ask, LayCards):
            return LayingCards(*shared, ask, self._tracking)
        if isinstance(ask, Lay):
            size, askew_deg = self.match.setup.ruler or RulerSize(), self.pieces.askew_deg(ask.tag)
            return Steering(*shared, RulerPath(ask, size, self._tracking, askew_deg), self._tracking)
        if isinstance(ask, Roll):
            return Rolling(*shared, ask, self._luck)
        if isinstance(ask, Scatter):
            return Scattering(*shared, ask)
        assert isinstance(ask, Choose)
        return Choosing(*shared, ask)

    @property
    def _computers_turn(self) -> bool:
        ask = self.match.ask
        for_people = isinstance(ask, Choose) and (ask.close or ask.umpire_decides)
        return bool(ask and self.match.setup.seats[ask.seat].computer and not for_people) or self._drawing

    @property
    def _drawing(self) -> bool:
        return isinstance(self.match.ask, Roll) and self.match.ask.unseen

    @property
    def _covered(self) -> bool:
        """One person among computers has nobody to hide from."""
        ask, people = self.match.ask, sum(not seat.computer for seat in self.match.setup.seats)
        return bool(ask and ask.secret and self.question and people > 1 and self._uncovered != ask.seat)

    def _choice(self, label: str, act: Callable[[], None], detail: str = "", good: bool = False) -> Choice:
        """A touch that arrives after its question has been answered is dropped."""
        version = len(self.match.log)
        return Choice(label, lambda: act() if len(self.match.log) == version else None, detail, good)

    def _refresh(self) -> None:
        idle = self.match.ask is None or self._mid_move or not self.guiding
        astray = [] if idle else self.pieces.to_place()
        nudged = [] if idle or self._view.in_flux else self.pieces.nudged()
        if astray and not self._view.in_flux:
            tolerance_mm = self._view.table.tolerance_mm
            prompt = guide(astray[0], self.pieces, tolerance_mm, self._tracking.hands.simulated, self._choice)
        else:
            prompt = self._prompt()
        ghosts = {
            piece.tag: piece.pose for piece in [*astray[:1], *(piece for piece, _ in nudged)] if piece.pose
        }
        seen = {piece.tag: self.pieces.seen(piece.tag) for piece in self._view.tagged if not piece.off_table}
        poses = {tag: found.pose if found else self._view.piece(tag).pose for tag, found in seen.items()}
        if (ask := self.pieces.moving) and not astray:
            found = seen[ask.tag]
            if ask.motion == "hex":
                ghosts |= {ask.tag: prompt.ghost} if prompt.ghost else {}
            elif not found or prompt.verdict in ("illegal", None):
                ghosts[ask.tag] = ask.check(found).pose if found else ask.start
        nudge = None
        if self.question:
            nudged = [(piece, where) for piece, where in nudged if not self.question.is_moving(piece.tag)]
        if nudged:
            piece, where = nudged[0]
            fault = "has left its place" if piece.seat == prompt.seat else "was moved out of turn"
            accept = self._choice("Accept", partial(self.edit, PutPiece(tag=piece.tag, seen=where)))
            nudge = Nudge(
                f"{piece.name} {fault}. Put it on its ghost, or accept a free move.",
                accept,
            )
        self.now = Scene(
            version=len(self.match.log),
            view=self._view,
            prompt=prompt,
            poses={tag: pose for tag, pose in poses.items() if pose},
            hidden=frozenset(tag for tag, found in seen.items() if not found and tag != self.pieces.lifted),
            ghosts=ghosts,
            by_touch=self._tracking.hands.simulated
            or (self.pieces.by_touch(ask.tag) if ask else not self._tracking.seeing),
            notes=self._notes,
            nudge=nudge,
            undo=self._undo[1] if self._undo else None,
            result=self.match.result,
        )

    def _prompt(self) -> Prompt:
        ask = self.match.ask
        if ask and self._covered:
            show = self._choice("Show it", partial(setattr, self, "_uncovered", ask.seat))
            title, detail = (
                f"Pass the screen to {self._view.pieces[ask.seat].name}",
                "The others should look away.",
            )
            return Prompt(kind="cover", title=title, seat=ask.seat, detail=detail, choices=(show,))
        if self.question:
            return self.question.prompt()
        if ask is None:
            return Prompt(kind="over", title="Game over")
        hurry = (self._choice("Go on", self._play_for_computer),)
        return Prompt(
            kind="computer", title=ask.title, seat=ask.seat, detail="Computer's turn.", choices=hurry
        )
