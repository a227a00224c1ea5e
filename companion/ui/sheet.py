"""A damage sheet, laid out like the paper one: the machine from above, with boxes to cross off."""

import math
from functools import partial
from typing import Any

from kivy.graphics import Color, Line, RoundedRectangle
from kivy.uix.widget import Widget

from companion.core.game import SetField
from companion.core.views import Sheet, Track
from companion.play.referee import Referee
from companion.ui import theme
from companion.ui.shell import Screen, Shell
from companion.ui.theme import px
from companion.ui.undoing import undo
from companion.ui.values import ValuesScreen
from companion.ui.widgets import (
    MIDDLE,
    Act,
    Box,
    Key,
    Tappable,
    Text,
    column,
    main_button,
    pager,
    sized,
    swatch,
)

LEAST_LABEL, MOST_ROWS, PAPER_WIDTH, MARGIN = 72, 8, 612, 6


class DamageBox(Tappable):
    def __init__(self, act: Act, track: Track, index: int, **more: Any) -> None:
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


def _flank_width(track: Track) -> float:
    return max(theme.TARGET, 9.5 * len(track.label.split()[0]))


class SheetScreen(Screen):
    name = "sheet"
    undoes = True

    def __init__(self, shell: Shell, referee: Referee, tag: int) -> None:
        super().__init__(shell)
        self._referee, self._tag, self._page = referee, tag, 0

    def refresh(self) -> None:
        piece = self._referee.scene.view.piece(self._tag)
        if self.changed("all", [piece.sheet, piece.out, self._page]):
            title = ", ".join(
                filter(None, (piece.name, piece.team and f"team {piece.team}", "out" * piece.out))
            )
            header = self.header(
                title, Text("Tap a box to cross it off or restore it.", tint=theme.MUTED, **sized(300))
            )
            if (
                self._referee.scene.view.hand is not None
                and not self._referee.match.setup.seats[piece.seat].computer
            ):
                header.add_widget(Key("Cards", self._cover, **sized(100)))
            header.add_widget(swatch(theme.colour(piece.colour or "#ffffff")), len(header.children) - 1)
            self.show(header, Box(self._machine(piece.sheet), self._figures(piece.sheet)))

    def press(self, button: str) -> None:
        if button == "undo":
            undo(self.shell, self._referee)
        else:
            super().press(button)

    def _cover(self) -> None:
        piece = self._referee.scene.view.piece(self._tag)

        def show() -> None:
            hand = self._referee.match.view(piece.seat).hand or ()
            lines = [
                text
                for card in hand
                for text in (
                    Text(card.label, theme.BODY, bold=True, wrap=True),
                    Text(card.value, tint=theme.MUTED, wrap=True),
                )
            ]
            self.shell.open(
                f"{piece.name}'s cards",
                *(lines or [Text("None yet.", wrap=True)]),
                main_button("Hide them", self.shell.dismiss),
                width=660,
            )

        self.shell.cover(piece.name, show)

    def _set(self, field: str, value: int) -> None:
        self._referee.edit(SetField(tag=self._tag, field=field, value=value))

    def _boxes(self, track: Track, **more: Any) -> list[Widget]:
        return [
            DamageBox(
                partial(self._set, track.field, box if box < track.lost else box + 1), track, box, **more
            )
            for box in range(track.boxes)
        ]

    def _machine(self, sheet: Sheet) -> Box:
        def at(place: str) -> list[Track]:
            return [track for track in sheet.tracks if track.place == place]

        self._hull_width = PAPER_WIDTH - 2 * MARGIN - sum(map(_flank_width, at("left") + at("right")))
        self._boxes_a_row = int((self._hull_width - LEAST_LABEL) / theme.TARGET)
        front, rear = ([self._row(track) for track in at(place)] for place in ("front", "rear"))
        left, right = (map(self._flank, at(place)) for place in ("left", "right"))
        hull = self._hull(at("inside"), MOST_ROWS - len(front) - len(rear))
        return Box(
            *left,
            column(*front, hull, *rear, gap=0),
            *right,
            fill=theme.PAPER,
            padding=[px(MARGIN), px(4)],
            gap=0,
            **sized(PAPER_WIDTH),
        )

    def _hull(self, tracks: list[Track], room: int) -> Box:
        """Tracks line up one to a row where they fit. Otherwise short ones share a row, on pages."""
        parts = [(track, first) for track in tracks for first in range(0, track.boxes, self._boxes_a_row)]
        rows: list[Widget] = [self._row(*part) for part in parts]
        if len(rows) > room:
            rows, width = [], math.inf
            for track, first in parts:
                label_width = 160 if track.detail else 8.5 * len(track.label) + 12
                row = self._row(track, first, label_width)
                row.size_hint_x, row.width = None, sum(child.width for child in row.children[1:])
                if (width := width + row.width) > px(self._hull_width):
                    rows, width = [*rows, Box(gap=0)], row.width
                rows[-1].add_widget(row)
        if len(rows) > room:
            turns = pager(self._page, len(rows), room - 1, partial(setattr, self, "_page"))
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
                partial(self._set, alarm.field, alarm.value),
                Widget(),
                *lines,
                Widget(),
                fill=theme.FLAME,
                **more,
            )
        return Box(Widget(), *lines, Widget(), **more)

    def _row(self, track: Track, first: int = 0, label_width: float = 168) -> Box:
        boxes = self._boxes(track, **MIDDLE)[first : first + self._boxes_a_row]
        width = min(label_width, self._hull_width - theme.TARGET * min(track.boxes, self._boxes_a_row))
        detail = f"{track.alarm.label}: tap to clear" if track.alarm else track.detail * (not first)
        return Box(self._label(track, track.label, detail, **sized(width)), *boxes, Widget(), gap=0)

    def _flank(self, track: Track) -> Box:
        name = track.label.split()[0]
        label = self._label(
            track, name, track.alarm.label if track.alarm else "", **sized(height=theme.TARGET)
        )
        boxes = self._boxes(track, pos_hint={"center_x": 0.5})
        return column(Widget(), label, *boxes, Widget(), gap=0, **sized(_flank_width(track)))

    def _figures(self, sheet: Sheet) -> Box:
        rows: list[Widget] = []
        for stat in sheet.stats:
            tint = theme.TONES["close"] if stat.reduced else theme.TEXT
            rows.append(Text(stat.label, tint=theme.MUTED, **sized(height=23), valign="bottom"))
            rows.append(Text(stat.value, tint=tint, bold=True, **sized(height=21)))
        keys = [Key(action.label, partial(self._set, action.field, action.value)) for action in sheet.actions]
        if sheet.panels:
            keys.insert(
                0,
                Key(
                    "Change values",
                    lambda: self.shell.push(ValuesScreen(self.shell, self._referee, self._tag)),
                ),
            )
        done = Key("Done", self.shell.back, look="main")
        return column(column(*rows, Widget(), gap=0), *keys, done, fill=theme.CARD, pad=8)
