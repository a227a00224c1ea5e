"""The hex games' pieces, cut to suit a size of hex: bases, targets and tokens."""

from collections.abc import Sequence
from functools import partial

import shapely
from reportlab.lib.colors import white
from reportlab.pdfgen.canvas import Canvas
from shapely import Polygon, affinity

from calibration.print import outlines, steps
from calibration.print.cut_outs import (
    CutOut,
    cut_out_pages,
    draw_body,
    seat_name,
    seat_symbol,
    token,
    with_grip,
)
from calibration.print.drawing import BOLD, Page, at, paper_mm, shape, tag, text, triangle
from calibration.print.hex_bases import SKIRT_HEX_MM, WHOLE_SKIRT_HEX_MM, Base, tags_on
from calibration.print.outlines import Grip
from vision.table.kit import Kit, Piece

CLEARANCE_MM = 1.0
"""A base is this much narrower than its hex, so that neighbours do not ride over each other."""
LINE_MM = 0.4
"""Room for the line to cut along, outside a margin."""
CORNER_GRIP_MM = 6.0
TOKEN_MM, TOKEN_COLOUR = 30.0, "#c9d1db"


def _place(each: Piece) -> tuple[float, float]:
    forward_mm, left_mm = each.offset_mm
    return -left_mm, forward_mm


def _holding(dictionary: str, body: Polygon, tags: Sequence[Piece]) -> Polygon:
    """The body, with ears wherever a tag's margin would reach past it."""
    sides = [2 * paper_mm(dictionary, each.size_mm) + LINE_MM for each in tags]
    squares = [
        affinity.translate(outlines.oblong(side, side), *_place(each))
        for side, each in zip(sides, tags, strict=True)
    ]
    return outlines.one_piece(shapely.union_all([body, *squares]))


def _outline(kit: Kit, piece: Piece, base: Base, hex_mm: float) -> Polygon:
    return _holding(kit.dictionary, outlines.hexagon(hex_mm - CLEARANCE_MM), tags_on(kit, piece, base))


def _draw_tags(pdf: Canvas, kit: Kit, piece: Piece, base: Base) -> None:
    for each in tags_on(kit, piece, base):
        with at(pdf, *_place(each)):
            tag(pdf, kit.dictionary, each.id, each.size_mm)


def skirt(pdf: Canvas, kit: Kit, piece: Piece, hex_mm: float = SKIRT_HEX_MM) -> None:
    """A base with a tag on each side of the figure, so that the figure can hide only one."""
    draw_body(pdf, _outline(kit, piece, Base.SKIRT, hex_mm), piece.colour)
    _draw_tags(pdf, kit, piece, Base.SKIRT)
    edge = (hex_mm - CLEARANCE_MM) / 2
    triangle(pdf, edge - 6.5, 6)
    text(pdf, 0, -edge + 4.2, seat_symbol(piece), 6.5)
    text(pdf, 0, -edge + 1.2, piece.label.upper(), 2.4, BOLD)


def _draw_ring_base(pdf: Canvas, kit: Kit, piece: Piece, hex_mm: float) -> None:
    draw_body(pdf, _outline(kit, piece, Base.RING, hex_mm), piece.colour)
    _draw_tags(pdf, kit, piece, Base.RING)
    edge = (hex_mm - CLEARANCE_MM) / 2
    for y in (edge - 5, edge - 11, edge - 17):
        triangle(pdf, y, 4)
    text(pdf, 0, -edge + 2, seat_symbol(piece), 7)
    for x in (-28.5, 28.5):
        for y in (-17.5, 12):
            text(pdf, x, y, seat_symbol(piece), 7.5)
    text(pdf, 0, -18.5, piece.label.upper(), 3.6, BOLD)
    with at(pdf, 0, 2.5):
        shape(pdf, outlines.oblong(38, 32, 3), fill=white, cut=False)
        text(pdf, 0, -1, "The feet go here", 3)


def _flat_counter(kit: Kit, piece: Piece, hex_mm: float) -> CutOut:
    """Its grip leaves by a corner, so that it lies between two neighbours and over neither's tag."""
    body = _outline(kit, piece, Base.COUNTER, hex_mm)
    margin = paper_mm(kit.dictionary, tags_on(kit, piece, Base.COUNTER)[0].size_mm)
    edge, corner = (hex_mm - CLEARANCE_MM) / 2, body.bounds[2]
    grip = Grip(corner, margin, CORNER_GRIP_MM, turn_deg=90)

    def draw(pdf: Canvas) -> None:
        draw_body(pdf, body, piece.colour, grip)
        _draw_tags(pdf, kit, piece, Base.COUNTER)
        size = min(edge - margin - 0.4, 6)
        triangle(pdf, edge - size - 0.2, size)
        symbol_mm = min(0.85 * (corner - margin), 8)
        text(pdf, -margin - 0.42 * (corner - margin), -0.35 * symbol_mm, seat_symbol(piece), symbol_mm)
        for y, words in ((0.3, seat_name(piece)), (-2.2, piece.role.upper())):
            text(pdf, corner + grip.length_mm / 2, y, words, 2.3, BOLD)

    return CutOut(with_grip(body, grip), draw)


def bases(kit: Kit, role: str, base: Base, hex_mm: float) -> list[CutOut]:
    if base is Base.COUNTER:
        return [_flat_counter(kit, piece, hex_mm) for piece in kit.with_role(role)]
    draw = _draw_ring_base if base is Base.RING else skirt
    return [
        CutOut(_outline(kit, piece, base, hex_mm), partial(draw, kit=kit, piece=piece, hex_mm=hex_mm))
        for piece in kit.with_role(role)
    ]


def base_pages(kit: Kit, role: str, base: Base, hex_mm: float) -> list[Page]:
    """One kind of base, for the models or for the figures. A figure's need not fill a large hex."""
    whose = "suits and mecha" if role == "model" else "scientists"
    size_mm = hex_mm if role == "model" else min(hex_mm, WHOLE_SKIRT_HEX_MM)
    step = {Base.COUNTER: steps.FLAT_COUNTER, Base.SKIRT: steps.SKIRT, Base.RING: steps.RING_BASE}[base]
    title = f"{base.value}s for {whose}, on {hex_mm:g} mm hexes"
    return cut_out_pages(title, [steps.CUT, step], bases(kit, role, base, size_mm))


def target_and_token_pages(kit: Kit, hex_mm: float) -> list[Page]:
    radius = min(TOKEN_MM, hex_mm - CLEARANCE_MM) / 2
    cut_outs = []
    for piece in [*kit.with_role("target"), *kit.with_role("token")]:
        body = _holding(kit.dictionary, outlines.disc(radius), [piece])
        grip = Grip(radius, paper_mm(kit.dictionary, piece.size_mm))
        lines = filter(None, (seat_symbol(piece), *piece.label.upper().split()))
        cut_outs.append(token(kit.dictionary, piece, body, piece.colour or TOKEN_COLOUR, grip, *lines))
    return cut_out_pages("targets, and tokens for funnels and vehicles", [steps.CUT, steps.GRIP], cut_outs)
