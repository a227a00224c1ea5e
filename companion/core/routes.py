"""Shortest ways round the obstacles, for computer players."""

import math
from collections.abc import Callable

import shapely

from companion.core.plane.geometry import Point
from companion.core.plane.sight import solid
from companion.core.search import Search
from companion.core.table import Table


class Routes:
    """The ways round a table for a disc of one size.

    Waypoints stand off each obstacle's corners, with a little room to spare.
    """

    def __init__(self, table: Table, radius_mm: float) -> None:
        self._blocked = shapely.buffer(solid(table.obstacles), radius_mm - 1)
        shapely.prepare(self._blocked)
        rim = shapely.buffer(solid(table.obstacles), radius_mm + 8, join_style="mitre", mitre_limit=1.5)
        room = table.room(radius_mm)
        corners = dict.fromkeys((x, y) for x, y in shapely.get_coordinates(shapely.simplify(rim, 5)).tolist())
        self._waypoints = [point for point in corners if shapely.contains_xy(room, *point)]
        self._links = {a: [b for b in self._waypoints if self._clear(a, b)] for a in self._waypoints}

    def _clear(self, start: Point, end: Point) -> bool:
        return not shapely.intersects(self._blocked, shapely.linestrings([start, end]))

    def towards(self, goal: Point) -> Callable[[Point], tuple[float, Point]]:
        """A function from any point to the distance left, and the next place to make for."""
        search = Search[Point, float, None]()
        search.offer(goal, 0.0, None)
        in_sight = [point for point in self._waypoints if self._clear(point, goal)]
        for point, left_mm, _ in search:
            for other in in_sight if point == goal else self._links[point]:
                search.offer(other, left_mm + math.dist(point, other), None)

        def way(start: Point) -> tuple[float, Point]:
            ways = sorted((math.dist(start, point) + rest, point) for point, rest in search.costs.items())
            return next((way for way in ways if self._clear(start, way[1])), ways[0])

        return way
