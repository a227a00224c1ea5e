"""The one window: a stack of screens, a dialog over them, and a line for notices."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from companion.core.words import sentence
from companion.play.station.buttons import ButtonsAndLights
from companion.play.station.events import EventQueue
from companion.play.station.open_game import OpenGame
from companion.ui.navigation import ScreenName, Screens
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Act, Box, Key, Text, key_row, main_button, press_main, sized, stack
from companion.ui.widgets.dialog import Veil, dialog_card
from companion.ui.widgets.theme import px
from hw.panel import BRUSHED, HELD

NOTICE_S = 6.0
MOST_FAILURES = 20
BACKSPACE = 8
ENTER = 13
ESCAPE = 27
KEYS = {
    ENTER: "next",
    ord(" "): "next",
    BACKSPACE: "undo",
    ord("u"): "undo",
    ord("r"): "roll",
    ord("m"): "measure",
}


class Screen(Box):
    """One page of the app. A subclass is given what it uses, and builds its widgets in `refresh`."""

    name: ScreenName
    undoes = False
    """Whether Undo takes something back here, so its button must be held. Elsewhere it only goes back."""
    takes_every_button = False
    shows_game = False
    """Whether this is the open game's own screen, so that leaving it closes the game."""
    notice_top = 0.86
    notice_place = (0.5, 560)
    """A notice's middle, as a share of the screen's width, and its own width."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__(vertical=True, pad=theme.GAP)
        self.shell = shell
        self.page = 0
        """The page that is shown of the screen's list, if it has one."""
        self._shown: dict[str, object] = {}

    def changed(self, part: str, state: Hashable | list[Any]) -> bool:
        """Whether a part of the screen must be rebuilt. A still screen is never redrawn."""
        is_new = part not in self._shown or self._shown[part] != state
        self._shown[part] = state
        return is_new

    def header(self, title: str, *extras: Widget) -> Box:
        back = Key("\N{LEFTWARDS ARROW}", self.shell.back, **sized(56))
        return key_row(back, Text(title, theme.TITLE, bold=True, padding=[px(6), 0]), *extras)

    def done_key(self) -> Key:
        return Key("Done", self.shell.back, look="main", **sized(110))

    def turn_to(self, page: int) -> None:
        self.page = page

    @property
    def lets_play_go_on(self) -> bool:
        """Whether computers and countdowns may run while this screen is on top."""
        return self.shows_game

    def arrive(self) -> None:
        """Called whenever this screen comes to the top."""

    def refresh(self) -> None:
        """Called every frame while this screen is on top."""

    def press(self, button: str) -> None:
        if button == "next":
            press_main(self)
        elif button == "undo":
            self.undo()

    def undo(self) -> None:
        """What the Undo button does on this screen."""
        self.shell.back()

    def may_leave(self) -> bool:
        """Whether the screen may be left now. One with unsaved work says no, and asks."""
        return True

    def leave(self) -> None:
        """Called when this screen is taken off the stack."""


def _is_inside(widget: Widget, container: Widget) -> bool:
    while isinstance(widget, Widget) and widget is not container:
        widget = widget.parent
    return widget is container


