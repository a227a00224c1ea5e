"""The umpire as a whole. Touches, buttons and camera readings all wait in its one queue."""

import logging
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from random import Random
from typing import Any

from companion.core.game import Game, Setup
from companion.core.ground import BoutArena
from companion.core.log import Started, blind_undo
from companion.core.match import Match, opening
from companion.core.rulings import Refused
from companion.games import GAMES
from companion.play.blogbots.open_league import counted_by_a_league
from companion.play.referee.presenter import Presenter
from companion.play.referee.referee import Referee
from companion.play.referee.signals import Signals
from companion.play.referee.stand_ins import StandIns
from companion.play.saved.evidence import Evidence
from companion.play.tracking.camera_source import chosen_camera
from companion.play.tracking.table_tracking import TableTracking
from companion.play.upkeep import memory
from companion.play.upkeep.background import BackgroundWork
from companion.play.upkeep.backup_schedule import BackupSchedule
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.own_parts import with_own_parts
from companion.play.userdata.settings import Settings
from companion.store.files import StoreError
from companion.store.games import GameStore
from companion.store.locks import Lock
from hw.address import Address
from hw.board import BoardError
from hw.panel import open_panel
from vision.inputs import InputError

logger = logging.getLogger(__name__)
MOST_LAUNCHES = 3
"""A game that the app has died in this often, each time at once, is not opened unasked again."""
STEADY_S = 15.0


@dataclass(frozen=True)
class Failure:
    """A fault in the program itself."""

    summary: str
    game_id: int | None
    """The game that it was in, which has been closed. None if the fault lay elsewhere."""


def _raised_in_a_game(error: BaseException) -> bool:
    """Whether the rules or the referee were running when this was raised."""
    frames = traceback.walk_tb(error.__traceback__)
    return any(isinstance(frame.f_locals.get("self"), Match | Referee | Presenter) for frame, _ in frames)


