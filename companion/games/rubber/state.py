"""A race between two steps."""

import cmath
import math
from typing import Literal

import shapely
from pydantic import BaseModel, Field, field_validator

from companion.core.dice import Pool
from companion.core.game import Seat
from companion.core.goals import GoalKind, MayHaveMission
from companion.core.plane.geometry import EPSILON, Outline, Point, Pose, placed, rectangle, turn_deg
from companion.core.plane.sweep import Body, barriers
from companion.core.players import Identity, Player
from companion.core.table import Table, gate_pose
from companion.games.rubber.championship import Championship
from companion.games.rubber.data import STUDS_A_UNIT, Build, House

FIRES_TO_EXPLODE = 3
SHUFFLE_UNITS = 1.0
BETWEEN_TURNS = "between turns"
"""What a scenario is `doing` in the empty step after each turn, when its goal is judged."""
PARTS = {
    "armour": "Armour",
    "red": "Reds",
    "red_d8": "Red d8s",
    "second_red": "Gun 2 Reds",
    "second_red_d8": "Gun 2 d8s",
    "green": "Greens",
    "green_d8": "Green d8s",
    "yellow": "Yellows",
    "yellow_d8": "Yellow d8s",
    "white": "Whites",
}
"""What a hit can take, in the order that they are offered."""


def nearest(value: float) -> int:
    return math.floor(value + 0.5 + EPSILON)


class Car(Player):
    """A racing car: its build, its damage, and how it is moving."""

    marker: int | None
    build: Build
    outline: Outline
    boxes: dict[str, int]
    """Each track's length: PARTS, `tires`, `wheels`, both rockets, and `fire`, crossed off as it burns."""
    lost: dict[str, int]
    pose: Pose = Pose(0, 0, 0)
    travel_deg: float = 0.0
    speed: int = 0
    passed: int = 0
    """Gates crossed, the start line included."""
    exploded: bool = False
    design: str = ""
    computer: bool = False

    @field_validator("boxes", "lost")
    @classmethod
    def _with_every_part(cls, tracks: dict[str, int]) -> dict[str, int]:
        """A saved race may lack a part that its cars never had."""
        return dict.fromkeys(PARTS, 0) | tracks

    def left(self, track: str) -> int:
        return self.boxes[track] - self.lost[track]

    def pool(self, colour: str, rocket: bool = False) -> Pool:
        return Pool((6,) * self.left(colour) + (8,) * (self.left(f"{colour}_d8") + rocket))

    @property
    def running(self) -> bool:
        return bool(self.left("white") and self.left("wheels")) and not (self.exploded or self.conceded)

    @property
    def armed(self) -> bool:
        return any(self.pool(gun).sides for gun in self.build.guns) or bool(self.left("red_rockets"))

    @property
    def grip_lost(self) -> int:
        return self.lost["tires"] + self.lost["wheels"]

    @property
    def slip_deg(self) -> float:
        """From the way that it is going to the way that it faces."""
        return turn_deg(self.travel_deg, self.pose.heading_deg)

    @property
    def velocity(self) -> complex:
        return cmath.rect(self.speed, math.radians(self.travel_deg))

    def set_velocity(self, velocity: complex) -> None:
        """A car that has stopped is no longer skidding: it will set off the way that it faces."""
        self.speed = nearest(abs(velocity))
        self.travel_deg = math.degrees(cmath.phase(velocity)) % 360 if self.speed else self.pose.heading_deg

    @property
    def shape(self) -> shapely.Polygon:
        return shapely.Polygon(placed(self.outline, self.pose))


def new_car(identity: Identity, seat: Seat, build: Build, unit_mm: float) -> Car:
    ahead, aside = (studs * unit_mm / STUDS_A_UNIT / 2 for studs in (build.length, build.width))
    boxes = {part: getattr(build, part, 2) for part in (*PARTS, "green_rockets", "red_rockets")}
    boxes |= {"armour": 2 * build.armour + build.racing, "tires": 4, "wheels": 4, "fire": FIRES_TO_EXPLODE}
    lost = dict.fromkeys(boxes, 0)
    outline = rectangle(ahead, aside)
    return Car(
        **identity,
        marker=seat.marker,
        design=seat.design,
        computer=seat.computer,
        build=build,
        outline=outline,
        boxes=boxes,
        lost=lost,
    )


