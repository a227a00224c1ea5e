"""Refusing a survey that cannot be right, and naming the cause."""

import math

import numpy as np

from calibration.survey import Survey, Unmeasured
from vision.inputs import InputError
from vision.table.rig import Taped
from vision.table.sizes import SIZE_TOLERANCE, why_wrong_size

MAX_MISPLACED_MM = 8.0
MAX_ODD_SIZE = 0.08
MOST_OUT_OF_SQUARE, USUAL_OUT_OF_SQUARE = 0.15, 0.05
"""The limits for any one anchor, and for the middling one."""
FIELD_DEG = (12.0, 145.0)
"""The narrowest and widest pictures, from corner to corner, that a table's camera may have."""
PRINTABLE = (0.45, 2.1)
"""Outside these scales, the tape is likelier to be wrong than the printer."""


def check_height(lens: Unmeasured, px_per_mm: float) -> None:
    if lens.camera_mm is None:
        return
    field_deg = 2 * math.degrees(
        math.atan2(math.hypot(lens.width, lens.height) / 2, px_per_mm * lens.camera_mm)
    )
    if not FIELD_DEG[0] < field_deg < FIELD_DEG[1]:
        raise InputError(
            f"a camera {lens.camera_mm:g} mm up would need a lens that sees {field_deg:.0f} degrees; "
            "measure its height from the table to the lens, in millimetres"
        )


def check(survey: Survey, taped: Taped | None, rough: bool = False) -> None:
    """A `rough` fit has not tried hard to bring the anchors to their places, so they may be further out."""
    _check_shapes(survey)
    # A wrong layout also gives a wrong scale, but a wrong scale leaves the layout right.
    off_mm = math.sqrt(np.mean(np.square(list(survey.misses_mm.values()))))
    if not taped and off_mm > MAX_MISPLACED_MM * (5 if rough else 1):
        raise InputError(
            "the anchors do not lie where the kit says; tape one distance and give --distance A B MM"
        )
    _check_scale(survey, taped)


def _check_shapes(survey: Survey) -> None:
    """The anchors must be square and of one scale, whatever that scale is."""
    bent = survey.out_of_square
    if not np.median(bent) <= USUAL_OUT_OF_SQUARE:
        raise InputError(
            "the anchors do not lie flat on one table, or this camera needs a new fit to the lens board"
        )
    if bent.max() > MOST_OUT_OF_SQUARE:
        raise InputError(f"anchor {survey.anchors[bent.argmax()].id} does not lie flat; tape it down")
    scales = survey.scales / np.median(survey.scales)
    worst = int(np.abs(np.log(scales)).argmax())
    if abs(scales[worst] - 1) > MAX_ODD_SIZE:
        anchor = survey.anchors[worst]
        size = why_wrong_size(survey.dictionary, anchor.size_mm, float(scales[worst]))
        raise InputError(f"beside the others, anchor {anchor.id} is {size}, or it is a stray copy")


def _check_scale(survey: Survey, taped: Taped | None) -> None:
    scale = float(survey.scales.mean())
    if abs(scale - 1) <= SIZE_TOLERANCE:
        return
    size = f"the anchors are {why_wrong_size(survey.dictionary, survey.anchors[0].size_mm, scale)}"
    if not taped:
        raise InputError(f"{size}. If not, tape one distance and give --distance A B MM")
    apart_mm = taped.mm / scale
    tape = f"anchors {taped.first} and {taped.second} look about {apart_mm:.0f} mm apart, not {taped.mm:g}"
    if PRINTABLE[0] < scale < PRINTABLE[1]:
        raise InputError(f"{size}. If not, {tape}")
    raise InputError(f"{tape}; measure from centre to centre, in millimetres")