class Station:
    def __init__(
        self, folder: DataFolder, source: str, luck: Random | None = None, threaded: bool = True
    ) -> None:
        """Unless `threaded`, the caller steps the camera, which makes a run repeatable."""
        self.folder, self.luck, self._threaded = folder, luck or Random(), threaded
        self.games: Mapping[str, Game[Any]] = GAMES
        self.settings = folder.load_settings()
        self._queue: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self.camera = None if source in ("sim", "none") else source
        """The real camera that the players may choose."""
        self.no_camera_found = chosen_camera(source, self.settings) is None
        self.tracking = TableTracking(self._or_simulated(source), folder, self.settings, self.post)
        self.store = GameStore(folder.games)
        self.background = BackgroundWork(self.post, threaded)
        self.backup_schedule = BackupSchedule(self.store, self.background)
        self.evidence = Evidence(folder.evidence, lambda: self.settings.evidence_mb, self.background.submit)
        self.referee: Referee | None = None
        self.presenter: Presenter | None = None
        self.game_id: int | None = None
        self._lock: Lock | None = None
        self._steady_at_s: float | None = None
        self.table_shown = True
        self.failure: Failure | None = None
        self.on_button: Callable[[str], None] = lambda name: None
        self.testing_lights: set[str] | None = None
        self._signals, self._trimmer, self.notice = Signals(), memory.Trimmer(), ""
        self._wire_up()
        if because := self.store.unwritable_because:
            self.notice = f"Nothing can be saved: {because}. History can still replay and export games."
        self._watch()

    def _or_simulated(self, source: str) -> str:
        """A table that has been set up waits for its camera, and does not turn into the simulated one."""
        return "sim" if self.no_camera_found and not self.folder.rig.exists() else source

    def _wire_up(self) -> None:
        self.panel, self.panel_trouble = open_panel(
            self.settings.wiring, lambda name: self.post(lambda: self.on_button(name))
        )
        if self.panel_trouble:
            self.notice = f"The buttons and LEDs are off ({self.panel_trouble}). Touch still works."

    def _watch(self) -> None:
        self.tracking.track()
        self._start_camera_thread()

    def _start_camera_thread(self) -> None:
        if self.tracking.camera_thread and self._threaded:
            # Each call into C gives the camera's thread a turn, and by default a turn lasts 5 ms.
            sys.setswitchinterval(0.0005)
            self.tracking.camera_thread.start()

    def use(self, source: str) -> None:
        """Switches to another camera, the simulated table or none."""
        tracking = TableTracking(source, self.folder, self.settings, self.post)
        self.tracking.close()
        self.tracking = tracking
        self._watch()

    def use_phone(self, address: Address | None) -> None:
        """Remembers a phone and takes pictures from it. With none, it goes back to what is plugged in."""
        self.change_settings(phone=address and address.url_with_login)
        self.camera = "auto"
        self.no_camera_found = chosen_camera("auto", self.settings) is None
        if not self.referee:
            self.use(self._or_simulated("auto"))
        elif self.tracking.source in ("sim", "none"):
            self.notice = "This game began with no camera. Leave it, choose Camera, and continue it."
        else:
            self.tracking.switch("auto", self.settings)
            self._start_camera_thread()

    def post(self, action: Callable[[], None]) -> None:
        """Safe from any thread."""
        self._queue.put(action)

    def pump(self, now_s: float) -> None:
        """Does everything that is waiting, in order, then brings the LEDs up to date."""
        while not self.failure:
            try:
                self.attempt(self._queue.get_nowait())
            except Empty:
                break
        self.attempt(partial(self._tick, now_s))

    def _tick(self, now_s: float) -> None:
        self.tracking.notice_a_stall()
        self.backup_schedule.tick(now_s)
        self._trimmer.tick(now_s)
        if self.referee:
            self.referee.tick(now_s, self.table_shown)
            self._note_steady_running(now_s)
        if self.testing_lights is None:
            signal = partial(self._signals.show, self.panel, self.referee, now_s, self.settings.sound)
            self.attempt(signal, in_game=True)
        else:
            self.panel.light(self.testing_lights)

    def attempt(self, action: Callable[[], None], in_game: bool = False) -> None:
        """Runs an action. A refusal becomes a notice, and any other exception a failure."""
        try:
            action()
        except (BoardError, InputError, Refused, StoreError) as error:
            logger.info("Refused: %s", error)
            self.notice = str(error)
        except Exception as error:
            self.fail(error, in_game)

    def fail(self, error: BaseException, in_game: bool = False) -> None:
        """Records a fault in the program, for the screen to show.

        A fault in the open game closes it, or the same fault would be met in every frame. Its saved log
        is sound. After a fault anywhere else, the game stays open. A caller that was showing the game
        says so with `in_game`; a fault in the rules or the referee is known by its traceback.
        """
        logger.error("A fault in the program", exc_info=error)
        in_game = in_game or _raised_in_a_game(error)
        self.failure = Failure(f"{type(error).__name__}: {error}", self.game_id if in_game else None)
        if in_game:
            with suppress(Exception):
                self.leave_game()
        with suppress(Empty):
            while True:
                self._queue.get_nowait()  # These presses were meant for a screen that has gone.

    def change_settings(self, **changes: object) -> None:
        """The file is read again first, since it may have been edited while the app ran."""
        old, new = self.settings, Settings.model_validate(self.folder.load_settings().model_dump() | changes)
        self.folder.save_settings(new)
        self.settings = new
        if old.wiring != new.wiring:
            self.panel.close()
            self._wire_up()
        if (old.mains_hz, old.picture) != (new.mains_hz, new.picture) and not self.referee:
            self.use(self.tracking.source)

    def start(self, setup: Setup) -> None:
        game = with_own_parts(self.games[setup.game], self.folder)
        match = Match(game, opening(game, setup))
        title = " v ".join(piece.name for piece in match.view().pieces)
        self.resume(self.store.create(game.key, title, match.log))

    def resume(self, game_id: int) -> None:
        self.leave_game()
        with ExitStack() as unless_opened:
            lock = unless_opened.enter_context(closing(self.store.lock(game_id)))
            log = self.store.lazy_log(game_id)
            assert isinstance(log[0], Started)
            if log[0].setup.game not in self.games:
                raise Refused(f"This release cannot play {log[0].setup.game!r}; please upgrade.")
            self.game_id, self._steady_at_s = game_id, None
            with suppress(StoreError):  # A game can still be looked at on a disk that is full.
                self.store.note_launch(game_id)
            match = Match(self.games[log[0].setup.game], log, partial(self.store.append, game_id))
            if (
                match.result
                and isinstance(match.game.ground, BoutArena)
                and counted_by_a_league(self.store, game_id)
            ):
                match.closed_because = "The league has counted this bout, so it can no longer be changed."
            stand_ins = StandIns(
                self.tracking, self.store.on_screen(game_id), partial(self._on_screen, game_id)
            )
            witness = partial(self.evidence.keep, game_id)
            self.referee = Referee(match, self.tracking, self.luck, witness, stand_ins)
            self.presenter = Presenter(self.referee, self.tracking)
            self._lock = lock
            unless_opened.pop_all()
        logger.info("Opened game %d, of %s, at entry %d", game_id, match.game.key, len(match.log))
        memory.settle()

    def _on_screen(self, game_id: int, tags: frozenset[int]) -> None:
        with suppress(StoreError):  # At worst, the players are asked for a counter again.
            self.store.note_on_screen(game_id, tags)

    def resume_interrupted(self) -> None:
        """Goes back to the game that was open when the app last stopped."""
        game_id, launches = self.store.interrupted() or (None, 0)
        if game_id is not None and launches >= MOST_LAUNCHES:
            self.game_id = game_id
            self.failure = Failure(
                f"The app has stopped {launches} times just after opening this game.", game_id
            )
            self.leave_game()
        elif game_id is not None:
            self.resume(game_id)

    def _note_steady_running(self, now_s: float) -> None:
        if self._steady_at_s is None:
            self._steady_at_s = now_s + STEADY_S
        elif now_s >= self._steady_at_s and self.game_id is not None:
            self._steady_at_s = float("inf")
            with suppress(StoreError):
                self.store.note_steady(self.game_id)

    def undo_unopened(self, game_id: int) -> None:
        """Takes back the last action of a game that the rules fail on."""
        with closing(self.store.lock(game_id)):
            log = self.store.log(game_id)
            self.store.append(game_id, len(log), [blind_undo(log)], None)

    def leave_game(self) -> None:
        referee, game_id, lock = self.referee, self.game_id, self._lock
        self.referee = self.presenter = self.game_id = self._lock = None
        memory.thaw()
        if lock:
            lock.close()
        if game_id is not None:
            with suppress(StoreError):
                self.store.note_left(game_id)
            self.backup_schedule.back_up()
        if referee:
            referee.close()

    def close(self) -> None:
        """An open game stays marked as open, so that the next launch returns to it."""
        if self._lock and self.game_id is not None:
            with suppress(StoreError):
                self.store.note_steady(self.game_id)
            self._lock.close()
        self._lock = None
        self.tracking.close()
        self.panel.close()
        self.backup_schedule.close()
        self.background.close()
        self.store.close()
