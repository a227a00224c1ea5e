"""`umpire check-kit`: Check my kit, from photos."""

from time import perf_counter
from typing import TYPE_CHECKING

from companion.cli.camera_commands import load_chosen_kit
from companion.cli.output import Json, KitFile, RigFile, about, emit, progress
from companion.cli.photos import Photos, photos_among
from companion.play.userdata.folder import DataFolder

if TYPE_CHECKING:
    from vision.table.grading.faults import Graded


def check_kit(
    photos: Photos, kit_file: KitFile = None, rig_file: RigFile = None, as_json: Json = False
) -> None:
    """Name and grade the pieces in each photo, with the cause and the cure for a poor one."""
    from companion.play.prepare.kit_check import inspector_for
    from companion.store.kit_and_rig import load_rig
    from companion.store.pictures import load_picture
    from vision.table.grading.faults import tally

    kit = load_chosen_kit(kit_file)
    own_rig = DataFolder.of_user().rig
    rig = load_rig(rig_file or own_rig) if rig_file or own_rig.exists() else None
    inspector = inspector_for(kit, rig)
    photos = photos_among(photos)
    results = []
    for photo in progress(photos, "Checking"):
        with about(photo):
            grey = load_picture(photo)
            if rig and rig_file:
                rig.check_size(grey)
            started = perf_counter()
            results.append((inspector.inspect(grey), 1000 * (perf_counter() - started)))
    for photo, (inspection, ms) in zip(photos, results, strict=True):
        data = {
            "photo": str(photo),
            "ms": round(ms, 2),
            "measured": inspection.measured,
            "pieces": [piece.to_json() for piece in inspection.pieces],
            "warnings": inspection.warnings,
        }
        lines = [
            f"{photo}: {tally(inspection.pieces)}",
            *(line for piece in inspection.pieces for line in _describe(piece)),
            *(f"  {warning}" for warning in inspection.warnings),
        ]
        emit(as_json, data, "\n".join(lines))


def _describe(piece: "Graded") -> list[str]:
    centre = piece.centre_px
    place = "" if centre is None else f" at {centre[0]:.0f}, {centre[1]:.0f}"
    seen = f" ({piece.tags_seen})" if piece.tags_seen else ""
    lines = [f"  {piece.grade.word}  {piece.name}{place}{seen}"]
    for fault in piece.faults:
        lines += [f"        {fault.title}. {fault.detail}", f"        Cure: {fault.cure}"]
    return lines
