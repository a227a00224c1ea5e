"""Slow work on files, kept off the screen's thread: the watchdog restarts a screen that stands still."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from companion.core.rulings import Refused

T = TypeVar("T")


class BackgroundWork:
    def __init__(self, post: Callable[[Callable[[], None]], None], threaded: bool) -> None:
        """Unless `threaded`, each errand is waited for, which makes a run repeatable."""
        self._post, self._threaded = post, threaded
        self._worker = ThreadPoolExecutor(1, "errands")
        self._doing = ""

    def run(self, doing: str, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """`work` must leave the store and the open game alone. `then` waits its turn in the queue.

        One runs at a time, so that a second tap does not write a second file.
        """
        if self._doing:
            raise Refused(f"Still {self._doing}. Try again when that is done.")
        self._doing = doing
        job = self._worker.submit(self._do, work, then)
        if not self._threaded:
            job.result()

    def _do(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        try:
            ending = partial(then, work())
        except Exception as error:
            ending = partial(_fail, error)
        self._doing = ""
        self._post(ending)

    def close(self) -> None:
        """Lets a file that is being written reach its end."""
        self._worker.shutdown()


def _fail(error: Exception) -> None:
    raise error
