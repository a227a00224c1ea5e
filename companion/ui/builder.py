"""Changing a design's figures."""

from collections.abc import Callable
from functools import partial

from kivy.uix.gridlayout import GridLayout

from companion.core.game import Builder, Dial
from companion.ui import theme
from companion.ui.shell import Screen, Shell
from companion.ui.theme import px
from companion.ui.widgets import MIDDLE, Box, Key, Text, sized


class BuilderScreen(Screen):
    name = "builder"

    def __init__(
        self,
        shell: Shell,
        title: str,
        builder: Builder,
        figures: dict[str, int],
        done: Callable[[dict[str, int]], None],
    ) -> None:
        super().__init__(shell)
        self._title, self._builder, self._figures, self._done = title, builder, dict(figures), done

    def refresh(self) -> None:
        if self.changed("all", tuple(self._figures.values())):
            legal, standing = self._builder.budget(self._figures)
            tint = theme.TONES["legal" if legal else "illegal"]
            budget = Text(
                standing, theme.BODY, tint, bold=True, halign="right", padding=[px(8), 0], size_hint_x=2.2
            )
            dials = GridLayout(cols=2, spacing=px(4))
            for dial in self._builder.dials:
                dials.add_widget(self._row(dial))
            self.show(
                self.header(
                    self._title,
                    budget,
                    Key("Done", self._finish if legal else None, look="main", **sized(110)),
                ),
                dials,
            )

    def _row(self, dial: Dial) -> Box:
        value = self._figures[dial.key]

        def key(label: str, to: int) -> Key:
            act = partial(self._figures.__setitem__, dial.key, to) if dial.low <= to <= dial.high else None
            return Key(label, act, **sized(54), **MIDDLE)

        return Box(
            Text(dial.label, theme.BODY, theme.MUTED),
            key("\N{MINUS SIGN}", value - dial.step),
            Text(dial.spell(value), theme.BODY, bold=True, halign="center", **sized(104)),
            key("+", value + dial.step),
            fill=theme.CARD,
            padding=[px(10), 0, px(4), 0],
        )

    def _finish(self) -> None:
        self._done(self._figures)
        self.shell.back()
