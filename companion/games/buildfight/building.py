"""The builder: a frame has slots for its parts, and points for Melee and Ranged."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from companion.core.datafile import DataFile
from companion.core.designs import Builder, Design, Dial, Figure, Figures, Panel
from companion.core.players import Identity
from companion.core.words import counted
from companion.games.buildfight.data import PACKAGE
from companion.games.buildfight.parts import (
    NONE,
    Bonuses,
    Catalogue,
    SystemPart,
    SystemStats,
    WeaponPart,
    WeaponStats,
    named,
)
from companion.games.buildfight.suit import Shield, Suit, System, Weapon

WEAPONS, SHIELDS, SYSTEMS = (
    tuple(f"{group}_{n + 1}" for n in range(count))
    for group, count in (("weapon", 5), ("shield", 2), ("system", 4))
)


def figures_of(design: Mapping[str, Any]) -> dict[str, Figure]:
    figures: dict[str, Figure] = {"frame": design["frame"], "class": design.get("class", "Standard")}
    figures |= {key: design.get(key, 0) for key in ("melee", "ranged", "shield_weapon")}
    for group, keys in (("weapons", WEAPONS), ("shields", SHIELDS), ("systems", SYSTEMS)):
        figures |= dict(zip(keys, [*design.get(group, ()), *[NONE] * len(keys)], strict=False))
    return figures


BLANK = figures_of({"frame": "Medium", "melee": 3, "ranged": 3, "weapons": ["Medium rifle", "Sword"]})
DESIGNS = tuple(
    Design(name, figures_of(design), design["summary"])
    for name, design in DataFile(PACKAGE, "designs.toml").data.items()
)


def weapon_of(
    parts: Catalogue,
    name: str,
    pieces: Sequence[int] = (),
    *,
    on_shield: bool = False,
    stowed: bool = False,
    load: int = 0,
) -> Weapon:
    stats = parts.weapons[name].model_dump(include=set(WeaponStats.model_fields))
    if stats["kind"] in ("giant", "nuclear"):
        stats |= {"uses": 1, "disposable": False}
    return Weapon(name=name, pieces=list(pieces), on_shield=on_shield, stowed=stowed, load=load, **stats)


def _chosen(table: Mapping[str, Any], figures: Figures, keys: tuple[str, ...]) -> dict[int, str]:
    """The parts that exist, by their dials' numbers."""
    return {n: name for n, key in enumerate(keys, 1) if (name := named(table, figures[key]))}


def _weapons(parts: Catalogue, figures: Figures) -> list[Weapon]:
    chosen, weapons = _chosen(parts.weapons, figures, WEAPONS), [weapon_of(parts, "Unarmed", pieces=[0])]
    mounted = figures["shield_weapon"] if named(parts.shields, figures[SHIELDS[0]]) else 0
    single = {n for n, name in chosen.items() if not (parts.weapons[name].variable or n == mounted)}
    single -= {n for n, name in chosen.items() if parts.weapons[name].switches_to}
    for n, name in chosen.items():
        part, on_shield = parts.weapons[name], n == mounted
        load = max(part.slots, parts.weapons[part.switches_to].slots) + 1 if part.switches_to else part.slots
        weapons.append(weapon_of(parts, name, pieces=[n], on_shield=on_shield, load=0 if on_shield else load))
        if part.switches_to:
            weapons.append(weapon_of(parts, part.switches_to, pieces=[n], on_shield=on_shield, stowed=True))
        mate = next((m for m in sorted(single) if m != n and chosen[m] == part.combines_with), None)
        if mate and n in single:
            single -= {n, mate}
            weapons.append(weapon_of(parts, part.combines_into, pieces=[n, mate], stowed=True))
    return weapons


def _system(name: str, part: SystemPart) -> System:
    bonuses = part.model_dump(include=set(Bonuses.model_fields), exclude_defaults=True)
    return System(name=name, bonuses=bonuses, **part.model_dump(include=set(SystemStats.model_fields)))


