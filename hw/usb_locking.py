"""Finding the manual focus and exposure that give the picture that a USB camera chose for itself.

While a control is automatic, many cameras report its default or its last manual value, and not the one
in use. So values are tried, and judged by the picture.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache

import cv2
import numpy as np

from hw.camera import Frame

EXPOSURE_UNITS_A_SECOND = 10_000
SHORT_EXPOSURES = (1, 2, 3, 4, 6, 9, 13, 19, 28, 40, 58)
"""For light so bright that one flicker of a lamp is too long."""
BRIGHTNESS_SLACK = 0.25
SHARP_ENOUGH = 0.8
FOCUS_STEPS = 8
FOCUS_HALVINGS = 4
Trial = Callable[[float], float]
"""Sets a control, and scores the picture that results."""


def brightness(frame: Frame) -> float:
    return float(cv2.mean(frame)[0])


def sharpness(frame: Frame) -> float:
    """The strength of edges, whatever the brightness. Halving the picture keeps most noise out of it."""
    edges = cv2.Laplacian(cv2.pyrDown(frame), cv2.CV_32F)
    return float(edges.std()) / max(brightness(frame), 1)


def exposures(fps: float, mains_hz: int) -> list[float]:
    """Those worth trying, shortest first. A whole number of flickers keeps lamps from banding."""
    flickers = range(1, int(2 * mains_hz / fps) + 1)
    whole = [round(count * EXPOSURE_UNITS_A_SECOND / (2 * mains_hz)) for count in flickers]
    return [float(value) for value in (*SHORT_EXPOSURES, *whole)]


def matching_exposure(wanted: float, choices: list[float], brightness_at: Trial) -> float | None:
    """The choice that comes nearest to the wanted brightness, if any comes near."""
    tried = cache(brightness_at)
    above = bisect_left(choices, wanted, key=tried)
    best = min(choices[max(above - 1, 0) : above + 1], key=lambda value: abs(tried(value) - wanted))
    return best if abs(tried(best) - wanted) <= BRIGHTNESS_SLACK * wanted else None


def matching_focus(
    wanted: float, stated: float, sharpness_at: Trial, nearest: Callable[[], float]
) -> float | None:
    """The stated focus if it is sharp, or else the best from 0 to `nearest`, if that is."""
    tried = cache(sharpness_at)
    if tried(stated) >= SHARP_ENOUGH * wanted:
        return stated
    most = nearest()
    best = max(np.linspace(0, most, FOCUS_STEPS + 1).round().tolist(), key=tried)
    for halving in range(1, FOCUS_HALVINGS + 1):
        step = round(most / FOCUS_STEPS / 2**halving)
        best = max((best, max(best - step, 0), min(best + step, most)), key=tried)
    return float(best) if tried(best) >= SHARP_ENOUGH * wanted else None
