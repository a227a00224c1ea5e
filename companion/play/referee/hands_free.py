"""Play with no presses: countdowns, and questions that need not be asked."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.core.asks import Answer, Choose, Roll
from companion.core.match import Match
from companion.play.referee.countdown import Countdown
from companion.play.referee.prompts import Choice, Prompt
from companion.play.referee.questions.question import Question
from companion.play.tracking.table_tracking import TableTracking
from companion.play.userdata.settings import DiceWay, Settings


class HandsFree:
    """Answers for the players where the table has shown what they want, or there is no real choice."""

    def __init__(self, match: Match[Any], tracking: TableTracking, settings: Callable[[], Settings]) -> None:
        self._match = match
        self._tracking = tracking
        self._settings = settings
        self.countdown = Countdown()
        self._went_back = False
        self._skipped: tuple[int, Choose] | None = None
        """The question that was just answered unasked, with its answer's place in the log."""
        self._skipped_to = 0

    @property
    def is_on(self) -> bool:
        return self._settings().hands_free

    def dice_way(self, seat: int) -> DiceWay:
        return self._settings().dice_of(self._match.setup.seats[seat].counter)

    def begin(self, went_back: bool) -> None:
        """Takes note of a new question. One that the players have gone back to is theirs to answer."""
        self.countdown = Countdown()
        self._went_back = went_back

    def _needs_no_asking(self, ask: Choose) -> bool:
        is_read = self.dice_way(ask.seat) is DiceWay.THROWN and self._tracking.seeing
        return not (self._went_back or self._match.overruling) and (
            ask.obvious or (ask.by_throwing and is_read)
        )

    def tick(self, question: Question | None, now_s: float, attended: bool) -> None:
        """`question` is None while it is hidden. A countdown runs only while it is `attended`."""
        ask = self._match.ask
        if question and self.is_on and isinstance(ask, Choose) and self._needs_no_asking(ask):
            index = len(self._match.log)
            self._went_back = True  # If the answer cannot be saved, it is not tried again in every frame.
            question.answer(Answer(option=ask.legal[0].key))
            self._skipped = index, ask
            self._skipped_to = len(self._match.log)
            return
        pending = question.pending() if question and self.is_on and attended else None
        if pending and pending.key is Question.UNTOUCHED and self._went_back:
            pending = None
        if self.countdown.is_due(pending, now_s, self._settings().countdown_s) and pending:
            self.countdown.stop()
            pending.act()

    def prompt_of(self, question: Question, undo: Callable[[int], None]) -> Prompt:
        """A question's prompt, with its countdown and with the way back to a question that was skipped."""
        prompt = question.prompt()
        added: list[Choice] = []
        if self.countdown.left is not None:
            added.append(question.offer("wait", "Wait", self.countdown.stop))
        is_next = self._skipped_to == len(self._match.log) and isinstance(self._match.ask, Roll)
        if self._skipped and is_next and not prompt.tray:
            index, ask = self._skipped
            _, *others = ask.legal

            def take_instead() -> None:
                undo(index)
                if len(others) == 1:
                    question.answer(Answer(option=others[0].key))

            label = others[0].label if len(others) == 1 else "Other choices"
            added += [question.offer("instead", label, take_instead)] if others else []
        choices = (*prompt.choices[:1], *added, *prompt.choices[1:])
        return replace(prompt, choices=choices, countdown=self.countdown.left)
