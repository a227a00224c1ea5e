"""Which part of the table a small screen should show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.plane.geometry import Point, Pose, step
from companion.core.rulings import Shape
from companion.play.referee.drawing_plan import last_measurement, zone_shapes
from companion.play.referee.moment import Moment
from companion.play.referee.prompts import PromptKind

ROOMY_HEXES = (14.0, 8.5)
"""A view this wide and deep leaves a hex about 28 px wide on the panel. Only the question widens it."""
HEXES_ROUND_A_PIECE = 2
HEX_MARGIN = 0.75
HEX_ZOOM = 4.0
CLOSE_UP_ZOOM = 8.0
ARROW_MM = 22.0
"""Room for the arrow in front of a ghost."""


@dataclass(frozen=True)
class Framing:
    """The part of the table that a small screen should show."""

    points: tuple[Point, ...] = ()
    """With none, the whole table."""
    zoom_on: Point | None = None
    margin_mm: float = 75.0
    most_zoom: float = 3.0
    close_up_mm: float = 0.0
    """How near a piece has come to its ghost, in a few steps. The view is framed afresh at each."""


def framing_of(now: Moment, explained: Sequence[Shape] = ()) -> Framing:
    """`explained` are the shapes of a ruling that is being explained, which may be anywhere on a map."""
    prompt = now.prompt
    board = now.view.table.board
    actor = next((now.poses.get(piece.tag) for piece in now.view.pieces if piece.seat == prompt.seat), None)
    if prompt.kind is PromptKind.GUIDE and prompt.ghost:
        actor = prompt.ghost
        if prompt.reach_mm:
            return _close_up(now, prompt.ghost)
    zoom_on = actor.at if actor else None
    if board and not prompt.reach_mm:
        needed = _points(explained) or _needed(now, board, actor)
        return Framing(_on_hexes(now, board, needed), zoom_on, HEX_MARGIN * board.grid.size_mm, HEX_ZOOM)
    return Framing(tuple(_worth_seeing(now, actor)), zoom_on)


def _close_up(now: Moment, ghost: Pose) -> Framing:
    reach_mm = now.prompt.reach_mm
    piece = now.view.piece(next(iter(now.ghosts)))
    size_mm = max((math.hypot(*corner) for corner in piece.outline), default=piece.radius_mm)
    points = tuple(step(ghost.at, turn, reach_mm) for turn in (0, 90, 180, 270))
    return Framing(points, ghost.at, size_mm + ARROW_MM, CLOSE_UP_ZOOM, reach_mm)


def _points(shapes: Sequence[Shape]) -> list[Point]:
    return [point for shape in shapes for point in shape.points]


def _worth_seeing(now: Moment, actor: Pose | None) -> list[Point]:
    prompt = now.prompt
    is_race = bool(now.view.table.gates)
    ghosts = [pose.at for pose in now.ghosts.values()]
    jobs = [job.marker.at for job in now.paper.jobs]
    if prompt.reach_mm and actor:
        turns = (-60, 0, 60) if prompt.kind in (PromptKind.RULER, PromptKind.SLIDE) else (0, 90, 180, 270)
        return [actor.at, *(step(actor.at, actor.heading_deg + turn, prompt.reach_mm) for turn in turns)]
    if prompt.kind is PromptKind.GUIDE and is_race and now.hidden.isdisjoint(now.ghosts):
        return [*ghosts, *(now.poses[tag].at for tag in now.ghosts), *jobs]
    if prompt.kind in (PromptKind.PLACE, PromptKind.TAPE) or is_race:
        return []
    shapes = _points([*prompt.guides, *zone_shapes(now.view)])
    return [*(pose.at for pose in now.poses.values()), *ghosts, *shapes, *jobs]


def _on_hexes(now: Moment, board: Board, needed: list[Point]) -> tuple[Point, ...]:
    """What the question is about, and then whatever else fits while the hexes stay large."""
    if not needed:
        across, deep = len(board.rows[0]) - 1, len(board.rows) - 1
        rim = [Hex.at(column, row) for column in (0, across) for row in (0, 1, deep - 1, deep)]
        return _corners([board.grid.centre(cell) for cell in rim])
    first = needed[0]
    near = filter(board.terrain, board.grid.hex_at(first).within(HEXES_ROUND_A_PIECE))
    box = _corners([*needed, *map(board.grid.centre, near)])
    most = max(_size(box, board), 1.0)
    others = sorted(([pose.at] for pose in now.poses.values()), key=lambda at: math.dist(at[0], first))
    shapes = [*now.prompt.shapes, *zone_shapes(now.view), *last_measurement(now), *now.prompt.guides]
    for wanted in (*(shape.points for shape in shapes), *others):
        wider = _corners([*box, *wanted])
        box = wider if _size(wider, board) <= most else box
    return box


def _needed(now: Moment, board: Board, actor: Pose | None) -> list[Point]:
    """The points that must be in view, the acting piece's first. With none, it is the whole map."""
    prompt = now.prompt
    is_anywhere = prompt.kind is PromptKind.PICK and not any(each.style == "hexes" for each in prompt.guides)
    if is_anywhere or prompt.kind in (PromptKind.TAPE, PromptKind.CARDS, PromptKind.OVER):
        return []
    ghosts = [pose.at for pose in now.ghosts.values()]
    astray = [now.poses[tag].at for tag in now.ghosts if tag in now.poses]
    needed = [*ghosts, *(at for at in astray if board.terrain(board.grid.hex_at(at)))]
    needed += [job.marker.at for job in now.paper.jobs]
    if prompt.kind is PromptKind.WALK:
        reachable = prompt.guides[0].points
        walkers = [
            pose.at for pose in now.poses.values() if any(math.dist(pose.at, at) < 1 for at in reachable)
        ]
        return [*(walkers[:1] or ([actor.at] if actor else [])), *reachable, *needed]
    if prompt.kind is not PromptKind.GUIDE:
        needed += _points(
            prompt.guides if prompt.kind is PromptKind.PICK else [*prompt.guides, *last_measurement(now)]
        )
    return [actor.at, *needed] if actor else needed


def _corners(points: Sequence[Point]) -> tuple[Point, Point]:
    xs, ys = zip(*points, strict=True)
    return (round(min(xs)), round(min(ys))), (round(max(xs)), round(max(ys)))


def _size(box: tuple[Point, Point], board: Board) -> float:
    """A box's size, where 1 just fills a roomy view."""
    (left, near), (right, far) = box
    return max((right - left) / ROOMY_HEXES[0], (far - near) / ROOMY_HEXES[1]) / board.grid.size_mm
