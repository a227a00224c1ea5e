"""The players' chips, which show how hurt each one is."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from companion.core.views import PieceView, View
from companion.play.seat_symbols import symbol_of
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Tappable, Text, fitted, key_row, sized
from companion.ui.widgets.drawing import caption_size
from companion.ui.widgets.theme import px

ROW_WIDTH = 502
MOST_ACROSS = 4
SYMBOL_WIDTH = 18


def in_turn(view: View) -> list[PieceView]:
    """The players' pieces, in their order of play."""
    order = dict.fromkeys([*view.order, *range(len(view.pieces))])
    return [view.pieces[seat] for seat in order]


def first_that_fits(texts: Sequence[str], room_px: float) -> str:
    return next((text for text in texts if caption_size(text)[0] - px(6) <= room_px), texts[-1])


class PlayerChip(Tappable):
    """A seat's symbol and name, what is left of its machine, and a word on what it is doing."""

    def __init__(
        self, piece: PieceView, active: bool, across: int, open_sheet: Callable[[int], None]
    ) -> None:
        """`across` is how many such chips would fill the row under the table."""
        self.tag = piece.tag
        self._room_px = px(ROW_WIDTH / across - theme.GAP - 8)
        self._tint = theme.colour(piece.colour or "#ffffff")
        self._left = 1.0
        symbol = Text(
            symbol_of(piece.colour, piece.seat),
            tint=self._tint,
            font_name=theme.SYMBOLS,
            **sized(SYMBOL_WIDTH),
        )
        symbol.shorten = False
        self._name = Text(bold=True)
        self._figures = Text()
        self._bar = Widget(**sized(height=5))
        rows = Box(symbol, self._name, gap=0), self._figures, self._bar
        super().__init__(
            partial(open_sheet, piece.tag), *rows, vertical=True, gap=0, padding=[px(4), px(1), px(4), px(4)]
        )
        self._bar.bind(pos=self._draw, size=self._draw)
        self.update(piece, active)

    def update(self, piece: PieceView, active: bool) -> None:
        first, *rest = piece.name.split() or [""]
        initials = "".join(word[0] for word in rest)
        names = [piece.name, f"{first} {initials}".strip(), *(fitted(first, length) for length in (9, 7, 5))]
        self._name.text = first_that_fits(
            [*names, first[:1] + initials[:1]], self._room_px - px(SYMBOL_WIDTH)
        )
        self._name.color = theme.MUTED if piece.out else theme.TEXT
        self._name.strikethrough = piece.out
        life = piece.life
        self._left = 0 if piece.out else 1 - life.lost / max(life.boxes, 1)
        health = "Out" if piece.out else life.detail or f"{max(self._left, 0.01):.0%}"
        note = piece.status or piece.note
        figures = [f"{health}, {note}", f"{health} {note.rpartition(', ')[2]}"] if note else []
        self._figures.text = first_that_fits([*figures, health, f"{self._left:.0%}"], self._room_px)
        self.tint(theme.faded(self._tint, 0.35) if active else theme.CARD)
        self._draw()

    def _draw(self, *_: object) -> None:
        bar = self._bar
        bar.canvas.clear()
        with bar.canvas:
            Color(*theme.faded(theme.MUTED, 0.25))
            Rectangle(pos=bar.pos, size=bar.size)
            Color(*self._tint)
            Rectangle(pos=bar.pos, size=(round(self._left * bar.width), bar.height))


class PlayerRows(Box):
    """Every player's chip, in the order of play. More than four take two rows."""

    def __init__(self, view: View, open_sheet: Callable[[int], None]) -> None:
        rows = 1 if len(view.pieces) <= MOST_ACROSS else 2
        self._across = -(-len(view.pieces) // rows)
        self._rows = [key_row() for _ in range(rows)]
        super().__init__(*self._rows, vertical=True, gap=4, **sized(height=rows * (theme.TARGET + 4) - 4))
        self._chips = [PlayerChip(piece, False, self._across, open_sheet) for piece in view.pieces]
        self._order: list[int] = []

    def update(self, view: View, acting_seat: int | None) -> None:
        for chip, piece in zip(self._chips, view.pieces, strict=True):
            chip.update(piece, piece.seat == acting_seat)
        order = [piece.seat for piece in in_turn(view)]
        if order != self._order:
            self._order = order
            cells = [*(self._chips[seat] for seat in order), Widget()]
            for row in self._rows:
                row.clear_widgets()
            for number, row in enumerate(self._rows):
                row.show(*cells[number * self._across :][: self._across])
