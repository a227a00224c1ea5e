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
from companion.ui.widgets.controls import Box, Key, Text, chosen_if, column, key_row, page_of, pager, sized

PAGE = 6


class RulesScreen(Screen):
    """Lists a game's rules beside the text of the selected one."""

    name = ScreenName.RULES

    def __init__(self, shell: Shell, game: Game[Any], at: Why | None = None) -> None:
        """Opens at the rule `at`. One of the table's own, such as that on ghosts, is added at the end."""
        super().__init__(shell)
        self._game = game
        self._rules = list(game.rules)
        titles = [rule.title for rule in self._rules]
        if at is None:
            self._open(0)
        elif at.title in titles:
            self._open(titles.index(at.title))
        else:
            self._rules.append(at)
            self._open(len(titles))

    def _open(self, index: int, page: int | None = None) -> None:
        self.rule = self._rules[index]
        page = index // PAGE if page is None else page
        keys = [
            Key(rule.title, partial(self._open, n), look=chosen_if(n == index), **sized(height=54))
            for n, rule in enumerate(page_of(self._rules, page, PAGE), page * PAGE)
        ]
        turns = key_row(*pager(page, len(self._rules), PAGE, partial(self._open, index)))
        text = column(
            Text(self.rule.title, theme.LARGE, bold=True, wrap=True),
            scrolling(Text(self.rule.rule, theme.TITLE, wrap=True, line_height=1.1)),
            Text(self._game.credit, tint=theme.MUTED, wrap=True),
            fill=theme.CARD,
            pad=14,
            gap=10,
        )
        contents = column(*keys, Widget(), turns, **sized(260))
        self.show(self.header(f"{self._game.title}: rules", self.done_key()), Box(contents, text))
