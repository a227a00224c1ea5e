"""Accuracy and speed beside OpenCV's stock detector, on rendered tables with known truth."""

import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import dist
from time import perf_counter
from typing import TypeVar

import cv2
import numpy as np

from vision.arrays import Grey
from vision.sim.render import LIGHTS, Light
from vision.sim.room import QUIET_ROOM, REAL_ROOM, Room
from vision.sim.scenes import FIRST_PIECE, bench_kit, moved_by_hand, scatter
from vision.sim.table import MODULE_3, SimTable, overhead
from vision.table.kit import Kit
from vision.table.measure import Gauge
from vision.table.optics import Lens, Viewpoint, square_pose, turn_deg
from vision.table.reading import XYHeading
from vision.tags.codes import dictionary
from vision.tags.reader import TagReader
from vision.tracking.tracker import Tracker

T = TypeVar("T")
Poses = list[tuple[int, XYHeading]]
FPS = 15
TROUBLES = {
    "Shake": Room(shake_px=REAL_ROOM.shake_px),
    "Light bands": Room(bands=REAL_ROOM.bands),
    "Compression": Room(jpeg_quality=REAL_ROOM.jpeg_quality),
    "An onlooker": Room(onlooker=True),
}


@dataclass(frozen=True)
class Row:
    measure: str
    umpire: float
    stock: float | None = None


class Stock:
    """`ArucoDetector` with subpixel corners. It is lent the true camera and every tag's height."""

    def __init__(self, kit: Kit) -> None:
        settings = cv2.aruco.DetectorParameters()
        settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        self.detect = cv2.aruco.ArucoDetector(dictionary(kit.dictionary), settings).detectMarkers
        self._kit = kit

    def poses(self, grey: Grey, view: Viewpoint) -> Poses:
        corners, ids, _ = self.detect(grey)
        found = []
        for quad, tag in zip(corners, [] if ids is None else [int(tag) for tag in ids.ravel()], strict=True):
            if tag in self._kit.pieces:
                centre, heading, _ = square_pose(view.to_table(quad.reshape(4, 2), self._kit.tags[tag][1]))
                found.append((tag, (float(centre[0]), float(centre[1]), float(heading))))
        return found


class Score:
    def __init__(self) -> None:
        self.present = self.ghosts = 0
        self.errors: list[tuple[float, float]] = []
        self.ms: list[float] = []

    def add(self, found: Poses, truth: dict[int, XYHeading], ms: float) -> None:
        true = [
            (pose, truth[tag]) for tag, pose in found if tag in truth and dist(pose[:2], truth[tag][:2]) < 10
        ]
        self.present += len(truth)
        self.ghosts += len(found) - len(true)
        self.errors += [(dist(a[:2], b[:2]), abs(turn_deg(a[2], b[2]))) for a, b in true]
        self.ms.append(ms)

    def figures(self) -> dict[str, float]:
        mm, degrees = np.quantile(self.errors, 0.95, axis=0)
        return {
            "Pieces found, %": 100 * len(self.errors) / self.present,
            "Ghosts": self.ghosts,
            "Position error, 95th percentile, mm": mm,
            "Heading error, 95th percentile, degrees": degrees,
            "A fresh photo, ms": float(np.mean(self.ms)),
        }


def _timed(work: Callable[..., T], *arguments: object, tries: int = 1) -> tuple[T, float]:
    times = []
    for _ in range(tries):
        start = perf_counter()
        result = work(*arguments)
        times.append(perf_counter() - start)
    return result, 1000 * min(times)


def _score(table: SimTable, ours: Score, theirs: Score) -> None:
    grey, stock = table.read(), Stock(table.kit)
    truth = {tag: pose for tag, pose in table.poses.items() if tag in table.kit.pieces}
    reading, ms = _timed(Gauge(table.kit, table.rig).measure, grey, tries=3)
    ours.add([(piece.id, piece.pose) for piece in reading.pieces], truth, ms)
    theirs.add(stock.poses(grey, table.view), truth, _timed(stock.detect, grey, tries=3)[1])


def photos(each: int, room: Room, prefix: str = "") -> Iterator[Row]:
    """Four kinds of light, a table with tags hidden, and a knocked camera."""
    ours, theirs = Score(), Score()
    for seed, kind in enumerate([*LIGHTS, "hidden", "knocked"] * each):
        table = SimTable(bench_kit(), light=LIGHTS.get(kind, Light()), seed=seed, room=room)
        scatter(table, seed)
        if kind == "hidden":
            table.remove(seed % 4)
            table.remove(FIRST_PIECE)
        if kind == "knocked":
            table.knock(overhead(at_mm=(541, 281, 1018), tilt_deg=(-0.4, -0.2, 1.7)))
        _score(table, ours, theirs)
    for (name, figure), stock in zip(ours.figures().items(), theirs.figures().values(), strict=True):
        yield Row(_named(prefix, name), figure, stock)


