"""A bout in progress. Plain slots keep the test bench quick."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from companion.games.blogbots.data import SPECS, House
from companion.games.blogbots.machine import with_battery

T = TypeVar("T")
Trap = Literal["flip", "flame", "explosion", "shock"]
How = Literal["tko", "tie-break", "domination", "draw", "forfeit"]
Plight = Literal["", "Defunct", "Trashed"]
HOUSE_SEAT, MIDDLE = 2, 10
FOR_GOOD = -1
_WORD = 2**64


@dataclass(slots=True)
class Chance:
    """SplitMix64. Its state is saved with the bout, so neither an undo nor a restart rolls afresh."""

    state: int = 0

    def random(self) -> float:
        mixed = self.state = (self.state + 0x9E3779B97F4A7C15) % _WORD
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % _WORD
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % _WORD
        return ((mixed ^ mixed >> 31) >> 11) / 2**53

    def choice(self, seq: Sequence[T]) -> T:
        return seq[int(self.random() * len(seq))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())


@dataclass(slots=True)
class Fitted:
    name: str
    condition: int
    mod: str = ""
    shock: int = 0
    spent: bool = False

    @property
    def now(self) -> int:
        return max(self.condition - self.shock, 0)


@dataclass(slots=True, eq=False)
class Bot:
    seat: int
    name: str
    engine: Fitted
    chassis: Fitted
    systems: list[Fitted]
    load: int
    script: list[str]
    order: list[int]
    """The order that its lines are read in."""
    fired: list[int]
    """How often each line has run."""
    space: int
    facing: int
    """1 is towards the higher numbers."""
    lane: int = 0
    """0 on the row, 1 in a bay above it, and -1 in one below."""
    flipped: int = 0
    """Counts down its turns."""
    safe_turn: int = 0
    """The one turn on which it cannot be Flipped."""
    scrambled: int = 0
    """Counts down its turns, unless it is FOR_GOOD."""
    scorched: bool = False
    loose: bool = False
    evading: bool = False
    blocking: bool = False
    hooked: int | None = None
    """The seat that its Grapple holds."""
    tally: int = 0
    damaged: bool = False
    announced: Plight = ""
    """Its plight as the last turn ended."""

    @property
    def house(self) -> bool:
        return self.seat == HOUSE_SEAT

    @property
    def parts(self) -> list[Fitted]:
        return [self.engine, self.chassis, *self.systems]

    def live(self, name: str) -> Fitted | None:
        for part in self.systems:
            if part.name == name:
                return part if part.condition > part.shock else None
        return None

    @property
    def front(self) -> Fitted:
        for part in self.systems:
            if part.condition > part.shock:
                return part
        return self.chassis

    @property
    def engine_now(self) -> int:
        battery = self.live("Back-up Battery")
        return with_battery(self.engine.now, battery.now) if battery else self.engine.now

    @property
    def power(self) -> int:
        return SPECS[self.engine.name].power * self.engine_now // 100

    @property
    def plight(self) -> Plight:
        engine = self.engine_now
        if not (engine and self.chassis.now):
            return "Trashed"
        return "Defunct" if self.load > SPECS[self.engine.name].power * engine // 100 else ""

    @property
    def mound(self) -> bool:
        return self.chassis.mod == "Mound" or self.live("Mound-Shaped Body") is not None

    @property
    def average(self) -> float:
        return sum(part.now for part in self.parts) / len(self.parts)

    def has(self, thing: str) -> bool:
        """A status, or a system, dead or live."""
        match thing:
            case "Flipped":
                return self.flipped > 0
            case "Scorched":
                return self.scorched
            case "Loose":
                return self.loose
            case "Scrambled":
                return self.scrambled != 0
        return any(part.name == thing for part in self.systems)


@dataclass(slots=True)
class Event:
    kind: str
    seat: int = 0
    other: int | None = None
    number: int = 0
    thing: str = ""


@dataclass(slots=True)
class Bout:
    house: House
    bots: list[Bot]
    """In turn order."""
    chance: Chance
    last: int = 19
    """The highest space in bounds."""
    traps: dict[int, Trap] = field(default_factory=dict)
    bays: list[tuple[int, int]] = field(default_factory=list)
    """Spaces and lanes."""
    bumpers: bool = False
    landings: list[int] = field(default_factory=list)
    """Where the bumpers throw bots, before chance takes over."""
    exhibition: bool = False
    wreck: Bot | None = None
    """A house bot that has been taken away."""
    turn: int = 0
    """The one being played, or else the last."""
    round: int = 1
    up: int = 0
    """Which of the bots acts next."""
    events: list[Event] = field(default_factory=list)
    """Those of the latest turn."""
    how: How | None = None
    winner: int | None = None

    @property
    def sudden_death(self) -> bool:
        return self.turn > self.house.turn_limit

    @property
    def rivals(self) -> list[Bot]:
        return [bot for bot in self.bots if bot.seat != HOUSE_SEAT]

    @property
    def everyone(self) -> list[Bot]:
        """By seat."""
        return sorted([*self.bots, *filter(None, [self.wreck])], key=lambda bot: bot.seat)

    def seated(self, seat: int) -> Bot:
        return next(bot for bot in self.everyone if bot.seat == seat)

    def inside(self, space: int) -> bool:
        return 1 <= space <= self.last

    def at(self, space: int, lane: int = 0, but: Bot | None = None) -> Bot | None:
        for bot in self.bots:
            if bot.space == space and bot.lane == lane and bot is not but:
                return bot
        return None

    def tell(self, kind: str, bot: Bot, other: Bot | None = None, number: int = 0, thing: str = "") -> None:
        self.events.append(Event(kind, bot.seat, other.seat if other else None, number, thing))
