"""From one picture of the anchors to a rig that knows the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf

import numpy as np

from calibration import complaints
from calibration.error_map import error_map
from calibration.frame import on_long_side
from calibration.survey import Survey, Unmeasured
from vision.arrays import Floats, Grey
from vision.inputs import InputError
from vision.table.diagnose import why_no_tags
from vision.table.kit import Anchor, Kit
from vision.table.optics import Lens, Viewpoint, square_pose
from vision.table.placing import BOUND_95, lone
from vision.table.rig import Rig, SeenAnchor, Table, Taped
from vision.table.strays import layout_misfit, ways_to_choose
from vision.tags.reader import Sighting, TagReader

MOST_PIECES = 40
NOTABLE_MM = 1.0
NOTABLE_HEIGHT = 0.06
ROUGH_MM = 3.0
CLEARLY_WORSE = 2.0


@dataclass(frozen=True)
class TableFit:
    rig: Rig
    warnings: tuple[str, ...] = ()


def calibrate_table(
    grey: Grey, kit: Kit, rig: Rig | None, taped: Taped | None = None, camera_mm: float | None = None
) -> TableFit:
    """With `taped`, the kit's anchor places are set aside and surveyed.

    Unless `rig` has a lens from a board, the lens is fitted too. That needs the camera's height, or a rig
    that has had it.
    """
    sightings = TagReader(kit.dictionary, kit.tags).find_thoroughly(grey)
    return fit_table(grey, sightings, kit, rig, taped, camera_mm)


def fit_table(
    grey: Grey,
    sightings: Sequence[Sighting],
    kit: Kit,
    rig: Rig | None,
    taped: Taped | None,
    camera_mm: float | None = None,
) -> TableFit:
    lens = _lens_to_use(grey, rig, camera_mm)
    in_view = {sighting.id for sighting in sightings}
    missing = [anchor.id for anchor in kit.anchor if anchor.id not in in_view]
    unplaced = any(anchor.at_mm is None for anchor in kit.anchor if anchor.id in in_view)
    if missing and (taped or unplaced or not isinstance(lens, Lens) or len(kit.anchor) - len(missing) < 3):
        wanted = [anchor.id for anchor in kit.anchor]
        cause = why_no_tags(grey, kit.dictionary, wanted, "anchors", len(sightings))
        raise InputError(
            cause or f"anchors {missing} are not in view; uncover them, or aim the camera at them"
        )
    try:
        fit = _best_fit(grey, lens, kit, sightings, taped)
    except InputError as error:
        raise InputError(
            why_no_tags(grey, kit.dictionary, kit.tags, "anchors", len(in_view)) or error
        ) from None
    assert fit.rig.table
    warnings = [
        f"Anchor {tag} is not in view, so the others could not be checked against it: "
        "uncover it, and calibrate again"
        for tag in missing
    ]
    found_mm = fit.rig.table.mount.at_mm[2]
    if camera_mm and abs(found_mm / camera_mm - 1) > NOTABLE_HEIGHT:
        warnings.append(f"The camera looks {found_mm:.0f} mm up, not {camera_mm:g}: check the tapings")
    held = rig.camera if rig else {}
    return TableFit(fit.rig.model_copy(update={"camera": held}), (*warnings, *fit.warnings))


def check_distance(grey: Grey, sightings: Sequence[Sighting], kit: Kit, taped: Taped) -> None:
    """Raises what `fit_table` would, whatever the camera's height. Flat things hardly depend on that."""
    height, width = grey.shape
    any_lens = Lens(width=width, height=height, fx=0.7 * width, fy=0.7 * width, cx=width / 2, cy=height / 2)
    anchors = [s for s in sightings if any(s.id == anchor.id for anchor in kit.anchor)]
    fit_table(grey, anchors, kit, Rig(lens=any_lens, focal_doubt=0.5), taped)


