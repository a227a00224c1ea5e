"""The few widgets that every screen is built from. Sizes are given for 800x480."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal, TypedDict, TypeVar, Unpack

from kivy.graphics import Color, RoundedRectangle
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.label import Label
from kivy.uix.widget import Widget

from companion.ui.widgets import theme
from companion.ui.widgets.theme import Colour, px

T = TypeVar("T")
Act = Callable[[], None]
MIDDLE: dict[str, Any] = {"pos_hint": {"center_y": 0.5}}


class Placement(TypedDict, total=False):
    """Kivy's keywords for where a widget lies."""

    pos: tuple[float, float]
    pos_hint: dict[str, float]
    size_hint_x: float | None
    size_hint_y: float | None
    width: float
    height: float


class TextOptions(Placement, total=False):
    """Kivy's keywords for how a label looks."""

    bold: bool
    font_name: str
    halign: Literal["left", "center", "right"]
    valign: Literal["top", "middle", "bottom"]
    line_height: float
    padding: list[float]
    shorten_from: Literal["left", "center", "right"]


class BoxOptions(Placement, total=False):
    """How a Box looks. `padding` is in pixels, and takes the place of `pad`."""

    fill: Colour
    pad: float
    padding: list[float]
    gap: float
    corner: float


def sized(width: float | None = None, height: float | None = None) -> dict[str, Any]:
    """Keywords that fix one or both of a widget's dimensions."""
    fixed: dict[str, Any] = {}
    if width is not None:
        fixed |= {"size_hint_x": None, "width": px(width)}
    if height is not None:
        fixed |= {"size_hint_y": None, "height": px(height)}
    return fixed


class Text(Label):
    """A label: one shortened line, unless it may `wrap`. Markup stays off, so a name is always just text."""

    text: str

    def __init__(
        self,
        text: str = "",
        size: int = theme.SMALL,
        tint: Colour = theme.TEXT,
        wrap: bool = False,
        **more: Unpack[TextOptions],
    ) -> None:
        options = {
            "halign": "left",
            "valign": "middle",
            "font_name": theme.FONT,
            "shorten_from": "right",
            **more,
        }
        super().__init__(text=text, font_size=px(size), color=tint, shorten=not wrap, markup=False, **options)
        self._usual_font = more.get("font_name", theme.FONT)
        self.fbind("text", self._pick_font)
        self._pick_font()
        if wrap:
            self.size_hint_y = None
            self.height = 0
            self.bind(width=self._wrap_at, texture_size=self._grow_to)
        else:
            self.text_size = self.size
            self.bind(size=self.setter("text_size"))

    def _wrap_at(self, _: object, width: float) -> None:
        self.text_size = (width, None)

    def _grow_to(self, _: object, texture_size: Sequence[int]) -> None:
        self.height = texture_size[1]

    def _pick_font(self, *_: object) -> None:
        self.text, self.font_name = theme.drawable(self.text, self._usual_font)


class Box(BoxLayout):
    """A row or column, on a rounded background if it has a `fill`."""

    def __init__(self, *children: Widget, vertical: bool = False, **options: Unpack[BoxOptions]) -> None:
        fill = options.pop("fill", theme.CLEAR)
        corner = options.pop("corner", theme.ROUND)
        spaces = {"padding": px(options.pop("pad", 0)), "spacing": px(options.pop("gap", theme.GAP))}
        super().__init__(orientation="vertical" if vertical else "horizontal", **{**spaces, **options})
        with self.canvas.before:
            self._fill = Color(*fill)
            self._back = RoundedRectangle(radius=[px(corner)])
        self.bind(pos=self._follow, size=self._follow)
        self._follow()
        self.show(*children)

    def _follow(self, *_: object) -> None:
        self._back.pos = self.pos
        self._back.size = self.size

    def tint(self, fill: Colour) -> None:
        if tuple(self._fill.rgba) != fill:
            self._fill.rgba = fill

    def show(self, *children: Widget) -> None:
        self.clear_widgets()
        for child in children:
            self.add_widget(child)


