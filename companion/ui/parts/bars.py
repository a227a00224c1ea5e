"""The strips around the table: phases, the latest rulings, the players and the stand-in button panel."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import partial
from textwrap import shorten, wrap

from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from companion.core.views import PieceView
from companion.play.referee.moment import Said
from companion.play.seat_symbols import symbol_of
from companion.ui.widgets import theme
from companion.ui.widgets.controls import MIDDLE, Act, Box, Key, Tappable, Text, sized
from companion.ui.widgets.drawing import caption_size, seat_symbol
from companion.ui.widgets.theme import px

NOTE_LINES = 3
NOTE_CHARACTERS = 62
CHIPS_WIDTH = 496
SYMBOL_WIDTH = 18


def phase_chips(phases: Sequence[str], current: str | None) -> list[Box]:
    chips = []
    for phase in phases:
        width = max(88, 11 * len(phase) + 8)
        chip = Box(Text(phase.upper(), halign="center", bold=True), **MIDDLE, **sized(width, 34))
        _light(chip, phase == current)
        chips.append(chip)
    return chips


def _light(chip: Box, on: bool) -> None:
    chip.tint(theme.TEXT if on else theme.CARD)
    chip.children[0].color = theme.ON_ACCENT if on else theme.MUTED


class TopBar(Box):
    """The round, the phases and the main keys. Its widgets are made once: collecting old ones is slow."""

    def __init__(self, phases: Sequence[str], tape: Act, undo: Act, menu: Act) -> None:
        self._round = Text("", theme.TITLE, bold=True, **sized(100))
        self._status = Text(halign="right", padding=[px(4), 0])
        self._chips = dict(zip(phases, phase_chips(phases, None), strict=True))
        self._undo = {usable: Key("Undo", undo if usable else None, **sized(70)) for usable in (False, True)}
        self._undo_slot = Box(**sized(70))
        keys = [Key("Tape", tape, **sized(70)), self._undo_slot, Key("Menu", menu, **sized(70))]
        super().__init__(
            self._round, *self._chips.values(), self._status, *keys, **sized(height=theme.TARGET)
        )

    def update(
        self, round_number: int, current: str | None, status: str, warned: bool, can_undo: bool
    ) -> None:
        self._round.text = f"Round {round_number}" if round_number else "Set-up"
        self._status.text = status
        self._status.color = theme.TONES["close"] if warned else theme.MUTED
        for phase, chip in self._chips.items():
            _light(chip, phase == current)
        if not self._undo[can_undo].parent:
            self._undo_slot.show(self._undo[can_undo])


class TipBar(Box):
    """The tip of a guided game."""

    def __init__(self) -> None:
        self._tip = Text(tint=theme.ON_ACCENT, wrap=True, **MIDDLE)
        super().__init__(self._tip, fill=theme.PAPER, padding=[px(10), px(2)], **sized(height=62))

    def say(self, tip: str) -> None:
        self._tip.text = tip


class MarkerBar(Box):
    """Says what to do with the paper markers. It is as tall as its words."""

    def __init__(self) -> None:
        self._advice = Text(tint=theme.ON_ACCENT, wrap=True, bold=True, **MIDDLE)
        super().__init__(self._advice, fill=theme.MARKER_JOB, padding=[px(10), px(4)], **sized(height=28))
        self.bind(minimum_height=self.setter("height"))

    def say(self, advice: str) -> None:
        self._advice.text = advice


def note_lines(notes: Sequence[Said]) -> list[str]:
    """The last few rulings. A long burst keeps its first line, which says what happened."""
    texts = [note.text for note in notes]
    lines = [line for text in texts for line in wrap(text, NOTE_CHARACTERS)]
    if len(lines) <= NOTE_LINES or len(texts) == 1:
        return lines[:NOTE_LINES]
    last = wrap(texts[-1], NOTE_CHARACTERS)[: NOTE_LINES - 1]
    shown = 2 if len(last) > 1 else 3
    more = f"({len(texts) - shown} more) " if len(texts) > shown else ""
    if len(last) > 1 or len(texts) < 3:
        return [_one_line(more + texts[0]), *last]
    return [_one_line(texts[0]), _one_line(more + texts[-2]), *last]


def _one_line(text: str) -> str:
    return shorten(text, NOTE_CHARACTERS, placeholder="\N{HORIZONTAL ELLIPSIS}")


class PlayerChip(Tappable):
    """A name over the seat's symbol and a block for each point of life. A crowded chip has initials."""

    def __init__(
        self, piece: PieceView, active: bool, players: int, open_sheet: Callable[[int], None]
    ) -> None:
        self.tag = piece.tag
        self._players = players
        self._symbol = symbol_of(piece.colour, piece.seat)
        self._blocks: tuple[theme.Colour, int, int] = (theme.CLEAR, 0, 0)
        self._name = Text(bold=True, halign="center")
        self._life = Widget(**sized(height=8))
        super().__init__(partial(open_sheet, piece.tag), self._name, self._life, vertical=True, gap=2)
        self._life.bind(pos=self._draw, size=self._draw)
        self.update(piece, active)

    def update(self, piece: PieceView, active: bool) -> None:
        self._crowded = self._players > (3 if piece.status else 4)
        left = 0 if piece.out else piece.life.boxes - piece.life.lost
        if self._crowded:
            initials = "".join(word[0] for word in piece.name.split())[:2]
            self._name.text = f"{initials} {piece.status[:1] or left}"
        else:
            self._name.text = self._fitting_name(piece)
        self._name.color = theme.MUTED if piece.out else theme.TEXT
        self._name.strikethrough = piece.out
        side = px(4 if self._crowded else 10)
        self.padding = [side, px(4), side, px(8)]
        self.tint(theme.RAISED if active else theme.CARD)
        blocks = (theme.colour(piece.colour or "#ffffff"), left, piece.life.boxes)
        if blocks != self._blocks:
            self._blocks = blocks
            self._draw()

    def _fitting_name(self, piece: PieceView) -> str:
        """The name and a note. If they are too wide, the name's later words become initials."""
        note = (piece.status or piece.note) if self._players == 2 else piece.status[:3]
        first, *rest = piece.name.split()
        short_name = f"{first} {''.join(word[0] for word in rest)}".strip()
        texts = [f"{name}, {note}" if note else name for name in (piece.name, short_name)]
        room = px(CHIPS_WIDTH / self._players - 26)
        return next((text for text in texts if caption_size(text)[0] - px(8) <= room), texts[0])

    def _draw(self, *_: object) -> None:
        tint, left, boxes = self._blocks
        life = self._life
        gap = px(1 if self._crowded else 3)
        if boxes > 16:
            gap = 0
        life.canvas.clear()
        with life.canvas:
            seat_symbol(self._symbol, (life.x + px(7), life.y + px(5)), tint, px(theme.BODY))
            start = life.x + px(SYMBOL_WIDTH)
            for box in range(boxes):
                pitch = (life.width - px(SYMBOL_WIDTH) + gap) / boxes
                Color(*(tint if box < left else theme.faded(theme.MUTED, 0.25)))
                Rectangle(
                    pos=(round(start + box * pitch), life.y), size=(math.ceil(pitch - gap), life.height)
                )


def panel_strip(phases: Sequence[str], lit: Collection[str], press: Callable[[str], None]) -> list[Widget]:
    """Stands in for the real buttons and LEDs, on mock pins."""
    leds = [(f"phase{n}", str(n), theme.TEXT) for n in range(1, len(phases) + 1)]
    leds += [(verdict, mark, theme.TONES[verdict]) for verdict, mark in theme.VERDICTS.items()]
    lamps = []
    for name, mark, tint in leds:
        ink = theme.ON_ACCENT if name in lit else theme.MUTED
        sign = Text(mark, tint=ink, halign="center", font_name=theme.SYMBOLS)
        lamps.append(Box(sign, fill=tint if name in lit else theme.CARD, **MIDDLE, **sized(22, 22)))
    keys = [Key(name.capitalize(), partial(press, name)) for name in ("undo", "measure", "roll", "next")]
    keys[1].size_hint_x = 1.4
    return [*lamps, *keys]
