"""Choosing the size of hexes."""

from collections.abc import Callable
from functools import partial

from calibration.print.hex_bases import LARGEST_HEX_MM, RING_HEX_MM, SKIRT_HEX_MM, SMALLEST_HEX_MM
from companion.core.designs import Dial, Figure
from companion.ui.parts.dials import DialRow
from companion.ui.shell import Shell
from companion.ui.widgets.controls import Key, chosen_if, grid, main_button

USUAL = {
    SMALLEST_HEX_MM: "Flat counters",
    SKIRT_HEX_MM: "Small figures, on skirts",
    RING_HEX_MM: "1/144 kits, on ring bases",
    LARGEST_HEX_MM: "The most room",
}
DIAL = Dial("hex_mm", "Across the flats", range(SMALLEST_HEX_MM, LARGEST_HEX_MM + 1), "{} mm".format)


def choose_hex_size(shell: Shell, size_mm: int, take: Callable[[int], None]) -> None:
    def change(to_mm: Figure) -> None:
        take(int(to_mm))
        choose_hex_size(shell, int(to_mm), take)

    keys = [Key(f"{mm} mm", partial(change, mm), use, chosen_if(mm == size_mm)) for mm, use in USUAL.items()]
    dial = DialRow(shell, DIAL, size_mm, change)
    shell.open("The size of a hex", grid(keys, 2, 56), dial, main_button("Done", shell.dismiss), width=520)
