"""Who may talk to the server, and how much."""

import socket
import time
from contextlib import suppress
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler

MOST_MESSAGE_BYTES = 16_384
MOST_CONNECTIONS, MOST_TABLE_PAGES, MOST_PAGES_A_LINK = 40, 8, 3
MESSAGES_A_SECOND, MESSAGE_BURST = 40, 120
REQUESTS_A_SECOND, REQUEST_BURST = 50, 400
MOST_ADDRESSES = 256


class Allowance:
    """Allows a burst, and then so many a second."""

    def __init__(self, each_second: float, burst: float) -> None:
        self._each_second = each_second
        self._burst = self._left = burst
        self._counted_s = time.monotonic()

    def take(self) -> bool:
        now_s = time.monotonic()
        self._left = min(self._left + (now_s - self._counted_s) * self._each_second, self._burst)
        self._counted_s = now_s
        if self._left < 1:
            return False
        self._left -= 1
        return True


def is_own_name(host: str) -> bool:
    """Whether a Host header names this computer. Any other site's name could be pointed here."""
    name = (host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]).lower()
    with suppress(ValueError):
        return bool(ip_address(name))
    own = socket.gethostname().lower().partition(".")[0]
    return name in ("localhost", own, f"{own}.local")


def is_from_own_page(request: web.Request) -> bool:
    return request.headers.get("Origin", "").lower() == f"http://{request.host.lower()}"


class Doorway:
    """The checks that every request passes, and the headers that every answer carries."""

    def __init__(self) -> None:
        self._allowances: dict[str, Allowance] = {}

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        remote = request.remote or ""
        if not remote or ip_address(remote).is_global:
            raise web.HTTPForbidden(text="The umpire answers only its home network.")
        if not is_own_name(request.headers.get("Host", "")):
            raise web.HTTPForbidden(text="Use the address that the umpire shows.")
        if "Origin" in request.headers and not is_from_own_page(request):
            raise web.HTTPForbidden(text="Only the umpire's own pages may ask this.")
        if len(self._allowances) > MOST_ADDRESSES:
            self._allowances.clear()
        if not self._allowances.setdefault(remote, Allowance(REQUESTS_A_SECOND, REQUEST_BURST)).take():
            raise web.HTTPTooManyRequests(text=f"The limit is {REQUESTS_A_SECOND} requests a second.")
        return await handler(request)

    @staticmethod
    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        # Older Safari does not take 'self' to include a WebSocket.
        sockets = f"ws://{request.host}" if is_own_name(request.host) else ""
        headers = {
            "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; "
            f"connect-src 'self' {sockets}; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-cache",
        }
        for name, value in headers.items():
            response.headers.setdefault(name, value)
