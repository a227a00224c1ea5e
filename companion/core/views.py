"""A game as the screen sees it: pieces and sheets, with no rules attached."""

from dataclasses import dataclass, field
from typing import Literal

from companion.core.designs import Figures, Panel
from companion.core.paper_markers import PaperMarker
from companion.core.plane.geometry import Outline, Pose
from companion.core.rulings import Shape, Why
from companion.core.stage import Stage
from companion.core.table import Table

Place = Literal["front", "left", "right", "rear", "inside"]


@dataclass(frozen=True)
class Action:
    """A button on a sheet that sets one field."""

    label: str
    field: str
    value: int


def concede(conceded: bool) -> Action:
    return Action("Rejoin" if conceded else "Concede", "conceded", int(not conceded))


@dataclass(frozen=True)
class Track:
    """A row of boxes to cross off."""

    field: str
    label: str
    boxes: int
    lost: int
    place: Place
    detail: str = ""
    alarm: Action | None = None
    """Something amiss here, such as a fire, which a tap clears."""


@dataclass(frozen=True)
class Stat:
    """A labelled value on a sheet."""

    label: str
    value: str
    reduced: bool = False
    """The value is shown as a warning. The label says so too, since colour is never the only signal."""


@dataclass(frozen=True)
class Sheet:
    """A piece's record sheet: its damage, its values, and what players can change there."""

    tracks: tuple[Track, ...]
    stats: tuple[Stat, ...]
    actions: tuple[Action, ...] = ()
    panels: tuple[Panel, ...] = ()
    """The other values that players may change. A dial's key is its field."""
    figures: Figures = field(default_factory=dict)


@dataclass(frozen=True)
class PieceView:
    """A piece or a marker as it is shown."""

    seat: int
    tag: int
    name: str
    colour: str
    radius_mm: float
    pose: Pose | None
    """None while the piece is not on the table."""
    out: bool
    life: Track
    sheet: Sheet
    outline: Outline = ()
    """The piece's shape about its centre, facing +x. A piece with no outline is a disc."""
    status: str = ""
    spot: bool = False
    """The piece only marks a place, so its facing does not matter."""
    faces: bool = True
    """Whether the piece has a front. One with none may be put down any way round."""
    virtual: bool = False
    """The piece is on the screen alone, with no counter for the camera to see."""
    role: str = ""
    """For a piece with no tag of its own: the role of the spare counters that may stand for it."""
    points: int = 0
    """A spot is drawn as a star with this many points, which tells its kind."""
    team: str = ""
    note: str = ""
    """A few words to follow its name."""
    drives_next: bool = False
    """The next thing that it will do, after any turn that is being asked for, is to drive straight."""

    @property
    def off_table(self) -> bool:
        """Whether the rules want the piece taken away. That is not so of one that is yet to be set out."""
        return self.pose is None and (self.out or self.spot)

    def goal(self, now: Pose) -> Pose:
        """Where the rules want a piece that stands at `now`."""
        assert self.pose
        return Pose(*self.pose.at, now.heading_deg) if self.spot or not self.faces else self.pose


@dataclass(frozen=True)
class View:
    """Everything that one seat is shown of a game."""

    round: int
    phase: str | None
    table: Table
    pieces: tuple[PieceView, ...]
    markers: tuple[PieceView, ...] = ()
    """Things on the table that are no player's piece. Only those with a `role` mind a nudge."""
    shapes: tuple[Shape, ...] = ()
    hand: tuple[Stat, ...] | None = None
    """In a game with hidden cards, the names and texts of the viewing seat's. For no seat it is empty."""
    in_flux: bool = False
    """Pieces may yet move again this turn, so nobody is asked to place them."""
    stage: Stage | None = None
    paper_markers: tuple[PaperMarker, ...] = ()
    """What the rules have left on the table that has no tag, such as debris."""
    order: tuple[int, ...] = ()
    """The seats in their order of play, if that is not their own order."""
    leader: int | None = None
    """In a race, the seat that is in front."""
    goal: Why | None = None
    """A scenario's goal, or a championship's. Its margin says how things stand."""

    @property
    def tagged(self) -> tuple[PieceView, ...]:
        return self.pieces + self.markers

    def piece(self, tag: int) -> PieceView:
        return next(piece for piece in self.tagged if piece.tag == tag)


@dataclass(frozen=True)
class Result:
    """How a game ended."""

    winners: tuple[int, ...]
    """The winning seats. A draw has none."""
    text: str
    rounds: int
