"""Measures sharing on loopback: `python -m tests.measure_sharing [GAME...]`.

The real app runs in a process of its own, on the simulated table, with a full table of people.
Each has a phone, and one TV watches. These are plain WebSocket clients that fetch the table's picture.
A tap is timed from its sending until every client has the scene that follows it.
The same game is then played as far with sharing off, and the two processes' memory is compared.
"""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from pathlib import Path
from random import Random

import aiohttp
import psutil

from companion.games import GAMES
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from tests.companion.web.rooms import setup_of

TAPS, TAP_EVERY_S = 150, 0.25
APP = """
import sys, time
from companion.cli.main import main
from companion.play.station import Station

def pump(station, *more, real=Station.pump, due=[time.monotonic() + 3]):
    # With no phones, it gives itself the taps that they would.
    if station.referee and not station.sharing.is_on and time.monotonic() > due[0]:
        due[0] = time.monotonic() + float(sys.argv[1])
        station.referee.press("next")
    real(station, *more)

Station.pump = pump
main(["play", "--camera", "sim", "--size", "800x480", *sys.argv[2:]])
"""


@contextmanager
def app(key, *flags):
    with tempfile.TemporaryDirectory() as data:
        with closing(Station(DataFolder(Path(data)), "sim", Random(0), threaded=False)) as station:
            station.settings.change(hands_free=False, dice="tapped", voice="off", effects=False)
            setup = setup_of(key, players=GAMES[key].players[-1])
            counters = station.tracking.kit.counters(GAMES[key].piece_role)
            seats = [
                seat.model_copy(update={"tag": own.id})
                for seat, own in zip(setup.seats, counters, strict=False)
            ]
            station.start(setup.model_copy(update={"seats": tuple(seats)}))
        environment = os.environ | {"UMPIRE_DATA": data, "SDL_VIDEODRIVER": "offscreen"}
        command = [sys.executable, "-c", APP, str(TAP_EVERY_S), *flags]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            try:
                yield process
            finally:
                process.kill()


class Page:
    def __init__(self, session, socket, news):
        self.socket = socket
        self.parts = {}
        self._tasks = [asyncio.create_task(self._listen(session, news))]

    async def _listen(self, session, news):
        async for message in self.socket:
            parts = message.json()
            self.parts |= parts
            if picture := parts.get("picture"):
                self._tasks.append(asyncio.create_task(self._fetch(session, picture["url"])))
            async with news:
                news.notify_all()

    @staticmethod
    async def _fetch(session, path):
        with suppress(aiohttp.ClientError):
            async with session.get(path) as answer:
                await answer.read()


async def time_taps(links):
    """Whoever is asked takes their main button. Returns the time of each tap that moved the game on."""
    origin = links["table"].rstrip("/")
    news = asyncio.Condition()
    times_ms = []
    async with AsyncExitStack() as stack:
        session = await stack.enter_async_context(aiohttp.ClientSession(origin))
        paths = [
            f"{url.removeprefix(origin).rstrip('/')}/socket" for url in (*links["seats"], links["table"])
        ]
        pages = [Page(session, await session.ws_connect(path, origin=origin), news) for path in paths]
        await asyncio.sleep(3)
        for number in range(TAPS):
            await asyncio.sleep(TAP_EVERY_S)
            phone = next((page for page in pages if page.parts["prompt"]["choices"]), None)
            if phone is None:
                continue
            parts = phone.parts
            tap = {"id": str(number), "game": parts["game"]["id"], "version": parts["version"]}
            started = time.perf_counter()
            await phone.socket.send_json(
                {"kind": "choose", "choice": parts["prompt"]["choices"][0]["id"], **tap}
            )
            async with news:
                await news.wait_for(
                    lambda parts=parts, tap=tap: (
                        parts.get("taken") == tap["id"]
                        and all(page.parts["version"] >= parts["version"] for page in pages)
                    )
                )
            if parts["version"] > tap["version"]:
                times_ms.append(1000 * (time.perf_counter() - started))
    return times_ms


def resident_mb(process):
    return psutil.Process(process.pid).memory_info().rss / 1e6


def measure(key):
    started = time.monotonic()
    with app(key, "--share", "127.0.0.1:0") as process:
        links = json.loads(process.stdout.readline())
        times_ms = asyncio.run(time_taps(links))
        shared_mb = resident_mb(process)
    lasted_s = time.monotonic() - started
    with app(key) as process:
        time.sleep(lasted_s)
        alone_mb = resident_mb(process)
    print(
        f"{key}: {len(links['seats'])} phones, {len(times_ms)} taps, "
        f"median {statistics.median(times_ms):.0f} ms, "
        f"95th percentile {statistics.quantiles(times_ms, n=20)[-1]:.0f} ms; "
        f"{shared_mb:.0f} MB against {alone_mb:.0f} MB",
        flush=True,
    )


if __name__ == "__main__":
    for key in sys.argv[1:] or ["bots", "rubber", "buildfight"]:
        measure(key)
