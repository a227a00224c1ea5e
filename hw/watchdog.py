"""Telling systemd that the app is alive. Outside a service this does nothing."""

import math
import os
import socket
import sys
from contextlib import suppress


class Watchdog:
    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        allowed_us = os.environ.get("WATCHDOG_USEC", "")
        self._every_s = int(allowed_us) / 4e6 if allowed_us.isdecimal() else math.inf
        self._fed_s: float | None = None

    def feed(self, now_s: float) -> None:
        """Call it from the loop whose stalling should restart the app. The first call means ready."""
        if self._fed_s is None or now_s - self._fed_s >= self._every_s:
            self._send("READY=1" if self._fed_s is None else "WATCHDOG=1")
            self._fed_s = now_s

    def _send(self, message: str) -> None:
        if sys.platform == "linux" and self._address:
            address = "\0" + self._address[1:] if self._address.startswith("@") else self._address
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.sendto(message.encode(), socket.MSG_DONTWAIT, address)
