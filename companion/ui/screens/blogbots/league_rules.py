"""A league's own house rules."""

from companion.core.designs import Figures
from companion.play.blogbots.front_page import LeagueFrontPage
from companion.store.games import GameStore
from companion.ui.screens.house_rules import HouseScreen
from companion.ui.shell import Shell


class LeagueRulesScreen(HouseScreen):
    """The house rules screen, keeping its changes in the league."""

    def __init__(self, shell: Shell, front_page: LeagueFrontPage, store: GameStore) -> None:
        super().__init__(shell, front_page.open_league.game, store)
        self._front_page = front_page
        self._figures = self._standard | front_page.open_league.league.rules

    def keep(self, figures: Figures) -> None:
        self._front_page.set_rules(figures)

    @property
    def note(self) -> str:
        return "They hold for this league's later bouts."
