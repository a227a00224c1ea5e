"""Putting one line of script together from chips. Only words that may come next are offered."""

from functools import partial

from kivy.uix.widget import Widget

from companion.play.blogbots.script_editor import ScriptEditor
from companion.ui.dialogs.keypad import ERASE, ask_number
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import MIDDLE, Act, Box, Key, Text, column, grid, pager, sized
from companion.ui.widgets.theme import px

NUMBERS, PAGE = range(1, 20), 20


class LineScreen(Screen):
    name = ScreenName.SCRIPT_LINE

    def __init__(self, shell: Shell, script: ScriptEditor, number: int, saved: Act) -> None:
        super().__init__(shell)
        self._script, self._number, self._saved = script, number, saved
        self._words, self._page = script.words(number), 0
        self._taken: list[str] = []
        """Words that were rubbed out, which can be put back after a change to an earlier one."""

    def press(self, button: str) -> None:
        if button == "undo" and len(self._words) > 1:
            self._erase()
        else:
            super().press(button)

    def refresh(self) -> None:
        if not self.changed("all", (tuple(self._words), self._page)):
            return
        chips, numbered, whole = self._script.chips(self._words)
        keys = [Key(word, partial(self._add, word), hint) for word, hint in chips[self._page * PAGE :][:PAGE]]
        rows: list[Widget] = [grid(keys, 5 if numbered else 3 if len(keys) < 10 else 4, 54)] if keys else []
        if numbered:
            digits = [Key(str(number), partial(self._add, str(number))) for number in NUMBERS]
            rows.insert(0, grid([*digits, Key("More", self._ask_number)], 10, 54))
        rest = " ".join(self._rest)
        line = Box(
            Text(
                " ".join(self._words) + ("" if whole else " _"),
                theme.TITLE,
                theme.ACCENT,
                wrap=True,
                bold=True,
                **MIDDLE,
            ),
            Key(ERASE, self._erase if len(self._words) > 1 else None, **sized(80, 56), **MIDDLE),
            fill=theme.CARD,
            padding=[px(12), 0, px(6), 0],
            **sized(height=68),
        )
        header = self.header(
            f"Line {self._number + 1}",
            *pager(self._page, len(chips), PAGE, partial(setattr, self, "_page")),
            Key("Done", self._save if whole else None, look="main", **sized(130)),
        )
        put_back = [Key("Put back the rest", self._put_back, rest)] if rest and len(keys) < 16 else []
        self.show(header, line, column(*rows, Widget(), *put_back))

    @property
    def _rest(self) -> list[str]:
        """What was rubbed out, if it would make the line whole."""
        return self._taken if self._taken and self._script.is_whole([*self._words, *self._taken]) else []

    def _put_back(self) -> None:
        self._words, self._taken = [*self._words, *self._rest], []

    def _add(self, word: str) -> None:
        self._words, self._taken, self._page = [*self._words, word], self._taken[1:], 0

    def _erase(self) -> None:
        self._words, self._taken, self._page = self._words[:-1], [self._words[-1], *self._taken], 0

    def _ask_number(self) -> None:
        ask_number(self.shell, "A number", "", lambda typed: self._add(self._script.number(typed)))

    def _save(self) -> None:
        self._script.put(self._number, self._words)
        self._saved()
        self.shell.back()
