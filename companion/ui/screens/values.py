"""The figures of a sheet that are not boxes. Each change is an edit in the log."""

from collections.abc import Sequence

from kivy.uix.widget import Widget

from companion.core.designs import Figure, Figures, Panel
from companion.core.game import SetField
from companion.play.referee.referee import Referee
from companion.ui.dialogs.undoing import undo
from companion.ui.navigation import ScreenName
from companion.ui.parts.dials import DialScreen, footnote
from companion.ui.shell import Shell
from companion.ui.widgets.controls import Box, Text


class ValuesScreen(DialScreen):
    """The dials of a piece's sheet."""

    name = ScreenName.VALUES
    undoes = True

    def __init__(self, shell: Shell, referee: Referee, tag: int) -> None:
        super().__init__(shell)
        self._referee = referee
        self._tag = tag

    def panels(self) -> Sequence[Panel]:
        return self._referee.now.view.piece(self._tag).sheet.panels

    def figures(self) -> Figures:
        return self._referee.now.view.piece(self._tag).sheet.figures

    def change(self, key: str, value: Figure) -> None:
        self._referee.edit(SetField(tag=self._tag, field=key, value=value))

    def bar(self, tabs: Sequence[Widget]) -> Box:
        name = self._referee.now.view.piece(self._tag).name
        return self.header(name, *tabs, self.done_key())

    def footer(self) -> Text:
        return footnote("Each change is logged, and Undo takes it back. No budget applies here.")

    def undo(self) -> None:
        undo(self.shell, self._referee)
