"""What the map and course screens say about a board on paper."""

from collections.abc import Callable
from functools import partial

from companion.play.userdata.board_printing import Printing
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, main_button, sized


class BoardStatus(Text):
    """A line or two under the table, in amber if something is wrong."""

    def __init__(self) -> None:
        super().__init__(wrap=True)

    def say(self, fault: str, otherwise: str) -> None:
        self.text = fault or otherwise
        self.color = theme.TONES["close"] if fault else theme.MUTED


def offer_print(shell: Shell, files: FileDialogs, printing: Printing, then: Callable[[], None]) -> None:
    """Says what a print takes, and asks which paper it is for. `then` runs once it is on record."""

    def write(paper: str) -> None:
        printing.record(files.folder)
        files.save_pdf(printing.board.name, partial(printing.pdf, paper))
        then()

    lines = [Text(words, theme.BODY, wrap=True) for words in printing.advice]
    if printing.warning:
        lines.insert(0, Text(printing.warning, theme.BODY, theme.TONES["close"], wrap=True))
    keys = Box(
        Key("Letter paper", shell.then(partial(write, "letter")), **sized(height=60)),
        main_button("A4 paper", shell.then(partial(write, "a4"))),
        **sized(height=60),
    )
    shell.open(f"Print {printing.board.name}", *lines, keys, width=620)


def start_unless(shell: Shell, fault: str, start: Callable[[], None]) -> None:
    """Starts the game, but asks first if the board on the table has a fault."""
    if not fault:
        start()
        return
    keys = Box(
        Key("Start anyway", shell.then(start), **sized(height=60)),
        main_button("Go back", shell.dismiss),
        **sized(height=60),
    )
    shell.open("Check the board", Text(fault, theme.BODY, theme.TONES["close"], wrap=True), keys, width=560)
