"""Printing the kit, calibrating, measuring and tracking."""

from enum import StrEnum
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.output import Json, KitFile, RigFile, about, emit, progress, remark
from companion.play.folder import Folder
from vision.files import InputError, write_whole

if TYPE_CHECKING:
    from vision.kit import Kit
    from vision.reading import Reading
    from vision.rig import Rig


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def _load(kit_file: Path | None, rig_file: Path | None) -> tuple["Kit", "Rig", Path]:
    from calibration.standard_kit import standard_kit
    from vision.kit import load_kit
    from vision.rig import load_rig

    folder = Folder.of_user()
    kit = load_kit(kit_file or folder.kit) if kit_file or folder.kit.exists() else standard_kit()
    return kit, load_rig(rig_file or folder.rig), rig_file or folder.rig


def kit(
    out: Annotated[Path, typer.Argument(metavar="OUT.pdf")],
    game: Annotated[str | None, typer.Option(help="Print only this game's pieces.")] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.A4,
    as_json: Json = False,
) -> None:
    """Write the true-size printables, and the matching kit file."""
    from calibration.printables import GAME_PAGES, kit_pdf
    from calibration.standard_kit import BOARD, completed, standard_kit
    from vision.kit import load_kit

    if out.suffix.lower() != ".pdf":
        raise InputError(f"{out}: the name must end in .pdf")
    if game and game.lower() not in GAME_PAGES:
        raise InputError(f"--game {game}: there are pages for {', '.join(GAME_PAGES)}")
    kit, toml = standard_kit(), out.with_suffix(".toml")
    if toml.exists() and completed(load_kit(toml)) != kit:
        raise InputError(
            f"{toml}: this kit file has changes that would be lost; choose another name, or move it"
        )
    write_whole(out, kit_pdf(kit, paper.value, game and game.lower()))
    write_whole(toml, kit.to_toml())
    text = f"Wrote {out} and {toml}. Print at actual size. The lens board is {BOARD}"
    emit(as_json, {"path": str(out), "kit": str(toml), "board": BOARD}, text)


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

    kit, rig, rig_file = _load(kit_file, rig_file)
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


def _describe(reading: "Reading", kit: "Kit") -> list[str]:
    lines = [
        f"  {kit.pieces[p.id].label:<16}{p.x_mm:8.1f}{p.y_mm:8.1f} mm ± {p.error_mm:.1f}{p.heading_deg:8.1f}°"
        for p in reading.pieces
    ]
    for ruler in reading.rulers:
        lines.append(
            f"  Ruler {ruler.name}: clicks {' '.join('?' if c is None else str(c) for c in ruler.clicks)}"
        )
    return lines + [f"  {warning}" for warning in reading.warnings]


def measure(
    photos: Annotated[list[Path], typer.Argument(metavar="PHOTO...")],
    kit_file: KitFile = None,
    rig_file: RigFile = None,
    draw: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each photo with its reading drawn on.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Measure the pieces in each photo."""
    from vision.annotate import annotated
    from vision.measure import Gauge
    from vision.pictures import load_picture, save_picture

    kit, rig, rig_file = _load(kit_file, rig_file)
    with about(rig_file):
        gauge = Gauge(kit, rig)
    readings = []
    for photo in progress(photos, "Measuring"):
        with about(photo):
            grey, started = load_picture(photo), perf_counter()
            readings.append((gauge.measure(grey), 1000 * (perf_counter() - started)))
    stems = [photo.stem for photo in photos]
    for index, (photo, (reading, ms)) in enumerate(zip(photos, readings, strict=True)):
        if draw:
            name = f"{photo.stem}-{index + 1}" if stems.count(photo.stem) > 1 else photo.stem
            name += "-measured" if draw.resolve() == photo.resolve().parent else ""
            save_picture(draw / f"{name}.png", annotated(load_picture(photo), reading, kit))
        text = "\n".join([f"{photo}: {len(reading.pieces)} pieces in {ms:.0f} ms", *_describe(reading, kit)])
        emit(as_json, {"photo": str(photo), "ms": round(ms, 2)} | reading.to_json(), text)


def track(
    clip: Annotated[Path, typer.Argument(help="A video, or a folder of frames.")],
    kit_file: KitFile = None,
    rig_file: RigFile = None,
    fps: Annotated[
        float | None, typer.Option(min=0.1, max=1000, help="Default: the video's own, or 15.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Run the live tracker over a recording."""
    from hw.recordings import open_recording
    from vision.pictures import load_picture
    from vision.tracker import Tracker

    kit, rig, rig_file = _load(kit_file, rig_file)
    recording, frame, reading = open_recording(clip, load_picture), 0, None
    with about(rig_file):
        tracker = Tracker(kit, rig, fps or recording.fps or 15)
    with about(clip):
        while (grey := recording.read()) is not None:
            started = perf_counter()
            reading = tracker.update(grey)
            timing = {
                "frame": frame,
                "ms": round(1000 * (perf_counter() - started), 2),
                "settled": reading.settled,
            }
            lines = [
                f"Frame {frame}: {kit.pieces[m.id].label} moved from {_pose(m.start)} to {_pose(m.end)}"
                for m in reading.moves
            ]
            if as_json or lines:
                emit(as_json, timing | reading.to_json(), "\n".join(lines))
            frame += 1
    if reading and not as_json:
        print("\n".join([f"After {frame} frames:", *_describe(reading, kit)]))


def _pose(pose: tuple[float, float, float]) -> str:
    return f"({pose[0]:.1f}, {pose[1]:.1f}) at {pose[2]:.1f}°"
