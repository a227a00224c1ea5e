"""Turning the outlines in a black and white picture into four-sided shapes, many at a time."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Floats, Grey

MIN_SQUARENESS = 0.3
"""How well a shape's edges must keep to four directions. A square scores 1 and a circle 0."""
MAX_STRETCH = 9.0
MIN_COMPACTNESS = 0.02
"""Area over the outline's length squared. A square has 0.06 or more, and a scribble next to none."""
MIN_THICKNESS_PX = 3.0
"""Twice the area over the outline's length. What is thinner is a scrap of some edge."""
FRAGILE_OUTLINE_PX = 300
"""Blur or glare can break the border of a tag with a shorter outline, which then runs inside it too."""


def outlines_in(ink: Grey, offset: tuple[int, int]) -> Sequence[Floats]:
    return cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE, offset=offset)[0]


def four_sided(outlines: Sequence[Floats], min_side_px: float) -> tuple[Floats, Floats, Floats]:
    """For each roughly four-sided outline: its corners clockwise, its mean side, and whether it is a hole."""
    long = [outline for outline in outlines if len(outline) > 3 * min_side_px]
    lengths = np.fromiter(map(len, long), int, len(long))
    signed_areas = np.array([cv2.contourArea(outline, True) for outline in long])
    is_hole, areas = signed_areas > 0, np.abs(signed_areas)
    keep = (areas > MIN_COMPACTNESS * lengths**2) & (areas > 0.9 * min_side_px**2)
    keep &= areas > MIN_THICKNESS_PX / 2 * lengths
    fragile = (lengths > 5 * min_side_px) & (lengths < FRAGILE_OUTLINE_PX) & (areas > min_side_px)
    for index in np.flatnonzero(fragile & ~keep & ~is_hole).tolist():
        _, _, width, height = cv2.boundingRect(long[index])
        keep[index] = min(width, height) > min_side_px and len(long[index]) > 2.1 * (width + height)
    if not keep.any():
        return np.empty((0, 4, 2)), np.empty(0), np.empty(0, bool)
    corners, side_px, good = _corners([cv2.convexHull(long[i]) for i in np.flatnonzero(keep).tolist()])
    good &= side_px > min_side_px
    return corners[good], side_px[good], is_hole[keep][good]


def _corners(hulls: list[Floats]) -> tuple[Floats, Floats, Floats]:
    """Fits four lines to each hull's edges, so that a rounded or covered corner is still found.

    Returns the corners, the side of a square of the same area, and whether the fit is any good.
    Points are complex numbers here, and every hull's points lie end to end in one array.
    """
    counts = np.fromiter(map(len, hulls), int, len(hulls))
    starts, owner = np.cumsum(counts) - counts, np.repeat(np.arange(len(hulls)), counts)
    points = np.concatenate(hulls).astype(float).view(complex).ravel()
    following = np.arange(len(points)) + 1
    following[starts + counts - 1] = starts
    edges = points[following] - points
    lengths = np.abs(edges)

    def total(values: Floats) -> Floats:
        return np.add.reduceat(values, starts)

    middles = points + edges / 2
    centres = total(middles * lengths) / total(lengths)
    middles -= centres[owner]
    wedges = (middles.conj() * edges).imag / 2
    areas = total(wedges)
    # Undo the slant, by squeezing each shape until it is spread equally in every direction.
    lopsided = total(wedges * (middles**2 + edges**2 / 12))
    spread = total(wedges * (np.abs(middles) ** 2 + lengths**2 / 12))
    squeeze = lopsided / (spread + np.sqrt(np.maximum(spread**2 - np.abs(lopsided) ** 2, 1e-9)))
    upright = edges - squeeze[owner] * edges.conj()
    upright_lengths = np.abs(upright) + 1e-9
    fourfold = np.square(np.square(upright / upright_lengths))
    agreed = total(fourfold * upright_lengths) / total(upright_lengths)
    turn = (np.angle(upright) - np.angle(agreed)[owner] / 4) / (np.pi / 2)
    nearest = np.rint(turn)
    weights = (1 - 4 * (turn - nearest) ** 2) ** 2 * lengths + 1e-9
    sides = 4 * owner + (nearest.astype(int) & 3)

    def by_side(values: Floats) -> Floats:
        real, imaginary = (np.bincount(sides, part, 4 * len(hulls)) for part in (values.real, values.imag))
        return (real + 1j * imaginary).reshape(-1, 4)

    along = by_side(weights * edges)
    weights *= lengths
    through = by_side(weights * middles) / (np.bincount(sides, weights, 4 * len(hulls)) + 1e-9).reshape(-1, 4)
    last = [3, 0, 1, 2]
    crossing = (along[:, last].conj() * along).imag
    reach = (along[:, last].conj() * (through[:, last] - through)).imag / np.maximum(crossing, 1e-9)
    corners = through + reach * along
    quad_areas = ((corners[:, 2] - corners[:, 0]).conj() * (corners[:, 3] - corners[:, 1])).imag / 2
    good = (
        (np.abs(agreed) > MIN_SQUARENESS)
        & (crossing > 1e-9).all(axis=1)
        & (np.abs(quad_areas - 1.05 * areas) < 0.2 * areas)
        & (np.abs(squeeze) < (MAX_STRETCH - 1) / (MAX_STRETCH + 1))
    )
    return (corners + centres[:, None]).view(float).reshape(-1, 4, 2), np.sqrt(np.abs(areas)), good
