"""The builder: as many components as the book's starting bot has, shared out freely."""

from collections.abc import Callable

from companion.core.designs import Builder, Design, Dial, Figure, Figures, Panel
from companion.core.words import counted
from companion.games.mecha.chassis import Chassis, Cover
from companion.games.mecha.data import (
    AIMS,
    BOILER_POWERS,
    CENTRE_CELLS,
    COMPONENTS,
    FILE,
    LOCATIONS,
    MOBILITY,
    MOST,
    MOUNTS,
    POWERED,
    SCIENTIST_POINTS,
)

BUDGET = 11
MOUNT_NAMES = {"a": "Weapon A", "b": "Weapon B", "sensor": "Sensor"}
GROUND = (
    "Slow in parks and forest",
    "Quick in parks",
    "Squashes houses",
    "Quick in forest",
    "Wades and climbs",
    "Jumps buildings",
    "Flies over anything",
    "Flies, as jets do",
)


def _hexes(count: int) -> str:
    return counted(count, "hex", "hexes")


def _damage(count: int) -> str:
    return f"Each hit takes {counted(count, 'part')}" if count else "No weapon"


def _reach(count: int) -> str:
    return f"Reaches {_hexes(count)}" if count > 1 else "Reaches 1 hex" + (", as 0 does" if count else "")


EFFECTS: dict[str, Callable[[int], str]] = {
    "boiler": lambda count: f"Powers {BOILER_POWERS * count} counters",
    "damage_a": _damage,
    "damage_b": _damage,
    "range_a": _reach,
    "range_b": _reach,
    "sensor_range": _reach,
    "accuracy": lambda count: "Aims by house rule only" if count else "No aim",
    "speed": lambda count: f"Gives {counted(count, 'move point')}" if count else "Cannot move",
    "mobility": GROUND.__getitem__,
    "protection": lambda count: f"Takes {count} off every hit" if count else "Takes hits in full",
    "resistance": lambda count: f"Armour outlasts hits of {count}" if count else "Any hit breaks armour",
    "remote": lambda count: f"Control from {_hexes(count)}" if count else "Control from its own hex",
    "seat": lambda count: "The scientist can ride" if count else "The scientist walks",
}
"""What so many of each component do."""


def _counters(kind: str, label: str, spell: Callable[[int], str] = str) -> Dial:
    counts = range(MOST[kind] + 1)
    notes: dict[Figure, str] = {
        count: f"{f'Costs {count}' if count else 'Free'}. {EFFECTS[kind](count)}" for count in counts
    }
    return Dial(kind, label, counts, spell, notes)


def _mount(mount: str, first: str) -> tuple[Dial, ...]:
    arcs: dict[Figure, str] = {60 * n: f"Free. Needs {counted(n, 'counter')}" for n in range(1, 6)}
    arcs[360] = f"Free. In the centre, which holds {CENTRE_CELLS}"
    aims: dict[Figure, str] = dict.fromkeys(AIMS, "Free. The way that its arc points")
    return (
        _counters(MOUNTS[mount][0], first),
        _counters(MOUNTS[mount][1], "Range"),
        Dial(f"arc_{mount}", "Arc", range(60, 361, 60), "{}°".format, arcs),
        Dial(f"aim_{mount}", "Aimed", AIMS, notes=aims),
    )


BODY = (
    _counters("boiler", "Boilers"),
    _counters("protection", "Protection"),
    _counters("resistance", "Resistance"),
    _counters("remote", "Remote"),
    _counters("seat", "Seat"),
)
SPREADS = range(1, LOCATIONS + 1)
TURNS: dict[Figure, str] = {n: f"Free. Turns after {_hexes(LOCATIONS - n)}" for n in SPREADS}
DRIVE = (
    _counters("speed", "Speed"),
    _counters("mobility", "Type", MOBILITY.__getitem__),
    Dial("spread", "Locations", SPREADS, notes=TURNS | {LOCATIONS: "Free. Turns on the spot"}),
)
PACES = range(1, SCIENTIST_POINTS + 1)
SCIENTIST = (
    Dial(
        "scientist_speed",
        "Speed, Carry",
        PACES,
        lambda speed: f"{speed} and {SCIENTIST_POINTS - speed}",
        {n: f"Free. Walks {n}, carries {counted(SCIENTIST_POINTS - n, 'part')}" for n in PACES},
    ),
)
MOUNT_DIALS = {"a": _mount("a", "Damage"), "b": _mount("b", "Damage"), "sensor": _mount("sensor", "Accuracy")}


