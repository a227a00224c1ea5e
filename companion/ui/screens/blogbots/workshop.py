"""An Operator's bot, part by part."""

from functools import partial

from kivy.uix.widget import Widget

from companion.play.blogbots.front_page import LeagueFrontPage
from companion.play.blogbots.workshop_visit import Row, WorkshopVisit
from companion.play.menu_item import MenuItem
from companion.ui.dialogs.keyboard import ask_text
from companion.ui.dialogs.keypad import ask_number
from companion.ui.dialogs.lists import offer, pick_from
from companion.ui.navigation import ScreenName
from companion.ui.parts.workshop import meters, undo_key, undo_or_leave
from companion.ui.shell import Screen, Shell, beside
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    MIDDLE,
    Box,
    Key,
    Tappable,
    Text,
    column,
    grid,
    main_button,
    pager,
    sized,
)
from companion.ui.widgets.gauge import Gauge, health
from companion.ui.widgets.theme import px

PAGE = 6


class WorkshopScreen(Screen):
    name = ScreenName.WORKSHOP
    undoes = True

    def __init__(self, shell: Shell, front_page: LeagueFrontPage, name: str) -> None:
        super().__init__(shell)
        self._front_page, self.visit = front_page, WorkshopVisit(front_page.open_league, name)
        self._in_bin, self._page = False, 0

    def undo(self) -> None:
        undo_or_leave(self.shell, self.visit)

    def refresh(self) -> None:
        visit = self.visit
        if self.changed("all", (visit.open_league.revision, self._in_bin, self._page)):
            header = self.header(
                visit.me.bot,
                Text(visit.purse, theme.TITLE, theme.ACCENT, bold=True, halign="right", **sized(110)),
                Key("Script", self._script, **sized(100)),
                Key("More", self._more, **sized(90)),
                undo_key(self.shell, visit),
            )
            self.show(header, beside(self._parts(), self._figures()))

    def _parts(self) -> Box:
        visit, spare = self.visit, self._in_bin
        rows = visit.spares if spare else visit.fitted
        self._page = page = min(self._page, max(len(rows) - 1, 0) // PAGE)
        cards = [self._card(row, place) for place, row in enumerate(rows)][page * PAGE :][:PAGE]
        tabs = [
            Key(
                label,
                partial(setattr, self, "_in_bin", to),
                look="chosen" if to == spare else "plain",
                size_hint_x=2,
            )
            for label, to in (("Fitted", False), (f"Bin: {len(visit.spares)}", True))
        ]
        turns = pager(page, len(rows), PAGE, partial(setattr, self, "_page"))
        rest = Widget() if rows else Text("The spare parts bin is empty.", tint=theme.MUTED, halign="center")
        return column(*cards, rest, Box(*tabs, *turns, **sized(height=theme.TARGET)), gap=4)

    def _card(self, row: Row, place: int) -> Tappable:
        words = column(Text(row.label, theme.BODY, bold=True), Text(row.detail, tint=theme.MUTED), gap=0)
        gauge = Gauge(**sized(100, 26), **MIDDLE).set(
            "", str(row.condition), row.condition / 100, health(row.condition)
        )
        return Tappable(
            partial(self._part, row, place),
            words,
            gauge,
            fill=theme.CARD,
            padding=[px(8), px(4)],
            **sized(height=56),
        )

    def _part(self, row: Row, place: int) -> None:
        visit, spare = self.visit, self._in_bin

        def correct(to: float) -> None:
            visit.do(lambda shop: shop.set_condition(place, round(to), spare))

        choices = visit.spare_choices(place) if spare else visit.fitted_choices(place)
        choices.append(
            MenuItem(
                "Set its condition",
                partial(ask_number, self.shell, "Condition", "", correct),
                "A free correction",
            )
        )
        keys = [Key(choice.label, self.shell.then(choice.act), choice.detail) for choice in choices]
        self.shell.open(row.label, Text(row.about, tint=theme.MUTED, wrap=True), grid(keys, 2, 56), width=620)

    def _figures(self) -> Box:
        visit, shell = self.visit, self.shell
        warning, advance = visit.warning(), self._front_page.advance(visit.me.name)
        mends = [_key("Tune up", visit.tune_up), _key("Repair all", visit.repair_all)]
        shops = [
            Key("Buy parts", partial(shell.go.shop, visit)),
            Key("Build a design", partial(offer, shell, "Build a design", visit.builds)),
        ]

        def move_on() -> None:
            assert advance
            stays = visit.me.readiness == "Ready"
            advance.act()
            if not stays:
                shell.back()

        return column(
            *meters(visit.meters()),
            Text(warning or visit.margin, tint=theme.TONES["close"] if warning else theme.MUTED, wrap=True),
            Widget(),
            grid([*mends, *shops], 2, 54),
            main_button(advance.label, move_on)
            if advance
            else main_button("Done", shell.back, "It is locked in"),
        )

    def _script(self) -> None:
        self.shell.cover(self.visit.me.name, partial(self.shell.go.script, self.visit))

    def _more(self) -> None:
        visit, shell, me = self.visit, self.shell, self.visit.me

        def name_bot(typed: str) -> None:
            visit.do(lambda shop: shop.name_bot(typed))

        def rename(typed: str) -> None:
            visit.change(lambda league: league.rename(me.name, typed))

        def set_money(to: float) -> None:
            visit.do(lambda shop: shop.set_money(round(to)))

        pick_from(
            shell,
            me.name,
            [
                ("Name the bot", me.bot, partial(ask_text, shell, "The bot's name", me.bot, name_bot)),
                (
                    "Rename the Operator",
                    me.name,
                    partial(ask_text, shell, "The Operator's name", me.name, rename),
                ),
                ("Set the money", "A correction", partial(ask_number, shell, "Money", "", set_money)),
                *((choice.label, choice.detail, choice.act) for choice in visit.sponsor),
                ("Leave the league", "With the bot and its money", self._ask_to_leave),
            ],
        )

    def _ask_to_leave(self) -> None:
        name = self.visit.me.name

        def leave() -> None:
            self.visit.open_league.change(lambda league: league.leave(name))
            self.shell.home(ScreenName.LEAGUE)

        advice = Text("The bot, its script and its record are lost.", wrap=True)
        self.shell.open(
            f"{name} leaves?", advice, Key("Leave for good", leave), main_button("Stay", self.shell.dismiss)
        )


def _key(label: str, choice: MenuItem | None) -> Key:
    return Key(label, choice.act, choice.detail) if choice else Key(label, None)
