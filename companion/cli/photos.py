"""The photos that a command is given, and the names of the drawings that it makes of them."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from vision.inputs import InputError

Photos = Annotated[list[Path], typer.Argument(metavar="PHOTO...", help="Pictures, or folders of them.")]
SYSTEM_FILES = {"thumbs.db", "ehthumbs.db", "desktop.ini", ".ds_store"}


class Drawing(StrEnum):
    """How the name of a drawing ends, when it is saved beside its photo."""

    MEASURED = "-measured.png"
    TAGS = "-tags.png"
    DICE = "-dice.png"


def _is_clutter(path: Path) -> bool:
    """Whether Windows, macOS or an iPhone left this file beside the photos. A shell's `*` brings it along."""
    name = path.name.lower()
    return name in SYSTEM_FILES or name.startswith("._") or name.endswith(".aae")


def _photos_in(folder: Path) -> list[Path]:
    """A folder's pictures, without the drawings that an earlier `--draw` saved beside them."""
    from hw.recordings import pictures_in

    pictures = pictures_in(folder)
    drawings = {path.stem + ending for path in pictures for ending in Drawing}
    return [path for path in pictures if path.name not in drawings]


def photos_among(paths: list[Path]) -> list[Path]:
    """The photos that these arguments stand for. Any other file that is named must be a picture."""
    wanted = [path for path in paths if not _is_clutter(path)]
    if not wanted:
        raise InputError(f"{paths[0]}: not a picture, but a file that the system keeps beside pictures")
    return [photo for path in wanted for photo in (_photos_in(path) if path.is_dir() else [path])]


def only_photo(path: Path) -> Path:
    """The photo itself, or a folder's only one."""
    first, *others = photos_among([path])
    if others:
        raise InputError(f"{path}: the folder holds {len(others) + 1} pictures; name one, such as {first}")
    return first


def drawing_path(folder: Path, photos: list[Path], index: int, drawing: Drawing) -> Path:
    """A name for one photo's drawing that overwrites neither a photo nor another drawing."""
    photo = photos[index]
    shared = sum(other.stem == photo.stem for other in photos) > 1
    name = f"{photo.stem}-{index + 1}" if shared else photo.stem
    return folder / (name + (drawing if folder.resolve() == photo.resolve().parent else ".png"))
