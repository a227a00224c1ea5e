"""The one queue in which touches, buttons and camera readings wait, and what becomes of their faults."""

import logging
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from companion.core.match import Match
from companion.core.rulings import Refused
from companion.play.referee.presenter import Presenter
from companion.play.referee.referee import Referee
from companion.store.files import StoreError
from hw.board import BoardError
from vision.inputs import InputError

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failure:
    """A fault in the program itself."""

    summary: str
    game_id: int | None
    """The game that it was in, which has been closed. None if the fault lay elsewhere."""


def _raised_in_a_game(error: BaseException) -> bool:
    """Whether the rules or the referee were running when the error was raised."""
    frames = traceback.walk_tb(error.__traceback__)
    return any(isinstance(frame.f_locals.get("self"), Match | Referee | Presenter) for frame, _ in frames)


class EventQueue:
    """Runs actions one at a time, and holds the latest notice and failure until they are shown."""

    def __init__(self, abandon_game: Callable[[], int | None]) -> None:
        """`abandon_game` closes the open game, if there is one, and returns its id."""
        self._abandon_game = abandon_game
        self._waiting: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self.notice = ""
        self.failure: Failure | None = None

    def post(self, action: Callable[[], None]) -> None:
        """Adds an action to the queue. Any thread may call this."""
        self._waiting.put(action)

    def run_waiting(self) -> None:
        with suppress(Empty):
            while not self.failure:
                self.attempt(self._waiting.get_nowait())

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
        game_id = self._abandon_game() if in_game or _raised_in_a_game(error) else None
        self.failure = Failure(f"{type(error).__name__}: {error}", game_id)
        with suppress(Empty):
            while True:
                self._waiting.get_nowait()  # These presses were meant for a screen that has gone.
