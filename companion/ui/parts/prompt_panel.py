"""The column that holds the one open question."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from textwrap import fill
from typing import Any

from kivy.uix.widget import Widget

from companion.core.rulings import Outlook
from companion.play.referee.prompts import Choice, Mark, Prompt, PromptKind
from companion.ui.widgets import theme
from companion.ui.widgets.controls import LOOKS, MIDDLE, Act, Box, Key, Text, grid, main_button, sized

KEYS_A_ROW, MOST_SPARE, DETAIL_CHARACTERS, TITLE_CHARACTERS = 5, 60, 36, 32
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
    """A live figure changes only its text, so a finger is never left on a button that has gone."""

    def __init__(self, why: Act, choose: Callable[[int, str], None]) -> None:
        """`choose` is given the version of the question, and the id of the choice that was tapped."""
        super().__init__(orientation="vertical")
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
        self._top, self._space = Box(self._title, **sized(height=50)), Widget()
        self._title.bind(height=lambda _, height: setattr(self._top, "height", max(height, theme.px(50))))
        self._spare: dict[Hashable, Any] = {}
        self._in_use: list[Widget] = []

    def ask(self, prompt: Prompt, version: int, hint: str = "") -> None:
        self._prompt = prompt
        self._version = version
        sign, tone = MARKS[prompt.mark]
        self._mark.text = sign
        self._mark.width = theme.px(30) if sign else 0
        self._mark.color = self._headline.color = theme.TONES[tone]
        self._headline.text = prompt.headline
        self._detail.text = "\n\n".join(filter(None, (prompt.detail, hint)))
        still = replace(
            prompt,
            headline=prompt.headline and "-",
            detail="",
            verdict=None,
            outlook=Outlook.CLEAR,
            why=None,
            shapes=(),
        )
        if (still, version) != self._layout:
            self._layout, self._page = (still, version), 0
            self._build()

    def _reused(self, look: Hashable, make: Callable[[], Any]) -> Any:
        """Most questions have been asked before, and widgets are slow to make and slower to collect."""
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
        self._title.font_size = theme.px(
            theme.TITLE if len(prompt.title) <= TITLE_CHARACTERS else theme.SMALL
        )
        if bool(prompt.why) != bool(self._why_key.parent):
            self._top.show(self._title, *([self._why_key] if prompt.why else []))
        rows: list[Widget] = [
            self._top,
            *([self._figure] if prompt.headline else []),
            self._detail,
            self._space,
        ]
        if prompt.keys:
            rows.append(self._keypad(prompt.keys_caption, prompt.keys))
        if prompt.choices:
            main, *others = prompt.choices
            tall = any(len(choice.detail) > DETAIL_CHARACTERS for choice in prompt.choices)
            room = max(4 - bool(prompt.headline) - bool(prompt.detail) - bool(prompt.keys) - tall, 2)
            rows += [*self._others(others, room), self._key(main, main=True)]
        self.show(*rows)

    def _others(self, choices: Sequence[Choice], room: int) -> list[Widget]:
        more: list[Widget] = []
        if len(choices) > room:
            # A bare last choice is a way out, such as holding fire, so every page has it.
            paged, ways_out = (choices, []) if choices[-1].detail else (choices[:-1], [choices[-1]])
            pages = math.ceil(len(paged) / (room - 1))
            first = self._page % pages * (room - 1)
            choices = paged[first : first + room - 1]
            turn = Key(f"More {self._page % pages + 1}/{pages}", self._turn_page, size_hint_x=0.65)
            more = [
                Box(*(Key(way.label, self._act(way)) for way in ways_out), turn, **sized(height=theme.TARGET))
            ]
        return [*map(self._key, choices), *more]

    def _turn_page(self) -> None:
        self._page += 1
        self._build()


class _Keypad(Box):
    """One serves every question with the same labels, whichever of its keys are the good ones."""

    def __init__(self, caption: str, choices: Sequence[Choice], act: Callable[[Choice], Act]) -> None:
        super().__init__(orientation="vertical", size_hint_y=None)
        self.bind(minimum_height=self.setter("height"))
        self._caption = Text(tint=theme.MUTED, **sized(height=22))
        self._keys = [Key(choice.label, act(choice) if choice.enabled else None) for choice in choices]
        across = math.ceil(len(choices) / math.ceil(len(choices) / KEYS_A_ROW))
        self.show(*[self._caption] * bool(caption), grid(self._keys, across))

    def offer(self, caption: str, choices: Sequence[Choice], act: Callable[[Choice], Act]) -> None:
        self._caption.text = caption
        for key, choice in zip(self._keys, choices, strict=True):
            if choice.enabled:
                key.act, key.look = act(choice), "good" if choice.good else "plain"
                key.tint(LOOKS[key.look][0])
