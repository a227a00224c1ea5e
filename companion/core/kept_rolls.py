"""Rolls that are given back after an undo or an edit, so that neither grants a new roll."""

from collections.abc import Callable, Iterable, Sequence

from companion.core.asks import Roll
from companion.core.log import Answered, Edited, Entry, KeptRoll, Undone, open_step, standing, standing_since

MOST_KEPT = 24
"""Every later answer carries the rolls that are still owed, so a far undo keeps only the first few."""


class KeptRolls:
    """Works out from a match's log which rolls are owed to their seats. A roll lapses when its round ends."""

    def __init__(self, log: Sequence[Entry], current_round: Callable[[], int]) -> None:
        self._log = log
        self._current_round = current_round

    def owed(self) -> tuple[KeptRoll, ...]:
        carriers = (
            entry for _, entry in standing(self._log) if isinstance(entry, Answered | Edited | Undone)
        )
        kept = next((entry.kept for entry in carriers), ())
        now = self._current_round() if kept else 0
        return tuple(roll for roll in kept if roll.until_round >= now)

    def owed_for(self, ask: Roll) -> KeptRoll | None:
        """The first roll of the same dice that is owed to the ask's seat."""
        return next(
            (roll for roll in self.owed() if (roll.seat, roll.dice) == (ask.seat, ask.dice.name)), None
        )

    def among(self, entries: Iterable[Entry]) -> tuple[KeptRoll, ...]:
        """The rolls in some entries, to be kept for the current round."""
        rolls = [each for each in entries if isinstance(each, Answered) and each.answer.rolled is not None]
        now = self._current_round() if rolls else 0
        return tuple(KeptRoll(seat=e.seat, answer=e.answer, dice=e.dice, until_round=now) for e in rolls)

    def undo_entry(self, index: int) -> Undone:
        """The entry that takes back the one at `index` and all since, and keeps their rolls."""
        undone = [entry for _, entry in standing_since(self._log, index)]
        kept = [*self.among(undone), *self.owed()]
        if any(isinstance(entry, Edited) and entry.after < index for entry in undone):
            # The answers from before the edit stand again, so their rolls are not owed twice.
            _, _, answers = open_step(self._log[:index])
            for restored in self.among(entry for _, entry in answers):
                if restored in kept:
                    kept.remove(restored)
        return Undone(after=index - 1, kept=tuple(kept[:MOST_KEPT]))