def column(*children: Widget, **options: Unpack[BoxOptions]) -> Box:
    return Box(*children, vertical=True, **options)


def stack(*children: Widget, **options: Unpack[BoxOptions]) -> Box:
    """A column as tall as its contents."""
    options["size_hint_y"] = None
    box = column(*children, **options)
    box.bind(minimum_height=box.setter("height"))
    return box


def key_row(*children: Widget) -> Box:
    """A row as tall as a key."""
    return Box(*children, size_hint_y=None, height=px(theme.TARGET))


class Tappable(ButtonBehavior, Box):
    """A box that can be tapped. Its action waits its turn in the station's queue."""

    def __init__(
        self, act: Act | None, *children: Widget, vertical: bool = False, **options: Unpack[BoxOptions]
    ) -> None:
        self.act = self._pressed_for = act
        ButtonBehavior.__init__(self, vertical=vertical, **options)
        self.show(*children)
        self.bind(state=self._dim_while_pressed)

    def _dim_while_pressed(self, *_: object) -> None:
        self.opacity = 0.6 if self.state == "down" and self.act else 1

    def on_press(self) -> None:
        self._pressed_for = self.act

    def on_release(self) -> None:
        """Queues the action, unless the key was reused for the next question while the finger was down."""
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


def chosen_if(chosen: bool) -> Look:
    return "chosen" if chosen else "plain"


class Key(Tappable):
    """A button, greyed out if it has no action. Named Button, it would pick up Kivy's stock style."""

    def __init__(
        self, label: str, act: Act | None, detail: str = "", look: Look = "plain", **place: Unpack[Placement]
    ) -> None:
        self.label = label
        self.detail = detail.replace("\n", " ")
        self.look = look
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
        shape = {**sized(height=theme.TARGET + (4 if detail else 0)), **place}
        super().__init__(act, *lines, fill=fill, gap=0, padding=[px(3), px(3)], vertical=True, **shape)


def main_button(label: str, act: Act | None, detail: str = "", **place: Unpack[Placement]) -> Key:
    """The one obvious thing to do, which the Next button mirrors."""
    return Key(label, act, detail, "main", **{**sized(height=60), **place})


def press_main(widget: Widget) -> None:
    """Does what the main button inside a widget does."""
    for child in widget.walk(restrict=True):
        if isinstance(child, Key) and child.look == "main" and child.act:
            child.act()
            return


def beside(main: Widget, side: Widget) -> Box:
    """The usual body of a screen: something large, and a column of controls."""
    return Box(main, column(side, fill=theme.CARD, pad=8, **sized(292)))


def seat_badge(symbol: str, colour: str, size: float = 26) -> Box:
    """A seat's symbol on a patch of its colour."""
    sign = Text(symbol, theme.BODY, theme.ON_ACCENT, halign="center", font_name=theme.SYMBOLS)
    sign.shorten = False
    return Box(sign, fill=theme.colour(colour or "#ffffff"), corner=6, **MIDDLE, **sized(size, size))


def grid(cells: Sequence[Widget], across: int, height: float = theme.TARGET) -> Box:
    """Rows of equal cells, as tall as it needs to be."""
    cells = [*cells, *(Widget() for _ in range(-len(cells) % across))]
    for cell in cells:
        cell.size_hint_y = 1
    return stack(*(Box(*cells[n : n + across], **sized(height=height)) for n in range(0, len(cells), across)))


def page_of(items: Sequence[T], page: int, each: int) -> Sequence[T]:
    return items[page * each : (page + 1) * each]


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
    """The text, cut to so many characters with an ellipsis."""
    return text if len(text) <= characters else text[: characters - 1].rstrip() + "\N{HORIZONTAL ELLIPSIS}"
