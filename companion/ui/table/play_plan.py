"""What the play screen draws on the table."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from companion.core.hexes.boards import Terrain
from companion.core.plane.geometry import Point, Pose, bearing_deg, step, turn_deg
from companion.core.rulings import Journey, Shape
from companion.core.views import PieceView, View
from companion.play.referee.scene import Prompt, Scene
from companion.ui.table.painter import Marker, Plan
from vision.table.overhead import TableMap

BEARINGS = {"front": 0, "left": 90, "rear": 180, "right": 270}
PLAYBACK_MM_A_SECOND, PLAYBACK_DEG_A_SECOND = 260.0, 300.0


class Playback:
    """Plays each new journey once."""

    def __init__(self, scene: Scene) -> None:
        self._journey, self._started_s = self._latest(scene), -math.inf

    @staticmethod
    def _latest(scene: Scene) -> Journey | None:
        return next((note.ruling.journey for note in scene.notes[::-1] if note.ruling.journey), None)

    def pose(self, scene: Scene, now_s: float) -> tuple[int, Pose] | None:
        if (latest := self._latest(scene)) and latest != self._journey:
            self._journey, self._started_s = latest, now_s
        elapsed_s = now_s - self._started_s
        for start, end in pairwise(self._journey.poses if self._journey else ()):
            distance_mm, turn = math.dist(start.at, end.at), turn_deg(start.heading_deg, end.heading_deg)
            takes_s = distance_mm / PLAYBACK_MM_A_SECOND + abs(turn) / PLAYBACK_DEG_A_SECOND
            if self._journey and elapsed_s < takes_s:
                share = elapsed_s / takes_s
                return self._journey.tag, start.moved(
                    share * distance_mm, bearing_deg(start.at, end.at)
                ).turned(share * turn)
            elapsed_s -= takes_s
        return None


def plan_of(
    scene: Scene,
    prompt: Prompt,
    explained: Sequence[Shape] | None,
    journey: tuple[int, Pose] | None,
    picture: TableMap | None,
    terrains: tuple[Terrain, ...],
) -> Plan:
    """`explained` holds the shapes of a ruling that the players are asking about."""
    view, markers = scene.view, []
    for piece in view.tagged:
        marker = partial(
            Marker,
            piece.tag,
            _caption(piece),
            piece.colour,
            piece.radius_mm,
            outline=piece.outline,
            faces=piece.faces,
            spot=piece.spot,
            points=piece.points,
            minor=all(piece is not own for own in view.pieces),
        )
        driving = journey[1] if journey and journey[0] == piece.tag else None
        if (pose := scene.poses.get(piece.tag)) and (host := _host(scene, piece, pose)):
            # It peeps out from behind, so that the other's facing still shows.
            perch = host[1].moved(-0.9 * host[0].radius_mm)
            markers.append(
                Marker(
                    piece.tag,
                    "",
                    piece.colour,
                    0.5 * host[0].radius_mm,
                    perch,
                    faces=False,
                    spot=piece.spot,
                    points=piece.points,
                    rider=True,
                )
            )
        elif pose := driving or pose:
            hidden = piece.tag in scene.hidden and not driving
            markers.append(
                marker(
                    pose,
                    hidden=hidden,
                    active=piece.seat == prompt.seat,
                    armour=_armour(piece),
                    fires=_fires(piece),
                )
            )
        if pose := scene.ghosts.get(piece.tag):
            markers.append(marker(pose, ghost=True))
    shapes = (
        [*_last_ruling(scene, prompt), *prompt.guides, *prompt.shapes] if explained is None else explained
    )
    return Plan(
        view.table.area,
        view.table.obstacles,
        (),
        markers,
        [*view.table.markings, *view.shapes, *shapes],
        picture,
        view.table.board,
        terrains,
    )


def still_plan(view: View, seat: int | None, shapes: Sequence[Shape], terrains: tuple[Terrain, ...]) -> Plan:
    """The table as the rules had it at some moment."""
    prompt = Prompt(kind="tape", title="", seat=seat)
    poses = {piece.tag: piece.pose for piece in view.tagged if piece.pose}
    scene = Scene(0, view, prompt, poses, frozenset(), {}, False, (), None, None, None)
    return plan_of(scene, prompt, shapes, None, None, terrains)


def _host(scene: Scene, piece: PieceView, pose: Pose) -> tuple[PieceView, Pose] | None:
    """The model whose hex a piece with no counter is sharing."""
    for other in scene.view.pieces if scene.view.table.board and piece.virtual else ():
        at = scene.poses.get(other.tag)
        if other is not piece and at and math.dist(at.at, pose.at) < other.radius_mm:
            return other, at
    return None


def _caption(piece: PieceView) -> str:
    notes = (piece.team and f"team {piece.team}", "no counter" * (piece.virtual and piece.faces))
    return ", ".join(filter(None, (piece.name, *notes)))


def _fires(piece: PieceView) -> tuple[float, ...]:
    return tuple(
        BEARINGS[track.place] for track in piece.sheet.tracks if track.alarm and track.place in BEARINGS
    )


def _armour(piece: PieceView) -> tuple[tuple[float, float], ...]:
    sides = [track for track in piece.sheet.tracks if track.place in BEARINGS and track.lost < track.boxes]
    if not any(track.place == "front" for track in piece.sheet.tracks):
        return ()  # What it has on its flanks is not armour.
    return tuple((BEARINGS[side.place], 1 - side.lost / side.boxes) for side in sides)


def _last_ruling(scene: Scene, prompt: Prompt) -> Sequence[Shape]:
    """What was last measured stays on the table, unless the question has a measurement of its own."""
    if prompt.kind in ("tape", "ruler") or any(shape.label for shape in prompt.guides):
        return []
    for ruling in (note.ruling for note in scene.notes[::-1]):
        if shapes := [shape for shape in ruling.shapes if shape.label or ruling.journey]:
            return shapes
    return []


def worth_seeing(scene: Scene, prompt: Prompt, actor: Pose | None) -> list[Point]:
    """The points that the view should hold. None means the whole table."""
    if prompt.reach_mm and actor:
        turns = (-60, 0, 60) if prompt.kind in ("ruler", "slide") else (0, 90, 180, 270)
        return [actor.at, *(step(actor.at, actor.heading_deg + turn, prompt.reach_mm) for turn in turns)]
    if prompt.kind == "guide" and scene.view.table.gates and scene.hidden.isdisjoint(scene.ghosts):
        return [pose.at for tag, ghost in scene.ghosts.items() for pose in (ghost, scene.poses[tag])]
    if prompt.kind == "walk" and scene.by_touch and prompt.guides[0].points:
        return [
            *prompt.guides[0].points,
            *(pose.at for pose in scene.ghosts.values()),
        ]  # A finger needs them large.
    if prompt.kind == "pick" and not any(shape.style == "hexes" for shape in prompt.guides):
        return []  # Any hex may be tapped.
    if prompt.kind in ("place", "tape") or scene.view.table.gates:
        return []
    poses = [*scene.poses.values(), *scene.ghosts.values()]
    return [pose.at for pose in poses] + [point for shape in prompt.guides for point in shape.points]
