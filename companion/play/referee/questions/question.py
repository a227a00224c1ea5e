"""What every question has in common. A question lives for as long as its ask is open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Protocol

from companion.core.asks import Answer, Option
from companion.core.match import Match
from companion.core.plane.geometry import Point
from companion.play.referee.countdown import Pending
from companion.play.referee.prompts import Choice, Prompt

WAITING = "Waiting for hands\N{HORIZONTAL ELLIPSIS}"


class Offer(Protocol):
    """Makes a choice for a prompt, and notes what taking it does."""

    def __call__(self, choice_id: str, label: str, act: Callable[[], None], detail: str = "") -> Choice: ...


@dataclass
class Question:
    """Puts one ask to the players, and turns what they do into its answer."""

    UNTOUCHED: ClassVar = object()
    """The key of a pending act that nothing on the table has set off."""
    match: Match[Any]
    answer: Callable[[Answer], None]
    offer: Offer

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def offer_option(self, option: Option[Any], overruled: bool) -> Choice:
        give = partial(self.answer, Answer(option=option.key, overruled=overruled))
        return self.offer(f"option:{option.key}", option.label, give, option.detail)

    def tick(self) -> None:
        """Answers, if a press was waiting for the table to be still."""

    def pending(self) -> Pending | None:
        """What hands-free play may do after a countdown. It must be legal, harmless and plainly meant."""
        return None

    def touch(self, stroke: Sequence[Point], lifted: bool) -> bool:
        """Whether this question took a finger on the table for itself."""
        return False

    def is_moving(self, tag: int) -> bool:
        """Whether it takes a piece that has left its place for an answer, so that this is no nudge."""
        return False

    def is_begun(self) -> bool:
        """Whether the players have started to answer it on the table."""
        return False

    def close(self) -> None:
        """Is called when its ask is no longer open."""
