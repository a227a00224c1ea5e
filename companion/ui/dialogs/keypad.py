"""Typing a number with no keyboard."""

from collections.abc import Callable
from functools import partial

from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text, key_row, main_button, sized

ERASE = "\N{ERASE TO THE LEFT}"
MAX_DIGITS = 7


def ask_number(shell: Shell, title: str, unit: str, done: Callable[[float], None]) -> None:
    """Asks for a number. If `done` refuses it, the keypad stays open with it."""

    def take(typed: str) -> None:
        done(float(typed))

    _keypad(shell, title, lambda typed: f"{typed or '_'} {unit}", take)


def ask_pin(shell: Shell, title: str, done: Callable[[str], None]) -> None:
    """Asks for digits that are not shown. Noughts at the front count."""
    _keypad(shell, title, lambda typed: "\N{BULLET}" * len(typed) or "_", done)


def _keypad(shell: Shell, title: str, shown: Callable[[str], str], done: Callable[[str], None]) -> None:
    typed = ""
    readout = Text(shown(""), theme.LARGE, halign="center", bold=True, **sized(height=44))

    def key(char: str) -> None:
        nonlocal typed
        if char == "\b":
            typed = typed[:-1]
        elif len(typed) < MAX_DIGITS and not (char == "." and "." in typed):
            typed += char
        readout.text = shown(typed)

    def accept() -> None:
        if typed.strip("."):
            keypad = shell.dialog
            done(typed)
            if shell.dialog is keypad:
                shell.dismiss()

    rows = [key_row(*(Key(char, partial(key, char)) for char in row)) for row in ("123", "456", "789", ".0")]
    rows[-1].add_widget(Key(ERASE, partial(key, "\b")))
    shell.open(title, readout, *rows, main_button("OK", accept), width=380)
