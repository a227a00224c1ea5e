"""What a game must provide, the set-up that it starts from, and the edits that players can make."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from companion.core.asks import Answer, Ask, Seen, Step
from companion.core.datafile import HouseRules
from companion.core.designs import Builder, Design, Figure, PartKind
from companion.core.dice import Luck
from companion.core.goals import MayHaveMission, Mission
from companion.core.ground import Ground, OpenTable
from companion.core.hexes.boards import Rows
from companion.core.lessons import Lesson
from companion.core.paper_markers import PaperKind
from companion.core.plane.geometry import Outline, Pose
from companion.core.rulings import Record, Refused, Why
from companion.core.scenarios import Scenario, Strength
from companion.core.table import Table
from companion.core.views import Result, Sheet, View

State = TypeVar("State", bound=BaseModel)
SavedState = dict[str, Any]
"""A state as JSON data."""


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
    build: dict[str, Figure] | None = None
    """The figures of a design from the roster."""
    team: str = ""
    player: str = ""
    """The name of the person in it, if they have one."""
    strength: Strength | None = None
    """How well the computer plays it. With none, it plays as the game's `computer` does."""
    start: Pose | None = None
    """Where a scenario sets the piece out. Either every seat has one, or none."""


class RulerSize(Record):
    """The length of one link of the hinged ruler, and the angle of one click of a hinge."""

    unit_mm: float = 25.0
    click_deg: float = 22.5

    @property
    def for_the_floor(self) -> bool:
        """Whether the ruler is sized for a floor, and too long for a kitchen table."""
        return self.unit_mm >= 32


class Setup(Record):
    """Everything that the players chose before the game began."""

    game: str
    seats: tuple[Seat, ...]
    table: Table
    ruler: RulerSize | None = None
    options: dict[str, str] = Field(default_factory=dict)
    house: dict[str, Figure] = Field(default_factory=dict)
    """The house numbers that the players changed."""
    brief: dict[str, Any] = Field(default_factory=dict)
    """For a bout: its `seed`, its `strip`, and whatever its league adds. A scenario or a series adds more."""
    scenario: str = ""
    mission: Mission | None = None

    @property
    def names(self) -> list[str]:
        """Each seat's player or else its design, with its counter's colour where two are alike."""
        designs = [seat.player or seat.design for seat in self.seats]
        labels = [seat.counter.partition(" ")[0] for seat in self.seats]
        if len(set(labels)) < len(labels):
            labels = [seat.counter for seat in self.seats]
        return [
            design if designs.count(design) == 1 else f"{label} {design}"
            for label, design in zip(labels, designs, strict=True)
        ]


class SetField(Record):
    """An edit that sets one field on a piece's sheet."""

    kind: Literal["field"] = "field"
    tag: int
    field: str
    value: Figure


class PutPiece(Record):
    """An edit that puts a piece somewhere else."""

    kind: Literal["piece"] = "piece"
    tag: int
    seen: Seen


class SetObstacles(Record):
    """An edit that replaces the obstacles on the table."""

    kind: Literal["obstacles"] = "obstacles"
    obstacles: tuple[Outline, ...]


class SetTerrain(Record):
    """An edit that repaints the hex map. The map's size stays the same."""

    kind: Literal["terrain"] = "terrain"
    rows: Rows


Edit = Annotated[SetField | PutPiece | SetObstacles | SetTerrain, Field(discriminator="kind")]


@dataclass(frozen=True)
class GameOption:
    """A choice that players make before a game begins."""

    key: str
    label: str
    choices: tuple[str, ...]
    """The first choice is the default."""


@dataclass(frozen=True)
class Parts:
    """The things that designs are built from, which players may change and add to in a TOML file."""

    text: str
    """The file as it is shipped."""
    amended: Callable[[dict[str, Any]], "Game[Any]"]
    """The game with such a file laid over its own. Raises Refused or a ValidationError, naming the field."""
    kinds: Callable[[], tuple[PartKind, ...]] = tuple
    """The parts that can be made and changed with dials, as they now stand."""


