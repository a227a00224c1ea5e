"""Mecha Bots' programming cards."""

from reportlab.lib.colors import HexColor, grey
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from calibration.print.drawing import BOLD, FONT, WIDTH_MM, at, heading, tag, text
from vision.table.kit import Kit

CARD_MM = (63.5, 88.9)
MOVES = (
    ("Follow Me", "Go to your scientist, while the bot can sense them."),
    ("Follow Target", "Go to the marked enemy, while the bot can sense it."),
    ("Take and Hold", "Take the quickest way to the marked hex, and stay there."),
    ("Return Home", "Take the quickest way to your lab."),
)
ATTACKS = (
    ("Shoot", "Fire at the nearest enemy bot. The Active card steers."),
    ("Pursue", "Close to weapon range of the nearest enemy bot, and fire."),
    ("Flee", "Get away from the nearest enemy bot, and fire if you can."),
    ("Killer", "Fire only at scientists, or at a bot that carries one."),
)
CARDS = [
    (slot, colour, when, *card)
    for slot, colour, when, cards in (
        ("Attack", "#f0554b", "Comes first", ATTACKS),
        ("Active", "#f2cd3d", "With an enemy sensed", MOVES),
        ("Passive", "#4f9cf7", "With no enemy sensed", MOVES),
    )
    for card in cards
]
"""In the order of the kit's cards."""


def cards_page(pdf: Canvas, kit: Kit, first: int) -> None:
    heading(
        pdf,
        "programming cards",
        "Lay one Attack, one Active and one Passive card face up under the camera.",
        "Keep the others face down. The players share one set.",
    )
    (width, height), pieces = CARD_MM, kit.with_role("card")
    for index, (piece, (slot, colour, when, name, rule)) in enumerate(
        list(zip(pieces, CARDS, strict=True))[first : first + 6]
    ):
        with at(pdf, WIDTH_MM / 2 + width * (index % 3 - 1), 185 - height * (index // 3)):
            pdf.setFillColor(HexColor(colour))
            pdf.rect(-width / 2, height / 2 - 15, width, 15, stroke=0, fill=1)
            pdf.setStrokeColor(grey)
            pdf.rect(-width / 2, -height / 2, width, height)
            text(pdf, 0, height / 2 - 7.5, slot.upper(), 5, BOLD)
            text(pdf, 0, height / 2 - 12.5, when)
            tag(pdf, kit.dictionary, piece.id, piece.size_mm)
            text(pdf, 0, 22.5, name, 6, BOLD)
            for row, line in enumerate(simpleSplit(rule, FONT, 3.8, width - 8)):
                text(pdf, 0, -27 - 5 * row, line, 3.8)
