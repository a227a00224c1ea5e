"""What a game must provide."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from companion.core.asks import Answer, Ask, Seen, Step
from companion.core.dice import Luck
from companion.core.geometry import Outline
from companion.core.rulings import Record
from companion.core.table import NamedCourse, Table
from companion.core.views import Result, View

State = TypeVar("State", bound=BaseModel)


class Seat(Record):
    """A player, and the piece that they put on the table."""

    tag: int
    counter: str
    colour: str
    base_mm: float
    design: str
    computer: bool = False
    marker: int | None = None
    """A second tag of the same colour, if the game uses one."""
    build: dict[str, int] | None = None
    """The builder's figures, if the player changed the design."""


class RulerSize(Record):
    unit_mm: float = 25.0
    click_deg: float = 22.5


class Setup(Record):
    game: str
    seats: tuple[Seat, ...]
    table: Table
    ruler: RulerSize | None = None
    options: dict[str, str] = Field(default_factory=dict)


class SetField(Record):
    kind: Literal["field"] = "field"
    tag: int
    field: str
    value: int


class PutPiece(Record):
    kind: Literal["piece"] = "piece"
    tag: int
    seen: Seen


class SetObstacles(Record):
    kind: Literal["obstacles"] = "obstacles"
    obstacles: tuple[Outline, ...]


Edit = Annotated[SetField | PutPiece | SetObstacles, Field(discriminator="kind")]


@dataclass(frozen=True)
class Design:
    key: str
    name: str
    summary: str


@dataclass(frozen=True)
class Dial:
    """One figure in a builder."""

    key: str
    label: str
    low: int
    high: int
    spell: Callable[[int], str] = str
    step: int = 1


@dataclass(frozen=True)
class Builder:
    dials: tuple[Dial, ...]
    figures: Callable[[str], dict[str, int]]
    """Those of a ready-made design."""
    budget: Callable[[dict[str, int]], tuple[bool, str]]
    """Whether the figures are legal, and a line that says how they stand."""


@dataclass(frozen=True)
class GameOption:
    key: str
    label: str
    choices: tuple[str, ...]
    """The first is the default."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[State]):
    key: str
    title: str
    blurb: str
    phases: tuple[str, ...]
    players: range
    piece_role: str
    """Which of the kit's pieces it is played with."""
    designs: tuple[Design, ...]
    marker_role: str = ""
    builder: Builder | None = None
    options: tuple[GameOption, ...] = ()
    courses: tuple[NamedCourse, ...] = ()
    """A game that has any is a race, driven with a hinged ruler."""
    state_type: type[State]
    setup: Callable[[Setup], State]
    step: Callable[[State], Step]
    """One piece's part of one phase. An edit reruns it, so it changes no sheet until after its last ask."""
    view: Callable[[State, int | None], View]
    result: Callable[[State], Result | None]
    edit: Callable[[State, Edit], str]
    """Applies an edit and describes it, or raises Refused."""
    computer: Callable[[State, Ask, Luck], Answer]
    """Answers any ask but a roll."""
    judge: Callable[[str, dict[str, Any]], dict[str, Any]]
    """Rules on one situation, given the name of its ask and its other keys."""
