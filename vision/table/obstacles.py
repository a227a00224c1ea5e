"""Outlines of untagged things, from the difference between the table and the same table empty."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from shapely import affinity

from vision.arrays import Floats, Grey
from vision.table.overhead import TableMap
from vision.table.reading import Point

MIN_AREA_MM2 = 250.0
MIN_WIDTH_MM = 7.0
MIN_EDGE = 0.011
"""In log brightness a pixel. A shadow's edge is gentler than a thing's."""
PLAIN_PATTERN = 0.8
"""A table's pattern is plain enough to go by if three quarters of it show this well, against the usual."""
UNSEEN = 0
"""The grey level, in a picture of the empty table, of where a counter lay."""
MOSTLY_DICE = 0.8
"""The share of an outline that must lie among dice and their shadows for it to be passed over."""
WALL_MM = 10.0
ROUND_TO_MM = 1.0


@dataclass(frozen=True)
class Obstacle:
    foot: tuple[Point, ...]
    seen: tuple[Point, ...]
    """The part of the table that it covers from the camera: its foot, and the blind spot behind it."""
    height_mm: float = 0.0


def outline_of(shape: shapely.Geometry, within_mm: float = 1.0) -> tuple[Point, ...]:
    """The outside of a shape's largest part; empty if it is too small to be an obstacle."""
    parts = [part for part in shapely.get_parts(shapely.get_parts(shape)) if part.area >= MIN_AREA_MM2 / 2]
    if not parts:
        return ()
    ring = max(parts, key=shapely.area).exterior.simplify(within_mm)
    return tuple((round(x, 1), round(y, 1)) for x, y in ring.coords[:-1])


def drawn(stroke: Sequence[Point], within_mm: float = 1.0) -> Obstacle | None:
    """What a finger's loop encloses. The loop may cross itself, or not quite close."""
    if len(stroke) < 3:
        return None
    outline = outline_of(shapely.make_valid(shapely.Polygon(stroke), method="structure"), within_mm)
    return Obstacle(outline, outline) if outline else None


def wall(stroke: Sequence[Point], within_mm: float) -> Obstacle | None:
    """A block if the stroke comes back to its start, and otherwise a thin wall along it."""
    line = shapely.LineString(stroke)
    if math.dist(stroke[0], stroke[-1]) < line.length / 6:
        return drawn(stroke, within_mm)
    outline = outline_of(line.simplify(within_mm).buffer(WALL_MM / 2, quad_segs=2))
    return Obstacle(outline, outline) if outline else None


def traced(path: Sequence[Point], radius_mm: float) -> Obstacle | None:
    """What a round counter slid about, given the path of its centre."""
    loop = drawn(path, 0.3)
    outline = outline_of(shapely.Polygon(loop.foot).buffer(-radius_mm, join_style="mitre")) if loop else ()
    return Obstacle(outline, outline) if outline else None


def standing(seen: tuple[Point, ...], height_mm: float, camera_mm: Floats) -> Obstacle:
    """An upright thing of a known height. Its top leans away from the camera, so its foot is smaller."""
    shape, shrink = shapely.Polygon(seen), 1 - height_mm / camera_mm[2]
    top_lowered = affinity.scale(shape, shrink, shrink, origin=(camera_mm[0], camera_mm[1]))
    return Obstacle(outline_of(shape.intersection(top_lowered)) or seen, seen, height_mm)


