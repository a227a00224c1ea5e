"""The builder: levels trade one for one inside a group, and never between groups."""

from functools import cache, partial

from companion.core.designs import Builder, Design, Dial, Figure, Figures, Panel
from companion.games.bots.builder_notes import explained
from companion.games.bots.data import (
    BUILDS,
    FAIR,
    FAULTS,
    GIFTS,
    GOOD,
    LADDER,
    PROFILES,
    SIDES,
    Build,
    Variant,
    Weapon,
    level_name,
)

NONE, SLOTS = "None", "ab"
BUDGETS = {"Attributes": 3 * GOOD, "Armour": 4 * FAIR, "Weapon A": 2 * GOOD, "Weapon B": 2 * GOOD}
NEEDS_RAMS = ("Ramming Gear", "Bad Gyro")


def _numbered(level: str) -> str:
    return f"{level} {LADDER.index(level) + 1}"


def _pick(key: str, label: str, notes: dict[str, str]) -> Dial:
    return Dial(key, label, tuple(notes), notes={name: note for name, note in notes.items() if note})


ATTRIBUTES = tuple(
    Dial(key, key.capitalize(), LADDER, _numbered) for key in ("rotation", "speed", "accuracy")
)
ARMOUR = tuple(
    Dial(f"{side}_armour", side.capitalize(), LADDER, _numbered)
    for side in ("front", "left", "right", "rear")
)
WEAPONS = tuple(
    (
        _pick(f"weapon_{slot}", "Kind", {kind: profile.note for kind, profile in PROFILES.items()}),
        _pick(
            f"weapon_{slot}_side", "Mounted", {side.capitalize(): f"Fires to the {side}" for side in SIDES}
        ),
        Dial(f"weapon_{slot}_range", "Range", LADDER, _numbered),
        Dial(f"weapon_{slot}_damage", "Damage", LADDER, _numbered),
    )
    for slot in SLOTS
)
LONG_RANGE = _pick(
    "long_range_weapon",
    "For weapon",
    {"A": "The first reaches 3 in further", "B": "The second reaches 3 in further"},
)


def figures_of(build: Build) -> dict[str, Figure]:
    figures: dict[str, Figure] = {dial.key: level_name(getattr(build, dial.key)) for dial in ATTRIBUTES}
    figures |= {f"{side}_armour": level_name(points) for side, points in build.armour.items()}
    for dials, weapon in zip(WEAPONS, build.weapons, strict=True):
        values = weapon.kind, weapon.side.capitalize(), level_name(weapon.range), level_name(weapon.damage)
        figures |= {dial.key: value for dial, value in zip(dials, values, strict=True)}
    return figures | {
        "gift": build.gift or NONE,
        LONG_RANGE.key: "AB"[build.long_range],
        "fault": build.fault or NONE,
    }


def build_of(figures: Figures) -> Build:
    weapons = [
        {"kind": kind, "side": str(side).lower(), "range": reach, "damage": damage}
        for kind, side, reach, damage in ([figures[dial.key] for dial in dials] for dials in WEAPONS)
    ]
    return Build.model_validate(
        {dial.key: figures[dial.key] for dial in ATTRIBUTES}
        | {key: None if figures[key] == NONE else figures[key] for key in ("gift", "fault")}
        | {
            "armour": {side: figures[f"{side}_armour"] for side in SIDES},
            "weapons": weapons,
            "long_range": "AB".index(str(figures[LONG_RANGE.key])),
        }
    )


def _traded(title: str, dials: tuple[Dial, ...], page: str, spent: int) -> Panel:
    budget = BUDGETS[title]
    over = f"{title}: {spent - budget} over" if spent > budget else ""
    spare = f"{title}: {budget - spent} unspent" if spent < budget else ""
    return Panel(title, dials, page, f"{spent} of {budget}", over, spare)


@cache
def _trait_dials(variant: Variant) -> tuple[Dial, ...]:
    hidden = NEEDS_RAMS if variant == "fleet" else ()
    return tuple(
        _pick(
            key,
            key.capitalize(),
            {NONE: f"No {key}, and so no {other}"}
            | {name: note for name, note in table.items() if name not in hidden},
        )
        for key, other, table in (("gift", "fault", GIFTS), ("fault", "gift", FAULTS))
    )


def _traits(variant: Variant, build: Build) -> Panel:
    gift, fault = _trait_dials(variant)
    wrong = free = ""
    if bool(build.gift) != bool(build.fault):
        wrong = "A gift needs a fault" if build.gift else "A fault needs a gift"
    elif build.gift == "Long Range" and build.weapons[build.long_range].launches:
        wrong = "Long Range is not for missiles or mines"
    elif (build.gift, build.fault) == ("Backup CPU", "Cheap CPU"):
        free = "Backup CPU cancels this fault"
    elif build.fault == "Bad Optics" and all(weapon.launches for weapon in build.weapons):
        free = "Bad Optics costs these weapons nothing"
    dials = (gift, LONG_RANGE, fault) if build.gift == "Long Range" else (gift, fault)
    return Panel("Gift and fault", dials, "Body", "Both or none", fault=wrong, warning=free)


def panels(variant: Variant, figures: Figures) -> tuple[Panel, ...]:
    build = build_of(figures)
    weapons = [
        _traded(f"Weapon {slot}", dials, "Weapons", weapon.range + weapon.damage)
        if weapon.kind == "Laser"
        else Panel(f"Weapon {slot}", dials[:2], "Weapons", "No cost")
        for slot, dials, weapon in zip("AB", WEAPONS, build.weapons, strict=True)
    ]
    return (
        _traded("Attributes", ATTRIBUTES, "Body", build.rotation + build.speed + build.accuracy),
        _traded("Armour", ARMOUR, "Body", sum(build.armour.values())),
        *weapons,
        _traits(variant, build),
    )


def _explained_panels(variant: Variant, figures: Figures) -> tuple[Panel, ...]:
    plain = panels(variant, figures)
    return tuple(explained(variant, panel, figures, BUDGETS.get(panel.title, 0)) for panel in plain)


def describe(figures: Figures) -> list[str]:
    build = build_of(figures)
    weapons = [
        f"{weapon.side.capitalize()} {weapon.kind.lower()}"
        + (f": range {build.range_in(index)}, damage {weapon.damage}" if weapon.kind == "Laser" else "")
        for index, weapon in enumerate(build.weapons)
    ]
    return [
        f"Rotation {build.rotation}, Speed {build.speed}, Accuracy {build.accuracy}",
        "Armour " + ", ".join(f"{side} {build.armour[side]}" for side in ("front", "left", "right", "rear")),
        *weapons,
        *([f"{build.gift}, {build.fault}"] if build.gift else []),
    ]


def builder(variant: Variant) -> Builder:
    plain = Build(
        rotation=GOOD,
        speed=GOOD,
        accuracy=GOOD,
        armour=dict.fromkeys(SIDES, FAIR),
        weapons=(Weapon(side="front"),) * 2,
    )
    return Builder(figures_of(plain), partial(_explained_panels, variant), describe)


def designs(variant: Variant) -> tuple[Design, ...]:
    return tuple(Design(name, figures_of(build), build.summary) for name, build in BUILDS[variant].items())
