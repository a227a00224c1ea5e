"""Every game's sheet is edited in the same way."""

from random import Random

import pytest

from companion.core.designs import dials_of
from companion.core.game import SetField
from companion.core.rulings import Refused
from companion.demo.simulate import random_setup
from companion.games import GAMES


@pytest.fixture(params=list(GAMES))
def game(request):
    return GAMES[request.param]


def new_state(game):
    return game.setup(random_setup(game, Random(1)))


def first_sheet(game, state):
    return game.view(state, None).piece(0).sheet


def test_every_track_that_is_shown_can_be_crossed_off(game):
    for track in first_sheet(game, new_state(game)).tracks:
        state = new_state(game)
        assert track.label in game.edit(state, SetField(tag=0, field=track.field, value=1))
        assert first_sheet(game, state) != first_sheet(game, new_state(game))


def test_a_value_that_the_sheet_does_not_offer_is_refused_and_changes_nothing(game):
    state = new_state(game)
    sheet = first_sheet(game, state)
    track = sheet.tracks[0]
    dial = next(dials_of(sheet.panels))
    for field, value, reason in [
        (track.field, track.boxes + 1, "no such box"),
        (track.field, -1, "no such box"),
        (track.field, "many", "no such box"),
        ("nonsense", 1, "no such box"),
        (dial.key, "many", "is not one of"),
    ]:
        with pytest.raises(Refused, match=reason):
            game.edit(state, SetField(tag=0, field=field, value=value))
    assert state.model_dump() == new_state(game).model_dump()
