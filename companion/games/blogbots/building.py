"""Designs for the roster: parts at full condition, and tactics from which a script is written."""

from companion.core.designs import Builder, Design, Dial, Figure, Figures, Panel
from companion.games.blogbots.arena import Entrant
from companion.games.blogbots.data import FILE, HOUSE_RULES, SPECS, Kind, Spec, money, names_of
from companion.games.blogbots.machine import Machine, Part
from companion.games.blogbots.systems import TASER_REACH, reach

NOTHING, MOST_SYSTEMS = "Nothing", 4
TACTICS: dict[Figure, str] = {
    "Brawler": "Closes in, and uses its weapons",
    "Charger": "Drives hard at the rival",
    "Sentry": "Lets the rival come to it",
}
APPROACH = {
    "Brawler": ["if rival 19 ahead then move forward 3"],
    "Charger": ["if rival 19 ahead then move forward 8"],
    "Sentry": ["if round 6 or more and rival 19 ahead then move forward 2"],
}
LEAVES = {"Flipper": "Flipped", "Pincers": "Loose", "Signal Jammer": "Scrambled"}
"""Weapons that do no more once the target has their status."""


def stock_script(machine: Machine, tactics: str) -> list[str]:
    lines = ["if self has Flipped then use Flipper"] * machine.has("Flipper")
    weapons = [part for part in machine.systems if part.spec.use]
    for part in sorted(weapons, key=lambda part: part.name not in (*LEAVES, "Grapple")):
        spaces = reach(part.mod)[1] if part.spec.use == "melee" else TASER_REACH
        test = f"opponent {spaces} {'behind' if part.mod == 'Back-mounted' else 'ahead'}"
        unless = f" and opponent lacks {LEAVES[part.name]}" if part.name in LEAVES else ""
        lines.append(f"if {test}{unless} then use {part.name}")
    lines += ["if rival 19 behind then turn", *APPROACH[tactics]]
    if machine.has("Gold-Plated Connectors"):
        best = len(lines) - 3 if weapons else -1
        lines[best] = f"* {lines[best]}"
    return lines


def machine_of(figures: Figures) -> Machine:
    slots = range(1, SPECS[str(figures["chassis"])].hardpoints + 1)
    names = [figures["engine"], figures["chassis"], *(figures[f"system_{slot}"] for slot in slots)]
    return Machine.of([Part(name=str(name)) for name in names if name != NOTHING])


def entrant_of(name: str, figures: Figures) -> Entrant:
    machine = machine_of(figures)
    return Entrant(name=name, machine=machine, script=tuple(stock_script(machine, str(figures["tactics"]))))


def blurb(spec: Spec) -> str:
    if spec.kind == "system":
        return spec.blurb
    return f"Power {spec.power}" if spec.power else f"Holds {spec.hardpoints}, draws {spec.draw}"


def _dial(key: str, label: str, kind: Kind) -> Dial:
    notes: dict[Figure, str] = {NOTHING: "An empty hardpoint"} if kind == "system" else {}
    notes |= {name: blurb(SPECS[name]) for name in names_of(kind, retired=False)}
    return Dial(key, label, tuple(notes), notes=notes)


def _panels(figures: Figures) -> tuple[Panel, ...]:
    machine = machine_of(figures)
    load, fault = machine.load(HOUSE_RULES.standard), machine.fault
    tactics = Dial("tactics", "Tactics", tuple(TACTICS), notes=TACTICS)
    return (
        Panel(
            "Body",
            (_dial("engine", "Engine", "engine"), _dial("chassis", "Chassis", "chassis"), tactics),
            standing=money(machine.value),
        ),
        Panel(
            "Systems, front first",
            tuple(_dial(f"system_{n}", f"System {n}", "system") for n in range(1, machine.hardpoints + 1)),
            standing=f"{load} of {machine.power}",
            fault=fault[:1].upper() + fault[1:],
            warning=f"Defunct: its load is {load - machine.power} over its power"
            if load > machine.power
            else "",
        ),
    )


def _describe(figures: Figures) -> list[str]:
    machine = machine_of(figures)
    return [
        f"{machine.engine.name}, {machine.chassis.name}",
        ", ".join(part.name for part in machine.systems) or "No systems",
        f"{figures['tactics']}, worth {money(machine.value)}",
    ]


def _figures(engine: str, chassis: str, systems: list[str], tactics: str) -> Figures:
    fitted = {f"system_{n + 1}": (systems[n:] or [NOTHING])[0] for n in range(MOST_SYSTEMS)}
    return {"engine": engine, "chassis": chassis, "tactics": tactics, **fitted}


BUILDER = Builder(_figures("Petrol", "Apex Systems X1500", [], "Brawler"), _panels, _describe)
DESIGNS = tuple(
    Design(name, _figures(bot["engine"], bot["chassis"], bot["systems"], bot["tactics"]), bot["summary"])
    for name, bot in FILE.data["designs"].items()
)