def find_obstacles(
    now: TableMap,
    empty: TableMap,
    camera_mm: Floats,
    pieces: Iterable[tuple[Point, float]],
    dice: Iterable[tuple[Point, float]] = (),
) -> list[Obstacle]:
    """`pieces` and `dice` are the centres and radii of things that are not obstacles.

    Part of a larger thing may look like a die, so dice are not cut out of what they touch.
    """
    unseen = (empty.grey == UNSEEN).astype(np.uint8)
    guessed = cv2.inpaint(empty.grey, unseen, 3, cv2.INPAINT_TELEA)
    mask = _new_things(now.grey, _aligned(guessed, now.grey), now.mm_per_px)
    unseen = cv2.dilate(unseen, _disc(2 * MIN_WIDTH_MM / now.mm_per_px))
    mask[_covering(now, pieces) > 0] = 0
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, _disc(MIN_WIDTH_MM / now.mm_per_px))
    by_dice = _covering(now, dice)
    obstacles = []
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        x, y = contour.reshape(-1, 2).astype(int).T
        if unseen[y, x].all():
            continue  # It is only the piece of a mat's pattern that a counter had covered.
        if by_dice[y, x].mean() > MOSTLY_DICE:
            continue
        points = now.to_mm(contour.reshape(-1, 2))
        if cv2.contourArea(contour) * now.mm_per_px**2 >= MIN_AREA_MM2 and (
            flat := drawn(points.tolist(), 1.5)
        ):
            obstacles.append(_cup(points, flat.seen, camera_mm) or flat)
    return obstacles


def without(table: TableMap, pieces: Iterable[tuple[Point, float]]) -> Grey:
    """The table with these discs marked as unseen, so that counters may stay on an "empty" one."""
    return np.where(_covering(table, pieces), UNSEEN, np.maximum(table.grey, UNSEEN + 1)).astype(np.uint8)


def _covering(table: TableMap, discs: Iterable[tuple[Point, float]]) -> Grey:
    mask = np.zeros_like(table.grey)
    for centre, radius_mm in discs:
        x, y = np.round(table.to_px(np.array(centre))).astype(int).tolist()
        cv2.circle(mask, (x, y), round(radius_mm / table.mm_per_px), (1,), cv2.FILLED)
    return mask


def _disc(diameter_px: float) -> Grey:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(diameter_px) | 1,) * 2)


def _blur(picture: Floats, sigma: float) -> Floats:
    return cv2.GaussianBlur(picture, (0, 0), sigma)


def _slope(picture: Floats) -> Floats:
    return cv2.magnitude(cv2.Sobel(picture, cv2.CV_32F, 1, 0), cv2.Sobel(picture, cv2.CV_32F, 0, 1)) / 8


def _new_things(now: Grey, empty: Grey, mm_per_px: float) -> Grey:
    """Whatever a new sharp edge encloses, less shadows."""
    for sigma in (1.0, 1.6, 2.5):  # Poor light needs more smoothing.
        after, before = (_blur(np.log(picture.astype(np.float32) + 10), sigma) for picture in (now, empty))
        change = after - before
        sharp = _slope(change - _blur(change, 4 * sigma))
        noise = 4.2 * float(np.median(sharp))
        if noise < 1.3 * MIN_EDGE:
            break
    edges: Grey = (sharp > max(MIN_EDGE, noise)).astype(np.uint8)
    edges = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, _disc(MIN_WIDTH_MM / mm_per_px))
    enclosed: Grey = np.zeros_like(edges)
    cv2.drawContours(
        enclosed, cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], -1, (1,), -1
    )
    shadows: Grey = cv2.morphologyEx(
        _same_grain(after, before) * enclosed * (1 - edges), cv2.MORPH_OPEN, _disc(13)
    )
    rims = (cv2.dilate(shadows, _disc(29)) > 0) & (change < 0.02)
    # The band of edge pixels reaches past the thing itself, so there keep only what differs most.
    outside = (cv2.dilate(enclosed, _disc(3)) == 0).astype(np.float32)
    differs = np.abs(change - _blur(change * outside, 6 * sigma) / (_blur(outside, 6 * sigma) + 1e-6))
    strongest = (differs > cv2.dilate(differs, _disc(11 * sigma)) / 2) & (differs > 0.04)
    things = (cv2.erode(enclosed, _disc(17 * sigma)) > 0) | ((enclosed > 0) & strongest)
    return _with_patches(things & ~rims & (shadows == 0), _pattern_hidden(after, before))


