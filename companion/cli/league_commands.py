"""BlogBots from the command line: standings, and scripts as text."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.output import Json, emit
from companion.core.rulings import Refused
from companion.play.userdata.folder import DataFolder
from companion.store.games import GameStore
from companion.store.naming import same_name
from vision.inputs import InputError

if TYPE_CHECKING:
    from companion.play.blogbots.open_league import OpenLeague

app = typer.Typer(
    help="Check, export and import BlogBots scripts.", no_args_is_help=True, rich_markup_mode=None
)
League = Annotated[str | None, typer.Option("--league", metavar="NAME", help="Default: the one last played.")]


@contextmanager
def _open_league(name: str | None) -> Iterator["OpenLeague"]:
    from companion.play.blogbots.open_league import OpenLeague
    from companion.store.leagues import LeagueStore

    path = DataFolder.of_user().games
    with closing(GameStore(path if path.exists() else Path(":memory:"))) as store:
        leagues = LeagueStore(store).leagues()
        found = [each for each in leagues if name is None or same_name(each.name, name)]
        if not found:
            raise Refused(f"there is no league named {name!r}" if leagues else "no league has been started")
        yield OpenLeague(store, found[0].id)


def league(name: League = None, as_json: Json = False) -> None:
    """List a BlogBots league's standings."""
    from companion.play.blogbots.front_page import standing

    with _open_league(name) as open_league:
        shown = {"name", "bot", "money", "readiness", "bouts", "wins", "elo", "viewers"}
        for operator in open_league.league.standings:
            row, data = standing(open_league.league, operator), operator.model_dump(include=shown)
            data |= {"banner": operator.banner, "champion": operator.name == open_league.league.champion}
            emit(as_json, data, f"{row.title}: {row.detail}. {row.readiness}.")


@app.command()
def check(file: Path, as_json: Json = False) -> None:
    """Print a script in standard spelling, or name its first mistake."""
    from companion.games.blogbots.advice import warnings
    from companion.play.blogbots.script_editor import load_script

    lines = load_script(file)
    _list(lines, warnings(lines, None), as_json)


def _list(lines: list[str], warnings: list[str], as_json: bool) -> None:
    for line, warning in zip(lines, warnings, strict=True):
        emit(as_json, {"line": line, "warning": warning}, f"{line}  # {warning}" if warning else line)


@app.command()
def export(operator: str, out: Path, name: League = None, as_json: Json = False) -> None:
    """Write an Operator's script to a new text file."""
    from companion.play.blogbots.script_editor import ScriptEditor
    from companion.play.blogbots.workshop_visit import WorkshopVisit

    if os.path.lexists(out):
        raise InputError(f"{out}: it exists already; choose another name")
    with _open_league(name) as open_league:
        ScriptEditor(WorkshopVisit(open_league, operator)).export(out)
    emit(as_json, {"path": str(out)}, f"Wrote {out}.")


@app.command("import")
def import_script(operator: str, file: Path, name: League = None, as_json: Json = False) -> None:
    """Replace an Operator's script."""
    from companion.play.blogbots.script_editor import ScriptEditor, load_script
    from companion.play.blogbots.workshop_visit import WorkshopVisit

    lines = load_script(file)
    with _open_league(name) as open_league:
        script = ScriptEditor(WorkshopVisit(open_league, operator))
        script.write(lines)
        _list(lines, script.warnings, as_json)
