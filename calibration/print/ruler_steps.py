"""How to make the two rulers: for each step, a drawing and its words."""

from collections.abc import Sequence

from reportlab.lib.colors import black, white
from reportlab.pdfgen.canvas import Canvas
from shapely import Polygon

from calibration.print import outlines
from calibration.print.cut_outs import Step
from calibration.print.drawing import at, shape, triangle
from calibration.print.sketching import PALE, SHADED, arrow, block, note, pretend_tag, stroke, table_edge
from calibration.print.standard_kit import THREADED_RULER

HALF_MM = THREADED_RULER.pitch_mm / 2
END_MM = HALF_MM + outlines.DIAL_MM
CLICK_DEG = THREADED_RULER.click_deg


def _scaled(pdf: Canvas, scale: float) -> None:
    pdf.scale(scale, scale)
    pdf.setLineWidth(0.25 / scale)


def _back_of_link(pdf: Canvas, taped: bool) -> None:
    shape(pdf, outlines.link(2 * HALF_MM), fill=white)
    stroke(pdf, (0, HALF_MM), (0, END_MM), width_mm=0.5)
    if taped:
        shape(pdf, Polygon([(0, -HALF_MM), (HALF_MM, 0), (0, HALF_MM), (-HALF_MM, 0)]), fill=PALE)


def _chain(pdf: Canvas, clicks: Sequence[int]) -> None:
    """Links face up from the origin, each bent by its clicks from the one before."""
    for bend in clicks:
        pdf.rotate(bend * CLICK_DEG)
        pdf.translate(0, HALF_MM)
        shape(pdf, outlines.link(2 * HALF_MM), fill=white)
        for side in (-1, 1):
            for wedge in (0, 2):
                pdf.setFillColor(SHADED)
                start_deg = 90 + side * (45 + wedge * CLICK_DEG)
                pdf.wedge(-HALF_MM, 0, HALF_MM, 2 * HALF_MM, start_deg, side * CLICK_DEG, stroke=0, fill=1)
        with at(pdf, 0, 0, 45):
            pretend_tag(pdf, 12)
        pdf.translate(0, HALF_MM)


def _cutting(pdf: Canvas) -> None:
    with at(pdf, -3, 1, -90):
        _scaled(pdf, 0.6)
        _back_of_link(pdf, taped=False)
        for side in (-1, 1):
            corner = [(side * 1.5, -HALF_MM - 2), (side * 14, -HALF_MM - 2), (side * 14, -2)]
            shape(pdf, Polygon(corner), fill=SHADED)
    note(pdf, -8, -11, "corners off")
    note(pdf, 14, 0, "slit")


def _taping_the_first(pdf: Canvas) -> None:
    with at(pdf, 3, 1, -90):
        _scaled(pdf, 0.6)
        _back_of_link(pdf, taped=True)
        stroke(pdf, (0, HALF_MM), (0, -HALF_MM), (0, -24), (5, -35), width_mm=0.9)
    note(pdf, 3, 3, "tape")
    note(pdf, -13, 3, "thread")
    note(pdf, 4, -10, "18, face down")


def _threading_the_next(pdf: Canvas) -> None:
    with at(pdf, 7.5, 0, -90):
        _scaled(pdf, 0.5)
        _back_of_link(pdf, taped=True)
        stroke(pdf, (0, HALF_MM), (0, -HALF_MM), width_mm=1)
        pdf.translate(0, -2 * HALF_MM - 5)
        _back_of_link(pdf, taped=False)
        stroke(pdf, (0, HALF_MM + 5), (0, HALF_MM), (-8, -5), (-10, -20), width_mm=1)
    arrow(pdf, (-8, 8.5), (1, 8.5))
    note(pdf, -6, -10, "17")
    note(pdf, 11, -10, "18")


def _from_the_side(pdf: Canvas) -> None:
    table_edge(pdf, -5)
    for number, x in enumerate((-18, -7, 4), 1):
        stroke(pdf, (x, -2.6), (x + 15, -4.6), width_mm=0.6)
        note(pdf, x + 5, -1.5, str(number))
    note(pdf, 0, 5, "face up, from the side")


def _setting_a_click(pdf: Canvas) -> None:
    with at(pdf, -19, -5, -90):
        _scaled(pdf, 0.42)
        _chain(pdf, (0, 0, 2))
    note(pdf, -7, 7, "two clicks")


