"""A lens for a camera that has seen no board, from a few terms that the anchors can settle."""

import math

import numpy as np

from vision.arrays import Floats
from vision.table.optics import Lens

BEND_SPREAD = 0.3
RIPPLE_SPREADS = {0.01: 0.6, 0.03: 0.3, 0.12: 0.1}
"""How far lenses stray from a plain barrel, as a share of the picture's radius, and how often."""
OFF_CENTRE_SPREAD = 0.012
ASKEW_SPREAD = 5e-4
EASING, EASING_SPREAD = 1.6, 0.6
TERMS = 9


def rough_lens(width: int, height: int, focal_px: float, terms: Floats) -> Lens:
    """With all `terms` zero, a pinhole. Distortion is counted at the picture's corner, to suit any lens."""
    longer, bend, easing, ripple, fine_ripple, right, down, askew_y, askew_x = np.clip(terms, -3, 3).tolist()
    radius_px = math.hypot(width, height) / 2
    focal_px *= math.exp(longer)
    corner = (radius_px / focal_px) ** 2
    # Barrel distortion eases off further out. As a ratio it does too, and cannot fold back on itself.
    k1 = bend / corner
    k4 = max(-k1, 0.0) * (EASING + easing)
    # A lens's terms alternate in sign, so a ripple brings a finer one against it.
    k2, k3 = ripple / corner**2, (fine_ripple - ripple / 5) / corner**3
    return Lens(
        width=width,
        height=height,
        fx=focal_px,
        fy=focal_px,
        cx=(width - 1) / 2 + right * radius_px,
        cy=(height - 1) / 2 + down * radius_px,
        distortion=(k1 + k4, k2, askew_y, askew_x, k3, k4, 0, 0),
    )


def term_spreads(ripple: float) -> list[float]:
    """How far from zero each term but the focal length is likely to be."""
    return [BEND_SPREAD, EASING_SPREAD, ripple, ripple / 3, *[OFF_CENTRE_SPREAD] * 2, *[ASKEW_SPREAD] * 2]
