"""A game of Battlin' Bots between two steps."""

import math
from typing import Literal

from pydantic import BaseModel, Field

from companion.core.asks import Seen
from companion.core.geometry import EPSILON, INCH_MM, Pose, turn_deg
from companion.core.sight import Disc
from companion.core.table import Table
from companion.games.bots.data import SIDES, TERRIBLE, Build, House, Side

WEAPON_BOXES = 7
Phase = Literal["order", "deploy", "rotate", "move", "battle"]


class Bot(BaseModel):
    seat: int
    tag: int
    name: str
    counter: str = ""
    colour: str = ""
    radius_mm: float
    build: Build
    boxes: dict[str, int]
    """The length of each track: a side's armour, `weapon0`, `weapon1`, `steering`, `engine` and `cpu`."""
    lost: dict[str, int]
    pose: Pose = Pose(0, 0, 0)
    error_mm: float = 0.0
    error_deg: float = 0.0
    placed: bool = False
    conceded: bool = False

    @property
    def alive(self) -> bool:
        return self.left("cpu") > 0 and not self.conceded

    def left(self, track: str) -> int:
        return self.boxes[track] - self.lost[track]

    @property
    def rotation(self) -> int:
        return max(self.build.rotation - self.lost["steering"], TERRIBLE)

    @property
    def speed(self) -> int:
        return max(self.build.speed - self.lost["engine"], TERRIBLE)

    @property
    def accuracy(self) -> int:
        return max(self.build.accuracy - self.lost["cpu"], TERRIBLE)

    @property
    def speed_mm(self) -> float:
        return self.speed * INCH_MM

    @property
    def working_weapons(self) -> list[int]:
        return [index for index in range(len(self.build.weapons)) if self.left(f"weapon{index}")]

    @property
    def disc(self) -> Disc:
        return Disc(self.pose.at, self.radius_mm)

    def put(self, pose: Pose, seen: Seen) -> None:
        self.pose, self.error_mm, self.error_deg, self.placed = pose, seen.error_mm, seen.error_deg, True

    def at(self, pose: Pose) -> "Bot":
        """This bot as it would be somewhere else."""
        return self.model_copy(update={"pose": pose})

    def sides_towards(self, bearing_deg: float, overlap_deg: float = 0.0) -> list[Side]:
        """The sides whose quadrants hold a bearing, the squarest first. A boundary belongs to both."""
        off = {side: abs(turn_deg(self.pose.heading_deg + axis, bearing_deg)) for side, axis in SIDES.items()}
        facing = [side for side in SIDES if off[side] <= 45 + overlap_deg + EPSILON]
        return sorted(facing, key=lambda side: round(off[side], 4))


def new_bot(build: Build, house: House, *, seat: int, tag: int, name: str, base_mm: float) -> Bot:
    boxes: dict[str, int] = {str(side): points for side, points in build.armour.items()}
    boxes |= {f"weapon{index}": WEAPON_BOXES for index in range(len(build.weapons))}
    boxes |= dict.fromkeys(("steering", "engine", "cpu"), house.internal_boxes)
    lost = dict.fromkeys(boxes, 0)
    return Bot(seat=seat, tag=tag, name=name, radius_mm=base_mm / 2, build=build, boxes=boxes, lost=lost)


class State(BaseModel):
    table: Table
    house: House
    bots: list[Bot]
    order: list[int] = Field(default_factory=list)
    round: int = 0
    phase: Phase = "order"
    turn: int = 0
    """An index into `order`."""
    fired: list[int] = Field(default_factory=list)
    barred: list[tuple[Side, int, Side]] = Field(default_factory=list)
    """Close shots that the players have ruled out this turn: from a side, at a seat's side."""
    volley: tuple[int, Side] | None = None
    """The seat and side that the acting bot's other weapon is already aimed at."""

    def others(self, *these: Bot) -> list[Bot]:
        """The rest of the bots on the table."""
        seats = {bot.seat for bot in these}
        return [bot for bot in self.bots if bot.alive and bot.placed and bot.seat not in seats]

    def turn_limit_deg(self, bot: Bot) -> float:
        return self.house.rotation_deg[bot.rotation - 1]

    def inches(self, distance_mm: float) -> int:
        """Whole inches, rounded up after a small allowance, so that 4.03 is not 5."""
        return max(math.ceil(distance_mm / INCH_MM - self.house.inch_allowance - EPSILON), 0)

    def margin(self, distance_mm: float, error_mm: float, least_in: int = 0) -> str:
        """How a distance stands against the nearest one that would count differently."""
        steps_in = max(round(distance_mm / INCH_MM - self.house.inch_allowance), least_in)
        edge_mm = (steps_in + self.house.inch_allowance) * INCH_MM
        measured, edge = (self.table.length(mm, fine=True) for mm in (distance_mm, edge_mm))
        gap = self.table.length(abs(edge_mm - distance_mm), fine=True)
        error = f" ± {error_mm:.1f} mm" if error_mm else ""
        return f"Measured {measured}{error}. The count changes at {edge}, {gap} away."
