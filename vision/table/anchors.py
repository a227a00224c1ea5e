"""Finding the camera's place from the anchors, and telling a knocked camera from a shifted anchor."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats
from vision.table.kit import Anchor
from vision.table.knocks import GuessedViewpoint, changes, guess
from vision.table.optics import Lens, Viewpoint, mount_from, square_corners
from vision.table.sizes import SIZE_TOLERANCE
from vision.table.strays import ways_to_choose
from vision.tags.reader import Sighting

__all__ = ["Fix", "first_guess", "locate", "mount_from", "solve", "true_anchors"]

UNMOVED_PX = 0.15
SHAKE_PX = 2.0
SHIFTED_MM = 1.0
ANCHORS_DISAGREE_MM = 0.6
UNSEEN_MM = 0.3
"""How far the camera may have shaken while no anchor was in view."""
# A knock swings a camera on its bracket, and does not carry it far.
KNOCK_TRAVEL_MM = 15.0
KNOCK_REACH = 0.12
"""The furthest that a knock seems to move an anchor, as a share of the camera's height."""
MISSHAPEN = 0.03


@dataclass(frozen=True)
class Fix:
    """Where the camera is, and how well that is known. A `GuessedViewpoint` adds its own doubt."""

    view: Viewpoint
    rms_mm: float = 0.0
    """How far the anchors appear from where they should be."""
    doubt_mm: float = 0.0
    """Further error from seeing too few of them."""
    used: tuple[int, ...] = ()
    shifted: tuple[int, ...] = ()

    @property
    def knocked(self) -> bool:
        """The camera has moved, and too few anchors are in view to say just where."""
        return isinstance(self.view, GuessedViewpoint) and self.view.knocked


Pairs = list[tuple[Anchor, Sighting]]


def true_anchors(
    lens: Lens, before: Viewpoint | None, anchors: Mapping[int, Anchor], sightings: Sequence[Sighting]
) -> dict[int, Sighting]:
    """One sighting for each anchor in view. Of several copies, it is the one of the right place and size."""
    pairs = [(anchors[s.id], s) for s in sightings if s.id in anchors]
    seen = {sighting.id: sighting for _, sighting in pairs}
    if len(seen) == len(pairs):
        return seen
    if before:
        change = changes(before, pairs)
        off = _oddness(before, change)
        seen = {pairs[i][1].id: pairs[i][1] for i in np.argsort(-off)}
        if len(seen) < 3 or np.sum(np.abs(change[:, 0]) < KNOCK_TRAVEL_MM) >= 3:
            return seen

    def oddness(way: dict[int, Sighting]) -> float:
        chosen = [(anchors[tag], sighting) for tag, sighting in way.items()]
        view = solve(lens, chosen).view
        return float(_oddness(view, changes(view, chosen)).sum())

    return min([seen, *ways_to_choose(anchors, sightings)], key=oddness)


def _oddness(view: Viewpoint, change: Floats) -> Floats:
    """How unlike its anchor each sighting is, in place, size and shape."""
    odd: Floats = np.abs([change[:, 0] / view.at_mm[2], change[:, 1].real, change[:, 2]]).sum(axis=0)
    return odd


def locate(
    lens: Lens, before: Viewpoint | None, anchors: Mapping[int, Anchor], seen: Mapping[int, Sighting]
) -> Fix | None:
    """The camera's place, given where it was `before`. None if nothing fixes it.

    While the camera has not moved, the fix holds `before` itself.
    """
    pairs = [(anchor, seen[tag]) for tag, anchor in anchors.items() if tag in seen]
    if before:
        return _again(before, pairs, np.array([anchor.at_mm for anchor in anchors.values()]))
    if not pairs or len(pairs) < min(3, len(anchors)):
        return None
    fix = solve(lens, pairs)
    if len(pairs) < 3:
        return replace(fix, view=guess(fix.view, pairs, carried=True)[0])
    if len(pairs) > 3 and _misshapen(fix.view, pairs):
        trials = [(_without(lens, pairs, i, None), pairs[:i] + pairs[i + 1 :]) for i in range(len(pairs))]
        sound = [trial for trial, rest in trials if not _misshapen(trial.view, rest)]
        return sound[0] if len(sound) == 1 else fix
    return fix


