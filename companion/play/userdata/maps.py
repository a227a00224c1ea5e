"""Hex maps in files, and where the players' mat lies."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomli_w

from companion.core.game import Game
from companion.core.hexes.boards import Atlas, Grid, HexMap
from companion.core.names import imported_name, stored_name
from companion.core.rulings import Refused
from companion.games import GAMES
from companion.play.userdata.folder import DataFolder
from companion.store.naming import first_free, same_name
from companion.store.typed_files import faults_in, files_in, parse, read_json, read_toml
from companion.store.writing import write_whole
from vision.inputs import InputError, Typed


class MapFile(Typed):
    """A map's TOML file."""

    version: int = 1
    game: str
    name: str
    rows: list[str]


class GridFile(Typed):
    """The file that says where the mat's hexes lie on the table."""

    version: int = 1
    grid: Grid


def atlas_of(game: Game[Any]) -> Atlas:
    if not isinstance(game.ground, Atlas):
        raise Refused(f"{game.title} is not played on hexes")
    return game.ground


def read_map(path: Path, check_name: Callable[[str], str] = imported_name) -> tuple[Game[Any], HexMap]:
    file = parse(MapFile, read_toml(path, "map"), path)
    game = GAMES.get(file.game.strip().lower())
    with faults_in(path):
        if game is None or not isinstance(game.ground, Atlas):
            known = ", ".join(key for key in GAMES if isinstance(GAMES[key].ground, Atlas))
            raise Refused(f"game: {file.game[:40]!r} is not one of {known}")
        # Editors turn three open hexes into one character.
        rows = [row.replace("\N{HORIZONTAL ELLIPSIS}", "...") for row in file.rows]
        return game, HexMap(check_name(file.name), game.ground.checked(rows))


def write_map(path: Path, game: Game[Any], drawn: HexMap) -> None:
    """Writes a map's file. Odd rows are set off by a space, so that the file looks like the map."""
    rows = [" ".join(row) for row in drawn.rows]
    rows = [f" {row}" if (len(rows) - index) % 2 == 0 else row for index, row in enumerate(rows)]
    legend = "".join(f"# {terrain.letter} {terrain.name}\n" for terrain in atlas_of(game).terrains)
    file = MapFile(game=game.key, name=drawn.name, rows=rows)
    write_whole(path, (tomli_w.dumps(file.model_dump()) + legend).encode())


def maps_for(game: Game[Any], folder: DataFolder) -> tuple[list[HexMap], list[str]]:
    """The players' maps, newest first, then the ready-made; and a complaint for each unreadable file."""
    maps = []
    complaints = []
    others = tuple(f"{key}-" for key in GAMES if key != game.key)
    paths = (path for path in files_in(folder.maps, ".toml") if not path.name.startswith(others))
    for path in sorted(paths, key=lambda path: (len(path.name), path.name), reverse=True):
        try:
            owner, drawn = read_map(path, stored_name)
            if owner.key == game.key:
                maps.append(drawn)
        except InputError as error:
            complaints.append(str(error))
    return [*maps, *atlas_of(game).ready_made], complaints


def save_map(game: Game[Any], folder: DataFolder, drawn: HexMap) -> HexMap:
    """Saves a map as a new file, and returns it as saved. A name that is taken is numbered."""
    maps, _ = maps_for(game, folder)
    wanted = stored_name(drawn.name)
    stem = wanted.rstrip("0123456789 ")[:16]
    name = first_free(
        lambda n: f"{stem} {n}".strip(), lambda name: any(same_name(name, each.name) for each in maps), wanted
    )
    saved = HexMap(name, atlas_of(game).checked(drawn.rows))
    write_map(first_free(lambda n: folder.maps / f"{game.key}-{n}.toml", Path.exists), game, saved)
    return saved


def load_grid(folder: DataFolder) -> Grid | None:
    return parse(GridFile, read_json(folder.grid, "grid"), folder.grid).grid if folder.grid.exists() else None


def save_grid(folder: DataFolder, grid: Grid) -> None:
    write_whole(folder.grid, GridFile(grid=grid).model_dump_json(indent=1).encode())
