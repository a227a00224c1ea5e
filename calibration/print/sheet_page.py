"""A filled-in damage sheet and its counter, on one page."""

from collections.abc import Sequence
from typing import Protocol

from reportlab.lib.colors import black
from reportlab.pdfgen.canvas import Canvas

from calibration.print.bot_pages import oblong_counter, round_counter
from calibration.print.drawing import BOLD, FONT, HEIGHT_MM, WIDTH_MM, at, check_rulers, document, text
from calibration.print.hex_pages import skirt
from calibration.print.lettering import width_of, write
from vision.table.kit import Kit, Piece

BOX_MM, SMALL_BOX_MM, ROW_MM = 6.0, 3.5, 84.0
LEFT_MM, RIGHT_MM, TOP_MM = 52.0, 176.0, 160.0
TITLE_MM, TITLE_WIDTH_MM = 10.0, 170.0


class Track(Protocol):
    @property
    def label(self) -> str: ...
    @property
    def detail(self) -> str: ...
    @property
    def boxes(self) -> int: ...
    @property
    def place(self) -> str: ...


def _title(pdf: Canvas, name: str) -> None:
    size = TITLE_MM * TITLE_WIDTH_MM / max(width_of(name, TITLE_MM, BOLD), TITLE_WIDTH_MM)
    text(pdf, WIDTH_MM / 2, HEIGHT_MM - 22, name, size, BOLD)


def _row(pdf: Canvas, track: Track, y: float) -> None:
    write(pdf, LEFT_MM + 3, y + (3.4 if track.detail else 1.8), track.label, 3.6, BOLD)
    write(pdf, LEFT_MM + 3, y - 0.4, track.detail, 3, FONT)
    box_mm = BOX_MM if track.boxes * BOX_MM <= ROW_MM else SMALL_BOX_MM
    for box in range(track.boxes):
        row, place = divmod(box, round(ROW_MM / box_mm))
        pdf.rect(LEFT_MM + 37 + place * box_mm, y + BOX_MM - (row + 1) * box_mm, box_mm - 1, box_mm - 1)


def _machine(pdf: Canvas, tracks: Sequence[Track]) -> None:
    """From above, with each side's armour outside the hull."""
    inside = [track for track in tracks if track.place == "inside"]
    pitch = min(15, 125 / len(inside))
    bottom = TOP_MM - max(pitch * len(inside) + 6, 60)
    pdf.roundRect(LEFT_MM, bottom, RIGHT_MM - LEFT_MM, TOP_MM - bottom, 5)
    for row, track in enumerate(inside):
        _row(pdf, track, TOP_MM - 6 - pitch * (row + 0.5))
    for track in tracks:
        if track.place in ("front", "rear"):
            _row(pdf, track, TOP_MM + 4 if track.place == "front" else bottom - 9)
        elif track.place != "inside":
            x = LEFT_MM - 10 if track.place == "left" else RIGHT_MM + 10
            text(pdf, x, TOP_MM - 6, track.label.split()[0], 3.6, BOLD)
            for box in range(track.boxes):
                pdf.rect(x - BOX_MM / 2 + 0.5, TOP_MM - 14 - box * BOX_MM, BOX_MM - 1, BOX_MM - 1)


def sheet_pdf(
    name: str,
    game: str,
    lines: Sequence[str],
    tracks: Sequence[Track],
    kit: Kit,
    piece: Piece,
    outline: Sequence[tuple[float, float]],
    paper: str,
) -> bytes:
    """With no `outline`, the counter is round."""

    def page(pdf: Canvas) -> None:
        _title(pdf, name)
        text(pdf, WIDTH_MM / 2, HEIGHT_MM - 30, f"{game}. Print at actual size, and check both rulers.")
        for row, line in enumerate(lines):
            write(pdf, 32, 232 - 7 * row, line, 4.4, FONT)
        with at(pdf, 160, 244 - max((x for x, _ in outline), default=piece.base_mm / 2)):
            if piece.id in kit.twins:
                skirt(pdf, kit, piece)
            elif outline:
                oblong_counter(pdf, kit.dictionary, piece, 2 * outline[0][0], 2 * outline[0][1])
            else:
                round_counter(pdf, kit.dictionary, piece)
        pdf.setStrokeColor(black)
        _machine(pdf, tracks)
        check_rulers(pdf)

    return document(name, paper, [page])
