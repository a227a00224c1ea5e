"""The ground that a game is played on, and how exactly its players must place things."""

from collections.abc import Iterable
from functools import lru_cache

import shapely

from companion.core.geometry import INCH_MM, Outline, Point
from companion.core.rulings import Record, Verdict
from companion.core.sight import Disc, solid


class Table(Record):
    area: Outline
    obstacles: tuple[Outline, ...] = ()
    tolerance_mm: float = 3.0
    tolerance_deg: float = 5.0
    metric: bool = False

    @property
    def walls(self) -> tuple[Outline, ...]:
        return (self.area, *self.obstacles)

    @property
    def centre(self) -> Point:
        centre = shapely.Polygon(self.area).centroid
        return centre.x, centre.y

    def length(self, mm: float, fine: bool = False) -> str:
        """A distance as these players want to read it."""
        return f"{mm:.{1 if fine else 0}f} mm" if self.metric else f"{mm / INCH_MM:.{2 if fine else 1}f} in"

    def room(self, radius_mm: float, keep_off: Iterable[Disc] = ()) -> shapely.Geometry:
        """Everywhere that the centre of a round base can be."""
        discs = [_grown(shapely.Point(disc.at), disc.radius_mm + radius_mm) for disc in keep_off]
        return shapely.difference(
            _open_ground(self.area, self.obstacles, radius_mm), shapely.union_all(discs)
        )


def _grown(shape: shapely.Geometry, by_mm: float) -> shapely.Geometry:
    # A buffer's chords cut inside the true curve by at most this share.
    return shapely.buffer(shape, by_mm * 1.0013, quad_segs=16)


@lru_cache(maxsize=32)
def _open_ground(area: Outline, obstacles: tuple[Outline, ...], radius_mm: float) -> shapely.Geometry:
    return shapely.difference(shapely.Polygon(area).buffer(-radius_mm), _grown(solid(obstacles), radius_mm))


def nearest_in(region: shapely.Geometry, point: Point) -> Point:
    x, y = shapely.get_coordinates(shapely.shortest_line(region, shapely.Point(point)))[0].tolist()
    return x, y


def verdict_on(*limits: tuple[float, float, float]) -> Verdict:
    """The worst verdict over several (measured, allowed, error) triples."""
    if any(measured - error > allowed for measured, allowed, error in limits):
        return "illegal"
    return "close" if any(measured + error > allowed for measured, allowed, error in limits) else "legal"
