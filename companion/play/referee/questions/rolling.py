"""Rolling dice: the app rolls them, or the players tap in real ones."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random

from companion.core.asks import Answer, Roll
from companion.core.dice import Pool, percent
from companion.play.referee.countdown import Pending
from companion.play.referee.prompts import Choice, Prompt, PromptKind
from companion.play.referee.questions.question import Question

MOST_KEYS = 20


@dataclass
class Rolling(Question):
    """Offers the app's roll, and a key for each result of real dice."""

    ask: Roll
    luck: Random

    def __post_init__(self) -> None:
        self._faces: list[int] = []
        """The dice of a pool that have been tapped in so far."""
        self._first_key = 0

    def _give(self, answer: Answer) -> None:
        """Answers. Anything but the roll from before an undo is marked as the players' call."""
        kept = self.match.kept_roll
        overruled = kept is not None and kept.rolled != answer.rolled
        self.answer(answer.model_copy(update={"overruled": overruled}))

    def _roll(self) -> None:
        """Rolls the dice that have not been tapped in."""
        faces = self.ask.dice.roll(self.luck)
        self._give(Answer(faces=(*self._faces, *faces[len(self._faces) :])))

    def _tapped(self, number: int) -> None:
        if not isinstance(self.ask.dice, Pool):
            self._give(Answer(total=number))
        elif len(self._faces) + 1 < len(self.ask.dice.sides):
            self._faces.append(number)
        else:
            self._give(Answer(faces=(*self._faces, number)))

    def _show_keys_from(self, first: int) -> None:
        self._first_key = first

    @property
    def _wants_to_miss(self) -> bool:
        """Whether the roller wants to stay under what the roll needs, as with wounds."""
        return self.ask.needs is not None and self.ask.hope == "low" and not self.ask.or_lower

    @property
    def _odds(self) -> str:
        ask = self.ask
        if ask.needs is None:
            return ""
        target = ask.dice.spell((ask.needs,), ask.needs)
        if self._wants_to_miss:
            return f"Under {target}, {percent(1 - ask.chance)}"
        return f"Needs {target}, {percent(ask.chance)}"

    def _key(self, number: int) -> Choice:
        label = self.ask.dice.spell((number,), number)
        key = self.offer(f"rolled:{number}", label, partial(self._tapped, number))
        return replace(key, good=self.ask.made_by(number) != self._wants_to_miss)

    def _total_keys(self, numbers: list[int]) -> list[Choice]:
        """A key for each total. If they do not fit, the last leads on to higher ones, and at the end back."""
        if len(numbers) <= MOST_KEYS:
            return [self._key(number) for number in numbers]
        after = self._first_key + MOST_KEYS - 1
        if after < len(numbers):
            turn = self.offer("higher-keys", f"{numbers[after]}+", partial(self._show_keys_from, after))
        else:
            turn = self.offer(
                "lower-keys", "\N{BLACK LEFT-POINTING TRIANGLE}", partial(self._show_keys_from, 0)
            )
        return [*map(self._key, numbers[self._first_key : after]), turn]

    def _pool_keys(self, pool: Pool) -> list[Choice]:
        """A key for each face. Each keeps its place from die to die, so a quick finger can be trusted."""
        sides = pool.sides[len(self._faces)]
        keys = [replace(self._key(face), enabled=face <= sides) for face in range(1, max(pool.sides) + 1)]
        erase = self.offer("erase", "\N{ERASE TO THE LEFT}", self._faces.clear)
        return [*keys, replace(erase, enabled=bool(self._faces))] if len(pool.sides) > 1 else keys

    def prompt(self) -> Prompt:
        ask = self.ask
        dice = ask.dice
        kept = self.match.kept_roll
        if kept and not self._faces:
            keep = partial(self.answer, kept)
            main = self.offer("keep-roll", f"Keep {ask.accept(kept)}", keep, "Rolled before the undo")
        else:
            main = self.offer("roll", "Roll the rest" if self._faces else "Roll", self._roll)
        if isinstance(dice, Pool):
            keys = self._pool_keys(dice)
            number = len(self._faces)
            caption = f"Real dice? Tap die {number + 1} of {len(dice.sides)}, a d{dice.sides[number]}."
        else:
            keys = self._total_keys(list(dice.ways))
            wanted = ask.counting or ("the face" if dice.count == 1 else "the total")
            caption = f"Real {dice.name}? Tap {wanted}."
        return Prompt(
            kind=PromptKind.ROLL,
            title=ask.title,
            seat=ask.seat,
            headline=self._odds,
            detail=f"So far: {', '.join(map(str, self._faces))}" if self._faces else ask.detail,
            choices=(main,),
            keys=tuple(keys),
            keys_caption=caption,
            overrules=(self.offer("roll-again", "Roll again", self._roll),) if kept else (),
            why=ask.why,
            guides=tuple(ask.shapes),
        )


class AppRolling(Rolling):
    """For a player who has left the dice to the app."""

    def pending(self) -> Pending | None:
        return None if self.match.kept_roll else Pending(self.UNTOUCHED, self._roll)

    def prompt(self) -> Prompt:
        return replace(super().prompt(), keys=(), keys_caption="")
