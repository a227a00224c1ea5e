"""The thrown dice, each beside a key for every face that it could show."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from companion.core.dice import face_name
from companion.play.referee.prompts import Choice, DieRow
from companion.ui.widgets import drawing, theme
from companion.ui.widgets.controls import Box, Key, Text, chosen_if, key_row, page_of, pager, sized
from vision.arrays import Grey

MOST_KEYS_ACROSS = 9
"""A die with more faces than that has its keys in rows of `KEYS_ACROSS`."""
KEYS_ACROSS = 7
GAP = 2


class _CloseUp(Widget):
    def __init__(self, grey: Grey) -> None:
        super().__init__(**sized(theme.TARGET))
        with self.canvas:
            Color(1, 1, 1)
            self._picture = Rectangle(texture=drawing.grey_texture(grey[::-1]))
        self.bind(pos=self._follow, size=self._follow)

    def _follow(self, *_: object) -> None:
        self._picture.pos = self.pos
        self._picture.size = self.size


class DiceTrayView(Box):
    """Takes the place of the table while a throw is being read. The face that counts is lit."""

    def __init__(self) -> None:
        super().__init__(vertical=True, gap=GAP, fill=theme.CARD)
        self._page = 0
        self._shown: tuple[Sequence[DieRow], Sequence[Grey], Callable[[str], None]] | None = None
        self.bind(height=self._build)

    def offer(self, dice: Sequence[DieRow], close_ups: Sequence[Grey], choose: Callable[[str], None]) -> None:
        self._shown = dice, close_ups, choose
        self._page = next((n for n, die in enumerate(dice) if die.doubt), 0) // self._each_page(dice)
        self._build()

    def _each_page(self, dice: Sequence[DieRow]) -> int:
        rows = int((self.height + theme.px(GAP)) // theme.px(theme.TARGET + GAP))
        rows //= max(
            -(-len(die.keys) // KEYS_ACROSS) if len(die.keys) > MOST_KEYS_ACROSS else 1 for die in dice
        )
        return max(rows if len(dice) <= rows else rows - 1, 1)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self._build()

    def _build(self, *_: object) -> None:
        if self._shown is None:
            return
        dice, close_ups, choose = self._shown
        each = self._each_page(dice)
        self._page = min(self._page, (len(dice) - 1) // each)
        rows = [row for die in page_of(dice, self._page, each) for row in _rows(die, close_ups, choose)]
        turns = pager(self._page, len(dice), each, self._turn_to)
        self.show(*rows, *([key_row(*turns)] if turns else []), Widget())


def _rows(die: DieRow, close_ups: Sequence[Grey], choose: Callable[[str], None]) -> list[Box]:
    def key(choice: Choice) -> Key:
        counts = die.face is not None and choice.label == face_name(die.kind, die.face)
        made = Key(choice.label, partial(choose, choice.id), look=chosen_if(counts))
        made.choice_id = choice.id
        return made

    has_picture = die.close_up is not None and die.close_up < len(close_ups)
    picture = (
        _CloseUp(close_ups[die.close_up or 0])
        if has_picture
        else Text(die.kind, halign="center", **sized(theme.TARGET))
    )
    keys = [key(choice) for choice in die.keys]
    across = KEYS_ACROSS if len(keys) > MOST_KEYS_ACROSS else len(keys)
    starts: list[Widget] = [picture]
    if across <= KEYS_ACROSS:
        starts.append(Text(die.doubt, tint=theme.TONES["close"], halign="center", bold=True, **sized(76)))
    fill = theme.faded(theme.TONES["close"], 0.3) if die.doubt else theme.CLEAR
    rows = []
    for first in range(0, len(keys), across):
        rows.append(
            Box(*starts, *keys[first : first + across], gap=GAP, fill=fill, **sized(height=theme.TARGET))
        )
        starts = [Widget(size_hint_x=None, width=start.width) for start in starts]
    return rows
