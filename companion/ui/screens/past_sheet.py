"""A sheet as it stood at one turn of a replay."""

from companion.core.views import PieceView
from companion.ui.navigation import ScreenName
from companion.ui.parts.paper_screen import PaperScreen
from companion.ui.shell import Shell


class PastSheetScreen(PaperScreen):
    """Shows a sheet that cannot be changed."""

    name = ScreenName.PAST_SHEET

    def __init__(self, shell: Shell, piece: PieceView, when: str) -> None:
        super().__init__(shell)
        self._piece = piece
        self._when = when

    def refresh(self) -> None:
        if self.changed("all", self.page):
            self._lay_out(self._piece, self._when)
