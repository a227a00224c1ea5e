"""What to draw on the table, in millimetres, and which part of the table to show."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pydantic import computed_field

from companion.core.hexes.boards import Board, Terrain
from companion.core.paper_markers import PaperKind, PaperMarker
from companion.core.plane.geometry import Outline, Point, Pose
from companion.core.rulings import Journey, Shape
from companion.core.views import PieceView, View
from companion.play.referee.ghosts import place_of
from companion.play.referee.marker_jobs import Job, PaperState
from companion.play.referee.moment import Moment
from companion.play.referee.prompts import Prompt, PromptKind
from companion.play.seat_symbols import symbol_of

BEARINGS = {"front": 0, "left": 90, "rear": 180, "right": 270}


@dataclass(frozen=True)
class Marker:
    """A piece, or its ghost, as it is drawn."""

    tag: int
    name: str
    colour: str
    radius_mm: float
    pose: Pose
    ghost: bool = False
    hidden: bool = False
    active: bool = False
    outline: Outline = ()
    """A shape other than a disc."""
    faces: bool = True
    rider: bool = False
    """It is drawn small, on top of the model that it shares a hex with."""
    spot: bool = False
    """It only marks a place, so it has no front and no caption."""
    armour: tuple[tuple[float, float], ...] = ()
    """For each side, its bearing and the share that is left."""
    fires: tuple[float, ...] = ()
    """The bearings of the sides that burn."""
    points: int = 0
    """A spot is drawn as a star with this many."""
    minor: bool = False
    """It is no player's own piece, so in a crowd it goes without its caption."""
    seat: int | None = None
    place: str = ""
    """A ghost's hex and facing."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def symbol(self) -> str:
        return symbol_of(self.colour, self.seat)


@dataclass(frozen=True)
class Landmark:
    """Something that the edge of the view points to, while it is out of sight."""

    name: str
    at: Point
    colour: str = ""
    """A player's. A scenario's zone has none."""
    symbol: str = ""


@dataclass(frozen=True)
class Plan:
    """Everything to draw on the table."""

    area: Outline = ((0, 0), (1, 1))
    obstacles: Sequence[Outline] = ()
    blind_spots: Sequence[Outline] = ()
    markers: Sequence[Marker] = ()
    shapes: Sequence[Shape] = ()
    board: Board | None = None
    terrains: tuple[Terrain, ...] = ()
    journey: Journey | None = None
    """The latest way that a piece went, for a front end to play back once."""
    traveller: Marker | None = None
    """That piece, as it is drawn on its way."""
    paper_markers: Sequence[PaperMarker] = ()
    marker_jobs: Sequence[Job] = ()
    """The paper markers to point out, since the players have just been told to see to them."""
    landmarks: Sequence[Landmark] = ()


def plan_of(now: Moment, terrains: tuple[Terrain, ...], only: Sequence[Shape] | None = None) -> Plan:
    """`only` takes the place of the question's shapes, as when a ruling is being explained."""
    table = now.view.table
    shapes = [*last_measurement(now), *now.prompt.guides, *now.prompt.shapes] if only is None else only
    journey = next((note.ruling.journey for note in now.notes[::-1] if note.ruling.journey), None)
    travellers = (piece for piece in now.view.tagged if journey and piece.tag == journey.tag)
    return Plan(
        area=table.area,
        obstacles=table.obstacles,
        markers=[marker for piece in now.view.tagged for marker in _markers(now, piece)],
        shapes=[*table.markings, *now.view.shapes, *shapes],
        board=table.board,
        terrains=terrains,
        journey=journey,
        traveller=next((_standing(now, piece, journey.poses[0]) for piece in travellers if journey), None),
        paper_markers=now.paper.markers,
        marker_jobs=now.paper.jobs,
        landmarks=tuple(_landmarks(now)),
    )


def zone_shapes(view: View) -> list[Shape]:
    """The shapes of a scenario's zones, which alone of a view's own shapes are amber."""
    return [shape for shape in view.shapes if shape.tone == "close"] if view.goal else []


