"""The questions that rules put. Touch, buttons, the camera and computer players all answer these."""

import math
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypedDict, TypeVar, Unpack

from pydantic import Field

from companion.core.dice import Dice, Pool
from companion.core.plane.geometry import Point, Pose
from companion.core.rulings import Outlook, Record, Refused, Ruling, Shape, Verdict, Why

T = TypeVar("T")
UNSEEN_DRAW = "A draw"


class Named(Protocol):
    """Anything with a name, such as a player's piece."""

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
    """An answer to any ask, as the log stores it. Each kind of ask reads only its own fields."""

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


@dataclass(frozen=True)
class Option(Generic[T]):
    """One choice in an ask. The log stores its `key`, and the rules receive its `value`."""

    key: str
    value: T
    label: str
    detail: str = ""
    shapes: Sequence[Shape] = ()
    legal: bool = True
    """An option that is not legal is offered only to players who overrule the umpire."""
    goes_back: bool = False
    """The option only leaves a menu. Undo counts neither that nor opening the menu as an action."""


@dataclass(frozen=True, kw_only=True)
class Choose(Ask):
    """Pick one of some options. The Next button takes the first legal one."""

    options: Sequence[Option[Any]]
    umpire_decides: bool = False
    """The umpire takes the first legal option unasked, and the players may overrule it afterwards."""
    close: bool = False
    """The finding is too close to call, so the players decide."""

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
    """The outcome of a roll, as the rules receive it."""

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
    """Roll some dice: real ones, or the app's."""

    dice: Dice | Pool
    needs: int | None = None
    """The target: the least total that succeeds, or with `or_lower` the greatest."""
    or_lower: bool = False
    counting: str = ""
    """What to tap in from real dice, if that is neither one die's face nor the total of several."""
    unseen: bool = False
    """The app makes the roll at once and shows nothing, as in drawing a card."""
    hope: Literal["", "high", "low"] = ""
    """What the roller wants, if that is not simply to make `needs`, or a high die from a pool."""

    def made_by(self, total: int) -> bool:
        """Whether a total reaches the roll's target."""
        if self.needs is None:
            return False
        return total <= self.needs if self.or_lower else total >= self.needs

    @property
    def chance(self) -> float:
        """The chance of reaching the roll's target."""
        assert self.needs is not None
        return 1 - self.dice.chance(self.needs + 1) if self.or_lower else self.dice.chance(self.needs)

    def fortune(self, rolled: Rolled) -> Fortune | None:
        """How lucky an outcome was. A roll with no target is set against the score nearest an even chance."""
        dice = self.dice
        needs = self.needs
        if needs is None and not (self.hope or isinstance(dice, Pool)):
            return None
        if needs is None:
            scores = range(1, max(dice.sides) + 1) if isinstance(dice, Pool) else dice.ways
            needs = min(scores, key=lambda score: abs(dice.chance(score) - 0.5))
        least_high = needs + 1 if self.or_lower else needs
        score = max(rolled.faces) if isinstance(dice, Pool) else rolled.total
        if self.or_lower or self.hope == "low":
            return Fortune(good=score < least_high, chance=round(1 - dice.chance(least_high), 6))
        return Fortune(good=score >= least_high, chance=round(dice.chance(least_high), 6))

    def accept(self, answer: Answer) -> Rolled:
        faces = answer.faces or ()
        total = answer.rolled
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
    """For a piece that must move and has not yet: a label for the move to `pose`. It is not a fault."""
    outlook: Outlook = Outlook.CLEAR
    judged: Seen | None = None
    """The reading that was ruled on, if the drift that the piece began with was taken out of it."""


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


Asking = Generator[Ask | Ruling, Any, T]
Step = Asking[None]


class AskExtras(TypedDict, total=False):
    """The optional fields of an `Ask`, which say how it is shown."""

    detail: str
    shapes: Sequence[Shape]
    secret: bool


class ChooseExtras(AskExtras, total=False):
    """The optional fields of a `Choose`."""

    umpire_decides: bool
    close: bool


def choose(
    seat: int, key: str, title: str, options: Sequence[Option[T]], why: Why, **extras: Unpack[ChooseExtras]
) -> Asking[T]:
    """Asks a seat to pick an option, and returns that option's value."""
    value: T = yield Choose(seat=seat, key=key, title=title, options=options, why=why, **extras)
    return value


def call(
    seat: int, key: str, title: str, options: Sequence[Option[T]], why: Why, **extras: Unpack[AskExtras]
) -> Asking[T]:
    """Makes a finding of fact. With one legal option the umpire makes it; with more, the players do."""
    close = sum(option.legal for option in options) > 1
    return choose(seat, key, title, options, why, umpire_decides=not close, close=close, **extras)


def roll(ask: Roll) -> Asking[Rolled]:
    rolled: Rolled = yield ask
    return rolled


def draw(seat: int, key: str, count: int) -> Asking[int]:
    """Picks one of `count` things by a roll that nobody sees, and returns its index."""
    dice = Dice(f"one of {count}", 1, tuple(range(count)))
    why = Why(title="Chance", rule="The app picks unseen.")
    rolled = yield from roll(Roll(key=key, seat=seat, title=UNSEEN_DRAW, why=why, dice=dice, unseen=True))
    return rolled.total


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
    """Puts players in order of score, lowest first. Those who tie roll `tie_break` until none do."""
    order: list[Player] = []
    for score in sorted({score for score, _ in scores}):
        tied = [player for other, player in scores if other == score]
        if len(tied) == 1:
            order += tied
            continue
        if tries:
            names = f"{', '.join(player.name for player in tied[:-1])} and {tied[-1].name}"
            yield Ruling(text=f"{names} tie, and roll again.", why=why)
        new_scores = []
        for player in tied:
            new_score = yield from tie_break(player, tries)
            new_scores.append((new_score, player))
        order += yield from ranked(new_scores, tie_break, why, tries + 1)
    return order
