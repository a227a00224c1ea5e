"""Cutting an outline into triangles, to be filled."""

from collections.abc import Sequence

import shapely
from shapely.errors import GEOSException

from companion.core.plane.geometry import Point


def triangles(outline: Sequence[Point]) -> list[Point]:
    """Cuts an outline into triangles, and lists three points for each.

    The outline may cross itself, repeat points or have spokes of no width.
    """
    if len(outline) <= 3:
        return list(outline) if len(outline) == 3 else []
    try:
        solid = shapely.make_valid(shapely.polygons(outline), method="structure", keep_collapsed=False)
        rings = shapely.get_coordinates(shapely.constrained_delaunay_triangles(solid))
    except GEOSException:
        return []  # An unfilled sliver must not stop a game.
    return [(x, y) for x, y in rings.reshape(-1, 4, 2)[:, :3].reshape(-1, 2).tolist()]
