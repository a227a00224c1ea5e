"""Hex maps, and the parts that designs are built from."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.cli.camera_commands import Paper
from companion.cli.game_commands import GameKey, find_game
from companion.cli.output import Json, emit, remark
from companion.core.names import respelling_note
from companion.core.rulings import Refused
from companion.play.userdata.folder import DataFolder
from companion.store.naming import same_name
from companion.store.writing import write_whole
from vision.inputs import InputError

if TYPE_CHECKING:
    from companion.core.game import Game
    from companion.core.hexes.boards import HexMap

app = typer.Typer(help="List, share and print hex maps.", no_args_is_help=True, rich_markup_mode=None)
Name = Annotated[str, typer.Argument(metavar="NAME")]


def _find(key: str, name: str) -> tuple["Game[Any]", "HexMap"]:
    from companion.play.userdata.maps import maps_for

    game = find_game(key)
    found, complaints = maps_for(game, DataFolder.of_user())
    for drawn in found:
        if same_name(drawn.name, name):
            return game, drawn
    raise Refused("; ".join([f"{game.title} has no map named {name!r}", *complaints[:1]]))


@app.command("list")
def list_maps(game: GameKey, as_json: Json = False) -> None:
    """Show a game's maps, your own first."""
    from companion.play.userdata.maps import maps_for

    rules = find_game(game)
    found, complaints = maps_for(rules, DataFolder.of_user())
    for drawn in found:
        data = {"game": rules.key, "name": drawn.name, "rows": list(drawn.rows)}
        emit(as_json, data, f"{drawn.name}: {len(drawn.rows[0])} by {len(drawn.rows)} hexes")
    for complaint in complaints:
        remark(f"umpire: {complaint}")


@app.command()
def export(
    game: GameKey, name: Name, out: Annotated[Path, typer.Argument(metavar="OUT.toml")], as_json: Json = False
) -> None:
    """Write a map to a new file."""
    from companion.play.userdata.maps import write_map

    if out.exists():
        raise InputError(f"{out}: it already exists; choose another name")
    rules, drawn = _find(game, name)
    write_map(out, rules, drawn)
    emit(as_json, {"game": rules.key, "name": drawn.name, "path": str(out)}, f"Wrote {out}.")


@app.command("import")
def import_map(file: Path, as_json: Json = False) -> None:
    """Add the map in a file. It never replaces one."""
    from companion.play.userdata.maps import read_map, save_map

    game, drawn = read_map(file)
    saved = save_map(game, DataFolder.of_user(), drawn)
    news = f"Added {saved.name} to the maps of {game.title}{respelling_note(saved.name)}."
    emit(as_json, {"game": game.key, "name": saved.name}, news)


@app.command("print")
def print_map(
    game: GameKey,
    name: Name,
    out: Annotated[Path, typer.Argument(metavar="OUT.pdf")],
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.A4,
    as_json: Json = False,
) -> None:
    """Write a map as true-size pages."""
    from companion.play.userdata.maps import printed_map

    if out.suffix.lower() != ".pdf":
        raise InputError(f"{out}: the name must end in .pdf")
    rules, drawn = _find(game, name)
    write_whole(out, printed_map(rules, drawn, paper.value))
    emit(
        as_json,
        {"game": rules.key, "name": drawn.name, "path": str(out)},
        f"Wrote {out}. Print at actual size.",
    )


def parts(game: GameKey, as_json: Json = False) -> None:
    """Write a game's parts to a file that you can edit, or check that file."""
    rules = find_game(game)
    if rules.parts is None:
        raise Refused(f"{rules.title} has no parts to change")
    path = DataFolder.of_user().parts(rules.key)
    text = (
        f"{path} is sound." if path.exists() else f"Wrote {path}. Edit it, then run this again to check it."
    )
    if not path.exists():
        write_whole(path, f"version = 1\n\n{rules.parts.text}".encode())
    emit(as_json, {"game": rules.key, "path": str(path)}, text)
