"""A suit's sheet for printing, with every figure of its frame, weapons, shields and systems."""

from collections.abc import Iterator

from companion.core.views import Sheet, Stat, Track
from companion.core.words import counted
from companion.games.buildfight.aiming import MODE_BONUS, skill
from companion.games.buildfight.data import CORE_HP, LEAP_HEXES, TURN_GP, TURNING_GP, WATER_DEFENSE
from companion.games.buildfight.ground import defense, hexes
from companion.games.buildfight.part_notes import BONUSES, PERKS, joined
from companion.games.buildfight.state import State
from companion.games.buildfight.suit import UNARMED, Remote, Suit, System, Weapon

KINDS = {
    "passive": "Always on",
    "triggered": "{gp} GP, until its next turn",
    "timed": "{gp} GP, for {turns} turns",
    "transform": "{gp} GP to transform either way",
    "funnels": "{gp} GP to send out for {turns} turns",
    "vehicle": "{gp} GP to send out",
}


def printed_sheet(state: State) -> Sheet:
    suit = state.suits[0]
    return Sheet(tuple(_tracks(state, suit)), tuple(_stats(state, suit)))


def _stats(state: State, suit: Suit) -> Iterator[Stat]:
    yield Stat("Defense", joined(str(defense(state, suit)), suit.aquatic and f"+{WATER_DEFENSE} in water"))
    mach = suit.mach_class and f"Mach: a new facing costs {TURNING_GP} GP"
    yield Stat("Move", joined(f"{suit.move} GP a hex, of {TURN_GP} GP a turn", mach))
    yield Stat("Jump", f"{suit.jump} GP for {hexes(LEAP_HEXES)}" if suit.jump else "Cannot jump")
    yield Stat("Melee, Ranged", f"{skill(suit, melee=True):+d}, {skill(suit, melee=False):+d}")
    yield Stat("HP, DR", f"{suit.hp}, {suit.dr}")
    yield Stat("Slots", f"{suit.load} of {suit.slots}")
    for weapon in suit.weapons:
        yield Stat(weapon.name, _weapon(suit, weapon))
    for shield in suit.shields:
        yield Stat(shield.name, f"{shield.hp} HP, {shield.gp} GP to raise, {counted(shield.slots, 'slot')}")
    for number, system in enumerate(suit.systems):
        unit = next((remote for remote in state.remotes if remote.system == number), None)
        yield Stat(system.name, _system(state, system) + (f". {_unit(unit)}" if unit else ""))


def _weapon(suit: Suit, weapon: Weapon) -> str:
    return joined(
        f"{weapon.damage} damage",
        "melee" if weapon.kind == "melee" else f"range {weapon.range}",
        f"{weapon.gp} GP",
        weapon.slots and counted(weapon.slots, "slot"),
        weapon.accuracy and f"{weapon.accuracy:+d} to hit",
        weapon.uses and counted(weapon.uses, "use"),
        weapon.prepared and f"{weapon.kind}: {counted(suit.preparation, 'turn')} to prepare",
        weapon.variable and f"+{MODE_BONUS} damage or +{MODE_BONUS} to hit",
        weapon.stowed and ("by combining" if len(weapon.pieces) > 1 else "by switching"),
        weapon.on_shield and "on the shield",
        not weapon.hand_held and "not hand-held",
        weapon.transformed and any(each.kind == "transform" for each in suit.systems) and "works transformed",
        weapon.core and suit.perk("core fighter") and "works on the core fighter",
    )


def _system(state: State, system: System) -> str:
    perks = PERKS | {
        "core fighter": f"leaves {CORE_HP} HP, Defense {state.core_defense}, {state.core_move} GP a hex",
    }
    counted_above = system.kind == "passive" and system.bonuses.keys() & {"melee", "ranged", "defense"}
    return joined(
        KINDS[system.kind].format(gp=system.gp, turns=system.turns),
        system.delayed and "from the next turn",
        *(BONUSES[key].format(amount) for key, amount in system.bonuses.items()),
        counted_above and "counted above",
        perks[system.perk],
        system.upkeep and f"{system.upkeep} GP each later turn",
        system.toll and f"then {system.toll} GP or HP",
        system.uses and counted(system.uses, "use"),
        counted(system.slots, "slot"),
    )


def _unit(unit: Remote) -> str:
    """A vehicle moves, aims and is hit as its suit is."""
    stats = unit.stats
    own = () if unit.vehicle else (f"Defense {stats.defense}", stats.move and f"moves {hexes(stats.move)}")
    attack = (f"{stats.damage} damage", f"range {stats.range}", stats.gp and f"{stats.gp} GP")
    aim = not unit.vehicle and stats.damage and f"{stats.accuracy:+d} to hit"
    return joined(f"{unit.hp} HP", *own, *(attack if stats.damage else ()), aim)


def _tracks(state: State, suit: Suit) -> Iterator[Track]:
    rows = [("HP", suit.hp, ""), ("DR", suit.dr, "")]
    rows += [(shield.name, shield.hp, "HP") for shield in suit.shields]
    for number, weapon in enumerate(suit.weapons):
        if number != UNARMED and not weapon.stowed:
            rows.append((weapon.name, weapon.uses or 1, "Uses" if weapon.uses else "Lost"))
    for number, system in enumerate(suit.systems):
        unit_hp = next((remote.hp for remote in state.remotes if remote.system == number), 0)
        detail = "HP" if unit_hp else "Uses" if system.uses else "Lost"
        rows.append((system.name, unit_hp or system.uses or 1, detail))
    return (Track("", label, boxes, 0, "inside", detail) for label, boxes, detail in rows if boxes)
