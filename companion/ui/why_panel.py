"""The reason for a ruling, with the way to overrule it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from companion.core.rulings import Shape, Why
from companion.ui import theme
from companion.ui.lists import scrolling
from companion.ui.widgets import Act, Box, Key, Text, sized


@dataclass(frozen=True)
class Reason:
    text: str
    why: Why
    shapes: Sequence[Shape]
    overrule: Act | None


class WhyPanel(Box):
    def __init__(self, reasons: Sequence[Reason], index: int, close: Callable[[], None]) -> None:
        super().__init__(orientation="vertical")
        self._reasons, self._close = reasons, close
        self._turn_to(index)

    def _turn_to(self, index: int) -> None:
        self.reason = reason = self._reasons[index]
        lines = ((reason.text, theme.TEXT), (reason.why.margin, theme.ACCENT), (reason.why.rule, theme.MUTED))
        words = scrolling(*(Text(text, tint=tint, wrap=True) for text, tint in lines if text))
        earlier = partial(self._turn_to, index - 1) if index else None
        later = partial(self._turn_to, index + 1) if index + 1 < len(self._reasons) else None
        close = Key("OK", self._close, look="main", **sized(66))
        self.show(
            Box(Text(reason.why.title, theme.TITLE, bold=True), close, **sized(height=theme.TARGET)),
            words,
            Box(
                Key("\N{LEFTWARDS ARROW}", earlier, **sized(60)),
                Key("Overrule", reason.overrule),
                Key("\N{RIGHTWARDS ARROW}", later, **sized(60)),
                **sized(height=theme.TARGET),
            ),
        )
