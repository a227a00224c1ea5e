"""Typing a number with no keyboard."""

from collections.abc import Callable
from functools import partial

from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, main_button, sized

ERASE = "\N{ERASE TO THE LEFT}"
MAX_DIGITS = 7


def ask_number(shell: Shell, title: str, unit: str, done: Callable[[float], None]) -> None:
    """If `done` refuses the number, the keypad stays open with it."""
    typed = ""
    readout = Text(f"_ {unit}", theme.LARGE, halign="center", bold=True, **sized(height=44))

    def key(label: str) -> None:
        nonlocal typed
        if label == ERASE:
            typed = typed[:-1]
        elif len(typed) < MAX_DIGITS and not (label == "." and "." in typed):
            typed += label
        readout.text = f"{typed or '_'} {unit}"

    def accept() -> None:
        if typed.strip("."):
            keypad = shell.dialog
            done(float(typed))
            if shell.dialog is keypad:
                shell.dismiss()

    rows = [
        Box(*(Key(label, partial(key, label)) for label in row), **sized(height=theme.TARGET))
        for row in ("123", "456", "789", f".0{ERASE}")
    ]
    shell.open(title, readout, *rows, main_button("OK", accept), width=380)
