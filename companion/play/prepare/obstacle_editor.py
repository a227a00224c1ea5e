"""Marking what lies on the table: obstacles, found or drawn or traced, and the lines of a race."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import shapely

from companion.core.plane.geometry import Point
from companion.core.rulings import Refused
from companion.core.table import PIT_RADIUS_MM, Course, Gate, Table
from companion.play.tracking.laid_board import corners_seen
from companion.play.tracking.table_tracking import TableTracking
from companion.store.pictures import load_picture, save_picture
from companion.store.typed_files import parse, read_json
from companion.store.writing import write_whole
from vision.dice.reader import dice_on
from vision.inputs import Typed
from vision.table.obstacles import Obstacle, drawn, find_obstacles, standing, traced, wall, without
from vision.table.overhead import TableMap

TAB_MM = 8.0
MIN_GATE_MM = 40.0
SAME_BOARD_MM = 1.0


class _PicturedBoard(Typed):
    """The file that says where a printed board's corner tags lay when the empty table was pictured."""

    version: int = 1
    corners: dict[int, Point]


@dataclass(frozen=True)
class _Layout:
    """What is on the table at one step of the undo history."""

    obstacles: tuple[Obstacle, ...] = ()
    gates: tuple[Gate, ...] = ()
    pit: Point | None = None


