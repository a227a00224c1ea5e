"""Panels of figures, in two columns and on tabs. The builder, house rules and sheets all use them."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.core.designs import Dial, Figure, Figures, Panel
from companion.core.rulings import Refused
from companion.ui.dialogs.keypad import ask_number
from companion.ui.dialogs.lists import pick_from
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, column, sized, stack
from companion.ui.widgets.theme import px

MOST_STEPS = 16
"""A longer dial can also be typed."""


class DialRow(Box):
    def __init__(
        self, shell: Shell, dial: Dial, value: Figure, change: Callable[[Figure], None] | None
    ) -> None:
        super().__init__(padding=[px(8), 0, 0, 0], gap=4, **sized(height=theme.TARGET))
        self.dial, self._shell, self._value, self._change = dial, shell, value, change
        label = Text(dial.label, tint=theme.MUTED)
        if change is None:
            self.show(label, Text(dial.spell(value), theme.BODY, bold=True, **sized(150)))
        elif dial.notes:
            self.show(
                label,
                Key(dial.spell(value), self._pick, dial.notes.get(value, ""), **sized(276, theme.TARGET)),
            )
        else:
            place = dial.values.index(value) if value in dial.values else 0
            less, more = (
                partial(change, dial.values[to]) if 0 <= to < len(dial.values) else None
                for to in (place - 1, place + 1)
            )
            shown: Widget = Text(dial.spell(value), theme.BODY, bold=True, halign="center", **sized(108))
            if len(dial.values) > MOST_STEPS and not isinstance(dial.values[0], str):
                shown = Key(
                    dial.spell(value),
                    partial(ask_number, shell, dial.label, "", self._typed),
                    **sized(108, theme.TARGET),
                )
            self.show(label, Key("\N{MINUS SIGN}", less, **sized(54)), shown, Key("+", more, **sized(54)))

    def _typed(self, number: float) -> None:
        assert self._change
        values = [float(value) for value in self.dial.values]
        if not values[0] <= number <= values[-1]:
            raise Refused(f"{self.dial.label} must be from {values[0]:g} to {values[-1]:g}")
        self._change(min(self.dial.values, key=lambda value: abs(float(value) - number)))

    def _pick(self) -> None:
        assert self._change
        dial = self.dial
        items = [
            (dial.spell(value), dial.notes.get(value, ""), partial(self._change, value))
            for value in dial.values
        ]
        pick_from(
            self._shell,
            dial.label,
            items,
            dial.values.index(self._value) if self._value in dial.values else None,
        )


class DialScreen(Screen):
    """A subclass says what the panels and figures are, and what a change does."""

    read_only = False

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._page: str | None = None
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

    def refresh(self) -> None:
        if not self.changed("all", [dict(self.figures()), self._page, self._item]):
            return
        panels = self.panels()
        pages = list(dict.fromkeys(panel.page for panel in panels))
        page = self._page if self._page in pages else pages[0]
        tabs = [
            Key(
                name,
                partial(setattr, self, "_page", name),
                look="chosen" if name == page else "plain",
                **sized(92),
            )
            for name in pages
            if len(pages) > 1
        ]
        columns: tuple[list[Panel], list[Panel]] = ([], [])
        items = list(dict.fromkeys(panel.item for panel in panels if panel.page == page and panel.item))
        item = self._item if self._item in items else next(iter(items), "")
        for panel in (panel for panel in panels if panel.page == page and panel.item in ("", item)):
            min(columns, key=lambda held: sum(len(each.dials) + 1 for each in held)).append(panel)
        left, right = ([*map(self._panel, held), Widget()] for held in columns)
        if items:
            showing = Dial("showing", "Showing", items, notes=dict.fromkeys(items, ""))
            left.insert(0, DialRow(self.shell, showing, item, partial(setattr, self, "_item")))
        self.show(self.bar(tabs), Box(column(*left, gap=4), column(*right, gap=4)), self.footer())

    def _panel(self, panel: Panel) -> Box:
        tint = theme.TONES["illegal" if panel.fault else "close" if panel.warning else "legal"]
        heading = Box(
            Text(panel.title, theme.BODY, bold=True),
            Text(panel.standing, theme.BODY, tint, bold=True, halign="right", **sized(110)),
            padding=[px(8), 0],
            **sized(height=24),
        )
        figures = self.figures()
        rows = [self._row(dial, figures[dial.key]) for dial in panel.dials]
        return stack(heading, *rows, fill=theme.CARD, padding=[px(3), px(2)], gap=2)

    def _row(self, dial: Dial, value: Figure) -> DialRow:
        """A tap changes few rows, and building them all again is slow."""
        if self.changed(f"dial {dial.key}", [dial, value]):
            change = None if self.read_only else partial(self.change, dial.key)
            self._rows[dial.key] = DialRow(self.shell, dial, value, change)
        row = self._rows[dial.key]
        if row.parent:
            row.parent.remove_widget(row)
        return row


def footnote(text: str, tint: theme.Colour = theme.MUTED) -> Text:
    return Text(text, tint=tint, halign="center", **sized(height=22))
