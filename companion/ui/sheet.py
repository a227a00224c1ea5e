"""A damage sheet, laid out like the paper one: the machine from above, with boxes to cross off."""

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
from companion.ui.widgets import MIDDLE, Act, Box, Key, Tappable, Text, column, sized, swatch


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

        hull = column(
            *map(self._row, at("inside")), gap=0, fill=theme.PAPER_SHADE, size_hint_y=len(at("inside"))
        )
        middle = column(*map(self._row, at("front")), hull, *map(self._row, at("rear")), gap=0)
        return Box(
            *map(self._flank, at("left")),
            middle,
            *map(self._flank, at("right")),
            fill=theme.PAPER,
            pad=6,
            gap=2,
            **sized(612),
        )

    def _row(self, track: Track) -> Box:
        lines = [Text(track.label, tint=theme.INK, bold=True, **sized(height=20))]
        if track.detail:
            lines.append(Text(track.detail, tint=theme.faded(theme.INK, 0.75), **sized(height=20)))
        label = column(Widget(), *lines, Widget(), gap=0, padding=[px(6), 0, 0, 0], **sized(160))
        return Box(label, *self._boxes(track, **MIDDLE), Widget(), gap=0)

    def _flank(self, track: Track) -> Box:
        label = Text(track.place.capitalize(), tint=theme.INK, bold=True, halign="center", **sized(height=22))
        return column(Widget(), label, *self._boxes(track), Widget(), gap=0, **sized(theme.TARGET))

    def _figures(self, sheet: Sheet) -> Box:
        rows: list[Widget] = []
        for stat in sheet.stats:
            label = f"{stat.label}, reduced" if stat.reduced else stat.label
            tint = theme.TONES["close"] if stat.reduced else theme.TEXT
            rows.append(Text(label, tint=theme.MUTED, **sized(height=26), valign="bottom"))
            rows.append(Text(stat.value, tint=tint, bold=True, **sized(height=22)))
        actions = [
            Key(action.label, partial(self._set, action.field, action.value)) for action in sheet.actions
        ]
        done = Key("Done", self.shell.back, look="main")
        return column(column(*rows, Widget(), gap=0), *actions, done, fill=theme.CARD, pad=8)
