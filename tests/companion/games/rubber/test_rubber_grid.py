"""The start of a race, and the words for a skid."""

from random import Random

import pytest

from companion.core.asks import Answer
from companion.core.match import Match, opening
from companion.demo.simulate import random_setup
from companion.games.rubber import RUBBER
from companion.games.rubber.race import standings
from tests.duels import notes, rolls
from tests.races import car, play, race


def at_the_grid(players, seed=0):
    return Match(RUBBER, opening(RUBBER, random_setup(RUBBER, Random(seed), players)))


def test_a_tie_for_the_grid_is_announced_and_rolled_again():
    match = at_the_grid(3)
    first, _, last = (each.name for each in match.state.cars)
    rolls(match, 4, 2, 4)
    assert notes(match)[-1] == f"{first} and {last} tie, and roll again."
    assert match.ask.title == f"{first} rolls again"
    rolls(match, 6, 1)
    assert [each.seat for each in standings(match.state)] == [1, 2, 0]


@pytest.mark.parametrize("players", [2, 3, 4, 6])
@pytest.mark.parametrize("seed", range(6))
def test_the_opening_standings_are_the_order_of_the_grid(players, seed):
    match, faces = at_the_grid(players, seed), Random(seed).sample(range(1, 7), players)
    rolls(match, *faces)
    grid = sorted(range(players), key=faces.__getitem__)
    assert [each.seat for each in standings(match.state)] == grid
    assert match.ask.seat == grid[0]


def test_a_skid_after_braking_is_told_in_a_sentence():
    match = race(["drive"], car(2, 2, speed=5))
    play(match, Answer(bends=(0, 0, 0), braking=2), (2, 1))
    assert "A has 2 against 3: it brakes by 2, and slides 3 units." in notes(match)


def test_a_sliding_car_that_brakes_to_a_halt_is_said_to_stop():
    match = race(["drive"], car(2, 2, heading=90, travel=0, speed=1))
    play(match, "slide", Answer(bends=(), braking=1))
    assert "A needs no roll: it skids to a stop." in notes(match)
