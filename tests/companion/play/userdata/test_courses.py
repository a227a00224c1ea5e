import pytest

from companion.games.rubber.data import COURSES
from companion.play.userdata.courses import save_course, saved_courses


def test_a_saved_course_reads_back_and_never_replaces_another(tmp_path):
    assert [save_course(tmp_path, course, course.area) for course in COURSES[:2]] == ["Course 1", "Course 2"]
    courses, complaints = saved_courses(tmp_path)
    assert {course.gates for course in courses} == {course.gates for course in COURSES[:2]}
    assert complaints == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"pit"', '"pits"', "pits: unknown key"),
        ("580.0", "0", "encloses nothing"),
        ('"version": 1', '"version": 2', "newer"),
    ],
)
def test_a_spoilt_course_is_named_and_the_rest_still_open(tmp_path, old, new, cause):
    for course in COURSES[:2]:
        save_course(tmp_path, course, course.area)
    spoilt = tmp_path / "course-1.json"
    spoilt.write_text(spoilt.read_text().replace(old, new))
    (course,), (complaint,) = saved_courses(tmp_path)
    assert course.name == "Course 2"
    assert "course-1.json" in complaint
    assert cause in complaint
