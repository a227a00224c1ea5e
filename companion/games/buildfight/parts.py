"""Frames, classes, weapons, shields and systems, and a player's changes to them."""

import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from companion.core.rulings import Refused
from companion.core.words import folded
from companion.games.buildfight.data import PACKAGE

T = TypeVar("T")
NONE, MOST_NAME = "None", 20
TEXT = files(PACKAGE).joinpath("parts.toml").read_text(encoding="utf-8")


def _number(typed: Any) -> Any:
    if isinstance(typed, bool):
        raise ValueError("cannot be true or false")
    return typed


Number = BeforeValidator(_number)
Word = BeforeValidator(lambda typed: folded(typed) if isinstance(typed, str) else typed)
Small = Annotated[int, Number, Field(ge=0, le=10)]
Large = Annotated[int, Number, Field(ge=0, le=60)]
Points = Annotated[int, Number, Field(ge=1, le=60)]
Bonus = Annotated[int, Number, Field(ge=-10, le=10)]
WeaponKind = Literal["melee", "ranged", "sniper", "giant", "nuclear"]
FunnelKind = Literal["standard", "heavy", "shield", "orbiting", "fangs"]
SystemKind = Literal["passive", "triggered", "timed", "transform", "funnels", "vehicle"]
Perk = Literal["", "throwing", "overcharge", "core fighter"]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Frame(Part):
    hp: Points
    dr: Small = 0
    defense: Large = 0
    move: Annotated[int, Number, Field(ge=1, le=10)]
    jump: Small = 0
    slots: Large = 0
    skill: Small = 0


class SuitClass(Part):
    note: str = ""
    move: Bonus = 0
    defense: Bonus = 0
    aquatic: bool = False
    mach: bool = False
    quick: bool = False


class WeaponStats(Part):
    kind: Annotated[WeaponKind, Word] = "ranged"
    damage: Large = 0
    range: Points = 1
    gp: Small = 0
    slots: Small = 0
    accuracy: Bonus = 0
    uses: Small = 0
    disposable: bool = False
    hand_held: bool = True
    transformed: bool = False
    core: bool = False
    variable: bool = False


class WeaponPart(WeaponStats):
    switches_to: str = ""
    combines_with: str = ""
    combines_into: str = ""
    form_only: bool = False


class ShieldPart(Part):
    hp: Points
    gp: Small = 0
    slots: Small = 0


class UnitPart(Part):
    kind: Annotated[FunnelKind, Word] = "standard"
    hp: Points = 1
    defense: Large = 0
    move: Small = 0
    accuracy: Bonus = 0
    range: Large = 0
    damage: Large = 0
    gp: Small = 0


class SystemStats(Part):
    kind: Annotated[SystemKind, Word] = "passive"
    slots: Small = 0
    gp: Small = 0
    uses: Small = 0
    turns: Small = 0
    delayed: bool = False
    toll: Small = 0
    upkeep: Small = 0
    perk: Annotated[Perk, Word] = ""


class Bonuses(Part):
    cards: Annotated[int, Number, Field(ge=0, le=3)] = 0
    melee: Bonus = 0
    ranged: Bonus = 0
    defense: Bonus = 0
    damage: Bonus = 0
    extra_gp: Small = 0
    free_hexes: Annotated[int, Number, Field(ge=0, le=5)] = 0
    barrier: Large = 0


class SystemPart(SystemStats, Bonuses):
    note: str = ""
    unit: UnitPart | None = None


class Catalogue(Part):
    frames: dict[str, Frame]
    classes: dict[str, SuitClass]
    weapons: dict[str, WeaponPart]
    shields: dict[str, ShieldPart]
    systems: dict[str, SystemPart]

    def amended(self, changes: Mapping[str, Any]) -> "Catalogue":
        """Raises Refused or a ValidationError, naming the field."""
        tables = self.model_dump()
        for typed, entries in changes.items():
            if (group := folded(typed)) not in tables:
                raise Refused(f"{typed[:40]}: is not one of {', '.join(tables)}")
            for name, entry in _table(entries, group).items():
                name = named(tables[group], name) or " ".join(name.split())
                if not 0 < len(name) <= MOST_NAME or folded(name) == folded(NONE) or not name.isprintable():
                    raise Refused(f"{group}.{name[:40]}: needs a name of 1 to {MOST_NAME} letters, not None")
                tables[group][name] = _over(tables[group].get(name, {}), _table(entry, f"{group}.{name}"))
        catalogue = Catalogue.model_validate(tables)
        for name, weapon in catalogue.weapons.items():
            catalogue._check_weapon(f"weapons.{name}", weapon)
        for name, system in catalogue.systems.items():
            if (system.kind in ("funnels", "vehicle")) != (system.unit is not None):
                raise Refused(f"systems.{name}.unit: funnels and vehicles have one, and nothing else does")
            if system.kind in ("funnels", "timed") and not system.turns:
                raise Refused(f"systems.{name}.turns: must be 1 or more")
        return catalogue

    def _partner(self, where: str, typed: str) -> str:
        """The catalogue's spelling of a weapon that another switches to or combines with, if one is given."""
        name = named(self.weapons, typed)
        if typed and not name:
            raise Refused(f"{where}: there is no weapon named {typed[:40]!r}")
        if name and self.weapons[name].variable:
            raise Refused(f"{where}: {name} is variable, so it cannot switch or combine")
        return name

    def _check_weapon(self, where: str, weapon: WeaponPart) -> None:
        weapon.switches_to = self._partner(f"{where}.switches_to", weapon.switches_to)
        weapon.combines_with = self._partner(f"{where}.combines_with", weapon.combines_with)
        weapon.combines_into = self._partner(f"{where}.combines_into", weapon.combines_into)
        if bool(weapon.combines_with) != bool(weapon.combines_into):
            raise Refused(f"{where}.combines_into: goes together with combines_with")
        if weapon.variable + bool(weapon.switches_to) + bool(weapon.combines_with) > 1:
            raise Refused(f"{where}: may have only one of variable, switches_to and combines_with")
        if weapon.kind == "melee" and weapon.range != 1:
            raise Refused(f"{where}.range: a melee weapon's is 1")


def named(table: Mapping[str, T], typed: object) -> str:
    """The table's own spelling of a name, or nothing if it has no such entry."""
    return next((name for name in table if folded(name) == folded(typed)), "")


def _table(value: object, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refused(f"{where}: must be a table")
    return value


def _over(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    merged = dict(old)
    new = {re.sub("[ -]", "_", folded(key)): value for key, value in new.items()}
    if "unit" in old and folded(new.get("kind", "funnels")) not in ("funnels", "vehicle"):
        # TOML cannot take a key away, so a system that no longer sends anything out drops its unit.
        merged["unit"] = None
    for key, value in new.items():
        merged[key] = _over(old.get(key) or {}, value) if isinstance(value, dict) and key == "unit" else value
    return merged


STANDARD = Catalogue.model_validate(tomllib.loads(TEXT))
