"""What all asks have in common, and the answer that each one takes."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict, TypeVar

from pydantic import Field

from companion.core.plane.geometry import Point, Pose
from companion.core.rulings import Record, Ruling, Shape, Why

T = TypeVar("T")


class Seen(Record):
    """A pose and its 95% error bounds, which are zero if it was set by touch."""

    pose: Pose
    error_mm: float = 0.0
    error_deg: float = 0.0
    stood: Pose | None = None
    """Where the real piece was accepted before this move, if the camera saw that."""


class ThrownDie(Record):
    """A real die, as the camera read it and as it counted."""

    kind: str = Field(pattern=r"^d(F|[1-9][0-9]?)$")
    face: int
    read: int | None = None
    """The camera's own reading. None if it did not see the die."""
    sure: bool = False
    at: Point | None = None


class Answer(Record):
    """An answer to any ask, as the log stores it. Each kind of ask reads only its own fields."""

    option: str | None = None
    faces: tuple[int, ...] | None = None
    total: int | None = None
    """Real dice, tapped in as their sum."""
    thrown: tuple[ThrownDie, ...] | None = None
    """The dice behind `faces`, if they were thrown under the camera."""
    seen: Seen | None = None
    bends: tuple[int, ...] | None = None
    """Clicks before each unit of a ruler's path; the first is at the piece itself."""
    braking: int = 0
    points: tuple[Point, ...] | None = None
    hexes: tuple[tuple[int, int], ...] | None = None
    """Any hexes to go by, then the one to end on."""
    facing: int | None = None
    overruled: bool = False

    @property
    def rolled(self) -> int | None:
        """The total of the dice, if this is the answer to a roll."""
        return sum(self.faces) if self.faces else self.total


@dataclass(frozen=True, kw_only=True)
class Ask:
    """A question that the rules put to one seat."""

    key: str
    """Tells this question from the others in its step, when the step is run again."""
    seat: int
    title: str
    why: Why
    detail: str = ""
    shapes: Sequence[Shape] = ()
    secret: bool = False
    """Only its seat may see the ask, so the screen is covered first. The `title` is still public."""

    def accept(self, answer: Answer) -> Any:
        """What the rules receive for an answer. Raises Refused if it is not a legal one."""
        raise NotImplementedError

    @property
    def back_option(self) -> str | None:
        """If this question is a menu, the `option` that leaves it with nothing done."""
        return None

    def menu_item(self, answer: Answer) -> str:
        """The label of the action that an answer picks from a menu, if it does. Undo names that action."""
        return ""


class AskExtras(TypedDict, total=False):
    """The optional fields of an `Ask`, which say how it is shown."""

    detail: str
    shapes: Sequence[Shape]
    secret: bool


Asking = Generator[Ask | Ruling, Any, T]
"""Rules that yield asks and rulings, and at last return a value. Call them with `yield from`."""
Step = Asking[None]
