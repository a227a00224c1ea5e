"""The table's standings, and each player's record."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.core.game import Game
from companion.play.seat_symbols import symbol_of
from companion.play.userdata.players import PlayerList, Standing, Tally
from companion.ui.dialogs.keyboard import ask_text
from companion.ui.dialogs.lists import scrolling
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    Box,
    Key,
    Text,
    chosen_if,
    column,
    key_row,
    main_button,
    page_of,
    pager,
    seat_badge,
    sized,
)

PAGE = 6
NOBODY = (
    "Add the people who play here, or tap a seat's name as you set up a game. "
    "Each keeps their colour, dice and designs, and has a record across all the games."
)


def _record(tally: Tally) -> str:
    return f"Won {tally.won}, lost {tally.lost}" + (f", drew {tally.drawn}" if tally.drawn else "")


class PlayersScreen(Screen):
    """Lists the players by their wins, beside the record of the selected one."""

    name = ScreenName.PLAYERS

    def __init__(self, shell: Shell, players: PlayerList, games: Mapping[str, Game[Any]]) -> None:
        super().__init__(shell)
        self._players = players
        self._games = games
        self._select("")

    def _select(self, name: str, page: int | None = None) -> None:
        standings = self._players.standings()
        header = self.header("Players", Key("Add a player", self._add, **sized(150)))
        if not standings:
            self.show(header, column(Text(NOBODY, theme.TITLE, wrap=True), Widget(), fill=theme.CARD, pad=18))
            return
        chosen = next((each for each in standings if each.player.name == name), standings[0])
        page = standings.index(chosen) // PAGE if page is None else page
        rows = [self._row(each, each is chosen) for each in page_of(standings, page, PAGE)]
        turns = key_row(*pager(page, len(standings), PAGE, partial(self._select, chosen.player.name)))
        self.show(header, Box(column(*rows, Widget(), turns, gap=4, **sized(320)), self._details(chosen)))

    def _row(self, standing: Standing, is_chosen: bool) -> Box:
        player = standing.player
        key = Key(
            player.name, partial(self._select, player.name), _record(standing.overall), chosen_if(is_chosen)
        )
        badge = seat_badge(symbol_of(player.colour), player.colour) if player.colour else Widget(**sized(26))
        return Box(badge, key, gap=4, **sized(height=54))

    def _details(self, standing: Standing) -> Box:
        name = standing.player.name
        titles = {key: self._games[key].title if key in self._games else key for key in standing.by_game}
        tables = {
            "Head to head": standing.against,
            "By game": {titles[key]: tally for key, tally in standing.by_game.items()},
        }
        lines: list[Widget] = []
        for heading, tallies in tables.items():
            lines += (
                [Text(heading, theme.BODY, theme.ACCENT, bold=True, **sized(height=28))] if tallies else []
            )
            lines += [
                Box(
                    Text(label, theme.BODY),
                    Text(_record(tally), theme.BODY, halign="right"),
                    **sized(height=24),
                )
                for label, tally in sorted(tallies.items(), key=lambda pair: -pair[1].played)
            ]
        body = scrolling(*lines) if lines else Text("No finished game yet.", theme.BODY, theme.MUTED)
        keys = key_row(
            Key("Rename", partial(self._rename, name)), Key("Remove", partial(self._confirm_removal, name))
        )
        return column(
            Text(name, theme.LARGE, bold=True, **sized(height=38)), body, keys, fill=theme.CARD, pad=12
        )

    def _add(self) -> None:
        ask_text(
            self.shell, "The player's name", "", lambda typed: self._select(self._players.add(typed).name)
        )

    def _rename(self, name: str) -> None:
        ask_text(
            self.shell,
            "The player's name",
            name,
            lambda typed: self._select(self._players.rename(name, typed)),
        )

    def _confirm_removal(self, name: str) -> None:
        def remove() -> None:
            self._players.remove(name)
            self._select("")

        advice = Text(
            "Their games stay in History. Adding the name again brings their record back.", wrap=True
        )
        keep = main_button("Keep them", self.shell.dismiss)
        self.shell.open(f"Remove {name}?", advice, Key("Remove them", self.shell.then(remove)), keep)
