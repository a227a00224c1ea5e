"""Saving the kit's pages as a PDF."""

from functools import partial

from companion.play.prepare.kit_printing import PAPERS, KitPrinting
from companion.ui.dialogs.keypad import ask_number
from companion.ui.dialogs.saving import FileDialogs
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text, chosen_if, grid, key_row, main_button


class PrintKitDialog:
    """Asks for the pages, the paper and the size of a hex."""

    def __init__(self, shell: Shell, printing: KitPrinting, files: FileDialogs) -> None:
        self._shell = shell
        self._printing = printing
        self._files = files

    def open(self) -> None:
        printing = self._printing
        pages = [
            Key(title, partial(self._set_pages, key), look=chosen_if(key == printing.pages))
            for key, title in printing.titles.items()
        ]
        papers = [
            Key(label, partial(self._set_paper, paper), look=chosen_if(paper == printing.paper))
            for paper, label in PAPERS.items()
        ]
        ask = partial(ask_number, self._shell, "A hex, across its flats", "mm", self._set_hex)
        hexes = Key(f"Hexes: {printing.hex_mm:g} mm", ask) if printing.has_hexes else Key("No hexes", None)
        self._shell.open(
            "Print the kit",
            grid(pages, 3),
            Text(printing.advice, tint=theme.MUTED, wrap=True),
            key_row(*papers, hexes),
            main_button("Save the PDF", self._shell.then(self._save), "To a USB stick, if one is in"),
            width=660,
        )

    def _set_pages(self, pages: str) -> None:
        self._printing.pages = pages
        self.open()

    def _set_paper(self, paper: str) -> None:
        self._printing.paper = paper
        self.open()

    def _set_hex(self, hex_mm: float) -> None:
        self._printing.set_hex(hex_mm)
        self.open()

    def _save(self) -> None:
        self._files.save_pdf(self._printing.file_name, self._printing.writer())
