"""What the projector draws for a plan of the table, and where it must stay dark. All is in millimetres."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from companion.core.hexes.boards import Board, Terrain
from companion.core.hexes.marks import mark_lines
from companion.core.paper_markers import PaperKind, PaperMarker
from companion.core.plane.geometry import Outline, Point, Pose, bearing_deg, placed, step
from companion.core.rulings import Shape
from companion.play.referee.drawing_plan import Marker, Plan
from vision.table.kit import Kit
from vision.table.reading import Reading

TONES = {"legal": "#56d68f", "close": "#ffc247", "illegal": "#ff7168", "plain": "#e0e0e0", "faint": "#909090"}
WALL, FLAME, GRID, DARK = "#8fb4e8", "#ff9d3c", "#787878", "#000000"
TAG_SHADE = 1.05
"""A tag's shade reaches this many of its sizes from its centre."""
SLANT = 1.0
"""A raised tag meets light that was meant for the table beyond it. This allows for a beam at 45 degrees."""
DIE_SHADE_MM = 28.0
ALIKE_MM = 1.5


@dataclass(frozen=True)
class Mark:
    """A line, or an area if it has a `fill`, which is the share of its colour that it is filled with."""

    points: Sequence[Point]
    colour: str
    width_mm: float = 2.0
    fill: float = 0.0
    closed: bool = False
    label: str = ""


def circle(at: Point, radius_mm: float) -> Outline:
    return tuple(step(at, angle, radius_mm) for angle in range(0, 360, 12))


def are_alike(marks: Sequence[Mark], others: Sequence[Mark]) -> bool:
    """Whether two drawings differ by no more than the camera's own jitter."""
    return len(marks) == len(others) and all(
        (one.colour, len(one.points)) == (other.colour, len(other.points))
        and all(math.dist(a, b) < ALIKE_MM for a, b in zip(one.points, other.points, strict=True))
        for one, other in zip(marks, others, strict=True)
    )


@lru_cache(maxsize=1)
def map_marks(board: Board, terrains: tuple[Terrain, ...]) -> tuple[Mark, ...]:
    by_letter = {terrain.letter: terrain for terrain in terrains}
    marks = []
    for cell in board.hexes():
        terrain = by_letter[board.terrain(cell)]
        if terrain is not terrains[0]:
            marks.append(Mark(board.grid.corners(cell), terrain.colour, 0, 0.6, closed=True))
        marks.append(Mark(board.grid.corners(cell), GRID, 1, closed=True))
        marks += [Mark(line, TONES["plain"], 1) for line in mark_lines(board.grid, cell, terrain.mark)]
    return tuple(marks)


def marks_of(plan: Plan, on_screen: frozenset[int]) -> list[Mark]:
    """All but the hex map. `on_screen` has the pieces with no counter, which are drawn in light."""
    marks = [Mark(outline, WALL, 3, closed=True) for outline in plan.obstacles]
    marks += [mark for shape in plan.shapes for mark in _shape(shape, plan.board)]
    marks += [mark for paper in plan.paper_markers if paper.tag is None for mark in _paper(paper)]
    for marker in plan.markers:
        if marker.ghost or marker.tag in on_screen:
            marks += _piece(marker)
    return marks


def _shape(shape: Shape, board: Board | None) -> Iterator[Mark]:
    colour = TONES[shape.tone]
    points = shape.points
    if shape.style == "hexes" and board:
        reach_mm = 0.46 * board.grid.size_mm
        for at in points:
            corners = [step(at, board.grid.heading_deg + 30 + 60 * n, reach_mm) for n in range(6)]
            yield Mark(corners, TONES["plain"] if shape.tone == "faint" else colour, 1.5, closed=True)
    elif points:
        yield Mark(points, colour, 1.2 if shape.tone == "faint" else 2, 0, shape.style == "fill", shape.label)
    if shape.style == "arrow" and len(points) > 1:
        tip = Pose(*points[-1], bearing_deg(points[-2], points[-1]))
        yield Mark(placed([(-12, 6), (0, 0), (-12, -6)], tip), colour)


def _paper(paper: PaperMarker) -> Iterator[Mark]:
    burns = paper.kind in (PaperKind.BURNING_DEBRIS, PaperKind.FIREBALL, PaperKind.FIREBALL_EDGE)
    star = [step(paper.at, 36 * n, 4 if n % 2 else 10) for n in range(10)]
    yield Mark(star, FLAME if burns else TONES["plain"], 1, 0.8, closed=True)


def _piece(marker: Marker) -> Iterator[Mark]:
    """A ghost is an outline that the piece fits inside, with a dark middle for its tag."""
    colour = marker.colour or TONES["plain"]
    pose = marker.pose
    body = placed(marker.outline, pose) if marker.outline else circle(pose.at, marker.radius_mm)
    if marker.ghost:
        yield Mark(body, DARK, 0, 1, closed=True)
    yield Mark(body, colour, 2, 0 if marker.ghost else 0.7, closed=True)
    if marker.faces and not marker.spot:
        nose_mm = marker.outline[0][0] if marker.outline else marker.radius_mm
        arrow = [(nose_mm + 3, 7), (nose_mm + 16, 0), (nose_mm + 3, -7)]
        yield Mark(placed(arrow, pose), colour, 1, 1, closed=True)


def shades_of(
    kit: Kit, anchors_at: dict[int, Point], reading: Reading, dice_at: Sequence[Point]
) -> list[Mark]:
    """A dark disc over every tag that is on the table or was last seen there, and over the dice."""

    def over(at: Point, tag: int) -> tuple[Point, float]:
        size_mm, height_mm = kit.tags[tag]
        return at, TAG_SHADE * size_mm + SLANT * height_mm

    discs = [over(at, tag) for tag, at in anchors_at.items()]
    bases = {kit.owners[piece.id]: piece for piece in sorted(reading.pieces, key=lambda each: each.visible)}
    for owner, seen in sorted(bases.items()):
        for piece in (kit.pieces[owner], *kit.twins.get(owner, ())):
            offset = piece.offset_at(seen.heading_deg)
            discs.append(over((seen.x_mm + offset.real, seen.y_mm + offset.imag), piece.id))
    first_ids = {ruler.name: ruler.first_id for ruler in kit.ruler}
    for ruler in reading.rulers:
        for joint in filter(None, ruler.joints_mm):
            discs.append((joint, over(joint, first_ids[ruler.name])[1] * 1.6))
    discs += [(at, DIE_SHADE_MM) for at in dice_at]
    return [Mark(circle(at, radius_mm), DARK, 0, 1, closed=True) for at, radius_mm in discs]
