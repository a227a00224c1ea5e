"""A suit's sheet, and the funnels and vehicles that it sends out."""

from pydantic import BaseModel, Field

from companion.core.hexes.cells import Hex
from companion.core.players import Player
from companion.games.buildfight.parts import Perk, ShieldPart, SystemStats, UnitPart, WeaponStats

UNARMED = 0
"""Its place among a suit's weapons."""


class Weapon(WeaponStats):
    name: str
    pieces: list[int] = Field(default_factory=list)
    """What it is made of. Two forms of one weapon share a piece, and a combined weapon has two."""
    stowed: bool = False
    """Another form is in use."""
    on_shield: bool = False
    spent: int = 0
    load: int = 0
    """The slots that it takes up, which other forms and shield weapons do not."""

    @property
    def prepared(self) -> bool:
        return self.kind in ("sniper", "giant", "nuclear")

    @property
    def empty(self) -> bool:
        return 0 < self.uses <= self.spent


class Shield(ShieldPart):
    name: str
    lost: int = 0

    @property
    def left(self) -> int:
        return self.hp - self.lost


class System(SystemStats):
    name: str
    bonuses: dict[str, int] = Field(default_factory=dict)
    lost: bool = False
    spent: int = 0
    left: int = 0
    """Turns still to run, this one included. A transformation or a vehicle holds at 1."""
    warming: bool = False
    soaked: int = 0

    @property
    def on(self) -> bool:
        return not self.lost and (self.kind == "passive" or self.left > 0)


class Unit(BaseModel):
    tag: int
    seat: int
    name: str
    hp: int
    lost: int = 0
    at: Hex | None = None

    @property
    def left(self) -> int:
        return max(self.hp - self.lost, 0)

    @property
    def hex(self) -> Hex:
        assert self.at is not None
        return self.at


class Remote(Unit):
    """It has no hex while it is docked."""

    system: int
    vehicle: bool
    stats: UnitPart
    hexes: int = 0
    """Gone this turn."""
    attacked: bool = False

    @property
    def kind(self) -> str:
        return "vehicle" if self.vehicle else self.stats.kind


class Charge(BaseModel):
    weapon: int
    turns: int = 0
    stored: bool = False


class Beam(BaseModel):
    """A giant rifle that is still firing."""

    weapon: int
    bearing_deg: float
    shots: int


class Suit(Unit, Player):
    """A player's model: its figures, its gear, and the cards in its hand."""

    design: str = ""
    home: Hex | None = None
    """Where it started, and comes back in a scenario that allows that."""
    facing: int = 0
    dr: int
    dr_lost: int = 0
    defense: int
    melee: int
    ranged: int
    move: int
    jump: int
    slots: int
    aquatic: bool = False
    mach_class: bool = False
    preparation: int = 2
    weapons: list[Weapon]
    shields: list[Shield]
    systems: list[System]
    gone: list[int] = Field(default_factory=list)
    """Pieces of weapons that were destroyed or thrown."""
    core: bool = False
    boosted: bool = False
    nuked: bool = False
    raised: int | None = None
    raised_turns: int = 0
    charge: Charge | None = None
    beam: Beam | None = None
    last_weapon: int | None = None
    blade: int | None = None
    """The weapon of its latest melee attack."""
    meleed: list[int] = Field(default_factory=list)
    """The tags that it attacked in melee in its latest turn."""
    debt: int = 0
    hand: list[str] = Field(default_factory=list)

    @property
    def alive(self) -> bool:
        return self.left > 0 and not self.conceded

    @property
    def dr_left(self) -> int:
        return max(self.dr - self.dr_lost, 0)

    @property
    def transformed(self) -> bool:
        return any(system.kind == "transform" and system.on for system in self.systems)

    @property
    def mach(self) -> bool:
        return self.mach_class or self.transformed

    @property
    def preparing(self) -> bool:
        return self.charge is not None and not self.charge.stored

    @property
    def shield(self) -> Shield | None:
        """The one that is raised."""
        return None if self.raised is None else self.shields[self.raised]

    @property
    def load(self) -> int:
        return (
            sum(weapon.load for weapon in self.weapons if self.has(weapon))
            + sum(shield.slots for shield in self.shields if shield.left)
            + sum(system.slots for system in self.systems if not system.lost)
        )

    def bonus(self, key: str) -> int:
        return sum(system.bonuses[key] for system in self.systems if key in system.bonuses and system.on)

    def perk(self, perk: Perk) -> bool:
        return any(system.perk == perk and system.on for system in self.systems)

    def has(self, weapon: Weapon) -> bool:
        return (
            not any(piece in self.gone for piece in weapon.pieces)
            and not (weapon.on_shield and not self.shields[0].left)
            and (weapon.core or not self.core)
        )

    def wields(self, weapon: Weapon) -> bool:
        return not weapon.stowed and self.has(weapon) and (weapon.transformed or not self.transformed)

    def losable(self, index: int | None) -> bool:
        return index is not None and index != UNARMED and self.has(self.weapons[index])

    def lose(self, index: int) -> None:
        self.gone = sorted({*self.gone, *self.weapons[index].pieces})

    def salvage(self) -> None:
        """A combined weapon that has lost one half comes apart, leaving the other."""
        for whole in (weapon for weapon in self.weapons if len(weapon.pieces) > 1 and not weapon.stowed):
            if sum(piece in self.gone for piece in whole.pieces) == 1:
                for form in (weapon for weapon in self.weapons if weapon.pieces[0] in whole.pieces):
                    form.stowed = form is whole
