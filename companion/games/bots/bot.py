"""A bot, car or cruiser: its sheet, and the ground that it stands on."""

import math

from pydantic import Field

from companion.core.asks import Seen
from companion.core.plane.footprint import Footprint
from companion.core.plane.geometry import EPSILON, INCH_MM, Outline, Pose, placed, rectangle, turn_deg
from companion.core.players import Identity, Player
from companion.games.bots.data import SIDES, TERRIBLE, Build, Gift, House, Side

WEAPON_BOXES = 7
CAR_LENGTH = 1.25
"""Times the kit's `base_mm`, so that a 2:1 counter covers as much table as a round one."""
CAR_ROUNDING_MM = 3.0
CAR_NOSE_DEG = math.degrees(math.atan(1 / 2))


class Bot(Player):
    """A bot, car or cruiser: its build, its damage and where it stands."""

    counter: str = ""
    design: str = ""
    radius_mm: float
    corners: Outline = ()
    """A rectangular counter is everything within `radius_mm` of these, which are about its centre."""
    build: Build
    boxes: dict[str, int]
    """The length of each track: a side's armour, `weapon0`, `weapon1`, `steering`, `engine` and `cpu`."""
    lost: dict[str, int]
    used: dict[int, int] = Field(default_factory=dict)
    """Ammunition, by weapon."""
    glued: list[int] = Field(default_factory=list)
    fires: list[Side] = Field(default_factory=list)
    pace_in: float = 0.0
    """A car's speed on its last move. Backwards is negative."""
    pose: Pose = Pose(0, 0, 0)
    error_mm: float = 0.0
    error_deg: float = 0.0
    placed: bool = False
    lifted: bool = False
    """A cruiser whose counter is off the table, because it shares a spot."""

    @property
    def key(self) -> int:
        """Tells it from other targets."""
        return self.seat

    @property
    def alive(self) -> bool:
        return self.left("cpu") > 0 and not self.conceded

    def left(self, track: str) -> int:
        return self.boxes[track] - self.lost[track]

    def _worn(self, built: int, levels: int, backup: Gift) -> int:
        return built if self.build.gift == backup else max(built - levels, TERRIBLE)

    @property
    def rotation(self) -> int:
        return self._worn(self.build.rotation, self.lost["steering"], "Backup Steering")

    @property
    def speed(self) -> int:
        return self._worn(self.build.speed, self.lost["engine"], "Battery Pack")

    @property
    def accuracy(self) -> int:
        each = 2 if self.build.fault == "Cheap CPU" else 1
        return self._worn(self.build.accuracy, each * self.lost["cpu"], "Backup CPU")

    @property
    def speed_mm(self) -> float:
        return self.speed * INCH_MM

    @property
    def working_weapons(self) -> list[int]:
        """Those with boxes left to soak up damage."""
        return [index for index in range(len(self.build.weapons)) if self.left(f"weapon{index}")]

    @property
    def ready_weapons(self) -> list[int]:
        return [index for index in self.working_weapons if index not in self.glued and self.ammo(index) != 0]

    def ammo(self, index: int) -> int | None:
        """None if it never runs out."""
        full = self.build.weapons[index].profile.ammo
        return None if full is None else max(full - self.used.get(index, 0), 0)

    def spend(self, index: int) -> None:
        if self.ammo(index):
            self.used[index] = self.used.get(index, 0) + 1

    @property
    def footprint(self) -> Footprint:
        return Footprint(
            self.pose.at, self.radius_mm, tuple(placed(self.corners, self.pose)) if self.corners else ()
        )

    def extent_mm(self, side: Side) -> float:
        """From its centre to the middle of a side."""
        return self.radius_mm + (self.corners[0][side in ("left", "right")] if self.corners else 0)

    @property
    def reach_mm(self) -> float:
        """From its centre to its furthest point."""
        return self.radius_mm + (math.hypot(*self.corners[0]) if self.corners else 0)

    def half_arc_deg(self, side: Side) -> float:
        """A car's arcs run through its corners."""
        if not self.corners:
            return 45
        return CAR_NOSE_DEG if side in ("front", "rear") else 90 - CAR_NOSE_DEG

    def put(self, pose: Pose, seen: Seen) -> None:
        self.pose, self.error_mm, self.error_deg, self.placed = pose, seen.error_mm, seen.error_deg, True

    def at(self, pose: Pose) -> "Bot":
        """This bot as it would be somewhere else."""
        return self.model_copy(update={"pose": pose})

    def slimmed(self, by_mm: float) -> "Bot":
        if not self.corners:
            return self.model_copy(update={"radius_mm": self.radius_mm - by_mm})
        return self.model_copy(update={"corners": rectangle(*(max(mm - by_mm, 1) for mm in self.corners[0]))})

    def sides_towards(self, bearing_deg: float, overlap_deg: float = 0.0) -> list[Side]:
        """The sides whose arcs hold a bearing, the squarest first. A boundary belongs to both."""
        beyond = {
            side: abs(turn_deg(self.pose.heading_deg + axis, bearing_deg)) - self.half_arc_deg(side)
            for side, axis in SIDES.items()
        }
        facing = [side for side in SIDES if beyond[side] <= overlap_deg + EPSILON]
        return sorted(facing, key=lambda side: round(beyond[side], 4))


def new_bot(identity: Identity, build: Build, house: House, base_mm: float, *, car: bool) -> Bot:
    boxes: dict[str, int] = {str(side): points for side, points in build.armour.items()}
    boxes |= {f"weapon{index}": WEAPON_BOXES for index in range(len(build.weapons))}
    boxes |= dict.fromkeys(("steering", "engine", "cpu"), house.internal_boxes)
    length_mm = CAR_LENGTH * base_mm
    radius_mm = min(CAR_ROUNDING_MM, length_mm / 8) if car else base_mm / 2
    corners = rectangle(length_mm / 2 - radius_mm, length_mm / 4 - radius_mm) if car else ()
    lost = dict.fromkeys(boxes, 0)
    return Bot(**identity, build=build, boxes=boxes, lost=lost, radius_mm=radius_mm, corners=corners)
