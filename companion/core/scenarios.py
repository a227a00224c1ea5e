"""A scenario as its TOML file gives it: a set-up, and perhaps a goal. `staging` turns one into a game."""

import tomllib
from enum import StrEnum, auto
from importlib.resources import files
from typing import Annotated, Any

from pydantic import Field, model_validator

from companion.core.designs import Figure
from companion.core.goals import GoalKind
from companion.core.plane.geometry import Point
from companion.core.situations import Folded, Given
from companion.core.table import Gate

Millimetres = Annotated[float, Field(ge=-5000, le=5000)]
Spot = tuple[Millimetres, Millimetres] | Annotated[str, Field(max_length=8)]
"""A point on a play area of 1100 x 580 mm, or the name of a hex."""
Name = Annotated[str, Field(min_length=1, max_length=20)]
SideNumber = Annotated[int, Field(ge=1, le=8)]


class Strength(StrEnum):
    """How well the computer plays."""

    BEGINNER = auto()
    EXPERT = auto()


class Side(Given):
    """One seat of a scenario."""

    design: str = ""
    """A ready-made design. With none, the player chooses."""
    changes: dict[str, Figure] = Field(default_factory=dict)
    """To that design's figures. No budget applies."""
    name: Name | None = None
    team: Annotated[str, Field(pattern="^[A-Da-d]?$")] = ""
    computer: Annotated[Strength | None, Folded] = None
    start: Spot | None = None
    facing_deg: Annotated[float, Field(ge=-360, le=360)] = 0
    optional: bool = False


class Place(Given):
    """A zone of a goal. Its size is `radius_mm`, or on a map so many `steps` from its hex."""

    name: Name
    at: Spot
    radius_mm: Annotated[float, Field(ge=10, le=500)] = 75
    steps: Annotated[int, Field(ge=0, le=10)] = 1


class Goal(Given):
    kind: Annotated[GoalKind, Folded]
    who: tuple[SideNumber, ...] = ()
    """The sides whose goal it is, from 1. With none, it is everybody's."""
    quarry: SideNumber | None = None
    rounds: Annotated[int, Field(ge=1, le=200)] | None = None
    points: Annotated[int, Field(ge=1, le=50)] = 3
    zone: Annotated[tuple[Place, ...], Field(max_length=8)] = ()

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> "Goal":
        needs: dict[GoalKind, tuple[str, ...]] = {
            GoalKind.HOLD: ("zone",),
            GoalKind.REACH: ("zone",),
            GoalKind.SURVIVE: ("who", "rounds"),
            GoalKind.DESTROY: ("who", "quarry"),
            GoalKind.WIN: ("who",),
        }
        for key in needs[self.kind]:
            if not getattr(self, key):
                raise ValueError(f"a goal of kind {self.kind} needs `{key}`")
        if self.quarry and (self.kind is not GoalKind.DESTROY or self.quarry in self.who):
            raise ValueError("`quarry` is for a goal of kind destroy, and cannot be one of `who`")
        return self


class Scenario(Given):
    version: int = 1
    game: Annotated[str, Folded]
    name: Name
    story: Annotated[str, Field(max_length=400)] = ""
    even: bool = False
    """Whether it is meant to give each side the same chance."""
    ground: str = ""
    """A ready-made map or course. The next four keys give one in full."""
    rows: tuple[str, ...] = ()
    obstacles: Annotated[
        tuple[Annotated[tuple[Point, ...], Field(min_length=3)], ...], Field(max_length=60)
    ] = ()
    gates: Annotated[tuple[Gate, ...], Field(max_length=20)] = ()
    pit: Point | None = None
    house: dict[str, Figure] = Field(default_factory=dict)
    options: dict[str, str] = Field(default_factory=dict)
    brief: dict[str, Any] = Field(default_factory=dict)
    """Whatever else that game's scenarios take."""
    side: Annotated[tuple[Side, ...], Field(min_length=1, max_length=8)]
    goal: Goal | None = None

    @model_validator(mode="after")
    def _sides_agree(self) -> "Scenario":
        least = self.players[0]
        if not least or any(side.optional for side in self.side[:least]):
            raise ValueError("side: the optional ones must come after the others")
        if len({side.start is None for side in self.side}) > 1:
            raise ValueError("side: give every side a `start`, or none")
        if self.goal and max((*self.goal.who, self.goal.quarry or 1)) > least:
            raise ValueError(f"goal: it names a side that may not be there, since only {least} must be")
        return self

    @property
    def players(self) -> range:
        return range(sum(not side.optional for side in self.side), len(self.side) + 1)

    @property
    def is_solo(self) -> bool:
        return sum(side.computer is None for side in self.side) == 1


def scenarios_of(package: str, game: str) -> tuple[Scenario, ...]:
    """One game's scenarios from its package's `scenarios` folder, in the order of their files' names."""
    paths = sorted(files(package).joinpath("scenarios").iterdir(), key=lambda path: path.name)
    own = (path for path in paths if path.name.startswith(f"{game}-"))
    return tuple(Scenario.model_validate(tomllib.loads(path.read_text(encoding="utf-8"))) for path in own)
