"""Fitting the camera to one picture of the table, and finding how well that picture settles it.

Tags are square, anchors are printed at one scale, and some have a known place. None of that is exact on a
real table, so each is tried at several degrees of roughness, and the error comes from those that fit.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from calibration import rough_lens, roughness
from calibration.roughness import HEIGHT_MISTAPED_MM
from calibration.shapes import ShapeGauge, Shapes
from vision.arrays import Floats, Grey
from vision.table.anchors import first_guess
from vision.table.kit import Anchor
from vision.table.optics import Lens, Viewpoint, mount_from, square_corners
from vision.table.weighing import slopes_of, weigh
from vision.tags.reader import Sighting

LIFT_MM_A_DEG = 1.5
"""A table that tilts its anchors also lifts them."""
CURL_A_TILT = 0.15
PRINT_STRETCH = 0.001
"""A printer feeds paper a little faster or slower than it should."""
LEAST_NOISE_PX = 0.008
TIPPED = 0.04
"""A piece that is further out of square than this is not lying level."""
POSE, PRINT_SCALE, PAPER_FEED, LENS = slice(0, 6), 6, 7, slice(8, None)


@dataclass(frozen=True)
class Unmeasured:
    """A lens that has seen no board. The camera's taped height gives its focal length."""

    width: int
    height: int
    camera_mm: float | None
    focal_px: float | None = None
    """From an earlier taping, if there is no new one."""
    focal_doubt: float = 0.0
    """As a share of `focal_px`."""


