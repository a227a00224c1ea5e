"""What a bot can do, worked out from its counts of components."""

from functools import cache
from typing import NamedTuple

from pydantic import BaseModel, Field

from companion.core.hexes.cells import Hex
from companion.games.mecha.data import BOILER_POWERS, CELLS, CENTRE_CELLS, LOCATIONS, MOUNTS, POWERED, WEAPONS

NO_AIM_FROM = 8


class Cover(NamedTuple):
    """The hexes that a weapon or sensor reaches on open ground."""

    reach: int
    arc_deg: int
    aim: int

    def holds(self, at: Hex, facing: int, cell: Hex) -> bool:
        distance = at.distance(cell)
        if distance == 0 or distance > self.reach:
            return distance == 0
        return _in_arc(cell.q - at.q, cell.r - at.r, (facing + self.aim) % 6, self.arc_deg)


@cache
def _in_arc(dq: int, dr: int, direction: int, arc_deg: int) -> bool:
    # An even number of locations has no middle one, so the spare lies clockwise of the aim.
    middle_deg = 60 * direction - (0 if arc_deg % 120 else 30)
    return Hex(0, 0).off_deg(Hex(dq, dr), middle_deg) <= arc_deg / 2


def aim_bonus(accuracy: int, distance: int) -> int:
    return max(0, accuracy - distance + 1) if distance < NO_AIM_FROM else 0


def breaks_armour(damage: int, protection: int, resistance: int) -> bool:
    return damage - protection > resistance


class Chassis(BaseModel):
    fitted: dict[str, int]
    arcs: dict[str, int]
    aims: dict[str, int]
    spread: int
    """How many locations its mobility counters are shared over."""
    lost: dict[str, int] = Field(default_factory=dict)
    idle: dict[str, int] = Field(default_factory=dict)
    """Counters that the boilers cannot power."""

    def left(self, kind: str) -> int:
        return self.fitted.get(kind, 0) - self.lost.get(kind, 0)

    def working(self, kind: str) -> int:
        return max(self.left(kind) - self.idle.get(kind, 0), 0)

    @property
    def count(self) -> int:
        return sum(self.fitted.values()) - sum(self.lost.values())

    @property
    def heavy(self) -> bool:
        return self.count > CELLS // 2

    @property
    def overload(self) -> int:
        """How many more counters are running than the boilers can power. Negative if there is spare."""
        return sum(map(self.working, POWERED)) - BOILER_POWERS * self.left("boiler")

    @property
    def straight(self) -> int:
        """The hexes that it must go forward before each turn."""
        return LOCATIONS - max(min(self.spread, self.left("speed") + self.left("mobility")), 1)

    @property
    def central(self) -> dict[str, int]:
        """The counters of each 360° mount that sits in the centre. One of six can ring the outside."""
        counts = {mount: sum(map(self.left, kinds)) for mount, kinds in MOUNTS.items()}
        return {mount: count for mount, count in counts.items() if self.arcs[mount] == 360 and 0 < count < 6}

    @property
    def centre_over(self) -> int:
        """How many more counters are in the centre than it holds. Negative if there is room."""
        return sum(self.central.values()) + (self.spread == LOCATIONS) - CENTRE_CELLS

    def _cover(self, mount: str) -> Cover:
        kinds, arc_deg = MOUNTS[mount], self.arcs[mount]
        if arc_deg < 360:
            arc_deg = min(arc_deg, 60 * sum(map(self.left, kinds)))
        reach = max(self.working(kinds[1]), 1) if any(map(self.working, kinds)) else 0
        return Cover(reach, arc_deg, self.aims[mount])

    @property
    def sensor(self) -> Cover:
        return self._cover("sensor")

    @property
    def weapons(self) -> dict[str, Cover]:
        """Those that can do damage."""
        return {mount: self._cover(mount) for mount in WEAPONS if self.damage(mount)}

    def damage(self, mount: str) -> int:
        return self.working(MOUNTS[mount][0])
