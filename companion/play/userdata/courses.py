"""Saved race courses: one JSON file each, in the data folder."""

from pathlib import Path
from typing import Any

from companion.core.game import Game
from companion.core.ground import RaceTrack
from companion.core.plane.geometry import Outline
from companion.core.situations import require_modest_size
from companion.core.table import Course, NamedCourse
from companion.play.userdata.folder import DataFolder
from companion.store.naming import first_free
from companion.store.typed_files import faults_in, files_in, parse, read_json
from companion.store.writing import write_whole
from vision.inputs import InputError, Typed

RACE = "rubber"
"""The game that courses are for."""


class CourseFile(Typed, NamedCourse):
    """A course as a person may have typed it."""


def read_course(path: Path) -> NamedCourse:
    typed = read_json(path, "course")
    with faults_in(path):
        require_modest_size(typed)
    file = parse(CourseFile, typed, path)
    return NamedCourse.model_validate(file.model_dump() | {"name": file.name or path.stem})


def saved_courses(folder: Path) -> tuple[list[NamedCourse], list[str]]:
    """The courses that can be read, newest first, and a complaint for each that cannot."""
    courses = []
    complaints = []
    for path in sorted(files_in(folder, ".json"), key=lambda path: path.stat().st_mtime, reverse=True):
        try:
            courses.append(read_course(path))
        except InputError as error:
            complaints.append(str(error))
    return courses, complaints


def courses_for(game: Game[Any], folder: DataFolder) -> tuple[list[NamedCourse], list[str]]:
    """A race's ready-made courses, then the saved ones; and a complaint for each unreadable file."""
    assert isinstance(game.ground, RaceTrack)
    saved, complaints = saved_courses(folder.courses)
    return [*game.ground.courses, *saved], complaints


def save_course(folder: Path, course: Course, area: Outline) -> str:
    """Saves a course under the next free number, and returns the name that it was given."""
    path = first_free(lambda number: folder / f"course-{number}.json", Path.exists)
    name = path.stem.replace("course-", "Course ")
    named = NamedCourse(name=name, area=area, **course.model_dump(include=set(Course.model_fields)))
    write_whole(path, named.model_dump_json(indent=1).encode())
    return name
