"""The map of a round, as the figures for an SVG. Its units are millimetres, with y turned to run down."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from typing import Literal

from calibration.print.standard_kit import COLOURS
from companion.core.ground import terrains_of
from companion.core.hexes.marks import mark_lines
from companion.core.plane.geometry import Outline, Point, Pose, bearing_deg, clamp, placed, rectangle, step
from companion.core.rulings import Shape
from companion.core.stage import Stage, Strip
from companion.core.table import Table
from companion.core.timeline import Timeline, Turn
from companion.core.views import PieceView, View
from companion.play.seat_symbols import symbol_of

EDGE_MM = 25.0
MARGIN_MM = 70.0
LEAST_WIDTH_MM = 520.0
ASPECT = 1.8
SAME_MM = 2.0
STRIP = Strip(zero=Pose(0, 0, 0))
SPARE_COLOURS = tuple(COLOURS.values())
StrokeKind = Literal[
    "floor", "grid", "terrain", "marking", "obstacle", "was", "move", "shot", "piece", "spot", "nose"
]


@dataclass(frozen=True)
class Stroke:
    """An SVG path. Its `kind` is its class in the style sheet."""

    kind: StrokeKind
    path: str
    colour: str = ""


@dataclass(frozen=True)
class Label:
    """A piece's name, or the number of a space."""

    text: str
    x: float
    y: float
    kind: Literal["name", "figure"] = "name"
    symbol: str = ""


@dataclass(frozen=True)
class Ground:
    """The drawing of the table, without its pieces."""

    strokes: tuple[Stroke, ...]
    labels: tuple[Label, ...] = ()


@dataclass
class Chart:
    """The map of one round. `ground` is the number of its Ground, and `box` is its SVG viewBox."""

    ground: int
    box: tuple[float, float, float, float] = (0, 0, 1, 1)
    strokes: list[Stroke] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    @property
    def letter_mm(self) -> float:
        return round(self.box[2] / 38, 1)


def colour_of(piece: PieceView) -> str:
    """A piece's colour, or a spare one if it is not #rrggbb: an imported game's could be any text."""
    sound = re.fullmatch("#[0-9a-fA-F]{6}", piece.colour)
    return piece.colour if sound else SPARE_COLOURS[piece.seat % len(SPARE_COLOURS)]


def text_symbol_of(piece: PieceView) -> str:
    """A piece's seat's symbol, with the mark that keeps a phone from drawing it as an emoji."""
    return f"{symbol_of(piece.colour, piece.seat)}\N{VARIATION SELECTOR-15}"


def _path(*lines: Iterable[Point], closed: bool = False) -> str:
    end = "Z" if closed else ""
    return "".join("M" + " ".join(f"{x:.0f},{-y:.0f}" for x, y in line) + end for line in lines)


def _outline(piece: PieceView, pose: Pose) -> Outline:
    disc = (step(pose.at, angle, piece.radius_mm) for angle in range(0, 360, 15))
    return tuple(placed(piece.outline, pose) if piece.outline else disc)


def _on_the_strip(view: View) -> View:
    """A bout's view with its pieces placed on the chart's strip, whether or not one lay on the table."""
    assert view.stage
    poses = {actor.tag: STRIP.pose(actor.space, actor.lane, actor.facing) for actor in view.stage.actors}
    return replace(
        view,
        pieces=tuple(replace(piece, pose=poses.get(piece.tag)) for piece in view.pieces),
        markers=tuple(replace(piece, pose=poses.get(piece.tag)) for piece in view.markers),
    )


def _stage_ground(stage: Stage) -> Ground:
    def cells(*places: tuple[int, int]) -> str:
        return _path(*(placed(rectangle(21, 21), STRIP.pose(*place)) for place in places), closed=True)

    spaces = range(1, stage.last + 1)
    floor = Stroke("floor", cells(*((space, 0) for space in spaces), *stage.bays))
    traps = Stroke("terrain", cells(*((space, 0) for space, _ in stage.traps)), "#f0554b")
    return Ground((floor, traps), tuple(Label(str(n), STRIP.pose(n).x_mm, 90, "figure") for n in spaces))


