"""The column that holds the one open question."""

import math
from collections.abc import Sequence
from dataclasses import replace

from kivy.uix.widget import Widget

from companion.play.scene import Choice, Prompt
from companion.ui import theme
from companion.ui.widgets import MIDDLE, Act, Box, Key, Text, grid, main_button, sized, stack

KEYS_A_ROW = 5


class PromptPanel(Box):
    """A live figure changes only its text, so a finger is never left on a button that has gone."""

    def __init__(self, why: Act) -> None:
        super().__init__(orientation="vertical")
        self._why, self._page = why, 0
        self._layout: object = None
        self._prompt = Prompt(kind="", title="")
        self._mark = Text("", theme.LARGE, font_name=theme.SYMBOLS, **sized(30))
        self._headline = Text("", theme.LARGE, bold=True)
        self._detail = Text(tint=theme.MUTED, wrap=True)
        self._figure = Box(self._mark, self._headline, gap=0, **sized(height=38))

    def ask(self, prompt: Prompt, version: int, hint: str = "") -> None:
        self._prompt = prompt
        tint = theme.TONES[prompt.verdict or "plain"]
        self._mark.text = theme.VERDICTS[prompt.verdict] if prompt.verdict else ""
        self._mark.width = theme.px(30) if prompt.verdict else 0
        self._mark.color = self._headline.color = tint
        self._headline.text = prompt.headline
        self._detail.text = "\n\n".join(filter(None, (prompt.detail, hint)))
        still = replace(
            prompt, headline=prompt.headline and "-", detail="", verdict=None, why=None, shapes=()
        )
        if (still, version) != self._layout:
            self._layout, self._page = (still, version), 0
            self._build()

    def _build(self) -> None:
        prompt = self._prompt
        title = Text(prompt.title, theme.TITLE, wrap=True, bold=True, **MIDDLE)
        top = Box(title, **sized(height=50))
        if prompt.why:
            top.add_widget(Key("Why?", self._why, pos_hint={"top": 1}, **sized(66)))
        rows: list[Widget] = [top, *([self._figure] if prompt.headline else []), self._detail, Widget()]
        if prompt.keys:
            rows.append(_keys(prompt.keys_caption, prompt.keys))
        if prompt.choices:
            main, *others = prompt.choices
            room = 4 - bool(prompt.headline) - bool(prompt.detail)
            rows += [*self._others(others, room), main_button(main.label, main.act, main.detail)]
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
            more = [Box(*(Key(way.label, way.act) for way in ways_out), turn, **sized(height=theme.TARGET))]
        return [*(Key(choice.label, choice.act, choice.detail) for choice in choices), *more]

    def _turn_page(self) -> None:
        self._page += 1
        self._build()


def _keys(caption: str, choices: Sequence[Choice]) -> Box:
    keys: list[Widget] = [Key(c.label, c.act, look="good" if c.good else "plain") for c in choices]
    across = math.ceil(len(keys) / math.ceil(len(keys) / KEYS_A_ROW))
    return stack(Text(caption, tint=theme.MUTED, **sized(height=22)), grid(keys, across))
