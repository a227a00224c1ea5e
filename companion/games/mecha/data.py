"""The game's data files, and the names of its components and cards."""

from typing import Literal, NamedTuple

from companion.core.datafile import DataFile, HouseRules
from companion.core.rulings import Record

COMPONENTS = {
    "boiler": "Boiler",
    "damage_a": "Weapon A damage",
    "range_a": "Weapon A range",
    "damage_b": "Weapon B damage",
    "range_b": "Weapon B range",
    "accuracy": "Sensor accuracy",
    "sensor_range": "Sensor range",
    "speed": "Speed",
    "mobility": "Mobility type",
    "protection": "Protection",
    "resistance": "Resistance",
    "remote": "Remote control",
    "seat": "Seat",
}
MOUNTS = {"a": ("damage_a", "range_a"), "b": ("damage_b", "range_b"), "sensor": ("accuracy", "sensor_range")}
"""The things that have an arc, and the components that make up each."""
WEAPONS = ("a", "b")
ARMOUR = ("protection", "resistance")
POWERED = (*(kind for kinds in MOUNTS.values() for kind in kinds), "speed", "mobility")
MOBILITY = ("Wheels", "Half-track", "Tracks", "Legs", "Strong legs", "Jump jets", "Jets", "Hover jets")
AIMS = ("Ahead", "Ahead left", "Back left", "Back", "Back right", "Ahead right")
"""The outer locations, in the order of directions from the bot's facing."""
CELLS, CENTRE_CELLS, LOCATIONS, BOILER_POWERS, SCIENTIST_POINTS = 48, 6, 7, 4, 7
MOST = dict.fromkeys(COMPONENTS, 8) | {"boiler": 10, "remote": 12, "seat": 1}
MOST |= dict.fromkeys(("mobility", *ARMOUR), 7)
"""The most of each component that a bot may have."""
MOST_MONEY = 500


class Part(NamedTuple):
    """A component that is off a bot. Its owner says which of `fits_as` it is when they fit it."""

    name: str
    does: str
    fits_as: tuple[str, ...]

    @property
    def needs_power(self) -> bool:
        return self.fits_as[0] in POWERED


PARTS = {
    "damage": Part("Damage", "Hits harder", ("damage_a", "damage_b")),
    "boiler": Part("Boiler", f"Powers {BOILER_POWERS} counters", ("boiler",)),
    "armour": Part("Armour", "Takes 1 off every hit", ARMOUR),
    "speed": Part("Speed", "1 more move point", ("speed",)),
    "range": Part("Range", "Shoots further", ("range_a", "range_b")),
    "seat": Part("Seat", "Lets the scientist ride", ("seat",)),
    "sensor": Part("Sensor", "Senses further", ("sensor_range", "accuracy")),
    "mobility": Part("Mobility", "Crosses more ground", ("mobility",)),
    "remote": Part("Remote", "Control from 1 hex further", ("remote",)),
    "spare": Part("Spare", "Fits as anything", tuple(COMPONENTS)),
}
WARES = tuple(part for part in PARTS if part != "spare")
"""The nine kinds that shops make. Spares come only from games saved before parts had names."""


def part_of(kind: str) -> str:
    return next(part for part in WARES if kind in PARTS[part].fits_as)


Attack = Literal["shoot", "pursue", "flee", "killer"]
Order = Literal["me", "target", "hold", "home"]
ATTACKS: dict[Attack, tuple[str, str]] = {
    "shoot": ("Shoot", "Fires, and moves by Active"),
    "pursue": ("Pursue", "Closes to weapon range"),
    "flee": ("Flee", "Runs, and fires if it can"),
    "killer": ("Killer", "Fires only at scientists"),
}
ORDERS: dict[Order, tuple[str, str]] = {
    "me": ("Follow Me", "Goes to its scientist"),
    "target": ("Follow Target", "Goes to a marked enemy"),
    "hold": ("Take and Hold", "Goes to a marked hex"),
    "home": ("Return Home", "Goes to its lab"),
}


class House(Record):
    """Each game stores the numbers that it began with."""

    armour_struck_on: int
    aim_beats_armour: int
    repair: int
    squash_cost: int
    squash_damage: int
    jump_cost: int
    climb_cost: int
    money: int
    start_gap: int
    quiet_rounds: int
    last_round: int
    price_damage: int
    price_boiler: int
    price_armour: int
    price_speed: int
    price_range: int
    price_seat: int
    price_sensor: int
    price_mobility: int
    price_remote: int
    resale_percent: int
    fit_cost: int
    salvage_every: int
    shaken_loose: int
    shop_most: int
    bank_start: int
    bank_most: int

    def price(self, part: str) -> int:
        """A spare can be anything, so it is priced as the dearest."""
        return int(getattr(self, f"price_{part}")) if part in WARES else max(map(self.price, WARES))

    def resale(self, part: str) -> int:
        return self.price(part) * self.resale_percent // 100


FILE = DataFile("companion.games.mecha", "mecha.toml", "designs.toml", "maps.toml")
why = FILE.why
RULES = FILE.rules
HOUSE_RULES = HouseRules(House, FILE)
