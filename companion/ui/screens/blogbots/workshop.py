"""An Operator's bot, part by part."""

from functools import partial

from kivy.uix.widget import Widget

from companion.play.blogbots.first_bout import Step
from companion.play.blogbots.front_page import LeagueFrontPage
from companion.play.blogbots.script_editor import ScriptEditor
from companion.play.blogbots.workshop_visit import Row, WorkshopVisit
from companion.play.menu_item import MenuItem
from companion.ui.dialogs.keyboard import ask_text
from companion.ui.dialogs.keypad import ask_number, ask_pin
from companion.ui.dialogs.lists import offer, pick_from
from companion.ui.navigation import ScreenName
from companion.ui.parts.workshop import behind_pin, lesson_tip, meters, undo_key, undo_or_leave
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    MIDDLE,
    Box,
    Key,
    Tappable,
    Text,
    beside,
    chosen_if,
    column,
    grid,
    key_row,
    main_button,
    page_of,
    pager,
    sized,
)
from companion.ui.widgets.gauge import Gauge, health
from companion.ui.widgets.theme import px

PAGE = 6


class WorkshopScreen(Screen):
    """Lists a bot's parts beside its meters and the ways to improve it."""

    name = ScreenName.WORKSHOP
    undoes = True

    def __init__(self, shell: Shell, front_page: LeagueFrontPage, name: str) -> None:
        super().__init__(shell)
        self._front_page = front_page
        self.visit = WorkshopVisit(front_page.open_league, name)
        self._in_bin = False

    def undo(self) -> None:
        undo_or_leave(self.shell, self.visit)

    def refresh(self) -> None:
        visit = self.visit
        if self.changed("all", (visit.open_league.revision, self._in_bin, self.page)):
            header = self.header(
                visit.me.bot,
                Text(visit.purse, theme.TITLE, theme.ACCENT, bold=True, halign="right", **sized(110)),
                Key("Script", self._script, **sized(100)),
                Key("More", self._more, **sized(90)),
                undo_key(self.shell, visit),
            )
            self.show(header, beside(self._parts(), self._figures()))

    def _show_bin(self, in_bin: bool) -> None:
        self._in_bin = in_bin

    def _parts(self) -> Box:
        visit = self.visit
        rows = visit.spares if self._in_bin else visit.fitted
        tip = lesson_tip(visit, "workshop")
        each = PAGE - len(tip)
        self.page = page = min(self.page, max(len(rows) - 1, 0) // each)
        cards = [self._card(row, place) for place, row in enumerate(page_of(rows, page, each), page * each)]
        tabs = [
            Key(label, partial(self._show_bin, in_bin), look=chosen_if(in_bin == self._in_bin), size_hint_x=2)
            for label, in_bin in (("Fitted", False), (f"Bin: {len(visit.spares)}", True))
        ]
        turns = pager(page, len(rows), each, self.turn_to)
        rest = Widget() if rows else Text("The spare parts bin is empty.", tint=theme.MUTED, halign="center")
        return column(*cards, rest, *tip, key_row(*tabs, *turns), gap=4)

    def _card(self, row: Row, place: int) -> Tappable:
        words = column(Text(row.label, theme.BODY, bold=True), Text(row.detail, tint=theme.MUTED), gap=0)
        gauge = Gauge(**sized(100, 26), **MIDDLE)
        gauge.set("", str(row.condition), row.condition / 100, health(row.condition))
        act = partial(self._offer_for_part, row, place)
        return Tappable(act, words, gauge, fill=theme.CARD, padding=[px(8), px(4)], **sized(height=56))

    def _offer_for_part(self, row: Row, place: int) -> None:
        visit = self.visit
        spare = self._in_bin

        me = visit.me

        def correct(to: float) -> None:
            visit.choice("", lambda shop: shop.set_condition(place, round(to), spare), offered_to=me).act()

        choices = visit.spare_choices(place) if spare else visit.fitted_choices(place)
        ask = partial(ask_number, self.shell, "Condition", "", correct)
        choices += [] if visit.puzzle else [MenuItem("Set its condition", ask, "A free correction")]
        keys = [Key(choice.label, self.shell.then(choice.act), choice.detail) for choice in choices]
        self.shell.open(row.label, Text(row.about, tint=theme.MUTED, wrap=True), grid(keys, 2, 56), width=620)

    def _figures(self) -> Box:
        visit = self.visit
        shell = self.shell
        warning = visit.warning()
        mends = [] if visit.puzzle else [_key("Tune up", visit.tune_up), _key("Repair all", visit.repair_all)]
        shops = [
            Key("Buy parts", partial(shell.go.shop, visit)),
            Key("Build a design", partial(offer, shell, "Build a design", visit.builds)),
        ]

        return column(
            *meters(visit.meters()),
            Text(warning or visit.margin, tint=theme.TONES["close"] if warning else theme.MUTED, wrap=True),
            Widget(),
            grid([*mends, *shops], 2, 54),
            self._try_key() if visit.puzzle else self._advance_key(),
        )

    def _advance_key(self) -> Key:
        advance = self._front_page.advance(self.visit.me.name)
        if advance is None:
            return main_button("Done", self.shell.back, "It is locked in")

        def move_on() -> None:
            stays = self.visit.me.readiness == "Ready"
            advance.act()
            if not stays:
                self.shell.back()

        return main_button(advance.label, move_on)

    def _try_key(self) -> Key:
        """What comes next in a puzzle, or in the lesson."""
        lesson = self.visit.lesson
        match lesson.step if lesson else None:
            case Step.BUY:
                return main_button("To the shop", partial(self.shell.go.shop, self.visit))
            case Step.WRITE | Step.MEND:
                return main_button("To the script", self._script)
            case Step.FIGHT if lesson:
                return main_button("Fight", partial(self.shell.go.first_bout, lesson))
        return main_button("Try it", partial(self.shell.go.test_bench, ScriptEditor(self.visit)))

    def _script(self) -> None:
        show = partial(self.shell.go.script, self.visit)
        if self.visit.puzzle:
            show()
        elif self.visit.me.pin:
            behind_pin(self.shell, self.visit, show)
        else:
            self.shell.cover(self.visit.me.name, show)

    def _pin_items(self) -> list[MenuItem]:
        visit = self.visit
        shell = self.shell
        choose = partial(ask_pin, shell, "A new PIN, of 4 to 7 digits", visit.set_pin)
        if not visit.me.pin:
            return [MenuItem("Set a PIN", choose, "It guards the script on this screen")]
        return [
            MenuItem("Remove the PIN", partial(behind_pin, shell, visit, partial(visit.set_pin, ""))),
            MenuItem("The PIN is lost", self._ask_to_forget_pin, "Start again with no script"),
        ]

    def _ask_to_forget_pin(self) -> None:
        advice = Text(
            "The script and the private designs go with it. A phone that has joined can set a new PIN.",
            wrap=True,
        )
        forget = Key("Wipe them, and the PIN", self.shell.then(self.visit.forget_pin))
        self.shell.open("Forget the PIN?", advice, forget, main_button("Keep them", self.shell.dismiss))

    def _more(self) -> None:
        visit = self.visit
        shell = self.shell
        me = visit.me

        def name_bot(typed: str) -> None:
            visit.do(lambda shop: shop.name_bot(typed))

        def rename(typed: str) -> None:
            visit.change(lambda league: league.rename(me.name, typed))

        def set_money(to: float) -> None:
            visit.do(lambda shop: shop.set_money(round(to)))

        ask_name = partial(ask_text, shell, "The Operator's name", me.name, rename)
        items = [
            MenuItem("Name the bot", partial(ask_text, shell, "The bot's name", me.bot, name_bot), me.bot),
            MenuItem("Rename the Operator", ask_name, me.name),
            MenuItem("Set the money", partial(ask_number, shell, "Money", "", set_money), "A correction"),
            *visit.sponsor,
            *self._pin_items(),
            MenuItem("Leave the league", self._ask_to_leave, "With the bot and its money"),
        ]
        pick_from(shell, me.name, items[:1] if visit.puzzle else items)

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
