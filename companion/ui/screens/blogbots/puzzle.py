"""A puzzle's front page."""

from functools import partial

from companion.play.blogbots.open_puzzle import OpenPuzzle
from companion.play.blogbots.script_editor import ScriptEditor
from companion.play.blogbots.workshop_visit import WorkshopVisit
from companion.ui.dialogs.lists import scrolling
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.table.stage_view import StageView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, main_button, sized


class PuzzleScreen(Screen):
    """Shows the task, the arena, and the rival with its whole script."""

    name = ScreenName.PUZZLE

    def __init__(self, shell: Shell, puzzle: OpenPuzzle, files: FileDialogs, far_side: bool) -> None:
        super().__init__(shell)
        self._puzzle = puzzle
        self._files = files
        self._view = StageView(turned=far_side)

    def refresh(self) -> None:
        puzzle = self._puzzle
        if not self.changed("all", puzzle.revision):
            return
        self._view.show(puzzle.stage)
        name = puzzle.scenario.name
        export = partial(self._files.save_now, name, ".toml", puzzle.export)
        hint = Key("Hint", self._hint if puzzle.puzzle.hint else None, **sized(90))
        solved = (
            [Text(puzzle.record, tint=theme.TONES["legal"], bold=True, wrap=True)] if puzzle.record else []
        )
        task = scrolling(
            *solved,
            Text(puzzle.task, tint=theme.ACCENT, wrap=True),
            Text(puzzle.scenario.story, tint=theme.MUTED, wrap=True),
        )
        rival = puzzle.rival
        lines = (f"{number}. {line}" for number, line in enumerate(rival.script, 1))
        about = scrolling(
            Text(rival.name, bold=True, wrap=True),
            Text(puzzle.rival_parts, tint=theme.MUTED, wrap=True),
            Text("\n".join(lines), wrap=True),
        )
        keys = Box(
            Key("Script", partial(self.shell.go.script, self._visit()), **sized(180, 56)),
            Key("Try it", partial(self.shell.go.test_bench, ScriptEditor(self._visit())), **sized(180, 56)),
            main_button("To the workshop", partial(self.shell.go.own_workshop, puzzle), **sized(height=56)),
            **sized(height=56),
        )
        self.show(
            self.header(name, hint, Key("Export", export, **sized(100))),
            self._view,
            Box(Box(task, fill=theme.CARD, pad=8), Box(about, fill=theme.CARD, pad=8)),
            keys,
        )

    def _visit(self) -> WorkshopVisit:
        return WorkshopVisit(self._puzzle, self._puzzle.operator)

    def _hint(self) -> None:
        words = Text(self._puzzle.puzzle.hint, theme.BODY, wrap=True)
        self.shell.open("A hint", words, main_button("Done", self.shell.dismiss), width=620)
