"""Looking after the appliance and its saved games."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.output import Json, emit
from companion.core.rulings import Refused
from companion.play.userdata.folder import DataFolder
from companion.store import backups
from companion.store.database import MIGRATIONS
from companion.store.files import Damaged, Missing
from companion.store.writing import write_whole
from vision.inputs import InputError


def doctor(as_json: Json = False) -> None:
    """Check the camera, GPIO, display, calibration, storage, power and heat."""
    from companion.play.upkeep.doctor import examine

    failed = False
    for finding in examine(DataFolder.of_user()):
        fix = f"\n{'':<19}{finding.fix}" if finding.fix else ""
        emit(as_json, asdict(finding), f"{finding.status:<6}{finding.check:<13}{finding.detail}{fix}")
        failed |= finding.status == "fail"
    raise typer.Exit(failed)


def restore(
    even_if_sound: Annotated[
        bool, typer.Option("--even-if-sound", help="Go back although nothing is damaged.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Set damaged saved games aside, and go back to the newest good backup."""
    path = DataFolder.of_user().games
    backup = backups.newest_good(path)
    try:
        sound = backups.examine(path, len(MIGRATIONS), thorough=True) >= 0
    except Missing as loss:
        if not even_if_sound:
            # Every backup is older still, so going back would only lose more.
            backups.accept_loss(path)
            emit(as_json, {"backup": None, "set_aside": None}, f"{loss}. The rest is kept as it is.")
            return
        sound = True
    except Damaged:
        sound = False
    if backup is None and sound:
        raise Refused(f"{path}: there is no backup to go back to")
    if sound and not even_if_sound:
        raise Refused(f"{path}: it is not damaged; to go back to the backup anyway, add --even-if-sound")
    aside = backups.recover(path, backup)
    text = (
        f"Went back to the backup of {backup.made:%d %b %Y, %H:%M}."
        if backup
        else "There is no good backup, so the saved games start afresh."
    )
    data = {"backup": backup and str(backup.path), "set_aside": aside and str(aside)}
    emit(as_json, data, text + (f" The old file is now {aside}." if aside else ""))


def wiring(
    out: Annotated[Path | None, typer.Argument(metavar="[OUT.svg]", help="Draw it too.")] = None,
    as_json: Json = False,
) -> None:
    """List the pins that the settings use."""
    from hw.wiring import drawing, pin_table, wires

    wired = DataFolder.of_user().load_settings().wiring
    if out and out.suffix.lower() != ".svg":
        raise InputError(f"{out}: the name must end in .svg")
    if out:
        write_whole(out, drawing(wired).encode())
    if as_json:
        for wire in wires(wired):
            emit(True, asdict(wire), "")
    else:
        print(pin_table(wired))
