"""The first screen."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.core.game import Game
from companion.core.ground import BoutArena
from companion.core.log import Started, open_step
from companion.core.rulings import Refused
from companion.core.words import sentence
from companion.play.menu_item import MenuItem
from companion.play.station.camera_choice import CameraChoice
from companion.play.tracking.camera_source import Source
from companion.store.files import StoreError
from companion.store.games import GameStore, SavedGame
from companion.ui.navigation import ScreenName
from companion.ui.parts.keys import phone_key
from companion.ui.shell import Screen, Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    Box,
    Key,
    Look,
    Text,
    chosen_if,
    column,
    grid,
    key_row,
    main_button,
    sized,
)
from companion.ui.widgets.theme import px

ROWS = 4


class HomeScreen(Screen):
    """Offers the games, and the choice of camera."""

    name = ScreenName.HOME

    def __init__(
        self, shell: Shell, games: Mapping[str, Game[Any]], store: GameStore, camera: CameraChoice
    ) -> None:
        super().__init__(shell)
        self._games = games
        self._store = store
        self._camera = camera
        self._saved: list[SavedGame] = []
        self._to_continue: SavedGame | None = None
        self._stale = True

    def _is_unfinished(self, saved: SavedGame) -> bool:
        """Whether a game has yet to end, or belongs to a series that has yet to."""
        if saved.result is None or saved.game not in self._games:
            return saved.result is None
        game = self._games[saved.game]
        with suppress(Refused, StoreError, ValueError):  # History says what is wrong with it.
            log = self._store.lazy_log(saved.id)
            series = isinstance(log[0], Started) and game.series(log[0].setup, open_step(log)[1].read(game))
            return bool(series and not series.is_over)
        return False

    def arrive(self) -> None:
        self._stale = True

    def refresh(self) -> None:
        if self._stale:
            self._stale = False
            self._saved = self._store.games()
            self._to_continue = next(filter(self._is_unfinished, self._saved[:1]), None)
        tracking = self._camera.tracking
        choices = (self._camera.real_source, self._camera.none_found)
        camera = (tracking.source, tracking.address, tracking.fault, tracking.calibrated)
        if not self.changed("all", [self._saved, choices, camera]):
            return
        bar = Box(
            Text("Table Umpire", theme.HUGE, bold=True),
            Key("Check my kit", self.shell.go.kit_check, "Or print it", **sized(124)),
            Key("Rules", self._offer_rules, **sized(72, 52)),
            Key("Players", self.shell.go.players, **sized(86, 52)),
            Key("History", self.shell.go.history, **sized(86, 52)),
            Key("Settings", self.shell.go.settings, **sized(90, 52)),
            **sized(height=54),
        )
        motto = Text("You move the pieces. It measures, rules and keeps the sheets.", theme.BODY, theme.MUTED)
        top = column(bar, motto, gap=0, **sized(height=84))
        self.show(column(top, Box(self._games_card(), self._table_card(), gap=12), pad=14, gap=14))

    @property
    def _needs_setup(self) -> bool:
        tracking = self._camera.tracking
        return tracking.source == self._camera.real_source and not tracking.calibrated

    def _games_card(self) -> Box:
        rows: list[Widget] = []
        latest = self._to_continue
        if latest:
            rows.append(main_button("Continue", partial(self.shell.go.saved_game, latest.id), latest.title))
        items = [MenuItem(game.title, partial(self._play, game), game.blurb) for game in self._games.values()]
        items.append(MenuItem("Learn to play", self._offer_lessons, "A guided first game"))
        main = None
        if not (latest or self._needs_setup):
            main = items[0] if self._saved else items[-1]
        roomy = len(items) <= 2 * ROWS
        keys = [
            Key(item.label, item.act, item.detail if roomy else "", "main" if item is main else "plain")
            for item in items
        ]
        rows.append(grid(keys, 2 if roomy else 3, 58 if latest else 76))
        return column(*rows, Widget(), fill=theme.CARD, padding=[px(12), px(12), px(12), 0], gap=8)

    def _play(self, game: Game[Any]) -> None:
        if isinstance(game.ground, BoutArena):
            self.shell.go.league()
        else:
            self.shell.go.new_game(game)

    def _offer_lessons(self) -> None:
        taught = [game for game in self._games.values() if game.lesson]
        self._offer_games(
            "Learn to play", "A short game, with a tip at every step.", taught, self.shell.go.lesson
        )

    def _offer_rules(self) -> None:
        games = list(self._games.values())
        self._offer_games("Rules", "As the umpire applies them.", games, self.shell.go.rules)

    def _offer_games(
        self, title: str, about: str, games: list[Game[Any]], pick: Callable[[Game[Any]], None]
    ) -> None:
        keys = [
            Key(game.title, partial(pick, game), game.blurb, "plain" if place else "main")
            for place, game in enumerate(games)
        ]
        self.shell.open(title, Text(about, wrap=True), grid(keys, 2, 64), width=620)

    def _table_card(self) -> Box:
        tracking = self._camera.tracking
        real_source = self._camera.real_source
        sources: dict[str, str] = {"Simulated table": Source.SIMULATED, "Touch only": Source.TOUCH_ONLY}
        if real_source:
            # A camera that was found may be a laptop's own, so it hides no other choice.
            sources = {"Camera": real_source} | sources
        choices: list[Widget] = [
            Key(label, partial(self._use, source), look=chosen_if(source == tracking.source))
            for label, source in sources.items()
        ]
        if real_source:  # A third choice and a camera's fault leave no room for the heading.
            choices[0] = key_row(choices[0], phone_key(self.shell, self._camera, 128))
        else:
            choices.insert(0, Text("Table", theme.TITLE, bold=True, **sized(height=28)))
        rows = [*choices, Text(self._status(), tint=theme.MUTED, wrap=True), Widget()]
        if tracking.source == real_source:
            look: Look = "main" if self._needs_setup else "plain"
            rows.append(Key("Set up the camera", self.shell.go.setup, look=look))
        return column(*rows, fill=theme.CARD, pad=12, gap=8, **sized(250))

    def _use(self, source: str) -> None:
        if source != self._camera.tracking.source:
            self._camera.use(source)

    def _status(self) -> str:
        tracking = self._camera.tracking
        if tracking.source == Source.TOUCH_ONLY:
            return "Drag the pieces on the screen. Nothing is measured by a camera."
        if tracking.hands.simulated:
            opening = "No camera was found, so try the simulated table. " if self._camera.none_found else ""
            return f"{opening}You drag the pieces, and the real tracker reads them from rendered pictures."
        if tracking.fault:
            return sentence(tracking.fault)
        if tracking.calibrated:
            return "The camera is ready."
        return "Set up a camera that looks down on a table, or try the simulated one."
