"""The game's fixed figures, its terrain, its cards and the wording of its rules."""

from typing import Literal

from companion.core.datafile import DataFile, HouseRules
from companion.core.dice import plain
from companion.core.hexes.boards import Atlas, HexMap, Rows, Terrain
from companion.core.rulings import Record, Refused, Why

PACKAGE = "companion.games.buildfight"
D10, D12, D20 = map(plain, (10, 12, 20))
TURN_GP, HAND_LIMIT = 10, 3
WATER_GP, WATER_DEFENSE, TURNING_GP, LEAP_HEXES = 3, 3, 4, 5
SWITCH_GP, COMBINE_GP, HOLD_GP, DOCK_GP, OBJECT_GP = 4, 5, 4, 4, 3
TERRAIN_DEFENSE, CLASH_DAMAGE, WALL_DAMAGE, FIREBALL_DAMAGE, CORE_HP = 8, 5, 5, 4, 6

OPEN, WATER, RED, ORANGE, BLADE, GUN, CANNON, EXPLOSIVE = ".", "W", "R", "O", "S", "G", "C", "X"
WALLS = ("", RED, ORANGE)
"""Off the map is no letter at all."""
BLASTS = {ORANGE: (4, 1), EXPLOSIVE: (8, 2)}
"""Damage and radius."""
OBJECTS = {BLADE: "Heavy sword", GUN: "Medium rifle", CANNON: "Heavy rifle"}


class House(Record):
    quiet_rounds: int
    common_copies: int
    rare_copies: int
    bluffs: Literal["off", "on", "phones"] = "off"
    fireball_radius: int
    fireball_growth: int
    beam_cone_deg: int


class Card(Record):
    name: str
    text: str
    rare: bool = False


def _check(rows: Rows) -> None:
    if sum(letter not in WALLS for row in rows for letter in row) < 2:
        raise Refused("rows: there is no room for two suits to stand")


_FILE = DataFile(PACKAGE, "buildfight.toml")
why = _FILE.why
HOUSE_RULES = HouseRules(House, _FILE)
CARDS: dict[str, Card] = {key: Card(**table) for key, table in _FILE.data["cards"].items()}
RULES = (*_FILE.rules, *(Why(title=card.name, rule=card.text) for card in CARDS.values()))
ATLAS = Atlas(
    terrains=(
        Terrain(OPEN, "Open", "#d9dde3", about="The suit's own cost to cross"),
        Terrain(WATER, "Water", "#4f9cf7", "waves", f"At least {WATER_GP} GP a hex, unless aquatic"),
        Terrain(RED, "Solid", "#f0554b", "cross", "Blocks movement and sight", hides=True),
        Terrain(
            ORANGE, "Breakable", "#f2923d", "slash", "Blocks both, until an attack bursts it", hides=True
        ),
        Terrain(BLADE, "Melee object", "#f2cd3d", "wedge", f"A heavy sword, for {OBJECT_GP} GP more"),
        Terrain(GUN, "Gun", "#f2cd3d", "plus", f"A medium rifle, for {OBJECT_GP} GP more"),
        Terrain(CANNON, "One-shot gun", "#f2cd3d", "square", f"A heavy rifle, for {OBJECT_GP} GP more"),
        Terrain(
            EXPLOSIVE,
            "Explosive",
            "#f2cd3d",
            "diamond",
            "If hit, {} damage within {} hexes".format(*BLASTS[EXPLOSIVE]),
        ),
    ),
    maps=tuple(HexMap(name, tuple(rows)) for name, rows in _FILE.data["maps"].items()),
    check=_check,
    small_maps=tuple(HexMap(name, tuple(rows)) for name, rows in _FILE.data["small_maps"].items()),
)
