"""The game and the table as they stand now, before anything is drawn or cut down for one seat."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import computed_field

from companion.core.log import Noted
from companion.core.plane.geometry import Pose
from companion.core.views import Result, View
from companion.play.referee.marker_jobs import PaperState
from companion.play.referee.prompts import Nudge, Prompt
from companion.play.referee.result_cards import ResultCard


class Said(Noted):
    """A ruling that was made, with its place in the log."""

    index: int

    @classmethod
    def at(cls, index: int, note: Noted) -> "Said":
        return cls(index=index, ruling=note.ruling, call=note.call, overruled=note.overruled)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        return f"Players' call: {self.ruling.text}" if self.overruled else self.ruling.text


@dataclass(frozen=True, kw_only=True)
class Moment:
    """What the referee knows. It is made afresh on every tick, and two can be compared."""

    version: int = 0
    """The log's length, which grows with every answer, edit and undo."""
    view: View
    prompt: Prompt
    poses: Mapping[int, Pose]
    """Where each piece really is, by tag."""
    hidden: frozenset[int] = frozenset()
    ghosts: Mapping[int, Pose] = field(default_factory=dict)
    by_touch: bool = False
    """Whether the open question is answered with a finger on the table."""
    notes: tuple[Said, ...] = ()
    """The rulings that followed from the last action."""
    nudge: Nudge | None = None
    paper: PaperState = field(default_factory=PaperState)
    card: ResultCard | None = None
    undo: str | None = None
    """The action that Undo would take back."""
    undo_seat: int | None = None
    """Whose action that was, if it was one seat's."""
    result: Result | None = None
