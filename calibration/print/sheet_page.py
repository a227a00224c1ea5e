"""A design's figures, its damage sheet and its counter. What does not fit one page goes on a second."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Protocol

from reportlab.lib.colors import black
from reportlab.pdfgen.canvas import Canvas

from calibration.print.bot_pages import oblong_counter, round_counter
from calibration.print.drawing import BOLD, FONT, HEIGHT_MM, WIDTH_MM, at, check_rulers, document, text
from calibration.print.hex_pages import skirt
from calibration.print.lettering import width_of, write
from vision.table.kit import Kit, Piece

LEFT_MM, RIGHT_MM, TOP_MM, BOTTOM_MM = 24.0, 198.0, 244.0, 25.0
TITLE_MM, TITLE_WIDTH_MM = 10.0, 170.0
LETTER_MM, LINE_MM, LABEL_MM = 3.5, 4.6, 36.0
GRIP_MM = 14.0
"""How far a counter may reach behind its outline."""
SKIRT_MM = (46.0, 64.0)
"""The most length and width that a skirt takes, without its grip."""
BOX_MM, ROW_MM, FLANK_MM, NAME_MM = 5.6, 8.0, 18.0, 42.0
BOXES_A_ROW = 15


class Track(Protocol):
    @property
    def label(self) -> str: ...
    @property
    def detail(self) -> str: ...
    @property
    def boxes(self) -> int: ...
    @property
    def place(self) -> str: ...


class Stat(Protocol):
    @property
    def label(self) -> str: ...
    @property
    def value(self) -> str: ...


@dataclass(frozen=True)
class Block:
    """Something that is kept on one page. It is drawn downward from y = 0."""

    height_mm: float
    draw: Callable[[Canvas], None]


def _write_within(
    pdf: Canvas, x: float, y: float, words: str, size: float, font: str, room_mm: float
) -> None:
    """One line, made smaller if it would be wider than its room."""
    pdf.setFillColor(black)
    write(pdf, x, y, words, size * room_mm / max(width_of(words, size, font), room_mm), font)


def _wrapped(words: str, room_mm: float) -> list[str]:
    """Lines that fit their room. reportlab's own wrapping measures in one font, and ours may mix several."""
    lines: list[str] = []
    for word in words.split():
        if lines and width_of(f"{lines[-1]} {word}", LETTER_MM, FONT) <= room_mm:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _figures(stats: Sequence[Stat], counter_size: tuple[float, float]) -> Iterator[Block]:
    """A block for each figure. The first few keep clear of the counter."""
    counter_height, counter_width = counter_size
    used_mm = 0.0
    for stat in stats:
        room_mm = RIGHT_MM - LEFT_MM - LABEL_MM - (counter_width if used_mm < counter_height else 0)
        lines = _wrapped(stat.value, room_mm)
        used_mm += LINE_MM * len(lines)
        yield Block(LINE_MM * len(lines), partial(_draw_figure, stat.label, lines))
    yield Block(max(counter_height - used_mm, 4), lambda _: None)


def _draw_figure(label: str, lines: Sequence[str], pdf: Canvas) -> None:
    _write_within(pdf, LEFT_MM, -LETTER_MM, f"{label}:", LETTER_MM, BOLD, LABEL_MM - 2)
    for row, line in enumerate(lines):
        write(pdf, LEFT_MM + LABEL_MM, -LETTER_MM - LINE_MM * row, line, LETTER_MM, FONT)


def _height_mm(track: Track) -> float:
    return max(ROW_MM if track.detail else 0, ceil(track.boxes / BOXES_A_ROW) * BOX_MM + 1)


