"""The strips around the table: phases, the latest rulings and the stand-in button panel."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from textwrap import shorten, wrap

from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from companion.core.views import PieceView
from companion.play.referee.moment import Said
from companion.play.seat_symbols import symbol_of
from companion.ui.widgets import theme
from companion.ui.widgets.controls import MIDDLE, Act, Box, Key, Text, sized
from companion.ui.widgets.theme import px

NOTE_LINES = 3
NOTE_CHARACTERS = 62
LARGE_NAME_CHARACTERS = 15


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
    """Whose turn it is, the round, the phase and the main keys. Its widgets are made only once."""

    def __init__(self, tape: Act, undo: Act, menu: Act) -> None:
        self._symbol = Text("", theme.LARGE, theme.ON_ACCENT, font_name=theme.SYMBOLS, **sized(32))
        self._symbol.shorten = False
        self._name = Text("", theme.LARGE, theme.ON_ACCENT, bold=True)
        self._plate = Box(self._symbol, self._name, gap=0, padding=[px(10), 0, px(4), 0])
        self._round = Text("", theme.BODY, bold=True, halign="right")
        self._status = Text(halign="right")
        (self._phase,) = phase_chips(["scientists"], None)
        self._undo = {usable: Key("Undo", undo if usable else None, **sized(70)) for usable in (False, True)}
        self._undo_slot = Box(**sized(70))
        keys = [Key("Tape", tape, **sized(70)), self._undo_slot, Key("Menu", menu, **sized(70))]
        about = Box(self._round, self._status, vertical=True, gap=0, **sized(118))
        super().__init__(self._plate, about, self._phase, *keys, **sized(height=theme.TARGET))

    def update(self, round_number: int, phase: str | None, status: str, warned: bool, can_undo: bool) -> None:
        self._round.text = f"Round {round_number}" if round_number else "Set-up"
        self._status.text = status
        self._status.color = theme.TONES["close"] if warned else theme.MUTED
        self._phase.children[0].text = (phase or "").upper()
        _light(self._phase, bool(phase))
        if not self._undo[can_undo].parent:
            self._undo_slot.show(self._undo[can_undo])

    def name_the_player(self, piece: PieceView | None) -> None:
        self._symbol.text = symbol_of(piece.colour, piece.seat) if piece else ""
        self._name.text = piece.name if piece else ""
        self._name.font_size = px(
            theme.LARGE if len(self._name.text) <= LARGE_NAME_CHARACTERS else theme.TITLE
        )
        self._plate.tint(theme.colour(piece.colour or "#ffffff") if piece else theme.CLEAR)


class SeatFrame:
    """A border round a screen, in the colour of the seat that is acting."""

    def __init__(self, screen: Widget) -> None:
        self._screen = screen
        with screen.canvas.after:
            self._colour = Color(*theme.CLEAR)
            self._sides = [Rectangle() for _ in range(4)]
        screen.bind(pos=self._follow, size=self._follow)

    def _follow(self, *_: object) -> None:
        (x, y), (width, height), edge = self._screen.pos, self._screen.size, px(4)
        places = [(x, y), (x, y + height - edge), (x, y), (x + width - edge, y)]
        for number, (side, place) in enumerate(zip(self._sides, places, strict=True)):
            side.pos = place
            side.size = (width, edge) if number < 2 else (edge, height)

    def tint(self, piece: PieceView | None) -> None:
        self._colour.rgba = theme.colour(piece.colour or "#ffffff") if piece else theme.CLEAR


class TipBar(Box):
    """The tip of a guided game."""

    def __init__(self) -> None:
        self._tip = Text(tint=theme.ON_ACCENT, wrap=True, **MIDDLE)
        super().__init__(self._tip, fill=theme.PAPER, padding=[px(10), px(2)], **sized(height=62))

    def say(self, tip: str) -> None:
        self._tip.text = tip


class GoalBar(Box):
    """How a scenario's goal stands."""

    def __init__(self) -> None:
        self._words = Text(tint=theme.TONES["close"], bold=True, halign="center")
        super().__init__(self._words, fill=theme.CARD, **sized(height=24))

    def say(self, words: str) -> None:
        self._words.text = words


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
