"""A row of numbered spaces on which a bout is played back."""

from dataclasses import dataclass

from companion.core.plane.geometry import Point, Pose
from companion.core.rulings import Record

PITCH_MM = 45.0
STRIP_ENDS = (0, 21)


class Strip(Record):
    """Where the row lies on the table."""

    zero: Pose
    """The middle of space 0, heading for the higher numbers."""
    pitch_mm: float = PITCH_MM

    @classmethod
    def centred(cls, on: Point) -> "Strip":
        return cls(zero=Pose(*on, 0).moved(-PITCH_MM * sum(STRIP_ENDS) / 2))

    def pose(self, space: float, lane: float = 0, facing: int = 1) -> Pose:
        pose = self.zero.moved(space * self.pitch_mm).moved(lane * self.pitch_mm, self.zero.heading_deg + 90)
        return pose if facing > 0 else pose.turned(180)

    def locate(self, point: Point) -> Point:
        """The space and the lane that a point on the table lies at, unrounded."""
        along_mm, across_mm = self.zero.offset_of(point)
        return along_mm / self.pitch_mm, across_mm / self.pitch_mm


@dataclass(frozen=True)
class Actor:
    """A bot as it is shown on the stage."""

    tag: int
    name: str
    colour: str
    space: int
    lane: int
    """0 on the row, 1 in a bay above it, and -1 in one below."""
    facing: int
    """1 is towards the higher numbers, and -1 towards the lower."""
    statuses: tuple[str, ...] = ()
    gauges: tuple[tuple[str, int], ...] = ()
    """The name of each part, and its condition out of 100."""
    tally: int = 0
    script: tuple[str, ...] = ()
    """The lines of the bot's script, if that is public."""
    upside_down: bool = False
    burning: bool = False
    faded: bool = False
    """It is drawn faintly, since it is evading or out of the fight."""


@dataclass(frozen=True)
class Stage:
    """The arena and its bots as they are shown after one turn."""

    last: int
    """The spaces in bounds run from 1 to this."""
    traps: tuple[tuple[int, str], ...]
    bays: tuple[tuple[int, int], ...]
    bumpers: bool
    actors: tuple[Actor, ...] = ()
    strikes: tuple[tuple[int, int, str], ...] = ()
    """The blows of the latest turn: by whom, on whom, and with what."""
    blasts: tuple[int, ...] = ()
    turn: int = 0
    limit: int = 0
    strip: Strip | None = None
    """Where the row lies on the table, or None if the bout is on the screen alone."""
