"""A puzzle, as a scenario's `brief` gives it: beat this bot on this budget."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, field_validator, model_validator

from companion.core.names import imported_name
from companion.core.rulings import Refused
from companion.core.situations import Folded, Given, telling_fault
from companion.core.words import counted
from companion.games.blogbots.arena import HOUSE_BOTS, Arena, Entrant
from companion.games.blogbots.bout import Trap
from companion.games.blogbots.data import House, Space, money, spelt
from companion.games.blogbots.league import MOST_MONEY, STARTER, Limits
from companion.games.blogbots.machine import Machine, Part
from companion.games.blogbots.script import MOST_LINES, sift

CHEAPEST = Machine(engine=Part(name="Electric"), chassis=Part(name="Frictionless Inquisitor"))


def _lines(given: Any) -> Any:
    if isinstance(given, list | tuple) and all(isinstance(line, str) for line in given):
        given = "\n".join(given)
    if not isinstance(given, str):
        raise ValueError("must be a list of lines")
    lines, faults = sift(given)
    if faults:
        raise ValueError(faults[0])
    return lines


def _name(typed: str) -> str:
    try:
        return imported_name(typed)
    except Refused as error:
        raise ValueError(str(error).removeprefix("name: ")) from None


def _bay(given: Any) -> Any:
    return (given, "above") if isinstance(given, int) else given


Script = Annotated[tuple[str, ...], BeforeValidator(_lines)]
Bay = Annotated[tuple[Space, Annotated[Literal["above", "below"], Folded]], BeforeValidator(_bay)]


class GivenBot(Machine, Given):
    name: Annotated[str, AfterValidator(_name)] = "The solution"
    script: Script

    @model_validator(mode="after")
    def _legal(self) -> Self:
        if self.fault:
            raise ValueError(self.fault)
        if self.trashed:
            raise ValueError("it is Trashed before it starts")
        return self

    @property
    def entrant(self) -> Entrant:
        return Entrant(name=self.name, machine=Machine.of(self.parts), script=self.script)


class GivenRival(GivenBot):
    name: Annotated[str, AfterValidator(_name)] = "The rival"


class GivenArena(Given):
    traps: dict[Space, Annotated[Trap, Folded]] = Field(default_factory=dict)
    bays: Annotated[list[Bay], Field(max_length=26)] = Field(default_factory=list)
    bumper_sides: bool = False
    house_bot: str = ""

    @field_validator("house_bot")
    @classmethod
    def _known(cls, typed: str) -> str:
        return typed and spelt(typed, HOUSE_BOTS, "house bot")

    @model_validator(mode="after")
    def _in_bounds(self) -> Self:
        if max([*self.traps, *(space for space, _ in self.bays), 1]) > self.arena.last:
            raise ValueError("space 20 is in bounds only with a house bot")
        return self

    @property
    def arena(self) -> Arena:
        bays: set[tuple[int, Literal[1, -1]]] = {(at, 1 if side == "above" else -1) for at, side in self.bays}
        return Arena(
            traps=self.traps, bays=tuple(sorted(bays)), bumpers=self.bumper_sides, house_bot=self.house_bot
        )


class Puzzle(Given):
    budget: Annotated[int, Field(ge=500, le=MOST_MONEY)]
    """The most that the whole bot may be worth."""
    lines: Annotated[int, Field(ge=1, le=MOST_LINES)] = MOST_LINES
    worn_parts: bool = False
    win_percent: Annotated[int, Field(ge=1, le=100)] = 90
    hint: Annotated[str, Field(max_length=400)] = ""
    script: Script = ()
    """What the player's script starts as."""
    arena: GivenArena | None = None
    """With none, each bout draws its own."""
    rival: GivenRival
    solution: GivenBot | None = None

    @model_validator(mode="after")
    def _can_be_started(self) -> Self:
        if self.budget < CHEAPEST.worth and not self.worn_parts:
            raise ValueError(f"the budget buys no new bot: give {CHEAPEST.worth}, or set `worn_parts`")
        if len(self.script) > self.lines:
            raise ValueError(f"`script` has more than {counted(self.lines, 'line')}")
        return self

    @property
    def limits(self) -> Limits:
        return Limits(budget=self.budget, lines=self.lines, worn_parts=self.worn_parts)

    @property
    def ground(self) -> Arena | None:
        return self.arena.arena if self.arena else None

    @property
    def starter(self) -> Machine:
        """The bare bot that the player begins with. A worn one takes half the budget."""
        if self.budget >= STARTER.worth:
            return STARTER
        if not self.worn_parts:
            return CHEAPEST
        return Machine.of([part.at(50 * self.budget // CHEAPEST.worth) for part in CHEAPEST.parts])

    def breach(self, bot: Entrant, house: House) -> str:
        """The first of the puzzle's limits that a bot breaks, if any."""
        if bot.machine.worth > self.budget:
            return f"it is worth {money(bot.machine.worth)}, and the budget is {money(self.budget)}"
        if len(bot.script) > self.lines:
            return f"its script has more than {counted(self.lines, 'line')}"
        for part in bot.machine.parts:
            if part.condition < 100 and not self.worn_parts:
                return f"its {part.name} is worn, and the parts must be new"
            if part.snapped or not part.is_sold(house):
                return f"the shop does not sell its {part.label}"
        return ""


def read_puzzle(brief: Mapping[str, Any], house: House) -> Puzzle:
    """Raises Refused, naming the key at fault. A misspelt key is named before the gap that it leaves."""
    try:
        puzzle = Puzzle.model_validate(brief)
    except ValidationError as error:
        keys, cause = telling_fault(error, model_type="must be a table")
        place = "".join(f" {key + 1}" if isinstance(key, int) else f", {key[:40]}" for key in keys)
        raise Refused(f"brief{place}: {cause}") from None
    if puzzle.solution and (breach := puzzle.breach(puzzle.solution.entrant, house)):
        raise Refused(f"brief, solution: {breach}")
    return puzzle
