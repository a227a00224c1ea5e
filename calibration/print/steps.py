"""How to make up and use the pieces: for each step, a drawing and its words."""

from reportlab.lib.colors import black, white
from reportlab.pdfgen.canvas import Canvas

from calibration.print import outlines
from calibration.print.cut_outs import Step, with_grip
from calibration.print.drawing import at, shape, triangle
from calibration.print.outlines import GRIP_TIP_MM, Grip
from calibration.print.sketching import PALE, SHADED, arrow, block, note, pretend_tag, stroke, table_edge


def _counter(pdf: Canvas, x: float, y: float, turn_deg: float, scale: float) -> None:
    with at(pdf, x, y, turn_deg):
        pdf.scale(scale, scale)
        pdf.setLineWidth(0.25 / scale)
        shape(pdf, with_grip(outlines.flat_sided_disc(20), Grip(20, 13)), fill=PALE)
        pretend_tag(pdf, 20)
        triangle(pdf, 14, 6)


def _cutting(pdf: Canvas) -> None:
    _counter(pdf, -8, 2.5, 0, 0.42)
    for words, y, to in (("cut here", 7, (-1.6, 7.8)), ("keep white", -2, (-3.2, 0))):
        note(pdf, 12, y, words)
        arrow(pdf, (5.5, y + 0.8), to)


def _bending_a_grip(pdf: Canvas) -> None:
    table_edge(pdf, -4)
    stroke(pdf, (-18, -3.7), (0, -3.7), (11, -4 + GRIP_TIP_MM), width_mm=0.6)
    stroke(pdf, (12, -4 + GRIP_TIP_MM), (14, -4 + GRIP_TIP_MM), (13, -4 + GRIP_TIP_MM), (13, -4))
    note(pdf, 13, 2.2, f"{GRIP_TIP_MM:g} mm")
    note(pdf, -10, -2.4, "tag")
    note(pdf, 0, -9, "from the side, true height")


def _dial(pdf: Canvas) -> None:
    pdf.setFillColor(white)
    pdf.setStrokeColor(black)
    pdf.wedge(-15, -19, 15, 11, 0, 180, fill=1)
    for turn_deg in range(30, 180, 30):
        with at(pdf, 0, -4, turn_deg):
            stroke(pdf, (0, 0), (15, 0))
    _counter(pdf, 0, -4, -30, 0.25)
    arrow(pdf, (17, -3), (15, 4))


def _straightedge(pdf: Canvas) -> None:
    block(pdf, 3, -7, 33, 5)
    for mark in range(7):
        stroke(pdf, (-9 + 4 * mark, -4.5), (-9 + 4 * mark, -6))
        note(pdf, -9 + 4 * mark, -8.6, str(mark))
    _counter(pdf, -9, 1.2, -90, 0.3)
    stroke(pdf, (-9, -4.5), (-9, -2.8), width_mm=0.5)
    arrow(pdf, (0, 1.2), (15, 1.2))


def _roof_label(pdf: Canvas) -> None:
    table_edge(pdf, -8)
    block(pdf, -3, -3.5, 28, 5, PALE)
    block(pdf, -3, 1, 13, 4, PALE)
    for x in (-12, 6):
        pdf.setFillColor(SHADED)
        pdf.circle(x, -5.7, 2.3, fill=1)
    stroke(pdf, (-9, 3.4), (3, 3.4), width_mm=0.7)
    arrow(pdf, (15, -8), (15, 3.4))
    note(pdf, 14, 5, "height")


def _standing(pdf: Canvas, base_mm: float, tall_mm: float) -> None:
    """A figure from the front, on a base with a tag at each side."""
    table_edge(pdf, -10)
    stroke(pdf, (-base_mm / 2, -9.8), (base_mm / 2, -9.8), width_mm=0.4)
    for side in (-1, 1):
        stroke(pdf, (side * (base_mm / 2 - 1), -9.5), (side * base_mm / 4, -9.5), width_mm=0.9)
        note(pdf, side * 0.4 * base_mm, -7.8, "tag")
        block(pdf, side * 0.09 * tall_mm, -9.6 + 0.24 * tall_mm, 0.11 * tall_mm, 0.48 * tall_mm, PALE)
        block(pdf, side * 0.2 * tall_mm, -9.6 + 0.65 * tall_mm, 0.09 * tall_mm, 0.38 * tall_mm, PALE)
    block(pdf, 0, -9.6 + 0.66 * tall_mm, 0.28 * tall_mm, 0.38 * tall_mm, PALE)
    block(pdf, 0, -9.6 + 0.92 * tall_mm, 0.12 * tall_mm, 0.13 * tall_mm, PALE)


