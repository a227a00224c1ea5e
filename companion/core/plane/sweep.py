"""Sliding and turning a rigid outline among others, without ever passing through one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import shapely

from companion.core.plane.geometry import Outline, Point, Pose, bearing_deg, placed
from companion.core.plane.sight import solid

TURN_STEP_DEG = 7.5
PARTING_MM = 0.5
"""The gap left at a contact, so that sliding along what was struck does not strike it again."""


@lru_cache(maxsize=32)
def barriers(area: Outline, obstacles: tuple[Outline, ...]) -> shapely.Geometry:
    """The obstacles, and everything beyond the play area."""
    inside = shapely.Polygon(area)
    shape = shapely.union(solid(obstacles), inside.buffer(2000).difference(inside))
    shapely.prepare(shape)
    return shape


@dataclass(frozen=True)
class Touch:
    """A contact between a body and one of its blockers."""

    index: int
    """The blocker's place in the body's list."""
    at: Point
    away_deg: float
    """The direction in which the blocker pushes back."""


@dataclass(frozen=True)
class Body:
    """A convex outline, and what it must keep clear of."""

    outline: Outline
    blockers: Sequence[shapely.Geometry]

    def shape(self, *poses: Pose) -> shapely.Geometry:
        """The ground that the body covers, at one pose or in sliding between two."""
        corners = [corner for pose in poses for corner in placed(self.outline, pose)]
        return shapely.convex_hull(shapely.multipoints(corners))

    def _struck(self, *poses: Pose) -> int | None:
        """The index of the first blocker that the body overlaps, at one pose or in sliding between two."""
        shape = self.shape(*poses)
        struck = (index for index, blocker in enumerate(self.blockers) if shapely.intersects(blocker, shape))
        return next(struck, None)

    def is_clear(self, pose: Pose) -> bool:
        return self._struck(pose) is None

    def slide(self, start: Pose, towards_deg: float, distance_mm: float) -> tuple[Pose, Touch | None]:
        """Slides the body, and returns where it stops and what stopped it."""
        index = self._struck(start, start.moved(distance_mm, towards_deg))
        if index is None:
            return start.moved(distance_mm, towards_deg), None
        free_mm = 0.0
        blocked_mm = distance_mm
        while blocked_mm - free_mm > 0.01:
            middle_mm = (free_mm + blocked_mm) / 2
            struck = self._struck(start, start.moved(middle_mm, towards_deg))
            if struck is None:
                free_mm = middle_mm
            else:
                blocked_mm = middle_mm
                index = struck
        end = start.moved(free_mm, towards_deg)
        touch = self._touch(end, index, towards_deg)
        parted = end.moved(PARTING_MM, touch.away_deg)
        can_part = self._struck(end, parted) is None
        return (parted if can_part else end), touch

    def _touch(self, pose: Pose, index: int, towards_deg: float) -> Touch:
        shape = self.shape(pose)
        blocker = self.blockers[index]
        theirs, ours = shapely.get_coordinates(shapely.shortest_line(blocker, shape)).tolist()
        # Where two flats meet, the contact is the middle of what they share, not one end of it.
        patch = shapely.centroid(shapely.intersection(blocker, shapely.buffer(shape, 0.1)))
        x, y = ours if patch.is_empty else (patch.x, patch.y)
        away_deg = bearing_deg(theirs, ours) if theirs != ours else (towards_deg + 180) % 360
        return Touch(index, (x, y), away_deg)

    def turn(self, start: Pose, by_deg: float, shove_mm: float) -> Pose | None:
        """Turns on the spot, shuffling aside by up to `shove_mm` if it must. None if there is no room."""
        parts = max(math.ceil(abs(by_deg) / TURN_STEP_DEG), 1)
        shuffles = (
            start.moved(shove_mm * n / 12, angle) for n in range(1, 13) for angle in range(0, 360, 30)
        )
        for spot in chain([start], shuffles):
            swing = (spot.turned(by_deg * part / parts) for part in range(parts, -1, -1))
            if not all(map(self.is_clear, swing)):
                continue
            if self._struck(start, spot) is None or not self.is_clear(start):
                return spot.turned(by_deg)
        return None
