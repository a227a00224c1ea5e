"""`umpire dice`: reading thrown dice from photos."""

from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

from companion.cli.output import Json, RigFile, about, emit, progress
from companion.cli.photos import Drawing, Photos, drawing_path, only_photo, photos_among
from companion.play.userdata.folder import DataFolder
from vision.dice.kinds import CUBES, Die, DieKind
from vision.inputs import InputError

LEAST_DIE_PX, MOST_DIE_PX = 10, 2000


def dice(
    photos: Photos,
    kind: Annotated[DieKind | None, typer.Option(case_sensitive=False, help="Default: d6 and dF.")] = None,
    die_px: Annotated[
        float | None, typer.Option(metavar="N", help="A die's rough width. Default: 16 mm through the rig.")
    ] = None,
    before: Annotated[Path | None, typer.Option(metavar="PHOTO", help="The table before the throw.")] = None,
    draw: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each photo, with its dice.")] = None,
    rig_file: RigFile = None,
    as_json: Json = False,
) -> None:
    """Read the dice in each photo."""
    from companion.store.kit_and_rig import load_rig
    from companion.store.pictures import load_in_colour, load_picture, save_picture
    from vision.dice.reader import read_dice, slant_in, usual_die_px
    from vision.table.annotate import labelled

    rig = slant = None
    if die_px is None:
        rig_file = rig_file or DataFolder.of_user().rig
        rig = load_rig(rig_file) if rig_file.exists() else None
        if not (rig and rig.viewpoint):
            raise InputError(f"{rig_file}: no table has been calibrated, so give a die's width with --die-px")
        die_px = usual_die_px(rig.viewpoint)
        slant = slant_in(rig.viewpoint)
    if not LEAST_DIE_PX <= die_px <= MOST_DIE_PX:
        raise InputError(f"--die-px {die_px:g}: a die must be {LEAST_DIE_PX} to {MOST_DIE_PX} pixels wide")
    earlier = load_picture(only_photo(before)) if before else None
    photos = photos_among(photos)
    results = []
    for photo in progress(photos, "Reading"):
        with about(photo):
            grey = load_picture(photo)
            colour = load_in_colour(photo)
            if rig:
                rig.check_size(grey)
            if earlier is not None and earlier.shape != grey.shape:
                raise InputError(f"it is not the same size as {before}, so the two cannot be compared")
        started = perf_counter()
        found = read_dice(grey, die_px, [kind] if kind else CUBES, earlier, lambda: colour, slant)  # noqa: B023
        results.append((found, 1000 * (perf_counter() - started)))
    for index, (photo, (found, ms)) in enumerate(zip(photos, results, strict=True)):
        if draw:
            rings = [((die.x_px, die.y_px), die.width_px, _face(die), die.sure) for die in found]
            save_picture(
                drawing_path(draw, photos, index, Drawing.DICE), labelled(load_picture(photo), rings)
            )
        lines = [f"{photo}: {len(found)} {'die' if len(found) == 1 else 'dice'} in {ms:.0f} ms"]
        lines += [f"  {die.kind:<3} {_face(die):>3} at {die.x_px:.0f}, {die.y_px:.0f}" for die in found]
        data = {"photo": str(photo), "ms": round(ms, 2), "dice": [_to_json(die) for die in found]}
        emit(as_json, data, "\n".join(lines))


def _face(die: Die) -> str:
    face = f"{die.face:+d}" if die.kind is DieKind.FUDGE and die.face else str(die.face)
    return face if die.sure else f"{face}?"


def _to_json(die: Die) -> dict[str, object]:
    place = {"x_px": round(die.x_px, 1), "y_px": round(die.y_px, 1)}
    return {"kind": die.kind.value, "face": die.face, **place, "sure": die.sure, "cocked": die.cocked}
