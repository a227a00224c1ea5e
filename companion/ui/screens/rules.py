"""A game's rules reference."""

from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.core.game import Game
from companion.core.rulings import Why
from companion.ui.dialogs.lists import scrolling
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, column, pager, sized

PAGE = 6


class RulesScreen(Screen):
    name = ScreenName.RULES

    def __init__(self, shell: Shell, game: Game[Any], at: Why | None = None) -> None:
        """A rule of the table's own, such as the one on ghosts, is added at the end."""
        super().__init__(shell)
        self._game, self._rules = game, list(game.rules)
        if at and at.title not in (rule.title for rule in self._rules):
            self._rules.append(at)
        self._open(next((n for n, rule in enumerate(self._rules) if at and rule.title == at.title), 0))

    def _open(self, index: int, page: int | None = None) -> None:
        self.rule, page = self._rules[index], index // PAGE if page is None else page
        keys = [
            Key(
                rule.title,
                partial(self._open, n),
                look="chosen" if n == index else "plain",
                **sized(height=54),
            )
            for n, rule in list(enumerate(self._rules))[page * PAGE :][:PAGE]
        ]
        turns = Box(
            *pager(page, len(self._rules), PAGE, partial(self._open, index)), **sized(height=theme.TARGET)
        )
        text = column(
            Text(self.rule.title, theme.LARGE, bold=True, wrap=True),
            scrolling(Text(self.rule.rule, theme.TITLE, wrap=True, line_height=1.1)),
            Text(self._game.credit, tint=theme.MUTED, wrap=True),
            fill=theme.CARD,
            pad=14,
            gap=10,
        )
        done = Key("Done", self.shell.back, look="main", **sized(110))
        self.show(
            self.header(f"{self._game.title}: rules", done),
            Box(column(*keys, Widget(), turns, **sized(260)), text),
        )
