"""Saved games: listing them, reporting on them, and moving them between tables."""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.output import Json, emit, remark
from companion.core.log import Entry
from companion.play.userdata.folder import DataFolder
from companion.store import backups
from companion.store.files import Behind, Missing
from companion.store.games import GameStore, SavedGame
from companion.store.players import PLAYERS_FROM
from vision.inputs import InputError

GameId = Annotated[int, typer.Argument(min=0, max=2**62, help="From `umpire history`.")]


def _warn_of_loss(store: GameStore) -> None:
    """What is left can still be read."""
    try:
        backups.check_nothing_is_lost(store.path)
    except (Behind, Missing) as loss:
        remark(f"umpire: {loss}; see `umpire restore`")


def _game_to_write(game_id: int, out: Path) -> tuple[SavedGame, Sequence[Entry]]:
    folder = DataFolder.of_user()
    if not folder.games.exists():
        raise InputError(f"{folder.games}: there is no game {game_id}")
    target = Path(os.path.realpath(out))
    kept = target.parent in (folder.root.resolve(), folder.root.resolve() / "backups")
    if kept and os.path.lexists(target):
        raise InputError(f"{out}: that is one of the app's own files; choose another name")
    with closing(GameStore(folder.games, to_read=True)) as store:
        found = store.game(game_id), store.lazy_log(game_id)
        _warn_of_loss(store)
    return found


def history(as_json: Json = False) -> None:
    """List the saved games, the last one played first."""
    path, games = DataFolder.of_user().games, []
    if path.exists():
        with closing(GameStore(path, to_read=True)) as store:
            games = store.games()
            _warn_of_loss(store)
    for saved in games:
        data = {"game_id": saved.id, "game": saved.game, "title": saved.title, "result": saved.result}
        about = f"{saved.played.astimezone():%Y-%m-%d %H:%M}  {saved.game:<10}  {saved.title}"
        text = f"{saved.id:>4}  {about}: {saved.result or 'Unfinished'}"
        emit(as_json, data | {"played": saved.played.isoformat()}, text)
    if not (games or as_json):
        print("There are no saved games.")


def report(
    game_id: GameId, out: Annotated[Path, typer.Argument(metavar="OUT.html")], as_json: Json = False
) -> None:
    """Write a game's battle report, as one HTML file."""
    from companion.play.saved.report import write_report

    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{out}: the name must end in .html")
    write_report(*_game_to_write(game_id, out), out)
    emit(as_json, {"game_id": game_id, "path": str(out)}, f"Wrote the report of game {game_id} to {out}.")


def export(game_id: GameId, file: Path, as_json: Json = False) -> None:
    """Write a whole game to one JSON file."""
    from companion.play.saved.game_files import export_game

    export_game(*_game_to_write(game_id, file), file)
    emit(as_json, {"game_id": game_id, "path": str(file)}, f"Wrote game {game_id} to {file}.")


def import_game(file: Path, as_json: Json = False) -> None:
    """Add an exported game. It never replaces one."""
    from companion.play.saved.game_files import add_game, read_game

    key, game = read_game(file)
    with closing(GameStore(DataFolder.of_user().games)) as store:
        game_id = add_game(store, key, game)
    emit(as_json, {"game_id": game_id}, f"Added {game.title} as game {game_id}.")


def players(as_json: Json = False) -> None:
    """Show the named players' standings, across all games."""
    from companion.play.userdata.players import PlayerList

    path, standings = DataFolder.of_user().games, []
    if path.exists():
        with closing(GameStore(path, to_read=True)) as store:
            standings = PlayerList(store).standings() if store.format >= PLAYERS_FROM else []
    for each in standings:
        data = {
            "name": each.player.name,
            **asdict(each.overall),
            "by_game": {key: asdict(tally) for key, tally in each.by_game.items()},
            "against": {name: asdict(tally) for name, tally in each.against.items()},
        }
        tally = each.overall
        emit(as_json, data, f"{each.player.name:<20} won {tally.won}, lost {tally.lost}, drew {tally.drawn}")
    if not standings:
        remark("No player has been named yet.")
