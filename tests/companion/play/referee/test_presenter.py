"""Games played through the presenter alone, by front ends that see nothing but JSON."""

import json
from contextlib import closing
from random import Random

import pytest

from companion.core.plane.geometry import Pose
from companion.core.rulings import Refused
from companion.demo.simulate import random_setup
from companion.games import GAMES
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from tests.companion.play.referee.json_front_end import JsonFrontEnd
from tests.duels import position
from tests.leagues import announce, league_of

MOST_ANSWERS = 3000


@pytest.fixture
def station(data):
    with closing(Station(DataFolder(data), "none", Random(0), threaded=False)) as opened:
        yield opened


def front_ends(station):
    return [JsonFrontEnd(station.presenter, seat) for seat in (0, 1)]


def play_to_the_end(station, luck):
    """Yields both seats' scenes before each answer. The computer player says what each seat wants."""
    match, phones = station.referee.match, front_ends(station)
    for _ in range(MOST_ANSWERS):
        station.pump(0.0)
        scenes = [phone.look() for phone in phones]
        yield scenes
        if scenes[0]["result"]:
            return
        phones[match.ask.seat].give(match, match.suggestion(luck))
        assert len(match.log) > scenes[0]["version"], scenes[0]["prompt"]
    pytest.fail("the game did not end")


def start(station, key, seed):
    setup = random_setup(GAMES[key], Random(seed))
    people = tuple(seat.model_copy(update={"computer": False}) for seat in setup.seats)
    station.start(setup.model_copy(update={"seats": people}))


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_every_game_is_played_to_its_end_through_json_and_no_seat_is_sent_anothers_cards(station, key):
    start(station, key, seed=1)
    match, secret_questions = station.referee.match, 0
    for scenes in play_to_the_end(station, Random(1)):
        hands = [{card.label: card.value for card in match.view(seat).hand or ()} for seat in (0, 1)]
        for seat, scene in enumerate(scenes):
            ids = [choice["id"] for choice in (*scene["prompt"]["choices"], *scene["prompt"]["keys"])]
            assert len(set(ids)) == len(ids)
            assert {card["label"] for card in scene["view"]["hand"] or ()} == hands[seat].keys()
            # A card that has been played is public, and the same one may be in a hand as well.
            sent = json.dumps(scene, ensure_ascii=False)
            public = (
                " ".join(entry.model_dump_json() for entry in match.log if entry.kind == "note")
                if any(hands)
                else ""
            )
            for name in hands[1 - seat].keys() - hands[seat].keys():
                assert name in public or (name not in sent and hands[1 - seat][name] not in sent)
            if match.ask and match.ask.secret and match.ask.seat != seat:
                secret_questions += 1
                assert (scene["prompt"]["kind"], ids, scene["prompt"]["why"]) == ("waiting", [], None)
    assert scenes[0]["result"] == scenes[1]["result"]
    assert scenes[0]["result"]["text"] == match.result.text
    assert bool(secret_questions) == (key == "buildfight")


def test_no_scene_of_a_bout_holds_a_line_of_either_script(station):
    open_league = announce(league_of(station.store, "Ada", "Bo"))
    lines = [line for operator in open_league.league.operators for line in operator.script]
    station.resume(open_league.bout(station.tracking))
    sent = json.dumps(list(play_to_the_end(station, Random(0))))
    assert len(lines) > 4
    assert [line for line in lines if line in sent] == []


@pytest.fixture
def duel(station):
    log = position("battle", Pose(100, 300, 0), Pose(240, 300, 180), base_mm=40)
    station.resume(station.store.create("bots", "A v B", log))
    return front_ends(station)


def test_a_choice_names_its_actor_and_nobody_else_can_take_it(duel):
    mine, theirs = duel
    before = mine.look()
    shot = before["prompt"]["choices"][0]
    assert shot["actor"] == 0
    assert not theirs.choose(shot["id"])
    assert not mine.choose("no such choice")
    assert mine.look() == before
    assert mine.choose(shot["id"])


def test_a_choice_that_answers_an_earlier_version_is_dropped(station, duel):
    mine, _ = duel
    mine.take()
    rolling = mine.look()["version"]
    mine.take("roll")
    mine.take("undo")
    assert mine.look()["prompt"]["kind"] == "roll"
    assert not station.presenter.choose(0, rolling, "rolled:0")
    assert mine.choose("rolled:0")


def test_the_feed_gives_the_rulings_since_a_version_and_drops_those_that_were_undone(duel):
    mine, theirs = duel
    mine.take()
    version = theirs.look()["version"]
    assert theirs.look(since=version)["rulings"] == []
    mine.take("rolled:-4")
    (miss, *_) = theirs.look(since=version)["rulings"]
    assert "miss" in miss["text"].lower()
    assert miss["index"] >= version
    mine.take("undo")
    assert theirs.look(since=version)["rulings"] == []


def test_one_seats_tape_and_why_leave_the_other_seats_scene_alone(duel):
    mine, theirs = duel
    before = mine.look()
    theirs.take("tape")
    for marker in theirs.look()["plan"]["markers"]:
        theirs.drag(marker["pose"][:2], held=marker["tag"], tap=True)
    assert theirs.look()["prompt"]["headline"] == "3.94 in"
    theirs.take("why-question")
    assert theirs.look()["explanation"]["reason"]["why"] == before["prompt"]["why"]
    assert mine.look() == before


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_is_not_in_the_game_is_shown_nothing(station, duel, seat):
    with pytest.raises(Refused, match=f"no seat {seat}"):
        station.presenter.scene_for(seat)


def test_a_gesture_with_no_points_means_nothing(duel):
    mine, _ = duel
    mine.take("tape")
    before = mine.look()
    assert not mine.drag()
    assert mine.look() == before
