"""A station that shares on loopback, and the phones that talk to it."""

import json
import time
from contextlib import ExitStack, suppress
from itertools import count
from random import Random

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from calibration.print.standard_kit import COLOURS
from companion import web
from companion.demo.simulate import random_setup
from companion.games import GAMES
from companion.play.station import Station
from companion.play.tracking.camera_thread import FPS
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.links import Holder, Place
from hw.network import Listening

PATIENCE_S = 20


def setup_of(key, seed=1, players=2, **changes):
    setup = random_setup(GAMES[key], Random(seed), players)
    seats = tuple(
        seat.model_copy(update={"computer": False, "counter": name, "colour": colour})
        for seat, (name, colour) in zip(setup.seats, COLOURS.items(), strict=False)
    )
    return setup.model_copy(update={"seats": seats, **changes})


class Room:
    """The test's own thread runs the station, a frame at a time, while it waits for anything."""

    def __init__(self, data, source="none", station=None):
        self.station = station or Station(DataFolder(data), source, Random(0), threaded=False)
        web.attach(self.station)
        self.sharing = self.station.sharing
        self.sharing.address = Listening("127.0.0.1", 0)
        self.sharing.start()
        self.now_s = 1.0
        self.sockets = ExitStack()

    @property
    def match(self):
        return self.station.referee.match

    def frames(self, count=1):
        for _ in range(count):
            if camera := self.station.tracking.camera_thread:
                camera.step()
            self.now_s += 1 / FPS
            self.station.pump(self.now_s)
            assert not self.station.queue.failure

    def until(self, done, what="it"):
        give_up_s = time.monotonic() + PATIENCE_S
        while True:
            self.frames()
            if result := done():
                return result
            assert time.monotonic() < give_up_s, f"gave up waiting for {what}"
            time.sleep(0.001)

    def seat_url(self, seat):
        return self.sharing.url(self.sharing.holder_of(self.match.setup.seats[seat]))

    def operator_url(self, name):
        open_league = self.station.open_league
        serial = open_league.league.operator(name).serial
        return self.sharing.url(Holder(place=Place.LEAGUE, place_id=open_league.id, number=serial))

    def join(self, url, **more):
        client = Client(self, url, **more)
        self.until(lambda: client.read(), "a first message")
        return client

    def close(self):
        self.sockets.close()
        self.station.close()


def socket_to(url, path="socket", **more):
    origin = "/".join(url.split("/")[:3])
    address = f"ws{url.removeprefix('http').rstrip('/')}/{path}"
    return connect(
        address, **{"origin": origin, "proxy": None, "close_timeout": 0.2, "max_queue": None, **more}
    )


def _controls(page):
    return [each for block in page["blocks"] for each in block.get("buttons", [block]) if "control" in each]


class Client:
    """A page with no browser. It keeps the latest of each part, and a record of every byte."""

    numbers = count()

    def __init__(self, room, url, **more):
        self.room = room
        self.socket = room.sockets.enter_context(socket_to(url, **more))
        self.parts = {}
        self.record = []

    def read(self):
        with suppress(TimeoutError, ConnectionClosed):
            while True:
                self.record.append(self.socket.recv(0))
                self.parts |= json.loads(self.record[-1])
        return self.parts

    def wait(self, done):
        return self.room.until(lambda: done(self.read()))

    def post(self, **message):
        message = {"id": str(next(self.numbers)), **message}
        self.socket.send(json.dumps(message))
        return message

    def send(self, **message):
        """Sends a message, waits until it has been dealt with, and returns any refusal."""
        self.parts.pop("notice", None)
        self.parts.pop("taken", None)
        sent = self.post(**message)
        self.wait(lambda parts: parts.get("taken") == sent["id"] or "ended" in parts)
        return self.parts.get("notice", {}).get("text")

    def in_game(self, kind, **more):
        self.wait(lambda parts: parts.get("version") == self.room.station.presenter.version)
        return {"kind": kind, "game": self.parts["game"]["id"], "version": self.parts["version"], **more}

    def choose(self, choice, **more):
        return self.send(**self.in_game("choose", choice=choice, **more))

    def use(self, label, value=""):
        """Uses the button, dial or entry of the page that has this label."""

        def labelled(parts):
            return [each for each in _controls(parts["page"]) if each.get("label", each.get("kind")) == label]

        self.room.frames(5)
        control = self.wait(labelled)[0]["control"]
        return self.send(kind="page", version=self.parts["page"]["version"], control=control, value=value)

    def tap_at_random(self, luck, taps):
        """Returns how many were taken. A fault in the program fails the room's next frame."""
        taken = 0
        for _ in range(taps):
            page = self.read()["page"]
            chosen = luck.choice([*_controls(page), {"control": "back"}])
            control = "back" if luck.random() < 0.12 else chosen["control"]
            typed = ["", "7", "1234", "<b>Zoë</b>", "-1", "9" * 40, "if turn 1 then turn"]
            value = str(luck.randrange(len(chosen["labels"]))) if "labels" in chosen else luck.choice(typed)
            taken += self.send(kind="page", version=page["version"], control=control, value=value) is None
            assert "ended" not in self.parts
        return taken