class Debris(BaseModel):
    at: Point
    burning: bool = False


class Task(BaseModel):
    """One step that is still to be played. Crashes and fires put theirs at the front of the queue."""

    kind: Literal[
        "whites", "speed", "shoot", "drive", "tires", "burn",
        "crash", "wall", "debris", "damage", "scatter", "catch", "explode",
    ]  # fmt: skip
    seat: int
    count: int = 0
    other: int = 0
    """The seat that was crashed into."""
    burning: int = 0
    """How many of the debris were on fire."""
    owed: int = 0
    """Dice lost to the fire roll that set off an explosion."""
    at: Point = (0, 0)
    away_deg: float = 0.0
    from_fire: bool = False
    """Dice lost to fire are never armour, and start no further fire roll."""
    dropped: int = 0
    stokes: bool = False
    """This damage has already earned a fire roll."""


class Turn(BaseModel):
    seat: int = 0
    whites: list[int] = Field(default_factory=list)
    draft: int = 0
    fires: int = 0
    """Those that were burning when the turn began."""
    moved: bool = False
    shot: bool = False
    skidded: bool = False
    pitted: bool = False

    @property
    def whites_text(self) -> str:
        return " and ".join(map(str, self.whites)) or "none"


class State(MayHaveMission):
    table: Table
    house: House
    unit_mm: float
    click_deg: float
    base_top_speed: int
    laps: int
    warn: bool
    suggest: bool = False
    championship: Championship | None = None
    """As it stood before this race."""
    cars: list[Car]
    debris: list[Debris] = Field(default_factory=list)
    round: int = 0
    waiting: list[int] = Field(default_factory=list)
    """The seats that have yet to drive this round."""
    tasks: list[Task] = Field(default_factory=list)
    turn: Turn = Field(default_factory=Turn)
    doing: str = ""

    def others(self, car: Car) -> list[Car]:
        return [other for other in self.cars if other.seat != car.seat]

    def body(self, car: Car) -> Body:
        """Its first blocker is the walls; the rest are `others`, in order."""
        walls = barriers(self.table.area, self.table.obstacles)
        return Body(car.outline, [walls, *(other.shape for other in self.others(car))])

    def spun(self, car: Car, clicks: int) -> Pose | None:
        """Its body turned on the spot, if there is room."""
        return self.body(car).turn(car.pose, clicks * self.click_deg, SHUFFLE_UNITS * self.unit_mm)

    def spin(self, car: Car, clicks: int) -> None:
        """Turns the body alone, as far as there is room to."""
        tries = (self.spun(car, part if clicks > 0 else -part) for part in range(abs(clicks), 0, -1))
        self.move(car, next(filter(None, tries), car.pose))
        car.set_velocity(car.velocity)

    def move(self, car: Car, to: Pose) -> None:
        """Checkpoints count in order, from either side; the finish line counts only from behind."""
        start, gates, car.pose = car.pose.at, self.table.gates, to
        for _ in gates if start != to.at else ():
            gate = gates[car.passed % len(gates)]
            crossing = shapely.intersection(shapely.LineString([start, to.at]), shapely.LineString(gate))
            forward = gate_pose(gate).offset_of(to.at)[0] > gate_pose(gate).offset_of(start)[0]
            if not isinstance(crossing, shapely.Point) or not (forward or car.passed % len(gates)):
                break
            start, car.passed = (crossing.x, crossing.y), car.passed + 1

    @property
    def counts_laps(self) -> bool:
        """A scenario with any goal but winning the race has no finish line."""
        return self.mission is None or self.mission.kind is GoalKind.WIN

    def finished(self, car: Car) -> bool:
        return self.counts_laps and car.passed > self.laps * len(self.table.gates)

    def top_speed(self, car: Car) -> int:
        return self.base_top_speed + car.left("green") + car.left("green_d8")

    def skidding(self, car: Car) -> bool:
        return car.speed > 0 and abs(car.slip_deg) >= self.click_deg / 2 - EPSILON

    def next_position(self, car: Car) -> Pose:
        return Pose(*car.pose.at, car.travel_deg).moved(car.speed * self.unit_mm)

    def first(self, *tasks: Task) -> None:
        self.tasks[:0] = tasks