def _again(before: Viewpoint, pairs: Pairs, places_mm: Floats) -> Fix:
    if not pairs:
        return Fix(before, doubt_mm=UNSEEN_MM)
    sure = before.sure if isinstance(before, GuessedViewpoint) else before
    if len(pairs) < 3:
        return _from_few(before, sure, pairs, places_mm)
    off_mm, px_per_mm = _offsets_mm(before, pairs)
    if before is sure and (off_mm * px_per_mm < UNMOVED_PX).all():
        return Fix(before, _rms(off_mm), used=_ids(pairs))
    steady = (off_mm * px_per_mm < SHAKE_PX) & (off_mm < SHIFTED_MM)
    if steady.sum() >= 2 and not steady.all():
        apart = off_mm > max(SHIFTED_MM, 4 * off_mm[steady].max())
        # Two steady anchors may only be the hinge that the camera swung about.
        hinged = steady.sum() == 2 and not guess(sure, pairs)[1] and not _astray(sure, pairs).any()
        if (steady | apart).all() and not hinged:
            return _leaving_out(apart, before, pairs, places_mm)
    fix = solve(before.lens, pairs, start=before if steady.all() else None)
    if steady.all() and fix.rms_mm <= ANCHORS_DISAGREE_MM:
        return fix
    if len(pairs) > 3 and fix.rms_mm > ANCHORS_DISAGREE_MM:
        fix = _without_one(before.lens, sure, pairs, fix.rms_mm) or fix
    astray = _astray(sure, pairs)
    if astray.any() and not astray.all() and not fix.shifted and _misshapen(fix.view, pairs):
        return _leaving_out(astray, before, pairs, places_mm)
    return fix


def _from_few(before: Viewpoint, sure: Viewpoint, pairs: Pairs, places_mm: Floats) -> Fix:
    astray = _astray(sure, pairs)
    if astray.any() and not (astray.all() and _carried(sure, pairs)):
        return _leaving_out(astray, before, pairs, places_mm)
    if astray.any():
        view, shifted = guess(solve(sure.lens, pairs).view, pairs, carried=True)
        view.knocked = True
    else:
        view, shifted = guess(sure, pairs)
    if shifted:
        return _leaving_out(np.isin(_ids(pairs), shifted), before, pairs, places_mm)
    off_mm, px_per_mm = _offsets_mm(before, pairs)
    moved_mm = np.linalg.norm(view.to_table(before.to_pixels(places_mm)) - places_mm, axis=1)
    doubt_mm = np.sqrt(view.variance_mm2(places_mm))
    unmoved = (off_mm * px_per_mm < UNMOVED_PX).all() and (
        moved_mm < UNMOVED_PX / px_per_mm.min() + doubt_mm
    ).all()
    if unmoved and before is sure and not view.knocked:
        return Fix(before, _rms(off_mm), _rms(doubt_mm), _ids(pairs))
    # A second anchor that comes into view may confirm the last guess, which must then lose its doubt.
    if (
        unmoved
        and isinstance(before, GuessedViewpoint)
        and before.knocked == view.knocked
        and 0.5 < before.variance_mm2(places_mm).sum() / (doubt_mm**2).sum() < 2
    ):
        return Fix(before, _rms(off_mm), used=_ids(pairs))
    return Fix(view, _rms(_offsets_mm(view, pairs)[0]), used=_ids(pairs))


def _leaving_out(shifted: Floats, before: Viewpoint, pairs: Pairs, places_mm: Floats) -> Fix:
    fix = _again(before, [pair for pair, out in zip(pairs, shifted, strict=True) if not out], places_mm)
    return replace(fix, shifted=tuple(tag for tag in _ids(pairs) if tag not in fix.used))


def _astray(view: Viewpoint, pairs: Pairs) -> Floats:
    """Which anchors look further from their place or size than a knock could make them."""
    change = changes(view, pairs)
    far = np.abs(change[:, 0]) > KNOCK_REACH * view.at_mm[2]
    astray: Floats = far | (np.abs(change[:, 1].real) > SIZE_TOLERANCE)
    return astray


def _carried(view: Viewpoint, pairs: Pairs) -> bool:
    """Whether anchors that are all astray show a camera somewhere new, and not strays or a moved anchor."""
    if len(pairs) > 1:
        return not _misshapen(solve(view.lens, pairs).view, pairs)
    return bool(np.abs(changes(view, pairs)[0, 2]) > MISSHAPEN / 3)


def _misshapen(view: Viewpoint, pairs: Pairs) -> bool:
    """Whether the anchors are out of square, or of different scales."""
    change = changes(view, pairs)
    return bool(np.abs(change[:, 2]).max() > MISSHAPEN or np.ptp(change[:, 1].real) > 2 * MISSHAPEN)


def _ids(pairs: Pairs) -> tuple[int, ...]:
    return tuple(anchor.id for anchor, _ in pairs)


def _without(lens: Lens, pairs: Pairs, index: int, near: Viewpoint | None) -> Fix:
    return replace(solve(lens, pairs[:index] + pairs[index + 1 :], near), shifted=(pairs[index][0].id,))