def suit_of(parts: Catalogue, figures: Figures, identity: Identity) -> Suit:
    """Its frame and class must exist. Any other part that does not is left off."""
    frame = parts.frames[named(parts.frames, figures["frame"])]
    kind = parts.classes[named(parts.classes, figures["class"])]
    shields, systems = _chosen(parts.shields, figures, SHIELDS), _chosen(parts.systems, figures, SYSTEMS)
    return Suit(
        **frame.model_dump(include={"hp", "dr", "jump", "slots"}),
        defense=max(frame.defense + kind.defense, 0),
        move=max(frame.move + kind.move, 1),
        melee=int(figures["melee"]),
        ranged=int(figures["ranged"]),
        aquatic=kind.aquatic,
        mach_class=kind.mach,
        preparation=1 if kind.quick else 2,
        weapons=_weapons(parts, figures),
        shields=[Shield(name=name, **parts.shields[name].model_dump()) for name in shields.values()],
        systems=[_system(name, parts.systems[name]) for name in systems.values()],
        **identity,
    )


def _weapon_note(weapon: WeaponPart) -> str:
    reach = "melee" if weapon.kind == "melee" else f"{weapon.range} hex"
    return f"{weapon.damage} dmg, {reach}, {weapon.gp} GP, {counted(weapon.slots, 'slot')}"


def _picks(figures: Figures, keys: tuple[str, ...], notes: Mapping[Any, str]) -> tuple[tuple[Dial, ...], str]:
    """Dials that pick from `notes`, and the fault if one names a part that is not there."""
    dials, fault = [], ""
    for key in keys:
        listed: dict[Figure, str] = dict(notes)
        if not named(notes, figures[key]):
            listed[figures[key]], fault = "Not in the parts file", f"There is no part named {figures[key]}"
        dials.append(Dial(key, key.replace("_", " ").capitalize(), tuple(listed), notes=listed))
    return tuple(dials), fault


def panels(parts: Catalogue, figures: Figures) -> tuple[Panel, ...]:
    empty = {NONE: "Nothing"}
    frames = {n: f"{f.hp} HP, DR {f.dr}, Def {f.defense}, {f.move} GP/hex" for n, f in parts.frames.items()}
    frame, no_frame = _picks(figures, ("frame",), frames)
    kind, no_class = _picks(figures, ("class",), {n: c.note or n for n, c in parts.classes.items()})
    weapons, no_weapon = _picks(
        figures, WEAPONS, empty | {n: _weapon_note(w) for n, w in parts.weapons.items() if not w.form_only}
    )
    shields, no_shield = _picks(
        figures,
        SHIELDS,
        empty | {n: f"{s.hp} HP, {s.gp} GP, {counted(s.slots, 'slot')}" for n, s in parts.shields.items()},
    )
    systems, no_system = _picks(
        figures, SYSTEMS, empty | {n: s.note or s.kind.capitalize() for n, s in parts.systems.items()}
    )
    skills = tuple(Dial(key, key.capitalize(), range(11)) for key in ("melee", "ranged"))
    mount = Dial("shield_weapon", "On shield 1", range(6), lambda n: f"Weapon {n}" if n else "Nothing")
    points = slots = overspent = overloaded = ""
    if not (no_frame or no_class):
        suit = suit_of(parts, figures, Identity(seat=0, tag=0, name="", colour="", team=""))
        most, spent = parts.frames[named(parts.frames, figures["frame"])].skill, suit.melee + suit.ranged
        points, slots = f"{spent} of {most}", f"{suit.load} of {suit.slots} slots"
        overspent = f"Melee and Ranged may total {most}" if spent > most else ""
        overloaded = f"The frame carries only {counted(suit.slots, 'slot')}" if suit.load > suit.slots else ""
        if figures["shield_weapon"] and not any(weapon.on_shield for weapon in suit.weapons):
            no_shield = no_shield or "A shield weapon needs that weapon and shield 1"
        if sum(system.kind == "transform" for system in suit.systems) > 1:
            no_system = no_system or "A suit has only one other form"
    return (
        Panel("Body", (*frame, *kind), "Body", fault=no_frame or no_class),
        Panel("Skill", skills, "Body", points, overspent),
        Panel("Weapons", weapons, "Arms", slots, no_weapon or overloaded),
        Panel("Shields", (*shields, mount), "Arms", slots, no_shield),
        Panel("Systems", systems, "Systems", slots, no_system),
    )


def describe(figures: Figures) -> list[str]:
    lists = (
        ", ".join(str(figures[key]) for key in keys if figures[key] != NONE)
        for keys in (WEAPONS, SHIELDS, SYSTEMS)
    )
    body = f"{figures['frame']} frame, {figures['class']} class"
    return [body, f"Melee {figures['melee']}, Ranged {figures['ranged']}", *filter(None, lists)]


def builder(parts: Catalogue) -> Builder:
    return Builder(BLANK, partial(panels, parts), describe)
