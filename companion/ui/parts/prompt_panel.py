"""The column that holds the one open question."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from textwrap import fill
from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.uix.widget import Widget

from companion.core.rulings import Outlook
from companion.play.referee.prompts import Choice, Mark, Prompt, PromptKind
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    LOOKS,
    MIDDLE,
    Act,
    Box,
    Key,
    Text,
    grid,
    key_row,
    main_button,
    page_of,
    sized,
)

KEYS_A_ROW = 5
MOST_KEYS = 15
"""More than this go in a wide strip under the table."""
MOST_SPARE = 60
DETAIL_CHARACTERS = 36
TITLE_CHARACTERS = 32
MARKS = {
    None: ("", "plain"),
    Mark.TICK: (theme.VERDICTS["legal"], "legal"),
    Mark.NEUTRAL: ("\N{WHITE CIRCLE}", "plain"),
    Mark.WARNING: ("\N{WARNING SIGN}", "close"),
    Mark.CLOSE: (theme.VERDICTS["close"], "close"),
    Mark.CROSS: (theme.VERDICTS["illegal"], "illegal"),
}
"""Each mark's sign and tone."""


class PromptPanel(Box):
    """Shows a question and its choices. A live figure changes only text, so keys stay under the finger."""

    def __init__(self, why: Act, rules: Act, choose: Callable[[int, str], None]) -> None:
        """`choose` is given the version of the question, and the id of the choice that was tapped."""
        super().__init__(vertical=True)
        self._choose = choose
        self._version = 0
        self._page = 0
        self._layout: object = None
        self._prompt = Prompt(kind=PromptKind.OVER, title="")
        self._mark = Text("", theme.LARGE, font_name=theme.SYMBOLS, **sized(30))
        self._headline = Text("", theme.LARGE, bold=True)
        self._detail = Text(tint=theme.MUTED, wrap=True)
        self._figure = Box(self._mark, self._headline, gap=0, **sized(height=38))
        self._title = Text("", theme.TITLE, wrap=True, bold=True, **MIDDLE)
        self._why_key = Key("Why?", why, pos_hint={"top": 1}, **sized(66))
        self._rules_key = Key("Rules", rules, pos_hint={"top": 1}, **sized(66))
        self._top = Box(self._title, self._rules_key, **sized(height=50))
        self._space = Widget()
        self._countdown = _CountdownBar()
        self.wide_keys: Widget | None = None
        """A keypad too large for this column, for the screen to find room for."""
        self._title.bind(height=self._fit_title)
        self._spare: dict[Hashable, Any] = {}
        self._in_use: list[Widget] = []

    def _fit_title(self, _: object, height: float) -> None:
        self._top.height = max(height, theme.px(50))

    def ask(self, prompt: Prompt, version: int, hint: str = "") -> None:
        self._prompt = prompt
        self._version = version
        sign, tone = MARKS[prompt.mark]
        self._mark.text = sign
        self._mark.width = theme.px(30) if sign else 0
        self._mark.color = self._headline.color = theme.TONES[tone]
        self._headline.text = prompt.headline
        self._detail.text = ("\n" if prompt.keys else "\n\n").join(
            filter(None, (prompt.detail, hint, prompt.notice))
        )
        self._countdown.show(prompt.countdown)
        still = replace(
            prompt,
            headline=prompt.headline and "-",
            detail="",
            verdict=None,
            outlook=Outlook.CLEAR,
            why=None,
            shapes=(),
            tray=(),
            countdown=None if prompt.countdown is None else 0,
        )
        if (still, version) != self._layout:
            self._layout = (still, version)
            self._page = 0
            self._build()

    def _reused(self, look: Hashable, make: Callable[[], Any]) -> Any:
        """An earlier widget with this look, or a new one. Widgets are slow to make and slower to collect."""
        widget = self._spare.pop(look, None)
        if widget is None or widget in self._in_use:
            widget = make()
        self._spare[look] = widget
        self._in_use.append(widget)
        if len(self._spare) > MOST_SPARE:
            del self._spare[next(iter(self._spare))]
        return widget

    def _act(self, choice: Choice) -> Act:
        return partial(self._choose, self._version, choice.id)

    def _key(self, choice: Choice, main: bool = False) -> Widget:
        def make() -> Key:
            detail = fill(choice.detail, DETAIL_CHARACTERS, break_on_hyphens=False)
            height = sized(height=(60 if main else 52) + 20 * detail.count("\n")) if detail else {}
            return (main_button if main else Key)(choice.label, self._act(choice), detail, **height)

        key = self._reused((choice.label, choice.detail, main), make)
        key.act = self._act(choice)
        return key

    def _keypad(self, caption: str, choices: tuple[Choice, ...]) -> Widget:
        look = (bool(caption), *((choice.label, choice.enabled) for choice in choices))
        pad: _Keypad = self._reused(look, lambda: _Keypad(caption, choices, self._act))
        pad.offer(caption, choices, self._act)
        return pad

    def _build(self) -> None:
        prompt = self._prompt
        self._in_use.clear()
        self._title.text = prompt.title
        is_short = len(prompt.title) <= TITLE_CHARACTERS
        self._title.font_size = theme.px(theme.TITLE if is_short else theme.SMALL)
        if bool(prompt.why) != bool(self._why_key.parent):
            self._top.show(self._title, self._why_key if prompt.why else self._rules_key)
        rows: list[Widget] = [self._top, self._detail, self._space]
        if prompt.headline:
            rows.insert(1, self._figure)
        keypad = self._keypad(prompt.keys_caption, prompt.keys) if prompt.keys else None
        self.wide_keys = keypad if len(prompt.keys) > MOST_KEYS else None
        if keypad and not self.wide_keys:
            rows.append(keypad)
        if prompt.choices:
            main, *others = prompt.choices
            tall = any(len(choice.detail) > DETAIL_CHARACTERS for choice in prompt.choices)
            rows_taken = sum(map(bool, (prompt.headline, prompt.detail, prompt.keys, tall)))
            rows += self._others(others, max(4 - rows_taken, 2))
            rows += [] if prompt.countdown is None else [self._countdown]
            rows.append(self._key(main, main=True))
        self.show(*rows)

    def _others(self, choices: Sequence[Choice], room: int) -> list[Widget]:
        """The choices other than the main one, in at most `room` rows."""
        if len(choices) <= room:
            return [self._key(choice) for choice in choices]
        ways_out = []
        if not choices[-1].detail:
            # A bare last choice is a way out, such as holding fire, so every page has it.
            ways_out.append(Key(choices[-1].label, self._act(choices[-1])))
            choices = choices[:-1]
        pages = math.ceil(len(choices) / (room - 1))
        page = self._page % pages
        turn = Key(f"More {page + 1}/{pages}", self._turn_page, size_hint_x=0.65)
        return [*map(self._key, page_of(choices, page, room - 1)), key_row(*ways_out, turn)]

    def _turn_page(self) -> None:
        self._page += 1
        self._build()


