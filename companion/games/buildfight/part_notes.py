"""What a part costs and does, in two short lines, for whoever is choosing it."""

from companion.core.words import counted
from companion.games.buildfight.data import COMBINE_GP, CORE_HP, SWITCH_GP
from companion.games.buildfight.parts import STANDARD, Catalogue, Frame, ShieldPart, SystemPart, WeaponPart

BONUSES = {
    "melee": "{:+d} Melee",
    "ranged": "{:+d} Ranged",
    "defense": "{:+d} Defense",
    "damage": "{:+d} damage",
    "extra_gp": "{:+d} GP a turn",
    "free_hexes": "{} free hexes a turn",
    "barrier": "soaks up {}",
    "cards": "starts with {} cards",
}
PERKS = {
    "": "",
    "throwing": "throws melee weapons",
    "overcharge": "a giant rifle fires a third turn",
    "core fighter": f"escapes with {CORE_HP} HP",
}
PREPARED = {"sniper": "sees through cover", "giant": "fires for 2, once a match", "nuclear": "one fireball"}


def joined(*parts: object) -> str:
    """Those of the parts that apply."""
    return ", ".join(str(part) for part in parts if part)


def _lines(first: str, second: str) -> str:
    return f"{first}\n{second[:1].upper()}{second[1:]}"


def _slots(load: int, room: int | None) -> str:
    """`room` is what the frame has free, if the part is being chosen for one."""
    over = 0 if room is None or not load else load - room
    return counted(load, "slot") + (f" ({over} over)" if over > 0 else "")


def frame_note(frame: Frame) -> str:
    body = f"{counted(frame.slots, 'slot')}, {frame.hp} HP, DR {frame.dr}, Defense {frame.defense}"
    jump = f"{frame.jump} GP a jump" if frame.jump else "no jump"
    return _lines(body, f"{frame.move} GP a hex, {jump}, {frame.skill} skill")


def load_of(parts: Catalogue, weapon: WeaponPart) -> int:
    """The slots that it takes. One that switches takes one more than its heavier form."""
    other = parts.weapons.get(weapon.switches_to)
    return max(weapon.slots, other.slots) + 1 if other else weapon.slots


def _attack(weapon: WeaponPart) -> str:
    return f"{weapon.damage} dmg, {'melee' if weapon.kind == 'melee' else f'range {weapon.range}'}"


def _form(parts: Catalogue, weapon: WeaponPart) -> str:
    if other := parts.weapons.get(weapon.switches_to):
        return f"{SWITCH_GP} GP switches it to {_attack(other)}"
    if whole := parts.weapons.get(weapon.combines_into):
        return f"with {weapon.combines_with}, {COMBINE_GP} GP: {_attack(whole)}"
    return "+2 damage or +2 to hit, as you pick" if weapon.variable else ""


def weapon_note(
    parts: Catalogue, weapon: WeaponPart, room: int | None = None, turns: int = 2, on_shield: bool = False
) -> str:
    """`turns` is how long the suit takes to prepare a shot."""
    cost = f"{_slots(0 if on_shield else load_of(parts, weapon), room)}, {weapon.gp} GP: {_attack(weapon)}"
    has_ammunition = weapon.uses and weapon.kind not in ("giant", "nuclear")
    form = _form(parts, weapon)
    rest = joined(
        weapon.kind in PREPARED and f"prepares {counted(turns, 'turn')}, {PREPARED[weapon.kind]}",
        has_ammunition and f"only {counted(weapon.uses, 'shot')}",
        weapon.accuracy and f"{weapon.accuracy:+d} to hit",
        form,
        not weapon.hand_held and "not hand-held",
        weapon.transformed and not form and "works transformed",
        weapon.core and "core fighter",
    )
    return _lines(cost, rest or ("rolls Melee" if weapon.kind == "melee" else "unlimited shots"))


def shield_note(shield: ShieldPart, room: int | None = None) -> str:
    return _lines(
        f"{_slots(shield.slots, room)}, {shield.gp} GP to raise", f"stops {shield.hp} damage in all"
    )


def _effects(system: SystemPart) -> str:
    unit = system.unit
    return joined(
        system.kind == "transform" and "transforms",
        unit and unit.kind == "shield" and "block sight and the way",
        unit and unit.damage and f"{unit.damage} dmg, range {unit.range}",
        *(text.format(getattr(system, key)) for key, text in BONUSES.items() if getattr(system, key)),
        PERKS[system.perk],
        system.kind in ("timed", "funnels") and counted(system.turns, "turn"),
    )


def system_note(name: str, system: SystemPart, room: int | None = None) -> str:
    """A shipped system's `note` tells its figures, so that note is dropped once they are changed."""
    unit, shipped = system.unit, STANDARD.systems.get(name)
    is_switched = system.kind in ("triggered", "timed")
    cost = joined(
        _slots(system.slots, room),
        "always on" if system.kind == "passive" else f"{system.gp} GP",
        system.kind != "passive" and system.uses and counted(system.uses, "use"),
        is_switched and system.delayed and "starts next turn",
        is_switched and system.toll and f"then {system.toll} GP or HP",
        system.kind == "funnels" and system.upkeep and f"then {system.upkeep} a turn",
        unit and system.kind == "funnels" and joined(f"{unit.hp} HP", unit.move and f"moves {unit.move}"),
    )
    if system == shipped and not (unit and unit.damage):
        return _lines(cost, system.note)
    own = "" if shipped and system.note == shipped.note else " ".join(system.note.split())
    return _lines(
        cost, joined(system.kind == "vehicle" and "a vehicle", _effects(system), own) or "does nothing"
    )