@dataclass(frozen=True)
class Series:
    """How a game that has ended leaves the series that it belongs to, such as a championship."""

    title: str
    standings: tuple[str, ...]
    """A short line for each seat, best first."""
    next_label: str
    next_setup: Setup
    """The next game, or after the last one, the first of the same series over again."""
    is_over: bool = False


NO_BUILDER = Builder({}, lambda _: (), lambda _: [])
NO_HOUSE = HouseRules(Record)


def _no_judge(ask: str, situation: dict[str, Any]) -> dict[str, Any]:
    raise Refused("this game has no situations to judge")


@dataclass(frozen=True, kw_only=True)
class Game(Generic[State]):
    """One game: its rules, as functions of its state, and what the screens need to know about it."""

    key: str
    title: str
    blurb: str
    phases: tuple[str, ...]
    players: range
    piece_role: str
    """The role of the kit's pieces that the game is played with."""
    designs: tuple[Design, ...] = (Design("Counter", {}),)
    builder: Builder = NO_BUILDER
    house: HouseRules[Any] = NO_HOUSE
    """The numbers that players may change. If there are any, the state keeps its own as `house`."""
    house_with_phones: Mapping[str, Figure] = field(default_factory=dict)
    """House numbers for a game that starts while phones are served, unless the players have set their own."""
    rules: tuple[Why, ...] = ()
    """The rules reference. A ruling's `why` is found in it by title."""
    credit: str = ""
    lesson: Lesson | None = None
    scenarios: tuple[Scenario, ...] = ()
    """The ready-made ones. A game that has any derives its state from `MayHaveMission`."""
    least_in_a_scenario: int = 2
    marker_role: str = ""
    options: tuple[GameOption, ...] = ()
    ground: Ground = field(default_factory=OpenTable)
    ruins: Mapping[str, PaperKind] = field(default_factory=dict)
    """By a terrain's letter, the paper marker for a hex that is turned into it during a game."""
    parts: Parts | None = None
    benchmarks: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    """Pieces of work for `umpire bench --rules` to time, by description."""
    state_type: type[State]
    upgrades: tuple[Callable[[SavedState], SavedState], ...] = ()
    """Each turns a saved state into the next version's, starting from version 1. Only ever add to the end."""
    setup: Callable[[Setup], State]
    step: Callable[[State], Step]
    """Plays one piece's part of a phase. An edit reruns it, so it changes no sheet before its last ask."""
    view: Callable[[State, int | None], View]
    """What one seat may see, or with None what everybody may."""
    printed_sheet: Callable[[State], Sheet] | None = None
    """The first seat's sheet for paper, where nothing can be tapped for more. By default, the screen's."""
    result: Callable[[State], Result | None]
    edit: Callable[[State, Edit], str]
    """Applies an edit and describes it, or raises Refused."""
    computer: Callable[[State, Ask, Luck], Answer]
    """Answers any ask but a roll, for a seat that has no strength of its own."""
    rivals: Mapping[Strength, Callable[[State, Ask, Luck], Answer]] = field(default_factory=dict)
    """The same, for each strength at which it plays otherwise."""
    series: Callable[[Setup, State], Series | None] = lambda setup, state: None
    judge: Callable[[str, dict[str, Any]], dict[str, Any]] = _no_judge
    """Rules on one situation, given the name of its ask and its other keys."""

    @property
    def state_version(self) -> int:
        """The version of the states that this release saves."""
        return len(self.upgrades) + 1

    def begin(self, setup: Setup) -> State:
        """`setup`, with the scenario's goal if there is one. The next three add it to the other rules."""
        state = self.setup(setup)
        if setup.mission and isinstance(state, MayHaveMission):
            state.mission = setup.mission.model_copy(deep=True)
            state.mission.round = self.view(state, None).round
        return state

    def play(self, state: State) -> Step:
        yield from self.step(state)
        if mission := _mission_in(state):
            yield from mission.follow(self.view(state, None))

    def shown(self, state: State, seat: int | None) -> View:
        view = self.view(state, seat)
        return mission.shown_in(view) if (mission := _mission_in(state)) else view

    def outcome(self, state: State) -> Result | None:
        mission = _mission_in(state)
        return (mission and mission.outcome) or self.result(state)


def _mission_in(state: BaseModel) -> Mission | None:
    return state.mission if isinstance(state, MayHaveMission) else None
