"""The arena of an announced bout, which the players may lay out with tokens."""

from functools import partial

from kivy.uix.widget import Widget

from companion.play.blogbots.arena_layout import ArenaLayout
from companion.ui.dialogs.house_bot import show_house_bot
from companion.ui.navigation import ScreenName
from companion.ui.shell import Screen, Shell
from companion.ui.table.stage_view import StageView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, column, main_button, sized

ADVICE = "Put traps on their spaces and bays beside them. The house bot and the bumpers count anywhere."


class ArenaScreen(Screen):
    """Shows the next bout's arena, and the ways to change it."""

    name = ScreenName.ARENA

    def __init__(self, shell: Shell, layout: ArenaLayout, far_side: bool) -> None:
        super().__init__(shell)
        self._layout = layout
        self._view = StageView(turned=far_side)
        self._reading = False

    def refresh(self) -> None:
        layout = self._layout
        read, trouble = layout.laid_out() if self._reading else (None, "")
        arena = read or layout.announced
        if not self.changed("all", [arena, trouble, self._reading, bool(read)]):
            return
        stage = layout.stage(arena)
        self._view.show(stage)
        lines = [Text(line, theme.BODY, wrap=True) for line in arena.features if read or not self._reading]
        if self._reading:
            tint = theme.TONES["close"] if trouble else theme.MUTED
            lines.append(Text(trouble or ADVICE, tint=tint, wrap=True))
            keys = [
                Key("Cancel", self._stop_reading),
                main_button("Use these tokens", self._use if read else None),
            ]
        else:
            keys = [
                Key("Draw again", layout.draw_again),
                Key("Plain arena", layout.make_plain),
                Key("Read tokens", self._start_reading if layout.has_camera else None, "With the camera"),
                main_button("Done", self.shell.back),
            ]
        for key in keys:
            key.size_hint_y = 1
        script = [
            Key("Its script", partial(show_house_bot, self.shell, bot), **sized(130)) for bot in stage.actors
        ]
        self.show(
            self.header("The arena", *script),
            self._view,
            column(*lines, Widget(), fill=theme.CARD, pad=12),
            Box(*keys, **sized(height=60)),
        )

    def _start_reading(self) -> None:
        self._reading = True

    def _stop_reading(self) -> None:
        self._reading = False

    def _use(self) -> None:
        if arena := self._layout.laid_out()[0]:
            self._layout.use(arena)
            self._reading = False