def _landmarks(now: Moment) -> Iterator[Landmark]:
    if now.prompt.kind is PromptKind.GUIDE and now.prompt.reach_mm:
        return  # A close-up is about one piece.
    yield from (Landmark(shape.label, shape.points[0]) for shape in zone_shapes(now.view) if shape.label)
    for piece in now.view.pieces if now.view.table.board else ():
        if piece.pose and not piece.out:
            yield Landmark(
                piece.name, piece.pose.at, piece.colour or "#ffffff", symbol_of(piece.colour, piece.seat)
            )


def still_plan(view: View, seat: int | None, shapes: Sequence[Shape], terrains: tuple[Terrain, ...]) -> Plan:
    """The table as the rules had it at some earlier moment."""
    poses = {piece.tag: piece.pose for piece in view.tagged if piece.pose}
    prompt = Prompt(kind=PromptKind.OVER, title="", seat=seat)
    paper = PaperState(view.paper_markers)
    return plan_of(Moment(view=view, prompt=prompt, poses=poses, paper=paper), terrains, shapes)


def _markers(now: Moment, piece: PieceView) -> Iterator[Marker]:
    pose = now.poses.get(piece.tag)
    if pose and (host := _host(now, piece, pose)):
        # It peeps out from behind, so that the other's facing still shows.
        perch = now.poses[host.tag].moved(-0.9 * host.radius_mm)
        rider = Marker(piece.tag, "", piece.colour, 0.5 * host.radius_mm, perch, faces=False, rider=True)
        yield replace(rider, spot=piece.spot, points=piece.points, seat=piece.seat)
    elif pose:
        yield _standing(now, piece, pose, hidden=piece.tag in now.hidden)
    if ghost := now.ghosts.get(piece.tag):
        board = now.view.table.board
        place = place_of(piece, ghost, board) if board else ""
        yield replace(
            _standing(now, piece, ghost), ghost=True, active=False, armour=(), fires=(), place=place
        )


def _standing(now: Moment, piece: PieceView, pose: Pose, hidden: bool = False) -> Marker:
    fires = (each for each in now.view.paper_markers if each.kind is PaperKind.FIRE and each.tag == piece.tag)
    return Marker(
        piece.tag,
        _caption(piece),
        piece.colour,
        piece.radius_mm,
        pose,
        hidden=hidden,
        active=piece.seat == now.prompt.seat,
        outline=piece.outline,
        faces=piece.faces,
        spot=piece.spot,
        armour=_armour(piece),
        fires=tuple(fire.bearing_deg for fire in fires),
        points=piece.points,
        minor=all(piece is not own for own in now.view.pieces),
        seat=piece.seat,
    )


def _host(now: Moment, piece: PieceView, pose: Pose) -> PieceView | None:
    """The model whose hex a piece with no counter is sharing."""
    for other in now.view.pieces if now.view.table.board and piece.virtual else ():
        at = now.poses.get(other.tag)
        if other is not piece and at and math.dist(at.at, pose.at) < other.radius_mm:
            return other
    return None


def _caption(piece: PieceView) -> str:
    team = f", team {piece.team}" if piece.team else ""
    return piece.name + team + (", no counter" if piece.virtual and piece.faces else "")


def _armour(piece: PieceView) -> tuple[tuple[float, float], ...]:
    if not any(track.place == "front" for track in piece.sheet.tracks):
        return ()  # What it has on its flanks is not armour.
    sides = [track for track in piece.sheet.tracks if track.place in BEARINGS and track.lost < track.boxes]
    return tuple((BEARINGS[side.place], 1 - side.lost / side.boxes) for side in sides)


def last_measurement(now: Moment) -> Sequence[Shape]:
    """What was last measured stays on the table, unless the question has a measurement of its own."""
    prompt = now.prompt
    if prompt.kind in (PromptKind.TAPE, PromptKind.RULER) or any(shape.label for shape in prompt.guides):
        return []
    for ruling in (note.ruling for note in now.notes[::-1]):
        if shapes := [shape for shape in ruling.shapes if shape.label or ruling.journey]:
            return shapes
    return []