def with_board_lens(rig: Rig, lens: Lens) -> Rig:
    """The rig with a new lens. Its table is fitted again from the anchors as they were seen, or dropped."""
    if (rig.lens.width, rig.lens.height) != (lens.width, lens.height):
        return Rig(lens=lens)
    table = rig.table
    if not table or not table.dictionary:
        return Rig(lens=lens, table=table, camera=rig.camera)
    seen = {a.id: Sighting(a.id, np.array(a.corners_px), a.noise_px) for a in table.anchors if a.corners_px}
    try:
        anchors = tuple(
            Anchor(id=a.id, size_mm=a.size_mm, at_mm=a.stated_mm, heading_deg=a.heading_deg)
            for a in table.anchors
            if a.size_mm and a.id in seen
        )
        table = _fit(lens, Kit(dictionary=table.dictionary, anchor=anchors), seen, [], table.taped).rig.table
    except (InputError, ValueError):
        table = None
    return Rig(lens=lens, table=table, camera=rig.camera)


def px_per_mm(rig: Rig) -> float:
    """The picture's scale at the middle of the table."""
    assert rig.table and rig.viewpoint
    return float(rig.viewpoint.px_per_mm(np.mean([anchor.at_mm for anchor in rig.table.anchors], axis=0)))


def worst_error_mm(table: Table) -> float:
    """The most that calibration adds to a flat piece's `error_mm`, anywhere between the anchors."""
    if not table.errors:
        return BOUND_95 * table.rms_mm
    places = np.array([anchor.at_mm for anchor in table.anchors])
    between = np.linspace(places[:, None], places[None, :], 9).reshape(-1, 2)
    return BOUND_95 * float(table.errors.at(between).max())


def _lens_to_use(grey: Grey, rig: Rig | None, camera_mm: float | None) -> Lens | Unmeasured:
    height, width = grey.shape
    if camera_mm is not None and not 0 < camera_mm < 100_000:
        raise InputError(f"the camera's height must be a length in millimetres, not {camera_mm:g}")
    if rig and rig.has_board_lens and camera_mm and (width, height) != (rig.lens.width, rig.lens.height):
        raise InputError(
            f"the picture's size is {width}x{height}, but the rig holds a board's lens fit at "
            f"{rig.lens.width}x{rig.lens.height}; to start afresh, move the rig file away, "
            "or give another --rig"
        )
    if rig and (rig.has_board_lens or not camera_mm):
        rig.check_size(grey)
        return Unmeasured(width, height, None, rig.lens.fx, rig.focal_doubt) if rig.focal_doubt else rig.lens
    if not camera_mm:
        raise InputError("the rig has no lens, so the camera's height is needed")
    return Unmeasured(width, height, camera_mm)


def _best_fit(
    grey: Grey, lens: Lens | Unmeasured, kit: Kit, sightings: Sequence[Sighting], taped: Taped | None
) -> TableFit:
    """Where an anchor's id is in view twice, the copy that fits is the anchor."""
    anchors = {anchor.id: anchor for anchor in kit.anchor}
    pieces = [s for s in lone(sightings).values() if s.id not in anchors]
    pieces = sorted(pieces, key=lambda s: s.noise_px / s.side_px)[:MOST_PIECES]
    twice = sorted(anchors.keys() & {s.id for s in sightings} - lone(sightings).keys())
    fits, refusals = [], []
    for seen in ways_to_choose(anchors, sightings):
        try:
            fits.append(_fit(lens, kit, seen, pieces, taped, grey))
        except InputError as error:
            refusals.append(error)
    if not fits:
        raise refusals[0]
    best, *others = sorted(fits, key=_unlike_the_kit)
    if others and _unlike_the_kit(others[0]) <= CLEARLY_WORSE * _unlike_the_kit(best):
        raise InputError(f"anchor {twice[0]} is on the table twice; take one away")
    strays = [
        f"Anchor {tag} is on the table twice: the stray copy was left out; take it away" for tag in twice
    ]
    return replace(best, warnings=(*strays, *best.warnings))


def _unlike_the_kit(fit: TableFit) -> float:
    assert fit.rig.table
    placed = [anchor for anchor in fit.rig.table.anchors if anchor.stated_mm]
    if len(placed) < 3:
        return inf
    return layout_misfit(np.array([a.at_mm for a in placed]), np.array([a.stated_mm for a in placed]))


