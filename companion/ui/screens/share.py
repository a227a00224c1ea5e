"""Switching sharing on, and the codes that phones, a TV and a projector join by."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from kivy.uix.widget import Widget

from companion.play.prepare.guests import Guest
from companion.play.projector.projector import Projector
from companion.play.seat_symbols import symbol_of
from companion.play.station.sharing import Sharing
from companion.play.userdata.links import Holder
from companion.ui.navigation import ScreenName
from companion.ui.parts.workshop import behind_pin
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    MIDDLE,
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
from companion.ui.widgets.qr_code import QrCode

PAGE = 6
ABOUT = (
    "Each player scans a code, and has their own sheet, cards and script on their phone. "
    "A TV can show the table, and a projector can draw on it.",
    "The phones must be on the same network as the umpire. They need no app and no internet.",
    "The pages are not encrypted, so use this on a home network that you trust.",
)


class Shown(Enum):
    """What the code is for, if it is not a guest's."""

    TABLE = auto()
    PROJECTOR = auto()
    FILE = auto()


class ShareScreen(Screen):
    """Lists who may join, beside one code at a time, so that nobody scans another's by mistake."""

    name = ScreenName.SHARE

    def __init__(
        self, shell: Shell, sharing: Sharing, projector: Projector, guests: Callable[[], list[Guest]]
    ) -> None:
        super().__init__(shell)
        self._sharing = sharing
        self._projector = projector
        self._guests = guests
        unguarded = (
            guest.holder for guest in guests() if not (guest.guarded or sharing.phones(guest.holder))
        )
        self._picked: Holder | Shown = next(unguarded, Shown.TABLE)

    @property
    def lets_play_go_on(self) -> bool:
        return self._sharing.phones() > 0

    def _pick(self, shown: Holder | Shown) -> None:
        self._picked = shown

    def refresh(self) -> None:
        sharing = self._sharing
        guests = self._guests()
        joined = [sharing.phones(guest.holder) for guest in guests]
        guest = next((guest for guest in guests if guest.holder == self._picked), None)
        url = self._url(guest) if sharing.is_on else ""
        projector = (self._projector.is_connected, self._projector.status, self._projector.trouble)
        if not self.changed("all", [url, guests, joined, projector, sharing.downloads, self.page]):
            return
        if not sharing.is_on:
            words = [Text(text, theme.TITLE, wrap=True) for text in ABOUT]
            switch_on = main_button("Switch sharing on", partial(sharing.switch, True))
            self.show(
                self.header("Phones and TV"),
                column(*words, Widget(), switch_on, fill=theme.CARD, pad=18, gap=14),
            )
            return
        switch_off = Key("Switch off", partial(sharing.switch, False), **sized(120))
        header = self.header("Phones and TV", switch_off, self.done_key())
        self.show(header, Box(self._list(guests, joined), self._details(guest, url)))

    def _url(self, guest: Guest | None) -> str:
        sharing = self._sharing
        if guest:
            return sharing.url(guest.holder)
        if self._picked is Shown.FILE and (downloads := sharing.downloads):
            return sharing.download_url(downloads[-1])
        if self._picked is Shown.PROJECTOR:
            return f"{sharing.table_url}projector"
        self._picked = Shown.TABLE
        return sharing.table_url

    def _list(self, guests: list[Guest], joined: list[int]) -> Box:
        rows: list[Widget] = [*map(self._guest_row, guests, joined)]
        screens = [("TV or laptop", Shown.TABLE), ("Projector", Shown.PROJECTOR)]
        screens += [("The last file saved", Shown.FILE)] if self._sharing.downloads else []
        rows += [
            Key(label, partial(self._pick, shown), look=chosen_if(shown is self._picked))
            for label, shown in screens
        ]
        each = PAGE + 1 if len(rows) <= PAGE + 1 else PAGE
        self.page = min(self.page, (len(rows) - 1) // each)
        rest = (
            Widget()
            if guests
            else Text("Seats have codes once a game is being set up.", tint=theme.MUTED, wrap=True)
        )
        turns = pager(self.page, len(rows), each, self.turn_to)
        last = [key_row(*turns)] if turns else []
        return column(*page_of(rows, self.page, each), rest, Widget(), *last, gap=4, **sized(250))

    def _guest_row(self, guest: Guest, phones: int) -> Box:
        show = partial(self._pick, guest.holder)
        act = partial(behind_pin, self.shell, guest.guarded, show) if guest.guarded else show
        detail = ("Not joined", "Joined")[phones] if phones < 2 else f"Joined on {phones} screens"
        key = Key(guest.name, act, detail, chosen_if(guest.holder == self._picked))
        return Box(seat_badge(symbol_of(guest.colour), guest.colour), key, gap=4, **sized(height=52))

    def _details(self, guest: Guest | None, url: str) -> Box:
        keys: list[Widget] = []
        if guest:
            title = guest.name
            lines = ["Scan this with your phone's camera.", "Whoever has this link sees this seat's secrets."]
            keys.append(
                Key(
                    "Revoke the link", partial(self._sharing.links.revoke, guest.holder), "And make a new one"
                )
            )
        elif self._picked is Shown.PROJECTOR:
            projector = self._projector
            title = "Projector"
            waiting = "Open this in a browser on the projector, and make it fill the screen."
            lines = [projector.trouble or projector.status or waiting]
            keys.append(Key("Line up again", projector.line_up if projector.is_connected else None))
        elif self._picked is Shown.FILE:
            title = self._sharing.downloads[-1].path.name
            lines = ["Scan this to download it."]
        else:
            title = "TV or laptop"
            lines = ["Open this in any browser. It holds no secret, and can change nothing."]
        if url.startswith("http://127."):
            lines.append("Only this computer can reach this address. Is it on a network?")
        words = [Text(line, tint=theme.MUTED, wrap=True) for line in lines]
        side = column(Text(title, theme.TITLE, bold=True, wrap=True), *words, Widget(), *keys, gap=10)
        is_typed = guest is None and self._picked is not Shown.FILE
        address = [Text(url, theme.TITLE, theme.ACCENT, bold=True, halign="center", **sized(height=36))]
        code = QrCode(url, **sized(290, 290), **MIDDLE)
        return column(Box(code, side, gap=12), *(address if is_typed else []), fill=theme.CARD, pad=10)
