"""Marking what lies on the table: obstacles, found or drawn or traced, and the lines of a race."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import shapely

from companion.core.plane.geometry import Point
from companion.core.rulings import Refused
from companion.core.table import PIT_RADIUS_MM, Course, Gate, Table
from companion.play.tracking.table_tracking import TableTracking
from companion.store.pictures import load_picture, save_picture
from vision.table.obstacles import Obstacle, drawn, find_obstacles, standing, traced, wall, without
from vision.table.overhead import TableMap

TAB_MM = 8.0
MIN_GATE_MM = 40.0


@dataclass(frozen=True)
class _Layout:
    obstacles: tuple[Obstacle, ...] = ()
    gates: tuple[Gate, ...] = ()
    pit: Point | None = None


class ObstacleEditor:
    def __init__(self, tracking: TableTracking, empty_table_picture: Path, table: Table) -> None:
        self._tracking = tracking
        self._empty_path = empty_table_picture
        self.area = table.area
        self._history: list[_Layout] = []
        self._paths: dict[int, list[Point]] | None = None
        self.thin_walls = False
        """Whether a stroke that does not close is a wall."""
        self.load(table)

    def load(self, course: Course) -> None:
        obstacles = tuple(Obstacle(outline, outline) for outline in course.obstacles)
        self._history.append(_Layout(obstacles, course.gates, course.pit))

    def _change(self, **parts: Any) -> None:
        self._history.append(replace(self._history[-1], **parts))

    @property
    def obstacles(self) -> tuple[Obstacle, ...]:
        return self._history[-1].obstacles

    @property
    def course(self) -> Course:
        now = self._history[-1]
        return Course(
            obstacles=tuple(obstacle.foot for obstacle in now.obstacles), gates=now.gates, pit=now.pit
        )

    def add_gate(self, start: Point, end: Point) -> None:
        if math.dist(start, end) < MIN_GATE_MM:
            raise Refused("Swipe right across the track.")
        self._change(gates=(*self.course.gates, (start, end)))

    def remove_gate(self, near: Point, reach_mm: float) -> None:
        gates, finger = self.course.gates, shapely.Point(near)
        self._change(
            gates=tuple(gate for gate in gates if shapely.LineString(gate).distance(finger) > reach_mm)
        )

    def flip_start(self) -> None:
        self._change(gates=tuple(gate if n else gate[::-1] for n, gate in enumerate(self.course.gates)))

    def toggle_pit(self, at: Point) -> None:
        pit = self.course.pit
        self._change(pit=None if pit and math.dist(pit, at) < PIT_RADIUS_MM else at)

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
        self._add(
            (wall if self.thin_walls else drawn)(stroke, within_mm), "Draw a loop right round the obstacle."
        )

    def _add(self, obstacle: Obstacle | None, otherwise: str) -> None:
        """A new outline replaces any that it covers much of, which is how one is corrected."""
        if obstacle is None:
            raise Refused(otherwise)
        new = shapely.Polygon(obstacle.foot)
        kept = [o for o in self.obstacles if not _covers(new, o)]
        self._change(obstacles=(*kept, obstacle))

    def remove(self, obstacle: Obstacle) -> None:
        self._change(obstacles=tuple(other for other in self.obstacles if other is not obstacle))

    def set_height(self, obstacle: Obstacle, height_mm: float) -> None:
        if self._tracking.reading:
            raised = standing(obstacle.seen, height_mm, self._tracking.reading.view.at_mm)
            self._change(obstacles=tuple(raised if other is obstacle else other for other in self.obstacles))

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
        (x_mm, y_mm, z_mm), discs = self._tracking.reading.view.at_mm.tolist(), []
        for piece in (piece for piece in self._tracking.reading.pieces if piece.visible):
            for lean in (1, z_mm / (z_mm - self._tracking.kit.pieces[piece.id].height_mm)):
                at = (x_mm + (piece.x_mm - x_mm) * lean, y_mm + (piece.y_mm - y_mm) * lean)
                discs.append((at, self._tracking.base_mm(piece.id) / 2 + TAB_MM))
        return discs

    def remember_empty_table(self) -> None:
        save_picture(self._empty_path, without(self._still_map(), self._pieces()))

    def find(self) -> None:
        now, empty = self._still_map(), load_picture(self._empty_path)
        assert self._tracking.reading
        if empty.shape != now.grey.shape:
            raise Refused("The anchors have moved since the empty table was pictured. Picture it again.")
        anchor_mm = 1.1 * max(anchor.size_mm for anchor in self._tracking.kit.anchor)
        tagged = [*self._pieces(), *((corner, anchor_mm) for corner in self._tracking.area)]
        found = find_obstacles(now, replace(now, grey=empty), self._tracking.reading.view.at_mm, tagged)
        area = shapely.Polygon(self._tracking.area)
        found = [obstacle for obstacle in found if area.intersects(shapely.Polygon(obstacle.foot))]
        if not found:
            raise Refused("Nothing new is on the table.")
        drawn_already = shapely.union_all([shapely.Polygon(outline) for outline in self.course.obstacles])
        new = [o for o in found if not _covers(drawn_already, o)]
        self._change(obstacles=(*self.obstacles, *new))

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
        if self._paths is None or not self._tracking.reading or not self._tracking.tracker:
            return
        for piece in (piece for piece in self._tracking.reading.pieces if piece.visible):
            path = self._paths.setdefault(piece.id, [])
            if not path or math.dist(path[-1], piece.pose[:2]) > 2:
                path.append(piece.pose[:2])
        self._tracking.tracker.watched = self.trace[0]

    def finish_trace(self) -> None:
        (tag, path), self._paths = self.trace, None
        # The counter's way to the obstacle and back is a thin spur, which shrinking the loop removes.
        obstacle = traced(path, self._tracking.base_mm(tag) / 2) if tag is not None else None
        self._add(obstacle, "The counter did not go right round. Keep its tag in view as it slides.")


def _covers(shape: shapely.Geometry, obstacle: Obstacle) -> bool:
    foot = shapely.Polygon(obstacle.foot)
    return foot.intersection(shape).area > 0.4 * foot.area
