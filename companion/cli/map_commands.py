"""Hex maps, and the parts that designs are built from."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from calibration.print.hex_bases import LARGEST_HEX_MM, SMALLEST_HEX_MM
from companion.cli.camera_commands import Paper
from companion.cli.game_commands import GameKey, find_game
from companion.cli.output import Json, emit, remark
from companion.core.hexes.boards import HEX_MM
from companion.core.names import respelling_note
from companion.core.plane.geometry import Outline
from companion.core.rulings import Refused
from companion.core.table import STANDARD_AREA
from companion.play.userdata.folder import DataFolder
from companion.store.naming import same_name
from companion.store.writing import write_whole
from vision.inputs import InputError

if TYPE_CHECKING:
    from companion.core.game import Game
    from companion.core.hexes.boards import HexMap
    from companion.play.userdata.printed_boards import PrintedBoard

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


def _area_or_standard(folder: DataFolder) -> Outline:
    """The play area. A map is the same on any, so a bad kit or rig file does not stop it being listed."""
    from companion.play.tracking.table_tracking import area_in

    try:
        return area_in(folder)
    except InputError as error:
        remark(f"umpire: {error}; going by the standard play area")
        return STANDARD_AREA


def _hex_mm(typed: str | None, folder: DataFolder) -> float:
    if typed is None:
        return folder.load_settings().hex_mm or HEX_MM
    digits = typed.lower().removesuffix("mm").strip()
    if not (digits.isdecimal() and len(digits) < 9 and SMALLEST_HEX_MM <= int(digits) <= LARGEST_HEX_MM):
        raise InputError(
            f"--hex {typed[:20]}: give whole millimetres, from {SMALLEST_HEX_MM} to {LARGEST_HEX_MM}"
        )
    return int(digits)


def write_board(board: "PrintedBoard", out: Path, paper: Paper, as_json: bool) -> None:
    from companion.play.userdata.board_printing import Printing
    from companion.play.userdata.printed_boards import PrintedMap

    if out.suffix.lower() != ".pdf":
        raise InputError(f"{out}: the name must end in .pdf")
    folder = DataFolder.of_user()
    printing = Printing(board, _area_or_standard(folder))
    write_whole(out, printing.pdf(paper.value))
    data = {"game": board.game, "name": board.name, "path": str(out)}
    sizes: dict[str, object] = {"sheets": printing.sheets, "size_mm": printing.size_mm}
    if isinstance(board, PrintedMap):
        sizes |= {"hex_mm": round(board.size_mm), "fits": not printing.warning}
    emit(as_json, data | sizes, "\n".join([f"Wrote {out}. Print at actual size.", *printing.advice]))
    if printing.warning:
        remark(f"umpire: {printing.warning}")
    try:
        printing.record(folder)
    except InputError as error:
        remark(f"umpire: {error}; the board will be known only until {board.name} is edited")


@app.command("list")
def list_maps(game: GameKey, as_json: Json = False) -> None:
    """Show a game's maps, your own first."""
    from companion.play.userdata.maps import maps_for
    from companion.play.userdata.printed_boards import PrintedMap

    rules = find_game(game)
    folder = DataFolder.of_user()
    found, complaints = maps_for(rules, folder)
    area = _area_or_standard(folder)
    for drawn in found:
        largest_mm = PrintedMap(rules.key, drawn.name, drawn.rows, HEX_MM).largest_fit_mm(area)
        data = {"game": rules.key, "name": drawn.name, "rows": list(drawn.rows), "largest_hex_mm": largest_mm}
        fit = f"of up to {largest_mm} mm" if largest_mm else "(too many for the play area)"
        emit(as_json, data, f"{drawn.name}: {len(drawn.rows[0])} by {len(drawn.rows)} hexes {fit}")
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
    hex_mm: Annotated[
        str | None,
        typer.Option(
            "--hex", metavar="MM", help="Across the flats. By default, as chosen in the app, or 40."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Write a map as true-size pages."""
    from companion.play.userdata.printed_boards import PrintedMap

    size_mm = _hex_mm(hex_mm, DataFolder.of_user())
    rules, drawn = _find(game, name)
    write_board(PrintedMap(rules.key, drawn.name, drawn.rows, size_mm), out, paper, as_json)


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