class Shell(FloatLayout):
    """Shows the top screen, and passes touches and presses to it by way of the queue."""

    go: Screens
    """Opens a screen by its name."""

    def __init__(
        self,
        queue: EventQueue,
        buttons: ButtonsAndLights,
        open_game: OpenGame,
        pump: Callable[[float, bool], None],
    ) -> None:
        """`pump` does a frame's work. It is given the time, and whether the table is on the screen."""
        super().__init__()
        self._queue = queue
        self._buttons = buttons
        self._open_game = open_game
        self._pump = pump
        self._failures = 0
        self.screens: list[Screen] = []
        self.dialog: Widget | None = None
        self.typing: Callable[[str], None] | None = None
        """Takes what is typed on a real keyboard, while a dialog wants it."""
        self._notice: Widget | None = None
        self._notice_until_s = 0.0
        buttons.on_press = self._press
        Window.clearcolor = theme.BACKGROUND
        Window.bind(on_key_down=self._key, on_textinput=self._text)
        self._ticking = Clock.schedule_interval(self.tick, 0)

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._arrange()

    def back(self) -> None:
        if self.dialog:
            self.dismiss()
        elif len(self.screens) > 1 and self.screen.may_leave():
            self.screens.pop().leave()
            self._arrange()

    def home(self, unless: ScreenName | None = None) -> None:
        """Goes back to the first screen, or to one of that name on the way."""
        while len(self.screens) > 1 and self.screen.name != unless:
            self.screens.pop().leave()
        self._arrange()

    def _arrange(self) -> None:
        self.clear_widgets()
        self.dialog = self.typing = self._notice = None
        self.add_widget(self.screen)
        self.screen.arrive()

    def notify(self, message: str) -> None:
        """Shows a line over the screen for a few seconds."""
        self._queue.notice = message

    def attempt(self, act: Act) -> None:
        """Runs an action now. If it is refused, that is shown as a notice and the caller carries on."""
        self._queue.attempt(act)

    def open(self, title: str, *rows: Widget, width: float = 420) -> None:
        """Opens a dialog, in place of any other."""
        self.dismiss()
        close = Key("\N{MULTIPLICATION X}", self.dismiss, **sized(56))
        top = key_row(Text(title, theme.TITLE, bold=True), close)
        self.dialog = Veil(dialog_card([top, *rows], width))
        self.add_widget(self.dialog)

    def dismiss(self) -> None:
        if self.dialog:
            self.remove_widget(self.dialog)
            self.dialog = self.typing = None

    def cover(self, name: str, show: Act) -> None:
        """Asks for the screen to be passed to one player, before `show` reveals their secret."""
        advice = Text("The others should look away.", wrap=True)
        self.open(f"Pass the screen to {name}", advice, main_button("Show it", self.then(show)), width=520)

    def then(self, act: Act) -> Act:
        """An action for a dialog's button, which closes the dialog first."""

        def both() -> None:
            self.dismiss()
            act()

        return both

    def post_touch(self, widget: Widget, act: Act) -> None:
        """Queues what a touch on a widget does. It is dropped if the widget has gone by its turn.

        Whatever came before it in the queue may have changed what the widget stood for, so the screen
        is first brought up to date. That removes or covers any widget that is stale.
        """

        def act_if_shown() -> None:
            if self._refresh() and _is_inside(widget, self.dialog or self.screen):
                act()

        self._queue.post(act_if_shown)

    def _refresh(self) -> bool:
        """Brings the top screen up to date. False if that, or something before it, has failed."""
        if not self._queue.failure:
            self._queue.attempt(self.screen.refresh, in_game=self.screen.shows_game)
        return not self._queue.failure

    @property
    def failing(self) -> bool:
        """Whether even the fault screen fails, so that a fresh start is the best hope."""
        return self._failures > MOST_FAILURES

    def _show_failure(self) -> None:
        failure = self._queue.failure
        if not failure:
            self._failures = 0
            return
        self._queue.failure = None
        self._failures += 1
        if self.failing:
            raise RuntimeError(failure.summary)
        game = self._open_game
        if game.referee and not any(screen.shows_game for screen in self.screens):
            # The game opened but its screen could not be made, so the fault is the game's after all.
            failure = replace(failure, game_id=game.id)
            game.leave()
        while len(self.screens) > 1 and not (game.referee and self.screen.shows_game):
            with suppress(Exception):
                self.screens.pop().leave()
        self.go.fault(failure)

    @property
    def _table_shown(self) -> bool:
        return self.screen.name is ScreenName.PLAY and not self.dialog

    def tick(self, *_: object) -> None:
        now_s = Clock.get_time()
        self._pump(now_s, self.screen.lets_play_go_on and not self.dialog)
        self._refresh()
        self._show_failure()
        if self._notice and (self._queue.notice or now_s > self._notice_until_s):
            self.remove_widget(self._notice)
            self._notice = None
        if self._queue.notice:
            self._notice = self._notice_card(self._queue.notice)
            self._queue.notice = ""
            self._notice_until_s = now_s + NOTICE_S
            self.add_widget(self._notice)

    def _notice_card(self, message: str) -> Box:
        text = Text(sentence(message), theme.BODY, theme.ON_ACCENT, wrap=True, halign="center")
        amber = theme.TONES["close"]
        if self.dialog:
            return stack(text, fill=amber, pad=4, pos_hint={"center_x": 0.5, "y": 0}, **sized(780))
        middle, width = self.screen.notice_place
        return stack(
            text,
            fill=amber,
            pad=12,
            pos_hint={"center_x": middle, "top": self.screen.notice_top},
            **sized(width),
        )

    def on_touch_down(self, touch: Any) -> bool:
        self._notice_until_s = 0.0
        return bool(super().on_touch_down(touch))

    def _press(self, button: str) -> None:
        if not self._refresh():
            return
        screen = self.screen
        self._notice_until_s = 0.0
        if not screen.takes_every_button:
            if button == BRUSHED and screen.undoes and not self.dialog:
                last = self._open_game.referee and self._open_game.referee.now.undo
                self.notify("Hold the button down to undo" + (f": {last}" if last else ""))
                return
            if button == BRUSHED:
                button = HELD
            elif button.startswith("seat") and not self._table_shown:
                button = "next"
        if not self.dialog:
            screen.press(button)
        elif button == "next":
            press_main(self.dialog)
        elif button == "undo":
            self.dismiss()

    def _key(self, _: object, key: int, *__: object) -> None:
        if key == ESCAPE:
            self._queue.post(self.back)
        elif self.typing and key != ENTER:
            self._text(None, "\b" if key == BACKSPACE else "")
        elif key in KEYS and self._buttons.panel.mock:
            self._buttons.panel.press(KEYS[key])
        elif key in KEYS:
            self._queue.post(lambda: self._press(KEYS[key]))

    def _text(self, _: object, text: str) -> None:
        if self.typing and text:
            # The dialog that wanted it may have closed by its turn.
            self._queue.post(lambda: self.typing(text) if self.typing else None)

    def close(self) -> None:
        self._ticking.cancel()
        Window.unbind(on_key_down=self._key, on_textinput=self._text)
