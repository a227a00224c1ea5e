"""Putting a part on a bot, and taking one off."""

from companion.games.mecha.chassis import Chassis
from companion.games.mecha.data import CELLS, LOCATIONS, MOST, PARTS

MOBILE = ("speed", "mobility")


def fitted(chassis: Chassis, kind: str) -> Chassis:
    """The chassis with one more component, which takes the place of a lost one if it can."""
    if chassis.lost.get(kind):
        return chassis.model_copy(update={"lost": chassis.lost | {kind: chassis.lost[kind] - 1}})
    widens = kind in MOBILE and chassis.spread < LOCATIONS - 1
    counts = chassis.fitted | {kind: chassis.fitted.get(kind, 0) + 1}
    return chassis.model_copy(update={"fitted": counts, "spread": chassis.spread + widens})


def stripped(chassis: Chassis, kind: str) -> Chassis:
    """The chassis with one component taken off, an idle one if there is any."""
    counts = chassis.fitted | {kind: chassis.fitted[kind] - 1}
    idle = chassis.idle | ({kind: chassis.idle[kind] - 1} if chassis.idle.get(kind) else {})
    spread = min(chassis.spread, max(sum(counts.get(each, 0) for each in MOBILE), 1))
    return chassis.model_copy(update={"fitted": counts, "idle": idle, "spread": spread})


def places_for(chassis: Chassis, part: str) -> list[str]:
    """The components that a part could become on this bot."""

    def has_room(kind: str) -> bool:
        if chassis.lost.get(kind):
            return True
        if kind == "range_b" and not chassis.fitted.get("damage_b"):
            return False
        if chassis.left(kind) >= MOST[kind] or sum(chassis.fitted.values()) >= CELLS:
            return False
        return fitted(chassis, kind).centre_over <= max(chassis.centre_over, 0)

    return list(filter(has_room, PARTS[part].fits_as))
