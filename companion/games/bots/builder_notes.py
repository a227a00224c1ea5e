"""What each choice in the builder costs and does, for showing before it is made."""

from dataclasses import replace

from companion.core.designs import Dial, Figure, Figures, Panel
from companion.core.dice import FUDGE_4, percent
from companion.games.bots.bot import CAR_NOSE_DEG
from companion.games.bots.data import FAIR, HOUSE_RULES, LADDER, SIDES, Variant


def _effect(variant: Variant, key: str, level: int) -> str:
    match key.rpartition("_")[2]:
        case "rotation":
            return f"{HOUSE_RULES[variant].standard.rotation_deg[level - 1]:g}° each way"
        case "speed":
            return f"{level} in a round" if variant == "bots" else f"Top speed {level}"
        case "accuracy":
            return f"Hits {percent(FUDGE_4.chance(FAIR - level))}"
        case "armour":
            return f"Stops {level} damage"
        case "range":
            return f"Reaches {level} in"
        case _:
            return f"{level} damage a hit"


def _level_notes(variant: Variant, dial: Dial, free: int) -> dict[Figure, str]:
    """`free` is what the rest of its group leaves of the budget."""
    notes: dict[Figure, str] = {}
    for level, name in enumerate(LADDER, 1):
        balance = f", {abs(level - free)} {'over' if level > free else 'spare'}" if level != free else ""
        notes[name] = f"{_effect(variant, dial.key, level)}. Costs {level}{balance}"
    return notes


def _mount_notes(variant: Variant) -> dict[Figure, str]:
    end_deg = 90 if variant == "bots" else 2 * CAR_NOSE_DEG
    arcs_deg = {side: 180 - end_deg if axis % 180 else end_deg for side, axis in SIDES.items()}
    return {side.capitalize(): f"Covers {arc:.0f}°. Takes {side} hits" for side, arc in arcs_deg.items()}


def explained(variant: Variant, panel: Panel, figures: Figures, budget: int) -> Panel:
    """The panel with a note on every level and mounting. Its levels share the `budget`."""
    levels = {
        dial.key: LADDER.index(str(figures[dial.key])) + 1 for dial in panel.dials if dial.values == LADDER
    }

    def noted(dial: Dial) -> Dial:
        if dial.key in levels:
            free = budget - sum(levels.values()) + levels[dial.key]
            return replace(dial, notes=_level_notes(variant, dial, free))
        return replace(dial, notes=_mount_notes(variant)) if dial.key.endswith("_side") else dial

    return replace(panel, dials=tuple(map(noted, panel.dials)))
