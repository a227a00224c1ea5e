"""`umpire calibrate`: fitting the lens and the table to photos."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.camera_commands import load_chosen_kit
from companion.cli.output import Json, KitFile, RigFile, about, emit, progress, remark
from companion.cli.photos import Photos, only_photo, photos_among
from companion.play.userdata.folder import DataFolder
from vision.inputs import InputError


def lens(
    photos: Photos,
    board: Annotated[
        str | None, typer.Option(metavar="SPEC", help="Default: the printed kit's board.")
    ] = None,
    rig_file: RigFile = None,
    as_json: Json = False,
) -> None:
    """Fit the lens to photos of a board."""
    from calibration.boards import parse_board
    from calibration.lens import fit_lens, why_no_board
    from calibration.print.standard_kit import BOARD
    from calibration.table import with_board_lens
    from companion.store.kit_and_rig import rig_so_far, save_rig
    from companion.store.pictures import load_picture
    from vision.table.rig import Rig

    pattern, rig_file = parse_board(board or BOARD), rig_file or DataFolder.of_user().rig
    old, held = rig_so_far(rig_file)
    photos = photos_among(photos)
    views, skipped, size = [], [], None
    for photo in progress(photos, "Finding the board"):
        grey = load_picture(photo)
        size = size or (grey.shape[1], grey.shape[0])
        if grey.shape[::-1] != size:
            raise InputError(
                f"{photo}: its size is {grey.shape[1]}x{grey.shape[0]}, "
                f"but {photos[0]} is {size[0]}x{size[1]}"
            )
        if view := pattern.find(grey):
            views.append(view)
        else:
            skipped.append(photo)
    assert size
    if not views:
        raise InputError(f"{photos[0]}: {why_no_board(pattern, load_picture(photos[0]))}")
    with about(photos[0] if len(photos) == 1 else Path(f"{photos[0]} and {len(photos) - 1} more")):
        fit = fit_lens(views, size)
    found = fit.lens
    rig = with_board_lens(old, found) if old else Rig(lens=found, camera=held)
    save_rig(rig_file, rig)
    for photo in skipped:
        remark(f"{photo}: no board found; left out")
    data = {
        "views": len(fit.views),
        "rms_px": found.rms_px,
        "fx": found.fx,
        "fy": found.fy,
        "cx": found.cx,
        "cy": found.cy,
    }
    text = (
        f"Fitted {len(fit.views)} of {len(photos)} views to {found.rms_px:.2f} px, "
        f"covering {fit.coverage:.0%} of the picture. Focal length {found.fx:.0f} px. Saved {rig_file}"
    )
    refitted = "The table was fitted again with it. If the camera has moved, run `umpire calibrate table`."
    advice = [
        *fit.advice,
        refitted if rig.table and rig.table.errors else "Next, run `umpire calibrate table`.",
    ]
    emit(as_json, data | {"coverage": fit.coverage, "advice": fit.advice}, "\n".join([text, *advice]))


def table(
    photo: Path,
    kit_file: KitFile = None,
    rig_file: RigFile = None,
    distance: Annotated[
        tuple[int, int, float] | None,
        typer.Option(
            metavar="A B MM", help="Survey the anchors from the taped distance between two of them."
        ),
    ] = None,
    height: Annotated[
        float | None,
        typer.Option(
            metavar="MM", help="The lens's taped height above the table. It stands in for a lens board."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Fit the camera's pose to the anchors, and with --height its lens too."""
    from calibration.table import calibrate_table, px_per_mm, worst_error_mm
    from companion.store.kit_and_rig import rig_so_far, save_rig
    from companion.store.pictures import load_picture
    from vision.table.rig import Taped

    kit, rig_file = load_chosen_kit(kit_file), rig_file or DataFolder.of_user().rig
    old, held = rig_so_far(rig_file)
    if not old and height is None:
        lacks = "the rig has no lens" if rig_file.exists() else "there is no such rig file"
        raise InputError(
            f"{rig_file}: {lacks}; give the camera's height with --height MM, "
            "or run `umpire calibrate lens` first"
        )
    photo = only_photo(photo)
    with about(photo):
        fit = calibrate_table(load_picture(photo), kit, old, Taped(*distance) if distance else None, height)
    rig = fit.rig.model_copy(update={"camera": held})
    save_rig(rig_file, rig)
    assert rig.table
    found, scale, error_mm = rig.table, px_per_mm(rig), worst_error_mm(rig.table)
    data = {
        "rms_mm": found.rms_mm,
        "px_per_mm": scale,
        "print_scale": found.print_scale,
        "anchors": [{"id": anchor.id, "at_mm": anchor.at_mm} for anchor in found.anchors],
        "error_mm": error_mm,
        "lens": "board" if rig.has_board_lens else "anchors",
        "warnings": fit.warnings,
    }
    lines = [
        f"The anchors fit to {found.rms_mm:.2f} mm. The camera is {found.mount.at_mm[2]:.0f} mm up, with "
        f"{scale:.2f} pixels a millimetre. The kit was printed at {found.print_scale:.0%}. Saved {rig_file}"
    ]
    if not rig.has_board_lens:
        lines.append(
            f"With no lens board, a flat piece may be {error_mm:.1f} mm out. "
            "`umpire calibrate lens` is the way to a tenth of a millimetre."
        )
    elif height is not None:
        lines.append("The rig's lens, from a board, was kept: the height only checked it.")
    emit(as_json, data, "\n".join(lines))
    for warning in fit.warnings:
        remark(f"{photo}: {warning}")