class Survey:
    """The rough fit is made at once. It forgives a wrong size or place, so that one can be named."""

    def __init__(
        self,
        lens: Lens | Unmeasured,
        dictionary: str,
        anchors: Sequence[tuple[Anchor, Sighting]],
        places: Mapping[int, tuple[float, float]],
        grey: Grey | None = None,
    ) -> None:
        self._lens = lens
        self._grey = grey
        self.dictionary = dictionary
        self.anchors = [anchor for anchor, _ in anchors]
        self._sizes_mm = np.array([anchor.size_mm for anchor in self.anchors])
        self._placed = [index for index, anchor in enumerate(self.anchors) if anchor.id in places]
        self._places = np.array([complex(*places[self.anchors[index].id]) for index in self._placed])
        self._look_at([sighting for _, sighting in anchors])
        self._focal_px = self._first_focal_px()
        values = np.zeros(8 if isinstance(lens, Lens) else 8 + rough_lens.TERMS)
        self._start = self._first_view(self._lens_for(values))
        values[PRINT_SCALE] = math.log(np.median(self._gauge(self._start).side_mm / self._sizes_mm))
        self._rough = True
        self._estimate = weigh(self._misses, values, self._rough_spreads()[None], np.ones(1), rounds=30)
        self.uneven_mm = 0.0

    def refine(self, pieces: Sequence[Sighting]) -> None:
        """The close fit. Level pieces add their shapes, which show the lens between the anchors."""
        if pieces:
            stretch = np.abs(ShapeGauge(self.dictionary, pieces)(self.view).stretch)
            level = stretch < min(TIPPED, 4 * float(np.median(stretch)) + 0.002)
            self._look_at([*self._sightings, *(s for s, keep in zip(pieces, level, strict=True) if keep)])
        self._rough = False
        spreads, odds, tilts_deg = self._accounts()
        self._estimate = weigh(self._misses, self._estimate.values, spreads, odds)
        self.uneven_mm = LIFT_MM_A_DEG * math.sqrt(self._estimate.shares @ tilts_deg**2)

    @property
    def view(self) -> Viewpoint:
        return self._view_for(self._estimate.values)

    @property
    def scales(self) -> Floats:
        """Each anchor's size as seen, over its size as stated."""
        scales: Floats = self._gauge(self.view).side_mm[: len(self.anchors)] / self._sizes_mm
        return scales

    @property
    def misses_mm(self) -> dict[int, float]:
        """How far each anchor that was given a place lies from it."""
        off_mm = np.abs(self._gauge(self.view).centre_mm[self._placed] - self._places).tolist()
        return {self.anchors[index].id: mm for index, mm in zip(self._placed, off_mm, strict=True)}

    @property
    def out_of_square(self) -> Floats:
        """Each anchor's stretch, as a share of its size."""
        stretch: Floats = 2 * np.abs(self._gauge(self.view).stretch[: len(self.anchors)])
        return stretch

    def doubt(self, measure: Callable[[Viewpoint], Floats]) -> tuple[Floats, Floats]:
        """How whatever is measured through the camera changes with the fit, and the fit's covariance."""
        fit = self._estimate
        slopes = slopes_of(lambda values: measure(self._view_for(values)), fit.values, measure(self.view))
        return slopes, fit.covariance

    def _look_at(self, sightings: list[Sighting]) -> None:
        self._sightings = sightings
        self._gauge = ShapeGauge(self.dictionary, sightings, self._grey)

    def _first_focal_px(self) -> float:
        if isinstance(self._lens, Lens):
            return self._lens.fx
        px_per_mm = np.median([s.side_px for s in self._sightings] / self._sizes_mm)
        return self._lens.focal_px or float(px_per_mm) * (self._lens.camera_mm or 0)

    def _first_view(self, lens: Lens) -> Viewpoint:
        """The tilt at which the anchors are squarest, moved and scaled to bring them to their places."""
        square = np.c_[square_corners(np.zeros(2), 90, 1.0), np.zeros(4)]
        rotations = [np.diag([1.0, -1, -1])]
        rotations += [first_guess(square, lens.to_rays(s.corners_px))[0] for s in self._sightings]
        views = [Viewpoint(lens, mount_from(rotation, np.array([0, 0, 1.0]))) for rotation in rotations]
        view = min(views, key=lambda view: float(np.abs(self._gauge(view).stretch).sum()))
        shapes = self._gauge(view)
        seen = shapes.centre_mm[self._placed]
        if len(seen) > 1:
            grow = np.vdot(seen - seen.mean(), self._places) / np.sum(np.abs(seen - seen.mean()) ** 2)
        else:
            index = self._placed[0]
            turn_deg = self.anchors[index].heading_deg - shapes.heading_deg[index]
            grow = self._sizes_mm[index] / shapes.side_mm[index] * np.exp(1j * np.radians(turn_deg))
        below = self._places.mean() - grow * seen.mean()
        rotation = view.rotation @ cv2.Rodrigues(np.array([0, 0, -np.angle(grow)]))[0]
        return Viewpoint(lens, mount_from(rotation, np.array([below.real, below.imag, abs(grow) + 1e-12])))

    def _lens_for(self, values: Floats) -> Lens:
        if isinstance(self._lens, Lens):
            return self._lens
        return rough_lens.rough_lens(self._lens.width, self._lens.height, self._focal_px, values[LENS])

    def _view_for(self, values: Floats) -> Viewpoint:
        *turn, east, north, up = np.clip(values[POSE], -5, 5).tolist()
        x_mm, y_mm, z_mm = self._start.at_mm
        at_mm = np.array([x_mm + east * z_mm, y_mm + north * z_mm, z_mm * math.exp(up)])
        rotation = self._start.rotation @ cv2.Rodrigues(np.array(turn))[0]
        return Viewpoint(self._lens_for(values), mount_from(rotation, at_mm))

    def _misses(self, values: Floats) -> Floats:
        view, count = self._view_for(values), len(self.anchors)
        shapes = self._gauge(view)
        stretch = shapes.stretch - values[PAPER_FEED] * (np.arange(len(shapes.stretch)) < count)
        outward = np.angle(shapes.centre_mm - complex(*view.at_mm[:2])) - np.radians(shapes.heading_deg - 90)
        stretch = stretch * np.exp(-2j * outward)
        pairs = np.concatenate([shapes.centre_mm[self._placed] - self._places, stretch, shapes.taper[:count]])
        # A tilt changes a tag's length along the line of sight, but not its width across it.
        sizes = np.log(shapes.side_mm[:count] / self._sizes_mm) - stretch.real[:count] - values[PRINT_SCALE]
        return np.concatenate([pairs.real, pairs.imag, sizes, self._priors(values, view, shapes)])

    def _priors(self, values: Floats, view: Viewpoint, shapes: Shapes) -> list[float]:
        first = self._placed[0]
        turn = math.sin(math.radians(shapes.heading_deg[first] - self.anchors[first].heading_deg))
        priors = [turn, values[PRINT_SCALE], values[PAPER_FEED]]
        if isinstance(self._lens, Lens):
            return priors
        longer, *terms = values[LENS]
        camera_mm = self._lens.camera_mm
        if not camera_mm:
            return [*priors, longer, *terms]
        # A wrong distance must not bend the rough fit, so there the height goes by the anchors' size.
        higher = math.log(view.at_mm[2] / camera_mm) - (values[PRINT_SCALE] if self._rough else 0)
        return [*priors, higher, *terms]

    def _prior_spreads(self, ripple: float, mistaped_mm: float) -> Floats:
        """In the order of `_priors`. A lone anchor's own heading and size must set the frame."""
        spreads = [*((1e3, 1e3) if len(self._placed) > 1 else (0.002, 0.003)), PRINT_STRETCH]
        if isinstance(self._lens, Unmeasured):
            camera_mm = self._lens.camera_mm
            spreads += [mistaped_mm / camera_mm if camera_mm else self._lens.focal_doubt]
            spreads += rough_lens.term_spreads(ripple)
        return np.array(spreads)

    def _rough_spreads(self) -> Floats:
        each = np.ones(len(self.anchors))
        pairs = [np.full(len(self._placed), self._start.at_mm[2] / 2), 0.004 * each, 0.002 * each]
        return np.concatenate(
            [*pairs, *pairs, 0.2 * each, self._prior_spreads(0.02, min(HEIGHT_MISTAPED_MM))]
        )

    def _accounts(self) -> tuple[Floats, Floats, Floats]:
        """Every mix of roughness: its spreads in the order of `_misses`, its odds, and the anchors' tilt."""
        view, count = self.view, len(self.anchors)
        shapes = self._gauge(view)
        lean = np.hypot(np.abs(shapes.centre_mm - complex(*view.at_mm[:2])) / view.at_mm[2], 0.1)
        half_px, noise_px = np.array([(s.side_px / 2, s.noise_px) for s in self._sightings]).T
        is_anchor = np.arange(len(lean)) < count
        odds, (times, ink_px, tilt_deg, piece_deg, misplaced, prior) = roughness.mixes(
            roughness.NOISE_TIMES,
            roughness.INK_SPREADS_PX,
            roughness.ANCHOR_TILTS_DEG,
            {0.0: 1.0} if is_anchor.all() else roughness.PIECE_TILTS_DEG,
            roughness.misplacements_mm(len(self._placed)),
            {
                tuple(self._prior_spreads(ripple, mistaped_mm)): ripple_odds * tape_odds
                for ripple, ripple_odds in rough_lens.RIPPLE_SPREADS.items()
                for mistaped_mm, tape_odds in HEIGHT_MISTAPED_MM.items()
            },
        )
        noise = times * np.hypot(noise_px, LEAST_NOISE_PX) / half_px
        tipped = np.radians(np.where(is_anchor, tilt_deg, piece_deg)) * lean / 2
        lift_mm = LIFT_MM_A_DEG * tilt_deg
        blur_mm = np.hypot(noise, view.lens.rms_px / 2 / half_px) * shapes.side_mm / 2
        pairs = [
            np.hypot(misplaced, np.hypot(blur_mm, lift_mm * lean)[:, self._placed]),
            np.hypot(noise, tipped),
            2 * np.hypot(noise, CURL_A_TILT * tipped)[:, :count],
        ]
        sizes = np.sqrt(2 * noise**2 + (ink_px / half_px) ** 2 + (lift_mm / view.at_mm[2]) ** 2)
        return np.hstack([*pairs, *pairs, sizes[:, :count], prior]), odds, tilt_deg[:, 0]
