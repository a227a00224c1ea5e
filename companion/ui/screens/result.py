"""The end of a game."""

import math
from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.core.game import Series, Setup
from companion.core.ground import RaceTrack
from companion.core.table import Course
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
STANDINGS_A_COLUMN = 4


def _standings(series: Series) -> Widget:
    """A series' title over its standings, which take two columns if they are long."""
    lines = series.standings
    columns = (
        stack(
            *(Text(line, theme.BODY, halign="center", **sized(height=24)) for line in part),
            gap=2,
            pos_hint={"top": 1},
        )
        for part in (
            lines[first : first + STANDINGS_A_COLUMN] for first in range(0, len(lines), STANDINGS_A_COLUMN)
        )
    )
    title = Text(series.title, theme.TITLE, theme.ACCENT, bold=True, halign="center", **sized(height=30))
    return stack(title, Box(*columns, **sized(height=26 * min(len(lines), STANDINGS_A_COLUMN))), gap=2)


class ResultScreen(Screen):
    """Shows who won, and the last rulings or else the standings of a series."""

    name = ScreenName.RESULT
    undoes = True

    def __init__(
        self,
        shell: Shell,
        referee: Referee,
        game_id: int,
        files: FileDialogs,
        follow_with: Callable[[Setup], None],
    ) -> None:
        super().__init__(shell)
        self._follow_with = follow_with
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
        match = self._referee.match
        series = match.game.series(match.setup, match.state)
        said = [fitted(note.text, NOTE_CHARACTERS) for note in now.notes[-LAST_NOTES:]]
        story = stack(*(Text(line, halign="center", **sized(height=20)) for line in said), gap=2)
        crowd = math.ceil(0.66 * len(pieces))
        chips = [PlayerChip(piece, piece.seat in result.winners, crowd, self._sheet) for piece in pieces]
        high = sized(height=60)
        finish = partial(self.shell.home, ScreenName.LEAGUE)
        keys = [
            Key("Undo", partial(offer_undo, self.shell, self._referee) if now.undo else None, **high),
            Key("Replay", self.shell.go.replay_of_open_game, **high),
            Key("Battle report", self._save_report, **high),
        ]
        if series:
            go_on = main_button(series.next_label, partial(self._go_on, series.next_setup))
            keys += [Key("Finish", finish, "" if series.is_over else "Continue later", **high), go_on]
        elif any(each.name is ScreenName.LEAGUE for each in self.shell.screens):
            keys.append(main_button("Finish", finish))  # The league pairs its own bouts.
        else:
            keys += [
                Key("Rematch", partial(self._follow_with, match.setup), **high),
                main_button("Finish", finish),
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
            _standings(series) if series else story,
            Widget(),
            Text("Tap a player for the final sheet.", tint=theme.MUTED, halign="center", **sized(height=22)),
            Box(*chips, **sized(height=56)),
            Box(*keys, **sized(height=60)),
        ]
        self.show(column(*rows, pad=8, gap=4))

    def _go_on(self, setup: Setup) -> None:
        """A race's next course is shown first, so that it can be laid out, printed or changed for another."""
        ground = self._referee.match.game.ground
        if not isinstance(ground, RaceTrack):
            self._follow_with(setup)
            return
        table = setup.table

        def start(course: Course) -> None:
            self._follow_with(setup.model_copy(update={"table": table.with_course(course)}))

        courses = sorted(
            ground.courses, key=lambda each: each.stretched(each.area, table.area).gates != table.gates
        )
        self.shell.go.course(table, courses, start)
        self.shell.notify(f"Next is the {courses[0].name}. Clear the last race away, and lay it out.")

    def _sheet(self, tag: int) -> None:
        self.shell.go.sheet(self._referee, tag)

    def undo(self) -> None:
        undo(self.shell, self._referee)
