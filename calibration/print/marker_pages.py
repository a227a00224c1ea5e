"""The pages of paper markers: debris, wrecks, fire, destroyed terrain and fireballs.

A marker has no tag, and lies on the table beside or under a piece, so it never covers one. Each is cut out
with straight cuts, and shares them with its neighbours.
"""

import math
from collections.abc import Callable

from reportlab.lib.colors import black, white
from reportlab.pdfgen.canvas import Canvas

from calibration.print import marker_art as art
from calibration.print.drawing import BOLD, CUT_GREY, FONT, at, check_rulers, fold_line, heading, text
from calibration.print.lettering import width_of, write
from calibration.print.race_pages import CAR_UNITS
from calibration.print.standard_kit import THREADED_RULER

LEFT_MM, RIGHT_MM, TOP_MM, BOTTOM_MM = 18.5, 203.4, 240.0, 25.0
GRIP_MM = (14.0, 12.0)
"""The width and length of a tab."""
GRIP_ADVICE = "Bend each tab up on its dashed line, until its tip is 5 mm high."
DEBRIS_MM = (22.0, 19.0)
"""The base and height of a triangle whose tip is the debris, which the rules take for a point."""
FIRE_MM = 20.0
"""A Fire marker is this long without its tab, and as wide as the tab."""
WRECK_LABEL_MM = 13.0
EDGE_MM = 40.0
"""The most that a Fireball edge marker is long without its tab. On smaller hexes it is one hex long."""
EDGES = 24
"""A fireball on a map has at most twelve ends to its sides, and this is enough for two."""
Drawing = Callable[[Canvas, float, float, float], None]


def _note(pdf: Canvas, top: float, *lines: str) -> float:
    """Says how the markers below are used, and returns where they may start."""
    pdf.setFillColor(black)
    for row, line in enumerate(lines):
        write(pdf, LEFT_MM, top - 4 - 4.2 * row, line, 3.2, FONT)
    return top - 2.5 - 4.2 * len(lines)


def _word(pdf: Canvas, y: float, word: str, room_mm: float, most_mm: float = 7) -> None:
    text(pdf, 0, y, word, min(most_mm, room_mm / width_of(word, 1, BOLD)), BOLD)


def _oblong(pdf: Canvas, width: float, length: float) -> None:
    """The lines to cut, for a marker that hangs from the origin."""
    pdf.setStrokeColor(CUT_GREY)
    pdf.rect(-width / 2, -length, width, length)


def _grip(pdf: Canvas, fold_y: float) -> None:
    """A tab below the fold. It is as wide as its marker, so it takes no cut of its own."""
    width, length = GRIP_MM
    fold_line(pdf, (-width / 2, fold_y), (width / 2, fold_y))
    text(pdf, 0, fold_y - length / 2 - 1, "bend up", 2.4)


def _row(pdf: Canvas, top: float, count: int, pitch_mm: float, draw: Callable[[], None]) -> None:
    for place in range(count):
        with at(pdf, LEFT_MM + pitch_mm * (place + 0.5), top):
            draw()


def _debris_strip(pdf: Canvas, top: float, burning: bool) -> float:
    """Triangles that point up and down by turns. Returns the strip's lower edge."""
    base, height = DEBRIS_MM
    for place in range(int(2 * (RIGHT_MM - LEFT_MM) / base) - 1):
        with at(pdf, LEFT_MM + base / 2 * (place + 1), top - height * (place % 2), 180 * (place % 2)):
            corners = [(0.0, 0.0), (base / 2, -height), (-base / 2, -height)]
            art.polygon(pdf, corners, white, CUT_GREY)
            art.polygon(pdf, corners, black, size=0.14)
            if burning:
                art.flame(pdf, 0, -9.2, 7.5)
                text(pdf, 0, -15.4, "BURNING", 2.8, BOLD)
            else:
                art.shard(pdf, 0, -11, 7)
            text(pdf, 0, -18.1, "DEBRIS", 2.8 if burning else 3.6, BOLD)
    return top - height


def _fire_row(pdf: Canvas, top: float) -> float:
    width, tab = GRIP_MM

    def draw() -> None:
        _oblong(pdf, width, FIRE_MM + tab)
        art.flame(pdf, 0, -8, 12)
        _word(pdf, -18.6, "FIRE", width - 4)
        _grip(pdf, -FIRE_MM)

    _row(pdf, top, int((RIGHT_MM - LEFT_MM) / width), width, draw)
    return top - FIRE_MM - tab


def _wreck_label(pdf: Canvas, width: float) -> None:
    art.cross(pdf, 0, -4.3, 5)
    _word(pdf, -11.5, "WRECK", width - 2, 4)


def _wreck_row(pdf: Canvas, top: float, unit_mm: float) -> float:
    """Each is a label, and then a car's true outline to go under the car."""
    length, width = (units * unit_mm for units in CAR_UNITS)

    def draw() -> None:
        _oblong(pdf, width, WRECK_LABEL_MM + length)
        _wreck_label(pdf, width)
        pdf.setLineWidth(0.6)
        pdf.setStrokeColor(black)
        pdf.line(-width / 2, -WRECK_LABEL_MM, width / 2, -WRECK_LABEL_MM)
        with at(pdf, 1, -WRECK_LABEL_MM - length / 2, 90):
            text(pdf, 0, 0, "This part goes under the car", 2.8)

    _row(pdf, top, min(8, int((RIGHT_MM - LEFT_MM) / width)), width, draw)
    return top - WRECK_LABEL_MM - length