class ObstacleEditor:
    """The obstacles, lines and pit of a table, with an undo history."""

    def __init__(self, tracking: TableTracking, empty_table_picture: Path, table: Table) -> None:
        self._tracking = tracking
        self._empty_path = empty_table_picture
        self._board_path = empty_table_picture.with_suffix(".json")
        self.area = table.area
        self._history: list[_Layout] = []
        self._paths: dict[int, list[Point]] | None = None
        self.thin_walls = False
        """Whether a stroke that does not close is a wall."""
        self.load(table)

    def load(self, course: Course) -> None:
        obstacles = tuple(Obstacle(outline, outline) for outline in course.obstacles)
        self._history.append(_Layout(obstacles, course.gates, course.pit))

    @property
    def _now(self) -> _Layout:
        return self._history[-1]

    @property
    def obstacles(self) -> tuple[Obstacle, ...]:
        return self._now.obstacles

    @property
    def course(self) -> Course:
        outlines = tuple(obstacle.foot for obstacle in self.obstacles)
        return Course(obstacles=outlines, gates=self._now.gates, pit=self._now.pit)

    def _set_obstacles(self, obstacles: Iterable[Obstacle]) -> None:
        self._history.append(replace(self._now, obstacles=tuple(obstacles)))

    def _set_gates(self, gates: Iterable[Gate]) -> None:
        self._history.append(replace(self._now, gates=tuple(gates)))

    def add_gate(self, start: Point, end: Point) -> None:
        if math.dist(start, end) < MIN_GATE_MM:
            raise Refused("Swipe right across the track.")
        self._set_gates([*self._now.gates, (start, end)])

    def remove_gate(self, near: Point, reach_mm: float) -> None:
        finger = shapely.Point(near)
        self._set_gates(
            gate for gate in self._now.gates if shapely.LineString(gate).distance(finger) > reach_mm
        )

    def flip_start(self) -> None:
        self._set_gates(gate if number else gate[::-1] for number, gate in enumerate(self._now.gates))

    def toggle_pit(self, at: Point) -> None:
        on_the_pit = self._now.pit and math.dist(self._now.pit, at) < PIT_RADIUS_MM
        self._history.append(replace(self._now, pit=None if on_the_pit else at))

    @property
    def picture(self) -> TableMap | None:
        return self._tracking.map

    @property
    def has_camera(self) -> bool:
        return self._tracking.sees_real_table and self._tracking.map is not None

    def at(self, point: Point, reach_mm: float) -> Obstacle | None:
        gaps = {shapely.Polygon(o.seen).distance(shapely.Point(point)): o for o in self.obstacles}
        return gaps[min(gaps)] if gaps and min(gaps) <= reach_mm else None

    def draw(self, stroke: Sequence[Point], within_mm: float) -> None:
        shape = wall if self.thin_walls else drawn
        self._add(shape(stroke, within_mm), "Draw a loop right round the obstacle.")

    def _add(self, obstacle: Obstacle | None, otherwise: str) -> None:
        """Adds an obstacle in place of any that it covers much of, which is how one is corrected."""
        if obstacle is None:
            raise Refused(otherwise)
        new = shapely.Polygon(obstacle.foot)
        kept = [other for other in self.obstacles if not _covers(new, other)]
        self._set_obstacles([*kept, obstacle])

    def remove(self, obstacle: Obstacle) -> None:
        self._set_obstacles(other for other in self.obstacles if other is not obstacle)

    def set_height(self, obstacle: Obstacle, height_mm: float) -> None:
        if self._tracking.reading:
            raised = standing(obstacle.seen, height_mm, self._tracking.reading.view.at_mm)
            self._set_obstacles(raised if other is obstacle else other for other in self.obstacles)

    def undo(self) -> None:
        if len(self._history) > 1:
            self._history.pop()

    @property
    def knows_empty_table(self) -> bool:
        return self._empty_path.exists()

    def _still_map(self) -> TableMap:
        if not (self._tracking.map and self._tracking.reading and self._tracking.reading.settled):
            raise Refused("Take your hands off the table, then try again.")
        return self._tracking.map

    def _pieces(self) -> list[tuple[Point, float]]:
        """Discs that cover each piece in the picture, foot and top."""
        assert self._tracking.reading
        x_mm, y_mm, z_mm = self._tracking.reading.view.at_mm.tolist()
        discs = []
        for piece in (piece for piece in self._tracking.reading.pieces if piece.visible):
            for lean in (1, z_mm / (z_mm - self._tracking.kit.pieces[piece.id].height_mm)):
                at = (x_mm + (piece.x_mm - x_mm) * lean, y_mm + (piece.y_mm - y_mm) * lean)
                discs.append((at, self._tracking.base_mm(piece.id) / 2 + TAB_MM))
        return discs

    def remember_empty_table(self) -> None:
        table = self._still_map()
        save_picture(self._empty_path, without(table, [*self._pieces(), *dice_on(table)]))
        corners = {n: pose.at for n, pose in (corners_seen(self._tracking) or {}).items()}
        write_whole(self._board_path, _PicturedBoard(corners=corners).model_dump_json().encode())

    def _require_same_board(self) -> None:
        """Refuses if a printed board is not as it was pictured, since its print would pass for obstacles."""
        path = self._board_path
        was = parse(_PicturedBoard, read_json(path, "empty table"), path).corners if path.exists() else {}
        now = corners_seen(self._tracking) or {}
        moved_mm = [math.dist(was[n], now[n].at) for n in was.keys() & now.keys()]
        if (was or now) and max(moved_mm, default=math.inf) > SAME_BOARD_MM:
            raise Refused(
                "A printed board has come, gone or moved since the empty table was pictured. "
                "Take off the obstacles, and tap Table is empty."
            )

    def find(self) -> None:
        """Adds whatever is on the table that was not in the picture of it empty."""
        now = self._still_map()
        empty = load_picture(self._empty_path)
        assert self._tracking.reading
        if empty.shape != now.grey.shape:
            raise Refused("The anchors have moved since the empty table was pictured. Picture it again.")
        self._require_same_board()
        anchor_mm = 1.1 * max(anchor.size_mm for anchor in self._tracking.kit.anchor)
        tagged = [*self._pieces(), *((corner, anchor_mm) for corner in self._tracking.area)]
        camera_mm = self._tracking.reading.view.at_mm
        found = find_obstacles(now, replace(now, grey=empty), camera_mm, tagged, dice_on(now))
        area = shapely.Polygon(self._tracking.area)
        found = [obstacle for obstacle in found if area.intersects(shapely.Polygon(obstacle.foot))]
        if not found:
            raise Refused("Nothing new is on the table.")
        drawn_already = shapely.union_all([shapely.Polygon(outline) for outline in self.course.obstacles])
        new = [o for o in found if not _covers(drawn_already, o)]
        self._set_obstacles([*self.obstacles, *new])

    @property
    def tracing(self) -> bool:
        return self._paths is not None

    def start_trace(self) -> None:
        self._paths = {}

    @property
    def trace(self) -> tuple[int | None, Sequence[Point]]:
        """The counter that has travelled furthest, and its path."""
        return max((self._paths or {}).items(), key=lambda item: len(item[1]), default=(None, ()))

    def look(self) -> None:
        """Follows the counters, while an obstacle is being traced."""
        if self._paths is None or not self._tracking.reading or not self._tracking.tracker:
            return
        for piece in (piece for piece in self._tracking.reading.pieces if piece.visible):
            if self._tracking.is_board_corner(piece.id):
                continue
            path = self._paths.setdefault(piece.id, [])
            if not path or math.dist(path[-1], piece.pose[:2]) > 2:
                path.append(piece.pose[:2])
        self._tracking.tracker.watched = self.trace[0]

    def finish_trace(self) -> None:
        tag, path = self.trace
        self._paths = None
        # The counter's way to the obstacle and back is a thin spur, which shrinking the loop removes.
        obstacle = traced(path, self._tracking.base_mm(tag) / 2) if tag is not None else None
        self._add(obstacle, "The counter did not go right round. Keep its tag in view as it slides.")


def _covers(shape: shapely.Geometry, obstacle: Obstacle) -> bool:
    foot = shapely.Polygon(obstacle.foot)
    return foot.intersection(shape).area > 0.4 * foot.area
