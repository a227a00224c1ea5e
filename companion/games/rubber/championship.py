"""A championship: several races on different courses. Each race's set-up carries the results so far."""

import math
from collections.abc import Sequence

from pydantic import ValidationError

from companion.core.game import Series, Setup
from companion.core.rulings import Record, Refused
from companion.core.table import Course, Table
from companion.core.words import counted
from companion.games.rubber.data import COURSES, RACES

POINTS = (10, 6, 4, 3, 2, 1, 0, 0)
SAME_COURSE = 0.03
"""How far two courses' lines may differ, as a share of the play area's diagonal."""
KEY = "championship"


class Raced(Record):
    """One finished race."""

    course: str
    places: tuple[int, ...]
    """The seats, winner first."""
    wrecked: tuple[int, ...] = ()

    def points(self, seat: int) -> int:
        return 0 if seat in self.wrecked else POINTS[self.places.index(seat)]


class Championship(Record):
    """How many races there are to be, and those that are over."""

    races: int
    raced: tuple[Raced, ...] = ()

    def points(self, seat: int) -> int:
        return sum(race.points(seat) for race in self.raced)

    @property
    def order(self) -> list[int]:
        """The seats, best first, once there has been a race. The latest race settles a tie."""
        return sorted(self.raced[-1].places, key=lambda seat: -self.points(seat))


def championship_of(setup: Setup) -> Championship | None:
    """The one that a race belongs to, as it stood before that race. A scenario belongs to none."""
    races = RACES.get(setup.options.get(KEY, ""), 1)
    if races == 1 or setup.scenario:
        return None
    try:
        found = Championship(races=races, raced=setup.brief.get(KEY, ()))
    except ValidationError:
        raise Refused("The championship's earlier results cannot be read.") from None
    if any(sorted(race.places) != list(range(len(setup.seats))) for race in found.raced):
        raise Refused("The championship's earlier results are for other cars.")
    return found


def _spans_mm(course: Course) -> list[float]:
    """The distances between the ends of a course's lines, which do not change with the way that it lies."""
    ends = [end for gate in course.gates for end in gate]
    return [math.dist(one, other) for one in ends for other in ends]


def course_name(table: Table) -> str:
    """The ready-made course that a table has, stretched or on paper. For any other it is empty."""
    slack_mm = SAME_COURSE * max(math.dist(table.area[0], corner) for corner in table.area)
    for course in COURSES:
        if len(course.gates) == len(table.gates):
            pairs = zip(_spans_mm(course.stretched(course.area, table.area)), _spans_mm(table), strict=True)
            if all(abs(one - other) < slack_mm for one, other in pairs):
                return course.name
    return ""


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def after_race(setup: Setup, before: Championship, places: Sequence[int], wrecked: Sequence[int]) -> Series:
    """The standings once this race is counted, and the race to follow."""
    race = Raced(course=course_name(setup.table), places=tuple(places), wrecked=tuple(wrecked))
    now = Championship(races=before.races, raced=(*before.raced, race))
    names = setup.names
    standings = tuple(
        f"{ordinal(place)}  {names[seat]}: {counted(now.points(seat), 'point')} (+{race.points(seat)})"
        for place, seat in enumerate(now.order, 1)
    )
    is_over = len(now.raced) >= now.races
    kept = () if is_over else now.raced
    course = next(each for each in COURSES if each.name not in {earlier.course for earlier in kept})
    changes = {
        "table": setup.table.with_course(course.stretched(course.area, setup.table.area)),
        "brief": setup.brief | {KEY: [each.model_dump(mode="json") for each in kept]},
    }
    following = setup.model_copy(update=changes)
    if is_over:
        return Series(
            f"{names[now.order[0]]} is the champion", standings, "Race again", following, is_over=True
        )
    title = f"The championship, after race {len(now.raced)} of {now.races}"
    return Series(title, standings, f"Next: {course.name}", following)
