"""Finding the camera's place from the anchors, and telling a knocked camera from a shifted anchor."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats
from vision.kit import Anchor
from vision.optics import Lens, Mount, Viewpoint, square_corners
from vision.tags import Sighting

UNMOVED_PX = 0.4
SHIFTED_MM = 1.0
ANCHORS_DISAGREE_MM = 0.6
# A knock swings a camera on its bracket, and does not carry it far.
KNOCK_TRAVEL_MM = 15.0


@dataclass(frozen=True)
class Fix:
    """Where the camera is, and how well that is known."""

    view: Viewpoint
    rms_mm: float = 0.0
    """How far the anchors appear from where they should be."""
    doubt_mm: float = 0.0
    """Further error from seeing too few of them."""
    used: tuple[int, ...] = ()
    shifted: tuple[int, ...] = ()


Pairs = list[tuple[Anchor, Sighting]]


def locate(
    lens: Lens, before: Viewpoint | None, anchors: Mapping[int, Anchor], seen: Mapping[int, Sighting]
) -> Fix | None:
    """The camera's place, given where it was `before`. None if nothing fixes it."""
    pairs = [(anchor, seen[tag]) for tag, anchor in anchors.items() if tag in seen]
    if before is None:
        return solve(lens, pairs) if len(pairs) >= min(3, len(anchors)) and pairs else None
    if not pairs:
        return Fix(before, doubt_mm=0.3)
    off_mm, px_per_mm = _offsets_mm(before, pairs)
    unmoved = off_mm * px_per_mm < UNMOVED_PX
    strays = off_mm > SHIFTED_MM
    if unmoved.all() or (unmoved.sum() >= 2 and (unmoved | strays).all()):
        ids = np.array([anchor.id for anchor, _ in pairs])
        return Fix(
            before, _rms(off_mm[unmoved]), 0.0, tuple(ids[unmoved].tolist()), tuple(ids[~unmoved].tolist())
        )
    if len(pairs) < min(3, len(anchors)):
        # So few anchors cannot tell a swing from a slide, and the harder the knock, the more that matters.
        doubt_mm = min(0.3 + 0.3 * float(off_mm.max()), KNOCK_TRAVEL_MM / 3) / len(pairs) ** 2
        return replace(solve(lens, pairs, near=before), doubt_mm=doubt_mm)
    fix = solve(lens, pairs)
    if len(pairs) > 3 and fix.rms_mm > ANCHORS_DISAGREE_MM:
        return _without_one(lens, before, pairs, fix.rms_mm) or fix
    return fix


def _without_one(lens: Lens, before: Viewpoint, pairs: Pairs, rms_mm: float) -> Fix | None:
    """The fix that blames one anchor, if the rest then agree with a camera that only swung."""
    trials = [
        replace(solve(lens, pairs[:i] + pairs[i + 1 :], near=before), shifted=(pairs[i][0].id,))
        for i in range(len(pairs))
    ]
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


def solve(lens: Lens, pairs: Pairs, near: Viewpoint | None = None) -> Fix:
    """Least squares on the anchors' corners, held close to `near` if that is given."""
    flat = np.array([square_corners(np.array(a.at_mm), a.heading_deg, a.size_mm) for a, _ in pairs])
    points = np.concatenate([flat.reshape(-1, 2), np.zeros((4 * len(pairs), 1))], axis=1)
    rays = lens.to_rays(np.array([sighting.corners_px for _, sighting in pairs]))
    weights = np.array([_weights(corners * lens.fx) for corners in rays])
    rotation, at_mm = (near.rotation, near.at_mm) if near else first_guess(points, rays.reshape(-1, 2))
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
    return Fix(view, _rms(_offsets_mm(view, pairs)[0]), used=tuple(anchor.id for anchor, _ in pairs))


def mount_from(rotation: Floats, at_mm: Floats) -> Mount:
    x, y, z = cv2.Rodrigues(rotation)[0].ravel().tolist()
    return Mount(rotation=(x, y, z), at_mm=tuple(at_mm.tolist()))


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
