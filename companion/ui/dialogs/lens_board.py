"""Describing a lens board other than the kit's own."""

from collections.abc import Callable
from functools import partial

from calibration.boards import Board, parse_board
from companion.ui.dialogs.keypad import ask_number
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, main_button, sized

KINDS = {"charuco": "ChArUco", "chessboard": "Chessboard", "grid": "Tag grid"}
NUMBERS = {
    "charuco": ("Columns", "Rows", "Square", "Tag"),
    "chessboard": ("Columns", "Rows", "Square"),
    "grid": ("Columns", "Rows", "Tag", "Gap"),
}
# The largest of each family begins with the smaller ones, so only the cell count matters.
DICTIONARIES = {
    "4x4": "4X4_1000",
    "5x5": "5X5_1000",
    "6x6": "6X6_1000",
    "7x7": "7X7_1000",
    "April": "APRILTAG_36H11",
}


class BoardDialog:
    def __init__(self, shell: Shell, board: Board, done: Callable[[Board], None]) -> None:
        self._shell, self._done, self._kind = shell, done, board.kind
        self._family = next(
            (key for key, name in DICTIONARIES.items() if name[:3] == board.dictionary[5:8]), "5x5"
        )
        self._numbers = {
            "Columns": board.columns,
            "Rows": board.rows,
            "Square": board.pitch_mm,
            "Tag": board.tag_mm,
            "Gap": board.pitch_mm - board.tag_mm,
        }

    def open(self) -> None:
        def pick(attribute: str, choices: dict[str, str]) -> list[Key]:
            now = getattr(self, attribute)
            return [
                Key(label, partial(self._choose, attribute, key), look="chosen" if key == now else "plain")
                for key, label in choices.items()
            ]

        rows = [pick("_kind", KINDS), [self._number(name) for name in NUMBERS[self._kind]]]
        if self._kind != "chessboard":
            rows.append(pick("_family", {key: key for key in DICTIONARIES}))
        boxes = [Box(*row, **sized(height=theme.TARGET + 4)) for row in rows]
        self._shell.open("The lens board", *boxes, main_button("Use this board", self._accept), width=480)

    def _number(self, name: str) -> Key:
        unit = "" if name in ("Columns", "Rows") else "mm"
        ask = partial(ask_number, self._shell, name, unit, partial(self._set, name))
        return Key(f"{self._numbers[name]:g} {unit}".strip(), ask, name)

    def _choose(self, attribute: str, value: str) -> None:
        setattr(self, attribute, value)
        self.open()

    def _set(self, name: str, value: float) -> None:
        self._numbers[name] = value
        self.open()

    def _accept(self) -> None:
        columns, rows, *sizes = (f"{self._numbers[name]:g}" for name in NUMBERS[self._kind])
        codes = [] if self._kind == "chessboard" else [DICTIONARIES[self._family]]
        self._done(parse_board(":".join([self._kind, f"{columns}x{rows}", *sizes, *codes])))
        self._shell.dismiss()