def _four_clicks(pdf: Canvas) -> None:
    with at(pdf, -14, -7.5, -90):
        _scaled(pdf, 0.3)
        _chain(pdf, (0, 0, 0, 4, 0))
    note(pdf, -7, 4, "four clicks")


def _arm(pdf: Canvas, x: float, way: int) -> None:
    """A hinge arm from the side, at 0.7 of its size, with its pivot on `x`."""
    block(pdf, x + way * 5.6, -3.5, 5.6, 5, PALE)
    block(pdf, x + way * 0.7, -3.5, 4.2, 1.6 if way > 0 else 5, PALE)


def _lego_segment(pdf: Canvas) -> None:
    table_edge(pdf, -6)
    block(pdf, 0, -3.5, 12, 3.3, SHADED)
    _arm(pdf, 14, -1)
    _arm(pdf, -14, 1)
    for x, words in ((-11, "30552"), (0, "3705"), (11, "30553")):
        note(pdf, x, 0.5, words)
    stroke(pdf, (-14, 4), (-14, 5), (14, 5), (14, 4))
    note(pdf, 0, 6, "40 mm")


def _lego_chain(pdf: Canvas) -> None:
    pdf.translate(-18, -7)
    for bend_deg in (0, CLICK_DEG, CLICK_DEG):
        pdf.rotate(bend_deg)
        block(pdf, 6.5, 0, 13, 2, PALE)
        pdf.setFillColor(black)
        pdf.circle(0, 0, 0.7, fill=1)
        block(pdf, 6.5, 0, 6.5, 6.5)
        with at(pdf, 6.5, 0, -90):
            triangle(pdf, -1, 2)
        pdf.translate(13, 0)


def _lego_flag(pdf: Canvas) -> None:
    table_edge(pdf, -7)
    pdf.setStrokeColor(black)
    pdf.setFillColor(PALE)
    pdf.ellipse(-4, -2.5, 4, 3, fill=1)
    pdf.setFillColor(SHADED)
    pdf.circle(0, -3.4, 2.4, fill=1)
    stroke(pdf, (-10.7, -7), (-10.7, 3), (10.7, 3), (10.7, -7), width_mm=0.6)
    note(pdf, 0, -0.2, "tack")
    note(pdf, 15.5, -3, "10 mm")
    note(pdf, 0, 6, "seen from the end")


THREADED = (
    Step(
        _cutting,
        "You need scissors, sticky tape and 60 cm of strong thread. Use thin card if you can. Cut along the "
        "grid. Snip two corners off each link to leave a point, and cut its slit as far as the dot.",
    ),
    Step(
        _taping_the_first,
        "Lay link 18 face down, with one end of the thread running from the slit to the point. "
        "Fix it with a square of tape whose corner is at the point.",
    ),
    Step(
        _threading_the_next,
        "Lay link 17 face down on top. Slide its slit onto the thread until it stops at 18's point. "
        "Pull the thread taut across its point, and tape it in the same way.",
    ),
    Step(
        _from_the_side,
        "Go on down to link 1, and trim the thread. Turn the ruler over: each link lies on the one before. "
        "Pull its ends to straighten it. Link 1's point goes at the car.",
    ),
    Step(
        _setting_a_click,
        "To bend, hold a link down and swing the rest, kept taut, until the next link's edge lies where "
        "grey meets white. Inside the bend, the dots beside that edge count the clicks.",
    ),
    Step(
        _four_clicks,
        "At four clicks, all the dots on that side are just covered. A hinge goes no further.",
    ),
)
LEGO = (
    Step(
        _lego_segment,
        "You need sticky tack and 18 each of three parts: hinge arm 30552 (one finger), hinge arm 30553 "
        "(two fingers) and axle 3705 (4 studs long). Push one arm of each kind right onto each axle.",
    ),
    Step(
        _lego_chain,
        "Click the segments together with every pivot upright, so that the ruler bends along the floor. "
        "The flags count up from the car, with their arrows away from it.",
    ),
    Step(
        _lego_flag,
        "Cut out each flag, and fold its legs straight down at the dashed lines. Put a pea of tack on "
        "the middle of the axle, and press the flag onto it until both legs stand on the floor.",
    ),
)
