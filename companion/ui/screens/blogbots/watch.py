"""Watching a sparring bout, with the script's line lit as it fires."""

from textwrap import wrap

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.play.blogbots.bench import WatchedBout
from companion.ui.navigation import ScreenName
from companion.ui.parts.workshop import shortened, tip_card
from companion.ui.shell import Screen, Shell
from companion.ui.table.stage_view import StageView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Text, column, fitted, key_row, sized
from companion.ui.widgets.gauge import Gauge, health
from companion.ui.widgets.scrubber import Scrubber

TURN_S = 0.9
LINE_CHARACTERS = 49
SAID_LINES = 6
SAID_CHARACTERS = 35
ROOMY_LINES = 5
"""The most lines that can be drawn tall, and leave room for a lesson's tip."""
EARLIER = "\N{BLACK LEFT-POINTING TRIANGLE}"
LATER = "\N{BLACK RIGHT-POINTING TRIANGLE}"


class WatchScreen(Screen):
    """Shows the arena over one's own script and the commentary. Next and Undo step through the turns."""

    name = ScreenName.WATCH

    def __init__(self, shell: Shell, bout: WatchedBout, far_side: bool) -> None:
        super().__init__(shell)
        self.bout = bout
        self.view = StageView(turned=far_side)
        self._due_s: float | None = None
        """When the next turn comes, if the bout is playing by itself."""
        is_roomy = len(bout.lines) <= ROOMY_LINES
        self._lines = [Gauge(54, **sized(height=26 if is_roomy else 19)) for _ in bout.lines]
        tip = [tip_card(bout.tip)] if bout.tip and is_roomy else []
        script = column(*self._lines, Widget(), *tip, gap=1, pad=2, fill=theme.CARD)
        self._cause = Text("", theme.BODY, bold=True, **sized(height=24))
        self._said = [Text(**sized(height=20)) for _ in range(SAID_LINES)]
        self._lives = [Gauge(**sized(height=20)) for _ in range(2)]
        story = column(
            self._cause, *self._said, Widget(), *self._lives, gap=1, pad=6, fill=theme.CARD, **sized(286)
        )
        self._top = key_row()
        self._keys = key_row()
        self._bar = key_row()
        self.show(self._top, self.view, Box(script, story), Box(self._bar, self._keys, **sized(height=48)))

    def undo(self) -> None:
        if self.bout.turn:
            self._go_to(self.bout.turn - 1)
        else:
            self.shell.back()

    def press(self, button: str) -> None:
        if button == "roll":
            self._toggle()
        else:
            super().press(button)

    def _go_to(self, turn: int) -> None:
        self._due_s = None
        self.bout.go_to(turn)

    def _toggle(self) -> None:
        if self._due_s is not None:
            self._due_s = None
            return
        if self.bout.turn == self.bout.last_turn:
            self.bout.go_to(0)
        self._due_s = Clock.get_time() + TURN_S / 2

    def refresh(self) -> None:
        bout = self.bout
        if self._due_s is not None and Clock.get_time() >= self._due_s:
            bout.go_to(bout.turn + 1)
            self._due_s = Clock.get_time() + TURN_S if bout.turn < bout.last_turn else None
        if self.changed("bout", bout.place):
            self._show_bout()
        is_over = bout.turn == bout.last_turn
        if self.changed("keys", (self._due_s is None, not bout.turn, is_over)):
            self._show_keys(is_over)
        if self.changed("turn", (bout.place, bout.turn)):
            self._show_turn()

    def _show_bout(self) -> None:
        bout = self.bout
        self._title = Text("", theme.TITLE, bold=True)
        tint = theme.TONES["close"] if "never" in bout.counts else theme.MUTED
        self._top.show(
            Key("\N{LEFTWARDS ARROW}", self.shell.back, **sized(56)),
            self._title,
            Text(f"{bout.unfired} in this bout", tint=tint, bold=True, halign="right", **sized(310)),
            Key("Another bout", bout.another, **sized(130)),
            Key("Done", self.shell.back, **sized(90)),
        )
        self._scrubber = Scrubber(bout.last_turn, self._go_to)
        self._bar.show(self._scrubber)

    def _show_keys(self, is_over: bool) -> None:
        bout = self.bout
        self._keys.show(
            Key("Play" if self._due_s is None else "Pause", self._toggle),
            Key(EARLIER, (lambda: self._go_to(bout.turn - 1)) if bout.turn else None),
            Key(LATER, None if is_over else lambda: self._go_to(bout.turn + 1), look="main"),
        )

    def _show_turn(self) -> None:
        bout = self.bout
        frame = bout.frame
        self.view.show(frame.stage)
        self._title.text = bout.title
        self._scrubber.place = bout.turn
        self._cause.text = bout.cause
        self._cause.color = theme.ACCENT if frame.is_mine else theme.MUTED
        for number, (gauge, line, times) in enumerate(zip(self._lines, bout.lines, bout.counts, strict=True)):
            label = f"{number + 1}. {shortened(line, LINE_CHARACTERS)}"
            gauge.set(label, times, number == frame.line, theme.faded(theme.ACCENT, 1.6))
        cut_short = [bout.lit_line] if len(bout.lit_line) > LINE_CHARACTERS else []
        said = [line for words in (*cut_short, *frame.said) for line in wrap(words, SAID_CHARACTERS)]
        if len(said) > SAID_LINES:
            said[SAID_LINES - 2 : -1] = ["\N{HORIZONTAL ELLIPSIS}"]
        for text, line in zip(self._said, [*said, *[""] * SAID_LINES], strict=False):
            text.text = line
        for gauge, (name, life) in zip(self._lives, bout.lives, strict=True):
            gauge.set(fitted(name, SAID_CHARACTERS - 8), str(life), life / 100, health(life))