def _checking_the_size(pdf: Canvas) -> None:
    block(pdf, 0, -3, 36, 6, PALE)
    stroke(pdf, (-15, 1), (15, 1))
    for mark in range(11):
        stroke(pdf, (3 * mark - 15, 3), (3 * mark - 15, -1.5))
    note(pdf, -15, -4.8, "0")
    note(pdf, 14.5, -4.8, "100")


def _anchors(pdf: Canvas) -> None:
    block(pdf, 0, 1, 30, 15, PALE)
    for number, (x, y) in enumerate(((-15, -6.5), (15, -6.5), (15, 8.5), (-15, 8.5))):
        block(pdf, x, y, 4.5, 4.5)
        note(pdf, x, y - 0.8, str(number))
    note(pdf, 0, 0, "1100 x 580 mm")
    note(pdf, 0, -10.5, "the near edge")


def _joining_the_strip(pdf: Canvas) -> None:
    block(pdf, 1, 0, 4, 7, SHADED)
    for x, number in ((-15, 2), (-7, 3), (7, 4), (15, 5)):
        block(pdf, x, 0, 8, 9)
        note(pdf, x, -0.8, str(number))
    arrow(pdf, (6, 7), (-3, 7))
    note(pdf, 0, -8.5, "the tab goes under")


def _arena_tokens(pdf: Canvas) -> None:
    for x in (-13.5, -4.5, 4.5, 13.5):
        block(pdf, x, -5, 9, 9)
    for x, y, words in ((-4.5, -5, "trap"), (13.5, 4.5, "bay")):
        pdf.setFillColor(PALE)
        pdf.circle(x, y, 3.8, fill=1)
        note(pdf, x, y - 0.8, words)


CUT = Step(
    _cutting,
    "Print on thin card, or glue the page to a cereal box. Cut on the solid outlines. "
    "Keep the white round each tag, and put no tape over it. An arrow marks the front.",
)
GRIP = Step(
    _bending_a_grip,
    f"Bend each grip up at its dashed line, until its tip is {GRIP_TIP_MM:g} mm high. "
    "Any higher, and it shades the tag. Hold a piece by its grip, and the camera follows it as it moves.",
)
DIAL = Step(
    _dial,
    "To turn, slide the dial round the piece, with START at its arrow. Turn the piece to a line. "
    "On the bots' dial, one way reads on the inner band and the other on the outer.",
)
STRAIGHTEDGE = Step(
    _straightedge,
    "To drive, lay the straightedge against the piece's flat side, with 0 level with its tag's middle. "
    "Slide the piece along it. Then take the tools away, so that they cover no tag.",
)
ROOF_LABEL = Step(
    _roof_label,
    "A model car takes a roof label in place of the card car. Stick it level over the car's centre, with its "
    "arrow forward. Measure its height above the table, and enter that as the design's tag height.",
)
SKIRT = Step(
    lambda pdf: _standing(pdf, 32, 17),
    "A base with two tags takes a figure up to 55 mm tall. Fix it between them with sticky tack, "
    "facing the arrow, and move it by the figure. The camera needs to see one tag.",
)
FLAT_COUNTER = Step(
    _bending_a_grip,
    "With no figure, use the counter with one tag instead, and stand nothing on it. "
    f"Bend its grip up at the dashed line, until the tip is {GRIP_TIP_MM:g} mm high.",
)
RING_BASE = Step(
    lambda pdf: _standing(pdf, 22, 21),
    "Fix a 1/144 model's feet on the white panel with sticky tack, facing the arrows. "
    "Move it by the model. The camera needs to see only one of the six tags.",
)
ACTUAL_SIZE = Step(
    _checking_the_size,
    "Print at actual size on matt paper. Measure both check rulers, at the side and the foot of this page. "
    "If they are not 100 mm long, turn off 'Fit to page' and print again.",
)
STARTER = Step(
    _checking_the_size,
    "This is Battlin' Bots for two. It takes about 15 minutes, with scissors, tape and a tape measure. Print "
    "at actual size on matt paper, and check both 100 mm rulers. Missiles and mines can wait.",
)
ANCHORS = Step(
    _anchors,
    "Cut out the anchors. Tape them flat by their edges at the corners of the play area, of this size or "
    "another, upright as seen from the near edge. Their ticks point at where the tape measure goes.",
)
JOIN_STRIP = Step(
    _joining_the_strip,
    "Cut round all six lengths, keeping their tabs and their numbered edges. Glue each tab under the length "
    "before it, right up to the black line, and keep the strip straight. It comes to 990 mm. "
    "Lay it flat along the table, between the anchors.",
)
ARENA_TOKENS = Step(
    _arena_tokens,
    "Glue the page to thin card, and cut out the tokens. A trap lies on its space, and a bay beside it. "
    "The house bot and the bumpers count wherever they lie, so keep unused ones face down.",
)