def _draw_track(pdf: Canvas, track: Track, top: float) -> None:
    """A name, and its boxes in fives."""
    left = LEFT_MM + FLANK_MM + 3
    _write_within(pdf, left, top - 3.6, track.label, LETTER_MM, BOLD, NAME_MM - 2)
    _write_within(pdf, left, top - 6.6, track.detail, 2.7, FONT, NAME_MM - 2)
    for box in range(track.boxes):
        row, place = divmod(box, BOXES_A_ROW)
        x = left + NAME_MM + place * BOX_MM + 1.5 * (place // 5)
        pdf.rect(x, top - (row + 1) * BOX_MM, BOX_MM - 1, BOX_MM - 1)


def _machine(tracks: Sequence[Track]) -> Block:
    """The machine from above, with each side's armour outside the hull."""
    front, inside, rear = (
        [each for each in tracks if each.place == place] for place in ("front", "inside", "rear")
    )
    flanks = [each for each in tracks if each.place in ("left", "right")]
    flank_mm = max((8 + each.boxes * BOX_MM for each in flanks), default=0)
    hull_top = -sum(map(_height_mm, front))
    hull_bottom = hull_top - max(sum(map(_height_mm, inside)) + 4, flank_mm)

    def draw(pdf: Canvas) -> None:
        pdf.setStrokeColor(black)
        width = RIGHT_MM - LEFT_MM - 2 * FLANK_MM
        pdf.roundRect(LEFT_MM + FLANK_MM, hull_bottom, width, hull_top - hull_bottom, 4)
        for group, top in ((front, 0.0), (inside, hull_top - 2), (rear, hull_bottom - 1)):
            for track in group:
                _draw_track(pdf, track, top)
                top -= _height_mm(track)
        for track in flanks:
            x = LEFT_MM + FLANK_MM / 2 if track.place == "left" else RIGHT_MM - FLANK_MM / 2
            text(pdf, x, hull_top - 5, track.label.split()[0], LETTER_MM, BOLD)
            for box in range(track.boxes):
                pdf.rect(x - (BOX_MM - 1) / 2, hull_top - 7 - (box + 1) * BOX_MM, BOX_MM - 1, BOX_MM - 1)

    return Block(-hull_bottom + sum(map(_height_mm, rear)), draw)


def _paged(blocks: Sequence[Block]) -> list[list[Block]]:
    pages: list[list[Block]] = [[]]
    for block in blocks:
        if sum(each.height_mm for each in (*pages[-1], block)) > TOP_MM - BOTTOM_MM:
            pages.append([])
        pages[-1].append(block)
    return pages


def sheet_pdf(
    name: str,
    game: str,
    stats: Sequence[Stat],
    tracks: Sequence[Track],
    kit: Kit,
    piece: Piece,
    outline: Sequence[tuple[float, float]],
    paper: str,
) -> bytes:
    """With no `outline`, the counter is round."""
    length, width = (2 * outline[0][0], 2 * outline[0][1]) if outline else (piece.base_mm, piece.base_mm)
    if piece.id in kit.twins:
        length, width = SKIRT_MM

    def draw_counter(pdf: Canvas) -> None:
        with at(pdf, RIGHT_MM - width / 2, -length / 2):
            if piece.id in kit.twins:
                skirt(pdf, kit, piece)
            elif outline:
                oblong_counter(pdf, kit.dictionary, piece, length, width)
            else:
                round_counter(pdf, kit.dictionary, piece)

    def page(blocks: Sequence[Block], pdf: Canvas) -> None:
        size = TITLE_MM * TITLE_WIDTH_MM / max(width_of(name, TITLE_MM, BOLD), TITLE_WIDTH_MM)
        text(pdf, WIDTH_MM / 2, HEIGHT_MM - 22, name, size, BOLD)
        text(pdf, WIDTH_MM / 2, HEIGHT_MM - 30, f"{game}. Print at actual size, and check both rulers.")
        top = TOP_MM
        for block in blocks:
            with at(pdf, 0, top):
                block.draw(pdf)
            top -= block.height_mm
        check_rulers(pdf)

    figures = _figures(stats, (length + GRIP_MM + 3, width + 5))
    pages = _paged([Block(0, draw_counter), *figures, _machine(tracks)])
    return document(name, paper, [partial(page, blocks) for blocks in pages])
