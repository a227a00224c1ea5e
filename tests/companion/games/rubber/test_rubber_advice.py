"""The risks, odds and lines that drivers are shown, and how the computer drives."""

from itertools import product
from random import Random

import pytest

from companion.core.asks import Answer, Laid
from companion.core.designs import dials_of
from companion.core.dice import Pool
from companion.core.rulings import Outlook
from companion.core.scenarios import Strength
from companion.games.rubber import RUBBER
from companion.games.rubber.data import HOUSE
from companion.games.rubber.odds import chance_to_hit
from companion.play.referee.questions.steering import in_words
from tests.races import block, car, play, race

DEAD_END = [block(10, 0, 19, 3.8), block(10, 6.2, 19, 9), block(19, 0, 20, 9)]
WALL = [block(17, 0, 18, 6)]


def offered(match):
    return {option.label: option.detail for option in match.ask.legal}


def test_speeds_are_offered_in_order_after_the_fastest_that_risks_little():
    match = race(["speed"], car(10, 12, speed=7), whites=(1, 6))
    play(match, "roll", (4, 2))
    assert offered(match) == {
        "Speed 11 (Green 4)": "Costs 1. Skid 0%, next turn 0%",
        "Speed 8 (White 1)": "Costs 1. Skid 0%, next turn 0%",
        "Speed 9 (Green 2)": "Costs 1. Skid 0%, next turn 0%",
        # One unit of braking and the straight cost 2, which two dice miss 1 time in 36.
        "Speed 13 (White 6)": "Over top speed: skid 3%",
    }
    assert [option.value[0] for option in match.ask.legal] == [4, 1, 2, 6]


def test_a_speed_that_no_braking_can_save_is_said_to_be_too_fast():
    match = race(["speed"], car(14, 5, speed=4), walls=DEAD_END)
    play(match, "roll", (6, 1))
    assert offered(match)["Speed 10 (Green 6)"] == "Too fast to stay on the road"
    assert match.ask.legal[0].key == "green 1"


def test_the_risk_of_a_speed_says_nothing_of_other_cars():
    alone, behind = (race(["speed"], car(10, 12, speed=7), other) for other in (car(40, 21), car(13, 12, 90)))
    for match in (alone, behind):
        play(match, "roll", (4, 2))
    assert offered(alone) == offered(behind)


@pytest.mark.parametrize(("off", "white"), [(0, 0), (2, 0), (2, 5), (7, 6)])
def test_the_odds_of_a_shot_equal_a_count_of_every_roll(off, white):
    rolls = list(product(range(1, 7), range(1, 9)))
    counted = sum(1 - (2 / 3) ** max(max(*roll, white) - off, 0) for roll in rolls) / len(rolls)
    assert chance_to_hit(HOUSE, Pool((6, 8)), off, white) == pytest.approx(counted)


def test_every_shot_is_offered_with_its_odds():
    # One Red, 4 off its range: a 5 gives one damage die and a 6 two, so (1/3 + 5/9) / 6.
    match = race(["shoot"], car(5, 5, red=1, range=-4, red_rockets=1), car(13, 5), whites=(5,))
    assert [option.detail for option in match.ask.legal[:2]] == [
        "15% to hit, 37% with a White",
        "Rocket: 38% to hit, 49% with a White",
    ]


def test_a_line_is_suggested_only_if_asked_for_and_is_not_vouched_for():
    assert race(["drive"], car(10, 4, speed=8), walls=WALL).ask.suggest is None
    match = race(["drive"], car(10, 4, speed=8), walls=WALL, suggest="Yes")
    laid = match.ask.suggest()
    into_the_wall = Laid((0,) * 8, 0)
    assert [match.ask.check(each).outlook for each in (laid, into_the_wall)] == [Outlook.OPEN] * 2
    play(match, Answer(bends=laid.bends, braking=laid.braking), (6, 6))
    assert match.ask.title == "B rolls Whites"


@pytest.mark.parametrize(
    ("laid", "words"),
    [
        (Laid((0, 0), 0), "Straight on."),
        (Laid((), 2), "Brake 2. Stop."),
        (Laid((1, 0, 0, 2), 1), "Brake 1. Anticlockwise 1 click at the car, 2 clicks at hinge 3."),
        (Laid((0, -2, 1), 0), "Clockwise 2 clicks at hinge 1. Anticlockwise 1 click at hinge 2."),
    ],
)
def test_a_line_in_words(laid, words):
    assert in_words(laid) == words


@pytest.mark.parametrize("strength", Strength)
def test_a_computer_steers_round_a_car_in_its_way(strength):
    match = race(["drive"], car(10, 12, speed=7), car(15, 12))
    play(match, RUBBER.rivals[strength](match.state, match.ask, Random(0)))
    while match.ask.key == "yellow 0":
        play(match, (6, 6))
    assert (match.ask.title, match.state.cars[0].pose.x_mm > 375) == ("B rolls Whites", True)


@pytest.mark.parametrize("strength", Strength)
def test_a_computer_with_its_nose_to_a_wall_turns_away(strength):
    match = race(["drive"], car(15.95, 3, speed=1), walls=WALL)
    assert RUBBER.rivals[strength](match.state, match.ask, Random(0)).bends[0] > 0


def test_every_choice_of_dice_says_what_it_costs_and_does():
    dials = {dial.key: dial for dial in dials_of(RUBBER.builder.panels(RUBBER.builder.blank))}
    assert {key for key, dial in dials.items() if not dial.notes} == {"length", "width", "tag_height_mm"}
    assert dials["yellow"].notes[2] == "Costs 2: holds 3 clicks 56%"
    assert dials["yellow_d8"].notes[1] == "Costs 2: holds 3 clicks 85%"
