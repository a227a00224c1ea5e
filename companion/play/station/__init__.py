"""The umpire as a whole: its parts, put together, and the work that each frame does."""

from contextlib import suppress
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING

from companion.core.game import Setup
from companion.play.projector.projector import Projector
from companion.play.referee.presenter import Presenter
from companion.play.referee.referee import Referee
from companion.play.saved.evidence import Evidence
from companion.play.station.buttons import ButtonsAndLights
from companion.play.station.camera_choice import CameraChoice
from companion.play.station.events import EventQueue
from companion.play.station.live_settings import LiveSettings
from companion.play.station.open_game import OpenGame
from companion.play.station.sharing import Sharing
from companion.play.station.speech import UmpireVoice
from companion.play.tracking.table_tracking import TableTracking
from companion.play.upkeep import memory
from companion.play.upkeep.background import BackgroundWork
from companion.play.upkeep.backup_schedule import BackupSchedule
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.players import PlayerList
from companion.store.files import StoreError
from companion.store.games import GameStore

if TYPE_CHECKING:
    from companion.play.blogbots.open_league import OpenLeague


class Station:
    """Builds and owns the parts of a running umpire. A screen is handed the parts that it uses."""

    def __init__(
        self, folder: DataFolder, source: str, luck: Random | None = None, threaded: bool = True
    ) -> None:
        """Unless `threaded`, the caller steps the camera, which makes a run repeatable, and it is silent."""
        self.folder = folder
        self.luck = luck or Random()
        self.queue: EventQueue = EventQueue(abandon_game=lambda: self.open_game.abandon())
        self.settings = LiveSettings(folder)
        self.camera: CameraChoice = CameraChoice(
            source, folder, self.settings, self.queue, threaded, game_is_open=lambda: bool(self.referee)
        )
        self.store = GameStore(folder.games)
        self.background = BackgroundWork(self.queue.post, threaded)
        self.backup_schedule = BackupSchedule(self.store, self.background)
        self.evidence = Evidence(
            folder.evidence, lambda: self.settings.now.evidence_mb, self.background.submit
        )
        self.open_game: OpenGame = OpenGame(
            folder,
            self.store,
            self.camera,
            self.evidence,
            self.backup_schedule,
            self.queue,
            self.luck,
            self.settings,
        )
        self.buttons = ButtonsAndLights(self.settings, self.queue)
        self.voice = UmpireVoice(folder, self.settings, self.queue, audible=threaded)
        self.sharing = Sharing(folder, self.settings, self.open_game)
        self.projector = Projector(lambda: self.tracking)
        self._trimmer = memory.Trimmer()
        if because := self.store.unwritable_because:
            self.queue.notice = f"Nothing can be saved: {because}. History can still replay and export games."
        self.camera.start()

    @property
    def tracking(self) -> TableTracking:
        return self.camera.tracking

    @property
    def referee(self) -> Referee | None:
        return self.open_game.referee

    @property
    def presenter(self) -> Presenter | None:
        return self.open_game.presenter

    @cached_property
    def open_league(self) -> "OpenLeague":
        """The one league that the panel and every phone work on."""
        from companion.play.blogbots.open_league import OpenLeague  # It would slow every launch.

        return OpenLeague(self.store)

    def start(self, setup: Setup) -> None:
        if self.sharing.is_on:
            house = {**self.open_game.games[setup.game].house_with_phones, **setup.house}
            setup = setup.model_copy(update={"house": house})
        self.open_game.start(setup)
        assert self.open_game.id is not None
        self.sharing.links.carry_into(self.open_game.id, {seat.tag for seat in setup.seats})
        self._remember_players(setup)

    def _remember_players(self, setup: Setup) -> None:
        with suppress(StoreError):  # The game matters more.
            PlayerList(self.store).remember(setup.game, setup.seats, self.settings.now, not setup.scenario)

    def follow_with(self, game_id: int, setup: Setup) -> None:
        """Starts another game for the players of that one, as a rematch does. Their phones follow them."""
        self.sharing.links.back_to_lobby(game_id)
        seed = {"seed": self.luck.getrandbits(53)} if "seed" in setup.brief else {}
        self.start(setup.model_copy(update={"brief": setup.brief | seed}))

    def resume(self, game_id: int) -> None:
        self.open_game.resume(game_id)

    def pump(self, now_s: float, table_shown: bool = True) -> None:
        """Does everything that is waiting, in order, then brings the LEDs up to date."""
        self.queue.run_waiting()
        self.queue.attempt(partial(self._tick, now_s, table_shown))
        self.queue.attempt(partial(self.sharing.tick, now_s))

    def _tick(self, now_s: float, table_shown: bool) -> None:
        self.tracking.notice_a_stall()
        self.backup_schedule.tick(now_s)
        self._trimmer.tick(now_s)
        self.open_game.is_paused = self.projector.has_the_camera
        self.open_game.tick(now_s, table_shown)
        self.projector.tick(now_s, self.presenter if table_shown else None)
        self.buttons.show(self.referee, now_s)
        self.voice.follow(self.referee)

    def close(self) -> None:
        self.sharing.close()
        self.voice.close()
        self.open_game.close()
        self.tracking.close()
        self.buttons.panel.close()
        self.backup_schedule.close()
        self.background.close()
        self.store.close()
