"""Buying a part, with its effect on the bot shown first."""

from functools import partial

from kivy.uix.widget import Widget

from companion.play.blogbots.shop import SHELVES, Shop
from companion.play.blogbots.workshop_visit import WorkshopVisit
from companion.play.menu_item import MenuItem
from companion.ui.dialogs.lists import scrolling
from companion.ui.navigation import ScreenName
from companion.ui.parts.dials import DialRow
from companion.ui.parts.workshop import meters
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, column, grid, pager, sized

PAGE = 6


class ShopScreen(Screen):
    name = ScreenName.SHOP

    def __init__(self, shell: Shell, visit: WorkshopVisit) -> None:
        super().__init__(shell)
        self._shop, self._page = Shop(visit), 0

    def _go_to(self, shelf: str) -> None:
        self._shop.go_to(shelf)
        self._page = 0

    def refresh(self) -> None:
        shop = self._shop
        if not self.changed("all", (shop.part, self._page, shop.visit.open_league.revision)):
            return
        tabs = [
            Key(
                shelf,
                partial(self._go_to, shelf),
                look="chosen" if shelf == shop.shelf else "plain",
                **sized(110),
            )
            for shelf in SHELVES
        ]
        each = PAGE + (len(shop.stock) <= PAGE + 1)
        keys = [
            Key(name, partial(shop.pick, name), detail, "chosen" if name == shop.part.name else "plain")
            for name, detail in shop.stock[self._page * each :][:each]
        ]
        turns = pager(self._page, len(shop.stock), each, partial(setattr, self, "_page"))
        shelf = column(
            grid(keys, 1, 53),
            Widget(),
            *([Box(*turns, **sized(height=theme.TARGET))] if turns else []),
            gap=3,
        )
        self.show(self.header(f"{shop.visit.purse} to spend", *tabs), Box(shelf, self._counter()))

    def _counter(self) -> Box:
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
        keys = [
            Key(
                choice.label,
                partial(self._buy, choice),
                choice.detail,
                "plain" if place else "main",
                **sized(height=58),
            )
            for place, choice in enumerate(shop.choices)
        ]
        gauges = meters(shop.visit.meters(shop.after))
        return column(
            words, *gauges, *dials, Box(*keys[::-1], **sized(height=58)), fill=theme.CARD, pad=8, **sized(440)
        )

    def _buy(self, choice: MenuItem) -> None:
        choice.act()
        self.shell.back()
