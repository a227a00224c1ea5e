from contextlib import closing
from random import Random

import pytest

from companion.core.asks import Answer, Seen
from companion.play.referee.result_cards import SHOWN_S
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from tests.duels import inches, position


@pytest.fixture
def referee_at(data):
    with closing(Station(DataFolder(data), "none", Random(0), threaded=False)) as station:

        def start(*arguments, **more):
            station.resume(station.store.create("bots", "A v B", position(*arguments, **more)))
            return station.referee

        yield start


def test_a_hit_shows_the_dice_what_they_needed_and_the_boxes_crossed_off(referee_at):
    referee = referee_at("battle", inches(0, 0), inches(6, 0, 90))
    referee.press("next")
    referee.answer(Answer(faces=(1, 1, 0, -1)))
    card = referee.now.card
    assert (card.headline, card.dice, card.needed) == ("HIT", ("+", "+", "0", "\N{MINUS SIGN}"), "Needed 0")
    assert sum(loss.after - loss.before for loss in card.losses) == 5
    assert card.shot[0] == (0, 0)
    assert referee.now.view.pieces[1].life.lost == 5, "the chip counts armour as well as the CPU"
    referee.undo()
    assert referee.now.card is None


def test_a_card_outlasts_quick_answers_and_goes_with_a_later_one(referee_at):
    referee = referee_at("move", inches(0, 0), inches(3, 0, 90))
    referee.answer(Answer(seen=Seen(pose=inches(2, 0))))
    referee.answer(Answer(option="ram 4"))
    assert {loss.name for loss in referee.now.card.losses} == {"A", "B"}
    referee.press("next")
    assert referee.now.card.headline == "RAM"
    referee.tick(SHOWN_S + 1)
    referee.press("next")
    assert referee.now.card is None
