"""Everything that is stored between steps."""

from typing import Literal

from pydantic import BaseModel, Field, model_validator

from companion.core.goals import MayHaveMission, Mission
from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.players import Player
from companion.core.rulings import Record
from companion.core.table import Table
from companion.core.teams import one_side
from companion.games.mecha.chassis import Chassis
from companion.games.mecha.data import LOCATIONS, SCIENTIST_POINTS, Attack, House, Order
from companion.games.mecha.getaway import Getaway

Phase = Literal["setup", "scientists", "move", "fight"]
CardSlot = Literal["Active", "Passive"]


class Target(Record):
    """A seat's bot, or its scientist."""

    seat: int
    scientist: bool = False

    @property
    def key(self) -> str:
        return f"{'scientist' if self.scientist else 'bot'}{self.seat}"


class Card(BaseModel):
    """A movement card, and where its counter lies."""

    order: Order
    goal: Hex | None = None
    target: Target | None = None


class Program(BaseModel):
    attack: Attack
    active: Card
    passive: Card

    @property
    def in_use(self) -> dict[CardSlot, Card]:
        """Pursue and Flee steer whenever the Active card would."""
        active: dict[CardSlot, Card] = {} if self.attack in ("pursue", "flee") else {"Active": self.active}
        return active | {"Passive": self.passive}


class Scientist(BaseModel):
    tag: int
    at: Hex
    full_speed: int
    lost_speed: int = 0
    lost_carry: int = 0
    seated: bool = False
    spent: int = 0
    """The move points gone at the start of the open step, for a computer player to read."""
    money: int
    cargo: list[str] = Field(default_factory=list)

    @property
    def full_carry(self) -> int:
        return SCIENTIST_POINTS - self.full_speed

    @property
    def speed(self) -> int:
        return self.full_speed - self.lost_speed

    @property
    def carry(self) -> int:
        return self.full_carry - self.lost_carry

    @property
    def room(self) -> int:
        return max(self.carry - len(self.cargo), 0)

    @property
    def life(self) -> int:
        return self.speed + self.carry


class Heap(Record):
    """What lies on the ground in one hex."""

    at: Hex
    parts: tuple[str, ...] = ()
    money: int = 0


class Bot(Player):
    """A player's bot, with the scientist who built it."""

    design: str = ""
    chassis: Chassis
    scientist: Scientist
    lab: Hex
    at: Hex
    facing: int
    run: int = LOCATIONS - 1
    """Hexes gone forward since it last turned."""
    program: Program | None = None
    careful: bool = True
    controlled: bool = False
    contacts: list[Target] = Field(default_factory=list)
    """The enemies found by the scan that follows all movement."""
    last_target: Target | None = None
    hit_round: int = -1
    losses: int = 0
    """How many components have been shot off it, which says when the next falls as salvage."""
    wrecked: bool = False

    @property
    def standing(self) -> bool:
        """It is on the map, if only as a hazard."""
        return not (self.wrecked or self.conceded)

    @property
    def playing(self) -> bool:
        return self.standing and self.scientist.life > 0

    def in_touch(self, scientist_at: Hex) -> bool:
        return self.at.distance(scientist_at) <= self.chassis.working("remote")

    def put(self, cell: Hex, facing: int) -> None:
        self.at, self.facing = cell, facing % 6
        if self.scientist.seated:
            self.scientist.at = cell


class Task(BaseModel):
    """A small step that is still to come."""

    kind: Literal["program", "restock", "lab", "scientist", "trade", "move", "fire", "damage"]
    seat: int
    points: int = 0
    """Move points already spent, or damage still to be taken."""
    weapon: str = ""
    spare_armour: bool = False
    touched: bool = False
    """The scientist has been within reach of the bot during this move."""
    programmed: bool = False
    browsed: bool = False
    """The scientist has just left the menu of deals, which is then no reason to ask again."""


class State(MayHaveMission):
    table: Table
    house: House
    bots: list[Bot]
    queue: list[Task]
    phase: Phase = "setup"
    round: int = 0
    harmed_round: int = 0
    stocks: dict[str, list[str]] = Field(default_factory=dict)
    vaults: dict[str, int] = Field(default_factory=dict)
    """These two go by a hex's name, and hold only the shops and banks that have changed since they opened."""
    heaps: list[Heap] = Field(default_factory=list)
    mission: Getaway | Mission | None = None
    getaway: int | None = None
    """The money that a scenario's getaway needs, if its goal is one."""

    @model_validator(mode="after")
    def _make_the_goal_a_getaway(self) -> "State":
        """A scenario's goal is given to the state after `setup`, so it is changed as the state is read."""
        if self.getaway is not None and self.mission and not isinstance(self.mission, Getaway):
            self.mission = Getaway(**dict(self.mission), loot=self.getaway)
        return self

    @property
    def board(self) -> Board:
        assert self.table.board
        return self.table.board

    @property
    def goes_on(self) -> bool:
        """Whether rivals are still in play."""
        return not one_side([bot for bot in self.bots if bot.playing])

    def others(self, bot: Bot) -> list[Bot]:
        return [other for other in self.bots if other.standing and other.seat != bot.seat]

    def taken(self, bot: Bot) -> frozenset[Hex]:
        return frozenset(other.at for other in self.others(bot))

    def present(self, target: Target) -> bool:
        owner = self.bots[target.seat]
        return owner.playing if target.scientist else owner.standing

    def where(self, target: Target) -> Hex:
        owner = self.bots[target.seat]
        return owner.scientist.at if target.scientist else owner.at

    def name(self, target: Target) -> str:
        return self.bots[target.seat].name + ("'s scientist" if target.scientist else "")

    def next(self, *tasks: Task) -> None:
        self.queue[:0] = tasks
