"""`umpire scenario`."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.game_commands import GameKey, find_game
from companion.cli.output import Json, emit, remark
from companion.play.userdata.folder import DataFolder
from vision.inputs import InputError

app = typer.Typer(help="List and share scenarios.", no_args_is_help=True, rich_markup_mode=None)


@app.command("list")
def list_scenarios(game: GameKey, as_json: Json = False) -> None:
    """Show a game's scenarios."""
    from companion.play.userdata.scenarios import scenarios_for

    rules = find_game(game)
    found, complaints = scenarios_for(rules, DataFolder.of_user())
    for each in found:
        data = {
            "game": rules.key,
            "name": each.name,
            "story": each.story,
            "goal": each.goal and each.goal.kind,
            "players": [each.players[0], each.players[-1]],
            "even": each.even,
            "solo": each.is_solo,
            "ready_made": each in rules.scenarios,
        }
        emit(as_json, data, f"{each.name}: {each.story}")
    for complaint in complaints:
        remark(f"umpire: {complaint}")


@app.command()
def export(
    game: GameKey,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    out: Annotated[Path, typer.Argument(metavar="OUT.toml")],
    as_json: Json = False,
) -> None:
    """Write a scenario to a new file, to change or to share."""
    from companion.play.userdata.scenarios import find_scenario, write_scenario

    if out.exists():
        raise InputError(f"{out}: it already exists; choose another name")
    scenario = find_scenario(find_game(game), DataFolder.of_user(), name)
    write_scenario(out, scenario)
    emit(as_json, {"game": scenario.game, "name": scenario.name, "path": str(out)}, f"Wrote {out}.")


@app.command("import")
def import_scenario(file: Path, as_json: Json = False) -> None:
    """Check the scenario in a file, and add it. It never replaces one."""
    from companion.play.userdata.scenarios import add_scenario

    saved = add_scenario(file, DataFolder.of_user())
    emit(as_json, {"game": saved.game, "name": saved.name}, f"Added {saved.name}.")
