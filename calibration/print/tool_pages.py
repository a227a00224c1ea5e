"""Straightedges and turning dials, marked in each game's own units. They carry no tags."""

from collections.abc import Sequence
from functools import partial

import shapely
from reportlab.lib.colors import black
from reportlab.pdfgen.canvas import Canvas
from shapely import Polygon

from calibration.print import outlines, steps
from calibration.print.cut_outs import CutOut, cut_out_pages
from calibration.print.drawing import BOLD, Page, at, shape, text

INCH_MM = 25.4
LEVELS = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb")
BOT_TURNS_DEG = (15, 30, 60, 90, 120, 150, 180)
CAR_TURNS_DEG = (7.5, 15, 30, 45, 60, 75, 90)
"""At each level, as the house rules are shipped."""
STRAIGHTEDGE_MM = (185.0, 24.0)
STRAIGHTEDGE_UNITS = 7
BOT_DIAL_MM, CAR_DIAL_MM = (20.5, 60.0), (28.5, 60.0)
"""The inner and outer radius. The piece turns inside the first."""


def _draw_straightedge(unit_mm: float, name: str, levels: Sequence[str], pdf: Canvas) -> None:
    length, width = STRAIGHTEDGE_MM
    shape(pdf, outlines.oblong(length, width))
    pdf.setStrokeColor(black)
    zero = -STRAIGHTEDGE_UNITS * unit_mm / 2
    for quarter in range(4 * STRAIGHTEDGE_UNITS + 1):
        x = zero + quarter * unit_mm / 4
        tick_mm = (6, 2, 3.5, 2)[quarter % 4]
        for side in (-1, 1):
            pdf.line(x, side * width / 2, x, side * (width / 2 - tick_mm))
    for units in range(STRAIGHTEDGE_UNITS + 1):
        text(pdf, zero + units * unit_mm, -2, str(units), 6, BOLD)
    for units, level in enumerate(levels, 1):
        text(pdf, zero + (units - 0.45) * unit_mm, -1, level, 3)
    text(pdf, zero + unit_mm / 2, 4, name, 3, BOLD)


def straightedge(unit_mm: float, name: str, levels: Sequence[str] = ()) -> CutOut:
    return CutOut(outlines.oblong(*STRAIGHTEDGE_MM), partial(_draw_straightedge, unit_mm, name, levels))


def _half_ring(inner_mm: float, outer_mm: float) -> Polygon:
    """Half a ring that runs from +x to -x, with a lip so that the first and last lines are on the card."""
    ring = outlines.disc(outer_mm) - outlines.disc(inner_mm)
    return outlines.one_piece(ring & shapely.box(-outer_mm, -4, outer_mm, outer_mm))


def _ray(pdf: Canvas, angle_deg: float, start_mm: float, end_mm: float, words: str = "") -> None:
    """A line from the dial's centre, with words along its outer half."""
    with at(pdf, 0, 0, angle_deg):
        pdf.line(start_mm, 0, end_mm, 0)
        upright_deg = 180 if angle_deg > 90 else 0
        with at(pdf, end_mm - 8.5, 0, upright_deg):
            text(pdf, 0, 0.7, words, 2.4)


def _blank_dial(pdf: Canvas, radii_mm: tuple[float, float], tick_deg: float) -> None:
    inner, outer = radii_mm
    shape(pdf, _half_ring(inner, outer))
    pdf.setStrokeColor(black)
    for tick in range(round(180 / tick_deg) + 1):
        _ray(pdf, tick * tick_deg, inner, inner + 2)


def _draw_bot_dial(pdf: Canvas) -> None:
    """A bot may turn right round, so each way has a scale of its own that starts at one end."""
    inner, outer = BOT_DIAL_MM
    middle = (inner + outer) / 2 + 1
    _blank_dial(pdf, BOT_DIAL_MM, 5)
    pdf.arc(-middle, -middle, middle, middle, 0, 180)
    for level, turn_deg in zip(LEVELS, BOT_TURNS_DEG, strict=True):
        _ray(pdf, turn_deg, inner, middle, f"{level} {turn_deg}°")
        _ray(pdf, 180 - turn_deg, inner, outer, f"{level} {turn_deg}°")
    for x, words in ((middle - 10, "START ↺"), (-outer + 9.5, "START ↻")):
        text(pdf, x, -3.1, words, 2.8, BOLD)
    with at(pdf, 0, 0, 15):
        text(pdf, 0, outer - 6, "BOTS", 3.2, BOLD)


def _draw_two_way_dial(name: str, marks: Sequence[tuple[float, str]], tick_deg: float, pdf: Canvas) -> None:
    inner, outer = CAR_DIAL_MM
    _blank_dial(pdf, CAR_DIAL_MM, tick_deg)
    for turn_deg, words in marks:
        for way in (-1, 1):
            _ray(pdf, 90 + way * turn_deg, inner, outer, words)
    pdf.setLineWidth(0.6)
    pdf.line(0, inner, 0, inner + 3)
    pdf.line(0, inner + 7.5, 0, outer)
    text(pdf, 0, inner + 4.5, "START", 2.2, BOLD)
    text(pdf, (inner + outer) / 2, -3.1, name, 2.8, BOLD)


def bot_dial() -> CutOut:
    return CutOut(_half_ring(*BOT_DIAL_MM), _draw_bot_dial)


def car_dial() -> CutOut:
    marks = [
        (turn_deg, f"{level} {turn_deg}°") for level, turn_deg in zip(LEVELS, CAR_TURNS_DEG, strict=True)
    ]
    return CutOut(_half_ring(*CAR_DIAL_MM), partial(_draw_two_way_dial, "CARS, CRUISERS", marks, 7.5))


def click_dial(click_deg: float) -> CutOut:
    marks = [(clicks * click_deg, f"{clicks} click{'s' if clicks > 1 else ''}") for clicks in range(1, 5)]
    return CutOut(_half_ring(*CAR_DIAL_MM), partial(_draw_two_way_dial, "RACE CARS", marks, click_deg))


def inch_straightedge() -> CutOut:
    return straightedge(INCH_MM, "INCHES", LEVELS)


def bot_tool_pages() -> list[Page]:
    tools = [inch_straightedge(), bot_dial(), car_dial()]
    return cut_out_pages("straightedge and turning dials", [steps.DIAL, steps.STRAIGHTEDGE], tools)