def _fit(
    lens: Lens | Unmeasured,
    kit: Kit,
    seen: Mapping[int, Sighting],
    pieces: Sequence[Sighting],
    taped: Taped | None,
    grey: Grey | None = None,
) -> TableFit:
    found = [anchor for anchor in kit.anchor if anchor.id in seen]
    corners_px = np.array([seen[anchor.id].corners_px for anchor in found])
    pairs = [(anchor, seen[anchor.id]) for anchor in found]
    if isinstance(lens, Unmeasured):
        complaints.check_height(lens, float(np.median([s.side_px / anchor.size_mm for anchor, s in pairs])))
    survey = Survey(lens, kit.dictionary, pairs, _places(found, taped), grey)
    complaints.check(survey, taped, rough=True)
    survey.refine(pieces)
    complaints.check(survey, taped)
    framed = partial(on_long_side, corners_px) if taped else _unchanged
    view = framed(survey.view)
    corners_mm = view.to_table(corners_px)
    centres, headings, _ = square_pose(corners_mm)
    errors = error_map(survey, framed, corners_mm.reshape(-1, 2))
    misses = survey.misses_mm
    off_mm = np.array(list(misses.values())) if len(misses) > 2 else errors.at(centres)
    scale = float(survey.scales.mean())
    table = Table(
        mount=view.mount,
        anchors=tuple(map(_as_seen, found, [seen[a.id] for a in found], centres, headings)),
        # Ink spread alone changes a tag's apparent size by about this much.
        print_scale=1.0 if abs(scale - 1) < 0.01 else round(scale, 4),
        rms_mm=float(np.sqrt(np.mean(off_mm**2))),
        dictionary=kit.dictionary,
        taped=taped,
        errors=errors,
    )
    focal_doubt = None if isinstance(lens, Lens) else max(errors.camera_height_mm / view.at_mm[2], 1e-3)
    rig = Rig(lens=view.lens, focal_doubt=focal_doubt, table=table)
    return TableFit(rig, _warnings(rig, misses, survey.uneven_mm))


def _unchanged(view: Viewpoint) -> Viewpoint:
    return view


def _places(found: list[Anchor], taped: Taped | None) -> dict[int, tuple[float, float]]:
    """The places that set the table's frame and scale."""
    ids = [anchor.id for anchor in found]
    if taped:
        if taped.first == taped.second or not {taped.first, taped.second} <= set(ids):
            raise InputError(f"the distance must be between two different anchors out of {ids}")
        if not 0 < taped.mm < 100_000:
            raise InputError(f"the distance must be a length in millimetres, not {taped.mm:g}")
        return {taped.first: (0, 0), taped.second: (taped.mm, 0)}
    places = {anchor.id: anchor.at_mm for anchor in found if anchor.at_mm}
    if len(places) < min(2, len(found)):
        raise InputError(
            "the kit does not say where the anchors are; tape one distance and give --distance A B MM"
        )
    if len(set(places.values())) < len(places):
        raise InputError("the kit gives two anchors the same at_mm; mend it, or give --distance A B MM")
    return places


def _as_seen(anchor: Anchor, sighting: Sighting, centre_mm: Floats, heading_deg: float) -> SeenAnchor:
    return SeenAnchor(
        id=anchor.id,
        at_mm=centre_mm.tolist(),
        heading_deg=heading_deg,
        stated_mm=anchor.at_mm,
        size_mm=anchor.size_mm,
        corners_px=sighting.corners_px.round(4).tolist(),
        noise_px=round(sighting.noise_px, 4),
    )


def _warnings(rig: Rig, misses_mm: Mapping[int, float], uneven_mm: float) -> tuple[str, ...]:
    assert rig.table
    warnings = []
    error_mm = worst_error_mm(rig.table)
    if len(misses_mm) > 2 and max(misses_mm.values()) > NOTABLE_MM:
        worst = max(misses_mm, key=misses_mm.__getitem__)
        warnings.append(
            f"Anchor {worst} lies {misses_mm[worst]:.1f} mm from where the kit says, which is allowed for: "
            "for the least error, tape one distance and give --distance A B MM"
        )
    if uneven_mm > NOTABLE_MM:
        warnings.append("The anchors do not lie quite flat, which widens the error: tape them down all round")
    elif error_mm > ROUGH_MM and not rig.has_board_lens and not warnings:
        warnings.append("The anchors do not show this lens well, which widens the error: use the lens board")
    return tuple(warnings)
