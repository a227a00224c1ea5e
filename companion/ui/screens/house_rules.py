"""The house rules: changed before a game, and only read during one."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.core.designs import Figure, Figures, Panel
from companion.core.game import Game
from companion.core.ground import BoutArena
from companion.play.userdata.roster import Roster
from companion.store.games import GameStore
from companion.ui.navigation import ScreenName
from companion.ui.parts.dials import DialScreen, footnote
from companion.ui.shell import Shell
from companion.ui.widgets.controls import Box, Key, Text, sized


class HouseScreen(DialScreen):
    """The dials of a game's house rules. Given the figures `in_play`, it only shows them."""

    name = ScreenName.HOUSE_RULES

    def __init__(
        self, shell: Shell, game: Game[Any], store: GameStore, in_play: Figures | None = None
    ) -> None:
        super().__init__(shell)
        self._game = game
        self._roster = Roster(store, game)
        self._standard = game.house.figures()
        self.read_only = in_play is not None
        self._figures = dict(in_play or self._standard | self._roster.house)

    def panels(self) -> Sequence[Panel]:
        return self._game.house.panels

    def figures(self) -> Figures:
        return self._figures

    def keep(self, figures: Figures) -> None:
        """Stores changed figures for later games."""
        self._roster.set_house(figures)

    @property
    def note(self) -> str:
        if isinstance(self._game.ground, BoutArena):
            return "New games use these."
        return "These numbers are ours, not the designer's. New games use them."

    def _keep(self, figures: Figures) -> None:
        self.keep(figures)
        self._figures = dict(figures)

    def change(self, key: str, value: Figure) -> None:
        self._keep(self._figures | {key: value})

    def bar(self, tabs: Sequence[Widget]) -> Box:
        keys = list(tabs)
        if not self.read_only:
            reset = partial(self._keep, self._standard) if self._figures != self._standard else None
            keys.append(Key("Reset all", reset, **sized(120)))
        return self.header(f"{self._game.title}: house rules", *keys, self.done_key())

    def footer(self) -> Text:
        if self.read_only:
            return footnote("A game keeps the numbers that it began with.")
        changed = sum(self._figures[key] != value for key, value in self._standard.items())
        return footnote(f"{self.note} {changed or 'None'} changed.")
