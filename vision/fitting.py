"""Fitting a blurred drawing of a tag to its picture, many tags at a time.

Corner finders use a few pixels at four places. This uses every edge in the tag, so it stays exact
in poor focus, and it cannot jump to a neighbour. Work is in cells, from the tag's centre.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Grey

# Light mixes linearly. Left gamma-encoded, white would bloom into black.
LINEAR = ((np.arange(256) / 255) ** 2.2).astype(np.float32)
PER_CELL, MAX_SAMPLE_GAP_PX = 3, 2.0
MAX_INK_SPREAD = 0.5
HOPELESS_MISFIT = (0.35, 0.22, 0.17, 0.15, 0.15, 0.15)
"""After each round, the misfit at which a candidate is not worth another."""
CONVERGED_PX = 0.3
# Columns of the linear model: lighting first, then the blur, then the eight of a homography.
INK, BLOOM, BLUR, SHIFT, PERSPECTIVE, TERMS = 1, 3, 6, 7, 13, 15


@dataclass
class Fits:
    """One row a tag."""

    warp: Floats
    """Homographies from cells to pixels."""
    blur_cells: Floats
    misfit: Floats
    """What the drawing leaves unexplained, as a share of the tag's contrast."""
    blackness: Floats
    """Each cell as it was seen: near 1 if black, near 0 if white."""


def sample_line(cells: int, per_cell: int) -> Floats:
    """Where to sample along one side: the tag, and the inner half of its white margin."""
    return ((np.arange((cells + 1) * per_cell) + 0.5) / per_cell - (cells + 1) / 2).astype(np.float32)


def _unit_square(cells: int) -> Floats:
    half = cells / 2
    return np.array([[-half, -half], [half, -half], [half, half], [-half, half]])


def warps_from(corners: Floats, cells: int) -> Floats:
    square = _unit_square(cells).astype(np.float32)
    return np.array([cv2.getPerspectiveTransform(square, quad) for quad in corners.astype(np.float32)])


def corners_from(warp: Floats, cells: int) -> Floats:
    points = np.c_[_unit_square(cells), np.ones(4)] @ warp.transpose(0, 2, 1)
    corners: Floats = points[..., :2] / points[..., 2:]
    return corners


def cell_px(warp: Floats) -> Floats:
    local = warp[:, :2, :2] - warp[:, :2, 2:] * warp[:, 2:, :2]
    size: Floats = np.sqrt(np.abs(np.linalg.det(local)))
    return size


def sample(grey: Grey, warp: Floats, line: Floats) -> Floats:
    """Linear brightness over each tag's grid, as (tag, sample)."""
    grid = np.ones((3, len(line), len(line)), np.float32)
    grid[0], grid[1] = line, line[:, None]
    points = warp.astype(np.float32) @ grid.reshape(3, -1)
    x, y = points[:, 0] / points[:, 2], points[:, 1] / points[:, 2]
    return cv2.LUT(cv2.remap(grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), LINEAR)