def _without_one(lens: Lens, before: Viewpoint, pairs: Pairs, rms_mm: float) -> Fix | None:
    """The fix that blames one anchor, if the rest then agree with a camera that only swung."""
    trials = [_without(lens, pairs, index, before) for index in range(len(pairs))]
    near = [fix for fix in trials if np.linalg.norm(fix.view.at_mm - before.at_mm) < 2 * KNOCK_TRAVEL_MM]
    best = min(near, key=lambda fix: float(np.linalg.norm(fix.view.at_mm - before.at_mm)), default=None)
    return best if best and best.rms_mm < rms_mm / 3 else None


def _rms(values: Floats) -> float:
    return float(np.sqrt(np.mean(values**2)))


def _offsets_mm(view: Viewpoint, pairs: Pairs) -> tuple[Floats, Floats]:
    stated = np.array([anchor.at_mm for anchor, _ in pairs])
    found = view.to_table(np.array([sighting.corners_px for _, sighting in pairs])).mean(axis=1)
    px_per_mm = np.array([sighting.side_px / anchor.size_mm for anchor, sighting in pairs])
    return np.linalg.norm(found - stated, axis=1), px_per_mm


def solve(lens: Lens, pairs: Pairs, near: Viewpoint | None = None, start: Viewpoint | None = None) -> Fix:
    """Least squares on the anchors' corners, held close to `near` if that is given. `start` saves time."""
    flat = np.array([square_corners(np.array(a.at_mm), a.heading_deg, a.size_mm) for a, _ in pairs])
    points = np.concatenate([flat.reshape(-1, 2), np.zeros((4 * len(pairs), 1))], axis=1)
    rays = lens.to_rays(np.array([sighting.corners_px for _, sighting in pairs]))
    weights = np.array([_weights(corners * lens.fx) for corners in rays])
    start = start or near
    rotation, at_mm = (start.rotation, start.at_mm) if start else first_guess(points, rays.reshape(-1, 2))
    for _ in range(20):
        x, y, z = ((points - at_mm) @ rotation.T).T
        u, v, one = x / z, y / z, np.ones_like(z)
        by_turn = np.array([[-u * v, 1 + u * u, -v], [-1 - v * v, u * v, u]]).transpose(2, 0, 1)
        by_shift = -(np.array([[one, 0 * z, -u], [0 * z, one, -v]]) / z).transpose(2, 0, 1) @ rotation
        slopes = np.concatenate([by_turn, by_shift], axis=2).reshape(-1, 8, 6) * lens.fx
        misses = (rays.reshape(-1, 2) - np.stack([u, v], 1)).reshape(-1, 8, 1) * lens.fx
        weighted = slopes.transpose(0, 2, 1) @ weights
        normal, target = (weighted @ slopes).sum(axis=0), (weighted @ misses).sum(axis=0)[:, 0]
        if near:
            normal[3:, 3:] += np.eye(3) / (KNOCK_TRAVEL_MM / 3) ** 2
            target[3:] += (near.at_mm - at_mm) / (KNOCK_TRAVEL_MM / 3) ** 2
        step = np.linalg.lstsq(normal, target, rcond=None)[0]
        rotation, at_mm = cv2.Rodrigues(step[:3])[0] @ rotation, at_mm + step[3:]
        if np.abs(step[3:]).max() < 0.01 and np.abs(step[:3]).max() < 1e-5:
            break
    view = Viewpoint(lens, mount_from(rotation, at_mm))
    return Fix(view, _rms(_offsets_mm(view, pairs)[0]), used=_ids(pairs))


def first_guess(points: Floats, rays: Floats) -> tuple[Floats, Floats]:
    """A rough rotation and place for a camera that sees `points` along `rays`."""
    _, turn, shift = cv2.solvePnP(points, rays, np.eye(3), np.zeros(4), flags=cv2.SOLVEPNP_SQPNP)
    rotation = cv2.Rodrigues(turn)[0]
    return rotation, -rotation.T @ shift.ravel()


def _weights(corners_px: Floats) -> Floats:
    """Inverse covariance of one anchor's corners. Its place counts; its size and heading hardly do."""
    outward = corners_px - corners_px.mean(axis=0)
    grow, spin = outward.ravel(), (outward[:, ::-1] * [-1, 1]).ravel()
    slide = np.tile(np.eye(2), (4, 4))
    spread = 0.2**2 * np.eye(8) + 0.1**2 * slide + 0.02**2 * (np.outer(grow, grow) + np.outer(spin, spin))
    return np.linalg.inv(spread)
