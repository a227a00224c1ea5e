"""A screen given to one piece's sheet, with its figures beside the paper."""

from collections.abc import Callable, Sequence

from kivy.uix.widget import Widget

from companion.core.views import PieceView
from companion.play.seat_symbols import symbol_of
from companion.ui.parts.paper import Paper
from companion.ui.shell import Screen
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, column, seat_badge, sized

MOST_BESIDE = 2
"""The most keys that fit under the figures along with Done. With more, Done goes up to the header."""


class PaperScreen(Screen):
    """The base of the screens that show a sheet."""

    def _lay_out(
        self,
        piece: PieceView,
        hint: str,
        set_field: Callable[[str, int], None] | None = None,
        above: Sequence[Key] = (),
        beside: Sequence[Key] = (),
    ) -> None:
        title = piece.name
        if piece.team:
            title += f", team {piece.team}"
        if piece.out:
            title += ", out"
        header = self.header(title, Text(hint, tint=theme.MUTED, **sized(300)), *above)
        header.add_widget(
            seat_badge(symbol_of(piece.colour, piece.seat), piece.colour), len(header.children) - 1
        )
        rows: list[Widget] = []
        for stat in piece.sheet.stats:
            tint = theme.TONES["close"] if stat.reduced else theme.TEXT
            rows.append(Text(stat.label, tint=theme.MUTED, **sized(height=23), valign="bottom"))
            rows.append(Text(stat.value, tint=tint, bold=True, **sized(height=21)))
        if len(beside) > MOST_BESIDE:
            header.add_widget(self.done_key())
        else:
            beside = [*beside, Key("Done", self.shell.back, look="main")]
        figures = column(column(*rows, Widget(), gap=0), *beside, fill=theme.CARD, pad=8)
        paper = Paper(piece.sheet, set_field, self.page, self.turn_to)
        self.show(header, Box(paper, figures))