def race_markers_page(pdf: Canvas) -> None:
    """Burning Rubber's debris, burning debris, fires and wrecks."""
    heading(
        pdf,
        "markers for Burning Rubber",
        "Cut each block into strips, and then cut the strips apart, on the grey lines.",
        "The screen says where each goes. Lay a marker on the table, and never on top of a piece.",
    )
    top = _note(
        pdf, TOP_MM + 4, "Debris is the black tip alone. Put the tip on the spot, pointing at the car."
    )
    for burning in (False, False, False, True):
        top = _debris_strip(pdf, top, burning)
    top = _note(pdf, top - 2, "Fire: one for each fire, with its flame against the car's side.", GRIP_ADVICE)
    top = _fire_row(pdf, top)
    top = _note(
        pdf, top - 2, "Wreck: slide it under the car's nose, up to the thick line. The car stays where it is."
    )
    _wreck_row(pdf, top, THREADED_RULER.pitch_mm)
    check_rulers(pdf)


def fire_markers_page(pdf: Canvas) -> None:
    """Fires for Battlin' Bots, its variants and BlogBots, and wrecks for a BlogBots house bot."""
    heading(
        pdf,
        "fire markers",
        "Cut out each strip, and then cut it apart, on the grey lines.",
        "The screen says where each goes. Lay a marker on the table, and never on top of a piece.",
    )
    top = _note(
        pdf,
        TOP_MM,
        "Fire: put its flame against the side that burns, and move it with the piece.",
        GRIP_ADVICE,
    )
    top = _fire_row(pdf, top)
    top = _note(
        pdf, top - 4, "Wreck, for a BlogBots house bot that stays: slide the plain end under its side."
    )
    width, tab = GRIP_MM

    def draw() -> None:
        _oblong(pdf, width, FIRE_MM + tab)
        with at(pdf, 0, WRECK_LABEL_MM - FIRE_MM):
            _wreck_label(pdf, width)
        _grip(pdf, -FIRE_MM)

    _row(pdf, top, 2, width, draw)
    check_rulers(pdf)


def _hexes(pdf: Canvas, top: float, rows: int, hex_mm: float, drawing: Drawing, word: str) -> float:
    """Strips of true-size hexes, corner to corner, so that two crossing cuts part each from the next."""
    radius = hex_mm / math.sqrt(3)
    corners = [(radius * math.cos(n * math.pi / 3), radius * math.sin(n * math.pi / 3)) for n in range(6)]
    across = int((RIGHT_MM - LEFT_MM) / (2 * radius))

    def draw() -> None:
        art.polygon(pdf, corners, None, CUT_GREY)
        drawing(pdf, 0, 0.14 * hex_mm, 0.56 * hex_mm)
        _word(pdf, -0.28 * hex_mm, word, 0.7 * hex_mm, 0.14 * hex_mm)

    for row in range(rows):
        _row(pdf, top - hex_mm * (row + 0.5), across, 2 * radius, draw)
    return top - hex_mm * rows


def _terrain_page(pdf: Canvas, hex_mm: float, drawing: Drawing, word: str, when: str) -> None:
    heading(
        pdf,
        f"{word} markers, {hex_mm:g} mm hexes",
        "Cut the rows apart, and then cut on the slanting lines. Print this again for more.",
        f"One covers the map's hex when {when}. Slide it under any base that is there.",
    )
    _hexes(pdf, TOP_MM, min(4, int((TOP_MM - BOTTOM_MM) / hex_mm)), hex_mm, drawing, word.upper())
    check_rulers(pdf)


def destroyed_markers_page(pdf: Canvas, hex_mm: float) -> None:
    """Build Fight's hexes that were blown up, thrown or used up, and are now open ground."""
    _terrain_page(pdf, hex_mm, art.splinters, "Destroyed", "it becomes open ground")


def rubble_markers_page(pdf: Canvas, hex_mm: float) -> None:
    """Mecha Bots' squashed buildings."""
    _terrain_page(pdf, hex_mm, art.heap, "Rubble", "its building is squashed")


def fireball_markers_page(pdf: Canvas, hex_mm: float) -> None:
    """Build Fight's fireballs: a hex for the centre, and corner markers that move out each round."""
    heading(
        pdf,
        f"Fireball markers, {hex_mm:g} mm hexes",
        "Fireball marks the centre, and Fireball edge the last hexes that burn. The screen names them.",
        "The fire's rim is the straight rows of hexes between the edge markers. Slide one under any base.",
    )
    top = _hexes(pdf, TOP_MM + 6, 1, hex_mm, art.burst, "FIREBALL")
    top = _note(
        pdf,
        top,
        "Lay an edge marker in its hex with the arrow to the centre, and the tab outside the hex.",
        GRIP_ADVICE,
    )
    width, tab = GRIP_MM
    length = min(hex_mm, EDGE_MM)

    def draw() -> None:
        _oblong(pdf, width, length + tab)
        art.polygon(pdf, [(0, -1), (3.5, -5), (-3.5, -5)], black)
        art.flame(pdf, 0, -length / 2 + 0.8, min(length - 15, 14))
        _word(pdf, 4.8 - length, "FIREBALL", width - 1.2)
        _word(pdf, 1.2 - length, "EDGE", width - 4)
        _grip(pdf, -length)

    for row in range(2):
        _row(pdf, top - row * (length + tab), EDGES // 2, width, draw)
    check_rulers(pdf)
