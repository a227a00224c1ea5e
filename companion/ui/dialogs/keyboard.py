"""Typing a name or an address, on the screen or on a real keyboard."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from companion.core.names import MOST_NAME, require_drawable
from companion.ui.dialogs.keypad import ERASE
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text, chosen_if, key_row, sized, stack

ROWS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm-.!")
ADDRESS_ROWS = ("1234567890", "qwertyuiop", "asdfghjkl:", "zxcvbnm./@")
CAPITAL_ROWS = tuple(row.upper() for row in ADDRESS_ROWS)
SIGN_ROWS = ("1234567890", "-_?=&%#+*!", "$^~,;'\"`|\\", "()[]{}<> @")
ADDRESS_PARTS = ("rtsp://", "192.168.", ":8080", "/video")
MOST_ADDRESS = 300
SHIFT = "\N{UPWARDS WHITE ARROW}"


def ask_text(shell: Shell, title: str, old: str, done: Callable[[str], None]) -> None:
    """Asks for a name. The first letter typed replaces `old`. If `done` refuses, the keyboard stays open."""
    typed = old
    fresh = True
    shifted = False
    readout = Text(old, theme.LARGE, theme.ACCENT, halign="center", bold=True, **sized(height=44))

    def key(char: str) -> None:
        nonlocal typed, fresh, shifted
        if char == "\b":
            typed = typed[:-1]
        else:
            char = re.sub(r"\s", " ", char)
            require_drawable(char)
            typed = char if fresh else typed + char
            typed = typed[:MOST_NAME]
        fresh = shifted = False
        readout.text = f"{typed}_"
        readout.color = theme.TEXT

    def letter(char: str) -> None:
        opens_a_word = fresh or typed[-1:] in ("", " ")
        key(char.upper() if opens_a_word != shifted else char)

    def shift() -> None:
        nonlocal shifted
        shifted = not shifted

    def accept() -> None:
        done(typed)
        shell.dismiss()

    rows = [key_row(*(Key(char.upper(), partial(letter, char)) for char in row)) for row in ROWS]
    last = key_row(
        Key(SHIFT, shift),
        Key("Space", partial(key, " "), size_hint_x=3),
        Key(ERASE, partial(key, "\b")),
        Key("OK", accept, look="main", size_hint_x=1.5),
    )
    shell.open(title, readout, *rows, last, width=720)
    shell.typing = key


def ask_address(shell: Shell, title: str, done: Callable[[str], None]) -> None:
    """Asks for a stream's address. It starts empty, since the last address may have held a password."""
    typed = ""
    readout = Text("|", theme.TITLE, halign="center", shorten_from="left", bold=True, **sized(height=36))
    rows = stack()

    def key(text: str) -> None:
        nonlocal typed
        typed = typed[:-1] if text == "\b" else (typed + text)[:MOST_ADDRESS]
        readout.text = f"{typed}|"

    def accept() -> None:
        done(typed)
        shell.dismiss()

    def lay_out(page: Sequence[str]) -> None:
        def page_key(label: str, other: Sequence[str]) -> Key:
            on = page is other
            return Key(label, partial(lay_out, ADDRESS_ROWS if on else other), look=chosen_if(on))

        last = [
            page_key(SHIFT, CAPITAL_ROWS),
            page_key("#&?", SIGN_ROWS),
            *(Key(part, partial(key, part), size_hint_x=1.4) for part in ADDRESS_PARTS),
            Key(ERASE, partial(key, "\b")),
            Key("OK", accept, look="main", size_hint_x=1.2),
        ]
        keys = [[Key(char.strip() or "Space", partial(key, char)) for char in row] for row in page]
        rows.show(*(key_row(*row) for row in (*keys, last)))

    lay_out(ADDRESS_ROWS)
    shell.open(title, readout, rows, width=720)
    shell.typing = key
