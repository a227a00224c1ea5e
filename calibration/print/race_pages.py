"""Burning Rubber's pages: rulers, cars and vector markers."""

from reportlab.lib.colors import HexColor, black, grey, white
from reportlab.pdfgen.canvas import Canvas

from calibration.print.drawing import BOLD, at, check_rulers, heading, paper_mm, tag, text, triangle
from vision.table.kit import Kit, Piece, Ruler

CAR_UNITS = (2.0, 0.8)
LUG_MM = 4.0


def _segment(pdf: Canvas, kit: Kit, ruler: Ruler, index: int) -> None:
    """A link with two lugs. Ticks round the far hole mark the clicks, against the next link's pointer."""
    half, reach = paper_mm(kit.dictionary, ruler.size_mm) + 0.2, ruler.pitch_mm / 2
    tag(pdf, kit.dictionary, ruler.first_id + index, ruler.size_mm)
    pdf.setStrokeColor(grey)
    for end in (0, 180):
        with at(pdf, 0, 0, end):
            for side in (-1, 1):
                pdf.line(side * half, 0, side * half, half + 1)
                pdf.line(side * half, half + 1, side * LUG_MM, reach)
            pdf.arc(-LUG_MM, reach - LUG_MM, LUG_MM, reach + LUG_MM, 0, 180)
    pdf.setStrokeColor(black)
    for hole in (-reach, reach):
        pdf.circle(0, hole, 0.9)
    for click in range(-4, 5):
        with at(pdf, 0, reach, click * ruler.click_deg):
            pdf.line(0, LUG_MM - 1.3, 0, LUG_MM)
    pdf.line(0, -reach + 1.2, 0, -reach + LUG_MM + 0.4)
    text(pdf, -LUG_MM - 0.6, half + 0.1, f"{ruler.name[0].upper()}{index + 1}", 2.2, BOLD)


def card_rulers_page(pdf: Canvas, kit: Kit) -> None:
    heading(
        pdf,
        "card rulers",
        "Stick this to thin card, cut out the links and pierce the holes. Join R1 to R18, and B1 to B18,",
        "with small paper fasteners: each link's ticked end goes on top of the next link's plain end.",
    )
    links = [(ruler, index) for ruler in kit.ruler if "card" in ruler.name for index in range(ruler.segments)]
    for place, (ruler, index) in enumerate(links):
        with at(pdf, 38 + 25 * (place % 7), 222 - 36.5 * (place // 7)):
            _segment(pdf, kit, ruler, index)
    check_rulers(pdf)


def flags_page(pdf: Canvas, kit: Kit) -> None:
    heading(
        pdf,
        "flags for the LEGO rulers",
        "Stick each flag flat on the middle of its segment, 10 mm above the table,",
        "counting up from the car, with its arrow toward the far end.",
    )
    flags = [(ruler, index) for ruler in kit.ruler if ruler.height_mm > 1 for index in range(ruler.segments)]
    for place, (ruler, index) in enumerate(flags):
        with at(pdf, 40 + 29 * (place % 6), 220 - 34 * (place // 6)):
            _label(pdf, kit, ruler.first_id + index, ruler.size_mm, f"{ruler.name} {index + 1}")
    check_rulers(pdf)


def _label(pdf: Canvas, kit: Kit, number: int, size_mm: float, name: str, colour: str = "") -> None:
    """A tag with an arrow above it and a name below."""
    half = paper_mm(kit.dictionary, size_mm)
    pdf.setStrokeColor(grey)
    pdf.setFillColor(HexColor(colour) if colour else white)
    pdf.rect(-half - 1.5, -half - 4, 2 * half + 3, 2 * half + 8, fill=1)
    tag(pdf, kit.dictionary, number, size_mm)
    triangle(pdf, half + 0.6, 2.8)
    text(pdf, 0, -half - 3, name, 2.8, BOLD)


def _card_car(pdf: Canvas, kit: Kit, piece: Piece, unit_mm: float) -> None:
    length, width = (units * unit_mm for units in CAR_UNITS)
    pdf.setFillColor(HexColor(piece.colour))
    pdf.rect(-width / 2, -length / 2, width, length, stroke=0, fill=1)
    tag(pdf, kit.dictionary, piece.id, piece.size_mm)
    triangle(pdf, length / 2 - 9, 7)
    text(pdf, 0, -length / 2 + 5, piece.name.split()[0].upper(), 3.6, BOLD)


def cars_page(pdf: Canvas, kit: Kit) -> None:
    heading(
        pdf,
        "Burning Rubber cars",
        "Top: card cars for the card ruler. Middle: the same tags, for the roofs of models instead.",
        "Bottom: vector markers. Burning Rubber is by Joshua A.C. Newman.",
    )
    racers, vectors = ([piece for piece in kit.piece if piece.role == role] for role in ("racer", "vector"))
    for place, (racer, vector) in enumerate(zip(racers, vectors, strict=True)):
        x, row = 50 + 40 * (place % 4), place // 4
        with at(pdf, 30 + 22.5 * place, 212):
            _card_car(pdf, kit, racer, min(ruler.pitch_mm for ruler in kit.ruler))
        with at(pdf, x, 160 - 34 * row):
            _label(pdf, kit, racer.id, racer.size_mm, racer.name, racer.colour)
        with at(pdf, x, 84 - 34 * row):
            pdf.setFillColor(HexColor(vector.colour))
            pdf.circle(0, 0, vector.base_mm / 2, stroke=0, fill=1)
            tag(pdf, kit.dictionary, vector.id, vector.size_mm)
    check_rulers(pdf)
