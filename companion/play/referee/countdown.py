"""The short wait before something is accepted with no press."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

STEPS = 20
"""The share that is left goes down in this many steps, so the screen is redrawn no more often."""


@dataclass(frozen=True)
class Pending:
    """What a question would do by itself, if the table stayed as it is."""

    key: Hashable
    """Stays the same for as long as the table does."""
    act: Callable[[], None]
    patience: float = 1.0
    """The wait, as a multiple of the one in the settings."""


class Countdown:
    """Times one pending act. It starts again after any interruption."""

    def __init__(self) -> None:
        self.left: float | None = None
        """The share of the wait that is left, while it runs."""
        self._running: tuple[Hashable, float] | None = None
        self._stopped: Hashable = None

    def is_due(self, pending: Pending | None, now_s: float, wait_s: float) -> bool:
        if pending is None or pending.key == self._stopped:
            self.left = self._running = None
            return False
        if self._running is None or self._running[0] != pending.key:
            self._running = pending.key, now_s
            self._stopped = None
        left = 1 - (now_s - self._running[1]) / (wait_s * pending.patience)
        self.left = max(round(left * STEPS), 0) / STEPS
        return left <= 0

    def stop(self) -> None:
        """Holds off until the table changes."""
        self._stopped = self._running[0] if self._running else self._stopped
        self.left = self._running = None
