"""Championships, scenarios and the lead."""

from random import Random

import pytest

from companion.core.game import SetField, Setup
from companion.core.match import Match, opening
from companion.core.plane.geometry import Pose
from companion.core.rulings import Refused
from companion.core.staging import staged, trial_setup
from companion.core.table import STANDARD_AREA, Course, Table
from companion.demo.simulate import random_setup
from companion.games.rubber import RUBBER
from companion.games.rubber.championship import after_race, championship_of, course_name
from companion.games.rubber.data import COURSES
from companion.games.rubber.race import standings
from tests.duels import notes, rolls
from tests.races import car, play, race

PIZZA, AMBULANCE, TIME_TRIAL = RUBBER.scenarios
SMALL = ((0, 0), (900, 0), (900, 600), (0, 600))


def championship(players, course=COURSES[1], area=STANDARD_AREA):
    setup = random_setup(RUBBER, Random(0), players)
    seats = tuple(seat.model_copy(update={"player": "ABC"[seat.tag]}) for seat in setup.seats)
    table = Table(area=area).with_course(course.stretched(course.area, area))
    return setup.model_copy(update={"seats": seats, "table": table, "options": {"championship": "3 races"}})


def raced(setup, places, wrecked=()):
    """Each set-up goes through JSON, as it does when it is saved."""
    setup = Setup.model_validate_json(setup.model_dump_json())
    return after_race(setup, championship_of(setup), places, wrecked)


def begun(setup):
    return Match(RUBBER, opening(RUBBER, setup))


def scenario(which, **changes):
    which = which.model_copy(update=changes)
    return begun(staged(which, RUBBER, trial_setup(which, RUBBER, which.players[0])))


def test_a_championship_is_scored_over_different_courses_and_then_starts_again():
    first = raced(championship(3, area=SMALL), [2, 0, 1], wrecked=[1])
    assert first.standings == ("1st  C: 10 points (+10)", "2nd  A: 6 points (+6)", "3rd  B: 0 points (+0)")
    second = raced(first.next_setup, [0, 2, 1])
    assert second.standings[:2] == ("1st  A: 16 points (+10)", "2nd  C: 16 points (+6)")
    last = raced(second.next_setup, [1, 2, 0])
    assert [each.next_label for each in (first, second, last)] == [
        "Next: Oval",
        "Next: Figure eight",
        "Race again",
    ]
    assert (last.title, championship_of(last.next_setup).raced) == ("C is the champion", ())
    assert second.next_setup.table.gates == COURSES[2].stretched(STANDARD_AREA, SMALL).gates


def test_the_championships_leader_starts_last_with_no_roll():
    match = begun(raced(championship(3), [2, 0, 1]).next_setup)
    assert notes(match)[:2] == ["Race 2 of 3: Oval.", "The grid: B, A, C."]
    assert [each.name for each in standings(match.state)] == ["B", "A", "C"]
    assert match.view().goal.margin == "Race 2 of 3. C 10, A 6"


def test_a_car_that_gives_up_scores_nothing():
    match = begun(championship(2))
    rolls(match, 1, 2)
    match.edit(SetField(tag=0, field="conceded", value=1))
    assert RUBBER.series(match.setup, match.state).standings[1] == "2nd  A: 0 points (+0)"


@pytest.mark.parametrize(
    ("results", "cause"), [(7, "cannot be read"), ([{"course": "", "places": [5]}], "other cars")]
)
def test_spoilt_results_are_refused(results, cause):
    with pytest.raises(Refused, match=cause):
        RUBBER.setup(championship(2).model_copy(update={"brief": {"championship": results}}))


@pytest.mark.parametrize("course", COURSES, ids=lambda course: course.name)
def test_a_course_is_known_when_its_paper_lies_the_other_way_round(course):
    turned = Course(gates=[[(1105 - x, 575 - y) for x, y in gate] for gate in course.gates])
    assert course_name(Table(area=STANDARD_AREA).with_course(turned)) == course.name


def test_a_scenarios_starts_take_the_place_of_the_grid():
    match = scenario(AMBULANCE)
    assert [piece.pose.at for piece in match.view().pieces] == [side.start for side in AMBULANCE.side]
    assert match.ask.title == "Ambulance rolls Whites"


@pytest.mark.parametrize("start", [(400, 290), (5, 300), AMBULANCE.side[1].start])
def test_a_start_in_a_wall_or_a_car_is_refused(start):
    with pytest.raises(Refused, match="start: Ambulance would overlap"):
        scenario(AMBULANCE, side=(AMBULANCE.side[0].model_copy(update={"start": start}), AMBULANCE.side[1]))


def test_a_time_trial_is_lost_as_its_last_round_ends():
    match = scenario(TIME_TRIAL)
    for _ in range(TIME_TRIAL.goal.rounds):
        play(match, (1, 1), "coast")
    assert (match.result.winners, match.result.rounds) == ((), TIME_TRIAL.goal.rounds)


def with_car(match, last_round=False, **figures):
    """The scenario from its start, with its first car changed."""
    state = match.log[1].state
    state["cars"][0] |= figures
    if last_round:
        state["round"] = state["mission"]["round"] = state["mission"]["rounds"]
    return Match(RUBBER, match.log[:2])


def test_a_lap_that_ends_in_the_last_round_wins_a_time_trial():
    match = with_car(scenario(TIME_TRIAL), last_round=True, passed=4, speed=4)
    play(match, (1, 1), "coast", [])
    assert match.result.winners == (0,)


def test_a_zone_counts_as_the_turn_ends_and_a_lap_wins_nothing():
    match = with_car(scenario(AMBULANCE), pose=Pose(940, 180, 90), travel_deg=90, speed=4, passed=9)
    play(match, (1, 1), "coast", [])
    assert "Ambulance reaches the quarry." in notes(match)
    play(match, (1, 1), "coast")
    assert (match.result, match.view().round) == (None, 2)


def test_the_view_names_the_car_in_front():
    match = race(["drive"], car(10, 5, speed=8), car(14, 9))
    assert match.view().leader == 1
    play(match, [])
    assert match.view().leader == 0
