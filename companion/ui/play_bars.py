"""The strips around the table: phases, the latest rulings, the players and the stand-in button panel."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from textwrap import shorten, wrap

from kivy.uix.widget import Widget

from companion.core.log import Noted
from companion.core.views import PieceView
from companion.ui import theme
from companion.ui.theme import px
from companion.ui.widgets import MIDDLE, Box, Key, Tappable, Text, sized

NOTE_LINES, NOTE_CHARACTERS = 3, 62


def phase_chips(phases: Sequence[str], current: str | None) -> list[Widget]:
    return [
        Box(
            Text(
                phase.upper(),
                tint=theme.ON_ACCENT if phase == current else theme.MUTED,
                halign="center",
                bold=True,
            ),
            fill=theme.TEXT if phase == current else theme.CARD,
            **MIDDLE,
            **sized(88, 34),
        )
        for phase in phases
    ]


def note_text(note: Noted) -> str:
    return f"Players' call: {note.ruling.text}" if note.overruled else note.ruling.text


def note_lines(notes: Sequence[Noted]) -> list[Widget]:
    """The last few rulings. A long burst keeps its first line, which says what happened."""
    texts = [note_text(note) for note in notes]
    lines = [line for text in texts for line in wrap(text, NOTE_CHARACTERS)]
    if len(lines) > NOTE_LINES and len(texts) > 1:
        last = wrap(texts[-1], NOTE_CHARACTERS)[: NOTE_LINES - 1]
        shown = 2 if len(last) > 1 else 3
        more = f"({len(texts) - shown} more) " if len(texts) > shown else ""
        before = [] if len(last) > 1 or len(texts) < 3 else [more + texts[-2]]
        lines = [*(_cut(text) for text in [texts[0] if before else more + texts[0], *before]), *last]
    return [Text(line, **sized(height=20)) for line in lines[:NOTE_LINES]]


def _cut(text: str) -> str:
    """The whole of it is a tap away."""
    return shorten(text, NOTE_CHARACTERS, placeholder="\N{HORIZONTAL ELLIPSIS}")


def player_chip(piece: PieceView, active: bool, players: int, open_sheet: Callable[[int], None]) -> Widget:
    """A name over a block for each point of life. A crowded chip has initials, and a place or points."""
    crowded, roomy = players > 3 + (not piece.status), players == 2
    life, tint = piece.life, theme.colour(piece.colour or "#ffffff")
    left = 0 if piece.out else life.boxes - life.lost
    name = (
        f"{''.join(word[0] for word in piece.name.split())[:2]} {piece.status[:1] or left}"
        if crowded
        else ", ".join(filter(None, (piece.name, piece.status or piece.note if roomy else piece.status[:3])))
    )
    blocks = [
        Box(fill=tint if box < left else theme.faded(theme.MUTED, 0.25), corner=2)
        for box in range(life.boxes)
    ]
    return Tappable(
        partial(open_sheet, piece.tag),
        Text(
            name,
            tint=theme.MUTED if piece.out else theme.TEXT,
            bold=True,
            halign="center",
            strikethrough=piece.out,
        ),
        Box(*blocks, gap=1 if crowded else 3, **sized(height=8)),
        orientation="vertical",
        fill=theme.RAISED if active else theme.CARD,
        padding=[px(4 if crowded else 10), px(4), px(4 if crowded else 10), px(8)],
        gap=2,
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
