"""What a seat may be doing in place of answering: measuring, moving a marker, reading Why or overruling."""

from dataclasses import dataclass, replace

from companion.core.views import PieceView
from companion.play.referee.prompts import Choice
from companion.play.referee.scene import Explanation, Reason, Tool
from companion.play.referee.tape import TapeEnd


@dataclass(frozen=True)
class Measuring:
    """The tape measure is out."""

    ends: tuple[TapeEnd, ...] = ()

    def with_end(self, end: TapeEnd) -> "Measuring":
        """A third tap starts a new measurement."""
        return Measuring((*self.ends, end) if len(self.ends) == 1 else (end,))


@dataclass(frozen=True)
class MovingMarker:
    """The next tap puts a marker somewhere else."""

    marker: PieceView


@dataclass(frozen=True)
class Overruling:
    """The answers that the rules bar are on offer."""


@dataclass(frozen=True)
class Explaining:
    """Why is open at one of some reasons."""

    reasons: tuple[Reason, ...]
    shown: int = 0

    @property
    def reason(self) -> Reason:
        return self.reasons[self.shown]

    @property
    def explanation(self) -> Explanation:
        choices = (
            Choice(Tool.BACK, "OK"),
            Choice(Tool.EARLIER, "Earlier", enabled=self.shown > 0),
            Choice(Tool.OVERRULE, "Overrule", enabled=self.reason.can_overrule),
            Choice(Tool.LATER, "Later", enabled=self.shown + 1 < len(self.reasons)),
        )
        return Explanation(self.reason, choices)

    def turned(self, way: str) -> "Explaining":
        return replace(self, shown=self.shown + (1 if way == Tool.LATER else -1))


Mode = Measuring | MovingMarker | Overruling | Explaining
