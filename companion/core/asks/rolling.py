"""Asks that are answered by rolling dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypeVar

from pydantic import Field

from companion.core.asks.base import Answer, Ask, Asking
from companion.core.dice import Dice, Pool
from companion.core.rulings import Record, Refused, Ruling, Why

UNSEEN_DRAW = "A draw"
"""The title that a `draw` is logged with."""


@dataclass(frozen=True)
class Rolled:
    """The outcome of a roll, as the rules receive it."""

    total: int
    faces: tuple[int, ...]
    text: str

    def __str__(self) -> str:
        return self.text


class Fortune(Record):
    """Whether a roll went its roller's way, and the chance that it would."""

    good: bool
    chance: float = Field(ge=0, le=1)


@dataclass(frozen=True, kw_only=True)
class Roll(Ask):
    """Roll some dice: real ones, or the app's."""

    dice: Dice | Pool
    needs: int | None = None
    """The target: the least total that succeeds, or with `or_lower` the greatest."""
    or_lower: bool = False
    counting: str = ""
    """What to tap in from real dice, if that is neither one die's face nor the total of several."""
    unseen: bool = False
    """The app makes the roll at once and shows nothing, as in drawing a card."""
    hope: Literal["", "high", "low"] = ""
    """What the roller wants, if that is not simply to make `needs`, or a high die from a pool."""

    def made_by(self, total: int) -> bool:
        """Whether a total reaches the roll's target."""
        if self.needs is None:
            return False
        return total <= self.needs if self.or_lower else total >= self.needs

    @property
    def chance(self) -> float:
        """The chance of reaching the roll's target."""
        assert self.needs is not None
        return 1 - self.dice.chance(self.needs + 1) if self.or_lower else self.dice.chance(self.needs)

    def fortune(self, rolled: Rolled) -> Fortune | None:
        """How lucky an outcome was. A roll with no target is set against the score nearest an even chance."""
        dice = self.dice
        needs = self.needs
        if needs is None and not (self.hope or isinstance(dice, Pool)):
            return None
        if needs is None:
            scores = range(1, max(dice.sides) + 1) if isinstance(dice, Pool) else dice.ways
            needs = min(scores, key=lambda score: abs(dice.chance(score) - 0.5))
        least_high = needs + 1 if self.or_lower else needs
        score = max(rolled.faces) if isinstance(dice, Pool) else rolled.total
        if self.or_lower or self.hope == "low":
            return Fortune(good=score < least_high, chance=round(1 - dice.chance(least_high), 6))
        return Fortune(good=score >= least_high, chance=round(dice.chance(least_high), 6))

    def accept(self, answer: Answer) -> Rolled:
        faces = answer.faces or ()
        total = answer.rolled
        if total is None or not self.dice.can_show(faces, total):
            raise Refused(f"{self.dice.name} cannot show that.")
        return Rolled(total, faces, self.dice.spell(faces, total))


def roll(ask: Roll) -> Asking[Rolled]:
    rolled: Rolled = yield ask
    return rolled


def draw(seat: int, key: str, count: int) -> Asking[int]:
    """Picks one of `count` things by a roll that nobody sees, and returns its index."""
    dice = Dice(f"one of {count}", 1, tuple(range(count)))
    why = Why(title="Chance", rule="The app picks unseen.")
    rolled = yield from roll(Roll(key=key, seat=seat, title=UNSEEN_DRAW, why=why, dice=dice, unseen=True))
    return rolled.total


class Named(Protocol):
    """Anything with a name, such as a player's piece."""

    name: str


Player = TypeVar("Player", bound=Named)


def ranked(
    scores: Sequence[tuple[int, Player]],
    tie_break: Callable[[Player, int], Asking[int]],
    why: Why,
    tries: int = 0,
) -> Asking[list[Player]]:
    """Puts players in order of score, lowest first. Those who tie roll `tie_break` until none do."""
    order: list[Player] = []
    for score in sorted({score for score, _ in scores}):
        tied = [player for other, player in scores if other == score]
        if len(tied) == 1:
            order += tied
            continue
        if tries:
            names = f"{', '.join(player.name for player in tied[:-1])} and {tied[-1].name}"
            yield Ruling(text=f"{names} tie, and roll again.", why=why)
        new_scores = []
        for player in tied:
            new_score = yield from tie_break(player, tries)
            new_scores.append((new_score, player))
        order += yield from ranked(new_scores, tie_break, why, tries + 1)
    return order
