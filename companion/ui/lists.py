"""Picking one thing from a list, in a dialog."""

from collections.abc import Sequence
from functools import partial

from companion.ui import theme
from companion.ui.shell import Shell
from companion.ui.widgets import Act, Box, Key, grid, pager, sized

ROWS = 5


def pick_from(
    shell: Shell,
    title: str,
    items: Sequence[tuple[str, str, Act]],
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
