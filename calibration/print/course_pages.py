"""How a race course looks on paper."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import shapely
from reportlab.lib.colors import black, white
from reportlab.pdfgen.canvas import Canvas

from calibration.print.board_pages import GREY, KeyEntry, Point, path_round
from calibration.print.drawing import BOLD, at, text
from calibration.print.tiling import Bounds

KERB_MM = 5.0
"""The width of the stripes behind a wall's face. A wall is not filled in, to spare the ink."""
FACE_MM = 1.0


@dataclass(frozen=True)
class CourseDrawing:
    road: shapely.Geometry
    """Where a car may be. Its boundary is the face of the walls."""
    gates: Sequence[tuple[Point, Point]]
    """The start line, then the checkpoints. Each runs from the driver's left to the driver's right."""
    arrows_deg: Sequence[float]
    """The way that each gate is crossed."""
    grid: Sequence[Sequence[Point]]
    """The outline of each car on the starting grid, the front one first."""
    pit: Point | None
    pit_radius_mm: float


def _clip_to(pdf: Canvas, shape: shapely.Geometry) -> None:
    path = pdf.beginPath()
    for ring in shapely.get_rings(shapely.get_parts(shape)):
        first, *rest = ring.coords
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
        path.close()
    pdf.clipPath(path, stroke=0, fillMode=0)


def _walls(pdf: Canvas, road: shapely.Geometry) -> None:
    """A black face with stripes behind it. All the ink is inside the wall, so a car may touch the line."""
    kerbs = shapely.buffer(road, KERB_MM).difference(road)
    left, near, right, far = kerbs.bounds
    with at(pdf, 0, 0):
        _clip_to(pdf, kerbs)
        pdf.setStrokeColor(GREY)
        pdf.setLineWidth(0.5)
        depth = far - near
        pdf.lines([(x, near, x + depth, far) for x in range(int(left - depth), int(right) + 4, 4)])
        pdf.setStrokeColor(black)
        pdf.setLineWidth(2 * FACE_MM)
        pdf.setLineJoin(1)
        for ring in shapely.get_rings(shapely.get_parts(road)):
            pdf.drawPath(path_round(pdf, [(x, y) for x, y in ring.coords]))


def _start_line(pdf: Canvas, length_mm: float) -> None:
    """Chequers along the x axis, centred on the origin."""
    pdf.setFillColor(black)
    for number in range(math.ceil(length_mm / 2.5)):
        pdf.rect(2.5 * number - length_mm / 2, -2.5 * (number % 2), 2.5, 2.5, stroke=0, fill=1)


def _arrow(pdf: Canvas, start_mm: float, length_mm: float) -> None:
    tip = start_mm + length_mm
    barb = length_mm / 3
    pdf.setStrokeColor(black)
    pdf.setLineWidth(length_mm / 20)
    pdf.setLineCap(1)
    pdf.lines([(0, start_mm, 0, tip), (-barb, tip - barb, 0, tip), (barb, tip - barb, 0, tip)])


def _checkpoint(pdf: Canvas, length_mm: float, number: int, radius_mm: float) -> None:
    pdf.setStrokeColor(black)
    pdf.setLineWidth(0.5)
    pdf.line(-length_mm / 2, 0, length_mm / 2, 0)
    pdf.setFillColor(white)
    pdf.circle(0, 0, radius_mm, fill=1)
    text(pdf, 0, -0.45 * radius_mm, str(number), 1.25 * radius_mm, BOLD)


def _pit(pdf: Canvas, radius_mm: float) -> None:
    pdf.setStrokeColor(black)
    pdf.setLineWidth(0.5)
    pdf.circle(0, 0, radius_mm)
    text(pdf, 0, -0.2 * radius_mm, "PIT", max(0.4 * radius_mm, 3), BOLD)


def _grid_place(pdf: Canvas, outline: Sequence[Point], number: int, lettering_mm: float) -> None:
    centre = shapely.Polygon(outline).centroid
    pdf.setStrokeColor(GREY)
    pdf.setLineWidth(0.4)
    pdf.drawPath(path_round(pdf, outline))
    text(pdf, centre.x, centre.y - 0.35 * lettering_mm, str(number), lettering_mm)


def draw_course(course: CourseDrawing, pdf: Canvas, _: Bounds) -> None:
    _walls(pdf, course.road)
    _clip_to(pdf, course.road)
    if course.pit:
        with at(pdf, *course.pit):
            _pit(pdf, course.pit_radius_mm)
    for number, outline in enumerate(course.grid, 1):
        _grid_place(pdf, outline, number, 7)
    for number, (gate, arrow_deg) in enumerate(zip(course.gates, course.arrows_deg, strict=True)):
        (x0, y0), (x1, y1) = gate
        with at(pdf, (x0 + x1) / 2, (y0 + y1) / 2, arrow_deg - 90):
            if number:
                _checkpoint(pdf, math.dist(*gate), number, 9)
            else:
                _start_line(pdf, math.dist(*gate))
                text(pdf, 0, 6, "START", 9, BOLD)
            _arrow(pdf, 16, 24)


def course_key() -> list[KeyEntry]:
    box = [(-4.5, -2), (4.5, -2), (4.5, 2), (-4.5, 2)]

    def wall(pdf: Canvas) -> None:
        _clip_to(pdf, shapely.box(-4.5, -3, 4.5, 3))
        _walls(pdf, shapely.box(-20, -20, 20, -2))

    return [
        KeyEntry("Wall", "A car crashes where it touches the black line", wall),
        KeyEntry(
            "Start and finish", "Cross it the way that its arrow points", lambda pdf: _start_line(pdf, 10)
        ),
        KeyEntry("Checkpoint", "Cross each in order, every lap", lambda pdf: _checkpoint(pdf, 10, 1, 3)),
        KeyEntry("Starting grid", "The lowest roll takes place 1", lambda pdf: _grid_place(pdf, box, 1, 3)),
        KeyEntry("Pit", "Stop here, slowly, to mend tires and put out fires", lambda pdf: _pit(pdf, 4.5)),
    ]
