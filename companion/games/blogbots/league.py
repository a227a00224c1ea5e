"""A league: its Operators, and the bout that has been announced."""

from typing import Literal

from pydantic import BaseModel, Field

from companion.core.designs import Figure
from companion.core.names import tidy_name
from companion.core.rulings import Record, Refused
from companion.core.scenarios import Strength
from companion.core.words import folded
from companion.games.blogbots.arena import Arena, Entrant
from companion.games.blogbots.data import HOUSE_RULES, House
from companion.games.blogbots.machine import Machine, Part

Readiness = Literal["Workshop", "Ready", "Staging", "Set"]
MOST_MONEY, OLD_START, MOST_OPERATORS = 20_000, 10_000, 16
STARTER = Machine(engine=Part(name="Petrol"), chassis=Part(name="Apex Systems X1500"))


class Operator(BaseModel):
    name: str
    bot: str
    colour: int
    """Which of the kit's counters."""
    computer: bool = False
    strength: Strength | None = None
    """A computer's. One from a league of version 2 has none, and keeps its stock script."""
    guest: bool = False
    """Its bouts are left out of the table's standings."""
    money: int = MOST_MONEY
    machine: Machine = STARTER
    spares: list[Part] = Field(default_factory=list)
    script: tuple[str, ...] = ()
    designs: list[Entrant] = Field(default_factory=list)
    """Private copies of the bot and its script, to spar with."""
    readiness: Readiness = "Workshop"
    tuned: bool = False
    sponsored: bool = False
    bouts: int = 0
    wins: int = 0
    streak: int = 0
    elo: float = 1000.0
    viewers: int = 0
    joined_as: int | None = None
    """How many had joined before. Leagues of version 1 did not count."""
    pin: str = ""
    """The digits that open the script on the shared screen, if the Operator has set any."""

    @property
    def serial(self) -> int:
        """A number that a new name does not change, and that no later Operator is given."""
        return self.colour if self.joined_as is None else MOST_OPERATORS + self.joined_as

    def earn(self, amount: int) -> int:
        """Returns the change, which the cap or an empty purse may have cut short."""
        was, self.money = self.money, max(0, min(self.money + amount, MOST_MONEY))
        return self.money - was

    @property
    def entrant(self) -> Entrant:
        return Entrant(name=self.bot, machine=self.machine, script=self.script)

    @property
    def banner(self) -> tuple[str, ...]:
        banner = self.machine.system("LED Banner")
        return banner.names if banner else ()


class Fixture(BaseModel):
    operators: tuple[str, str]
    arena: Arena
    seed: int
    exhibition: bool = False
    set_at_s: float | None = None
    """When one Operator was left waiting for the other."""
    game_id: int | None = None
    """Its bout, once that has begun."""


class Outcome(Record):
    week: int
    game_id: int | None
    text: str
    details: tuple[str, ...]


class Limits(Record):
    """What a puzzle allows."""

    budget: int
    lines: int
    worn_parts: bool


class Attempt(BaseModel):
    """How far the players have got with a puzzle."""

    limits: Limits
    terms: str
    """A checksum of the puzzle, since its file may be changed."""
    solved_for: int | None = None
    """The worth of the cheapest bot that has solved it."""


class League(BaseModel):
    version: int = 3
    name: str
    week: int = 1
    rules: dict[str, Figure] = Field(default_factory=dict)
    operators: list[Operator] = Field(default_factory=list)
    fixture: Fixture | None = None
    outcomes: list[Outcome] = Field(default_factory=list)
    champion: str = ""
    joins: int = 0
    puzzle: Attempt | None = None
    """With one, this is no league of the players', but the workshop of that puzzle's one Operator."""

    @property
    def house(self) -> House:
        return HOUSE_RULES.house(self.rules)

    @property
    def quorum(self) -> int:
        return max(min(len(self.operators) // 2 + 1, len(self.operators) - 1), 1)

    @property
    def paired(self) -> list[Operator]:
        return [self.operator(name) for name in self.fixture.operators] if self.fixture else []

    @property
    def standings(self) -> list[Operator]:
        by_elo = self.house.elo == "on"
        return sorted(
            self.operators,
            key=lambda each: (each.name != self.champion, -each.elo * by_elo, -each.wins, each.bouts),
        )

    def operator(self, name: str) -> Operator:
        for operator in self.operators:
            if folded(operator.name) == folded(name):
                return operator
        raise Refused(f"{self.name} has no Operator named {name[:40]!r}")

    def numbered(self, serial: int) -> Operator | None:
        return next((each for each in self.operators if each.serial == serial), None)

    def free_name(self, typed: str, but: Operator | None = None) -> str:
        name = tidy_name(typed)
        if any(folded(each.name) == folded(name) for each in self.operators if each is not but):
            raise Refused(f"there is already an Operator named {name}")
        return name

    def join(self, typed: str, computer: bool = False, colour: int | None = None) -> Operator:
        """The Operator gets that colour if it is free."""
        if len(self.operators) == MOST_OPERATORS:
            raise Refused(f"a league has at most {MOST_OPERATORS} Operators")
        name, taken = self.free_name(typed), {each.colour for each in self.operators}
        if colour is None or colour in taken:
            colour = min(set(range(MOST_OPERATORS)) - taken)
        money = OLD_START if self.house.old_money == "on" else MOST_MONEY
        self.operators.append(
            Operator(name=name, bot=name, colour=colour, computer=computer, money=money, joined_as=self.joins)
        )
        self.joins += 1
        return self.operators[-1]

    def rename(self, old: str, typed: str) -> None:
        operator = self.operator(old)
        self._require_free(operator)
        operator.name = name = self.free_name(typed, but=operator)
        operator.bot = name if operator.bot == old else operator.bot
        self.champion = name if self.champion == old else self.champion

        def relettered(part: Part) -> Part:
            return part.model_copy(update={"names": tuple(name if n == old else n for n in part.names)})

        for each in self.operators:
            each.machine = Machine.of([*map(relettered, each.machine.parts)])
            each.spares = [*map(relettered, each.spares)]

    def leave(self, name: str) -> None:
        self._require_free(operator := self.operator(name))
        self.operators.remove(operator)

    def _require_free(self, operator: Operator) -> None:
        if operator.readiness in ("Staging", "Set"):
            raise Refused(f"{operator.name} has a bout to fight first")
