"""Marking the obstacles: found by the camera, drawn by finger or traced with a counter."""

import math
from collections.abc import Sequence
from dataclasses import replace

import shapely

from companion.core.geometry import Outline, Point
from companion.core.rulings import Refused
from companion.play.station import Station
from vision.obstacles import Obstacle, drawn, find_obstacles, standing, traced, without
from vision.overhead import TableMap
from vision.pictures import load_picture, save_picture

TAB_MM = 8.0


class Terrain:
    def __init__(self, station: Station, outlines: Sequence[Outline] = ()) -> None:
        self._eyes, self._empty_path = station.eyes, station.folder.empty_table
        self._history = [tuple(Obstacle(outline, outline) for outline in outlines)]
        self._paths: dict[int, list[Point]] | None = None

    @property
    def obstacles(self) -> tuple[Obstacle, ...]:
        return self._history[-1]

    @property
    def outlines(self) -> tuple[Outline, ...]:
        return tuple(obstacle.foot for obstacle in self.obstacles)

    @property
    def has_camera(self) -> bool:
        return self._eyes.seeing and not self._eyes.sim and self._eyes.map is not None

    def at(self, point: Point, reach_mm: float) -> Obstacle | None:
        gaps = {shapely.Polygon(o.seen).distance(shapely.Point(point)): o for o in self.obstacles}
        return gaps[min(gaps)] if gaps and min(gaps) <= reach_mm else None

    def draw(self, stroke: Sequence[Point], within_mm: float) -> None:
        self._add(drawn(stroke, within_mm), "Draw a loop right round the obstacle.")

    def _add(self, obstacle: Obstacle | None, otherwise: str) -> None:
        """A new outline replaces any that it mostly covers, which is how one is corrected."""
        if obstacle is None:
            raise Refused(otherwise)
        new = shapely.Polygon(obstacle.foot)
        kept = [o for o in self.obstacles if not _mostly_shared(new, shapely.Polygon(o.foot))]
        self._history.append((*kept, obstacle))

    def remove(self, obstacle: Obstacle) -> None:
        self._history.append(tuple(other for other in self.obstacles if other is not obstacle))

    def set_height(self, obstacle: Obstacle, height_mm: float) -> None:
        if self._eyes.reading:
            raised = standing(obstacle.seen, height_mm, self._eyes.reading.view.at_mm)
            self._history.append(tuple(raised if other is obstacle else other for other in self.obstacles))

    def undo(self) -> None:
        if len(self._history) > 1:
            self._history.pop()

    @property
    def knows_empty_table(self) -> bool:
        return self._empty_path.exists()

    def _still_map(self) -> TableMap:
        if not (self._eyes.map and self._eyes.reading and self._eyes.reading.settled):
            raise Refused("Take your hands off the table, then try again.")
        return self._eyes.map

    def _pieces(self) -> list[tuple[Point, float]]:
        """Discs that cover each piece in the picture, foot and top."""
        assert self._eyes.reading
        (x_mm, y_mm, z_mm), discs = self._eyes.reading.view.at_mm.tolist(), []
        for piece in (piece for piece in self._eyes.reading.pieces if piece.visible):
            for lean in (1, z_mm / (z_mm - self._eyes.kit.pieces[piece.id].height_mm)):
                at = (x_mm + (piece.x_mm - x_mm) * lean, y_mm + (piece.y_mm - y_mm) * lean)
                discs.append((at, self._eyes.base_mm(piece.id) / 2 + TAB_MM))
        return discs

    def remember_empty_table(self) -> None:
        save_picture(self._empty_path, without(self._still_map(), self._pieces()))

    def find(self) -> None:
        now, empty = self._still_map(), load_picture(self._empty_path)
        assert self._eyes.reading
        if empty.shape != now.grey.shape:
            raise Refused("The anchors have moved since the empty table was pictured. Picture it again.")
        anchor_mm = 1.1 * max(anchor.size_mm for anchor in self._eyes.kit.anchor)
        tagged = [*self._pieces(), *((corner, anchor_mm) for corner in self._eyes.area)]
        found = find_obstacles(now, replace(now, grey=empty), self._eyes.reading.view.at_mm, tagged)
        area = shapely.Polygon(self._eyes.area)
        found = [obstacle for obstacle in found if area.intersects(shapely.Polygon(obstacle.foot))]
        if not found:
            raise Refused("Nothing new is on the table.")
        drawn_already = shapely.union_all([shapely.Polygon(outline) for outline in self.outlines])
        new = [o for o in found if not _mostly_shared(drawn_already, shapely.Polygon(o.foot))]
        self._history.append((*self.obstacles, *new))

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
        if self._paths is None or not self._eyes.reading or not self._eyes.tracker:
            return
        for piece in (piece for piece in self._eyes.reading.pieces if piece.visible):
            path = self._paths.setdefault(piece.id, [])
            if not path or math.dist(path[-1], piece.pose[:2]) > 2:
                path.append(piece.pose[:2])
        self._eyes.tracker.watched = self.trace[0]

    def finish_trace(self) -> None:
        (tag, path), self._paths = self.trace, None
        # The counter's way to the obstacle and back is a thin spur, which shrinking the loop removes.
        obstacle = traced(path, self._eyes.base_mm(tag) / 2) if tag is not None else None
        self._add(obstacle, "The counter did not go right round. Keep its tag in view as it slides.")


def _mostly_shared(one: shapely.Geometry, other: shapely.Geometry) -> bool:
    return bool(shapely.area(shapely.intersection(one, other)) > 0.5 * shapely.area([one, other]).min())
