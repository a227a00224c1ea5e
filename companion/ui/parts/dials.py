"""Panels of figures, in two columns and on tabs. The builder, house rules and sheets all use them."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.core.designs import Dial, Figure, Figures, Panel, dials_of
from companion.core.rulings import Refused
from companion.play.menu_item import MenuItem
from companion.ui.dialogs.keypad import ask_number
from companion.ui.dialogs.lists import pick_from
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    Box,
    Key,
    Text,
    chosen_if,
    column,
    grid,
    key_row,
    page_of,
    pager,
    sized,
    stack,
)
from companion.ui.widgets.theme import px

MOST_STEPS = 16
"""The most values that a dial can only be stepped through. A longer one can also be typed."""
LONG_NOTES_A_PAGE = 8


class DialRow(Box):
    """A figure with its label, and the keys that change it. With no `change`, it can only be read."""

    def __init__(
        self,
        shell: Shell,
        dial: Dial,
        value: Figure,
        change: Callable[[Figure], None] | None,
        standing: str = "",
        is_wide: bool = False,
    ) -> None:
        """`standing` is shown over its list. A row that `is_wide` runs right across the screen."""
        super().__init__(padding=[px(8), 0, 0, 0], gap=4, **sized(height=theme.TARGET))
        self.dial = dial
        self._shell = shell
        self._title = f"{dial.label}: {standing}" if standing else dial.label
        label = Text(dial.label, tint=theme.MUTED)
        spelt = dial.spell(value)
        place = dial.values.index(value) if value in dial.values else None
        if change is None:
            self.show(label, Text(spelt, theme.BODY, bold=True, **sized(150)))
        elif dial.notes:
            pick = partial(self._pick, place, change)
            note = dial.notes.get(value, "").replace("\n", ". ")
            self.show(label, Key(spelt, pick, note, **sized(672 if is_wide else 276, theme.TARGET)))
        else:
            place = place or 0
            less = partial(change, dial.values[place - 1]) if place else None
            more = partial(change, dial.values[place + 1]) if place + 1 < len(dial.values) else None
            shown: Widget = Text(spelt, theme.BODY, bold=True, halign="center", **sized(108))
            if len(dial.values) > MOST_STEPS and not isinstance(dial.values[0], str):
                ask = partial(ask_number, shell, dial.label, "", partial(self._take_typed, change))
                shown = Key(spelt, ask, **sized(108, theme.TARGET))
            self.show(label, Key("\N{MINUS SIGN}", less, **sized(54)), shown, Key("+", more, **sized(54)))

    def _take_typed(self, change: Callable[[Figure], None], number: float) -> None:
        values = [float(value) for value in self.dial.values]
        if not values[0] <= number <= values[-1]:
            raise Refused(f"{self.dial.label} must be from {values[0]:g} to {values[-1]:g}")
        change(min(self.dial.values, key=lambda value: abs(float(value) - number)))

    def _pick(self, place: int | None, change: Callable[[Figure], None]) -> None:
        dial = self.dial
        items = [
            MenuItem(dial.spell(value), partial(change, value), dial.notes.get(value, ""))
            for value in dial.values
        ]
        if dial.has_long_notes:
            self._pick_long(items, place, (place or 0) // LONG_NOTES_A_PAGE)
        else:
            pick_from(self._shell, dial.label, items, place)

    def _pick_long(self, items: Sequence[MenuItem], chosen: int | None, page: int) -> None:
        """A list whose keys have room for two lines of notes."""
        each = LONG_NOTES_A_PAGE
        keys = [
            Key(item.label, self._shell.then(item.act), item.detail, chosen_if(place == chosen))
            for place, item in enumerate(page_of(items, page, each), page * each)
        ]
        turns = pager(page, len(items), each, partial(self._pick_long, items, chosen))
        self._shell.open(self._title, grid(keys, 2, 76), *([key_row(*turns)] if turns else []), width=792)


class DialScreen(Screen):
    """The base of the screens made of dials. A subclass gives the panels and figures, and takes changes."""

    read_only = False

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._tab: str | None = None
        self._item: Figure = ""
        self._rows: dict[str, DialRow] = {}

    def panels(self) -> Sequence[Panel]:
        raise NotImplementedError

    def figures(self) -> Figures:
        raise NotImplementedError

    def change(self, key: str, value: Figure) -> None:
        raise NotImplementedError

    def bar(self, tabs: Sequence[Widget]) -> Box:
        raise NotImplementedError

    def footer(self) -> Widget:
        raise NotImplementedError

    def _show_tab(self, tab: str) -> None:
        self._tab = tab

    def _show_item(self, item: Figure) -> None:
        self._item = item

    def refresh(self) -> None:
        if not self.changed("all", [dict(self.figures()), self._tab, self._item]):
            return
        panels = self.panels()
        names = list(dict.fromkeys(panel.page for panel in panels))
        tab = self._tab if self._tab in names else names[0]
        tabs = []
        if len(names) > 1:
            tabs = [
                Key(name, partial(self._show_tab, name), look=chosen_if(name == tab), **sized(92))
                for name in names
            ]
        panels = [panel for panel in panels if panel.page == tab]
        items = list(dict.fromkeys(panel.item for panel in panels if panel.item))
        item = self._item if self._item in items else next(iter(items), "")
        is_wide = any(dial.has_long_notes for dial in dials_of(panels))
        columns: list[list[Panel]] = [[]] if is_wide else [[], []]
        for panel in panels:
            if panel.item in ("", item):
                shorter = min(columns, key=lambda held: sum(len(each.dials) + 1 for each in held))
                shorter.append(panel)
        shown = [[*(self._panel(panel, is_wide) for panel in held), Widget()] for held in columns]
        if items:
            showing = Dial("showing", "Showing", items, notes=dict.fromkeys(items, ""))
            shown[0].insert(0, DialRow(self.shell, showing, item, self._show_item))
        self.show(self.bar(tabs), Box(*(column(*each, gap=4) for each in shown)), self.footer())

    def _panel(self, panel: Panel, is_wide: bool) -> Box:
        tint = theme.TONES["close" if panel.warning else "legal"]
        if panel.fault:
            tint = theme.TONES["illegal"]
        heading = Box(
            Text(panel.title, theme.BODY, bold=True),
            Text(
                panel.standing, theme.BODY, tint, bold=True, halign="right", **sized(160 if is_wide else 110)
            ),
            padding=[px(8), 0],
            **sized(height=24),
        )
        figures = self.figures()
        rows = [self._row(dial, figures[dial.key], panel.standing, is_wide) for dial in panel.dials]
        return stack(heading, *rows, fill=theme.CARD, padding=[px(3), px(2)], gap=2)

    def _row(self, dial: Dial, value: Figure, standing: str, is_wide: bool) -> DialRow:
        """The dial's row, kept from last time if it is unchanged: building every row at each tap is slow."""
        standing = standing if dial.has_long_notes else ""
        if self.changed(f"dial {dial.key}", [dial, value, standing, is_wide]):
            change = None if self.read_only else partial(self.change, dial.key)
            self._rows[dial.key] = DialRow(self.shell, dial, value, change, standing, is_wide)
        row = self._rows[dial.key]
        if row.parent:
            row.parent.remove_widget(row)
        return row


def footnote(text: str, tint: theme.Colour = theme.MUTED) -> Text:
    return Text(text, tint=tint, halign="center", **sized(height=22))
