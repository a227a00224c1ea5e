"""The game's data files, and the names of its components and cards."""

from typing import Literal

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


FILE = DataFile("companion.games.mecha", "mecha.toml", "designs.toml", "maps.toml")
why = FILE.why
RULES = FILE.rules
HOUSE_RULES = HouseRules(House, FILE)
