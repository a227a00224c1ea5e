"""A damage sheet, laid out like the paper one: the machine from above, with boxes to cross off."""

from functools import partial
from typing import Any

from kivy.graphics import Color, Line, RoundedRectangle
from kivy.uix.stacklayout import StackLayout
from kivy.uix.widget import Widget

from companion.core.game import SetField
from companion.core.views import Sheet, Track
from companion.play.referee import Referee
from companion.ui import theme
from companion.ui.shell import Screen, Shell
from companion.ui.theme import px
from companion.ui.widgets import MIDDLE, Act, Box, Key, Tappable, Text, column, sized, swatch

BOXES_A_ROW, MOST_ROWS = 7, 8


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


class SheetScreen(Screen):
    name = "sheet"

    def __init__(self, shell: Shell, referee: Referee, tag: int) -> None:
        super().__init__(shell)
        self._referee, self._tag = referee, tag

    def refresh(self) -> None:
        piece = self._referee.scene.view.piece(self._tag)
        if self.changed("all", (piece.sheet, piece.out)):
            title = f"{piece.name} (out)" if piece.out else piece.name
            header = self.header(
                title, Text("Tap a box to cross it off or restore it.", tint=theme.MUTED, **sized(300))
            )
            header.add_widget(swatch(theme.colour(piece.colour or "#ffffff")), len(header.children) - 1)
            self.show(header, Box(self._machine(piece.sheet), self._figures(piece.sheet)))

    def press(self, button: str) -> None:
        if button == "undo":
            self._referee.undo()
        else:
            super().press(button)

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

        inside, label_width = at("inside"), 160 if at("front") else 130
        # Tracks line up one to a row where they fit. Otherwise short ones share a row, and long ones wrap.
        if len(inside) <= MOST_ROWS and all(track.boxes <= BOXES_A_ROW for track in inside):
            hull = column(
                *(self._row(track, label_width) for track in inside),
                gap=0,
                size_hint_y=len(inside),
                fill=theme.PAPER_SHADE,
            )
        else:
            flow = StackLayout(spacing=[px(8), px(2)])
            for track in inside:
                for first in range(0, track.boxes, BOXES_A_ROW):
                    row = self._row(track, 9 * len(track.label) + 12, first)
                    row.size_hint, row.size = (
                        (None, None),
                        (sum(child.width for child in row.children[1:]), px(50)),
                    )
                    flow.add_widget(row)
            hull = Box(flow, fill=theme.PAPER_SHADE, pad=2)
        front, rear = ([self._row(track, label_width) for track in at(place)] for place in ("front", "rear"))
        left, right = (map(self._flank, at(place)) for place in ("left", "right"))
        return Box(
            *left, column(*front, hull, *rear, gap=0), *right, fill=theme.PAPER, pad=6, gap=2, **sized(612)
        )

    def _row(self, track: Track, label_width: float, first: int = 0) -> Box:
        lines = [Text(track.label, tint=theme.INK, bold=True, **sized(height=20))]
        if track.detail:
            lines.append(Text(track.detail, tint=theme.faded(theme.INK, 0.75), **sized(height=20)))
        label = column(Widget(), *lines, Widget(), gap=0, padding=[px(6), 0, 0, 0], **sized(label_width))
        return Box(label, *self._boxes(track, **MIDDLE)[first : first + BOXES_A_ROW], Widget(), gap=0)

    def _flank(self, track: Track) -> Box:
        name = track.label.split()[0]
        label = Text(name, tint=theme.INK, bold=True, halign="center", **sized(height=22))
        boxes = self._boxes(track, pos_hint={"center_x": 0.5})
        return column(Widget(), label, *boxes, Widget(), gap=0, **sized(max(theme.TARGET, 9.5 * len(name))))

    def _figures(self, sheet: Sheet) -> Box:
        rows: list[Widget] = []
        for stat in sheet.stats:
            tint = theme.TONES["close"] if stat.reduced else theme.TEXT
            rows.append(Text(stat.label, tint=theme.MUTED, **sized(height=23), valign="bottom"))
            rows.append(Text(stat.value, tint=tint, bold=True, **sized(height=21)))
        actions = [
            Key(action.label, partial(self._set, action.field, action.value)) for action in sheet.actions
        ]
        pairs = [Box(*actions[n : n + 2], **sized(height=theme.TARGET)) for n in range(0, len(actions), 2)]
        done = Key("Done", self.shell.back, look="main")
        return column(column(*rows, Widget(), gap=0), *pairs, done, fill=theme.CARD, pad=8)
