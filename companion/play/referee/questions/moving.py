"""Turning, moving or placing a piece on the open table, with a live ruling on where it stands."""

from dataclasses import dataclass
from functools import partial

from companion.core.asks import Answer, Move, Seen
from companion.play.referee.countdown import Pending
from companion.play.referee.piece_positions import PiecePositions
from companion.play.referee.prompts import Prompt, PromptKind
from companion.play.referee.questions.letting_go import LettingGo, has_stirred
from companion.play.referee.questions.question import WAITING, Question

MAIN_CHOICES = {
    "legal": ("confirm", "Confirm"),
    "close": ("allow-close", "Allow it"),
    "illegal": ("nearest-legal", "Use nearest legal"),
}
"""The id and label of the main button, by the verdict on a piece that is at rest."""
NO_ROOM_MM, STUCK_PATIENCE = 2.0, 0.25
"""A piece that is hard against something cannot be driven, so play goes on to whether it rams."""


@dataclass
class Moving(Question):
    """Rules on the piece wherever it stands, and answers when that is confirmed."""

    ask: Move
    pieces: PiecePositions
    _waiting: bool = False
    """Confirm was pressed while the piece was hidden or moving."""

    def __post_init__(self) -> None:
        self._letting_go = LettingGo(self.pieces, self.ask.tag)

    def _seen(self) -> Seen | None:
        """The piece as this question sees it. Of a turn and a drive made in one go, that is the turn."""
        return self.pieces.turn_before_drive() or self.pieces.seen(self.ask.tag)

    def pending(self) -> Pending | None:
        ask = self.ask
        pose = self._letting_go.pose()
        seen = self._seen()
        is_stuck = ask.back_mm is None and ask.clear_mm < NO_ROOM_MM and self.pieces.at_rest(ask.tag)
        if not ((pose or is_stuck) and seen and ask.check(seen).needs_no_press):
            return None
        if pose is None:
            return Pending(self.UNTOUCHED, self._confirm, STUCK_PATIENCE)
        # One that has been put back is being thought about, not left where it was.
        is_back = self.ask.motion != "place" and not has_stirred(seen.stood or self.ask.start, pose)
        return None if is_back else Pending(pose, self._confirm)

    def tick(self) -> None:
        if self._waiting and self.pieces.at_rest(self.ask.tag):
            self._waiting = False
            seen = self._seen()
            if seen and self.ask.check(seen).verdict == "legal":
                self.answer(Answer(seen=seen))

    def _wait(self) -> None:
        self._waiting = True

    def _confirm(self, overruled: bool = False) -> None:
        """Takes the pose as it is now, which may be a frame newer than the button."""
        if self.pieces.at_rest(self.ask.tag):
            self.answer(Answer(seen=self._seen(), overruled=overruled))
        else:
            self._wait()

    def prompt(self) -> Prompt:
        ask = self.ask
        seen = self._seen()
        kind = PromptKind(ask.motion)
        prompt = partial(Prompt, kind=kind, title=ask.title, seat=ask.seat, guides=tuple(ask.shapes))
        confirm = self.offer("confirm", WAITING if self._waiting else "Confirm", self._wait)
        if seen is None:
            detail = "Uncover the counter, or drag it on the screen."
            return prompt(headline="Out of sight", detail=detail, choices=(confirm,), why=ask.why)
        check = ask.check(seen)
        at_rest = self.pieces.at_rest(ask.tag)
        if at_rest:
            choice_id, label = MAIN_CHOICES[check.verdict]
            confirm = self.offer(choice_id, check.offer or label, self._confirm)
        allow = self.offer("allow", "Allow it as it stands", partial(self._confirm, overruled=True))
        detail = f"Too close to call. {check.detail}" if check.verdict == "close" else check.detail
        if check.needs_no_press and self.pieces.turn_before_drive():
            detail = "It has driven on as well. That is ruled on when its move comes."
        return prompt(
            headline=check.headline,
            detail=detail,
            verdict=None if check.offer else check.verdict,
            outlook=check.outlook,
            choices=(confirm,),
            overrules=(allow,) if at_rest and check.verdict == "illegal" else (),
            why=check.why,
            shapes=tuple(check.shapes),
        )
