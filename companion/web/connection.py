"""One open page. The station's thread writes to it, and never waits for it."""

import asyncio
import threading
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from aiohttp import web

BEAT_S = 4.0
"""A page hears something this often, so that it can tell a dead connection from a quiet game."""
Parts = dict[str, Any]
"""Some of what a page shows, as JSON data. Each part takes the place of the last of its name."""


class Role(Enum):
    PHONE = auto()
    TABLE = auto()
    PROJECTOR = auto()


class Connection:
    """Holds only the latest of each part that is unsent, so a slow page skips ahead and costs no memory."""

    def __init__(self, role: Role, secret: str = "", size: tuple[int, int] | None = None) -> None:
        self.role = role
        self.secret = secret
        self.size = size
        self.has_ended = False
        self._loop = asyncio.get_running_loop()
        self._wake = asyncio.Event()
        self._lock = threading.Lock()
        self._unsent: Parts = {}

    def send(self, parts: Parts) -> None:
        """Any thread may call this."""
        if parts and not self.has_ended:
            with self._lock:
                self._unsent.update(parts)
            with suppress(RuntimeError):  # The server has just stopped.
                self._loop.call_soon_threadsafe(self._wake.set)

    def end(self, why: str, may_retry: bool = False) -> None:
        """Tells the page why, and closes it. Whatever was still unsent is dropped."""
        if not self.has_ended:
            with self._lock:
                self._unsent.clear()
            self.send({"ended": {"why": why, "retry": may_retry}})
            self.has_ended = True

    async def deliver(self, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while not socket.closed:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._wake.wait(), BEAT_S)
                self._wake.clear()
                with self._lock:
                    parts, self._unsent = self._unsent, {}
                await socket.send_json(parts)
                if "ended" in parts:
                    await socket.close()
