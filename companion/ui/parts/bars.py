"""The strips around the table: phases, the latest rulings, the players and the stand-in button panel."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import partial
from textwrap import shorten, wrap

from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from companion.core.views import PieceView
from companion.play.referee.moment import Said
from companion.ui.widgets import theme
from companion.ui.widgets.controls import MIDDLE, Act, Box, Key, Tappable, Text, sized
from companion.ui.widgets.drawing import caption_size
from companion.ui.widgets.theme import px

NOTE_LINES, NOTE_CHARACTERS, CHIPS_WIDTH = 3, 62, 496


def phase_chips(phases: Sequence[str], current: str | None) -> list[Box]:
    chips = [
        Box(
            Text(phase.upper(), halign="center", bold=True),
            **MIDDLE,
            **sized(max(88, 11 * len(phase) + 8), 34),
        )
        for phase in phases
    ]
    for phase, chip in zip(phases, chips, strict=True):
        _light(chip, phase == current)
    return chips


def _light(chip: Box, on: bool) -> None:
    chip.tint(theme.TEXT if on else theme.CARD)
    chip.children[0].color = theme.ON_ACCENT if on else theme.MUTED


class TopBar(Box):
    """Its widgets are made once. Making them anew on each press would bring long pauses to collect them."""

    def __init__(self, phases: Sequence[str], tape: Act, undo: Act, menu: Act) -> None:
        self._round, self._status = (
            Text("", theme.TITLE, bold=True, **sized(100)),
            Text(halign="right", padding=[px(4), 0]),
        )
        self._chips = dict(zip(phases, phase_chips(phases, None), strict=True))
        self._undo = {usable: Key("Undo", undo if usable else None, **sized(70)) for usable in (False, True)}
        self._undo_slot = Box(**sized(70))
        keys = Key("Tape", tape, **sized(70)), self._undo_slot, Key("Menu", menu, **sized(70))
        super().__init__(
            self._round, *self._chips.values(), self._status, *keys, **sized(height=theme.TARGET)
        )

    def update(
        self, round_number: int, current: str | None, status: str, warned: bool, can_undo: bool
    ) -> None:
        self._round.text = f"Round {round_number}" if round_number else "Set-up"
        self._status.text, self._status.color = status, theme.TONES["close"] if warned else theme.MUTED
        for phase, chip in self._chips.items():
            _light(chip, phase == current)
        if not self._undo[can_undo].parent:
            self._undo_slot.show(self._undo[can_undo])


class Coach(Box):
    """The tip of a guided game."""

    def __init__(self) -> None:
        self._tip = Text(tint=theme.ON_ACCENT, wrap=True, **MIDDLE)
        super().__init__(self._tip, fill=theme.PAPER, padding=[px(10), px(2)], **sized(height=62))

    def say(self, tip: str) -> None:
        self._tip.text = tip


def note_lines(notes: Sequence[Said]) -> list[str]:
    """The last few rulings. A long burst keeps its first line, which says what happened."""
    texts = [note.text for note in notes]
    lines = [line for text in texts for line in wrap(text, NOTE_CHARACTERS)]
    if len(lines) > NOTE_LINES and len(texts) > 1:
        last = wrap(texts[-1], NOTE_CHARACTERS)[: NOTE_LINES - 1]
        shown = 2 if len(last) > 1 else 3
        more = f"({len(texts) - shown} more) " if len(texts) > shown else ""
        before = [] if len(last) > 1 or len(texts) < 3 else [more + texts[-2]]
        lines = [*(_cut(text) for text in [texts[0] if before else more + texts[0], *before]), *last]
    return lines[:NOTE_LINES]


def _cut(text: str) -> str:
    """The whole of it is a tap away."""
    return shorten(text, NOTE_CHARACTERS, placeholder="\N{HORIZONTAL ELLIPSIS}")


class PlayerChip(Tappable):
    """A name over a block for each point of life. A crowded chip has initials, and a place or points."""

    def __init__(
        self, piece: PieceView, active: bool, players: int, open_sheet: Callable[[int], None]
    ) -> None:
        self.tag, self._players = piece.tag, players
        self._blocks: tuple[theme.Colour, int, int] = (theme.CLEAR, 0, 0)
        self._name, self._life = Text(bold=True, halign="center"), Widget(**sized(height=8))
        super().__init__(
            partial(open_sheet, piece.tag), self._name, self._life, orientation="vertical", gap=2
        )
        self._life.bind(pos=self._draw, size=self._draw)
        self.update(piece, active)

    def update(self, piece: PieceView, active: bool) -> None:
        self._crowded = crowded = self._players > 3 + (not piece.status)
        left = 0 if piece.out else piece.life.boxes - piece.life.lost
        note = piece.status or piece.note if self._players == 2 else piece.status[:3]
        initials = "".join(word[0] for word in piece.name.split())[:2]
        first, *rest = piece.name.split()
        names = (piece.name, " ".join([first, "".join(word[0] for word in rest)]).strip())
        texts = [", ".join(filter(None, (name, note))) for name in names]
        room = px(CHIPS_WIDTH / self._players - 26)
        fitting = (text for text in texts if caption_size(text)[0] - px(8) <= room)
        self._name.text = f"{initials} {piece.status[:1] or left}" if crowded else next(fitting, texts[0])
        self._name.color, self._name.strikethrough = theme.MUTED if piece.out else theme.TEXT, piece.out
        self.padding = [px(4 if crowded else 10), px(4), px(4 if crowded else 10), px(8)]
        self.tint(theme.RAISED if active else theme.CARD)
        if (blocks := (theme.colour(piece.colour or "#ffffff"), left, piece.life.boxes)) != self._blocks:
            self._blocks = blocks
            self._draw()

    def _draw(self, *_: object) -> None:
        (tint, left, boxes), life, gap = (
            self._blocks,
            self._life,
            px(0 if self._blocks[2] > 16 else 1 if self._crowded else 3),
        )
        life.canvas.clear()
        with life.canvas:
            for box in range(boxes):
                pitch = (life.width + gap) / boxes
                Color(*(tint if box < left else theme.faded(theme.MUTED, 0.25)))
                Rectangle(
                    pos=(round(life.x + box * pitch), life.y), size=(math.ceil(pitch - gap), life.height)
                )


def panel_strip(phases: Sequence[str], lit: Collection[str], press: Callable[[str], None]) -> list[Widget]:
    """Stands in for the real buttons and LEDs, on mock pins."""
    leds = [(f"phase{n}", str(n), theme.TEXT) for n in range(1, len(phases) + 1)]
    leds += [(verdict, mark, theme.TONES[verdict]) for verdict, mark in theme.VERDICTS.items()]
    lamps = [
        Box(
            Text(
                mark,
                tint=theme.ON_ACCENT if name in lit else theme.MUTED,
                halign="center",
                font_name=theme.SYMBOLS,
            ),
            fill=tint if name in lit else theme.CARD,
            **MIDDLE,
            **sized(22, 22),
        )
        for name, mark, tint in leds
    ]
    keys = [Key(name.capitalize(), partial(press, name)) for name in ("undo", "measure", "roll", "next")]
    keys[1].size_hint_x = 1.4
    return [*lamps, *keys]
