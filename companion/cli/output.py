"""What commands share: their options, and how they print."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from vision.inputs import InputError

T = TypeVar("T")
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line, and nothing else.")]
KitFile = Annotated[
    Path | None, typer.Option("--kit", metavar="FILE", help="Default: the data folder's, or the printed kit.")
]
RigFile = Annotated[Path | None, typer.Option("--rig", metavar="FILE", help="Default: the data folder's.")]


def emit(as_json: bool, data: dict[str, Any], text: str) -> None:
    print(json.dumps(data) if as_json else text, flush=True)


def remark(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def progress(items: Iterable[T], doing: str) -> Iterable[T]:
    if not sys.stderr.isatty():
        return items
    from rich.console import Console  # These would slow every launch of the app.
    from rich.progress import track

    return track(items, doing, console=Console(stderr=True), transient=True)


@contextmanager
def about(path: Path | str) -> Iterator[None]:
    """Names the file in any complaint that does not already."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error) if str(error).startswith(str(path)) else f"{path}: {error}") from None
