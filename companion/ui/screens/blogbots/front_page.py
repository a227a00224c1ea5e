"""The league's front page."""

from functools import partial

from kivy.uix.widget import Widget

from companion.play.blogbots.front_page import LeagueFrontPage, Standing
from companion.play.menu_item import MenuItem
from companion.play.seat_symbols import symbol_of
from companion.play.station.camera_choice import CameraChoice
from companion.play.station.open_game import OpenGame
from companion.ui.dialogs.keyboard import ask_text
from companion.ui.dialogs.lists import offer, pick_from, scrolling
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    MIDDLE,
    Box,
    Key,
    Look,
    Tappable,
    Text,
    beside,
    column,
    key_row,
    main_button,
    page_of,
    pager,
    seat_badge,
    sized,
)
from companion.ui.widgets.theme import px

PAGE = 6
MOST_RESULTS = 60
PUZZLES = "Beat a bot on a budget"


class LeagueScreen(Screen):
    """Shows the standings beside what happens next in the league."""

    name = ScreenName.LEAGUE

    def __init__(
        self, shell: Shell, front_page: LeagueFrontPage, camera: CameraChoice, game: OpenGame
    ) -> None:
        super().__init__(shell)
        self._front_page = front_page
        self.open_league = front_page.open_league
        self._camera = camera
        self._open_game = game
        self._returned = True

    def arrive(self) -> None:
        self._returned = True

    def refresh(self) -> None:
        if self._returned:
            self._returned = False
            self.shell.attempt(self.open_league.settle)
        league = self.open_league.league
        if self.changed("all", (self.open_league.revision, league.name, self.page)):
            header = self.header(
                f"{league.name}, week {league.week}",
                Key("Phones", self.shell.go.share, **sized(90)),
                Key("Results", self._results if league.outcomes else None, **sized(100)),
                Key("Rules", partial(self.shell.go.league_rules, self._front_page), **sized(90)),
                Key("More", self._more, **sized(90)),
            )
            self.show(header, beside(self._table(), self._news()))

    def _table(self) -> Box:
        rows = self._front_page.standings
        self.page = page = min(self.page, max(len(rows) - 1, 0) // PAGE)
        bottom = [
            Key("+ Operator", self._join, size_hint_x=2),
            Key("+ Computer", self._add_computer, size_hint_x=2),
        ]
        bottom += pager(page, len(rows), PAGE, self.turn_to)
        cards = map(self._row, page_of(rows, page, PAGE))
        return column(*cards, Widget(), key_row(*bottom), gap=4)

    def _row(self, row: Standing) -> Box:
        words = column(Text(row.title, theme.BODY, bold=True), Text(row.detail, tint=theme.MUTED), gap=0)
        visit = partial(self._workshop, row.name)
        colour = seat_badge(symbol_of(row.colour), row.colour, 22)
        card = Tappable(visit, colour, words, fill=theme.CARD, padding=[px(8), px(4), 0, px(4)])
        look: Look = "good" if row.readiness in ("Ready", "Set") else "plain"
        state = Key(row.readiness, visit, look=look, **sized(98, 56), **MIDDLE)
        return Box(card, state, gap=4, **sized(height=56))

    def _news(self) -> Box:
        front_page = self._front_page
        league = self.open_league.league
        title, lines = front_page.news
        if league.fixture and league.fixture.game_id is not None:
            keys = []
            main = main_button("Back to the bout", self._bout)
        elif league.fixture:
            arena = Key("The arena", partial(self.shell.go.arena, self.open_league))
            keys = [arena, Key("No bout", partial(offer, self.shell, title, front_page.ways_out))]
            main = main_button("Start the bout", self._bout)
        elif len(league.operators) < 2:
            keys = [Key("Watch a quick bout", self._quick_bout)]
            main = main_button("Add an Operator", self._join)
        else:
            keys = [Key(front_page.week_end.label, self._end_week)]
            main = main_button(front_page.pairing.label, front_page.pairing.act)
            if front_page.exhibitions:
                keys.append(
                    Key("Exhibition", partial(offer, self.shell, "An exhibition", front_page.exhibitions))
                )
        awaited = front_page.waiting_for
        if awaited and len(league.operators) > 1:
            detail = "Last changes, and lock in" if league.fixture else "To the workshop"
            main = main_button(awaited, partial(self._workshop, awaited), detail)
        words = scrolling(
            Text(title, theme.TITLE, bold=True, wrap=True),
            *(Text(line, tint=theme.MUTED, wrap=True) for line in lines),
        )
        puzzles = [] if league.fixture else [Key("Puzzles", self.shell.go.puzzles, PUZZLES)]
        return column(words, *puzzles, key_row(*keys), main)

    def _join(self) -> None:
        front_page = self._front_page
        ask = partial(ask_text, self.shell, "The Operator's name", "")
        items = [
            MenuItem("A new player", partial(ask, front_page.join), "Type a name"),
            MenuItem("Guest", partial(ask, front_page.join_as_guest), "Not in the table's standings"),
            *(MenuItem(name, partial(front_page.join, name)) for name in front_page.absent_players),
        ]
        pick_from(self.shell, "Who joins the league?", items)

    def _add_computer(self) -> None:
        pick_from(self.shell, "How good a computer?", self._front_page.computers, across=1)

    def _workshop(self, name: str) -> None:
        self.shell.go.workshop(self._front_page, name)

    def _end_week(self) -> None:
        end = self._front_page.week_end
        advice = Text("Every Operator gets the week's income.", wrap=True)
        self.shell.open(f"{end.label}?", advice, main_button(end.label, self.shell.then(end.act)))

    def _bout(self) -> None:
        self._open_game.resume(self.open_league.bout(self._camera.tracking))
        self.shell.go.game()

    def _quick_bout(self) -> None:
        self.shell.go.new_game(self.open_league.game)

    def _results(self) -> None:
        lines = []
        for outcome in reversed(self.open_league.league.outcomes[-MOST_RESULTS:]):
            lines.append(Text(outcome.text, theme.BODY, bold=True, wrap=True))
            lines.append(
                Text(f"Week {outcome.week}. {' '.join(outcome.details)}", tint=theme.MUTED, wrap=True)
            )
        self.shell.open("Results", scrolling(*lines, **sized(height=340)), width=660)

    def _more(self) -> None:
        open_league = self.open_league
        name = open_league.league.name
        rename = partial(ask_text, self.shell, "The league's name", name, self._front_page.rename)
        items = [
            MenuItem("Quick bout", self._quick_bout, "Roster designs, outside the league"),
            MenuItem("Puzzles", self.shell.go.puzzles, PUZZLES),
            MenuItem("Rename the league", rename, name),
            MenuItem("New league", open_league.start_afresh, "This one is kept"),
            MenuItem("Delete the league", self._ask_to_delete, "Its bouts stay in History"),
        ]
        for stored in open_league.stored:
            items.append(MenuItem(stored.name, partial(self._open, stored.id), "Open this league"))
        pick_from(self.shell, "BlogBots", items)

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
