"""A damage sheet, laid out like the paper one: the machine from above, with boxes to cross off."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.graphics import Color, Line, RoundedRectangle
from kivy.uix.widget import Widget

from companion.core.plane.geometry import clamp
from companion.core.views import Sheet, Track
from companion.ui.widgets import theme
from companion.ui.widgets.controls import MIDDLE, Act, Box, Tappable, Text, column, pager, sized
from companion.ui.widgets.drawing import caption_size
from companion.ui.widgets.theme import px

LEAST_LABEL, MOST_LABEL, MOST_ROWS, PAPER_WIDTH, MARGIN = 72, 168, 8, 612, 6
LABEL_STEP = 20
APART = 28
"""Between tracks that share a row, so that boxes lie nearer their own label than the next."""


class DamageBox(Tappable):
    def __init__(self, act: Act | None, track: Track, index: int, **more: Any) -> None:
        super().__init__(act, **sized(theme.TARGET, theme.TARGET), **more)
        self.field, self.index, self._crossed = track.field, index, index < track.lost
        self.bind(pos=self._draw, size=self._draw)

    def _draw(self, *_: object) -> None:
        inset, mark = px(5), px(12)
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
    def __init__(
        self,
        sheet: Sheet,
        set_field: Callable[[str, int], None] | None,
        page: int,
        turn_to: Callable[[int], None],
    ) -> None:
        """With no `set_field`, it can only be looked at."""
        super().__init__(fill=theme.PAPER, padding=[px(MARGIN), px(4)], gap=0, **sized(PAPER_WIDTH))
        self._set, self._page, self._turn_to = set_field, page, turn_to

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
        """A long track wraps sooner than cut its label short."""
        return int((self._hull_width - clamp(_label_width(track), LEAST_LABEL, MOST_LABEL)) / theme.TARGET)

    def _boxes(self, track: Track, **more: Any) -> list[Widget]:
        return [
            DamageBox(self._setting(track.field, box if box < track.lost else box + 1), track, box, **more)
            for box in range(track.boxes)
        ]

    def _hull(self, tracks: list[Track], room: int) -> Box:
        """Tracks line up one to a row where they fit. Otherwise short ones share a row, on pages."""
        parts = [
            (track, first) for track in tracks for first in range(0, track.boxes, self._boxes_a_row(track))
        ]
        rows: list[Widget] = [self._row(*part) for part in parts]
        if len(rows) > room:
            rows, width = [], math.inf
            for track, first in parts:
                # Widths go in steps, so that boxes seldom shift under the finger as a figure changes.
                width_steps = math.ceil(_label_width(track) / LABEL_STEP)
                wraps = track.boxes > self._boxes_a_row(track)
                row = self._row(track, first, max(LABEL_STEP * width_steps, LEAST_LABEL * wraps))
                row.size_hint_x, row.width = None, sum(child.width for child in row.children[1:])
                if (width := width + row.width) > px(self._hull_width):
                    rows, width = [*rows, Box(gap=APART)], row.width
                rows[-1].add_widget(row)
                width += px(APART)
        if len(rows) > room:
            turns = pager(self._page, len(rows), room - 1, self._turn_to)
            rows = [
                *rows[self._page * (room - 1) :][: room - 1],
                Box(*turns, fill=theme.CARD, **sized(height=theme.TARGET)),
            ]
        return column(*rows, gap=0, size_hint_y=len(rows), fill=theme.PAPER_SHADE)

    def _label(self, track: Track, name: str, detail: str, **more: Any) -> Box:
        """It turns into a button while there is an alarm to clear."""
        align = "center" if track.place in ("left", "right") else "left"
        lines = [Text(name, tint=theme.INK, bold=True, halign=align, **sized(height=20))]
        lines += (
            [Text(detail, tint=theme.faded(theme.INK, 0.8), halign=align, **sized(height=20))]
            if detail
            else []
        )
        more |= {"gap": 0, "orientation": "vertical", "padding": [px(4 * (align == "left")), 0, 0, 0]}
        if alarm := track.alarm:
            return Tappable(
                self._setting(alarm.field, alarm.value),
                Widget(),
                *lines,
                Widget(),
                fill=theme.FLAME,
                **more,
            )
        return Box(Widget(), *lines, Widget(), **more)

    def _row(self, track: Track, first: int = 0, label_width: float = MOST_LABEL) -> Box:
        boxes = self._boxes(track, **MIDDLE)[first : first + self._boxes_a_row(track)]
        width = min(label_width, self._hull_width - theme.TARGET * min(track.boxes, self._boxes_a_row(track)))
        detail = track.detail * (not first)
        if track.alarm:
            detail = f"{track.alarm.label}: tap to clear" if self._set else track.alarm.label
        return Box(self._label(track, track.label, detail, **sized(width)), *boxes, Widget(), gap=0)

    def _flank(self, track: Track) -> Box:
        name = track.label.split()[0]
        label = self._label(
            track, name, track.alarm.label if track.alarm else "", **sized(height=theme.TARGET)
        )
        boxes = self._boxes(track, pos_hint={"center_x": 0.5})
        return column(Widget(), label, *boxes, Widget(), gap=0, **sized(_flank_width(track)))