def _named(prefix: str, name: str) -> str:
    return f"{prefix}: {name[0].lower()}{name[1:]}" if prefix else name


def clip(room: Room, prefix: str = "") -> Iterator[Row]:
    """Four seconds in which a hand moves one piece. It has gone by frame 34."""
    table = SimTable(bench_kit(), room=room)
    scatter(table, 0)
    tracker, stock = Tracker(table.kit, table.rig, FPS), Stock(table.kit)
    x_mm, y_mm, heading = table.poses[FIRST_PIECE]

    def frames() -> Iterator[Grey]:
        yield from (table.read() for _ in range(18))
        yield from moved_by_hand(table, FIRST_PIECE, (x_mm + 18, y_mm + 12, heading + 40), 17)
        yield from (table.read() for _ in range(25))

    runs = [(*_timed(tracker.update, grey), _timed(stock.detect, grey)[1]) for grey in frames()]
    reported = [index for index, (reading, _, _) in enumerate(runs) for _ in reading.moves]
    # The hand is outside the play area in its first frame and its last.
    truth = {index: not 19 <= index <= 32 for index in (*range(3, 18), *range(19, 33), *range(37, 60))}
    wrong = sum(runs[index][0].settled != settled for index, settled in truth.items())
    yield Row(_named(prefix, "A frame of a clip, ms"), *np.mean([run[1:] for run in runs], axis=0).tolist())
    yield Row(_named(prefix, "Moves reported for one made"), len(reported))
    yield Row(_named(prefix, "Frames from the hand leaving to the report"), max(reported, default=60) - 34)
    yield Row(_named(prefix, "Frames with `settled` wrong"), wrong)


def real_room() -> Iterator[Row]:
    """Photos and the clip with every trouble at once, then the clip with each alone."""
    yield from photos(3, REAL_ROOM, "Real room")
    yield from clip(REAL_ROOM, "Real room")
    for name, room in TROUBLES.items():
        yield from clip(room, name)


def large() -> Iterator[Row]:
    """Four times the pixels and area, with 100 tags."""
    lens = MODULE_3.model_dump() | {
        "width": 4608,
        "height": 2592,
        "fx": 3540,
        "fy": 3540,
        "cx": 2292,
        "cy": 1310,
    }
    view = overhead(Lens.model_validate(lens), (1080, 570, 2060))
    table = SimTable(bench_kit(96, (2200, 1200)), view, room=QUIET_ROOM)
    scatter(table, 0)
    ours, theirs = Score(), Score()
    _score(table, ours, theirs)
    for name in ("Pieces found, %", "Position error, 95th percentile, mm", "A fresh photo, ms"):
        yield Row(_named("4608x2592, 100 tags", name), ours.figures()[name], theirs.figures()[name])


def still(minutes: float) -> Iterator[Row]:
    """A dim, noisy table in the real room, that nobody touches."""
    table = SimTable(bench_kit(), light=LIGHTS["dim"])
    scatter(table, 0)
    tracker, frames = Tracker(table.kit, table.rig, FPS), round(minutes * 60 * FPS)
    tracker.update(table.read())
    tracemalloc.start()
    moves = held = 0
    for index in range(frames):
        moves += len(tracker.update(table.read()).moves)
        if index == frames // 4:
            held = tracemalloc.get_traced_memory()[0]
    grown = tracemalloc.get_traced_memory()[0] - held
    tracemalloc.stop()
    yield Row(f"False moves in {minutes:g} still minutes", moves)
    yield Row("Memory growth over the last three quarters, kB", grown / 1000)


def dictionaries() -> Iterator[Row]:
    """The candidates for the kit, on small tags in poor conditions."""
    lights = [LIGHTS["dim"], LIGHTS["harsh"], LIGHTS["soft"], replace(LIGHTS["dim"], blur_px=1.7)]
    for name in ("DICT_4X4_250", "DICT_5X5_250", "DICT_ARUCO_MIP_36H12"):
        found = wrong = present = 0
        for seed, light in enumerate(lights * 2):
            table = SimTable(
                bench_kit(60, dictionary=name, size_mm=13), light=light, seed=seed, room=QUIET_ROOM
            )
            scatter(table, seed)
            sightings = TagReader(name).find(table.read())
            right = {
                s.id
                for s in sightings
                if s.id in table.poses and dist(table.view.to_table(s.centre_px), table.poses[s.id][:2]) < 10
            }
            found, wrong, present = (
                found + len(right),
                wrong + len(sightings) - len(right),
                present + len(table.poses),
            )
        yield Row(f"{name}: 13 mm tags found, %", 100 * found / present)
        yield Row(f"{name}: misread or ghosts", wrong)
