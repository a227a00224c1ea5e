"""Fitting the camera's place to the anchors, and surveying anchors that were only dropped."""

from dataclasses import dataclass
from itertools import combinations
from math import dist

import cv2
import numpy as np

from vision.anchors import first_guess, mount_from, solve
from vision.arrays import Floats, Grey
from vision.diagnose import why_no_tags
from vision.files import InputError
from vision.kit import Anchor, Kit
from vision.optics import Lens, Viewpoint, square_corners, square_pose
from vision.placing import lone
from vision.rig import Rig, SeenAnchor, Table
from vision.tags import Sighting, TagReader

MAX_RMS_MM = 3.0
MAX_PRINT_ERROR = 0.15
FLAT_MM = 5.0


@dataclass(frozen=True)
class Taped:
    """The distance between two anchors' centres, measured by hand."""

    first: int
    second: int
    mm: float


def calibrate_table(grey: Grey, kit: Kit, rig: Rig, taped: Taped | None = None) -> Rig:
    """A rig that knows the table. With `taped`, the kit's anchor places are set aside and surveyed."""
    rig.check_size(grey)
    sightings = TagReader(kit.dictionary, kit.tags).find_thoroughly(grey)
    return fit_table(grey, sightings, kit, rig, taped)


def fit_table(grey: Grey, sightings: list[Sighting], kit: Kit, rig: Rig, taped: Taped | None) -> Rig:
    seen = lone(sightings)
    found = [anchor for anchor in kit.anchor if anchor.id in seen]
    stated = [anchor for anchor in found if anchor.at_mm is not None]
    _check_found(grey, kit, sightings, found, everyone=taped is not None or len(stated) < len(found))
    if taped:
        view = _survey(rig.lens, kit, seen, found, _checked(taped, found))
        view = _reframed(view, *_baseline(_centres(view, seen, found)))
    elif len(stated) >= min(3, len(found)):
        view = solve(rig.lens, [(anchor, seen[anchor.id]) for anchor in stated]).view
    else:
        view = _survey_from_stated(rig.lens, kit, seen, found, stated)
    centres, headings, sides = square_pose(view.to_table(np.array([seen[a.id].corners_px for a in found])))
    misses = [dist(a.at_mm, at) for a, at in zip(found, centres, strict=True) if a.at_mm and not taped]
    rms_mm = float(np.sqrt(np.mean(np.square(misses)))) if misses else _squareness_mm(view, kit, seen, found)
    if not taped and len(stated) >= 3:
        rms_mm = max(rms_mm, _misplacement_mm(rig.lens, kit, seen, stated))
    scale = float(np.mean(sides / [anchor.size_mm for anchor in found]))
    if rms_mm > MAX_RMS_MM or view.at_mm[2] <= 0 or abs(scale - 1) > MAX_PRINT_ERROR:
        raise InputError(
            why_no_tags(grey, kit.dictionary, kit.tags, "anchors", len(seen)) or _misfit(taped, scale)
        )
    anchors = tuple(
        SeenAnchor(id=anchor.id, at_mm=tuple(at), heading_deg=heading, stated_mm=anchor.at_mm)
        for anchor, at, heading in zip(found, centres.tolist(), headings.tolist(), strict=True)
    )
    # Ink spread alone changes a tag's apparent size by about this much.
    print_scale = 1.0 if abs(scale - 1) < 0.01 else round(scale, 4)
    table = Table(mount=view.mount, anchors=anchors, print_scale=print_scale, rms_mm=rms_mm)
    return Rig(lens=rig.lens, table=table, camera=rig.camera)


def px_per_mm(rig: Rig) -> float:
    """The picture's scale at the middle of the table."""
    assert rig.table and rig.viewpoint
    return float(rig.viewpoint.px_per_mm(np.mean([anchor.at_mm for anchor in rig.table.anchors], axis=0)))


def _check_found(
    grey: Grey, kit: Kit, sightings: list[Sighting], found: list[Anchor], everyone: bool
) -> None:
    wanted = [anchor.id for anchor in kit.anchor]
    if len(found) >= min(3, len(wanted)) and not (everyone and len(found) < len(wanted)):
        return
    missing = [tag for tag in wanted if tag not in {anchor.id for anchor in found}]
    twice = [tag for tag in missing if any(sighting.id == tag for sighting in sightings)]
    if twice:
        raise InputError(f"anchor {twice[0]} is on the table twice; take one away")
    cause = why_no_tags(grey, kit.dictionary, wanted, "anchors", len(sightings))
    raise InputError(cause or f"anchors {missing} are not in view; uncover them, or aim the camera at them")


def _misfit(taped: Taped | None, scale: float) -> str:
    if taped and abs(scale - 1) > MAX_PRINT_ERROR:
        return (
            f"anchors {taped.first} and {taped.second} look about {taped.mm / scale:.0f} mm apart, "
            f"not {taped.mm:g}; measure from centre to centre, in millimetres"
        )
    if taped:
        return "the anchors do not lie flat on one table, or the lens calibration is for another camera"
    return "the anchors do not lie where the kit says; tape one distance and give --distance A B MM"


def _checked(taped: Taped, found: list[Anchor]) -> Taped:
    ids = [anchor.id for anchor in found]
    if taped.first == taped.second or not {taped.first, taped.second} <= set(ids):
        raise InputError(f"the distance must be between two different anchors out of {ids}")
    if not 0 < taped.mm < 100_000:
        raise InputError(f"the distance must be a length in millimetres, not {taped.mm:g}")
    return taped


def _centres(view: Viewpoint, seen: dict[int, Sighting], anchors: list[Anchor]) -> dict[int, Floats]:
    return {anchor.id: view.to_table(seen[anchor.id].corners_px).mean(axis=0) for anchor in anchors}


