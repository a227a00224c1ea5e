"""How rough a real set-up may be. Each table gives standard deviations to try, and how often each is met."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

import numpy as np

from vision.arrays import Floats

NOISE_TIMES = {0.7: 0.3, 1.5: 0.35, 3.5: 0.25, 9.0: 0.1}
"""Of the noise that the detector reports."""
INK_SPREADS_PX = {0.004: 0.3, 0.04: 0.7}
"""Uneven light makes one tag look larger than another."""
ANCHOR_TILTS_DEG = {0.03: 0.3, 0.12: 0.3, 0.4: 0.25, 1.2: 0.12, 3.5: 0.03}
PIECE_TILTS_DEG = {0.15: 0.3, 0.8: 0.5, 3.0: 0.2}
HEIGHT_MISTAPED_MM = {12.0: 1.0, 200.0: 1e-4}
ALL_MISPLACED_MM = {0.02: 0.3, 0.3: 0.2, 1.0: 0.2, 2.5: 0.15, 6.0: 0.05}
ONE_MISPLACED_MM, ONE_MISPLACED_ODDS = 5.0, 0.02


def misplacements_mm(count: int) -> dict[tuple[float, ...], float]:
    """For anchors with a stated place. Two places only say what the frame is, so they cannot be wrong."""
    least_mm = min(ALL_MISPLACED_MM)
    if count < 3:
        return {(least_mm,) * count: 1.0}
    everyone = {(mm,) * count: odds for mm, odds in ALL_MISPLACED_MM.items()}
    one = {tuple(least_mm + ONE_MISPLACED_MM * row): ONE_MISPLACED_ODDS for row in np.eye(count)}
    return everyone | one if 3 < count <= 8 else everyone


def mixes(*tables: Mapping[Any, float]) -> tuple[Floats, list[Floats]]:
    """Every way to take one entry from each table: the odds of each way, and each table's entries as rows."""
    odds = reduce(np.multiply.outer, [np.array(list(table.values())) for table in tables])
    picks = np.indices(odds.shape).reshape(len(tables), -1)
    entries = [np.array(list(table)).reshape(len(table), -1) for table in tables]
    return odds.ravel(), [entry[pick] for entry, pick in zip(entries, picks, strict=True)]
