"""The pictures that have arrived from a stream, and have yet to be worked on."""

from collections import deque
from collections.abc import Callable
from threading import Condition
from time import monotonic
from typing import Generic, TypeVar

T = TypeVar("T")
MOST_WAITING = 240


class Backlog(Generic[T]):
    """A queue between two threads, which does not let a live stream get more than `patience_s` ahead.

    When a picture arrives and the oldest has waited that long, all that wait are dropped. So with no patience
    it holds only the newest, and once a stream has ended nothing more is lost. A stream that fills it
    within that time is a recording, since no camera is so fast: it is made to wait, and loses nothing.
    """

    def __init__(self, patience_s: float, clock: Callable[[], float] = monotonic) -> None:
        self._patience_s = patience_s
        self._clock = clock
        self._waiting: deque[tuple[int, float, T]] = deque()
        self._changed = Condition()
        self._live = True
        self._ended = False
        self._fault: Exception | None = None
        self.arrived = 0

    def put(self, picture: T) -> None:
        with self._changed:
            now_s = self._clock()
            if self._live and self._waiting and now_s - self._waiting[0][1] >= self._patience_s:
                self._waiting.clear()
            self._live &= len(self._waiting) < MOST_WAITING
            self._changed.wait_for(lambda: len(self._waiting) < MOST_WAITING or self._ended)
            self._waiting.append((self.arrived, now_s, picture))
            self.arrived += 1
            self._changed.notify_all()

    def end(self, fault: Exception | None = None) -> None:
        with self._changed:
            if not self._ended:
                self._ended = True
                self._fault = fault
            self._changed.notify_all()

    def take(self, wait_s: float) -> tuple[int, T] | None:
        """The next picture, after its number in the stream. After the last comes the fault, or else None."""
        with self._changed:
            if not self._changed.wait_for(lambda: self._waiting or self._ended, wait_s):
                raise TimeoutError
            if self._waiting:
                number, _, picture = self._waiting.popleft()
                self._changed.notify_all()
                return number, picture
            if self._fault:
                raise self._fault
            return None
