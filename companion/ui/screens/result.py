"""The end of a game."""

from functools import partial

from kivy.uix.widget import Widget

from companion.play.referee.referee import Referee
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.dialogs.undoing import offer_undo, undo
from companion.ui.navigation import ScreenName
from companion.ui.parts.bars import PlayerChip
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, column, fitted, main_button, sized, stack

LAST_NOTES, NOTE_CHARACTERS = 6, 95


class ResultScreen(Screen):
    name = ScreenName.RESULT
    undoes = True

    def __init__(self, shell: Shell, referee: Referee, game_id: int, files: FileDialogs) -> None:
        super().__init__(shell)
        self._referee = referee
        self._save_report = partial(files.save_report, game_id)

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
                        Key("Replay", shell.go.replay_of_open_game, **high),
                        Key("Battle report", self._save_report, **high),
                        main_button("Finish", partial(self.shell.home, ScreenName.LEAGUE)),
                        **sized(height=60),
                    ),
                    pad=14,
                    gap=8,
                )
            )

    def _sheet(self, tag: int) -> None:
        self.shell.go.sheet(self._referee, tag)

    def undo(self) -> None:
        undo(self.shell, self._referee)
