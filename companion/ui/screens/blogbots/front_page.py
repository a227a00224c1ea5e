"""The league's front page."""

from collections.abc import Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.core.designs import Figures
from companion.play.blogbots.front_page import LeagueFrontPage, Standing
from companion.play.blogbots.open_league import OpenLeague
from companion.ui.dialogs.keyboard import ask_text
from companion.ui.dialogs.lists import Item, offer, pick_from, scrolling
from companion.ui.screens.blogbots.arena import ArenaScreen
from companion.ui.screens.blogbots.workshop import WorkshopScreen
from companion.ui.screens.game_screen import game_screen
from companion.ui.screens.house_rules import HouseScreen
from companion.ui.screens.new_game import NewGameScreen
from companion.ui.shell import Screen, Shell, beside
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    MIDDLE,
    Box,
    Key,
    Tappable,
    Text,
    column,
    main_button,
    pager,
    sized,
    swatch,
)
from companion.ui.widgets.theme import px

PAGE = 6


class LeagueRulesScreen(HouseScreen):
    def __init__(self, shell: Shell, front_page: LeagueFrontPage) -> None:
        super().__init__(shell, front_page.open_league.game)
        self._front_page, self._figures = front_page, self._standard | front_page.open_league.league.rules

    def keep(self, figures: Figures) -> None:
        self._front_page.set_rules(figures)

    @property
    def note(self) -> str:
        return "They hold for this league's later bouts."


class LeagueScreen(Screen):
    name = "league"

    def __init__(self, shell: Shell, open_league: OpenLeague) -> None:
        super().__init__(shell)
        self.open_league, self._front_page, self._page = (
            open_league,
            LeagueFrontPage(open_league, self.station.luck),
            0,
        )
        self._returned = True
        self.bind(parent=lambda *_: setattr(self, "_returned", True))

    def refresh(self) -> None:
        if self._returned:
            self._returned = False
            self.station.attempt(self.open_league.settle)
        league = self.open_league.league
        if self.changed("all", (self.open_league.revision, league.name, self._page)):
            keys = (
                Key("Results", self._results if league.outcomes else None, **sized(100)),
                Key(
                    "Rules",
                    lambda: self.shell.push(LeagueRulesScreen(self.shell, self._front_page)),
                    **sized(90),
                ),
                Key("More", self._more, **sized(90)),
            )
            self.show(
                self.header(f"{league.name}, week {league.week}", *keys), beside(self._table(), self._news())
            )

    def _table(self) -> Box:
        rows = self._front_page.standings
        self._page = page = min(self._page, max(len(rows) - 1, 0) // PAGE)
        bottom = [
            Key("+ Operator", self._join, size_hint_x=2),
            Key("+ Computer", self._front_page.add_computer, size_hint_x=2),
        ]
        bottom += pager(page, len(rows), PAGE, partial(setattr, self, "_page"))
        cards = map(self._row, rows[page * PAGE :][:PAGE])
        return column(*cards, Widget(), Box(*bottom, **sized(height=theme.TARGET)), gap=4)

    def _row(self, row: Standing) -> Box:
        words = column(Text(row.title, theme.BODY, bold=True), Text(row.detail, tint=theme.MUTED), gap=0)
        card = Tappable(
            partial(self._workshop, row.name),
            swatch(theme.colour(row.colour), 16),
            words,
            fill=theme.CARD,
            padding=[px(8), px(4), 0, px(4)],
        )
        state = Key(
            row.readiness,
            partial(self._workshop, row.name),
            look="good" if row.readiness in ("Ready", "Set") else "plain",
            **sized(98, 56),
            **MIDDLE,
        )
        return Box(card, state, gap=4, **sized(height=56))

    def _news(self) -> Box:
        front_page, fixture = self._front_page, self.open_league.league.fixture
        title, lines = front_page.news
        keys: Sequence[Key]
        if fixture and fixture.game_id is not None:
            keys, main = [], main_button("Back to the bout", self._bout)
        elif fixture:
            arena = Key("The arena", lambda: self.shell.push(ArenaScreen(self.shell, self.open_league)))
            keys = [arena, Key("No bout", partial(offer, self.shell, title, front_page.ways_out))]
            main = main_button("Start the bout", self._bout)
        elif len(self.open_league.league.operators) < 2:
            keys, main = (
                [Key("Watch a quick bout", self._quick_bout)],
                main_button("Add an Operator", self._join),
            )
        else:
            keys, main = (
                [Key(front_page.week_end.label, self._end_week)],
                main_button(front_page.pairing.label, front_page.pairing.act),
            )
            if front_page.exhibitions:
                keys = [
                    *keys,
                    Key("Exhibition", partial(offer, self.shell, "An exhibition", front_page.exhibitions)),
                ]
        if (name := front_page.waiting_for) and len(self.open_league.league.operators) > 1:
            main = main_button(
                name,
                partial(self._workshop, name),
                "Last changes, and lock in" if fixture else "To the workshop",
            )
        words = scrolling(
            Text(title, theme.TITLE, bold=True, wrap=True),
            *(Text(line, tint=theme.MUTED, wrap=True) for line in lines),
        )
        return column(words, Box(*keys, **sized(height=theme.TARGET)), main)

    def _join(self) -> None:
        ask_text(self.shell, "The Operator's name", "", self._front_page.join)

    def _workshop(self, name: str) -> None:
        self.shell.push(WorkshopScreen(self.shell, self._front_page, name))

    def _end_week(self) -> None:
        end = self._front_page.week_end
        advice = Text("Every Operator gets the week's income.", wrap=True)
        self.shell.open(f"{end.label}?", advice, main_button(end.label, self.shell.then(end.act)))

    def _bout(self) -> None:
        self.station.resume(self.open_league.bout(self.station.tracking))
        self.shell.push(game_screen(self.shell))

    def _quick_bout(self) -> None:
        self.shell.push(NewGameScreen(self.shell, self.open_league.game))

    def _results(self) -> None:
        lines = [
            text
            for outcome in self.open_league.league.outcomes[:-61:-1]
            for text in (
                Text(outcome.text, theme.BODY, bold=True, wrap=True),
                Text(f"Week {outcome.week}. {' '.join(outcome.details)}", tint=theme.MUTED, wrap=True),
            )
        ]
        self.shell.open("Results", scrolling(*lines, **sized(height=340)), width=660)

    def _more(self) -> None:
        open_league, shell = self.open_league, self.shell
        rename = partial(
            ask_text, shell, "The league's name", open_league.league.name, self._front_page.rename
        )
        items: list[Item] = [
            ("Quick bout", "Roster designs, outside the league", self._quick_bout),
            ("Rename the league", open_league.league.name, rename),
            ("New league", "This one is kept", open_league.start_afresh),
            ("Delete the league", "Its bouts stay in History", self._ask_to_delete),
            *((each.name, "Open this league", partial(self._open, each.id)) for each in open_league.stored),
        ]
        pick_from(shell, "BlogBots", items)

    def _ask_to_delete(self) -> None:
        advice = Text("Its Operators, bots, scripts and standings are lost.", wrap=True)
        keys = (
            Key("Delete it for good", self.shell.then(self.open_league.delete)),
            main_button("Keep it", self.shell.dismiss),
        )
        self.shell.open(f"Delete {self.open_league.league.name}?", advice, *keys)

    def _open(self, league_id: int) -> None:
        self.open_league.open(league_id)
        self._returned = True
