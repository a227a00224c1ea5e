"""The HTTP and WebSocket server, on a thread of its own. It never touches a game."""

import asyncio
import logging
import os
import threading
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from calibration.print import fonts
from companion.core.rulings import Refused
from companion.play.station.sharing import Sharing
from companion.web import guards
from companion.web.connection import Connection, Role
from companion.web.messages import MESSAGE, Message
from companion.web.pictures import Pictures
from hw.network import Listening

T = TypeVar("T")
STATIC = Path(__file__).with_name("static")
FONTS = (fonts.roboto(), fonts.roboto().with_name("Roboto-Bold.ttf"))
"""The panel's own."""
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
PING_S = 10.0
PROJECTOR_SIDES_PX = range(240, 1921)
LINK_ENDED = "This link has ended. Scan your code on the umpire again."
logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # Its complaints quote requests, which hold secrets.


class HttpServer:
    """Serves the pages, and keeps `connections` for the station's thread to read."""

    def __init__(
        self,
        address: Listening,
        sharing: Sharing,
        pictures: Pictures,
        on_message: Callable[[Connection, Message], None],
    ) -> None:
        """`on_message` is called on the server's thread. Raises Refused if the address cannot be had."""
        self._sharing = sharing
        self._pictures = pictures
        self._on_message = on_message
        self._files = {path.name: path for path in (*STATIC.iterdir(), *FONTS) if path.suffix in TYPES}
        self.connections: tuple[Connection, ...] = ()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="web", daemon=True)
        self._thread.start()
        self._runner = web.AppRunner(
            self._application(), access_log=None, shutdown_timeout=0.3, keepalive_timeout=20
        )
        try:
            self.port = self._wait_for(self._listen(address))
        except OSError as error:
            self.close()
            cause = os.strerror(error.errno) if error.errno else str(error)
            raise Refused(f"cannot share at {address.host}:{address.port}: {cause.lower()}") from None

    def _wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _application(self) -> web.Application:
        doorway = guards.Doorway()
        app = web.Application(middlewares=[doorway.admit], client_max_size=guards.MOST_MESSAGE_BYTES)
        app.on_response_prepare.append(doorway.add_headers)
        app.router.add_get("/", self._table_page)
        app.router.add_get("/projector", self._table_page)
        app.router.add_get("/s/{secret}", self._phone_page)
        app.router.add_get("/static/{name}", self._static)
        app.router.add_get("/picture/{name}", self._picture)
        app.router.add_get("/file/{secret}", self._download)
        app.router.add_get("/socket", self._table_socket)
        app.router.add_get("/projector/socket", self._projector_socket)
        app.router.add_get("/s/{secret}/socket", self._phone_socket)
        return app

    async def _listen(self, address: Listening) -> int:
        await self._runner.setup()
        await web.TCPSite(self._runner, address.host, address.port).start()
        return int(self._runner.addresses[0][1])

    def _file(self, name: str) -> web.StreamResponse:
        if name not in self._files:
            raise web.HTTPNotFound
        return web.FileResponse(self._files[name], headers={"Content-Type": TYPES[Path(name).suffix]})

    async def _table_page(self, _: web.Request) -> web.StreamResponse:
        return self._file("table.html")

    async def _phone_page(self, _: web.Request) -> web.StreamResponse:
        return self._file("phone.html")

    async def _static(self, request: web.Request) -> web.StreamResponse:
        return self._file(request.match_info["name"])

    async def _picture(self, request: web.Request) -> web.Response:
        encoded = await asyncio.to_thread(self._pictures.encoded, request.match_info["name"])
        if encoded is None:
            raise web.HTTPNotFound
        return web.Response(body=encoded[0], content_type=encoded[1], headers={"Cache-Control": "no-store"})

    async def _download(self, request: web.Request) -> web.StreamResponse:
        offered = {each.secret: each.path for each in self._sharing.downloads}
        path = offered.get(request.match_info["secret"])
        if path is None or not path.is_file():
            raise web.HTTPNotFound(text="That file is no longer on offer. Save it again on the umpire.")
        headers = {
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(path.name)}",
            "Content-Security-Policy": "sandbox",
        }
        return web.FileResponse(path, headers=headers)

    async def _table_socket(self, request: web.Request) -> web.StreamResponse:
        return await self._converse(request, Connection(Role.TABLE))

    async def _phone_socket(self, request: web.Request) -> web.StreamResponse:
        return await self._converse(request, Connection(Role.PHONE, request.match_info["secret"]))

    async def _projector_socket(self, request: web.Request) -> web.StreamResponse:
        sides = (request.query.get(side, "") for side in ("width", "height"))
        width, height = (int(side) if side.isdecimal() and len(side) < 6 else 0 for side in sides)
        connection = Connection(Role.PROJECTOR, size=(width, height))
        if width not in PROJECTOR_SIDES_PX or height not in PROJECTOR_SIDES_PX:
            connection.end("This window is too small for a projector. Make it fill the screen.")
        return await self._converse(request, connection)

    def _admit(self, new: Connection) -> None:
        """Adds a connection, or ends it with the reason why not."""
        live = [each for each in self.connections if not each.has_ended]
        alike = [each for each in live if (each.role, each.secret) == (new.role, new.secret)]
        if new.role is Role.PHONE and self._sharing.links.holder(new.secret) is None:
            new.end(LINK_ENDED)
        elif new.role is Role.PHONE and len(alike) >= guards.MOST_PAGES_A_LINK:
            # The oldest is most likely a phone's own, from before it slept.
            alike[0].end(f"A link can be open in {guards.MOST_PAGES_A_LINK} places. Reload to use it here.")
        elif new.role is Role.PROJECTOR and alike and not new.has_ended:
            alike[0].end("Another page has become the projector. Reload to take it back.")
        elif new.role is Role.TABLE and len(alike) >= guards.MOST_TABLE_PAGES:
            new.end(f"The table can be on {guards.MOST_TABLE_PAGES} screens at once.", may_retry=True)
        elif len(live) >= guards.MOST_CONNECTIONS:
            new.end(f"The umpire serves {guards.MOST_CONNECTIONS} pages at once.", may_retry=True)
        if not new.has_ended:
            self.connections = (*self.connections, new)

    async def _converse(self, request: web.Request, connection: Connection) -> web.StreamResponse:
        if not guards.is_from_own_page(request):
            raise web.HTTPForbidden(text="Only the umpire's own pages may connect.")
        # The limit here is the library's last resort. A message just past ours is told so.
        socket = web.WebSocketResponse(
            heartbeat=PING_S, timeout=1, max_msg_size=4 * guards.MOST_MESSAGE_BYTES, compress=False
        )
        await socket.prepare(request)
        self._admit(connection)
        delivering = asyncio.create_task(connection.deliver(socket))
        allowance = guards.Allowance(guards.MESSAGES_A_SECOND, guards.MESSAGE_BURST)
        try:
            async for frame in socket:
                if frame.type in (WSMsgType.TEXT, WSMsgType.BINARY) and not connection.has_ended:
                    self._receive(connection, frame.data, allowance)
        finally:
            self.connections = tuple(each for each in self.connections if each is not connection)
            await asyncio.wait([delivering], timeout=1 if connection.has_ended else 0)
            delivering.cancel()
        return socket

    def _receive(self, connection: Connection, data: str | bytes, allowance: guards.Allowance) -> None:
        if connection.role is not Role.PHONE:
            connection.end("This page can only watch.")
        elif len(data) > guards.MOST_MESSAGE_BYTES:
            connection.end(f"A message may have {guards.MOST_MESSAGE_BYTES:,} characters.", may_retry=True)
        elif not allowance.take():
            connection.end(f"The limit is {guards.MESSAGES_A_SECOND} messages a second.", may_retry=True)
        else:
            try:
                self._on_message(connection, MESSAGE.validate_json(data))
            except ValidationError as error:
                fault = error.errors()[0]
                field = str(fault["loc"][1])[:40] if len(fault["loc"]) > 1 else "it"
                connection.end(f"That message was refused, for {field}: {fault['msg'][:80]}.", may_retry=True)

    def close(self) -> None:
        for connection in self.connections:
            connection.end("The umpire has stopped sharing.", may_retry=True)
        self._wait_for(self._runner.cleanup())
        self._wait_for(self._loop.shutdown_default_executor())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
