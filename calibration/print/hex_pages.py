"""The hex games' pages: base skirts, counters and programming cards."""

from reportlab.lib.colors import HexColor, grey
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from calibration.print.drawing import (
    BOLD,
    FONT,
    WIDTH_MM,
    at,
    check_rulers,
    heading,
    paper_mm,
    tag,
    text,
    triangle,
)
from vision.table.kit import Kit, Piece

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


def skirt(pdf: Canvas, kit: Kit, piece: Piece) -> None:
    """A strip with a tag on each side of the model, so that the model can hide only one."""
    half, reach = paper_mm(kit.dictionary, piece.size_mm), abs(piece.offset_mm[1])
    pdf.setStrokeColor(grey)
    pdf.setFillColor(HexColor(piece.colour or "#ffffff"))
    pdf.roundRect(-reach - half - 0.6, -half - 0.6, 2 * (reach + half + 0.6), 2 * half + 1.2, 1, fill=1)
    pdf.circle(0, 0, reach - half + 5, stroke=0, fill=1)
    for each in (piece, *kit.twins.get(piece.id, ())[:1]):
        with at(pdf, -each.offset_mm[1], each.offset_mm[0]):
            tag(pdf, kit.dictionary, each.id, each.size_mm)
    triangle(pdf, half + 0.5, 5)
    text(pdf, 0, -half - 2.5, piece.label.upper(), 2.2, BOLD)


def _skirts_page(pdf: Canvas, kit: Kit, role: str, title: str) -> None:
    heading(
        pdf,
        title,
        "Stick this page to thin card, and cut round each skirt. Fix a model to its middle,",
        "facing the arrow. The camera needs to see only one of the two tags.",
    )
    for index, piece in enumerate(piece for piece in kit.piece if piece.role == role):
        with at(pdf, 70 + 80 * (index % 2), 210 - 48 * (index // 2)):
            skirt(pdf, kit, piece)
    check_rulers(pdf)


def models_page(pdf: Canvas, kit: Kit) -> None:
    _skirts_page(pdf, kit, "model", "base skirts for suits and mecha")


def figures_page(pdf: Canvas, kit: Kit) -> None:
    _skirts_page(pdf, kit, "figure", "base skirts for scientists")


def markers_page(pdf: Canvas, kit: Kit) -> None:
    heading(
        pdf,
        "targets and tokens",
        "Targets mark a mecha's goal. Tokens stand for funnels and vehicles.",
        "Any player may use any of them.",
    )
    for index, piece in enumerate(piece for piece in kit.piece if piece.role in ("target", "token")):
        with at(pdf, 42 + 36 * (index % 5), 215 - 40 * (index // 5)):
            pdf.setStrokeColor(grey)
            pdf.setFillColor(HexColor(piece.colour or "#c9d1db"))
            pdf.circle(0, 0, 16, fill=1)
            tag(pdf, kit.dictionary, piece.id, piece.size_mm)
            text(pdf, 0, -14, piece.role.upper(), 2.6, BOLD)
    check_rulers(pdf)


def cards_page(pdf: Canvas, kit: Kit, first: int) -> None:
    heading(
        pdf,
        "programming cards",
        "Lay one Attack, one Active and one Passive card face up under the camera.",
        "Keep the others face down. The players share one set.",
    )
    (width, height), pieces = CARD_MM, [piece for piece in kit.piece if piece.role == "card"]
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
