"""The screen for a fault in the program itself."""

from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.play.station.events import Failure
from companion.play.station.open_game import OpenGame
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.navigation import ScreenName
from companion.ui.parts.keys import off_key
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, column, main_button, sized

MOST_CHARACTERS = 240


class FaultScreen(Screen):
    """Says what went wrong, and offers the ways to carry on."""

    name = ScreenName.FAULT

    def __init__(self, shell: Shell, failure: Failure, game: OpenGame, files: FileDialogs, log: Path) -> None:
        super().__init__(shell)
        self._open_game = game
        self._game_id = failure.game_id
        self.undoes = failure.game_id is not None
        advice = "Nothing that was saved is lost."
        keys = [main_button("Back to the start", shell.back)]
        if game.referee:
            advice = "The fault was not in the game, which is saved and still open."
            keys = [
                Key("Leave the game", shell.home, **sized(height=60)),
                main_button("Back to the game", shell.back),
            ]
        elif failure.game_id is not None:
            advice = "The game is saved. Undo may get round the fault, and an export helps to mend it."
            keys = [
                Key("Export the game", partial(files.save_export, failure.game_id), **sized(height=60)),
                Key("Try again", self._reopen, **sized(height=60)),
                main_button("Undo", self._undo, "The last action"),
            ]
        self.show(
            self.header("Something went wrong in the umpire", Box(off_key(shell), **sized(130))),
            column(
                Text(advice, theme.BODY, wrap=True),
                Text(failure.summary[:MOST_CHARACTERS], tint=theme.TONES["close"], wrap=True),
                Text(f"The details are in {log}.", tint=theme.MUTED, wrap=True),
                Widget(),
                Box(*keys, **sized(height=60)),
                fill=theme.CARD,
                pad=18,
                gap=14,
            ),
        )

    def press(self, button: str) -> None:
        """Takes only Undo. If Next worked, a second press would undo a move before the message was read."""
        if button == "undo" and self._game_id is None:
            self.shell.back()
        elif button == "undo":
            self._undo()

    def _reopen(self) -> None:
        assert self._game_id is not None
        self._open_game.resume(self._game_id)
        self.shell.back()
        self.shell.go.game()

    def _undo(self) -> None:
        assert self._game_id is not None
        self._open_game.undo_unopened(self._game_id)
        self._reopen()
