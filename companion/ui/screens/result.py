"""The end of a game."""

import math
from functools import partial

from kivy.uix.widget import Widget

from companion.play.referee.referee import Referee
from companion.play.seat_symbols import symbol_of
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.dialogs.undoing import offer_undo, undo
from companion.ui.navigation import ScreenName
from companion.ui.parts.players import PlayerChip
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, column, fitted, main_button, sized, stack

LAST_NOTES = 6
NOTE_CHARACTERS = 95


class ResultScreen(Screen):
    """Shows who won, and the last rulings."""

    name = ScreenName.RESULT
    undoes = True

    def __init__(self, shell: Shell, referee: Referee, game_id: int, files: FileDialogs) -> None:
        super().__init__(shell)
        self._referee = referee
        self._save_report = partial(files.save_report, game_id)

    def refresh(self) -> None:
        now = self._referee.now
        result = now.result
        if result is None:
            self.shell.back()
            return
        if not self.changed("all", now.version):
            return
        pieces = now.view.pieces
        winner = next((piece for piece in pieces if piece.seat in result.winners), None)
        tint = theme.colour(winner.colour) if winner and winner.colour else theme.TEXT
        said = [fitted(note.text, NOTE_CHARACTERS) for note in now.notes[-LAST_NOTES:]]
        crowd = math.ceil(0.66 * len(pieces))
        chips = [PlayerChip(piece, piece.seat in result.winners, crowd, self._sheet) for piece in pieces]
        high = sized(156, 60)
        keys = [
            Key("Undo", partial(offer_undo, self.shell, self._referee) if now.undo else None, **high),
            Key("Replay", self.shell.go.replay_of_open_game, **high),
            Key("Battle report", self._save_report, **high),
            main_button("Finish", partial(self.shell.home, ScreenName.LEAGUE)),
        ]
        symbols = " ".join(
            symbol_of(each.colour, each.seat) for each in pieces if each.seat in result.winners
        )
        rows = [
            Widget(),
            Text(symbols, theme.LARGE, tint, halign="center", font_name=theme.SYMBOLS, **sized(height=34)),
            Text(result.text, theme.HUGE, tint, bold=True, halign="center", **sized(height=60)),
            Text(f"in round {result.rounds}", theme.TITLE, theme.MUTED, halign="center", **sized(height=30)),
            Widget(),
            stack(*(Text(line, halign="center", **sized(height=20)) for line in said), gap=2),
            Widget(),
            Text("Tap a player for the final sheet.", tint=theme.MUTED, halign="center", **sized(height=22)),
            Box(*chips, **sized(height=56)),
            Box(*keys, **sized(height=60)),
        ]
        self.show(column(*rows, pad=8, gap=4))

    def _sheet(self, tag: int) -> None:
        self.shell.go.sheet(self._referee, tag)

    def undo(self) -> None:
        undo(self.shell, self._referee)
