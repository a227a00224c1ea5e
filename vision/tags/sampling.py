"""Looking at a four-sided patch of a picture square on. Work is in cells, from the patch's centre."""

from functools import cache

import cv2
import numpy as np

from vision.arrays import Floats, Grey

# Light mixes linearly. Left gamma-encoded, white would bloom into black.
LINEAR = ((np.arange(256) / 255) ** 2.2).astype(np.float32)
MAX_FINENESS = 8
MAX_REMAP_SIDE = 32_000
"""`cv2.remap` refuses a larger map."""


@cache
def sample_line(span_cells: int, per_cell: int) -> Floats:
    """Evenly spaced places along one side of a patch."""
    return ((np.arange(span_cells * per_cell) + 0.5) / per_cell - span_cells / 2).astype(np.float32)


def warps_from(corners: Floats, cells: int) -> Floats:
    """Homographies from cells to pixels, for squares `cells` wide with these corners."""
    a, b, c, d = np.ascontiguousarray(corners, float).view(complex)[..., 0].T
    # Each corner is nearer or further than the centre in the ratio in which the diagonals cut each other.
    crossing = ((c - a).conj() * (d - b)).imag + 1e-12
    along_ac = ((b - a).conj() * (d - b)).imag / crossing
    along_bd = ((b - a).conj() * (c - a)).imag / crossing
    depth_a, depth_c, depth_b, depth_d = 2 - 2 * along_ac, 2 * along_ac, 2 - 2 * along_bd, 2 * along_bd
    falling, rising = depth_c * c - depth_a * a, depth_b * b - depth_d * d
    columns = np.stack([falling + rising, falling - rising, (a + along_ac * (c - a)) * 2 * cells], axis=1)
    falling, rising = depth_c - depth_a, depth_b - depth_d
    depths = np.stack([falling + rising, falling - rising, np.full(len(a), 2 * cells)], axis=1)
    warps: Floats = np.stack([columns.real, columns.imag, depths], axis=1) / (2 * cells)
    return warps


def corners_from(warp: Floats, cells: int) -> Floats:
    half = cells / 2
    square = np.array([[-half, -half, 1], [half, -half, 1], [half, half, 1], [-half, half, 1]])
    points = square @ warp.transpose(0, 2, 1)
    corners: Floats = points[..., :2] / points[..., 2:]
    return corners


def cell_widths_px(warp: Floats) -> Floats:
    """How far apart the grid's columns are, and its rows, at each patch's centre."""
    local = warp[:, :2, :2] - warp[:, :2, 2:] * warp[:, 2:, :2]
    area = np.abs(local[:, 0, 0] * local[:, 1, 1] - local[:, 0, 1] * local[:, 1, 0])
    widths: Floats = (area[:, None] + 1e-6) / (np.hypot(local[:, 0, ::-1], local[:, 1, ::-1]) + 1e-6)
    return widths


@cache
def _grid(span_cells: int, per_cell: int) -> Floats:
    line = sample_line(span_cells, per_cell)
    grid = np.ones((3, len(line), len(line)), np.float32)
    grid[0], grid[1] = line, line[:, None]
    return grid.reshape(3, -1)


def sample_at(grey: Grey, warp: Floats, points: Floats) -> Grey:
    """Grey levels as (patch, point). The points are columns of (x, y, 1)."""
    count = points.shape[1]
    if count > MAX_REMAP_SIDE:
        return np.hstack([sample_at(grey, warp, half) for half in np.array_split(points, 2, axis=1)])
    if len(warp) > MAX_REMAP_SIDE:
        return np.vstack([sample_at(grey, half, points) for half in np.array_split(warp, 2)])
    rows = np.ascontiguousarray(warp.transpose(1, 0, 2), np.float32)
    x, y, depth = (rows.reshape(-1, 3) @ points).reshape(3, len(warp), count)
    places = cv2.divide(x, depth), cv2.divide(y, depth)
    return cv2.remap(grey, *places, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def sample(grey: Grey, warp: Floats, span_cells: int, per_cell: int) -> Grey:
    """Grey levels over each patch, as (patch, sample), row by row."""
    return sample_at(grey, warp, _grid(span_cells, per_cell))


def sample_light(grey: Grey, warp: Floats, span_cells: int, per_cell: int, fineness: Floats | int) -> Floats:
    """Linear brightness, as (patch, sample). Each sample is the mean of `fineness` by `fineness` points."""
    side = span_cells * per_cell
    seen: Floats = np.empty((len(warp), side * side), np.float32)
    fineness = np.minimum(np.broadcast_to(fineness, len(warp)), MAX_FINENESS).astype(int)
    for times in set(fineness.tolist()):
        rows = fineness == times
        light: Floats = cv2.LUT(sample(grey, warp[rows], span_cells, per_cell * times), LINEAR)
        if times > 1:
            fine = light.reshape(-1, side * times)
            light = cv2.resize(fine, (side, len(fine) // times), interpolation=cv2.INTER_AREA)
        seen[rows] = light.reshape(-1, side * side)
    return seen
