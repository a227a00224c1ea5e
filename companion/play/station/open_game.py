"""The game in play: starting it, resuming it and leaving it."""

import logging
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from functools import partial
from random import Random
from typing import Any

from companion.core.game import Game, Setup
from companion.core.ground import BoutArena
from companion.core.log import Started, blind_undo, open_step
from companion.core.match import Match, opening
from companion.core.rulings import Refused
from companion.games import GAMES
from companion.play.referee.board_watch import BoardWatch
from companion.play.referee.presenter import Presenter
from companion.play.referee.referee import Referee
from companion.play.referee.stand_ins import StandIns
from companion.play.saved.evidence import Evidence
from companion.play.station.camera_choice import CameraChoice
from companion.play.station.events import EventQueue, Failure
from companion.play.station.live_settings import LiveSettings
from companion.play.tracking.laid_board import BoardFinder
from companion.play.upkeep import memory
from companion.play.upkeep.backup_schedule import BackupSchedule
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.own_parts import with_own_parts
from companion.store.files import StoreError
from companion.store.games import GameStore
from companion.store.locks import Lock

logger = logging.getLogger(__name__)
MOST_LAUNCHES = 3
"""A game that the app has died in this often, each time at once, is not opened unasked again."""
STEADY_S = 15.0


class OpenGame:
    """Holds the one game that is open. Between games, `id`, `referee` and `presenter` are None."""

    def __init__(
        self,
        folder: DataFolder,
        store: GameStore,
        camera: CameraChoice,
        evidence: Evidence,
        backups: BackupSchedule,
        queue: EventQueue,
        luck: Random,
        settings: LiveSettings,
    ) -> None:
        self._settings = settings
        settings.listeners.append(
            lambda old, new: self.referee.follow_settings(old, new) if self.referee else None
        )
        self._folder = folder
        self._store = store
        self._camera = camera
        self._evidence = evidence
        self._backups = backups
        self._queue = queue
        self._luck = luck
        self.games: Mapping[str, Game[Any]] = GAMES
        self.id: int | None = None
        self.referee: Referee | None = None
        self.presenter: Presenter | None = None
        self.is_paused = False
        """Whether countdowns must wait, as they do while the camera is lent to the projector."""
        self._lock: Lock | None = None
        self._steady_at_s: float | None = None

    def start(self, setup: Setup) -> None:
        game = with_own_parts(self.games[setup.game], self._folder)
        match = Match(game, opening(game, setup))
        title = " v ".join(piece.name for piece in match.view().pieces)
        self.resume(self._store.create(game.key, title, match.log))

    def resume(self, game_id: int) -> None:
        self.leave()
        store = self._store
        tracking = self._camera.tracking
        with ExitStack() as unless_opened:
            lock = unless_opened.enter_context(closing(store.lock(game_id)))
            log = store.lazy_log(game_id)
            assert isinstance(log[0], Started)
            if log[0].setup.game not in self.games:
                raise Refused(f"This release cannot play {log[0].setup.game!r}; please upgrade.")
            game = self.games[log[0].setup.game]
            open_step(log)[1].require_known_version(game)
            self.id = game_id
            self._steady_at_s = None
            with suppress(StoreError):  # A game can still be looked at on a disk that is full.
                store.note_launch(game_id)
            match = Match(game, log, partial(store.append, game_id))
            if match.result and isinstance(match.game.ground, BoutArena):
                # Imported here, so that opening any other game does not load BlogBots.
                from companion.play.blogbots.open_league import counted_by_a_league

                if counted_by_a_league(store, game_id):
                    match.closed_because = "The league has counted this bout, so it can no longer be changed."
            stand_ins = StandIns(tracking, store.on_screen(game_id), partial(self._note_on_screen, game_id))
            keep_photo = partial(self._evidence.keep, game_id)
            table = match.setup.table
            tracking.hands.suit_hexes(table.board.grid.size_mm if table.board else None)
            self.referee = Referee(
                match, tracking, self._luck, keep_photo, stand_ins, lambda: self._settings.now
            )
            board = BoardWatch(table, tracking, BoardFinder(game.key, tracking, self._folder))
            self.presenter = Presenter(self.referee, tracking, board)
            self._lock = lock
            unless_opened.pop_all()
        logger.info("Opened game %d, of %s, at entry %d", game_id, match.game.key, len(match.log))
        memory.settle()

    def _note_on_screen(self, game_id: int, tags: frozenset[int]) -> None:
        with suppress(StoreError):  # At worst, the players are asked for a counter again.
            self._store.note_on_screen(game_id, tags)

    def resume_interrupted(self) -> None:
        """Goes back to the game that was open when the app last stopped."""
        interrupted = self._store.interrupted()
        if interrupted is None:
            return
        game_id, launches = interrupted
        if launches < MOST_LAUNCHES:
            self.resume(game_id)
            return
        self.id = game_id
        summary = f"The app has stopped {launches} times just after opening this game."
        self._queue.failure = Failure(summary, game_id)
        self.leave()

    def tick(self, now_s: float, table_shown: bool) -> None:
        """Gives the referee its turn, and notes when the game has run long enough to count as steady."""
        if not (self.referee and self.presenter):
            return
        self.referee.tick(now_s, table_shown, self.presenter.is_attended and not self.is_paused)
        if table_shown:
            self.presenter.playback.tick(now_s)
        if self._steady_at_s is None:
            self._steady_at_s = now_s + STEADY_S
        elif now_s >= self._steady_at_s and self.id is not None:
            self._steady_at_s = float("inf")
            with suppress(StoreError):
                self._store.note_steady(self.id)

    def undo_unopened(self, game_id: int) -> None:
        """Takes back the last action of a game that the rules fail on."""
        with closing(self._store.lock(game_id)):
            log = self._store.log(game_id)
            self._store.append(game_id, len(log), [blind_undo(log)], None)

    def leave(self) -> None:
        referee = self.referee
        game_id = self.id
        lock = self._lock
        self.referee = self.presenter = self.id = self._lock = None
        self._camera.tracking.hands.suit_hexes(None)
        memory.thaw()
        if lock:
            lock.close()
        if game_id is not None:
            with suppress(StoreError):
                self._store.note_left(game_id)
            self._backups.back_up()
        if referee:
            referee.close()

    def abandon(self) -> int | None:
        """Leaves a game that has failed, whatever else goes wrong on the way, and returns its id."""
        game_id = self.id
        with suppress(Exception):
            self.leave()
        return game_id

    def close(self) -> None:
        """Lets go of the game as the app stops. It stays marked as open, so the next launch returns to it."""
        if self._lock and self.id is not None:
            with suppress(StoreError):
                self._store.note_steady(self.id)
            self._lock.close()
        self._lock = None
