"""`umpire calibrate`: fitting the lens and the table to photos."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.camera_commands import load_kit_and_rig
from companion.cli.output import Json, KitFile, RigFile, about, emit, progress, remark
from companion.play.folder import Folder
from vision.files import InputError


def lens(
    photos: Annotated[list[Path], typer.Argument(metavar="PHOTO...")],
    board: Annotated[
        str | None, typer.Option(metavar="SPEC", help="Default: the printed kit's board.")
    ] = None,
    rig_file: RigFile = None,
    as_json: Json = False,
) -> None:
    """Fit the lens to photos of a board."""
    from calibration.boards import parse_board
    from calibration.lens import fit_lens, why_no_board
    from calibration.standard_kit import BOARD
    from vision.pictures import load_picture
    from vision.rig import Rig, load_rig, save_rig

    pattern, rig_file = parse_board(board or BOARD), rig_file or Folder.of_user().rig
    old = load_rig(rig_file) if rig_file.is_file() and rig_file.stat().st_size else None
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
    found, same_size = fit.lens, old and (old.lens.width, old.lens.height) == size
    save_rig(
        rig_file,
        Rig(lens=found, table=old.table, camera=old.camera) if old and same_size else Rig(lens=found),
    )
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
    advice = [*fit.advice, "Next, run `umpire calibrate table`."]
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
    as_json: Json = False,
) -> None:
    """Fit the camera's pose to the anchors."""
    from calibration.table import Taped, calibrate_table, px_per_mm
    from vision.pictures import load_picture
    from vision.rig import save_rig

    kit, rig, rig_file = load_kit_and_rig(kit_file, rig_file)
    with about(photo):
        rig = calibrate_table(load_picture(photo), kit, rig, Taped(*distance) if distance else None)
    save_rig(rig_file, rig)
    assert rig.table
    found, scale = rig.table, px_per_mm(rig)
    anchors = [{"id": anchor.id, "at_mm": anchor.at_mm} for anchor in found.anchors]
    data = {"rms_mm": found.rms_mm, "px_per_mm": scale, "print_scale": found.print_scale, "anchors": anchors}
    text = (
        f"The anchors fit to {found.rms_mm:.2f} mm. The camera is {found.mount.at_mm[2]:.0f} mm up, with "
        f"{scale:.2f} pixels a millimetre. The kit was printed at {found.print_scale:.0%}. Saved {rig_file}"
    )
    emit(as_json, data, text)
