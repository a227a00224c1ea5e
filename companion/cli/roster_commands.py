"""Keeping designs: `umpire roster`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.camera_commands import Paper
from companion.cli.game_commands import GameKey, find_game
from companion.cli.output import Json, emit
from companion.core.names import respelling_note
from companion.play.userdata.folder import DataFolder
from companion.store.database import Database
from companion.store.writing import write_whole
from vision.inputs import InputError

if TYPE_CHECKING:
    from companion.core.designs import Design
    from companion.play.userdata.roster import Roster

app = typer.Typer(help="List, copy, share and print designs.", no_args_is_help=True, rich_markup_mode=None)
Name = Annotated[str, typer.Argument(metavar="NAME")]


@contextmanager
def _roster(key: str, name: str | None = None) -> Iterator["Roster"]:
    from companion.play.userdata.roster import Roster

    game, path = find_game(key), DataFolder.of_user().games
    if name is not None and not path.exists():
        # Looking a name up must not leave a new database behind.
        with closing(Database(Path(":memory:"))) as empty:
            Roster(empty, game).find(name)
    with closing(Database(path)) as database:
        yield Roster(database, game)


def _done(as_json: bool, roster: "Roster", design: "Design", text: str, **more: str) -> None:
    emit(as_json, {"game": roster.game.key, "name": design.name} | more, text)


@app.command("list")
def list_designs(game: GameKey, as_json: Json = False) -> None:
    """Show a game's designs, your own first."""
    with _roster(game) as roster:
        for design in roster.designs:
            builder, ready_made = roster.game.builder, design in roster.game.designs
            data = {"game": roster.game.key, "name": design.name, "ready_made": ready_made}
            text = (
                f"{design.name}{' (ready-made)' * ready_made}: {'; '.join(builder.describe(design.figures))}"
            )
            emit(as_json, data | {"figures": builder.in_use(design.figures)}, text)


@app.command()
def copy(
    game: GameKey, name: Name, new_name: Annotated[str | None, typer.Argument()] = None, as_json: Json = False
) -> None:
    """Add a copy of a design."""
    with _roster(game, name) as roster:
        design = roster.find(name)
        made = roster.add(design) if new_name is None else roster.save(new_name, design.figures)
        _done(as_json, roster, made, f"Copied {design.name} to {made.name}.")


@app.command()
def rename(game: GameKey, name: Name, new_name: str, as_json: Json = False) -> None:
    """Rename a design of your own."""
    with _roster(game, name) as roster:
        design = roster.rename(name, new_name)
        _done(as_json, roster, design, f"Renamed to {design.name}.")


@app.command()
def delete(game: GameKey, name: Name, as_json: Json = False) -> None:
    """Delete a design of your own."""
    with _roster(game, name) as roster:
        design = roster.find(name)
        roster.delete(name)
        _done(
            as_json,
            roster,
            design,
            f"Deleted {design.name}. `umpire roster restore {roster.game.key}` undoes that.",
        )


@app.command()
def restore(game: GameKey, as_json: Json = False) -> None:
    """Bring back the design that was deleted last."""
    with _roster(game) as roster:
        design = roster.restore()
        _done(as_json, roster, design, f"Restored {design.name}.")


@app.command()
def export(
    game: GameKey, name: Name, out: Annotated[Path, typer.Argument(metavar="OUT.toml")], as_json: Json = False
) -> None:
    """Write a design to a new file."""
    if out.exists():
        raise InputError(f"{out}: it already exists; choose another name")
    with _roster(game, name) as roster:
        roster.export(design := roster.find(name), out)
        _done(as_json, roster, design, f"Wrote {out}.", path=str(out))


@app.command("import")
def import_design(file: Path, as_json: Json = False) -> None:
    """Add the design in a file. It never replaces one."""
    from companion.play.userdata.roster import read_design

    game, design = read_design(file, DataFolder.of_user())
    with _roster(game.key) as roster:
        added = roster.add(design)
        news = f"Added {added.name} to the {game.title} roster{respelling_note(added.name)}."
        _done(as_json, roster, added, news)


@app.command("print")
def print_design(
    game: GameKey,
    name: Name,
    out: Annotated[Path, typer.Argument(metavar="OUT.pdf")],
    counter: Annotated[str | None, typer.Option(metavar="COLOUR", help="Default: the kit's first.")] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.A4,
    as_json: Json = False,
) -> None:
    """Write a design's filled-in sheet and its counter."""
    from companion.play.tracking.table_tracking import kit_in
    from companion.play.userdata.printing import design_pdf

    if out.suffix.lower() != ".pdf":
        raise InputError(f"{out}: the name must end in .pdf")
    kit = kit_in(DataFolder.of_user())
    with _roster(game, name) as roster:
        design = roster.find(name)
        write_whole(out, design_pdf(roster.game, design, roster.house, kit, counter, paper.value))
        _done(as_json, roster, design, f"Wrote {out}. Print at actual size.", path=str(out))
