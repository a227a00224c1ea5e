"""The dials with which players make and change parts, and how those stand for entries in the parts file."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pydantic import BaseModel

from companion.core.designs import Design, Dial, Figure, Figures, Panel, PartKind
from companion.core.words import yes_no
from companion.games.buildfight.data import COMBINE_GP, SWITCH_GP
from companion.games.buildfight.part_notes import frame_note, shield_note, system_note, weapon_note
from companion.games.buildfight.parts import (
    STANDARD,
    Catalogue,
    Frame,
    ShieldPart,
    SystemPart,
    UnitPart,
    WeaponPart,
)

UNIT = "unit_"
ITSELF = ""
"""As the weapon to combine with: a second of the same."""
WEAPON_KINDS = {
    "melee": "Next hex; rolls Melee",
    "ranged": "Rolls Ranged",
    "sniper": "Prepared; sees through cover",
    "giant": "Prepared; fires for 2 turns",
    "nuclear": "Prepared; one fireball",
}
FORMS = {
    "single": "One form",
    "variable": "+2 damage or +2 to hit",
    "switches": f"To another weapon, {SWITCH_GP} GP",
    "combines": f"With a second weapon, {COMBINE_GP} GP",
}
SYSTEM_KINDS = {
    "passive": "Always on",
    "triggered": "On until its next turn",
    "timed": "On for some turns",
    "transform": "On while transformed",
    "funnels": "Sent out for some turns",
    "vehicle": "Sent out until it docks",
}
FUNNEL_KINDS = {
    "standard": "Fly and shoot",
    "heavy": "Fly and shoot",
    "shield": "Block sight and the way",
    "orbiting": "Stay with the suit",
    "fangs": "Fly and strike",
}
PERKS = {
    "": "No perk",
    "throwing": "Throws melee weapons",
    "overcharge": "A giant rifle fires a third turn",
    "core fighter": "Escapes at 0 HP",
}
NEW_UNIT = UnitPart(hp=5, defense=13, move=5, accuracy=3, range=4, damage=5)
signed = "{:+d}".format


def _step(
    model: type[BaseModel], key: str, label: str, spell: Callable[[Any], str] = str, prefix: str = ""
) -> Dial:
    """A dial over the values that the parts file allows for a key."""
    field = model.model_fields[key]
    if field.annotation is bool:
        return Dial(prefix + key, label, range(2), yes_no)
    least = next(limit.ge for limit in field.metadata if hasattr(limit, "ge"))
    most = next(limit.le for limit in field.metadata if hasattr(limit, "le"))
    return Dial(prefix + key, label, range(least, most + 1), signed if least < 0 else spell)


def _listed(key: str, label: str, notes: Mapping[Any, str]) -> Dial:
    return Dial(key, label, tuple(notes), lambda value: str(value).capitalize() or "None", notes)


def _or(zero: str) -> Callable[[int], str]:
    return lambda number: str(number or zero)


def _figures(part: BaseModel) -> dict[str, Figure]:
    values = part.model_dump(exclude={"unit"})
    return {key: int(value) if isinstance(value, bool) else value for key, value in values.items()}


def _entry(model: type[BaseModel], figures: Figures) -> dict[str, Any]:
    fields = {key: field for key, field in model.model_fields.items() if key in figures}
    return {key: bool(figures[key]) if f.annotation is bool else figures[key] for key, f in fields.items()}


def _frame_panels(_: Figures) -> tuple[Panel, ...]:
    of = partial(_step, Frame)
    body = (of("hp", "HP"), of("dr", "DR"), of("defense", "Defense"))
    means = (
        of("move", "GP a hex"),
        of("jump", "GP a jump", _or("Cannot")),
        of("slots", "Slots"),
        of("skill", "Skill points"),
    )
    return Panel("Body", body), Panel("Moving and carrying", means)


def _shield_panels(_: Figures) -> tuple[Panel, ...]:
    of = partial(_step, ShieldPart)
    return (Panel("Shield", (of("hp", "HP"), of("gp", "GP to raise"), of("slots", "Slots"))),)


def _weapon_figures(name: str, weapon: WeaponPart) -> dict[str, Figure]:
    forms = {"variable": weapon.variable, "switches": weapon.switches_to, "combines": weapon.combines_with}
    return _figures(weapon) | {
        "form": next((form for form, has in forms.items() if has), "single"),
        "switches_to": weapon.switches_to or "Sword",
        "combines_with": ITSELF if weapon.combines_with == name else weapon.combines_with,
        "combines_into": weapon.combines_into or "Heavy rifle",
    }


def _weapon_entry(name: str, figures: Figures) -> dict[str, Any]:
    form = figures["form"]
    return _entry(WeaponPart, figures) | {
        "range": 1 if figures["kind"] == "melee" else figures["range"],
        "variable": form == "variable",
        "switches_to": figures["switches_to"] if form == "switches" else "",
        "combines_with": (figures["combines_with"] or name) if form == "combines" else "",
        "combines_into": figures["combines_into"] if form == "combines" else "",
    }


def _weapon_panels(parts: Catalogue, figures: Figures) -> tuple[Panel, ...]:
    of = partial(_step, WeaponPart)
    attack = [_listed("kind", "Kind", WEAPON_KINDS), of("damage", "Damage")]
    attack += [] if figures["kind"] == "melee" else [of("range", "Range")]
    attack += [of("gp", "GP an attack"), of("accuracy", "To hit")]
    carrying = [of("slots", "Slots")]
    if figures["kind"] not in ("giant", "nuclear"):
        carrying.append(of("uses", "Shots", _or("Any")))
        carrying += [of("disposable", "A card reloads it")] if figures["uses"] else []
    carrying += [
        of("hand_held", "Hand-held"),
        of("transformed", "Use transformed"),
        of("core", "On core fighter"),
    ]
    partners: dict[Figure, str] = {
        name: weapon_note(parts, weapon).partition("\n")[0]
        for name, weapon in parts.weapons.items()
        if not weapon.variable
    }
    forms = [_listed("form", "Form", FORMS)]
    if figures["form"] == "switches":
        forms.append(Dial("switches_to", "To", tuple(partners), notes=partners))
    if figures["form"] == "combines":
        mates = {ITSELF: "Two of this weapon"} | partners
        forms.append(Dial("combines_with", "With", tuple(mates), lambda name: name or "Its twin", mates))
        forms.append(Dial("combines_into", "Into", tuple(partners), notes=partners))
    return (
        Panel("Attack", tuple(attack), "Figures"),
        Panel("Carrying", tuple(carrying), "Figures"),
        Panel("Changing form", tuple(forms), "Forms"),
        Panel("In the builder", (of("form_only", "Only as a form"),), "Forms"),
    )


def _system_figures(_: str, system: SystemPart) -> dict[str, Figure]:
    unit = {UNIT + key: value for key, value in _figures(system.unit or NEW_UNIT).items()}
    runs_out = system.kind in ("timed", "funnels")
    return _figures(system) | unit | {"turns": system.turns if runs_out else system.turns or 3}


def _system_entry(_: str, figures: Figures) -> dict[str, Any]:
    kind = figures["kind"]
    unit = {key.removeprefix(UNIT): value for key, value in figures.items() if key.startswith(UNIT)}
    return _entry(SystemPart, figures) | {
        "turns": figures["turns"] if kind in ("timed", "funnels") else 0,
        "unit": unit if kind in ("funnels", "vehicle") else None,
    }


def _unit_panels(kind: Figure) -> list[Panel]:
    of = partial(_step, UnitPart, prefix=UNIT)
    gun = (of("damage", "Damage"), of("range", "Range"), of("gp", "GP an attack"), of("accuracy", "To hit"))
    body = (
        _listed(f"{UNIT}kind", "Kind", FUNNEL_KINDS),
        of("hp", "HP"),
        of("defense", "Defense"),
        of("move", "Hexes a turn"),
    )
    return [*([Panel("Funnels", body, "Unit")] if kind == "funnels" else []), Panel("Attack", gun, "Unit")]


def _system_panels(figures: Figures) -> tuple[Panel, ...]:
    of, kind = partial(_step, SystemPart), figures["kind"]
    system = [_listed("kind", "Kind", SYSTEM_KINDS), of("slots", "Slots"), _listed("perk", "Perk", PERKS)]
    use = [of("cards", "Cards at the start")]
    if kind != "passive":
        use = [of("gp", "GP to start"), of("uses", "Uses", _or("Any"))]
    use += [Dial("turns", "Turns", range(1, 11))] if kind in ("timed", "funnels") else []
    use += [of("upkeep", "GP each later turn")] if kind == "funnels" else []
    if kind in ("triggered", "timed"):
        use += [of("delayed", "Starts next turn"), of("toll", "GP or HP after")]
    adds = (of("melee", "Melee"), of("ranged", "Ranged"), of("defense", "Defense"), of("damage", "Damage"))
    gives = (of("extra_gp", "Extra GP"), of("free_hexes", "Free hexes"), of("barrier", "Damage soaked"))
    return (
        Panel("System", tuple(system), "System"),
        Panel("Use", tuple(use), "System"),
        Panel("While on, it adds", adds, "Effects"),
        Panel("And each turn", gives, "Effects"),
        *(_unit_panels(kind) if kind in ("funnels", "vehicle") else []),
    )


def kinds(parts: Catalogue) -> tuple[PartKind, ...]:
    def kind(
        table: str,
        blank: BaseModel,
        panels: Callable[[Figures], tuple[Panel, ...]],
        note: Callable[[str, Any], str],
        figures: Callable[[str, Any], Figures] = lambda _, part: _figures(part),
        entry: Callable[[str, Figures], dict[str, Any]] | None = None,
    ) -> PartKind:
        model = type(blank)
        found: dict[str, BaseModel] = getattr(parts, table)
        return PartKind(
            table=table,
            noun=table.removesuffix("s"),
            parts=tuple(Design(name, figures(name, part), note(name, part)) for name, part in found.items()),
            shipped={name: part == found[name] for name, part in getattr(STANDARD, table).items()},
            blank=figures("", blank),
            panels=panels,
            entry=entry or (lambda _, chosen: _entry(model, chosen)),
            unsaid={
                key: field.default for key, field in model.model_fields.items() if not field.is_required()
            },
        )

    return (
        kind(
            "weapons",
            WeaponPart(damage=7, range=7, gp=4, slots=2),
            partial(_weapon_panels, parts),
            lambda _, weapon: weapon_note(parts, weapon),
            _weapon_figures,
            _weapon_entry,
        ),
        kind("frames", STANDARD.frames["Medium"], _frame_panels, lambda _, frame: frame_note(frame)),
        kind("shields", STANDARD.shields["Buckler"], _shield_panels, lambda _, shield: shield_note(shield)),
        kind("systems", SystemPart(slots=1), _system_panels, system_note, _system_figures, _system_entry),
    )
