"""A player who taps, drags, types and presses at random, often twice in one frame."""

from collections import Counter, deque

from kivy.base import stopTouchApp
from kivy.core.window import Window

from companion.demo.driver import Stuck, stroke
from companion.ui.table.table_view import TableView
from companion.ui.widgets.controls import Tappable

BUTTONS = ("next", "next", "next", "next", "roll", "measure", "undo", "seat1", "seat2")
TYPED = ("7", "0", "-", ".", " ", "a", "Zoë", "[b]", "'", "\b", "9" * 12)
WAYS_OUT = ("\N{LEFTWARDS ARROW}", "Leave the game")


class RandomTapper:
    def __init__(self, driver, luck):
        self.driver = driver
        self.luck = luck
        self.screens_seen = Counter()
        self._last_actions = deque(maxlen=25)
        self._times_tapped = Counter()

    def run(self, count):
        """Raises Stuck, with the traceback and the actions that led to it, if the fault screen appears."""
        actions = (self._tap, self._press, self._touch_table, self._touch_anywhere, self._type, self._lift)
        try:
            for _ in range(count):
                self.driver.paint()
                self.screens_seen[self.driver.shell.screen.name] += 1
                for _ in range(self.luck.choice((1, 1, 1, 2, 3))):
                    self.luck.choices(actions, (12, 5, 4, 1, 1, 0.3))[0]()
                self._last_actions.append("(frame)")
                self.driver.frames(self.luck.choice((1, 2, 2, 2, 2, 2, 2, 8)))
        except Stuck as error:
            report = self.driver.station.folder.log.read_text()
            raise Stuck(f"after {list(self._last_actions)}:\n{report}") from error

    def _note(self, action):
        self._last_actions.append(f"{self.driver.shell.screen.name}: {action}")

    def _tap(self):
        """It prefers what it has seldom tapped, and seldom leaves, so that it reaches the deep screens."""
        keys = [
            w for w in self.driver.widgets() if isinstance(w, Tappable) and w.act not in (None, stopTouchApp)
        ]
        if not keys:
            return
        names = [(self.driver.shell.screen.name, getattr(key, "label", type(key).__name__)) for key in keys]
        weights = [(0.2 if name[1] in WAYS_OUT else 1) / (1 + self._times_tapped[name]) for name in names]
        key, name = self.luck.choices(list(zip(keys, names, strict=True)), weights)[0]
        self._times_tapped[name] += 1
        self._note(f"tap {name[1]}")
        stroke([key.to_window(*key.center)])

    def _press(self):
        button = self.luck.choice(
            [name for name in BUTTONS if name in self.driver.station.buttons.panel.wiring.buttons]
        )
        self._note(f"press {button}")
        self.driver.station.buttons.panel.press(button)

    def _touch_table(self):
        view = next((w for w in self.driver.widgets() if isinstance(w, TableView)), None)
        if view is None:
            return
        pieces = [view.to_screen(marker.pose.at) for marker in view.plan.markers]
        anywhere = [
            (self.luck.uniform(view.x, view.right), self.luck.uniform(view.y, view.top)) for _ in range(4)
        ]
        path = [self.luck.choice(pieces + anywhere) for _ in range(self.luck.choice((1, 1, 2, 5)))]
        self._note(f"touch the table at {len(path)} points")
        stroke(path)

    def _touch_anywhere(self):
        count = self.luck.choice((1, 3))
        path = [
            (self.luck.uniform(0, Window.width), self.luck.uniform(0, Window.height)) for _ in range(count)
        ]
        self._note(f"touch {path}")
        stroke(path)

    def _type(self):
        text = self.luck.choice(TYPED)
        self._note(f"type {text!r}")
        Window.dispatch("on_textinput", text)

    def _lift(self):
        """Takes a piece off the simulated table."""
        table = getattr(self.driver.station.tracking.hands, "table", None)
        if table and table.poses:
            tag = self.luck.choice(sorted(table.poses))
            self._note(f"lift {tag}")
            table.remove(tag)
