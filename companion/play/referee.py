"""A match in play: turns its open ask, and what the camera sees, into one question for the table."""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from companion.core.asks import Answer, Choose, Move, Option, Roll
from companion.core.dice import percent, signed
from companion.core.game import Edit, PutPiece
from companion.core.geometry import Pose, turn_deg
from companion.core.log import open_step, recent_notes
from companion.core.match import Match
from companion.core.rulings import Shape, Why, arrow
from companion.core.views import PieceView
from companion.play.eyes import Eyes
from companion.play.scene import Choice, Nudge, Prompt, Scene
from companion.play.whereabouts import Whereabouts

COMPUTER_PAUSE_S = 0.9
GHOST = Why(
    title="Ghosts",
    rule="A ghost marks where the rules have a piece: after a shove, an undo or a corrected move. "
    "Play goes on by itself once the real piece stands there.",
)


class Referee:
    def __init__(self, match: Match[Any], eyes: Eyes, luck: Random) -> None:
        self.match, self._eyes, self._luck = match, eyes, luck
        self._view = match.view()
        self.pieces = Whereabouts(eyes, self._view)
        self._confirm_when_still = False
        self._computer_due_s: float | None = None
        self._changed(went_back=True)

    @property
    def lights(self) -> set[str]:
        phases, view = self.match.game.phases, self.scene.view
        phase = {f"phase{phases.index(view.phase) + 1}"} if view.phase and not self.scene.result else set()
        return phase | ({self.scene.prompt.verdict} if self.scene.prompt.verdict else set())

    def answer(self, answer: Answer) -> None:
        self.match.answer(answer)
        self._changed()

    def edit(self, edit: Edit) -> None:
        self.match.edit(edit)
        self._changed()

    def undo(self) -> None:
        self.match.undo()
        self._changed(went_back=True)

    def overrule(self, call: int) -> None:
        self.match.overrule(call)
        self._changed(went_back=True)

    def press(self, button: str) -> None:
        self._refresh()
        prompt = self.scene.prompt
        if button == "undo":
            self.undo()
        elif prompt.choices and (button == "next" or (button == "roll" and prompt.kind == "roll")):
            prompt.choices[0].act()

    def tick(self, now_s: float) -> None:
        self._refresh()
        ask = self.match.ask
        if self._confirm_when_still and isinstance(ask, Move) and self.pieces.at_rest(ask.tag):
            self._confirm_when_still = False
            seen = self.pieces.seen(ask.tag)
            if seen and ask.check(seen).verdict == "legal":
                self.answer(Answer(seen=seen))
        elif self.scene.prompt.kind == "computer":
            self._computer_due_s = self._computer_due_s or now_s + COMPUTER_PAUSE_S
            if now_s >= self._computer_due_s:
                self._play_for_computer()

    def _play_for_computer(self) -> None:
        self._computer_due_s = None
        self.match.answer(self.match.suggestion(self._luck), "computer")
        self._changed()
        self.pieces.place_for_players()

    def _changed(self, went_back: bool = False) -> None:
        match, ask = self.match, self.match.ask
        self._view, self._confirm_when_still, self._computer_due_s = match.view(), False, None
        self.pieces.update(
            self._view, ask if isinstance(ask, Move) and not self._computers_turn else None, went_back
        )
        # Until its step ends, a measured piece is ahead of where the rules have it.
        self._mid_move = any(entry.answer.seen for _, entry in open_step(match.log)[2])
        self._notes, self._undo = tuple(recent_notes(match.log)), match.last_action
        self._refresh()

    @property
    def _computers_turn(self) -> bool:
        ask = self.match.ask
        for_people = isinstance(ask, Choose) and (ask.close or ask.umpire_decides)
        return bool(ask and self.match.setup.seats[ask.seat].computer and not for_people)

    def _choice(self, label: str, act: Callable[[], None], detail: str = "", good: bool = False) -> Choice:
        """A touch that arrives after its question has been answered is dropped."""
        version = len(self.match.log)
        return Choice(label, lambda: act() if len(self.match.log) == version else None, detail, good)

    def _refresh(self) -> None:
        idle = self.match.ask is None or self._mid_move
        astray, nudged = ([], []) if idle else (self.pieces.to_place(), self.pieces.nudged())
        prompt = self._guide(astray[0]) if astray else self._prompt()
        ghosts = {
            piece.tag: piece.pose for piece in [*astray[:1], *(piece for piece, _ in nudged)] if piece.pose
        }
        seen = {piece.tag: self.pieces.seen(piece.tag) for piece in self._view.pieces if not piece.out}
        poses = {tag: found.pose if found else self._view.piece(tag).pose for tag, found in seen.items()}
        if (ask := self.pieces.moving) and not astray:
            found = seen[ask.tag]
            if not found or prompt.verdict == "illegal":
                ghosts[ask.tag] = ask.check(found).pose if found else ask.start
        nudge = None
        if nudged:
            piece, where = nudged[0]
            accept = self._choice("Accept", partial(self.edit, PutPiece(tag=piece.tag, seen=where)))
            nudge = Nudge(
                f"{piece.name} was moved out of turn. Put it on its ghost, or accept a free move.",
                accept,
            )
        self.scene = Scene(
            version=len(self.match.log),
            view=self._view,
            prompt=prompt,
            poses={tag: pose for tag, pose in poses.items() if pose},
            hidden=frozenset(tag for tag, found in seen.items() if not found),
            ghosts=ghosts,
            notes=self._notes,
            nudge=nudge,
            undo=self._undo[1] if self._undo else None,
            result=self.match.result,
        )

    def _prompt(self) -> Prompt:
        ask = self.match.ask
        if ask is None:
            return Prompt(kind="over", title="Game over")
        if self._computers_turn:
            hurry = (self._choice("Go on", self._play_for_computer),)
            return Prompt(
                kind="computer", title=ask.title, seat=ask.seat, detail="Computer's turn.", choices=hurry
            )
        if isinstance(ask, Move):
            return self._move(ask)
        if isinstance(ask, Roll):
            return self._roll(ask)
        assert isinstance(ask, Choose)
        return self._choose(ask)

    def _guide(self, piece: PieceView) -> Prompt:
        assert piece.pose
        seen, ghost = self.pieces.seen(piece.tag), piece.pose
        tolerance_mm = self._view.table.tolerance_mm
        headline, shapes = _still_to_go(seen.pose, ghost, tolerance_mm) if seen else ("Out of sight", ())
        if self._eyes.sim:
            go_on = self._choice("Move it for me", self.pieces.place_for_players)
        else:
            go_on = self._choice("Carry on", self.pieces.excuse, "Play from the ghost")
        return Prompt(
            kind="guide",
            title=f"Put {piece.name} on its ghost",
            seat=piece.seat,
            headline=headline,
            choices=(go_on,),
            why=GHOST,
            shapes=shapes,
        )

    def _move(self, ask: Move) -> Prompt:
        seen = self.pieces.seen(ask.tag)
        prompt = partial(Prompt, kind=ask.motion, title=ask.title, seat=ask.seat, guides=tuple(ask.shapes))
        label = "Waiting for hands\N{HORIZONTAL ELLIPSIS}" if self._confirm_when_still else "Confirm"
        confirm = self._choice(label, lambda: setattr(self, "_confirm_when_still", True))
        if seen is None:
            detail = "Uncover the counter, or drag it on the screen."
            return prompt(headline="Out of sight", detail=detail, choices=(confirm,), why=ask.why)
        check = ask.check(seen)
        overrules: tuple[Choice, ...] = ()
        if self.pieces.at_rest(ask.tag):
            labels = {"legal": "Confirm", "close": "Allow it", "illegal": "Use nearest legal"}
            confirm = self._choice(labels[check.verdict], partial(self._confirm, ask, overruled=False))
            if check.verdict == "illegal":
                overrules = (
                    self._choice("Allow it as it stands", partial(self._confirm, ask, overruled=True)),
                )
        return prompt(
            headline=check.headline,
            detail=f"Too close to call. {check.detail}" if check.verdict == "close" else check.detail,
            verdict=check.verdict,
            choices=(confirm,),
            overrules=overrules,
            why=check.why,
            shapes=tuple(check.shapes),
        )

    def _confirm(self, ask: Move, overruled: bool) -> None:
        """Takes the pose as it is now, which may be a frame newer than the button."""
        if self.pieces.at_rest(ask.tag):
            self.answer(Answer(seen=self.pieces.seen(ask.tag), overruled=overruled))
        else:
            self._confirm_when_still = True

    def _roll(self, ask: Roll) -> Prompt:
        kept = self.match.kept_roll

        def tapped(total: int) -> None:
            self.answer(Answer(total=total, overruled=kept is not None and kept.rolled != total))

        def fresh() -> None:
            self.answer(Answer(faces=ask.dice.roll(self._luck), overruled=kept is not None))

        choices = (self._choice("Roll", fresh),)
        if kept and kept.rolled is not None:
            keep = self._choice(
                f"Keep {signed(kept.rolled)}", partial(self.answer, kept), "Rolled before the undo"
            )
            choices = (keep,)
        needs = ask.needs
        return Prompt(
            kind="roll",
            title=ask.title,
            seat=ask.seat,
            headline="" if needs is None else f"Needs {signed(needs)}, {percent(ask.dice.chance(needs))}",
            detail=ask.detail,
            choices=choices,
            totals=tuple(
                self._choice(signed(n), partial(tapped, n), good=needs is not None and n >= needs)
                for n in ask.dice.ways
            ),
            overrules=(self._choice("Roll again", fresh),) if kept else (),
            why=ask.why,
            guides=tuple(ask.shapes),
        )

    def _choose(self, ask: Choose) -> Prompt:
        def offer(option: Option[Any]) -> Choice:
            answer = Answer(
                option=option.key, overruled=option is not ask.legal[0] if open_ else not option.legal
            )
            return self._choice(option.label, partial(self.answer, answer), option.detail)

        open_ = self.match.overruling
        barred = [option for option in ask.options if not option.legal]
        return Prompt(
            kind="overrule" if open_ else "close" if ask.close else "choose",
            title=ask.title,
            seat=ask.seat,
            headline="Overrule" if open_ else "Too close to call" if ask.close else "",
            detail=ask.detail if len(ask.legal) < 3 and not open_ else "",
            verdict="close" if ask.close else None,
            choices=tuple(map(offer, ask.legal + barred if open_ else ask.legal)),
            overrules=() if open_ else tuple(map(offer, barred)),
            why=ask.why,
            guides=(*ask.shapes, *ask.legal[0].shapes),
        )


def _still_to_go(now: Pose, ghost: Pose, tolerance_mm: float) -> tuple[str, tuple[Shape, ...]]:
    """Never "left" or "right": players sit all round the table."""
    distance_mm, turn = math.dist(now.at, ghost.at), turn_deg(now.heading_deg, ghost.heading_deg)
    if distance_mm > tolerance_mm:
        return f"{distance_mm:.0f} mm to go", (arrow(now.at, ghost.at, "close"),)
    return f"{abs(turn):.0f}° {'anticlockwise' if turn > 0 else 'clockwise'}" if abs(
        turn
    ) > 1 else "Let go", ()