def _sample_smoothly(grey: Grey, warp: Floats, cells: int, size_px: Floats) -> Floats:
    """One grid for tags of any size. A large tag is sampled finely and averaged, so no edge is missed."""
    side = (cells + 1) * PER_CELL
    fineness = np.clip(np.ceil(size_px / PER_CELL / MAX_SAMPLE_GAP_PX), 1, 8).astype(int)
    seen = np.empty((len(warp), side * side), np.float32)
    for times in set(fineness.tolist()):
        rows = fineness == times
        fine = sample(grey, warp[rows], sample_line(cells, PER_CELL * times)).reshape(-1, side * times)
        coarse = cv2.resize(fine, (side, len(fine) // times), interpolation=cv2.INTER_AREA)
        seen[rows] = coarse.reshape(-1, side * side)
    return seen


def cell_profiles(line: Floats, cells: int, blur: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Each blurred cell along the line, its slope, its change with blur, and the whole paper."""
    edges = np.arange(-1, cells + 2, dtype=np.float32) - cells / 2
    sigma = blur.astype(np.float32)[:, None, None]
    z = (line[:, None] - edges) / sigma
    step = 0.5 + 0.5 * np.tanh(z * (0.7979 + 0.0357 * z * z))  # The normal distribution, to 0.001.
    bell = np.exp(-0.5 * np.minimum(z * z, 30)) * 0.3989 / sigma
    inner = [part[..., 1:-2] - part[..., 2:-1] for part in (step, bell, -z * bell)]
    return inner[0], inner[1], inner[2], step[..., 0] - step[..., -1]


def _model(black: Floats, line: Floats, blur: Floats) -> tuple[Floats, Floats]:
    """The terms whose weighted sum should equal the samples, and the cell profiles."""
    count, size = len(black), len(line)
    level, slope, spread, paper = cell_profiles(line, black.shape[1], blur)
    rows, across = level @ black, level.transpose(0, 2, 1)
    u, v = line[None, None, :], line[None, :, None]
    terms = np.empty((count, TERMS, size, size), np.float32)
    ink, along_u, along_v = rows @ across, rows @ slope.transpose(0, 2, 1), slope @ black @ across
    white, outward = 1 - ink, along_u * u + along_v * v
    terms[:, 0] = 1
    terms[:, INK] = ink
    terms[:, 2] = 1 - paper[:, :, None] * paper[:, None, :]  # The table, blurred into the margin.
    terms[:, BLOOM] = ink * white  # Spreading ink, clipped highlights or another gamma.
    terms[:, 4], terms[:, 5] = white * u, white * v  # Uneven light.
    terms[:, BLUR] = rows @ spread.transpose(0, 2, 1) + spread @ black @ across
    terms[:, SHIFT], terms[:, SHIFT + 1] = along_u, along_v
    terms[:, 9], terms[:, 10], terms[:, 11], terms[:, 12] = along_u * u, along_u * v, along_v * u, along_v * v
    terms[:, PERSPECTIVE], terms[:, PERSPECTIVE + 1] = -outward * u, -outward * v
    return terms.reshape(count, TERMS, -1), level


def fit_tags(grey: Grey, warp: Floats, black: Floats) -> Fits:
    """Moves each warp until the tag drawn from `black` matches the picture."""
    count, cells = black.shape[:2]
    line = sample_line(cells, PER_CELL)
    least_blur = 0.4 / PER_CELL
    size_px = cell_px(warp)
    fits = Fits(warp.copy(), np.clip(1.4 / size_px, least_blur, 0.5), np.full(count, 0.1), black.copy())
    # No lens is much shorter than half the picture's width, which bounds a small tag's perspective.
    likely_perspective = size_px / max(grey.shape)
    todo = np.arange(count)
    for hopeless in HOPELESS_MISFIT:
        seen = _sample_smoothly(grey, fits.warp[todo], cells, size_px[todo])
        seen = (seen - seen.mean(axis=1, keepdims=True)) / (seen.std(axis=1, keepdims=True) + 1e-6)
        terms, level = _model(black[todo], line, fits.blur_cells[todo])
        normal = (terms @ terms.transpose(0, 2, 1)).astype(float) + 1e-3 * np.eye(TERMS)
        target = (terms @ seen[..., None]).astype(float)
        stiffness = (PER_CELL * np.minimum(fits.misfit[todo], 0.1) / likely_perspective[todo]) ** 2
        rough_contrast = 2.5  # Of samples scaled to unit spread.
        for axis in (0, 1):
            normal[:, PERSPECTIVE + axis, PERSPECTIVE + axis] += stiffness
            target[:, PERSPECTIVE + axis, 0] -= stiffness * rough_contrast * fits.warp[todo, 2, axis]
        weights = np.linalg.solve(normal, target)[..., 0]
        contrast = np.maximum(-weights[:, INK], 1e-3)[:, None]
        unexplained = (seen - (weights[:, None].astype(np.float32) @ terms)[:, 0]) / contrast
        # Ink spreads only so far. Unchecked, that term would let a plain black square pass for a code.
        excess = np.minimum(weights[:, BLOOM, None] / contrast + MAX_INK_SPREAD, 0)
        unexplained += excess * terms[:, BLOOM]
        fits.misfit[todo] = unexplained.std(axis=1)
        fits.blackness[todo] = black[todo] - _by_cell(unexplained, level)
        blur = fits.blur_cells[todo] - np.clip(weights[:, BLUR] / contrast[:, 0], -0.1, 0.1)
        fits.blur_cells[todo] = np.clip(blur, least_blur, 0.8)
        step = weights[:, SHIFT:] / contrast
        moved = np.abs(step) @ np.array([1, 1, *[cells / 4] * 4, *[cells * cells / 8] * 2])
        fits.warp[todo] = _stepped(fits.warp[todo], step / np.maximum(moved, 1)[:, None])
        todo = todo[(moved * size_px[todo] > CONVERGED_PX) & (fits.misfit[todo] < hopeless)]
        if not len(todo):
            break
    return fits


def _by_cell(unexplained: Floats, level: Floats) -> Floats:
    """How much brighter than drawn each cell is, taking one cell at a time."""
    size = level.shape[1]
    weight = level / (level * level).sum(axis=1, keepdims=True)
    brighter: Floats = weight.transpose(0, 2, 1) @ unexplained.reshape(-1, size, size) @ weight
    return brighter


def _stepped(warp: Floats, step: Floats) -> Floats:
    change = np.zeros((len(warp), 9))
    change[:, [2, 5, 0, 1, 3, 4, 6, 7]] = step
    moved = warp @ (np.eye(3) + change.reshape(-1, 3, 3))
    scaled: Floats = moved / moved[:, 2:, 2:]
    return scaled
