"""Describing a lens board other than the kit's own."""

from collections.abc import Callable
from enum import Enum
from functools import partial

from calibration.boards import Board, parse_board
from companion.ui.dialogs.keypad import ask_number
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, chosen_if, main_button, sized


class BoardNumber(Enum):
    """A number that describes a board. Its value is its label."""

    COLUMNS = "Columns"
    ROWS = "Rows"
    SQUARE = "Square"
    TAG = "Tag"
    GAP = "Gap"


KINDS = {"charuco": "ChArUco", "chessboard": "Chessboard", "grid": "Tag grid"}
COUNTS = (BoardNumber.COLUMNS, BoardNumber.ROWS)
NUMBERS = {
    "charuco": (*COUNTS, BoardNumber.SQUARE, BoardNumber.TAG),
    "chessboard": (*COUNTS, BoardNumber.SQUARE),
    "grid": (*COUNTS, BoardNumber.TAG, BoardNumber.GAP),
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
    """Asks for a board's kind, its numbers and its family of tags."""

    def __init__(self, shell: Shell, board: Board, done: Callable[[Board], None]) -> None:
        self._shell = shell
        self._done = done
        self._kind = board.kind
        self._family = next(
            (key for key, name in DICTIONARIES.items() if name[:3] == board.dictionary[5:8]), "5x5"
        )
        self._numbers = {
            BoardNumber.COLUMNS: board.columns,
            BoardNumber.ROWS: board.rows,
            BoardNumber.SQUARE: board.pitch_mm,
            BoardNumber.TAG: board.tag_mm,
            BoardNumber.GAP: board.pitch_mm - board.tag_mm,
        }

    def open(self) -> None:
        kinds = [
            Key(label, partial(self._set_kind, kind), look=chosen_if(kind == self._kind))
            for kind, label in KINDS.items()
        ]
        rows = [kinds, [self._number_key(number) for number in NUMBERS[self._kind]]]
        if self._kind != "chessboard":
            rows.append([self._family_key(family) for family in DICTIONARIES])
        boxes = [Box(*row, **sized(height=theme.TARGET + 4)) for row in rows]
        self._shell.open("The lens board", *boxes, main_button("Use this board", self._accept), width=480)

    def _family_key(self, family: str) -> Key:
        return Key(family, partial(self._set_family, family), look=chosen_if(family == self._family))

    def _number_key(self, number: BoardNumber) -> Key:
        unit = "" if number in COUNTS else "mm"
        ask = partial(ask_number, self._shell, number.value, unit, partial(self._set_number, number))
        return Key(f"{self._numbers[number]:g} {unit}".strip(), ask, number.value)

    def _set_kind(self, kind: str) -> None:
        self._kind = kind
        self.open()

    def _set_family(self, family: str) -> None:
        self._family = family
        self.open()

    def _set_number(self, number: BoardNumber, value: float) -> None:
        self._numbers[number] = value
        self.open()

    def _accept(self) -> None:
        columns, rows, *sizes = (f"{self._numbers[name]:g}" for name in NUMBERS[self._kind])
        codes = [] if self._kind == "chessboard" else [DICTIONARIES[self._family]]
        self._done(parse_board(":".join([self._kind, f"{columns}x{rows}", *sizes, *codes])))
        self._shell.dismiss()
