"""What is wrong with how a screen is laid out."""

from itertools import combinations

from kivy.core.text import Label as CoreLabel
from kivy.core.window import Window
from kivy.uix.scrollview import ScrollView

from companion.ui.widgets.controls import Box, Tappable, Text
from companion.ui.widgets.scrubber import Scrubber
from companion.ui.widgets.theme import TARGET, px

SLACK = 2


def name_of(widget):
    return getattr(widget, "text", None) or getattr(widget, "label", None) or type(widget).__name__


def parents(widget):
    while (widget := widget.parent) not in (None, Window):
        yield widget


def seen_part(widget):
    """Left, bottom, right and top in the window, less what has scrolled out of sight."""
    frames = [widget, *(parent for parent in parents(widget) if isinstance(parent, ScrollView))]
    lows, highs = zip(*((w.to_window(*w.pos), w.to_window(w.right, w.top)) for w in frames), strict=True)
    return *map(max, zip(*lows, strict=True)), *map(min, zip(*highs, strict=True))


def text_faults(text):
    if text.is_shortened:
        yield f"cut short: {text.text}"
    elif text.shorten and CoreLabel(font_size=text.font_size, font_name=text.font_name).get_extents("Ag")[
        1
    ] > text.height + px(SLACK):
        yield f"too tall for its row: {text.text}"


def faults(widgets):
    solid = []
    for widget in widgets:
        if isinstance(box := widget.parent, Box) and widget.height and getattr(widget, "text", True):
            spill = max(box.x - widget.x, box.y - widget.y, widget.right - box.right, widget.top - box.top)
            if spill > SLACK:
                yield f"spills out of its box: {name_of(widget)}"
        target = isinstance(widget, Tappable | Scrubber)
        if target and min(widget.size) < px(TARGET) - 0.5:
            yield f"under 9 mm: {name_of(widget)}"
        if worded := isinstance(widget, Text) and widget.text:
            yield from text_faults(widget)
        if target or worded:
            solid.append((widget, seen_part(widget)))
    for widget, (left, bottom, right, top) in solid:
        shown = right > left and top > bottom
        if shown and max(-left, -bottom, right - Window.width, top - Window.height) > 1:
            yield f"off the screen: {name_of(widget)}"
    for (one, a), (other, b) in combinations(solid, 2):
        shared = min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1]))
        if shared > SLACK and one not in parents(other):
            yield f"overlap: {name_of(one)} and {name_of(other)}"
