"""The builder: a frame has slots for its parts, and points for Melee and Ranged."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any

from companion.core.datafile import DataFile
from companion.core.designs import Builder, Design, Dial, Figure, Figures, Panel
from companion.core.players import Identity
from companion.core.rulings import Refused
from companion.core.words import counted
from companion.games.buildfight.data import PACKAGE
from companion.games.buildfight.part_notes import frame_note, load_of, shield_note, system_note, weapon_note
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
        load = 0 if on_shield else load_of(parts, part)
        weapons.append(weapon_of(parts, name, pieces=[n], on_shield=on_shield, load=load))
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


Notes = Callable[[str, int | None], str]
"""What a part costs and does, given its name and the slots that are free for it."""


def _missing(
    table: Mapping[str, Any], figures: Figures, keys: Sequence[str], may_be_none: bool = True
) -> str:
    """The fault, if a dial names a part that is not there."""
    known = {NONE: None, **table} if may_be_none else table
    gone = (figures[key] for key in keys if figures[key] not in known and not named(known, figures[key]))
    return next((f"There is no part named {name}" for name in gone), "")


def _pick(figures: Figures, key: str, notes: Mapping[Any, str]) -> Dial:
    listed: dict[Figure, str] = dict(notes)
    if figures[key] not in notes and not named(notes, figures[key]):
        listed[figures[key]] = "Not among the parts"
    return Dial(key, key.replace("_", " ").capitalize(), tuple(listed), notes=listed)


def _carried(figures: Figures, key: str, names: Iterable[str], note: Notes, room: int | None) -> Dial:
    """A dial for a part that takes slots. The one that is fitted is never said to be over."""
    notes = {name: note(name, None if name == figures[key] else room) for name in names}
    return _pick(figures, key, {NONE: "Takes no slots"} | notes)


def _offered(parts: Catalogue) -> dict[str, WeaponPart]:
    return {name: weapon for name, weapon in parts.weapons.items() if not weapon.form_only}


def _weapon_dials(parts: Catalogue, figures: Figures, suit: Suit | None) -> Iterator[Dial]:
    turns, offered = suit.preparation if suit else 2, _offered(parts)

    @cache
    def note(on_shield: bool, name: str, room: int | None) -> str:
        return weapon_note(parts, offered[name], room, turns, on_shield)

    for n, key in enumerate(WEAPONS, 1):
        held = sum(weapon.load for weapon in suit.weapons if weapon.pieces == [n]) if suit else 0
        room = suit.slots - suit.load + held if suit else None
        on_shield = n == figures["shield_weapon"] and figures[SHIELDS[0]] != NONE
        yield _carried(figures, key, offered, partial(note, on_shield), room)


def _gear_dials(
    figures: Figures, keys: Sequence[str], table: Mapping[str, Any], note: Notes, suit: Suit | None
) -> Iterator[Dial]:
    note = cache(note)
    for key in keys:
        held = table[name].slots if (name := named(table, figures[key])) else 0
        yield _carried(figures, key, table, note, suit.slots - suit.load + held if suit else None)


def _mount(figures: Figures) -> Dial:
    notes: dict[Figure, str] = {0: "No weapon is on the shield"}
    notes |= {n: f"{figures[key]}\nNo slots, but lost with the shield" for n, key in enumerate(WEAPONS, 1)}
    return Dial("shield_weapon", "On shield 1", range(6), lambda n: f"Weapon {n}" if n else "Nothing", notes)


def _missing_parts(parts: Catalogue, figures: Figures) -> tuple[str, ...]:
    """The faults of the body, the weapons, the shields and the systems."""
    return (
        _missing(parts.frames, figures, ["frame"], may_be_none=False)
        or _missing(parts.classes, figures, ["class"], may_be_none=False),
        _missing(_offered(parts), figures, WEAPONS),
        _missing(parts.shields, figures, SHIELDS),
        _missing(parts.systems, figures, SYSTEMS),
    )


def panels(parts: Catalogue, figures: Figures) -> tuple[Panel, ...]:
    no_body, no_weapon, no_shield, no_system = _missing_parts(parts, figures)
    suit = None if no_body else suit_of(parts, figures, Identity(seat=0, tag=0, name="", colour="", team=""))
    points = slots = overspent = overloaded = ""
    if suit:
        most, spent = parts.frames[named(parts.frames, figures["frame"])].skill, suit.melee + suit.ranged
        points, slots = f"{spent} of {most}", f"{suit.load} of {suit.slots} slots"
        overspent = f"Melee and Ranged may total {most}" if spent > most else ""
        overloaded = f"The frame carries only {counted(suit.slots, 'slot')}" if suit.load > suit.slots else ""
        if figures["shield_weapon"] and not any(weapon.on_shield for weapon in suit.weapons):
            no_shield = no_shield or "A shield weapon needs that weapon and shield 1"
        if sum(system.kind == "transform" for system in suit.systems) > 1:
            no_system = no_system or "A suit has only one other form"
    body = (
        _pick(figures, "frame", {name: frame_note(frame) for name, frame in parts.frames.items()}),
        _pick(figures, "class", {name: kind.note or name for name, kind in parts.classes.items()}),
    )
    skills = tuple(Dial(key, key.capitalize(), range(11)) for key in ("melee", "ranged"))
    shields = _gear_dials(
        figures, SHIELDS, parts.shields, lambda name, room: shield_note(parts.shields[name], room), suit
    )
    systems = _gear_dials(
        figures, SYSTEMS, parts.systems, lambda name, room: system_note(name, parts.systems[name], room), suit
    )
    return (
        Panel("Body", body, "Body", slots, no_body),
        Panel("Skill, added to each attack roll", skills, "Body", points, overspent),
        Panel(
            "Weapons", tuple(_weapon_dials(parts, figures, suit)), "Weapons", slots, no_weapon or overloaded
        ),
        Panel("Shields", (*shields, _mount(figures)), "Shields", slots, no_shield),
        Panel("Systems", tuple(systems), "Systems", slots, no_system),
    )


def require_buildable(parts: Catalogue, name: str, figures: Figures, budgets: bool) -> None:
    """Raises Refused if a design names a part that is not there, or with `budgets` is illegal in any way."""
    if budgets:
        builder(parts).require_legal(name, figures)
    elif fault := next(filter(None, _missing_parts(parts, figures)), ""):
        raise Refused(f"{name} is not legal. {fault}.")


def describe(figures: Figures) -> list[str]:
    lists = (
        ", ".join(str(figures[key]) for key in keys if figures[key] != NONE)
        for keys in (WEAPONS, SHIELDS, SYSTEMS)
    )
    body = f"{figures['frame']} frame, {figures['class']} class"
    return [body, f"Melee {figures['melee']}, Ranged {figures['ranged']}", *filter(None, lists)]


def builder(parts: Catalogue) -> Builder:
    return Builder(BLANK, partial(panels, parts), describe)
