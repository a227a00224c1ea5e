"""A match: the suits, the map, the cards, and the queue of small steps that are owed."""

from typing import Literal

from pydantic import BaseModel, Field

from companion.core.goals import MayHaveMission
from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.table import Table
from companion.core.teams import allied
from companion.games.buildfight.data import House
from companion.games.buildfight.parts import WeaponKind
from companion.games.buildfight.suit import Remote, Suit, Unit, Weapon

Moment = Literal["start", "turn", "rolled", "dealt", "missed", "hurt", "attacked", "clash", "shield"]
"""When a card may be played."""
How = Literal["weapon", "throw", "rubble", "object", "remote", "counter"]
Job = Literal[
    "return",
    "begin",
    "burn",
    "toll",
    "upkeep",
    "charge",
    "end",
    "pass",
    "offer",
    "draw",
    "discard",
    "steal",
    "slip",
    "attack",
    "clash",
    "part",
    "critical",
    "land",
    "effect",
    "push",
    "after",
    "blast",
]


class Task(BaseModel):
    job: Job
    tag: int
    """Whose it is."""
    n: int = 0
    at: Hex | None = None
    moment: Moment = "turn"
    played: tuple[str, ...] = ()


class Strike(BaseModel):
    """An attack: first as one that could be made, then with its target, and then as it turns out."""

    by: int
    start: Hex
    name: str
    key: str
    how: How = "weapon"
    kind: WeaponKind = "ranged"
    weapon: int | None = None
    source: Hex | None = None
    """The orange or yellow hex that it uses."""
    range: int
    damage: int
    slots: int = 0
    gp: int
    bonus: int
    may_crit: bool = True
    target: int | None = None
    """None for terrain."""
    end: Hex = Hex(0, 0)
    defense: int = 0
    clash: bool = False
    natural: int = 0
    hit: bool = False
    cards: tuple[str, ...] = ()
    critical: int = 0

    @property
    def needs(self) -> int:
        return min(max(self.defense + 1 - self.bonus, 1), 20)

    @property
    def chance(self) -> float:
        return (21 - self.needs) / 20

    @property
    def crits(self) -> bool:
        return self.hit and self.may_crit and (self.natural == 20 or "close" in self.cards)


class Turn(BaseModel):
    """What the suit in play has done so far."""

    gp: int = 0
    moving_gp: int = 0
    free_hexes: int = 0
    moved: bool = False
    jumped: bool = False
    slipped: bool = False
    transformed: bool = False
    free_hold: bool = False
    attacks: int = 0
    used: list[int] = Field(default_factory=list)
    """Pieces of weapons."""
    objects: list[Hex] = Field(default_factory=list)
    dented: list[int] = Field(default_factory=list)
    played: list[str] = Field(default_factory=list)
    """Cards whose moment is the turn itself."""


class Item(BaseModel):
    """A thrown weapon, where it fell."""

    tag: int
    seat: int
    at: Hex
    weapon: Weapon


class Fireball(BaseModel):
    at: Hex
    round: int


class State(MayHaveMission):
    table: Table
    house: House
    suits: list[Suit]
    remotes: list[Remote]
    objects: dict[str, Weapon]
    core_move: int
    core_defense: int
    deck: list[str]
    """In no order, since each draw is by chance."""
    discards: list[str] = Field(default_factory=list)
    items: list[Item] = Field(default_factory=list)
    thrown: int = 0
    fireballs: list[Fireball] = Field(default_factory=list)
    order: list[int] = Field(default_factory=list)
    place: int = 0
    """In `order`."""
    round: int = 0
    harmed_round: int = 0
    turn: Turn = Field(default_factory=Turn)
    todo: list[Task] = Field(default_factory=list)
    strike: Strike | None = None
    comeback: bool = False
    """A suit at 0 HP is mended, and set out again as its next turn begins."""

    @property
    def board(self) -> Board:
        assert self.table.board
        return self.table.board

    @property
    def active(self) -> Suit:
        return self.suits[self.order[self.place]]

    @property
    def units(self) -> list[Unit]:
        """Those on the map, suits first."""
        suits = [suit for suit in self.suits if suit.at is not None and suit.alive]
        return [*suits, *(remote for remote in self.remotes if remote.at is not None)]

    def unit(self, tag: int | None) -> Unit | None:
        return next((unit for unit in self.units if unit.tag == tag), None)

    def owner(self, tag: int) -> Suit:
        return self.suits[next(unit.seat for unit in (*self.suits, *self.remotes) if unit.tag == tag)]

    def enemies(self, of: Unit) -> list[Unit]:
        return [unit for unit in self.units if not allied(self.suits[of.seat], self.suits[unit.seat])]

    def sent(self, suit: Suit) -> list[Remote]:
        return [remote for remote in self.remotes if remote.seat == suit.seat and remote.at is not None]

    def next(self, *tasks: Task) -> None:
        """Ahead of whatever is already owed."""
        self.todo[:0] = tasks

    def paint(self, cell: Hex, letter: str) -> None:
        self.table = self.table.model_copy(update={"board": self.board.painted([cell], letter)})

    def radius(self, fireball: Fireball) -> int:
        return self.house.fireball_radius + self.house.fireball_growth * (self.round - fireball.round)

    def put(self, unit: Unit, cell: Hex) -> None:
        """Any move, willing or not, spoils a shot being prepared and ends a giant rifle's fire."""
        if isinstance(unit, Suit) and cell != unit.at:
            unit.beam, unit.charge = None, None if unit.preparing else unit.charge
        unit.at = cell
        self.tidy()

    def tidy(self) -> None:
        """Drops whatever depended on something that has gone."""
        for remote in self.remotes:
            suit = self.suits[remote.seat]
            system = suit.systems[remote.system]
            if remote.at is None or not (suit.alive and system.on and remote.left):
                remote.at, system.left = None, 0
            elif remote.kind == "orbiting":
                remote.at = suit.at
        for suit in self.suits:
            suit.salvage()
            if suit.shield and not suit.shield.left:
                suit.raised = None
            if suit.charge and not suit.wields(suit.weapons[suit.charge.weapon]):
                suit.charge = None
            if suit.beam and not suit.wields(suit.weapons[suit.beam.weapon]):
                suit.beam = None


def offer(suit: Unit, moment: Moment, n: int = 0) -> list[Task]:
    """The chance to play a card, for a suit that holds any."""
    return (
        [Task(job="offer", tag=suit.tag, moment=moment, n=n)] if isinstance(suit, Suit) and suit.hand else []
    )
