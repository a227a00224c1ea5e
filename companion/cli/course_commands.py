"""Race courses."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.camera_commands import Paper
from companion.cli.map_commands import Name, write_board
from companion.cli.output import Json, emit, remark
from companion.core.rulings import Refused
from companion.core.words import counted
from companion.games import GAMES
from companion.play.userdata.folder import DataFolder
from companion.store.naming import same_name

app = typer.Typer(help="List and print race courses.", no_args_is_help=True, rich_markup_mode=None)


@app.command("list")
def list_courses(as_json: Json = False) -> None:
    """Show Burning Rubber's courses, the ready-made ones first."""
    from companion.play.userdata.courses import RACE, courses_for

    found, complaints = courses_for(GAMES[RACE], DataFolder.of_user())
    for course in found:
        checkpoints = len(course.gates[1:])
        data = {"name": course.name, "checkpoints": checkpoints, "pit": course.pit is not None}
        pit = " and a pit" if course.pit else ""
        emit(as_json, data, f"{course.name}: {counted(checkpoints, 'checkpoint', 'checkpoints')}{pit}")
    for complaint in complaints:
        remark(f"umpire: {complaint}")


@app.command("print")
def print_course(
    name: Name,
    out: Annotated[Path, typer.Argument(metavar="OUT.pdf")],
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.A4,
    as_json: Json = False,
) -> None:
    """Write a course as true-size pages, to fit your play area."""
    from companion.play.tracking.table_tracking import area_in
    from companion.play.userdata.courses import RACE, courses_for
    from companion.play.userdata.printed_boards import PrintedCourse

    folder = DataFolder.of_user()
    found, complaints = courses_for(GAMES[RACE], folder)
    course = next((each for each in found if same_name(each.name, name)), None)
    if course is None:
        raise Refused("; ".join([f"there is no course named {name!r}", *complaints[:1]]))
    area = area_in(folder)
    write_board(
        PrintedCourse(RACE, course.name, course.stretched(course.area, area), area), out, paper, as_json
    )
