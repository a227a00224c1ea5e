"""Buying a part, with its effect on the bot shown first."""

from functools import partial

from kivy.uix.widget import Widget

from companion.play.blogbots.shop import SHELVES, Shop
from companion.play.blogbots.workshop_visit import WorkshopVisit
from companion.play.menu_item import MenuItem
from companion.ui.dialogs.lists import scrolling
from companion.ui.navigation import ScreenName
from companion.ui.parts.dials import DialRow
from companion.ui.parts.workshop import lesson_tip, meters
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    Box,
    Key,
    Look,
    Text,
    chosen_if,
    column,
    grid,
    key_row,
    page_of,
    pager,
    sized,
)

PAGE = 6


class ShopScreen(Screen):
    """Lists the parts on one shelf beside the details of the selected one."""

    name = ScreenName.SHOP

    def __init__(self, shell: Shell, visit: WorkshopVisit) -> None:
        super().__init__(shell)
        self._shop = Shop(visit)

    def _go_to(self, shelf: str) -> None:
        self._shop.go_to(shelf)
        self.page = 0

    def refresh(self) -> None:
        shop = self._shop
        if not self.changed("all", (shop.part, self.page, shop.visit.open_league.revision)):
            return
        tabs = [
            Key(shelf, partial(self._go_to, shelf), look=chosen_if(shelf == shop.shelf), **sized(110))
            for shelf in SHELVES
        ]
        # A tip takes one part's place, and one more fits where the pager would be.
        tip = lesson_tip(shop.visit, "shop")
        fits = PAGE - len(tip)
        each = fits + 1 if len(shop.stock) <= fits + 1 else fits
        keys = [
            Key(name, partial(shop.pick, name), detail, chosen_if(name == shop.part.name))
            for name, detail in page_of(shop.stock, self.page, each)
        ]
        rows = [grid(keys, 1, 53), Widget()]
        if turns := pager(self.page, len(shop.stock), each, self.turn_to):
            rows.append(key_row(*turns))
        self.show(
            self.header(f"{shop.visit.purse} to spend", *tabs),
            *tip,
            Box(column(*rows, gap=3), self._details()),
        )

    def _details(self) -> Box:
        shop = self._shop
        words = scrolling(
            Text(shop.part.label, theme.TITLE, bold=True, wrap=True),
            Text(shop.about, tint=theme.MUTED, wrap=True),
            Text(shop.warning, tint=theme.TONES["close"], wrap=True),
        )
        dials = [
            DialRow(self.shell, dial, shop.figures[dial.key], partial(shop.set, dial.key))
            for dial in shop.dials
        ]
        keys: list[Key] = []
        for choice in shop.choices:
            look: Look = "plain" if keys else "main"
            keys.insert(
                0, Key(choice.label, partial(self._buy, choice), choice.detail, look, **sized(height=58))
            )
        gauges = meters(shop.visit.meters(shop.after))
        buy = Box(*keys, **sized(height=58))
        return column(words, *gauges, *dials, buy, fill=theme.CARD, pad=8, **sized(440))

    def _buy(self, choice: MenuItem) -> None:
        choice.act()
        self.shell.back()
