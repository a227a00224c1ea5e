"""Seeded tables seen with no picture: each tag is projected straight to the corners that would be found."""

import math

import cv2
import numpy as np

from calibration.print.standard_kit import standard_kit
from calibration.table import fit_table
from vision.sim.table import overhead
from vision.table.kit import Kit, Piece
from vision.table.measure import Gauge
from vision.tags.codes import black_cells
from vision.tags.reader import Sighting

KIT = Kit(
    dictionary=standard_kit().dictionary,
    anchor=standard_kit().anchor,
    piece=[Piece(id=20 + n, size_mm=20, height_mm=(1, 1, 35)[n % 3]) for n in range(15)],
)
SPOTS = dict(enumerate([(x, y) for x in np.linspace(90, 1010, 5) for y in (40, 290, 540)], 20))
NOISE_PX = 0.02


class Layout:
    """The kit's anchors at their places and its pieces on a grid, under a camera."""

    def __init__(self, seed=0, view=None):
        self.random = np.random.default_rng(seed)
        self.view = view or overhead()
        self.tags = {anchor.id: self.tag(anchor.id, anchor.at_mm) for anchor in KIT.anchor}

    def tag(self, number, at_mm, scale=1.0, turn_deg=(0, 0, 0), lift_mm=0.0):
        size_mm, height_mm = KIT.tags[number]
        axes = cv2.Rodrigues(np.radians(turn_deg))[0] * scale * size_mm / 2
        return number, np.array([*at_mm, height_mm + lift_mm]), axes

    def put(self, number, at_mm, key=None, **how):
        self.tags[key or number] = self.tag(number, at_mm, **how)

    def sightings(self, pieces=True, hidden=()):
        tags = [tag for key, tag in self.tags.items() if key not in hidden]
        if pieces:
            tags += [self.tag(n, at) for n, at in SPOTS.items() if n not in hidden and n not in self.tags]
        return [self._sighting(*tag) for tag in tags]

    def _sighting(self, number, centre, axes):
        """The straight-sided figure that best fits the tag's cells, as the lens bends them."""
        line = np.linspace(-1, 1, black_cells(KIT.dictionary).shape[1] + 1)
        flat = np.array([(x, y) for x in line for y in line])
        points = centre + flat @ axes[:, :2].T
        warp = cv2.findHomography(flat, self.view.to_pixels(points[:, :2], points[:, 2]))[0]
        corners = cv2.perspectiveTransform(np.array([[[-1.0, 1], [1, 1], [1, -1], [-1, -1]]]), warp)[0]
        return Sighting(number, corners + self.random.normal(0, 2 * NOISE_PX, (4, 2)), NOISE_PX)

    def fit(self, rig, taped=None, camera_mm=None, kit=KIT, hidden=()):
        blank = np.zeros((self.view.lens.height, self.view.lens.width), np.uint8)
        return fit_table(blank, self.sightings(False, hidden), kit, rig, taped, camera_mm)

    def read(self, gauge, hidden=()):
        seen = self.sightings(hidden=hidden)
        return gauge.read(seen, gauge.locate(seen, gauge.stored))

    def errors(self, rig, hidden=()):
        return misses_and_bounds(self.read(Gauge(KIT, rig), hidden))


def misses_and_bounds(reading):
    return np.array([(math.dist(p.pose[:2], SPOTS[p.id]), p.error_mm) for p in reading.pieces])


def share_held(errors):
    return np.mean(errors[:, 0] < errors[:, 1])
