"""A dialog's card, which keeps its keys on the screen however long its text is, and the veil under it."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from kivy.core.window import Window
from kivy.graphics import Color, Rectangle
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Text, sized, stack
from companion.ui.widgets.theme import px

PAD = 12


def _is_prose(row: Widget) -> bool:
    """Whether the row is wrapped text, whose height depends on what it says."""
    return isinstance(row, Text) and not row.shorten


def dialog_card(rows: Sequence[Widget], width: float) -> Box:
    """The rows in a column. Wrapped text gets the height that the other rows leave, and scrolls within it."""
    fixed = [row for row in rows if not _is_prose(row)]
    views: list[ScrollView] = []
    shown: list[Widget] = []
    for prose, run in groupby(rows, _is_prose):
        if not prose:
            shown += run
            continue
        view = ScrollView(
            do_scroll_x=False,
            size_hint_y=None,
            height=0,
            bar_width=px(3),
            bar_margin=-px(PAD * 2 / 3),
            bar_inactive_color=theme.MUTED,
        )
        view.add_widget(stack(*run))
        views.append(view)
        shown.append(view)

    def share_out_height(*_: object) -> None:
        gaps = 2 * px(PAD) + px(theme.GAP) * (len(shown) - 1)
        room = max(Window.height - gaps - sum(row.height for row in fixed), 0)
        for served, view in enumerate(sorted(views, key=lambda view: view.children[0].height)):
            view.height = min(view.children[0].height, room / (len(views) - served))
            view.do_scroll_y = view.height < view.children[0].height
            room -= view.height

    for part in (*fixed, *(view.children[0] for view in views)):
        part.bind(height=share_out_height)
    share_out_height()
    return stack(*shown, fill=theme.CARD, pad=PAD, **sized(width))


class Veil(AnchorLayout):
    """Dims the screen under a dialog, and keeps touches from it."""

    def __init__(self, dialog: Widget) -> None:
        super().__init__()
        with self.canvas.before:
            Color(0, 0, 0, 0.7)
            Rectangle(size=Window.size)
        self.add_widget(dialog)

    def on_touch_down(self, touch: Any) -> bool:
        super().on_touch_down(touch)
        return True