class _CountdownBar(Widget):
    """Runs out just above the main button, which is then taken with no press."""

    def __init__(self) -> None:
        super().__init__(**sized(height=12))
        self._left: float | None = None
        with self.canvas:
            Color(*theme.ACCENT)
            self._bar = Rectangle()
        self.bind(pos=self._follow, size=self._follow)

    def show(self, left: float | None) -> None:
        if left != self._left:
            self._left = left
            self._follow()

    def _follow(self, *_: object) -> None:
        self._bar.pos = self.pos
        self._bar.size = (self.width * (self._left or 0), self.height)


class _Keypad(Box):
    """A grid of short choices. One serves every question with the same labels, whichever keys are good."""

    def __init__(self, caption: str, choices: Sequence[Choice], act: Callable[[Choice], Act]) -> None:
        super().__init__(vertical=True, size_hint_y=None)
        self.bind(minimum_height=self.setter("height"))
        self._caption = Text(tint=theme.MUTED, **sized(height=22))
        self._keys = [Key(choice.label, act(choice) if choice.enabled else None) for choice in choices]
        is_wide = len(choices) > MOST_KEYS
        across = math.ceil(len(choices) / (2 if is_wide else math.ceil(len(choices) / KEYS_A_ROW)))
        if caption:
            self.add_widget(self._caption)
        rows = grid(self._keys, across)
        for row in rows.children if is_wide else ():
            row.spacing = theme.px(1)  # Ten keys of 9 mm only just fit.
        self.add_widget(rows)

    def offer(self, caption: str, choices: Sequence[Choice], act: Callable[[Choice], Act]) -> None:
        self._caption.text = caption
        for key, choice in zip(self._keys, choices, strict=True):
            if choice.enabled:
                key.act = act(choice)
                key.look = "good" if choice.good else "plain"
                key.tint(LOOKS[key.look][0])