class Charts:
    """Draws the chart of each round. Rounds that share a ground share one drawing of it."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._ground = cache(self._table_ground)
        self.grounds: dict[Ground, int] = {}

    def _view(self, checkpoint: int) -> View:
        view = self._timeline.view(checkpoint)
        return _on_the_strip(view) if view.stage else view

    def _table_ground(self, table: Table) -> Ground:
        terrains = terrains_of(self._timeline.game.ground)
        strokes = [Stroke("floor", _path(table.area, closed=True))]
        for terrain in terrains:
            assert table.board
            grid = table.board.grid
            cells = [cell for cell in table.board.hexes() if table.board.terrain(cell) == terrain.letter]
            hexes = _path(*map(grid.corners, cells), closed=True)
            marks = _path(*(line for cell in cells for line in mark_lines(grid, cell, terrain.mark)))
            is_open = terrain is terrains[0]
            strokes.append(Stroke("grid", hexes) if is_open else Stroke("terrain", hexes, terrain.colour))
            strokes.append(Stroke("marking", marks))
        strokes.append(Stroke("obstacle", _path(*table.obstacles, closed=True)))
        strokes.append(Stroke("marking", _path(*(shape.points for shape in table.markings))))
        return Ground(tuple(stroke for stroke in strokes if stroke.path))

    def of(self, turns: Sequence[Turn]) -> Chart | None:
        """The chart of these turns, or None if nothing moved or was measured in them."""
        first = self._view(turns[0].before)
        last = self._view(turns[-1].after)
        lines = [line for turn in turns for line in self._lines(turn)]
        if not lines and [p.pose for p in first.tagged] == [p.pose for p in last.tagged]:
            return None
        ground = _stage_ground(last.stage) if last.stage else self._ground(last.table)
        chart = Chart(self.grounds.setdefault(ground, len(self.grounds)))
        poses = [piece.pose.at for view in (first, last) for piece in view.pieces if piece.pose]
        chart.box = _box(last, poses + [point for _, _, points in lines for point in points])
        for piece in first.pieces:
            if piece.pose and piece.pose != last.piece(piece.tag).pose:
                outline = _path(_outline(piece, piece.pose), closed=True)
                chart.strokes.append(Stroke("was", outline, colour_of(piece)))
        for kind, colour, points in lines:
            chart.strokes.append(Stroke(kind, _path(points), colour))
            chart.strokes.append(_arrowhead(points, colour, 0.7 * chart.letter_mm))
        for piece in (*last.markers, *last.pieces):
            is_house_bot = last.stage and piece.role
            _add_piece(chart, piece, "" if is_house_bot else text_symbol_of(piece))
        return chart

    def _lines(self, turn: Turn) -> Iterator[tuple[StrokeKind, str, Sequence[Point]]]:
        """The kind, colour and points of each move and shot. A move follows its route if that was kept."""
        before = self._view(turn.before)
        after = self._view(turn.after)
        rulings = [note.ruling for _, note in turn.notes]
        shapes = [s for r in rulings for s in r.shapes if s.style in ("line", "arrow") and len(s.points) > 1]
        starts = {piece.tag: piece.pose for piece in before.tagged}
        for piece in after.tagged:
            start = starts.get(piece.tag)
            end = piece.pose
            only_a_spot = piece.spot and not piece.role
            if not (start and end) or math.dist(start.at, end.at) < SAME_MM or only_a_spot:
                continue
            own = [shape for shape in shapes if _joins(shape, start.at, end.at)]
            shapes = [shape for shape in shapes if shape not in own]
            journeys = [r.journey for r in rulings if r.journey and r.journey.tag == piece.tag]
            driven_through = [pose.at for journey in journeys for pose in journey.poses]
            drawn_through = own[-1].points if own else ()
            yield "move", colour_of(piece), [start.at, *(driven_through or drawn_through), end.at]
        driven = {shape for ruling in rulings if ruling.journey for shape in ruling.shapes}
        standing = [(p, p.pose) for p in (*before.tagged, *after.tagged) if p.pose and not p.spot]
        for points in dict.fromkeys(s.points for s in shapes if s not in driven and _is_shot(s, after)):
            gaps = [(math.dist(pose.at, points[0]), colour_of(piece)) for piece, pose in standing]
            yield "shot", min(gaps, default=(0, SPARE_COLOURS[0]))[1], points
        for by, on, _ in after.stage.strikes if after.stage else ():
            one = after.piece(by).pose
            other = after.piece(on).pose
            if one and other:
                over = ((one.x_mm + other.x_mm) / 2, 55.0 if one.x_mm < other.x_mm else -55.0)
                yield "shot", colour_of(after.piece(by)), [one.at, over, other.at]


def _is_shot(shape: Shape, view: View) -> bool:
    """Whether a line is a shot: one with its range on it, or on hexes, one that is straight and legal."""
    straight = bool(view.table.board) and len(shape.points) == 2 and shape.tone == "legal"
    return straight or (bool(shape.label) and shape.tone != "illegal")


def _joins(shape: Shape, start: Point, end: Point) -> bool:
    return math.dist(shape.points[0], start) < SAME_MM and math.dist(shape.points[-1], end) < SAME_MM


def _arrowhead(points: Sequence[Point], colour: str, size_mm: float) -> Stroke:
    """An arrowhead on the middle of the longest leg, where no piece covers it."""
    (x0, y0), (x1, y1) = leg = max(pairwise(points), key=lambda leg: math.dist(*leg))
    middle = (x0 + x1) / 2, (y0 + y1) / 2
    corners = [step(middle, bearing_deg(*leg) + turn, 0.7 * size_mm) for turn in (0, 130, -130)]
    return Stroke("piece", _path(corners, closed=True), colour)


def _add_piece(chart: Chart, piece: PieceView, symbol: str) -> None:
    pose = piece.pose
    if pose is None:
        return
    outline = _path(_outline(piece, pose), closed=True)
    if piece.spot:
        chart.strokes.append(Stroke("spot", outline, colour_of(piece)))
        return
    chart.strokes.append(Stroke("was" if piece.out else "piece", outline, colour_of(piece)))
    reach_mm = min(piece.outline[0]) if piece.outline else piece.radius_mm
    if piece.faces:
        nose = [
            step(pose.at, pose.heading_deg + turn, share * reach_mm)
            for turn, share in ((0, 1), (70, 0.6), (-70, 0.6))
        ]
        chart.strokes.append(Stroke("nose", _path(nose, closed=True)))
    left, top, width, height = chart.box
    half = 0.29 * chart.letter_mm * (len(piece.name) + len(symbol))
    x = clamp(pose.x_mm, left + half, left + width - half)
    above = -pose.y_mm - piece.radius_mm - 6
    places = [above, above + 2 * piece.radius_mm + 8 + chart.letter_mm, above - chart.letter_mm]

    def clashes(y: float) -> int:
        near = (
            o for o in chart.labels if abs(o.x - x) < half + 0.29 * chart.letter_mm * len(o.text + o.symbol)
        )
        off_the_chart = not top + chart.letter_mm < y < top + height
        return sum(abs(o.y - y) < chart.letter_mm for o in near) + off_the_chart

    chart.labels.append(Label(piece.name, round(x), round(min(places, key=clashes)), symbol=symbol))


def _box(view: View, points: Sequence[Point]) -> tuple[float, float, float, float]:
    """The viewBox, close round the action and within the table. A race or a bout is shown whole."""
    if view.stage:
        return -30, -90, STRIP.pitch_mm * (view.stage.last + 1) + 60, 190
    table = list(zip(*view.table.area, strict=True))
    action = list(zip(*points, strict=True)) if points and not view.table.gates else table
    spans = [max(axis) - min(axis) + 2 * MARGIN_MM for axis in action]
    width = max(spans[0], ASPECT * spans[1], LEAST_WIDTH_MM)
    sides = []
    for whole, part, size in zip(table, action, (width, width / ASPECT), strict=True):
        low = min(whole) - EDGE_MM
        high = max(whole) + EDGE_MM
        size = min(size, high - low)
        sides.append((clamp((max(part) + min(part) - size) / 2, low, high - size), size))
    (left, width), (near, depth) = sides
    return round(left), round(-near - depth), round(width), round(depth)
