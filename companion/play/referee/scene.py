"""Everything that the play screen shows, as plain data that can be compared."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from companion.core.log import Noted
from companion.core.plane.geometry import Point, Pose
from companion.core.rulings import Outlook, Shape, Verdict, Why
from companion.core.views import Result, View


class Mark(Enum):
    """The sign beside a live figure, which the LEDs repeat."""

    TICK = auto()
    NEUTRAL = auto()
    WARNING = auto()
    CLOSE = auto()
    CROSS = auto()


LEGAL_MARKS = {Outlook.CLEAR: Mark.TICK, Outlook.OPEN: Mark.NEUTRAL, Outlook.BAD: Mark.WARNING}


@dataclass(frozen=True)
class Choice:
    label: str
    act: Callable[[], None] = field(compare=False)
    detail: str = ""
    good: bool = False
    enabled: bool = True
    """If not, a small key is greyed out, and only keeps its place."""


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """One question. Its first choice is the main button, which Next mirrors."""

    kind: str
    title: str
    seat: int | None = None
    headline: str = ""
    detail: str = ""
    verdict: Verdict | None = None
    outlook: Outlook = Outlook.CLEAR
    choices: tuple[Choice, ...] = ()
    keys: tuple[Choice, ...] = ()
    """Small buttons in rows, such as the totals that real dice can show."""
    keys_caption: str = ""
    overrules: tuple[Choice, ...] = ()
    why: Why | None = None
    shapes: tuple[Shape, ...] = ()
    guides: tuple[Shape, ...] = ()
    """Shapes that stay put while a piece is moved, so the view can be framed on them."""
    ghost: Pose | None = None
    """Where the moving piece should go, if the question has its own idea of that."""
    focus: Point | None = None
    """What to zoom in on."""
    reach_mm: float = 0.0
    """The view must also hold this much round the acting piece."""

    @property
    def mark(self) -> Mark | None:
        if self.verdict is None:
            return Mark.WARNING if self.outlook is Outlook.BAD else None
        return {"legal": LEGAL_MARKS[self.outlook], "close": Mark.CLOSE, "illegal": Mark.CROSS}[self.verdict]


@dataclass(frozen=True)
class Nudge:
    text: str
    accept: Choice


@dataclass(frozen=True)
class Scene:
    version: int
    view: View
    prompt: Prompt
    poses: Mapping[int, Pose]
    """Where each piece really is, by tag."""
    hidden: frozenset[int]
    ghosts: Mapping[int, Pose]
    by_touch: bool
    """The open question is answered with a finger on the table."""
    notes: tuple[Noted, ...]
    nudge: Nudge | None
    undo: str | None
    result: Result | None
