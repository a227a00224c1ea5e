"""Putting one line of script together from chips. Only words that may come next are offered."""

from functools import partial

from kivy.uix.widget import Widget

from companion.play.blogbots.script_editor import ScriptEditor
from companion.ui.dialogs.keypad import ERASE, ask_number
from companion.ui.navigation import ScreenName
from companion.ui.parts.workshop import lesson_tip
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import MIDDLE, Act, Box, Key, Text, column, grid, page_of, pager, sized
from companion.ui.widgets.theme import px

NUMBERS = range(1, 20)
PAGE = 20


class LineScreen(Screen):
    """Shows a line of script so far, over the words that may come next."""

    name = ScreenName.SCRIPT_LINE

    def __init__(self, shell: Shell, script: ScriptEditor, number: int, saved: Act) -> None:
        super().__init__(shell)
        self._script = script
        self._number = number
        self._saved = saved
        self._words = script.words(number)
        self._erased: list[str] = []
        """Words that were rubbed out, which can be put back after a change to an earlier one."""

    def undo(self) -> None:
        if len(self._words) > 1:
            self._erase()
        else:
            self.shell.back()

    def refresh(self) -> None:
        if not self.changed("all", (tuple(self._words), self.page)):
            return
        chips, numbered, whole = self._script.chips(self._words)
        lesson = self._script.visit.lesson
        wanted = lesson.word_after(self._words) if lesson else ""

        def chip(word: str, hint: str = "") -> Key:
            return Key(word, partial(self._add, word), hint, "main" if word == wanted else "plain")

        keys = [chip(word, hint) for word, hint in page_of(chips, self.page, PAGE)]
        rows: list[Widget] = []
        across = 3 if len(keys) < 10 else 4
        if numbered:
            digits = [chip(str(number)) for number in NUMBERS]
            rows.append(grid([*digits, Key("More", self._ask_number)], 10, 54))
            across = 5
        if keys:
            rows.append(grid(keys, across, 54))
        rest = " ".join(self._rest)
        so_far = " ".join(self._words) + ("" if whole else " _")
        line = Box(
            Text(so_far, theme.TITLE, theme.ACCENT, wrap=True, bold=True, **MIDDLE),
            Key(ERASE, self._erase if len(self._words) > 1 else None, **sized(80, 56), **MIDDLE),
            fill=theme.CARD,
            padding=[px(12), 0, px(6), 0],
            **sized(height=68),
        )
        header = self.header(
            f"Line {self._number + 1}",
            *pager(self.page, len(chips), PAGE, self.turn_to),
            Key("Done", self._save if whole else None, look="main", **sized(130)),
        )
        put_back = [Key("Put back the rest", self._put_back, rest)] if rest and len(keys) < 16 else []
        tip = lesson_tip(self._script.visit, "line") if len(keys) < 10 else []
        self.show(header, line, column(*rows, Widget(), *put_back, *tip))

    @property
    def _rest(self) -> list[str]:
        """What was rubbed out, if it would make the line whole."""
        return self._erased if self._erased and self._script.is_whole([*self._words, *self._erased]) else []

    def _put_back(self) -> None:
        self._words = [*self._words, *self._rest]
        self._erased = []

    def _add(self, word: str) -> None:
        self._words = [*self._words, word]
        self._erased = self._erased[1:]
        self.page = 0

    def _erase(self) -> None:
        self._erased = [self._words[-1], *self._erased]
        self._words = self._words[:-1]
        self.page = 0

    def _ask_number(self) -> None:
        ask_number(self.shell, "A number", "", lambda typed: self._add(self._script.number(typed)))

    def _save(self) -> None:
        self._script.put(self._number, self._words)
        self._saved()
        self.shell.back()
