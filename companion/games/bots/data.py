"""The game's data file: house numbers, ready-made bots and the wording of its rules."""

import tomllib
from importlib.resources import files
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from companion.core.rulings import Record, Why

LADDER = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb")
TERRIBLE, FAIR, SUPERB = 1, 4, 7
Side = Literal["front", "left", "rear", "right"]
SIDES: dict[Side, int] = {"front": 0, "left": 90, "rear": 180, "right": 270}
"""Each side's bearing from the bot's heading."""


def _level(typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    if typed.strip().capitalize() not in LADDER:
        raise ValueError(f"{typed!r} is not on the ladder: {', '.join(LADDER)}")
    return LADDER.index(typed.strip().capitalize()) + 1


Level = Annotated[int, BeforeValidator(_level), Field(ge=TERRIBLE, le=SUPERB)]


def level_name(level: int) -> str:
    if level < TERRIBLE:
        return f"Terrible\N{MINUS SIGN}{TERRIBLE - level}"
    return LADDER[level - 1] if level <= SUPERB else f"Superb+{level - SUPERB}"


class House(Record):
    """Our own numbers. Each game stores the ones that it began with."""

    rotation_deg: tuple[float, ...]
    internal_boxes: int
    inch_allowance: float
    either_side_deg: float
    deploy_gap_in: float


class Weapon(Record):
    side: Side
    range: Level
    damage: Level


class Build(Record):
    name: str
    summary: str = ""
    rotation: Level
    speed: Level
    accuracy: Level
    armour: dict[Side, Level]
    weapons: tuple[Weapon, ...]

    def overspent(self) -> list[str]:
        """Each budget that this build exceeds. Levels trade one for one inside a group."""
        groups = [
            ("Attributes", self.rotation + self.speed + self.accuracy, 15),
            ("Armour", sum(self.armour.values()), 16),
            *(
                (f"Laser {'AB'[n]}", weapon.range + weapon.damage, 10)
                for n, weapon in enumerate(self.weapons)
            ),
        ]
        return [f"{name}: {spent - budget} over" for name, spent, budget in groups if spent > budget]


_DATA = tomllib.loads(files(__package__).joinpath("bots.toml").read_text(encoding="utf-8"))
HOUSE = House.model_validate(_DATA["house"])
BUILDS = {build.name: build for build in map(Build.model_validate, _DATA["design"])}


def why(rule: str, margin: str = "") -> Why:
    title, text = _DATA["rules"][rule]
    return Why(title=title, rule=text, margin=margin)
