"""Who is shown a secret question: a seat's own phone, or the shared screen behind a cover."""

from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from companion.core.asks import Choose
from companion.core.match import Match
from companion.play.referee.prompts import Prompt, PromptKind
from companion.play.referee.questions.question import Offer

BLUFF_S = (1.0, 3.0)
"""The shortest and the longest pause that stands for an offer which no card fits."""


class Secrets:
    """Keeps each secret question from everybody but its seat."""

    def __init__(self, match: Match[Any], luck: Random) -> None:
        self._match = match
        self._luck = luck
        self.phones: frozenset[int] = frozenset()
        """The seats that have a screen of their own."""
        self._uncovered: int | None = None
        """The seat whose secrets the shared screen is showing."""
        self._takes_over = False
        self._went_back = False
        self._public_seat: int | None = None
        self._bluff_ends_s: float | None = None

    def begin(self, went_back: bool) -> None:
        """Takes note of a new ask."""
        ask = self._match.ask
        self._takes_over = False
        self._went_back = went_back
        self._bluff_ends_s = None
        if not (ask and ask.secret and ask.seat == self._uncovered):
            self._uncovered = None
        if ask and not ask.secret:
            self._public_seat = ask.seat

    @property
    def _has_rivals(self) -> bool:
        """One person among computers has nobody to hide from."""
        return sum(not seat.computer for seat in self._match.setup.seats) > 1

    @property
    def _is_empty_offer(self) -> bool:
        ask = self._match.ask
        return isinstance(ask, Choose) and ask.secret and ask.obvious and not self._went_back

    @property
    def is_bluffing(self) -> bool:
        """Whether play is pausing just as it would for a real offer on that seat's phone."""
        ask = self._match.ask
        return bool(ask and self._is_empty_offer and ask.seat in self.phones and self._has_rivals)

    @property
    def needs_no_pause(self) -> bool:
        return self._is_empty_offer and not self.is_bluffing

    def is_bluff_over(self, now_s: float) -> bool:
        if not self.is_bluffing:
            return False
        self._bluff_ends_s = self._bluff_ends_s or now_s + self._luck.uniform(*BLUFF_S)
        return now_s >= self._bluff_ends_s

    @property
    def waiting(self) -> Prompt:
        """What the others are shown. It names nobody, and leaves the turn where it seemed to be."""
        return Prompt(kind=PromptKind.WAITING, title="One moment", seat=self._public_seat)

    def cover(self, name: str, offer: Offer) -> Prompt | None:
        """What stands in front of the open ask on the shared screen, if anything must."""
        ask = self._match.ask
        if not (ask and ask.secret and self._has_rivals) or self._uncovered == ask.seat:
            return None
        if ask.seat in self.phones and not self._takes_over:
            # It is a small key, so that an impatient press of Next gives nothing away.
            return replace(
                self.waiting,
                detail="A player may be deciding on their phone.",
                keys=(offer("answer-here", "Answer here instead", self._take_over),),
            )
        return Prompt(
            kind=PromptKind.COVER,
            title=f"Pass the screen to {name}",
            seat=ask.seat,
            detail="The others should look away.",
            choices=(offer("uncover", "Show it", partial(self._uncover, ask.seat)),),
        )

    def _take_over(self) -> None:
        self._takes_over = True

    def _uncover(self, seat: int) -> None:
        self._uncovered = seat
