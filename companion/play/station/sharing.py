"""Whether phones and a TV are being served, and the links that they join by."""

import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from companion.core.designs import Design
from companion.core.game import Game, Seat
from companion.core.rulings import Refused
from companion.play.station.live_settings import LiveSettings
from companion.play.station.open_game import OpenGame
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.links import SECRET_BYTES, Holder, LinkBook, Place
from companion.play.userdata.roster import Roster
from hw.network import Listening, parse_listening, shown_host

DOWNLOAD_S = 15 * 60


class Server(Protocol):
    """What `companion.web` provides. Nothing here imports that package."""

    @property
    def port(self) -> int: ...
    @property
    def phones(self) -> Mapping[str, int]:
        """By a link's secret, how many pages are connected with it."""

    def tick(self, now_s: float) -> None: ...
    def close(self) -> None: ...


class Seating(Protocol):
    """As much of a lobby as a phone uses."""

    game: Game[Any]
    roster: Roster

    @property
    def seats(self) -> tuple[Seat, ...]: ...
    def give(self, tag: int, design: Design) -> None: ...
    def follow_roster(self) -> None: ...


@dataclass(frozen=True)
class Download:
    """A file that was just saved, which its secret fetches for a while."""

    secret: str
    path: Path
    until_s: float


class Sharing:
    """Starts and stops the server. Until it is switched on, no port listens."""

    def __init__(self, folder: DataFolder, settings: LiveSettings, open_game: OpenGame) -> None:
        self._settings = settings
        self._open_game = open_game
        self.links = LinkBook(folder.links)
        self.open_server: Callable[[Listening], Server] | None = None
        self.on_game: Callable[[str, list[str]], None] = lambda table, seats: None
        """Is given the table's URL and each seat's, when a game opens."""
        self.address: Listening | None = None
        """Where to listen in this run, in place of what the settings say."""
        self.lobby: Seating | None = None
        self.last_game: int | None = None
        """The id of the game that was last open in this run."""
        self._server: Server | None = None
        self._host = ""
        self._announced: object = None
        self._downloads: list[Download] = []

    @property
    def is_on(self) -> bool:
        return self._server is not None

    def start(self) -> None:
        """Starts serving, if a flag or the settings ask for it. Raises Refused if the port cannot be had."""
        if self.address or self._settings.now.share:
            self._serve()

    def switch(self, on: bool) -> None:
        """The players' choice, which is remembered."""
        if on:
            self._serve()
        else:
            self.close()
        self._settings.change(share=on)

    def _serve(self) -> None:
        if self._server:
            return
        if self.open_server is None:
            raise Refused("This run cannot share. Start it with --share.")
        wanted = self.address or parse_listening(self._settings.now.share_at)
        try:
            # The same port as before keeps every link working.
            self._server = self.open_server(wanted._replace(port=wanted.port or self.links.last_port))
        except Refused:
            if wanted.port or not self.links.last_port:
                raise
            self._server = self.open_server(wanted)
        self._host = wanted.host
        self.links.note_port(self._server.port)

    @property
    def table_url(self) -> str:
        assert self._server
        return f"http://{shown_host(self._host)}:{self._server.port}/"

    def url(self, holder: Holder) -> str:
        return f"{self.table_url}s/{self.links.secret(holder)}"

    def holder_of(self, seat: Seat) -> Holder:
        """Whose link a seat of the open game has, or with no game open, a seat of the lobby."""
        if self._open_game.id is None:
            return Holder(place=Place.LOBBY, number=seat.tag)
        return Holder(place=Place.GAME, place_id=self._open_game.id, number=seat.tag)

    def phones(self, holder: Holder | None = None) -> int:
        """How many phones have joined with a holder's link, or with any."""
        joined = self._server.phones if self._server else {}
        return sum(count for key, count in joined.items() if holder in (None, self.links.holder(key)))

    def offer(self, path: Path) -> None:
        """Lets a phone fetch a file."""
        offered = Download(secrets.token_urlsafe(SECRET_BYTES), path, time.monotonic() + DOWNLOAD_S)
        self._downloads = [*self.downloads, offered]

    @property
    def downloads(self) -> list[Download]:
        """Those that have not run out, oldest first. Any thread may read this."""
        return [each for each in self._downloads if time.monotonic() < each.until_s]

    def download_url(self, download: Download) -> str:
        return f"{self.table_url}file/{download.secret}"

    def tick(self, now_s: float) -> None:
        if self._server is None:
            return
        referee = self._open_game.referee
        if referee is not self._announced:
            self._announced = referee
            if referee:
                self.last_game = self._open_game.id
                seats = [self.url(self.holder_of(seat)) for seat in referee.match.setup.seats]
                self.on_game(self.table_url, seats)
        self._server.tick(now_s)

    def close(self) -> None:
        if self._server:
            self._server.close()
        self._server = self._announced = None
