"""A mecha's sheet for printing, with its reach, its armour and what each terrain costs it."""

from collections.abc import Iterator

from companion.core.views import Sheet, Stat
from companion.games.mecha.building import spell_cover
from companion.games.mecha.chassis import Cover
from companion.games.mecha.city import NAMES, bot_costs
from companion.games.mecha.data import AIMS, MOBILITY
from companion.games.mecha.sheet import sheet_of
from companion.games.mecha.state import Bot, State


def printed_sheet(state: State) -> Sheet:
    bot = state.bots[0]
    return Sheet(sheet_of(state, bot).tracks, tuple(_stats(state, bot)))


def _aimed(cover: Cover) -> str:
    is_aimed = cover.reach and cover.arc_deg < 360
    return spell_cover(cover) + (f", aimed {AIMS[cover.aim].lower()}" if is_aimed else "")


def _stats(state: State, bot: Bot) -> Iterator[Stat]:
    chassis = bot.chassis
    mobility = chassis.working("mobility")
    drive = f"{MOBILITY[mobility]}, speed {chassis.working('speed')}"
    yield Stat("Move", f"{drive}, {chassis.straight} hexes straight on before each turn")
    costs, _ = bot_costs(mobility, chassis.heavy, state.house)
    for cost in sorted(set(costs.values())):
        yield Stat(
            f"Costs {cost} a hex",
            ", ".join(NAMES[letter] for letter in costs if costs[letter] == cost).capitalize(),
        )
    yield Stat("Weight", f"{'Heavy' if chassis.heavy else 'Light'}, {chassis.count} components")
    for mount, cover in chassis.weapons.items():
        yield Stat(f"Weapon {mount.upper()}", f"Damage {chassis.damage(mount)}, {_aimed(cover)}")
    yield Stat("Sensor", f"Accuracy {chassis.working('accuracy')}, {_aimed(chassis.sensor)}")
    yield Stat("Armour", f"Protection {chassis.left('protection')}, Resistance {chassis.left('resistance')}")
    yield Stat(
        "Control", f"Remote range {chassis.left('remote')}, {'a' if chassis.left('seat') else 'no'} seat"
    )
    scientist = bot.scientist
    yield Stat("Scientist", f"Speed {scientist.full_speed}, Carry {scientist.full_carry}, ${scientist.money}")
