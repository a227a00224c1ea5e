"""The umpire as a whole. Touches, buttons and camera readings all wait in its one queue."""

from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from random import Random
from typing import Any

from companion.core.game import Game, Setup
from companion.core.log import Started
from companion.core.match import Match, opening
from companion.core.rulings import Refused
from companion.games import GAMES
from companion.play.eyes import Eyes, find_camera
from companion.play.folder import Folder
from companion.play.referee import Referee
from companion.store.database import StoreError
from companion.store.games import GameStore
from hw.panel import Panel, pin_factory
from vision.files import InputError


class Station:
    def __init__(
        self, folder: Folder, source: str, luck: Random | None = None, threaded: bool = True
    ) -> None:
        """Unless `threaded`, the caller steps the camera, which makes a run repeatable."""
        self.folder, self.luck, self._threaded = folder, luck or Random(), threaded
        self.games: dict[str, Game[Any]] = GAMES
        self.settings = folder.load_settings()
        self._queue: SimpleQueue[Callable[[], None]] = SimpleQueue()
        found = find_camera() if source == "auto" else source
        self.no_camera_found = found is None
        self.eyes = Eyes(found or "sim", folder, self.settings, self.post)
        self.store = GameStore(folder.games)
        self.referee: Referee | None = None
        self.game_id: int | None = None
        self.on_button: Callable[[str], None] = lambda name: None
        factory, self.notice = pin_factory()
        self.panel = Panel(
            factory,
            dict(self.settings.buttons),
            dict(self.settings.leds),
            lambda name: self.post(lambda: self.on_button(name)),
        )
        self._watch()

    def _watch(self) -> None:
        self.eyes.track()
        if self.eyes.watcher and self._threaded:
            self.eyes.watcher.start()

    def use(self, source: str) -> None:
        """Switches to another camera, the simulated table or none."""
        eyes = Eyes(source, self.folder, self.settings, self.post)
        self.eyes.close()
        self.eyes = eyes
        self._watch()

    def post(self, action: Callable[[], None]) -> None:
        """Safe from any thread."""
        self._queue.put(action)

    def pump(self, now_s: float) -> None:
        """Does everything that is waiting, in order, then brings the LEDs up to date."""
        while True:
            try:
                self._attempt(self._queue.get_nowait())
            except Empty:
                break
        if self.referee:
            self._attempt(partial(self.referee.tick, now_s))
        self.panel.light(self.referee.lights if self.referee else ())

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except (Refused, StoreError, InputError) as error:
            self.notice = str(error)

    def set_metric(self, metric: bool) -> None:
        settings = self.settings.model_copy(update={"metric": metric})
        self.folder.save_settings(settings)
        self.settings = settings

    def start(self, setup: Setup) -> None:
        game = self.games[setup.game]
        match = Match(game, opening(game, setup))
        title = " v ".join(piece.name for piece in match.view().pieces)
        self.resume(self.store.create(game.key, title, match.log))

    def resume(self, game_id: int) -> None:
        log = self.store.log(game_id)
        assert isinstance(log[0], Started)
        if log[0].setup.game not in self.games:
            raise Refused(f"This release cannot play {log[0].setup.game!r}; please upgrade.")
        match = Match(self.games[log[0].setup.game], log, partial(self.store.append, game_id))
        self.referee, self.game_id = Referee(match, self.eyes, self.luck), game_id

    def leave_game(self) -> None:
        if self.referee:
            self.referee.close()
        self.referee = None

    def close(self) -> None:
        self.eyes.close()
        self.panel.close()
        self.store.close()
