"""Games that the first release saved in the middle of a step whose questions have since changed."""

import json
from pathlib import Path

import pytest

from companion.core.asks import Answer
from companion.core.log import ENTRY
from companion.core.match import Match
from companion.games import GAMES
from companion.games.rubber.race import standings
from tests.duels import inches, put, rolls

LINES = Path(__file__).with_name("open-steps.jsonl").read_text().splitlines()
SAVED = {saved["name"]: saved["log"] for saved in map(json.loads, LINES)}


def opened(name):
    log = [ENTRY.validate_python(entry) for entry in SAVED[name]]
    return Match(GAMES[log[0].setup.game], log)


@pytest.mark.parametrize("name", ["traction asked", "traction failed"])
def test_a_standing_car_goes_on_to_its_move(name):
    match = opened(name)
    put(match, inches(1, 0))
    assert (match.state.bots[0].pace_in, match.ask.seat) == (1, 1)


def test_a_useless_knockback_stays_in_the_hand():
    match = opened("knockback offered")
    assert (match.ask.key, match.state.suits[0].hand, match.state.suits[1].lost) == ("turn", ["knockback"], 3)


def test_a_funnel_that_was_picked_from_the_menu_is_moved():
    match = opened("funnel picked")
    match.answer(Answer(hexes=((7, 7),)))
    assert match.state.remotes[0].at == (7, 7)


def test_the_rolls_of_a_tied_grid_stand():
    match = opened("grid tied")
    rolls(match, 2)
    assert [car.seat for car in standings(match.state)] == [1, 0]
