"""The end of a game."""

from functools import partial

from kivy.uix.widget import Widget

from companion.play.referee.referee import Referee
from companion.ui.dialogs.saving import save_report
from companion.ui.dialogs.undoing import offer_undo, undo
from companion.ui.parts.bars import PlayerChip
from companion.ui.screens.replay import ReplayScreen
from companion.ui.screens.sheet import SheetScreen
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, column, fitted, main_button, sized, stack

LAST_NOTES, NOTE_CHARACTERS = 6, 95


class ResultScreen(Screen):
    name = "result"
    undoes = True

    def __init__(self, shell: Shell, referee: Referee) -> None:
        super().__init__(shell)
        assert self.station.game_id is not None
        self._referee, self._game_id = referee, self.station.game_id

    def refresh(self) -> None:
        scene = self._referee.now
        if scene.result is None:
            self.shell.back()
        elif self.changed("all", scene.version):
            pieces, rounds = scene.view.pieces, scene.result.rounds
            winner = next((piece for piece in pieces if piece.seat in scene.result.winners), None)
            tint = theme.colour(winner.colour) if winner and winner.colour else theme.TEXT
            said = [fitted(note.text, NOTE_CHARACTERS) for note in scene.notes[-LAST_NOTES:]]
            notes = stack(*(Text(line, halign="center", **sized(height=20)) for line in said), gap=2)
            chips = [
                PlayerChip(piece, piece.seat in scene.result.winners, max(len(pieces) - 2, 2), self._sheet)
                for piece in pieces
            ]
            shell, high = self.shell, sized(156, 60)
            self.show(
                column(
                    Widget(),
                    Text(scene.result.text, theme.HUGE, tint, bold=True, halign="center", **sized(height=60)),
                    Text(f"in round {rounds}", theme.TITLE, theme.MUTED, halign="center", **sized(height=30)),
                    Widget(),
                    notes,
                    Widget(),
                    Text(
                        "Tap a player for the final sheet.",
                        tint=theme.MUTED,
                        halign="center",
                        **sized(height=22),
                    ),
                    Box(*chips, **sized(height=56)),
                    Box(
                        Key(
                            "Undo", partial(offer_undo, shell, self._referee) if scene.undo else None, **high
                        ),
                        Key("Replay", lambda: shell.push(ReplayScreen.of_open_game(shell)), **high),
                        Key("Battle report", partial(save_report, shell, self._game_id), **high),
                        main_button("Finish", partial(self.shell.home, "league")),
                        **sized(height=60),
                    ),
                    pad=14,
                    gap=8,
                )
            )

    def _sheet(self, tag: int) -> None:
        self.shell.push(SheetScreen(self.shell, self._referee, tag))

    def press(self, button: str) -> None:
        if button == "undo":
            undo(self.shell, self._referee)
        else:
            super().press(button)
