"""Choosing which of the kit's pages to print."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from calibration.print.hex_bases import LARGEST_HEX_MM, RING_HEX_MM, SKIRT_HEX_MM, SMALLEST_HEX_MM, bases_for
from calibration.print.printables import GAMES, HEX_GAMES, kit_pdf, starter_pdf
from calibration.print.standard_kit import standard_kit
from companion.core.game import Game
from companion.core.rulings import Refused
from vision.table.kit import Kit

STARTER, EVERYTHING = "starter", "everything"
PAPERS = {"a4": "A4", "letter": "Letter"}


class KitPrinting:
    """The pages, the paper and the hex size, as chosen so far."""

    def __init__(self, games: Mapping[str, Game[Any]], in_use: Kit, hex_mm: float | None) -> None:
        """`hex_mm` is the size that the players chose for their maps, if they have."""
        titles = {key: games[key].title for key in GAMES if key in games}
        self.titles = {STARTER: "Starter kit", **titles, EVERYTHING: "Every game"}
        self.pages = STARTER
        self.paper = "a4"
        self.hex_mm = hex_mm or SKIRT_HEX_MM
        self._kit = standard_kit()
        sizes_in_use = {tag: size_mm for tag, (size_mm, _) in in_use.tags.items()}
        self._is_in_use = all(
            sizes_in_use.get(tag) == size_mm for tag, (size_mm, _) in self._kit.tags.items()
        )

    @property
    def has_hexes(self) -> bool:
        return self.pages in (*HEX_GAMES, EVERYTHING)

    def set_hex(self, hex_mm: float) -> None:
        if not SMALLEST_HEX_MM <= hex_mm <= LARGEST_HEX_MM:
            raise Refused(f"A hex is {SMALLEST_HEX_MM} to {LARGEST_HEX_MM} mm across its flats.")
        self.hex_mm = hex_mm

    @property
    def advice(self) -> str:
        if not self._is_in_use:
            return "These are the standard pages. Your own kit file differs, so some may not be read."
        if self.has_hexes:
            bases = " and ".join(f"{base.value}s" for base in bases_for("model", self.hex_mm))
            return f"Models get {bases}. A 1/144 kit needs hexes of {RING_HEX_MM} mm or more."
        if self.pages == STARTER:
            return "Two sheets: Battlin' Bots for two players, with the anchors."
        return "Its first page lists what to print, and what else you need."

    @property
    def file_name(self) -> str:
        hexes = f" {self.hex_mm:g} mm" if self.has_hexes else ""
        return f"kit {self.pages}{hexes} {self.paper}"

    def writer(self) -> Callable[[], bytes]:
        """What draws the PDF. It may run on another thread, while the choices change."""
        if self.pages == STARTER:
            return partial(starter_pdf, self._kit, self.paper)
        game = None if self.pages == EVERYTHING else self.pages
        return partial(kit_pdf, self._kit, self.paper, game, self.hex_mm if self.has_hexes else None)
