"""Choosing the picture that is kept as the evidence for each ruling."""

from collections.abc import Callable, Sequence

from companion.core.asks import Answer
from companion.core.log import Answered, Checkpoint, Entry, Noted
from companion.core.rulings import Ruling
from companion.play.tracking.table_tracking import TableTracking
from vision.table.overhead import TableMap

KeepPhoto = Callable[[int, Ruling, TableMap], None]
"""Is given each new ruling, with its place in the log and the table as it looked."""


class Photographer:
    """A move's rulings get the picture that it was read from, since a ruler may have gone by then."""

    def __init__(self, tracking: TableTracking, keep: KeepPhoto) -> None:
        self._tracking = tracking
        self._keep = keep
        self._measured_from: TableMap | None = None
        self._dice: TableMap | None = None

    def before(self, answer: Answer) -> None:
        """Takes the pictures that a player's answer was read from."""
        tracking = self._tracking
        self._dice = tracking.throw.photo if tracking.throw else None
        if (answer.seen or answer.hexes or answer.bends is not None) and tracking.seeing:
            self._measured_from = tracking.map

    def after(self, log: Sequence[Entry], since: int, is_table_true: bool) -> None:
        """Any other ruling gets the latest picture, unless the table has yet to catch up with the rules."""
        latest = self._tracking.map if self._tracking.seeing and is_table_true else None
        for index, entry in enumerate(log[since:], since):
            if isinstance(entry, Checkpoint):
                self._measured_from = None
            elif isinstance(entry, Answered) and entry.throw and self._dice:
                self._keep(index, entry.throw, self._dice)
            elif isinstance(entry, Noted) and (picture := self._measured_from or latest):
                self._keep(index, entry.ruling, picture)

    def forget(self) -> None:
        self._measured_from = None
