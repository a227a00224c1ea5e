"""The builder: as many components as the book's starting bot has, shared out freely."""

from companion.core.designs import Builder, Design, Dial, Figure, Figures, Panel
from companion.core.words import counted
from companion.games.mecha.chassis import Chassis, Cover
from companion.games.mecha.data import (
    AIMS,
    CENTRE_CELLS,
    COMPONENTS,
    FILE,
    LOCATIONS,
    MOBILITY,
    MOUNTS,
    SCIENTIST_POINTS,
)

BUDGET = 11
MOUNT_NAMES = {"a": "Weapon A", "b": "Weapon B", "sensor": "Sensor"}


def _mount(mount: str, first: str) -> tuple[Dial, ...]:
    return (
        Dial(MOUNTS[mount][0], first, range(9)),
        Dial(MOUNTS[mount][1], "Range", range(9)),
        Dial(f"arc_{mount}", "Arc", range(60, 361, 60), "{}°".format),
        Dial(f"aim_{mount}", "Aimed", AIMS),
    )


BODY = (
    Dial("boiler", "Boilers", range(11)),
    Dial("protection", "Protection", range(8)),
    Dial("resistance", "Resistance", range(8)),
    Dial("remote", "Remote control", range(13)),
    Dial("seat", "Seat", range(2)),
)
DRIVE = (
    Dial("speed", "Speed", range(9)),
    Dial("mobility", "Type", range(len(MOBILITY)), MOBILITY.__getitem__),
    Dial("spread", "Locations", range(1, LOCATIONS + 1)),
)
SCIENTIST = (
    Dial(
        "scientist_speed",
        "Speed and Carry",
        range(1, SCIENTIST_POINTS + 1),
        lambda speed: f"{speed} and {SCIENTIST_POINTS - speed}",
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
    # With six counters a mount can ring the outside. With fewer it sees all round only from the centre.
    central = [each for each, count in counts.items() if chassis.arcs[each] == 360 and 0 < count < 6]
    over = sum(counts[each] for each in central) + (chassis.spread == LOCATIONS) - CENTRE_CELLS
    if counts[mount] and 60 * counts[mount] < arc_deg < 360:
        fault = f"{name}: {arc_deg}° needs {arc_deg // 60} counters"
    elif mount in central and over > 0:
        fault = f"360° mounts overfill the centre by {over}"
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
            f"turns after {chassis.straight}",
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
