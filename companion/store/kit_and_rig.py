"""The kit file and the rig file."""

from pathlib import Path

from companion.store.typed_files import parse, read_json, read_toml
from companion.store.writing import write_whole
from vision.inputs import InputError, Typed
from vision.table.kit import Kit
from vision.table.rig import Rig


def load_kit(path: Path) -> Kit:
    if not path.exists():
        raise InputError(f"{path}: there is no such kit file; `umpire kit kit.pdf` makes one")
    return parse(Kit, read_toml(path, "kit"), path)


def load_rig(path: Path) -> Rig:
    if not path.exists():
        raise InputError(
            f"{path}: there is no such rig file; `umpire calibrate table PHOTO --height MM` makes one, "
            "as does `umpire calibrate lens`"
        )
    return parse(Rig, read_json(path, "rig"), path)


class _Blank(Typed):
    """A rig file with no lens in it."""

    version: int = Rig.model_fields["version"].default
    lens: None = None
    table: None = None
    camera: dict[str, float] = {}  # noqa: RUF012 - pydantic copies defaults


def rig_so_far(path: Path) -> tuple[Rig | None, dict[str, float]]:
    """The rig that calibrating starts from, if there is one with a lens, and its focus and exposure."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return None, {}
    data = read_json(path, "rig")
    if not any(key.strip().lower() == "lens" and value is not None for key, value in data.items()):
        return None, parse(_Blank, data, path).camera
    rig = parse(Rig, data, path)
    return rig, rig.camera


def save_rig(path: Path, rig: Rig) -> None:
    write_whole(path, rig.model_dump_json(indent=1).encode())
