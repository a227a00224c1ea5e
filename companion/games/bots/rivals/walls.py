"""Distances to the obstacles and the edge, for many rays at once. Points and directions are complex."""

from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from companion.core.plane.geometry import Outline
from companion.core.table import Table
from companion.games.bots.bot import Bot

Array = NDArray[Any]
FAR_MM = 1e6
ROUGHNESS_MM = 2.0
ACROSS_A_CAR, ACROSS_A_DISC = np.array([-1, 0, 1]), np.array([-0.99, -0.65, 0, 0.65, 0.99])


class Walls:
    """Some outlines, as straight pieces."""

    def __init__(self, outlines: tuple[Outline, ...]) -> None:
        rings = (shapely.simplify(shapely.LinearRing(outline), ROUGHNESS_MM) for outline in outlines)
        pieces = [piece for ring in rings for piece in pairwise(ring.coords)]
        self._starts = np.array([complex(*start) for start, _ in pieces], complex)
        self._spans = np.array([complex(*end) for _, end in pieces], complex) - self._starts

    def along(self, origins: Array, ways: Array, within_mm: float) -> Array:
        """How many times its `way` each ray goes before a wall. Walls beyond `within_mm` may be left out."""
        first = origins.flat[0]
        reach_mm = within_mm + np.abs(origins - first).max()
        near = np.abs(self._starts + self._spans / 2 - first) <= reach_mm + np.abs(self._spans) / 2
        if not near.any():
            return np.full(np.broadcast(origins, ways).shape, FAR_MM)
        spans, offsets = self._spans[near], self._starts[near] - origins[..., None]
        x, y = ways.real[..., None], ways.imag[..., None]
        crossing = x * spans.imag - y * spans.real + 1e-12
        times = (offsets.real * spans.imag - offsets.imag * spans.real) / crossing
        share = (offsets.real * y - offsets.imag * x) / crossing
        nearest: Array = np.where((times >= 0) & (share >= 0) & (share <= 1), times, FAR_MM).min(-1)
        return nearest

    def clear_mm(self, bot: Bot, centres: Array, ways: Array, within_mm: float) -> Array:
        """Roughly how far a bot can slide, judged by a few rays across its width."""
        nose_mm, half_mm = bot.extent_mm("front"), bot.extent_mm("left")
        across = ACROSS_A_CAR if bot.corners else ACROSS_A_DISC
        leads_mm = nose_mm if bot.corners else nose_mm * np.sqrt(1 - across**2)
        origins = centres[..., None] + ways[..., None] * across * half_mm * 1j
        rays_mm = self.along(origins, ways[..., None], within_mm + nose_mm)
        clear: Array = np.maximum((rays_mm - leads_mm).min(-1), 0)
        return clear


@lru_cache(maxsize=8)
def walls_of(table: Table) -> tuple[Walls, Walls]:
    """The edge of the play area, and the obstacles."""
    return Walls((table.area,)), Walls(table.obstacles)
