"""The few widgets that every screen is built from. Sizes are given for 800x480."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from kivy.graphics import Color, RoundedRectangle
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.label import Label
from kivy.uix.widget import Widget

from companion.ui.widgets import theme
from companion.ui.widgets.theme import Colour, px

Act = Callable[[], None]
MIDDLE: dict[str, Any] = {"pos_hint": {"center_y": 0.5}}


def sized(width: float | None = None, height: float | None = None) -> dict[str, Any]:
    """Keywords that fix one or both of a widget's dimensions."""
    fixed: dict[str, Any] = {"size_hint_x": None, "width": px(width)} if width is not None else {}
    return fixed | ({"size_hint_y": None, "height": px(height)} if height is not None else {})


class Text(Label):
    """Markup stays off, so a name is always just text. It is one shortened line unless it may `wrap`."""

    text: str

    def __init__(
        self,
        text: str = "",
        size: int = theme.SMALL,
        tint: Colour = theme.TEXT,
        wrap: bool = False,
        **more: Any,
    ) -> None:
        options = {
            "halign": "left",
            "valign": "middle",
            "font_name": theme.FONT,
            "shorten_from": "right",
        } | more
        super().__init__(text=text, font_size=px(size), color=tint, shorten=not wrap, markup=False, **options)
        self._usual_font: str = options["font_name"]
        self.fbind("text", self._pick_font)
        self._pick_font()
        if wrap:
            self.size_hint_y, self.height = None, 0
            self.bind(width=lambda _, width: setattr(self, "text_size", (width, None)))
            self.bind(texture_size=lambda _, size: setattr(self, "height", size[1]))
        else:
            self.text_size = self.size
            self.bind(size=self.setter("text_size"))

    def _pick_font(self, *_: object) -> None:
        self.text, self.font_name = theme.drawable(self.text, self._usual_font)


class Box(BoxLayout):
    """A row or column, on a rounded background if it has a `fill`."""

    def __init__(
        self,
        *children: Widget,
        fill: Colour = theme.CLEAR,
        pad: float = 0,
        gap: float = theme.GAP,
        corner: float = theme.ROUND,
        **more: Any,
    ) -> None:
        super().__init__(**{"padding": px(pad), "spacing": px(gap)} | more)
        with self.canvas.before:
            self._fill = Color(*fill)
            self._back = RoundedRectangle(radius=[px(corner)])
        self.bind(pos=self._follow, size=self._follow)
        self._follow()
        self.show(*children)

    def _follow(self, *_: object) -> None:
        self._back.pos, self._back.size = self.pos, self.size

    def tint(self, fill: Colour) -> None:
        if tuple(self._fill.rgba) != fill:
            self._fill.rgba = fill

    def show(self, *children: Widget) -> None:
        self.clear_widgets()
        for child in children:
            self.add_widget(child)


def column(*children: Widget, **more: Any) -> Box:
    return Box(*children, orientation="vertical", **more)


def stack(*children: Widget, **more: Any) -> Box:
    """A column as tall as its contents."""
    box = column(*children, size_hint_y=None, **more)
    box.bind(minimum_height=box.setter("height"))
    return box


class Tappable(ButtonBehavior, Box):
    """Its action waits its turn in the station's queue."""

    def __init__(self, act: Act | None, *children: Widget, **more: Any) -> None:
        self.act = self._pressed_for = act
        ButtonBehavior.__init__(self, **more)
        self.show(*children)
        self.bind(state=lambda _, state: setattr(self, "opacity", 0.6 if state == "down" and self.act else 1))

    def on_press(self) -> None:
        self._pressed_for = self.act

    def on_release(self) -> None:
        """A key that was reused for the next question while the finger was down does nothing."""
        window = self.get_root_window()
        if self.act and window and self._pressed_for is self.act:
            window.children[-1].post_touch(self, partial(self._act_unless_reused, self.act))

    def _act_unless_reused(self, act: Act) -> None:
        if act is self.act:
            act()


Look = Literal["main", "plain", "chosen", "good"]
LOOKS: dict[Look, tuple[Colour, Colour]] = {
    "main": (theme.ACCENT, theme.ON_ACCENT),
    "plain": (theme.RAISED, theme.TEXT),
    "chosen": (theme.TEXT, theme.ON_ACCENT),
    "good": (theme.faded(theme.TONES["legal"], 0.35), theme.TEXT),
}


class Key(Tappable):
    """A button, greyed out if it has no action. Named Button, it would pick up Kivy's stock style."""

    def __init__(
        self, label: str, act: Act | None, detail: str = "", look: Look = "plain", **more: Any
    ) -> None:
        self.label, self.detail, self.look = label, detail.replace("\n", " "), look
        fill, ink = LOOKS[look] if act else (theme.faded(theme.RAISED, 0.4), theme.faded(theme.MUTED, 0.7))
        symbol = "\u2190" <= label[:1] < "\u2e80" and label != "\N{MINUS SIGN}"
        font = theme.SYMBOLS if symbol else theme.FONT
        size = theme.TITLE if look == "main" and not detail else theme.BODY
        # What tells two keys apart often follows a long name, so it is the middle that gives way.
        line = partial(Text, halign="center", shorten_from="center")
        lines = [line(label, size, ink, bold=font == theme.FONT, font_name=font)]
        if detail:
            lines[0].valign = "bottom"
            tint = theme.faded(ink, 0.8)
            lines += [line(words, theme.SMALL, tint, valign="top") for words in detail.split("\n")]
        shape = sized(height=theme.TARGET + (4 if detail else 0)) | more
        super().__init__(
            act, *lines, fill=fill, gap=0, padding=[px(3), px(3)], orientation="vertical", **shape
        )


def main_button(label: str, act: Act | None, detail: str = "", **more: Any) -> Key:
    """The one obvious thing to do, which the Next button mirrors."""
    return Key(label, act, detail, "main", **sized(height=60) | more)


def swatch(tint: Colour, size: float = 20) -> Box:
    return Box(fill=tint, **MIDDLE, **sized(size, size))


def grid(cells: Sequence[Widget], across: int, height: float = theme.TARGET) -> Box:
    """Rows of equal cells, as tall as it needs to be."""
    cells = [*cells, *(Widget() for _ in range(-len(cells) % across))]
    for cell in cells:
        cell.size_hint_y = 1
    return stack(*(Box(*cells[n : n + across], **sized(height=height)) for n in range(0, len(cells), across)))


def pager(page: int, count: int, each: int, turn_to: Callable[[int], None]) -> list[Widget]:
    """Keys to leaf through a list, if it needs them."""
    pages = math.ceil(count / each)
    if pages < 2:
        return []
    return [
        Key("\N{BLACK LEFT-POINTING TRIANGLE}", partial(turn_to, page - 1) if page else None),
        Text(f"{page + 1} of {pages}", tint=theme.MUTED, halign="center"),
        Key("\N{BLACK RIGHT-POINTING TRIANGLE}", partial(turn_to, page + 1) if page + 1 < pages else None),
    ]


def fitted(text: str, characters: int) -> str:
    """For a line whose whole is shown elsewhere."""
    return text if len(text) <= characters else text[: characters - 1].rstrip() + "\N{HORIZONTAL ELLIPSIS}"
