"""A bot's sheet for printing, with what each level, weapon, gift and fault comes to."""

from collections.abc import Iterator

from companion.core.plane.geometry import INCH_MM
from companion.core.views import Sheet, Stat, Track
from companion.games.bots.bot import Bot
from companion.games.bots.damage import weapon_name
from companion.games.bots.data import FAULTS, GIFTS, TERRIBLE, level_name
from companion.games.bots.sheet import sheet_of
from companion.games.bots.state import State

EFFECTS = {
    "Flamethrower": "and again each round until it goes out",
    "Electroshock": "past armour",
    "Glue gun": "clogs a side's weapons",
}


def printed_sheet(state: State) -> Sheet:
    bot = state.bots[0]
    ammunition = (
        Track("", weapon_name(bot, index), shots, 0, "inside", "Shots fired")
        for index in range(len(bot.build.weapons))
        if (shots := bot.ammo(index))
    )
    return Sheet((*sheet_of(state, bot).tracks, *ammunition), tuple(_stats(state, bot)))


def _stats(state: State, bot: Bot) -> Iterator[Stat]:
    build = bot.build
    turns = [f"{state.house.rotation_deg[level - 1]:g}°" for level in range(build.rotation, TERRIBLE - 1, -1)]
    damaged = f". With Steering damage: {', '.join(turns[1:])}" if turns[1:] else ""
    yield Stat("Rotation", f"{level_name(build.rotation)}, {turns[0]} each way{damaged}")
    change = ", changing by 1 in a turn" if state.paced else ""
    yield Stat("Speed", f"{level_name(build.speed)}, up to {state.table.length(bot.speed_mm)}{change}")
    yield Stat("Accuracy", f"{level_name(build.accuracy)} ({build.accuracy})")
    yield Stat("Armour", ", ".join(f"{side} {points}" for side, points in build.armour.items()))
    for index, weapon in enumerate(build.weapons):
        profile = weapon.profile
        parts = [
            f"Fires to the {weapon.side}",
            "" if weapon.launches else f"range {state.table.length(build.range_in(index) * INCH_MM)}",
            f"flies {state.table.length(profile.speed * INCH_MM)} a round" if profile.speed else "",
            f"{weapon.points} damage" if weapon.points else "",
            EFFECTS.get(weapon.kind, ""),
            f"{profile.ammo} shots" if profile.ammo else "",
        ]
        yield Stat(weapon_name(bot, index), ", ".join(filter(None, parts)))
    if build.gift and build.fault:
        yield Stat("Gift", f"{build.gift}. {GIFTS[build.gift]}")
        yield Stat("Fault", f"{build.fault}. {FAULTS[build.fault]}")
