"""`umpire tags`: what the camera sees, with no rig."""

from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.camera_commands import load_chosen_kit
from companion.cli.output import Json, KitFile, about, emit, progress
from companion.cli.photos import Drawing, Photos, drawing_path, photos_among
from vision.inputs import InputError

if TYPE_CHECKING:
    from vision.table.kit import Kit
    from vision.tags.reader import Sighting


def tags(
    photos: Photos,
    kit_file: KitFile = None,
    dictionary: Annotated[
        str | None, typer.Option(metavar="NAME", help="Read any id of this dictionary, such as DICT_4X4_250.")
    ] = None,
    draw: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each photo with its tags outlined.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List the tags in each photo, and say why others cannot be read."""
    from companion.store.pictures import load_picture, save_picture
    from vision.table.annotate import outlined
    from vision.table.diagnose import why_tags_are_unread
    from vision.tags.reader import TagReader

    if kit_file and dictionary is not None:
        raise InputError("give --kit or --dictionary, not both: a kit names its own dictionary")
    kit = load_chosen_kit(kit_file) if dictionary is None else None
    name = kit.dictionary if kit else _dictionary_named(dictionary or "")
    reader = TagReader(name, kit.tags if kit else None)
    photos = photos_among(photos)
    results = []
    for photo in progress(photos, "Reading"):
        with about(photo):
            grey, started = load_picture(photo), perf_counter()
        found = sorted(reader.find_thoroughly(grey), key=lambda sighting: sighting.id)
        ms = 1000 * (perf_counter() - started)
        results.append((found, ms, why_tags_are_unread(grey, name, found, kit)))
    for index, (photo, (found, ms, warnings)) in enumerate(zip(photos, results, strict=True)):
        if draw:
            save_picture(
                drawing_path(draw, photos, index, Drawing.TAGS), outlined(load_picture(photo), found)
            )
        listed = [{"id": tag.id, "corners_px": tag.corners_px.round(2).tolist()} for tag in found]
        lines = [
            f"{photo}: {len(found)} {'tag' if len(found) == 1 else 'tags'} in {ms:.0f} ms",
            *(_describe(tag, kit) for tag in found),
            *(f"  {warning}" for warning in warnings),
        ]
        data = {"photo": str(photo), "ms": round(ms, 2), "tags": listed, "warnings": warnings}
        emit(as_json, data, "\n".join(lines))


def _dictionary_named(typed: str) -> str:
    from vision.tags.codes import dictionary_name

    try:
        return dictionary_name(typed)
    except ValueError as error:
        raise InputError(f"--dictionary: {error}") from None


def _describe(tag: "Sighting", kit: "Kit | None") -> str:
    x, y = tag.centre_px
    name = kit.pieces[tag.id].name if kit and tag.id in kit.pieces else ""
    return f"  Tag {tag.id:<4} at {x:6.0f}, {y:4.0f}  {tag.side_px:4.0f} px wide  {name}".rstrip()