def _out_of_square(view: Viewpoint, kit: Kit, seen: dict[int, Sighting], tags: list[int]) -> Floats:
    """How far each corner is from a square. Tags printed at one size must come out at one size."""
    stated_mm, height_mm = np.array([kit.tags[tag] for tag in tags]).T
    corners = view.to_table(np.array([seen[tag].corners_px for tag in tags]), height_mm[:, None])
    centres, headings, sides = square_pose(corners)
    common = np.array([sides[stated_mm == size].mean() for size in stated_mm])
    misses: Floats = (corners - square_corners(centres, headings, common)).ravel()
    return misses


def _squareness_mm(view: Viewpoint, kit: Kit, seen: dict[int, Sighting], found: list[Anchor]) -> float:
    """The survey's likely error: a tag's own, carried across the table."""
    corner_mm = float(np.sqrt(np.mean(_out_of_square(view, kit, seen, [a.id for a in found]) ** 2)))
    span_mm = max(dist(a, b) for a, b in combinations(_centres(view, seen, found).values(), 2))
    return corner_mm * span_mm / found[0].size_mm / 4


def _misplacement_mm(lens: Lens, kit: Kit, seen: dict[int, Sighting], stated: list[Anchor]) -> float:
    """How far a survey disagrees with the kit, beyond its own error.

    A tilted camera can explain away most of a misplaced anchor, so a good fit alone proves little.
    """
    places = np.array([anchor.at_mm for anchor in stated]) @ [1, 1j]
    view = _survey(
        lens, kit, seen, stated, Taped(stated[0].id, stated[1].id, abs(places[1] - places[0]) or 1)
    )
    surveyed = np.array(list(_centres(view, seen, stated).values())) @ [1, 1j]
    terms = np.column_stack([surveyed, np.ones(len(stated))])
    misses = terms @ np.linalg.lstsq(terms, places, rcond=None)[0] - places
    return float(np.sqrt(np.mean(np.abs(misses) ** 2))) - _squareness_mm(view, kit, seen, stated)


def _survey(lens: Lens, kit: Kit, seen: dict[int, Sighting], found: list[Anchor], taped: Taped) -> Viewpoint:
    """Tilts the table until every flat tag is square. The tape alone sets the scale."""
    tags = [tag for tag in seen if kit.tags[tag][1] <= FLAT_MM]

    def view_for(rotation: Floats) -> Viewpoint:
        unit = _centres(Viewpoint(lens, mount_from(rotation, np.array([0, 0, 1.0]))), seen, found)
        height_mm = taped.mm / dist(unit[taped.first], unit[taped.second])
        return Viewpoint(lens, mount_from(rotation, np.array([0, 0, height_mm])))

    def misses(rotation: Floats) -> Floats:
        return _out_of_square(view_for(rotation), kit, seen, tags)

    def tilted(rotation: Floats, about_xy: Floats) -> Floats:
        turned: Floats = rotation @ cv2.Rodrigues(np.append(about_xy, 0.0))[0]
        return turned

    square = np.c_[square_corners(np.zeros(2), 90, 1.0), np.zeros(4)]
    guesses = [first_guess(square, lens.to_rays(seen[anchor.id].corners_px))[0] for anchor in found]
    rotation = min([np.diag([1.0, -1, -1]), *guesses], key=lambda guess: float(np.sum(misses(guess) ** 2)))
    for _ in range(15):
        here = misses(rotation)
        slopes = np.array([(misses(tilted(rotation, nudge)) - here) / 1e-5 for nudge in 1e-5 * np.eye(2)]).T
        rotation = tilted(rotation, np.clip(np.linalg.lstsq(slopes, -here, rcond=None)[0], -0.2, 0.2))
    return view_for(rotation)


def _survey_from_stated(
    lens: Lens, kit: Kit, seen: dict[int, Sighting], found: list[Anchor], stated: list[Anchor]
) -> Viewpoint:
    if len(stated) < 2:
        raise InputError(
            "the kit does not say where the anchors are; tape one distance and give --distance A B MM"
        )
    start, end = np.array([anchor.at_mm for anchor in stated])
    view = _survey(
        lens, kit, seen, found, _checked(Taped(stated[0].id, stated[1].id, dist(start, end)), found)
    )
    view = _reframed(view, *_centres(view, seen, stated).values())
    along = complex(*(end - start)) / dist(start, end)
    origin = -complex(*start) / along
    x_axis = origin + 1 / along
    return _reframed(view, np.array([origin.real, origin.imag]), np.array([x_axis.real, x_axis.imag]))


def _baseline(centres: dict[int, Floats]) -> tuple[Floats, Floats]:
    """The long side that becomes the x axis, so that the table lies across the screen."""
    ids = list(centres)
    hull = (
        cv2.convexHull(np.array(list(centres.values()), np.float32), returnPoints=False).ravel().astype(int)
    )
    sides = [(ids[a], ids[b]) for a, b in zip(hull, np.roll(hull, -1), strict=True)]
    longest = max(dist(centres[a], centres[b]) for a, b in sides)
    start, end = min((a, b) for a, b in sides if dist(centres[a], centres[b]) > 0.75 * longest)
    return centres[start], centres[end]


def _reframed(view: Viewpoint, origin: Floats, on_x_axis: Floats) -> Viewpoint:
    x, y = (on_x_axis - origin) / dist(on_x_axis, origin)
    turn = np.array([[x, y, 0], [-y, x, 0], [0, 0, 1]])
    return Viewpoint(
        view.lens, mount_from(view.rotation @ turn.T, turn @ (view.at_mm - np.append(origin, 0)))
    )
