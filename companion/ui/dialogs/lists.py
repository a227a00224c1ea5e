"""Long things in a small space: lists to pick from, and text that scrolls."""

from collections.abc import Sequence
from functools import partial
from typing import Unpack

from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion.play.menu_item import MenuItem
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Placement, chosen_if, grid, key_row, page_of, pager, stack
from companion.ui.widgets.theme import px

ROWS = 5
HALF_CHARACTERS = 32


def pick_from(
    shell: Shell,
    title: str,
    items: Sequence[MenuItem],
    chosen: int | None = None,
    across: int = 2,
    page: int | None = None,
) -> None:
    """Opens a list to pick one item from, at the page of the `chosen` one."""
    each = ROWS * across
    if page is None:
        page = (chosen or 0) // each
    keys = [
        Key(item.label, shell.then(item.act), item.detail, chosen_if(index == chosen))
        for index, item in enumerate(page_of(items, page, each), page * each)
    ]
    rows = [grid(keys, across, 56)]
    if turns := pager(page, len(items), each, partial(pick_from, shell, title, items, chosen, across)):
        rows.append(key_row(*turns))
    shell.open(title, *rows, width=660)


def offer(shell: Shell, title: str, items: Sequence[MenuItem]) -> None:
    """Opens a list in two columns, or in one if a label is too long for that."""
    across = 1 if any(len(item.label) > HALF_CHARACTERS for item in items) else 2
    pick_from(shell, title, items, across=across)


def scrolling(*rows: Widget, **place: Unpack[Placement]) -> ScrollView:
    view = ScrollView(do_scroll_x=False, bar_width=px(3), bar_inactive_color=theme.MUTED, **place)
    view.add_widget(stack(*rows))
    return view
