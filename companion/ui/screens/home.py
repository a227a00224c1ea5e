"""The first screen."""

from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.core.game import Game
from companion.core.ground import BoutArena
from companion.core.words import sentence
from companion.play.blogbots.open_league import OpenLeague
from companion.store.games import SavedGame
from companion.ui.screens.blogbots.front_page import LeagueScreen
from companion.ui.screens.history import HistoryScreen, resume
from companion.ui.screens.lesson import offer_lessons
from companion.ui.screens.new_game import NewGameScreen
from companion.ui.screens.phone import phone_key
from companion.ui.screens.settings import SettingsScreen
from companion.ui.screens.setup import SetupScreen
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Box, Key, Look, Text, column, grid, main_button, sized
from companion.ui.widgets.theme import px

ROWS = 4


class HomeScreen(Screen):
    name = "home"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._saved: list[SavedGame] = []
        self._stale = True
        self.bind(parent=lambda *_: setattr(self, "_stale", True))

    def refresh(self) -> None:
        tracking = self.station.tracking
        if self._stale:
            self._stale = False
            self._saved = self.station.store.games()
        choices = (self.station.camera, self.station.no_camera_found)
        if self.changed(
            "all",
            [self._saved, choices, tracking.source, tracking.address, tracking.fault, tracking.calibrated],
        ):
            name = column(
                Text("Table Umpire", theme.HUGE, bold=True, **sized(height=54)),
                Text(
                    "You move the pieces. It measures, rules and keeps the sheets.", theme.BODY, theme.MUTED
                ),
                gap=0,
                **sized(height=84),
            )
            settings = Key(
                "Settings",
                lambda: self.shell.push(SettingsScreen(self.shell)),
                pos_hint={"top": 1},
                **sized(110),
            )
            history = Key(
                "History",
                lambda: self.shell.push(HistoryScreen(self.shell)),
                pos_hint={"top": 1},
                **sized(110),
            )
            self.show(
                column(
                    Box(name, history, settings, **sized(height=84)),
                    Box(self._games(), self._table(), gap=12),
                    pad=14,
                    gap=14,
                )
            )

    @property
    def _needs_setup(self) -> bool:
        return self.station.tracking.source == self.station.camera and not self.station.tracking.calibrated

    def _games(self) -> Box:
        rows: list[Widget] = []
        latest = self._saved[0] if self._saved and not self._saved[0].result else None
        if latest:
            rows.append(main_button("Continue", partial(resume, self.shell, latest), latest.title))
        entries = [
            (game.title, partial(self._play, game), game.blurb) for game in self.station.games.values()
        ]
        entries.append(("Learn to play", partial(offer_lessons, self.shell), "A guided first game"))
        first = None if latest or self._needs_setup else entries[0 if self._saved else -1][0]
        roomy = len(entries) <= 2 * ROWS
        keys = [
            Key(title, act, blurb * roomy, "main" if title == first else "plain")
            for title, act, blurb in entries
        ]
        rows.append(grid(keys, 2 if roomy else 3, 58 if latest else 76))
        return column(*rows, Widget(), fill=theme.CARD, padding=[px(12), px(12), px(12), 0], gap=8)

    def _play(self, game: Game[Any]) -> None:
        shell = self.shell
        shell.push(
            LeagueScreen(shell, OpenLeague(self.station.store))
            if isinstance(game.ground, BoutArena)
            else NewGameScreen(shell, game)
        )

    def _table(self) -> Box:
        tracking = self.station.tracking
        sources = {"Simulated table": "sim", "Touch only": "none"}
        if camera := self.station.camera:
            # A camera that was found may be a laptop's own, so it hides no other choice.
            sources = {"Camera": camera} | sources
        choices: list[Widget] = [
            Key(label, partial(self._use, source), look="chosen" if source == tracking.source else "plain")
            for label, source in sources.items()
        ]
        if camera:  # A third choice and a camera's fault leave no room for the heading.
            choices[0] = Box(choices[0], phone_key(self.shell, **sized(128)), **sized(height=theme.TARGET))
        else:
            choices.insert(0, Text("Table", theme.TITLE, bold=True, **sized(height=28)))
        rows = [*choices, Text(self._status(), tint=theme.MUTED, wrap=True), Widget()]
        if tracking.source == camera:
            look: Look = "main" if self._needs_setup else "plain"
            rows.append(Key("Set up the camera", lambda: self.shell.push(SetupScreen(self.shell)), look=look))
        return column(*rows, fill=theme.CARD, pad=12, gap=8, **sized(250))

    def _use(self, source: str) -> None:
        if source != self.station.tracking.source:
            self.station.use(source)

    def _status(self) -> str:
        tracking = self.station.tracking
        if tracking.source == "none":
            return "Drag the pieces on the screen. Nothing is measured by a camera."
        if tracking.hands.simulated:
            opening = (
                "No camera was found, so try the simulated table. " if self.station.no_camera_found else ""
            )
            return f"{opening}You drag the pieces, and the real tracker reads them from rendered pictures."
        if tracking.fault:
            return sentence(tracking.fault)
        if tracking.calibrated:
            return "The camera is ready."
        return "Set up a camera that looks down on a table, or try the simulated one."
