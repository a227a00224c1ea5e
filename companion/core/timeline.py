"""A game as it was played, turn by turn. It reads what was stored, and reruns no step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from companion.core.game import Game
from companion.core.log import Answered, Checkpoint, Edited, Entry, Noted, Started, standing, standing_since
from companion.core.views import View


@dataclass
class Turn:
    """Some steps in a row that one player began in one round, with no question put twice."""

    before: int
    after: int
    """The indices of the checkpoints on either side. An open step has none after it."""
    begun: int = 1
    """The index of the checkpoint after the turn's first step."""
    seat: int | None = None
    notes: list[tuple[int, Noted]] = field(default_factory=list)
    edits: list[str] = field(default_factory=list)
    answers: list[Answered] = field(default_factory=list)

    @property
    def actions(self) -> list[Answered]:
        """The answers that did more than open or leave a menu."""
        return [answer for answer in self.answers if not answer.navigation]

    def goes_on_with(self, step: "Turn") -> bool:
        """Whether the next step could belong to this turn, leaving aside its round."""
        if step.edits:
            return False
        if not step.answers:
            return True
        asked = {answer.key for answer in self.answers}
        return step.seat == self.seat and asked.isdisjoint(answer.key for answer in step.answers)


class Timeline:
    """A game's standing log, cut into turns, with the public view of each checkpoint.

    The first turn is the set-up, before anything was done. Nothing in a timeline is any seat's secret.
    """

    def __init__(self, game: Game[Any], log: Sequence[Entry]) -> None:
        assert isinstance(log[0], Started)
        self.game = game
        self.setup = log[0].setup
        self._log = log
        self.view = lru_cache(256)(self._view)
        self._round = cache(self._stored_round)
        for _, entry in standing(log):
            if isinstance(entry, Checkpoint):
                entry.require_known_version(game)
        self.turns = [Turn(1, 1)]
        for step in _steps(log):
            if self._joins_last_turn(step):
                last = self.turns[-1]
                last.after = step.after
                last.notes += step.notes
                last.answers += step.answers
            else:
                self.turns.append(step)

    def _joins_last_turn(self, step: Turn) -> bool:
        if not (step.notes or step.edits or step.actions):
            return True
        last = self.turns[-1]
        if len(self.turns) == 1 or not last.goes_on_with(step):
            return False
        return not step.answers or self._round(step.begun) == self._round(last.begun)

    def round_of(self, turn: Turn) -> int:
        """The round that a turn belongs to.

        A bout counts a round off as its last turn ends, and other games as the next begins.
        """
        view = self.view(turn.begun)
        return self.view(turn.before).round if view.stage else view.round

    def _stored_round(self, checkpoint: int) -> object:
        """The `round` in a checkpoint's state. Making a view of every step would be slow in a long game."""
        entry = self._log[checkpoint]
        return entry.upgraded(self.game).get("round") if isinstance(entry, Checkpoint) else None

    def _view(self, checkpoint: int) -> View:
        entry = self._log[checkpoint]
        assert isinstance(entry, Checkpoint)
        return self.game.shown(entry.read(self.game), None)


def _steps(log: Sequence[Entry]) -> Iterator[Turn]:
    """Each step that stands in a log, oldest first, as a turn of its own."""
    step = Turn(1, 1)
    for index, entry in standing_since(log, 2):
        if isinstance(entry, Checkpoint):
            step.after = step.begun = index
            yield step
            step = Turn(index, index, index)
        elif isinstance(entry, Noted):
            step.notes.append((index, entry))
        elif isinstance(entry, Edited) and entry.edit:
            step.edits.append(entry.text)
        elif isinstance(entry, Answered):
            step.seat = entry.seat if step.seat is None else step.seat
            step.answers.append(entry)
            if entry.throw:
                step.notes.append((index, Noted(ruling=entry.throw)))
    yield step
