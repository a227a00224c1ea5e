"""Asks that are answered on the table: by moving a piece, bending a ruler or putting things down."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from companion.core.asks.base import Answer, Ask, Asking, Seen
from companion.core.plane.geometry import Point, Pose
from companion.core.rulings import Outlook, Refused, Shape, Verdict, Why


@dataclass(frozen=True)
class Check:
    """The ruling on a piece standing somewhere, shown live while it is moved."""

    verdict: Verdict
    pose: Pose
    """The nearest legal pose, which is the one that the rules will use."""
    headline: str
    detail: str
    why: Why
    shapes: Sequence[Shape] = ()
    offer: str = ""
    """For a piece that must move and has not yet: a label for the move to `pose`. It is not a fault."""
    outlook: Outlook = Outlook.CLEAR
    judged: Seen | None = None
    """The reading that was ruled on, if the drift that the piece began with was taken out of it."""
    harmless: bool = False
    """Though the outlook is not clear, nothing bad can follow before the player is asked something more."""

    @property
    def needs_no_press(self) -> bool:
        """Whether hands-free play may accept the move by itself."""
        return self.verdict == "legal" and not self.offer and (self.harmless or self.outlook is Outlook.CLEAR)


@dataclass(frozen=True)
class Moved:
    """The outcome of a move, as the rules receive it."""

    seen: Seen
    check: Check
    overruled: bool

    @property
    def pose(self) -> Pose:
        """Where the rules should put the piece."""
        return self.seen.pose if self.overruled else self.check.pose


@dataclass(frozen=True, kw_only=True)
class Move(Ask):
    """Turn, move or place a piece. An illegal answer counts as the nearest legal one, unless overruled."""

    tag: int
    start: Pose
    motion: Literal["turn", "ahead", "free", "place", "hex"]
    check: Callable[[Seen], Check]
    require_room: Callable[[Pose], None] = lambda _: None
    """Raises Refused where not even the players can put the piece."""
    clear_mm: float = math.inf
    """How far ahead a piece dragged on the screen can go before it touches something."""
    back_mm: float | None = None
    """How far the piece can be dragged backwards, or None if it may not go that way."""
    stops_mm: Sequence[float] = ()
    """The only distances ahead that are allowed, if not all are."""

    def accept(self, answer: Answer) -> Moved:
        if answer.seen is None:
            raise Refused("The piece has not been seen.")
        if answer.overruled:
            self.require_room(answer.seen.pose)
        check = self.check(answer.seen)
        seen = check.judged if check.judged and not answer.overruled else answer.seen
        return Moved(seen, check, answer.overruled)


@dataclass(frozen=True)
class Laid:
    """A path for the ruler: the clicks of bend before each unit, and the units taken off by braking."""

    bends: tuple[int, ...]
    braking: int


@dataclass(frozen=True, kw_only=True)
class Lay(Ask):
    """Bend a hinged ruler into a path from a piece, whose pose is latched and which may be lifted."""

    tag: int
    start: Pose
    """The piece's centre, and the way that the path sets off."""
    nose_mm: float
    units: int
    """The path's length, which braking shortens."""
    most_braking: int
    steerable: bool
    check: Callable[[Laid], Check]
    suggest: Callable[[], Laid | None] | None = None
    """Finds a path to show to a beginner, if there is a good one. Only the screen calls it."""

    def accept(self, answer: Answer) -> Laid:
        if answer.bends is None or not 0 <= answer.braking <= self.most_braking:
            raise Refused("That is not a path.")
        length = self.units - answer.braking
        laid = Laid((answer.bends + (0,) * length)[:length], answer.braking)
        check = self.check(laid)
        if check.verdict == "illegal":
            raise Refused(check.detail)
        return laid


@dataclass(frozen=True, kw_only=True)
class Scatter(Ask):
    """Say where some untagged things lie. They are shared out over the points given."""

    count: int
    suggested: Point
    nearest: Callable[[Point], Point]
    """The legal place that is closest to a point."""

    def accept(self, answer: Answer) -> list[Point]:
        if not answer.points:
            raise Refused("Nothing has been placed.")
        return [self.nearest(answer.points[n % len(answer.points)]) for n in range(self.count)]


def measure(ask: Move) -> Asking[Moved]:
    moved: Moved = yield ask
    return moved


def lay(ask: Lay) -> Asking[Laid]:
    laid: Laid = yield ask
    return laid
