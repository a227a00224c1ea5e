"""`umpire bench`."""

import os
import sys
import timeit
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.output import Json, emit
from companion.play.userdata.folder import DataFolder

if TYPE_CHECKING:
    from vision.bench import Row


def bench(
    still_minutes: Annotated[float, typer.Option(min=0.1, help="Simulated time to watch a still table.")] = 1,
    dictionaries: Annotated[
        bool, typer.Option("--dictionaries", help="Compare tag dictionaries instead.")
    ] = False,
    app: Annotated[bool, typer.Option("--app", help="Time the whole app instead.")] = False,
    rules: Annotated[bool, typer.Option("--rules", help="Time the games' heaviest work instead.")] = False,
    hours: Annotated[
        float, typer.Option(min=0, help="With --app, the simulated time to watch its memory.")
    ] = 0.1,
    as_json: Json = False,
) -> None:
    """Accuracy and speed beside OpenCV's stock detector, on one core and rendered pictures."""
    from itertools import chain

    import cv2

    from vision import bench
    from vision.sim.room import QUIET_ROOM

    if app or rules:
        for row in _app_rows(hours) if app else _rules_rows():
            emit(
                as_json,
                {"measure": row.measure, "umpire": float(row.umpire), "stock": None},
                f"{row.measure:<62}{row.umpire:9.4g}",
            )
        return
    cv2.setNumThreads(1)
    parts = [
        bench.photos(3, QUIET_ROOM),
        bench.clip(QUIET_ROOM),
        bench.real_room(),
        bench.large(),
        bench.still(still_minutes),
    ]
    if not as_json:
        print(f"{'On rendered pictures, one core':<62}{'Umpire':>9}{'Stock':>9}")
    for row in bench.dictionaries() if dictionaries else chain(*parts):
        stock = "" if row.stock is None else f"{row.stock:9.4g}"
        faster = (
            f"  {row.stock / row.umpire:.1f} times faster"
            if row.stock and row.measure.endswith(" ms")
            else ""
        )
        data = {"measure": row.measure, "umpire": float(row.umpire), "stock": row.stock and float(row.stock)}
        emit(as_json, data, f"{row.measure:<62}{row.umpire:9.4g}{stock}{faster}")


def _app_rows(hours: float) -> Iterator["Row"]:
    from companion.ui import display

    if sys.platform == "linux":  # Drawing off screen needs EGL, which macOS and Windows lack.
        os.environ["SDL_VIDEODRIVER"] = "offscreen"
    display.prepare(None)
    from companion.demo.bench import app_bench

    return app_bench(hours, DataFolder.of_user().nearest)


def _rules_rows() -> Iterator["Row"]:
    from companion.games import GAMES
    from vision.bench import Row

    for name, work in (pair for game in GAMES.values() for pair in game.benchmarks.items()):
        yield Row(
            f"{name}, slowest of 20, ms",
            1000 * max(timeit.repeat(work, "import gc; gc.enable()", repeat=20, number=1)),
        )
