"""Long things in a small space: lists to pick from, and text that scrolls."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion.play.menu_item import MenuItem
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Act, Box, Key, grid, pager, sized, stack
from companion.ui.widgets.theme import px

ROWS, HALF_CHARACTERS = 5, 32
Item = tuple[str, str, Act]


def pick_from(
    shell: Shell,
    title: str,
    items: Sequence[Item],
    chosen: int | None = None,
    across: int = 2,
    page: int | None = None,
) -> None:
    """Each item is a label, a detail and what picking it does. It opens at the page of the `chosen` one."""
    each = ROWS * across
    page = (chosen or 0) // each if page is None else page
    keys = [
        Key(label, shell.then(act), detail, "chosen" if index == chosen else "plain")
        for index, (label, detail, act) in list(enumerate(items))[page * each :][:each]
    ]
    turns = pager(page, len(items), each, partial(pick_from, shell, title, items, chosen, across))
    shell.open(
        title,
        grid(keys, across, 56),
        *([Box(*turns, **sized(height=theme.TARGET))] if turns else []),
        width=660,
    )


def offer(shell: Shell, title: str, choices: Sequence[MenuItem]) -> None:
    across = 1 if any(len(choice.label) > HALF_CHARACTERS for choice in choices) else 2
    pick_from(shell, title, [(choice.label, choice.detail, choice.act) for choice in choices], across=across)


def scrolling(*rows: Widget, **more: Any) -> ScrollView:
    view = ScrollView(do_scroll_x=False, bar_width=px(3), bar_inactive_color=theme.MUTED, **more)
    view.add_widget(stack(*rows))
    return view
