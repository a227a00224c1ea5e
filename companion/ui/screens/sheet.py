"""A sheet in play. Each change is an edit in the log."""

from functools import partial

from companion.core.game import SetField
from companion.play.referee.referee import Referee
from companion.ui.dialogs.undoing import undo
from companion.ui.navigation import ScreenName
from companion.ui.parts.paper_screen import PaperScreen
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text, main_button, sized


class SheetScreen(PaperScreen):
    """Shows a piece's sheet, whose boxes can be crossed off."""

    name = ScreenName.SHEET
    undoes = True

    def __init__(self, shell: Shell, referee: Referee, tag: int) -> None:
        super().__init__(shell)
        self._referee = referee
        self._tag = tag

    def refresh(self) -> None:
        view = self._referee.now.view
        piece = view.piece(self._tag)
        if not self.changed("all", [piece.sheet, piece.out, self.page]):
            return
        keys = [Key(each.label, partial(self._set, each.field, each.value)) for each in piece.sheet.actions]
        if piece.sheet.panels:
            keys.insert(0, Key("Change values", partial(self.shell.go.values, self._referee, self._tag)))
        holds_cards = view.hand is not None and not self._referee.match.setup.seats[piece.seat].computer
        cards = [Key("Cards", self._cover, **sized(100))] if holds_cards else []
        self._lay_out(piece, "Tap a box to cross it off or restore it.", self._set, cards, keys)

    def undo(self) -> None:
        undo(self.shell, self._referee)

    def _cover(self) -> None:
        piece = self._referee.now.view.piece(self._tag)

        def show() -> None:
            lines = []
            for card in self._referee.match.view(piece.seat).hand or ():
                lines.append(Text(card.label, theme.BODY, bold=True, wrap=True))
                lines.append(Text(card.value, tint=theme.MUTED, wrap=True))
            lines = lines or [Text("None yet.", wrap=True)]
            hide = main_button("Hide them", self.shell.dismiss)
            self.shell.open(f"{piece.name}'s cards", *lines, hide, width=660)

        self.shell.cover(piece.name, show)

    def _set(self, field: str, value: int) -> None:
        self._referee.edit(SetField(tag=self._tag, field=field, value=value))
