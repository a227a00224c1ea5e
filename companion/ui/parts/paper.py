"""A damage sheet, laid out like the paper one: the machine from above, with boxes to cross off."""

import math
from collections.abc import Callable
from functools import partial
from typing import Unpack

from kivy.graphics import Color, Line, RoundedRectangle
from kivy.uix.widget import Widget

from companion.core.plane.geometry import clamp
from companion.core.views import Sheet, Track
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Act, Box, Placement, Tappable, Text, column, page_of, pager, sized
from companion.ui.widgets.drawing import caption_size
from companion.ui.widgets.theme import px

LEAST_LABEL = 72
MOST_LABEL = 168
LABEL_STEP = 20
MOST_ROWS = 8
PAPER_WIDTH = 612
MARGIN = 6
APART = 28
"""The gap between tracks that share a row, so that boxes lie nearer their own label than the next."""


class DamageBox(Tappable):
    """One box of a track, crossed off if it is lost."""

    def __init__(self, act: Act | None, track: Track, index: int, pos_hint: dict[str, float]) -> None:
        super().__init__(act, pos_hint=pos_hint, **sized(theme.TARGET, theme.TARGET))
        self.field = track.field
        self.index = index
        self._crossed = index < track.lost
        self.bind(pos=self._draw, size=self._draw)

    def _draw(self, *_: object) -> None:
        inset = px(5)
        mark = px(12)
        self.canvas.after.clear()
        with self.canvas.after:
            for tint, edge in ((theme.INK, inset), (theme.TEXT, inset + px(2))):
                Color(*tint)
                size = (self.width - 2 * edge, self.height - 2 * edge)
                RoundedRectangle(pos=(self.x + edge, self.y + edge), size=size, radius=[px(10) - edge])
            if self._crossed:
                Color(*theme.PENCIL)
                for y0, y1 in ((self.y + mark, self.top - mark), (self.top - mark, self.y + mark)):
                    Line(points=[self.x + mark, y0, self.right - mark, y1], width=px(22) / 10)


def _label_width(track: Track) -> float:
    return max(caption_size(words)[0] for words in (track.label, track.detail or " ")) * 100 / px(100) - 2


def _flank_width(track: Track) -> float:
    return max(theme.TARGET, 9.5 * len(track.label.split()[0]))


class Paper(Box):
    """A piece's tracks, round the outline of its hull."""

    def __init__(
        self,
        sheet: Sheet,
        set_field: Callable[[str, int], None] | None,
        page: int,
        turn_to: Callable[[int], None],
    ) -> None:
        """With no `set_field`, it can only be looked at."""
        super().__init__(fill=theme.PAPER, padding=[px(MARGIN), px(4)], gap=0, **sized(PAPER_WIDTH))
        self._set = set_field
        self._page = page
        self._turn_to = turn_to

        def at(place: str) -> list[Track]:
            return [track for track in sheet.tracks if track.place == place]

        self._hull_width = PAPER_WIDTH - 2 * MARGIN - sum(map(_flank_width, at("left") + at("right")))
        front, rear = ([self._row(track) for track in at(place)] for place in ("front", "rear"))
        left, right = (map(self._flank, at(place)) for place in ("left", "right"))
        hull = self._hull(at("inside"), MOST_ROWS - len(front) - len(rear))
        self.show(*left, column(*front, hull, *rear, gap=0), *right)

    def _setting(self, field: str, value: int) -> Act | None:
        return partial(self._set, field, value) if self._set else None

    def _boxes_a_row(self, track: Track) -> int:
        """How many of a track's boxes fit beside its label. A long track wraps sooner than cut that short."""
        return int((self._hull_width - clamp(_label_width(track), LEAST_LABEL, MOST_LABEL)) / theme.TARGET)

    def _boxes(self, track: Track, pos_hint: dict[str, float]) -> list[Widget]:
        return [
            DamageBox(self._setting(track.field, box if box < track.lost else box + 1), track, box, pos_hint)
            for box in range(track.boxes)
        ]

    def _hull(self, tracks: list[Track], room: int) -> Box:
        """The inner tracks, one to a row if there is room. Otherwise short ones share a row, on pages."""
        parts = [
            (track, first) for track in tracks for first in range(0, track.boxes, self._boxes_a_row(track))
        ]
        rows = self._shared_rows(parts) if len(parts) > room else [self._row(*part) for part in parts]
        if len(rows) > room:
            turns = pager(self._page, len(rows), room - 1, self._turn_to)
            rows = [
                *page_of(rows, self._page, room - 1),
                Box(*turns, fill=theme.CARD, **sized(height=theme.TARGET)),
            ]
        return column(*rows, gap=0, size_hint_y=len(rows), fill=theme.PAPER_SHADE)

    def _shared_rows(self, parts: list[tuple[Track, int]]) -> list[Box]:
        rows: list[Box] = []
        used = math.inf
        for track, first in parts:
            # Widths go in steps, so that boxes seldom shift under the finger as a figure changes.
            label_width = LABEL_STEP * math.ceil(_label_width(track) / LABEL_STEP)
            if track.boxes > self._boxes_a_row(track):
                label_width = max(label_width, LEAST_LABEL)
            part = self._row(track, first, label_width)
            part.size_hint_x = None
            part.width = sum(child.width for child in part.children[1:])
            if used + part.width > px(self._hull_width):
                rows.append(Box(gap=APART))
                used = 0
            rows[-1].add_widget(part)
            used += part.width + px(APART)
        return rows

    def _label(self, track: Track, name: str, detail: str, **place: Unpack[Placement]) -> Box:
        """A track's label, which turns into a button while there is an alarm to clear."""
        on_flank = track.place in ("left", "right")
        line = partial(Text, halign="center" if on_flank else "left", size_hint_y=None, height=px(20))
        lines = [line(name, tint=theme.INK, bold=True)]
        if detail:
            lines.append(line(detail, tint=theme.faded(theme.INK, 0.8)))
        rows = [Widget(), *lines, Widget()]
        padding = [0 if on_flank else px(4), 0, 0, 0]
        if track.alarm:
            clear = self._setting(track.alarm.field, track.alarm.value)
            return Tappable(clear, *rows, vertical=True, fill=theme.FLAME, gap=0, padding=padding, **place)
        return column(*rows, gap=0, padding=padding, **place)

    def _row(self, track: Track, first: int = 0, label_width: float = MOST_LABEL) -> Box:
        boxes = self._boxes(track, {"center_y": 0.5})[first : first + self._boxes_a_row(track)]
        width = min(label_width, self._hull_width - theme.TARGET * min(track.boxes, self._boxes_a_row(track)))
        detail = "" if first else track.detail
        if track.alarm:
            detail = f"{track.alarm.label}: tap to clear" if self._set else track.alarm.label
        return Box(self._label(track, track.label, detail, **sized(width)), *boxes, Widget(), gap=0)

    def _flank(self, track: Track) -> Box:
        alarm = track.alarm.label if track.alarm else ""
        label = self._label(track, track.label.split()[0], alarm, **sized(height=theme.TARGET))
        boxes = self._boxes(track, {"center_x": 0.5})
        return column(Widget(), label, *boxes, Widget(), gap=0, **sized(_flank_width(track)))
