"""Where the scissors go. Each outline is in millimetres, round the piece's centre, with y forward."""

import math
from dataclasses import dataclass

import shapely
from shapely import Polygon, affinity

GRIP_WIDTH_MM, SHORTEST_GRIP_MM = 14.0, 12.0
GRIP_TIP_MM = 5.0
"""How high the tip of a grip stands, once it is bent up."""
GRIP_CLEAR_MM = 18.0
"""From the tag's margin to below that tip. A light must be under 16 degrees up to cast a shadow so far."""
FLAT_MM = 12.0
"""The straight part of each side of a round counter, which slides along the straightedge."""
DIAL_MM = 10.0
"""How far a ruler's link reaches past its hinge, under the next link."""


def disc(radius_mm: float) -> Polygon:
    return shapely.Point(0, 0).buffer(radius_mm, quad_segs=24)


def oblong(width_mm: float, length_mm: float, rounding_mm: float = 0.0) -> Polygon:
    across, along = width_mm / 2 - rounding_mm, length_mm / 2 - rounding_mm
    return shapely.box(-across, -along, across, along).buffer(rounding_mm)


def flat_sided_disc(radius_mm: float) -> Polygon:
    half_width_mm = math.sqrt(radius_mm**2 - min(FLAT_MM / 2, radius_mm / 3) ** 2)
    return one_piece(disc(radius_mm) & oblong(2 * half_width_mm, 2 * radius_mm))


def hexagon(across_flats_mm: float) -> Polygon:
    """With a flat side to the front, since a model faces the next hex."""
    radius_mm = across_flats_mm / math.sqrt(3)
    angles = [math.radians(60 * corner) for corner in range(6)]
    return Polygon([(radius_mm * math.cos(angle), radius_mm * math.sin(angle)) for angle in angles])


def link(pitch_mm: float) -> Polygon:
    """A link of the threaded ruler. Its point is one hinge, and the next is a pitch ahead of that."""
    half = pitch_mm / 2
    return Polygon([(0, -half), (half, 0), (half, half + DIAL_MM), (-half, half + DIAL_MM), (-half, 0)])


def flag(half_top_mm: float, leg_mm: float) -> Polygon:
    """A LEGO ruler's flag. It has a leg to each side, which tapers to clear the next flag's."""
    reach = half_top_mm + leg_mm
    right = [(0.7 * half_top_mm, half_top_mm), (reach, 5), (reach, -5), (0.7 * half_top_mm, -half_top_mm)]
    return Polygon([*right, *((-x, -y) for x, y in right)])


def one_piece(shape: shapely.Geometry) -> Polygon:
    assert isinstance(shape, Polygon), "a cut-out must hold together"
    return shape


@dataclass(frozen=True)
class Grip:
    """A tab that is bent up a little, so that it can be held without hiding or shading the tag."""

    fold_mm: float
    """From the piece's centre to the edge that the grip leaves from."""
    margin_mm: float
    """From the piece's centre to the outside of the tag's margin."""
    width_mm: float = GRIP_WIDTH_MM
    turn_deg: float = 0.0
    """Anticlockwise from straight behind the piece."""

    @property
    def length_mm(self) -> float:
        along_table_mm = max(GRIP_CLEAR_MM - (self.fold_mm - self.margin_mm), 0)
        return max(SHORTEST_GRIP_MM, math.ceil(math.hypot(along_table_mm, GRIP_TIP_MM)))

    @property
    def outline(self) -> Polygon:
        """It runs in to the piece's centre, so that it joins a body of any shape."""
        reach_mm = self.fold_mm + self.length_mm
        behind = affinity.translate(oblong(self.width_mm, reach_mm, 2), 0, -reach_mm / 2)
        return affinity.rotate(behind, self.turn_deg, origin=(0, 0))
