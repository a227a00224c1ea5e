"""Printing the kit, and measuring photos."""

from enum import StrEnum
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.output import Json, KitFile, RigFile, about, emit, progress
from companion.cli.photos import Drawing, Photos, drawing_path, photos_among
from companion.play.userdata.folder import DataFolder
from companion.store.writing import write_whole
from vision.inputs import InputError

if TYPE_CHECKING:
    from vision.table.kit import Kit
    from vision.table.reading import Reading
    from vision.table.rig import Rig


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def load_chosen_kit(kit_file: Path | None) -> "Kit":
    from calibration.print.standard_kit import completed, standard_kit
    from companion.store.kit_and_rig import load_kit

    if kit_file:
        return load_kit(kit_file)
    own = DataFolder.of_user().kit
    return completed(load_kit(own)) if own.exists() else standard_kit()


def load_kit_and_rig(kit_file: Path | None, rig_file: Path | None) -> tuple["Kit", "Rig", Path]:
    from companion.store.kit_and_rig import load_rig

    rig_file = rig_file or DataFolder.of_user().rig
    return load_chosen_kit(kit_file), load_rig(rig_file), rig_file


def _check_kit_options(game: str | None, hex_mm: float | None, starter: bool) -> None:
    from calibration.print.hex_bases import LARGEST_HEX_MM, SMALLEST_HEX_MM
    from calibration.print.printables import GAMES, HEX_GAMES

    if game and game not in GAMES:
        raise InputError(f"--game {game}: there are pages for {', '.join(GAMES)}")
    if starter and game not in (None, "bots"):
        raise InputError(f"--starter: the starter kit is for bots; leave it out to print {game}")
    if hex_mm is None:
        return
    if starter or game not in (None, *HEX_GAMES):
        raise InputError(f"--hex: only {' and '.join(HEX_GAMES)} are played on hexes")
    if not SMALLEST_HEX_MM <= hex_mm <= LARGEST_HEX_MM:
        raise InputError(
            f"--hex {hex_mm:g}: a hex is {SMALLEST_HEX_MM} to {LARGEST_HEX_MM} mm across its flats"
        )


def kit(
    out: Annotated[Path, typer.Argument(metavar="OUT.pdf")],
    game: Annotated[str | None, typer.Option(help="Print only this game's pieces.")] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.A4,
    hex_mm: Annotated[
        float | None, typer.Option("--hex", metavar="MM", help="Print bases for hexes of this width.")
    ] = None,
    starter: Annotated[
        bool, typer.Option("--starter", help="Print only two sheets: Battlin' Bots for two players.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Write the true-size printables, and the matching kit file."""
    from calibration.print.printables import kit_pdf, starter_pdf
    from calibration.print.standard_kit import BOARD, completed, standard_kit
    from companion.store.kit_and_rig import load_kit

    if out.suffix.lower() != ".pdf":
        raise InputError(f"{out}: the name must end in .pdf")
    game = game.lower() if game else None
    _check_kit_options(game, hex_mm, starter)
    kit, toml = standard_kit(), out.with_suffix(".toml")
    if toml.exists() and completed(load_kit(toml)) != kit:
        raise InputError(
            f"{toml}: this kit file has changes that would be lost; choose another name, or move it"
        )
    write_whole(out, starter_pdf(kit, paper.value) if starter else kit_pdf(kit, paper.value, game, hex_mm))
    write_whole(toml, kit.to_toml())
    text = f"Wrote {out} and {toml}. Print at actual size."
    if not starter:
        text += f" Page 1 lists what each game needs. The lens board is {BOARD}"
    emit(as_json, {"path": str(out), "kit": str(toml), "board": BOARD}, text)


def describe(reading: "Reading", kit: "Kit") -> list[str]:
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
    photos: Photos,
    kit_file: KitFile = None,
    rig_file: RigFile = None,
    draw: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each photo with its reading drawn on.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Measure the pieces in each photo."""
    from companion.store.pictures import load_picture, save_picture
    from vision.table.annotate import annotated
    from vision.table.measure import Gauge

    kit, rig, rig_file = load_kit_and_rig(kit_file, rig_file)
    with about(rig_file):
        gauge = Gauge(kit, rig)
    photos = photos_among(photos)
    readings = []
    for photo in progress(photos, "Measuring"):
        with about(photo):
            grey, started = load_picture(photo), perf_counter()
            reading = gauge.measure(grey)
            ms = 1000 * (perf_counter() - started)
            readings.append((reading if reading.pieces else gauge.explained(grey, reading), ms))
    for index, (photo, (reading, ms)) in enumerate(zip(photos, readings, strict=True)):
        if draw:
            drawn = drawing_path(draw, photos, index, Drawing.MEASURED)
            save_picture(drawn, annotated(load_picture(photo), reading, kit))
        text = "\n".join([f"{photo}: {len(reading.pieces)} pieces in {ms:.0f} ms", *describe(reading, kit)])
        emit(as_json, {"photo": str(photo), "ms": round(ms, 2)} | reading.to_json(), text)
