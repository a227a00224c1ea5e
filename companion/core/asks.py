"""The questions that rules put. Touch, buttons, the camera and computer players all answer these."""

import math
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from pydantic import Field

from companion.core.dice import Dice, Pool
from companion.core.plane.geometry import Point, Pose
from companion.core.rulings import Outlook, Record, Refused, Ruling, Shape, Verdict, Why

T = TypeVar("T")
UNSEEN_DRAW = "A draw"


class Named(Protocol):
    name: str


Player = TypeVar("Player", bound=Named)


class Seen(Record):
    """A pose and its 95% error bounds, which are zero if it was set by touch."""

    pose: Pose
    error_mm: float = 0.0
    error_deg: float = 0.0
    stood: Pose | None = None
    """Where the real piece was accepted before this move, if the camera saw that."""


class Answer(Record):
    option: str | None = None
    faces: tuple[int, ...] | None = None
    total: int | None = None
    """Real dice, tapped in as their sum."""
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
    secret: bool = False
    """Only its seat may see it, so the screen is covered first. Its `title` is public all the same."""

    def accept(self, answer: Answer) -> Any:
        """What the rules receive for an answer. Raises Refused if it is not a legal one."""
        raise NotImplementedError

    @property
    def back_option(self) -> str | None:
        """If this question is a menu, the `option` that leaves it with nothing done."""
        return None

    def menu_item(self, answer: Answer) -> str:
        """If the answer picks an action from a menu of them, its label. It says more than the title does."""
        return ""


@dataclass(frozen=True)
class Option(Generic[T]):
    key: str
    value: T
    label: str
    detail: str = ""
    shapes: Sequence[Shape] = ()
    legal: bool = True
    """Other options are offered only to players who overrule the umpire."""
    goes_back: bool = False
    """It only leaves a menu. Undo counts neither it nor the opening of that menu as an action."""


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

    @property
    def back_option(self) -> str | None:
        return next((option.key for option in self.options if option.goes_back), None)

    def menu_item(self, answer: Answer) -> str:
        picked = (option.label for option in self.options if option.key == answer.option)
        return next(picked, "") if self.back_option else ""

    def accept(self, answer: Answer) -> Any:
        for option in self.options:
            if option.key == answer.option and (option.legal or answer.overruled):
                return option.value
        raise Refused("That is not one of the choices.")


@dataclass(frozen=True)
class Rolled:
    total: int
    faces: tuple[int, ...]
    text: str

    def __str__(self) -> str:
        return self.text


class Fortune(Record):
    """Whether a roll went its roller's way, and the chance that it would."""

    good: bool
    chance: float = Field(ge=0, le=1)


@dataclass(frozen=True, kw_only=True)
class Roll(Ask):
    dice: Dice | Pool
    needs: int | None = None
    or_lower: bool = False
    counting: str = ""
    """What to tap in from real dice, if that is neither one die's face nor the total of several."""
    unseen: bool = False
    """The app makes it at once and shows nothing, as in drawing a card."""
    hope: Literal["", "high", "low"] = ""
    """What the roller wants, if that is not simply to make `needs`, or a high die from a pool."""

    def made_by(self, total: int) -> bool:
        return self.needs is not None and (total <= self.needs if self.or_lower else total >= self.needs)

    @property
    def chance(self) -> float:
        assert self.needs is not None
        return 1 - self.dice.chance(self.needs + 1) if self.or_lower else self.dice.chance(self.needs)

    def fortune(self, rolled: Rolled) -> Fortune | None:
        """A roll with no target is set against the nearest thing to an even chance."""
        dice, needs = self.dice, self.needs
        if needs is None and not (self.hope or isinstance(dice, Pool)):
            return None
        if needs is None:
            scores = range(1, max(dice.sides) + 1) if isinstance(dice, Pool) else dice.ways
            needs = min(scores, key=lambda score: abs(dice.chance(score) - 0.5))
        low, least = self.or_lower or self.hope == "low", needs + self.or_lower
        high = (max(rolled.faces) if isinstance(dice, Pool) else rolled.total) >= least
        return Fortune(good=high != low, chance=round(abs(low - dice.chance(least)), 6))

    def accept(self, answer: Answer) -> Rolled:
        faces, total = answer.faces or (), answer.rolled
        if total is None or not self.dice.can_show(faces, total):
            raise Refused(f"{self.dice.name} cannot show that.")
        return Rolled(total, faces, self.dice.spell(faces, total))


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
    """It has yet to be moved and may not stay. This names the move to `pose`, which is no fault."""
    outlook: Outlook = Outlook.CLEAR
    judged: Seen | None = None
    """The reading that was ruled on, if the drift that the piece began with was taken out of it."""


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
    motion: Literal["turn", "ahead", "free", "place", "hex"]
    check: Callable[[Seen], Check]
    require_room: Callable[[Pose], None] = lambda _: None
    """Raises Refused where not even the players can put the piece."""
    clear_mm: float = math.inf
    """How far ahead a piece dragged on the screen can go before it touches something."""
    back_mm: float | None = None
    """The same backwards, if it may go that way."""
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

    def accept(self, answer: Answer) -> Laid:
        if answer.bends is None or not 0 <= answer.braking <= self.most_braking:
            raise Refused("That is not a path.")
        length = self.units - answer.braking
        laid = Laid((answer.bends + (0,) * length)[:length], answer.braking)
        if (check := self.check(laid)).verdict == "illegal":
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


def draw(seat: int, key: str, count: int) -> Asking[int]:
    """One of `count` things by chance, from 0, which nobody sees."""
    dice, why = (
        Dice(f"one of {count}", 1, tuple(range(count))),
        Why(title="Chance", rule="The app picks unseen."),
    )
    return (
        yield from roll(Roll(key=key, seat=seat, title=UNSEEN_DRAW, why=why, dice=dice, unseen=True))
    ).total


def measure(ask: Move) -> Asking[Moved]:
    moved: Moved = yield ask
    return moved


def lay(ask: Lay) -> Asking[Laid]:
    laid: Laid = yield ask
    return laid


def ranked(
    scores: Sequence[tuple[int, Player]],
    tie_break: Callable[[Player, int], Asking[int]],
    why: Why,
    tries: int = 0,
) -> Asking[list[Player]]:
    """Lowest first. Those who tie go through `tie_break` among themselves, as often as it takes."""
    order: list[Player] = []
    for score in sorted({score for score, _ in scores}):
        tied, again = [item for other, item in scores if other == score], []
        if tries and len(tied) > 1:
            names = f"{', '.join(item.name for item in tied[:-1])} and {tied[-1].name}"
            yield Ruling(text=f"{names} tie, and roll again.", why=why)
        for item in tied if len(tied) > 1 else []:
            again.append(((yield from tie_break(item, tries)), item))
        order += (yield from ranked(again, tie_break, why, tries + 1)) if again else tied
    return order
