"""Lining up the simulated table's projector, and checking what its light does."""

import math
from collections import Counter

import cv2
import numpy as np

from companion.play.projector.marks import Mark, circle
from companion.play.tracking.camera_thread import FPS
from vision.sim.projector import Beam

SIZE = (1280, 720)
MOVED_MM = 1.5


def line_up(station, frames, size=SIZE):
    """Connects a projector, and returns how many seconds of frames it took to line up or give up."""
    projector = station.projector
    projector.connect(size)
    for count in range(60 * FPS):
        frames()
        if projector.canvas or "could not" in projector.trouble:
            return count / FPS
    raise AssertionError("it neither lined up nor gave up")


def worst_miss_mm(station):
    """Draws spots all over the play area, and finds how far from its place the simulated beam lays each."""
    (left, near), (right, far) = (extreme(station.tracking.area, axis=0) for extreme in (np.min, np.max))
    spots = [
        (x, y) for x in np.linspace(left + 30, right - 30, 7) for y in np.linspace(near + 30, far - 30, 5)
    ]
    marks = [Mark(circle(spot, 8), "#ffffff", 0, 1, closed=True) for spot in spots]
    beam = Beam(station.projector.canvas.picture((), marks, ()))
    round_it = np.dstack(np.meshgrid(*[np.arange(-18, 18.1, 0.25)] * 2)).astype(np.float32)
    misses = []
    for spot in spots:
        light = beam.on_table(round_it + np.float32(spot))
        moments = cv2.moments((light > light.max() / 2).astype(np.uint8))
        misses.append(math.hypot(*(moments[each] / moments["m00"] / 4 - 18 for each in ("m10", "m01"))))
    return max(misses)


class TableWatch:
    """Compares each reading with where the simulated pieces truly are."""

    def __init__(self, station):
        self._station = station
        self._table = station.tracking.hands.table
        self._scene = None
        self._frames_alone = 0
        self._picture = None
        self.counts = Counter(frames=0, lost=0, false_moves=0, pictures=0)

    def note(self):
        table, reading = self._table, self._station.tracking.reading
        scene = (dict(table.poses), table.dice, table.has_hand)
        self._frames_alone = self._frames_alone + 1 if scene == self._scene and not table.has_hand else 0
        self._scene = scene
        self.counts["pictures"] += self._station.projector.picture is not self._picture
        self._picture = self._station.projector.picture
        if reading is None or not self._station.referee:
            return
        self.counts["frames"] += 1
        seen = {piece.id for piece in reading.pieces if piece.visible}
        if reading.settled and self._frames_alone > 2:
            self.counts["lost"] += sum(tag in table.kit.pieces and tag not in seen for tag in table.poses)
        for move in reading.moves:
            truth = table.poses.get(move.id)
            self.counts["false_moves"] += truth is None or math.dist(truth[:2], move.end[:2]) > MOVED_MM
