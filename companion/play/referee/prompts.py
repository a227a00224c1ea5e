"""A question as the players see it: its words, its marks and its choices. All of it is plain data."""

from dataclasses import dataclass
from enum import StrEnum, auto

from pydantic import computed_field

from companion.core.plane.geometry import Point, Pose
from companion.core.rulings import Outlook, Shape, Verdict, Why


class PromptKind(StrEnum):
    """What a prompt wants from the players. A lesson's tips are filed under these names."""

    CHOOSE = auto()
    CLOSE = auto()
    """Decide a ruling that is too close to call."""
    OVERRULE = auto()
    ROLL = auto()
    TURN = auto()
    AHEAD = auto()
    FREE = auto()
    PLACE = auto()
    """These four are the ways that a `Move` may go."""
    RULER = auto()
    SLIDE = auto()
    """Brake along a path that cannot be steered."""
    SCATTER = auto()
    WALK = auto()
    STRADDLE = auto()
    """Say which of two hexes or facings was meant."""
    PICK = auto()
    CARDS = auto()
    GUIDE = auto()
    """Put a piece on its ghost."""
    COVER = auto()
    """Pass the shared screen to the seat whose secret comes next."""
    WAITING = auto()
    """Nothing: another seat is answering in secret."""
    COMPUTER = auto()
    TAPE = auto()
    """Tap the table, to measure it or to move a marker."""
    OVER = auto()


class Mark(StrEnum):
    """The sign beside a live figure, which the LEDs repeat."""

    TICK = auto()
    NEUTRAL = auto()
    WARNING = auto()
    CLOSE = auto()
    CROSS = auto()


LEGAL_MARKS = {Outlook.CLEAR: Mark.TICK, Outlook.OPEN: Mark.NEUTRAL, Outlook.BAD: Mark.WARNING}


@dataclass(frozen=True)
class Choice:
    """A button. A front end takes it by sending back its id."""

    id: str
    """Says what it does, such as `confirm` or `face:3`, and stays the same when its label is reworded."""
    label: str
    detail: str = ""
    actor: int | None = None
    """The seat that may take it. With none, anyone may."""
    good: bool = False
    enabled: bool = True
    """If not, a small key is greyed out, and only keeps its place."""


@dataclass(frozen=True)
class DieRow:
    """One thrown die, with a key for each face that it could show."""

    kind: str
    face: int | None
    """None while it is in doubt."""
    keys: tuple[Choice, ...]
    doubt: str = ""
    close_up: int | None = None
    """Which of the dice in the camera's latest throw it is."""


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """One question. Its first choice is the main button, which Next mirrors."""

    kind: PromptKind
    title: str
    seat: int | None = None
    secret: bool = False
    """The others are not to know that it is being asked."""
    headline: str = ""
    detail: str = ""
    verdict: Verdict | None = None
    outlook: Outlook = Outlook.CLEAR
    choices: tuple[Choice, ...] = ()
    keys: tuple[Choice, ...] = ()
    """Small buttons in rows, such as the totals that real dice can show."""
    keys_caption: str = ""
    tray: tuple[DieRow, ...] = ()
    notice: str = ""
    """Why the question must be answered by touch, where the player had chosen otherwise."""
    countdown: float | None = None
    """The share of the wait that is left, before the main choice is taken with no press."""
    overrules: tuple[Choice, ...] = ()
    why: Why | None = None
    shapes: tuple[Shape, ...] = ()
    guides: tuple[Shape, ...] = ()
    """Shapes that stay put while a piece is moved, so the view can be framed on them."""
    ghost: Pose | None = None
    """Where the moving or guided piece should go, if the question has its own idea of that."""
    focus: Point | None = None
    """What to zoom in on."""
    reach_mm: float = 0.0
    """The view must also hold this much round the acting piece, or round the ghost that one is nearing."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def mark(self) -> Mark | None:
        if self.verdict is None:
            return Mark.WARNING if self.outlook is Outlook.BAD else None
        return {"legal": LEGAL_MARKS[self.outlook], "close": Mark.CLOSE, "illegal": Mark.CROSS}[self.verdict]


@dataclass(frozen=True)
class Nudge:
    """A warning that a piece has left its place, with the choice to let it stay."""

    text: str
    accept: Choice
