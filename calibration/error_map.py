"""Turning a survey's doubt into a map of how far out a piece may be."""

from collections.abc import Callable

import numpy as np

from calibration.survey import Survey
from vision.arrays import Floats
from vision.table.optics import Viewpoint
from vision.table.rig import ErrorMap
from vision.table.weighing import round_variance

COLUMNS, ROWS = 13, 9
BEYOND_ANCHORS = 0.25
CAUTION = 1.3
"""One calibration's error is shared by every piece, so the bound must hold for nearly every calibration."""


def error_map(survey: Survey, framed: Callable[[Viewpoint], Viewpoint], corners_mm: Floats) -> ErrorMap:
    """`framed` puts a view of the survey into the table's frame, where the anchors have `corners_mm`."""
    view = framed(survey.view)
    low, high = corners_mm.min(axis=0), corners_mm.max(axis=0)
    low, high = low - BEYOND_ANCHORS * (high - low), high + BEYOND_ANCHORS * (high - low)
    grid = np.dstack(np.meshgrid(np.linspace(low[0], high[0], COLUMNS), np.linspace(low[1], high[1], ROWS)))
    pixels = view.to_pixels(grid.reshape(-1, 2)).clip(0, [view.lens.width, view.lens.height])

    def measure(trial: Viewpoint) -> Floats:
        trial = framed(trial)
        return np.concatenate([trial.to_table(pixels).ravel(), trial.at_mm])

    slopes, covariance = survey.doubt(measure)
    *flat, aside = round_variance(slopes[:-1].reshape(len(pixels) + 1, 2, -1), covariance)
    lean = np.linalg.norm(grid - view.at_mm[:2], axis=2) / view.at_mm[2]
    spread_mm = np.hypot(CAUTION * np.sqrt(flat).reshape(ROWS, COLUMNS), survey.uneven_mm * lean / 2)
    # Anchors that disagree with each other may also all be out the same way, which nothing can show.
    spread_mm = np.hypot(spread_mm, np.median(list(survey.misses_mm.values())))
    return ErrorMap(
        low_mm=low.round(1).tolist(),
        high_mm=high.round(1).tolist(),
        rows_mm=spread_mm.round(3).tolist(),
        camera_aside_mm=round(float(np.sqrt(aside)), 2),
        camera_height_mm=round(float(np.sqrt(slopes[-1] @ covariance @ slopes[-1])), 2),
    )
