"""Finding a camera that may have been knocked, when only one or two anchors are in view.

An anchor's place alone cannot tell a swing from a slide. Its corners can, roughly: a swing changes its
shape, a roll its heading, and a drop its size. What they leave open is kept as the viewpoint's doubt.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats
from vision.table.kit import Anchor
from vision.table.optics import Viewpoint, mount_from, square_corners
from vision.table.rig import KnownAnchor
from vision.table.weighing import round_variance, weigh
from vision.tags.reader import Sighting


@dataclass(frozen=True)
class Knock:
    """Standard deviations of one way in which a camera moves, and the odds of it."""

    swing_deg: float
    roll_deg: float
    slide_mm: float
    drop_mm: float
    odds: float


STILL = Knock(0.003, 0.003, 0.02, 0.02, 1.0)
SHAKE = Knock(0.025, 0.01, 0.1, 0.05, 0.5)
CARRIED = Knock(10, 20, 200, 100, 0.001)
KNOCKS = (
    STILL,
    SHAKE,
    Knock(0.15, 0.15, 1, 0.7, 0.02),
    Knock(0.6, 0.6, 5, 3, 0.02),
    Knock(2.5, 2.5, 20, 10, 0.01),
    # The camera slid along its arm, or the table was pushed under it.
    Knock(0.02, 0.02, 5, 3, 0.005),
    Knock(0.01, 0.15, 3, 0.1, 0.005),
    Knock(0.02, 1, 20, 0.3, 0.005),
    CARRIED,
)
NUDGES = ((2.0, 2.0, 0.001), (20.0, 10.0, 0.001))
"""How far an anchor itself may slide in millimetres and turn in degrees, and the odds of it."""
MISREADINGS = {1.0: 0.9, 4.0: 0.1}
"""A shadow or a fingertip can bend an anchor's outline by more than its noise says."""
SHAPE_NOISE_PX, INK_SPREAD_PX = 0.02, 0.06
UNSEEN_CURL, UNSEEN_SIZE, UNSEEN_HEADING = 0.003, 0.007, np.radians(3)
"""For an anchor whose corners, or whose heading, calibration did not keep."""
CAUTION = 1.3
SLIGHT_MM = 0.7
"""A slight knock can pass for a shake, so an anchor that has moved leaves that much doubt, up to this."""
Pairs = Sequence[tuple[Anchor, Sighting]]


class GuessedViewpoint(Viewpoint):
    """A viewpoint from too few anchors. `sure` is the last that had enough."""

    def __init__(
        self, view: Viewpoint, sure: Viewpoint, covariance: Floats, least_mm: float, knocked: bool
    ) -> None:
        super().__init__(view.lens, view.mount)
        self.sure = sure
        self.knocked = knocked
        self._covariance = covariance
        self._least_mm = least_mm

    def variance_mm2(self, points_mm: Floats, height_mm: Floats | float = 0.0) -> Floats:
        """How far the doubt about the camera moves each point."""
        x, y = (points_mm - self.at_mm[:2]).T
        z = np.broadcast_to(height_mm - self.at_mm[2], x.shape)
        unit = np.full_like(x, self.sure.at_mm[2])
        along_x = [x * y / z, -z - x * x / z, y, unit, 0 * x, -unit * x / z]
        along_y = [z + y * y / z, -x * y / z, -x, 0 * x, unit, -unit * y / z]
        slopes = np.array([along_x, along_y]).transpose(2, 0, 1)
        return CAUTION**2 * round_variance(slopes, self._covariance) + self._least_mm**2


def corners_of(anchor: Anchor) -> Floats:
    if isinstance(anchor, KnownAnchor) and anchor.corners_mm:
        return np.array(anchor.corners_mm)
    return square_corners(np.array(anchor.at_mm), anchor.heading_deg, anchor.size_mm)


def figures(corners_mm: Floats) -> Floats:
    """For each tag, as x + yj: its centre; its log size and its turn; its stretch; and its taper."""
    centre, stretch, taper, size = np.fft.fft(corners_mm @ [1, 1j]).T / 4
    size = size + 1e-12
    return np.stack([centre, np.log(size), stretch / size, taper / size], axis=1)


