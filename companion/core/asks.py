"""The questions that rules put. Touch, buttons, the camera and computer players all answer these."""

import math
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from companion.core.dice import Dice, signed
from companion.core.geometry import Pose
from companion.core.rulings import Record, Refused, Ruling, Shape, Verdict, Why

T = TypeVar("T")


class Seen(Record):
    """A pose and its 95% error bounds, which are zero if it was set by touch."""

    pose: Pose
    error_mm: float = 0.0
    error_deg: float = 0.0


class Answer(Record):
    option: str | None = None
    faces: tuple[int, ...] | None = None
    total: int | None = None
    """Real dice, tapped in as their sum."""
    seen: Seen | None = None
    overruled: bool = False

    @property
    def rolled(self) -> int | None:
        return sum(self.faces) if self.faces else self.total


@dataclass(frozen=True, kw_only=True)
class Ask:
    key: str
    """Tells this question from the others in its step, when the step is run again."""
    seat: int
    title: str
    why: Why
    detail: str = ""
    shapes: Sequence[Shape] = ()

    def accept(self, answer: Answer) -> Any:
        """What the rules receive for an answer. Raises Refused if it is not a legal one."""
        raise NotImplementedError


@dataclass(frozen=True)
class Option(Generic[T]):
    key: str
    value: T
    label: str
    detail: str = ""
    shapes: Sequence[Shape] = ()
    legal: bool = True
    """Other options are offered only to players who overrule the umpire."""


@dataclass(frozen=True, kw_only=True)
class Choose(Ask):
    """The first legal option is the one that Next takes."""

    options: Sequence[Option[Any]]
    umpire_decides: bool = False
    """The umpire takes that option unasked, and the players may overrule it afterwards."""
    close: bool = False

    @property
    def legal(self) -> list[Option[Any]]:
        return [option for option in self.options if option.legal]

    def accept(self, answer: Answer) -> Any:
        for option in self.options:
            if option.key == answer.option and (option.legal or answer.overruled):
                return option.value
        raise Refused("That is not one of the choices.")


@dataclass(frozen=True)
class Rolled:
    total: int
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        return signed(self.total)


@dataclass(frozen=True, kw_only=True)
class Roll(Ask):
    dice: Dice
    needs: int | None = None

    def accept(self, answer: Answer) -> Rolled:
        faces = answer.faces or ()
        whole = not faces or (len(faces) == self.dice.count and set(faces) <= set(self.dice.faces))
        if answer.rolled is None or answer.rolled not in self.dice.ways or not whole:
            raise Refused(f"{self.dice.name} cannot show that.")
        return Rolled(answer.rolled, faces)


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


@dataclass(frozen=True)
class Moved:
    seen: Seen
    check: Check
    overruled: bool

    @property
    def pose(self) -> Pose:
        return self.seen.pose if self.overruled else self.check.pose


@dataclass(frozen=True, kw_only=True)
class Move(Ask):
    """Turn, move or place a piece. An illegal answer counts as the nearest legal one, unless overruled."""

    tag: int
    start: Pose
    motion: Literal["turn", "ahead", "place"]
    check: Callable[[Seen], Check]
    require_room: Callable[[Pose], None]
    """Raises Refused where not even the players can put the piece."""
    clear_mm: float = math.inf
    """How far ahead a piece dragged on the screen can go before it touches something."""

    def accept(self, answer: Answer) -> Moved:
        if answer.seen is None:
            raise Refused("The piece has not been seen.")
        if answer.overruled:
            self.require_room(answer.seen.pose)
        return Moved(answer.seen, self.check(answer.seen), answer.overruled)


Asking = Generator[Ask | Ruling, Any, T]
Step = Asking[None]


def choose(seat: int, key: str, title: str, options: Sequence[Option[T]], why: Why, **more: Any) -> Asking[T]:
    value: T = yield Choose(seat=seat, key=key, title=title, options=options, why=why, **more)
    return value


def call(seat: int, key: str, title: str, options: Sequence[Option[T]], why: Why, **more: Any) -> Asking[T]:
    """A finding of fact. With one legal option the umpire makes it; with more it is too close to call."""
    close = sum(option.legal for option in options) > 1
    return choose(seat, key, title, options, why, umpire_decides=not close, close=close, **more)


def roll(ask: Roll) -> Asking[Rolled]:
    rolled: Rolled = yield ask
    return rolled


def measure(ask: Move) -> Asking[Moved]:
    moved: Moved = yield ask
    return moved