def _with_patches(things: Floats, hidden: Floats) -> Grey:
    """Edges outline a thing more exactly, so hidden pattern only mends its gaps, unless they missed it."""
    count, patches = cv2.connectedComponents(hidden.astype(np.uint8))
    cores = cv2.erode(hidden.astype(np.uint8), _disc(21)) > 0
    solid = cv2.morphologyEx(things.astype(np.uint8), cv2.MORPH_OPEN, _disc(5))
    closed = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, _disc(45)) > 0
    mended = things.copy()
    for patch in (patches == number for number in range(1, count)):
        if not things[patch & cores].all():
            mended |= patch if things[patch].mean() < 0.4 else patch & closed
    return np.asarray(mended, np.uint8)


def _aligned(empty: Grey, now: Grey) -> Grey:
    """The empty table, moved by the little that the camera has shaken since."""
    shift = np.eye(2, 3, dtype=np.float32)
    until = (cv2.TERM_CRITERIA_COUNT, 3, 0.0)
    one, other = (_grain(_blur(picture.astype(np.float32), 1), 8) for picture in (now, empty))
    with suppress(cv2.error):  # A table with no pattern gives nothing to align, and needs none.
        cv2.findTransformECC(one, other, shift, cv2.MOTION_TRANSLATION, until)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(empty, shift, empty.shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _grain(picture: Floats, most: float) -> Floats:
    return np.asarray(np.clip(picture - _blur(picture, 3), -most, most))


def _pattern_hidden(after: Floats, before: Floats) -> Floats:
    """Where a printed mat no longer shows. A thing can match the mat's shade, but not its pattern."""
    one, other = _grain(after, 0.04), _grain(before, 0.04)
    shows = _blur(one * other, 5) / (_blur(other**2, 5) + 1e-9)
    low, usual = np.quantile(shows[::8, ::8], [0.25, 0.5])
    if low < PLAIN_PATTERN * usual or usual < 0.3:
        return np.zeros(after.shape, bool)
    hidden = cv2.morphologyEx((shows < usual / 2).astype(np.uint8), cv2.MORPH_CLOSE, _disc(15))
    return np.asarray(cv2.morphologyEx(hidden, cv2.MORPH_OPEN, _disc(31)), bool)


def _same_grain(after: Floats, before: Floats) -> Grey:
    """Where the table's own pattern still shows, as it does through a shadow."""
    one, other = _grain(after, 0.04), _grain(before, 0.04)
    alike = _blur(one * other, 4) / np.sqrt(_blur(one**2, 4) * _blur(other**2, 4) + 1e-12)
    return np.asarray(alike > 0.5, np.uint8)


def _cup(points: Floats, seen: tuple[Point, ...], camera_mm: Floats) -> Obstacle | None:
    """A round foot, if the end that faces the camera is an arc. A cup's rim is the far end."""
    outward = points.mean(axis=0) - camera_mm[:2]
    outward /= max(float(np.linalg.norm(outward)), 1e-6)
    depth = (points - camera_mm[:2]) @ outward
    half_width = np.ptp(points @ np.array([-outward[1], outward[0]])) / 2
    near = points[depth < depth.min() + 0.55 * half_width]
    x, y, rest = np.linalg.lstsq(np.c_[2 * near, np.ones(len(near))], (near**2).sum(axis=1), rcond=None)[0]
    radius = float(np.sqrt(max(rest + x * x + y * y, 0)))
    misfit = np.linalg.norm(near - [x, y], axis=1).std()
    foot = shapely.Point(x, y).buffer(radius, quad_segs=6)
    inside = foot.intersection(shapely.Polygon(seen)).area > 0.93 * foot.area
    if misfit > ROUND_TO_MM or radius < max(0.55 * half_width, 12) or not inside:
        return None
    height_mm = camera_mm[2] * (1 - (depth.min() + 2 * radius) / depth.max())
    return Obstacle(outline_of(foot, 0.1), seen, max(float(height_mm), 0.0))
