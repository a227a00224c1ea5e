"""The `umpire` command."""

import os

from companion.play.upkeep.logs import log_to_terminal

# Its matrices are small, so BLAS threads would only take cores from the screen. This must precede numpy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A file that is no video gets our one message, not the decoder's too.
os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from companion.cli import (
    bench_command,
    calibrate_commands,
    camera_commands,
    care_commands,
    check_kit_command,
    course_commands,
    dice_command,
    game_commands,
    history_commands,
    league_commands,
    map_commands,
    roster_commands,
    scenario_commands,
    simulate_command,
    tags_command,
    track_command,
    voice_commands,
)
from companion.cli.output import remark
from companion.core.rulings import Refused
from companion.store.files import Damaged, Missing, StoreError
from companion.ui.display import DisplayError
from hw.camera import CameraError
from vision.inputs import InputError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
calibrate = typer.Typer(help="Fit the lens, then the table.", no_args_is_help=True, rich_markup_mode=None)
for command in (game_commands.play, game_commands.tour, game_commands.judge, simulate_command.simulate):
    app.command()(command)
for tool in (
    camera_commands.kit,
    check_kit_command.check_kit,
    camera_commands.measure,
    tags_command.tags,
    dice_command.dice,
    track_command.track,
    bench_command.bench,
):
    app.command()(tool)
for care in (care_commands.doctor, care_commands.restore, care_commands.wiring):
    app.command()(care)
for saved in (
    history_commands.history,
    history_commands.players,
    history_commands.report,
    history_commands.export,
):
    app.command()(saved)
app.command("import")(history_commands.import_game)
calibrate.command()(calibrate_commands.lens)
calibrate.command()(calibrate_commands.table)
app.add_typer(calibrate, name="calibrate")
app.add_typer(roster_commands.app, name="roster")
app.add_typer(map_commands.app, name="map")
app.add_typer(course_commands.app, name="course")
app.add_typer(scenario_commands.app, name="scenario")
app.add_typer(voice_commands.app, name="voice")
app.command()(map_commands.parts)
app.command()(league_commands.league)
app.add_typer(league_commands.app, name="script")


@app.callback(invoke_without_command=True)
def umpire(
    context: typer.Context,
    camera: game_commands.Camera = "auto",
    size: game_commands.Size = None,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    verbose: Annotated[bool, typer.Option("--verbose", help="Print the whole log on stderr.")] = False,
) -> None:
    """Referees games played with real pieces on a real table. With no command, it opens the app."""
    log_to_terminal(verbose)
    if show_version:
        print(f"table-umpire {version('table-umpire')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        game_commands.play(camera, size)


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    # These two options may stand on either side of the command's name.
    verbose = ["--verbose"] if "--verbose" in arguments else []
    arguments = [argument for argument in arguments if argument not in verbose]
    if arguments[:1] == ["--json"] and len(arguments) > 1:
        arguments = [*arguments[1:], "--json"]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A plain ASCII terminal has no degree sign.
    try:
        app([*verbose, *arguments], prog_name="umpire")
    except Missing as error:
        remark(f"umpire: {error}; `umpire restore` goes on without them")
        sys.exit(1)
    except Damaged as error:
        remark(f"umpire: {error}; `umpire restore` sets the file aside and goes back to a backup")
        sys.exit(1)
    except (CameraError, DisplayError, InputError, Refused, StoreError) as error:
        remark(f"umpire: {error}")
        sys.exit(1)
