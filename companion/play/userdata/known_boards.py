"""The boards that the umpire can recognise: every map and course, and a record of each one printed here."""

import hashlib
import logging
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.core.game import Game
from companion.core.ground import RaceTrack
from companion.core.hexes.boards import HEX_MM, Atlas, Rows
from companion.core.plane.geometry import Outline
from companion.core.rulings import Refused
from companion.core.situations import require_modest_size
from companion.core.table import STANDARD_AREA, Course, NamedCourse
from companion.games import GAMES
from companion.play.userdata.courses import courses_for
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.maps import atlas_of, maps_for
from companion.play.userdata.printed_boards import TAG_INSETS, PrintedBoard, PrintedCourse, PrintedMap
from companion.store.typed_files import faults_in, files_in, parse, read_json
from companion.store.writing import write_whole
from vision.inputs import InputError, Typed

logger = logging.getLogger(__name__)


class PrintRecord(Typed):
    """The file that holds a map's rows, or a course, as it went on paper."""

    version: int = 1
    game: str
    name: str
    saved: bool
    """Whether the map or course of that name was just like this at the time."""
    rows: Rows = ()
    course: NamedCourse | None = None


@dataclass(frozen=True)
class KnownBoard:
    printed: PrintedBoard
    edited: bool = False
    """The map or course of its name has changed since it was printed."""


def _current(game: Game[Any], folder: DataFolder, area: Outline) -> list[PrintedBoard]:
    """A game's maps or courses as they would be printed now."""
    match game.ground:
        case Atlas():
            return [PrintedMap(game.key, each.name, each.rows, HEX_MM) for each in maps_for(game, folder)[0]]
        case RaceTrack():
            courses, _ = courses_for(game, folder)
            return [PrintedCourse(game.key, c.name, c.stretched(c.area, area), area) for c in courses]
    return []


def _namesakes(board: PrintedBoard, folder: DataFolder) -> list[PrintedBoard]:
    area = board.area if isinstance(board, PrintedCourse) else STANDARD_AREA
    return [each for each in _current(GAMES[board.game], folder, area) if each.name == board.name]


def record_print(folder: DataFolder, board: PrintedBoard) -> None:
    """Keeps what was printed, so that the board is known even if it was never saved, or is edited later."""
    if isinstance(board, PrintedMap):
        board = replace(board, size_mm=HEX_MM)
        content: dict[str, Any] = {"rows": board.rows}
    else:
        content = {"course": NamedCourse(name=board.name, area=board.area, **board.course.model_dump())}
    record = PrintRecord(
        game=board.game, name=board.name, saved=board in _namesakes(board, folder), **content
    )
    text = record.model_dump_json(exclude_none=True).encode()
    write_whole(folder.printed / f"{board.game}-{hashlib.sha256(text).hexdigest()[:12]}.json", text)


def _read_record(path: Path, folder: DataFolder) -> KnownBoard:
    typed = read_json(path, "printed board")
    with faults_in(path):
        require_modest_size(typed)
        record = parse(PrintRecord, typed, path)
        if record.game not in GAMES:
            raise Refused(f"game: there is no {record.game[:40]!r}")
        board: PrintedBoard
        if record.course:
            course = Course(**record.course.model_dump(include=set(Course.model_fields)))
            board = PrintedCourse(record.game, record.name, course, record.course.area)
        else:
            rows = atlas_of(GAMES[record.game]).checked(record.rows)
            board = PrintedMap(record.game, record.name, rows, HEX_MM)
    namesakes = _namesakes(board, folder) if record.saved else []
    return KnownBoard(board, edited=bool(namesakes) and board not in namesakes)


def known_boards(folder: DataFolder, area: Outline) -> list[KnownBoard]:
    """Each board once, and a map once for each layout of its tags.

    A course may have been printed on a computer with no camera, which assumes the standard play area.
    """
    known = [
        KnownBoard(board)
        for game in GAMES.values()
        for its_area in dict.fromkeys((area, STANDARD_AREA))
        for board in _current(game, folder, its_area)
    ]
    for path in files_in(folder.printed, ".json"):
        try:
            known.append(_read_record(path, folder))
        except InputError as error:
            logger.warning("%s", error)
    once: dict[PrintedBoard, KnownBoard] = {}
    for each in known:
        layouts = [each.printed]
        if isinstance(each.printed, PrintedMap):
            layouts = [replace(each.printed, size_mm=size_mm) for size_mm in TAG_INSETS]
        for board in layouts:
            once.setdefault(board, KnownBoard(board, each.edited))
    return list(once.values())
