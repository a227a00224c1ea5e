"""The game's data files: house numbers, weapons, gifts, faults and the wording of its rules."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from companion.core.datafile import DataFile, HouseRules
from companion.core.rulings import Record, Why

LADDER = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb")
TERRIBLE, FAIR, GOOD, GREAT, SUPERB = 1, 4, 5, 6, 7
Side = Literal["front", "left", "rear", "right"]
SIDES: dict[Side, int] = {"front": 0, "left": 90, "rear": 180, "right": 270}
"""Each side's bearing from the bot's heading."""
Variant = Literal["bots", "cars", "fleet"]
Kind = Literal["Laser", "Flamethrower", "Missile launcher", "Mine dropper", "Electroshock", "Glue gun"]
Gift = Literal["Ramming Gear", "Reverse", "Backup Steering", "Backup CPU", "Battery Pack", "Long Range"]
Fault = Literal["Bad Gyro", "Cheap CPU", "Dodgy Steering", "Poor Traction", "Bad Optics", "Flammable Armour"]
LONG_RANGE_IN = 3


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
    """Our own numbers. Each game stores the ones that it began with; the defaults serve games without."""

    rotation_deg: tuple[float, ...]
    internal_boxes: int
    inch_allowance: float
    either_side_deg: float
    deploy_gap_in: float
    launch_gap_in: float = 0.25
    token_mm: float = 26
    quiet_rounds: int = 0


class Profile(Record):
    short: str
    note: str
    range: int = 0
    damage: int = 0
    ammo: int | None = None
    speed: int = 0


class Weapon(Record):
    side: Side
    kind: Kind = "Laser"
    range: Level = GOOD
    damage: Level = GOOD
    """This and `range` count only for a laser."""

    @property
    def profile(self) -> Profile:
        return PROFILES[self.kind]

    @property
    def points(self) -> int:
        return self.damage if self.kind == "Laser" else self.profile.damage

    @property
    def launches(self) -> bool:
        return self.kind in ("Missile launcher", "Mine dropper")


class Build(Record):
    name: str = ""
    summary: str = ""
    rotation: Level
    speed: Level
    accuracy: Level
    armour: dict[Side, Level]
    weapons: tuple[Weapon, ...]
    gift: Gift | None = None
    fault: Fault | None = None
    long_range: int = 0
    """Which weapon has that gift."""

    def range_in(self, index: int) -> int:
        weapon = self.weapons[index]
        longer = self.gift == "Long Range" and self.long_range == index
        return (weapon.range if weapon.kind == "Laser" else weapon.profile.range) + LONG_RANGE_IN * longer


def _rules(file: DataFile) -> dict[str, Why]:
    """A variant drops a rule by leaving it empty."""
    entries = ((key, *entry) for key, entry in file.data["rules"].items() if entry)
    return {key: Why(title=title, rule=text.format(bot=file.data["bot"])) for key, title, text in entries}


_BOTS = DataFile("companion.games.bots", "bots.toml")
_CARS = DataFile("companion.games.bots", "bots.toml", "cars.toml")
_FLEET = DataFile("companion.games.bots", "bots.toml", "cars.toml", "fleet.toml")
_FILES: dict[Variant, DataFile] = {"bots": _BOTS, "cars": _CARS, "fleet": _FLEET}
RULES = {variant: _rules(file) for variant, file in _FILES.items()}
PROFILES: dict[str, Profile] = {kind: Profile(**table) for kind, table in _BOTS.data["weapon"].items()}
GIFTS: dict[str, str] = _BOTS.data["gift"]
FAULTS: dict[str, str] = _BOTS.data["fault"]
HOUSE_RULES = {variant: HouseRules(House, file) for variant, file in _FILES.items()}
BUILDS: dict[str, dict[str, Build]] = {
    variant: {design["name"]: Build.model_validate(design) for design in designs}
    for variant, designs in DataFile("companion.games.bots", "designs.toml").data.items()
}
