"""Typing a name, on the screen or on a real keyboard."""

from collections.abc import Callable
from functools import partial

from companion.core.designs import MOST_NAME
from companion.ui import theme
from companion.ui.keypad import ERASE
from companion.ui.shell import Shell
from companion.ui.widgets import Box, Key, Text, sized

ROWS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm-.!")
SHIFT = "\N{UPWARDS WHITE ARROW}"


def ask_text(shell: Shell, title: str, old: str, done: Callable[[str], None]) -> None:
    """The first letter typed replaces `old`. If `done` refuses the text, the keyboard stays open with it."""
    typed, fresh, shifted = old, True, False
    readout = Text(old, theme.LARGE, theme.ACCENT, halign="center", bold=True, **sized(height=44))

    def key(char: str) -> None:
        nonlocal typed, fresh, shifted
        typed = typed[:-1] if char == "\b" else (("" if fresh else typed) + char)[:MOST_NAME]
        fresh = shifted = False
        readout.text, readout.color = f"{typed}_", theme.TEXT

    def letter(char: str) -> None:
        opens_a_word = fresh or typed[-1:] in ("", " ")
        key(char.upper() if opens_a_word != shifted else char)

    def shift() -> None:
        nonlocal shifted
        shifted = not shifted

    def accept() -> None:
        done(typed)
        shell.dismiss()

    rows = [
        Box(*(Key(char.upper(), partial(letter, char)) for char in row), **sized(height=theme.TARGET))
        for row in ROWS
    ]
    last = Box(
        Key(SHIFT, shift),
        Key("Space", partial(key, " "), size_hint_x=3),
        Key(ERASE, partial(key, "\b")),
        Key("OK", accept, look="main", size_hint_x=1.5),
        **sized(height=theme.TARGET),
    )
    shell.open(title, readout, *rows, last, width=720)
    shell.typing = key
