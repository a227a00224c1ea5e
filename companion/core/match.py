"""Runs a game's steps against its log."""

from collections.abc import Callable, Iterator, MutableSequence, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any, Generic

from companion.core.asks import Answer, Ask, Choose, Roll, Step
from companion.core.changes import sharing
from companion.core.dice import Luck
from companion.core.game import Edit, Game, Setup, State
from companion.core.kept_rolls import KeptRolls
from companion.core.log import (
    Answered,
    By,
    Checkpoint,
    Edited,
    Entry,
    Noted,
    Started,
    Undone,
    deeds,
    open_step,
    standing_since,
)
from companion.core.rulings import Refused, Ruling
from companion.core.views import Result, View

Commit = Callable[[int, Sequence[Entry], Result | None], None]
"""Stores entries from an index onward, all or none, with the result that they lead to."""
MOST_UNASKED = 1000
"""How many rulings, umpire's calls and ends of steps may come in a row, with no ask for anybody to answer."""


class EndlessRules(RuntimeError):
    """A fault in a game's rules: they go on and on without asking anything or ending the game."""


def opening(game: Game[Any], setup: Setup) -> list[Entry]:
    """The log of a game that has not begun."""
    return [Started(setup=setup), Checkpoint.of(game, game.begin(setup))]


class Match(Generic[State]):
    """A game in play: its log, its state, and the ask that waits for an answer.

    Every public change is committed whole before it returns, or else leaves the match as it was.
    """

    state: State
    ask: Ask | None

    def __init__(
        self, game: Game[State], log: MutableSequence[Entry], commit: Commit = lambda *_: None
    ) -> None:
        self.game = game
        self.log = copy(log)
        self._commit = commit
        self._kept = KeptRolls(self.log, lambda: self.view().round)
        self._unasked = 0
        assert isinstance(log[0], Started)
        self.setup = log[0].setup
        self.closed_because = ""
        """Why no more changes are taken, if they are not."""
        with self._transaction():
            self._resume()

    @property
    def result(self) -> Result | None:
        return None if self.ask else self.game.outcome(self.state)

    def view(self, seat: int | None = None) -> View:
        return self.game.shown(self.state, seat)

    @property
    def overruling(self) -> bool:
        """Whether the open ask is one that the umpire had decided."""
        return isinstance(self.ask, Choose) and self.ask.umpire_decides

    @property
    def kept_roll(self) -> Answer | None:
        """The roll that this seat made before an undo."""
        kept = self._kept.owed_for(self.ask) if isinstance(self.ask, Roll) else None
        return kept.answer if kept else None

    @property
    def last_action(self) -> tuple[int, str] | None:
        """The index and title of the action that Undo would take back."""
        if self.closed_because:
            return None
        return next(((deed.index, deed.title) for deed in deeds(self.log)), None)

    def suggestion(self, luck: Luck) -> Answer:
        """The app's own roll, or the computer player's answer."""
        assert self.ask
        if isinstance(self.ask, Roll):
            return self.kept_roll or Answer(faces=self.ask.dice.roll(luck))
        strength = self.setup.seats[self.ask.seat].strength
        computer = self.game.rivals.get(strength, self.game.computer) if strength else self.game.computer
        return computer(self.state, self.ask, luck)

    def answer(self, answer: Answer, by: By = "player") -> None:
        if self.ask is None:
            raise Refused("The game is over.")
        value = self.ask.accept(answer)
        leaves_menu = answer.option is not None and answer.option == self.ask.back_option
        with self._transaction():
            index = len(self.log)
            self._record(answer, by)
            self._run(value)
            opens_menu = self.ask and self.ask.back_option and len(self.log) == index + 1
            if leaves_menu or (opens_menu and answer.option):
                self.log[index] = self.log[index].model_copy(update={"navigation": True})

    def edit(self, edit: Edit) -> None:
        with self._transaction():
            self._rerun(edit)

    def undo(self, index: int | None = None) -> None:
        """Takes back the last action, or the one at `index` and all since."""
        wanted = next((deed for deed in deeds(self.log) if index in (None, deed.index)), None)
        if wanted is None:
            raise Refused("There is nothing to undo.")
        self._rewind(wanted.index)

    def go_back_to(self, checkpoint: int) -> None:
        """Takes back everything since a checkpoint, whoever did it."""
        if not isinstance(dict(standing_since(self.log, checkpoint)).get(checkpoint), Checkpoint):
            raise Refused("That turn has been undone.")
        with self._transaction():
            self.log.append(self._kept.undo_entry(checkpoint + 1))
            self._rerun(None)

    def overrule(self, call: int) -> None:
        """Puts a question that the umpire answered to the players instead."""
        since = dict(standing_since(self.log, call))
        if not isinstance(since.get(call), Answered):
            raise Refused("That ruling has been undone.")
        if any(isinstance(entry, Edited) and entry.edit for entry in since.values()):
            raise Refused("Overruling that would lose a later edit. Undo the edit first.")
        self._rewind(call)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        """Commits the entries that the block adds. If the block raises, the match is put back as it was."""
        if self.closed_because:
            raise Refused(self.closed_because)
        stored = len(self.log)
        try:
            yield
            if len(self.log) > stored:
                self._commit(stored, self.log[stored:], self.result)
        except BaseException:
            del self.log[stored:]
            self._replay()
            raise

    def _rewind(self, index: int) -> None:
        with self._transaction():
            self.log.append(self._kept.undo_entry(index))
            self._resume()

    def _resume(self) -> None:
        """Brings the match to the ask that its log leaves open."""
        last = self.log[-1]
        if isinstance(last, Checkpoint):
            # Nothing of its step is logged yet, so what comes before the first question must be.
            self._load(last)
            self._begin()
            self._run(None)
        elif not self._replay():
            self._rerun(None)

    def _load(self, checkpoint: Checkpoint) -> None:
        self.state = checkpoint.read(self.game)
        self._stored_state = checkpoint.state

    def _begin(self) -> None:
        """Starts the next step, unless the game is over."""
        self._step: Step | None = None if self.game.outcome(self.state) else self.game.play(self.state)
        self._call: int | None = None
        self._overruled = False
        self.ask = None

    def _replay(self) -> bool:
        """Rebuilds the open step without writing. False if the log does not bring it to a question."""
        _, checkpoint, answers = open_step(self.log)
        self._load(checkpoint)
        self._begin()
        if self._step is None:
            return True
        self._unasked = 0
        self._pull(None, log_notes=False)
        for index, entry in answers:
            if self.ask is None or self.ask.key != entry.key:
                return False
            try:
                value = self.ask.accept(entry.answer)
            except Refused:
                return False
            self._note_answer(index, entry)
            self._unasked = 0
            self._pull(value, log_notes=False)
        # The umpire leaves one of its own questions open only when the players have gone back to it.
        return self.ask is not None and (not self.overruling or isinstance(self.log[-1], Undone))

    def _rerun(self, edit: Edit | None) -> None:
        """Runs the open step again on an edited state, with the answers that are still legal."""
        index, checkpoint, answers = open_step(self.log)
        given = [entry for _, entry in answers if entry.by != "umpire"]
        self._load(checkpoint)
        text = self.game.edit(self.state, edit) if edit else ""
        kept = self._kept.among(given) + self._kept.owed()
        self.log.append(Edited(after=index, edit=edit, text=text, kept=kept))
        self._checkpoint()
        self._run(None, {entry.key: entry for entry in given})

    def _checkpoint(self) -> None:
        """Logs the state, and starts the next step."""
        self._stored_state = sharing(self._stored_state, self.state.model_dump(mode="json"))
        self.log.append(Checkpoint(state=self._stored_state, version=self.game.state_version))
        self._begin()

    def _run(self, value: Any, earlier: dict[str, Answered] | None = None) -> None:
        """Plays on until somebody must answer, or the game is over. `earlier` holds answers to give again."""
        self._unasked = 0
        while self._step:
            self._pull(value, log_notes=True)
            ask = self.ask
            given = earlier.pop(ask.key, None) if ask and earlier else None
            if ask is None:
                self._checkpoint()
                value = None
                earlier = None
            elif given and _legal(ask, given.answer):
                value = ask.accept(given.answer)
                self._record(given.answer, given.by, replayed=True)
            elif isinstance(ask, Choose) and ask.umpire_decides:
                value = ask.legal[0].value
                self._record(Answer(option=ask.legal[0].key), "umpire")
            else:
                return

    def _pull(self, value: Any, log_notes: bool) -> None:
        """Sends a value into the step, and runs it to its next ask. At the step's end, `ask` is None."""
        self.ask = None
        item = self._send(value)
        while isinstance(item, Ruling):
            if log_notes:
                self.log.append(Noted(ruling=item, call=self._call, overruled=self._overruled))
            self._call = None
            self._overruled = False
            item = self._send(None)
        self.ask = item

    def _send(self, value: Any) -> Ask | Ruling | None:
        """The next thing that the step yields, or None at its end."""
        assert self._step
        if self._unasked > MOST_UNASKED:
            raise EndlessRules(f"{self.game.title} went on {MOST_UNASKED:,} times without asking anything")
        self._unasked += 1
        try:
            return self._step.send(value)
        except StopIteration:
            return None

    def _record(self, answer: Answer, by: By, replayed: bool = False) -> None:
        """Logs an answer to the open ask."""
        ask = self.ask
        assert ask
        kept = list(self._kept.owed())
        if isinstance(ask, Roll) and (used := self._kept.owed_for(ask)):
            kept.remove(used)
        entry = Answered(
            key=ask.key,
            seat=ask.seat,
            title=ask.title if ask.secret else ask.menu_item(answer) or ask.title,
            answer=answer,
            by=by,
            dice=ask.dice.name if isinstance(ask, Roll) else "",
            fortune=ask.fortune(ask.accept(answer)) if isinstance(ask, Roll) else None,
            replayed=replayed,
            kept=tuple(kept),
        )
        self._note_answer(len(self.log), entry)
        self.log.append(entry)

    def _note_answer(self, index: int, entry: Answered) -> None:
        """Remembers what the step's next ruling rests on, so that the ruling can be overruled."""
        if self.overruling:
            self._call = index
        self._overruled |= entry.answer.overruled


def _legal(ask: Ask, answer: Answer) -> bool:
    try:
        ask.accept(answer)
    except Refused:
        return False
    return True