def changes(view: Viewpoint, pairs: Pairs) -> Floats:
    """How each anchor's `figures` differ from what they should be."""
    seen = view.to_table(np.array([sighting.corners_px for _, sighting in pairs]))
    return _wrapped(figures(seen) - figures(np.array([corners_of(anchor) for anchor, _ in pairs])))


def _wrapped(change: Floats) -> Floats:
    change.imag[:, 1] = (change.imag[:, 1] + np.pi) % (2 * np.pi) - np.pi
    return change


def guess(sure: Viewpoint, pairs: Pairs, carried: bool = False) -> tuple[GuessedViewpoint, tuple[int, ...]]:
    """The likeliest viewpoint, and any anchor that moved instead of the camera.

    If `carried`, the camera may be anywhere, and `sure` is only where to start looking.
    """
    rays = sure.lens.to_rays(np.array([sighting.corners_px for _, sighting in pairs]))
    rays = np.concatenate([rays, np.ones_like(rays[..., :1])], axis=2)
    expected = figures(np.array([corners_of(anchor) for anchor, _ in pairs]))

    def pose(values: Floats) -> tuple[Floats, Floats]:
        return sure.rotation @ cv2.Rodrigues(values[:3])[0], sure.at_mm + values[3:] * sure.at_mm[2]

    def misses(values: Floats) -> Floats:
        rotation, at_mm = pose(values)
        along = rays @ rotation
        change = _wrapped(figures(at_mm[:2] - along[..., :2] * at_mm[2] / along[..., 2:]) - expected)
        return np.concatenate([change.view(float).ravel(), values])

    spreads, odds, blamed, moved = _accounts(sure, pairs, carried)
    fit = weigh(misses, np.zeros(6), spreads, odds, rounds=6)
    view = Viewpoint(sure.lens, mount_from(*pose(fit.values)))
    shifted = tuple(anchor.id for i, (anchor, _) in enumerate(pairs) if fit.shares[blamed == i].sum() > 0.5)
    least_mm = min(float(np.abs(changes(sure, pairs)[:, 0]).max()), SLIGHT_MM) / len(pairs)
    knocked = bool(fit.shares[moved].sum() > 0.5)
    return GuessedViewpoint(view, sure, fit.covariance, least_mm, knocked), shifted


def _accounts(sure: Viewpoint, pairs: Pairs, carried: bool) -> tuple[Floats, Floats, Floats, Floats]:
    """Each thing that may have happened: its spreads and odds, the anchor blamed, and if it is a knock."""
    rows = []
    for times, reading_odds in MISREADINGS.items():
        noise = np.array([_noise(anchor, sighting, times) for anchor, sighting in pairs])
        for knock in (CARRIED,) if carried else KNOCKS:
            turns = np.radians([knock.swing_deg, knock.swing_deg, knock.roll_deg])
            camera = np.append(
                turns, np.array([knock.slide_mm, knock.slide_mm, knock.drop_mm]) / sure.at_mm[2]
            )
            calm = knock in (STILL, SHAKE)
            rows.append((np.append(noise, camera), reading_odds * knock.odds, -1, not calm and not carried))
            for index in range(len(pairs)) if calm else ():
                for slide_mm, turn_deg, odds in NUDGES:
                    nudged = noise.copy()
                    nudged[index, [0, 1, 3]] += slide_mm, slide_mm, np.radians(turn_deg)
                    rows.append((np.append(nudged, camera), reading_odds * knock.odds * odds, index, False))
    spreads, all_odds, blamed, moved = (np.array(column) for column in zip(*rows, strict=True))
    return spreads, all_odds, blamed, moved


def _noise(anchor: Anchor, sighting: Sighting, times: float) -> list[float]:
    """The standard deviation of each of an anchor's `figures`."""
    shape = times * np.hypot(1.5 * sighting.noise_px, SHAPE_NOISE_PX) / (sighting.side_px / 2**0.5)
    place_mm = 2 * shape * anchor.size_mm / 2**0.5
    size, turn, stretch = np.hypot(shape, 2 * times * INK_SPREAD_PX / sighting.side_px), shape, shape
    if not isinstance(anchor, KnownAnchor):
        turn = UNSEEN_HEADING
    if not (isinstance(anchor, KnownAnchor) and anchor.corners_mm):
        size, stretch = np.hypot(size, UNSEEN_SIZE), np.hypot(shape, UNSEEN_CURL)
    return [place_mm, place_mm, size, turn, stretch, stretch, stretch, stretch]
