"""The one queue for slow work on files. The watchdog restarts a screen that stands still for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import TypeVar

from companion.core.rulings import Refused

T = TypeVar("T")
WORKERS = 2
"""With two, a backup does not hold up a replay or a report that the players are waiting for."""


class BackgroundWork:
    """Runs backups, photos, reports, exports and imports off the screen's thread."""

    def __init__(self, post: Callable[[Callable[[], None]], None], threaded: bool) -> None:
        """Unless `threaded`, each job is waited for, which makes a run repeatable."""
        self._post = post
        self._threaded = threaded
        self._workers = ThreadPoolExecutor(WORKERS, "background")
        self._doing = ""

    def submit(self, work: Callable[[], object]) -> Future[None]:
        """Starts a job that nobody is waiting for. What it raises is raised again in the station's queue."""
        job = self._workers.submit(self._do, work)
        if not self._threaded:
            wait([job])
        return job

    def run(self, doing: str, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Starts a job that the players asked for. `then` is given its result, in the station's queue.

        `work` must leave the store and the open game alone. Only one such job runs at a time, so that a
        second tap does not write a second file.
        """
        if self._doing:
            raise Refused(f"Still {self._doing}. Try again when that is done.")
        self._doing = doing

        def work_and_report() -> None:
            try:
                result = work()
            finally:
                self._doing = ""
            self._post(partial(then, result))

        self.submit(work_and_report)

    def _do(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Exception as error:
            self._post(partial(_raise, error))

    def close(self) -> None:
        """Lets the files that are being written reach their ends."""
        self._workers.shutdown()


def _raise(error: Exception) -> None:
    raise error