def chassis_of(figures: Figures) -> Chassis:
    return Chassis(
        fitted={kind: int(figures[kind]) for kind in COMPONENTS if figures[kind]},
        arcs={mount: int(figures[f"arc_{mount}"]) for mount in MOUNTS},
        aims={mount: AIMS.index(str(figures[f"aim_{mount}"])) for mount in MOUNTS},
        spread=int(figures["spread"]),
    )


def figures_of(chassis: Chassis, scientist_speed: int) -> dict[str, Figure]:
    figures: dict[str, Figure] = {kind: chassis.fitted.get(kind, 0) for kind in COMPONENTS}
    for mount in MOUNTS:
        figures |= {f"arc_{mount}": chassis.arcs[mount], f"aim_{mount}": AIMS[chassis.aims[mount]]}
    return figures | {"spread": chassis.spread, "scientist_speed": scientist_speed}


def _mount_panel(chassis: Chassis, mount: str, standing: str) -> Panel:
    name, arc_deg, fault, warning = MOUNT_NAMES[mount], chassis.arcs[mount], "", ""
    counts = {each: sum(map(chassis.left, kinds)) for each, kinds in MOUNTS.items()}
    if counts[mount] and 60 * counts[mount] < arc_deg < 360:
        fault = f"{name}: {arc_deg}° needs {arc_deg // 60} counters"
    elif mount in chassis.central and chassis.centre_over > 0:
        fault = f"360° mounts overfill the centre by {chassis.centre_over}"
    elif mount == "sensor" and not counts[mount]:
        warning = "With no sensor it is blind"
    elif mount != "sensor" and counts[mount] and not chassis.damage(mount):
        warning = f"{name} does no damage"
    return Panel(
        name, MOUNT_DIALS[mount], "Sensor" if mount == "sensor" else "Weapons", standing, fault, warning
    )


def panels(figures: Figures) -> tuple[Panel, ...]:
    chassis = chassis_of(figures)
    spare, standing = BUDGET - chassis.count, f"{chassis.count} of {BUDGET}"
    fault = f"Components: {-spare} over" if spare < 0 else ""
    warning = f"Components: {spare} unspent" if spare > 0 else ""
    if chassis.overload > 0:
        warning = f"{counted(chassis.overload, 'counter')} will have no power"
    thin = chassis.spread > max(chassis.left("speed") + chassis.left("mobility"), 1)
    return (
        Panel("Chassis", BODY, "Body", standing, fault, warning),
        Panel(
            "Mobility",
            DRIVE,
            "Body",
            f"power {sum(map(chassis.left, POWERED))}/{BOILER_POWERS * chassis.left('boiler')}",
            f"{chassis.spread} locations need {chassis.spread} mobility counters" if thin else "",
        ),
        Panel("Scientist", SCIENTIST, "Body"),
        *(_mount_panel(chassis, mount, standing) for mount in MOUNTS),
    )


def spell_cover(cover: Cover) -> str:
    return f"range {cover.reach}, {cover.arc_deg}°" if cover.reach else "none"


def describe(figures: Figures) -> list[str]:
    chassis = chassis_of(figures)
    drive = MOBILITY[chassis.left("mobility")]
    extras = [
        f"{COMPONENTS[kind]} {chassis.left(kind)}"
        for kind in ("boiler", "protection", "resistance", "remote", "seat")
        if chassis.left(kind)
    ]
    return [
        f"{drive}, speed {chassis.left('speed')}, turns after {chassis.straight}",
        *(
            f"{MOUNT_NAMES[mount]}: damage {chassis.damage(mount)}, {spell_cover(cover)}"
            for mount, cover in chassis.weapons.items()
        ),
        f"Sensor: {spell_cover(chassis.sensor)}, accuracy {chassis.left('accuracy')}",
        *([", ".join(extras)] if extras else []),
    ]


BARE: dict[str, Figure] = {
    dial.key: dial.values[0] for dials in (BODY, DRIVE, SCIENTIST, *MOUNT_DIALS.values()) for dial in dials
}
DESIGNS = tuple(Design(each["name"], BARE | each["figures"], each["summary"]) for each in FILE.data["design"])
BUILDER = Builder(DESIGNS[0].figures, panels, describe)
