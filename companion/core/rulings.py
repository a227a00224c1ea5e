"""What the umpire says, and what it draws to show why."""

from enum import StrEnum, auto
from typing import Literal

from pydantic import BaseModel, ConfigDict

from companion.core.plane.geometry import Point, Pose, step

Verdict = Literal["legal", "close", "illegal"]
Tone = Literal["legal", "close", "illegal", "plain", "faint"]


class Outlook(StrEnum):
    """What is known to follow from a move, apart from whether it is legal."""

    CLEAR = auto()
    """Nothing bad follows. Only this outlook earns a green tick."""
    OPEN = auto()
    """The outcome depends on a roll, on a further question, or on something that the rules keep hidden."""
    BAD = auto()

    def tone(self, verdict: Verdict = "legal") -> Tone:
        """The tone in which the move is drawn on the table."""
        if verdict != "legal" or self is Outlook.CLEAR:
            return verdict
        return "close" if self is Outlook.BAD else "plain"


class Event(StrEnum):
    """Something that the whole table should notice. Of two that come together, the later here is shown."""

    DAMAGE = auto()
    MISS = auto()
    HIT = auto()
    SKID = auto()
    RAM = auto()
    CRASH = auto()
    LAP = auto()
    GOAL = auto()
    FINISH = auto()
    EXPLOSION = auto()

    @property
    def harms(self) -> bool:
        return self not in (Event.MISS, Event.SKID, Event.LAP, Event.GOAL, Event.FINISH)


class Refused(Exception):
    """An answer or edit that the rules do not allow. The message tells the players why."""


class Record(BaseModel):
    """Plain data that is written to the log."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Shape(Record):
    """Something drawn on the table: a line, an arrow, a filled area, or hexes given by their centres."""

    points: tuple[Point, ...]
    tone: Tone = "plain"
    style: Literal["line", "arrow", "fill", "hexes"] = "line"
    label: str = ""


class Why(Record):
    """The reason for a ruling: the rule, and how it applied."""

    title: str
    rule: str
    margin: str = ""
    """The figures in this case, and how near they came to a different ruling."""


class Journey(Record):
    """The way that a piece went, for the screen to play back."""

    tag: int
    poses: tuple[Pose, ...]


class Ruling(Record):
    """Something that the umpire announces, with its reason and what to draw."""

    text: str
    why: Why
    shapes: tuple[Shape, ...] = ()
    journey: Journey | None = None
    event: Event | None = None
    spoken: str = ""
    """The same, written for the ear. Only a ruling that has this, or an event, is said by the brief voice."""


def _rounded(*points: Point) -> tuple[Point, ...]:
    return tuple((round(x, 1), round(y, 1)) for x, y in points)


def line(start: Point, end: Point, tone: Tone = "plain", label: str = "") -> Shape:
    return Shape(points=_rounded(start, end), tone=tone, label=label)


def arrow(start: Point, end: Point, tone: Tone = "plain", label: str = "") -> Shape:
    return Shape(points=_rounded(start, end), tone=tone, style="arrow", label=label)


def _curve(centre: Point, radius_mm: float, start_deg: float, end_deg: float) -> tuple[Point, ...]:
    parts = max(int(abs(end_deg - start_deg) / 9), 1)
    angles = (start_deg + (end_deg - start_deg) * part / parts for part in range(parts + 1))
    return _rounded(*(step(centre, angle, radius_mm) for angle in angles))


def arc(centre: Point, radius_mm: float, start_deg: float, end_deg: float, tone: Tone = "plain") -> Shape:
    return Shape(points=_curve(centre, radius_mm, start_deg, end_deg), tone=tone)


def wedge(centre: Point, radius_mm: float, start_deg: float, end_deg: float) -> Shape:
    points = _rounded(centre) + _curve(centre, radius_mm, start_deg, end_deg)
    return Shape(points=points, tone="faint", style="fill")
