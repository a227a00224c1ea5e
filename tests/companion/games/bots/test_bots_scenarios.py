"""Starts, rounds and stand-offs in a scenario."""

import pytest

from companion.core.match import Match, opening
from companion.core.rulings import Refused
from companion.core.scenarios import Scenario
from companion.core.staging import staged, trial_setup
from companion.games import GAMES
from tests.duels import notes, put

PAD = {"name": "the pad", "at": (200, 290)}


def begin(game="bots", starts=((200, 290), (900, 290)), player="", **more):
    design = GAMES[game].designs[1].name
    sides = [
        {"design": design, "start": start, "facing_deg": 90, "changes": {"speed": speed}}
        for start, speed in zip(starts, ("Poor", "Superb"), strict=True)
    ]
    scenario = Scenario(game=game, name="Trial", side=sides, **more)
    setup = trial_setup(scenario, GAMES[game], 2)
    seats = (setup.seats[0].model_copy(update={"player": player}), setup.seats[1])
    return Match(
        GAMES[game],
        opening(GAMES[game], staged(scenario, GAMES[game], setup.model_copy(update={"seats": seats}))),
    )


def stand_still(match, rounds):
    until = match.state.round + rounds
    while match.ask and match.state.round < until:
        put(match, match.ask.start)


@pytest.mark.parametrize("game", ["bots", "cars", "fleet"])
def test_pieces_with_a_start_are_not_set_out_and_need_keep_no_budget(game):
    match = begin(game)
    assert (match.ask.key, match.state.bots[1].speed) == ("rotate", 7)
    assert [bot.pose for bot in match.state.bots] == [(200, 290, 90), (900, 290, 90)]


@pytest.mark.parametrize("game", ["bots", "fleet"])
@pytest.mark.parametrize(
    ("start", "cause"),
    [((210, 290), "would overlap Seat 1"), ((1099, 290), "edge"), ((550, 290), "obstacle")],
)
def test_a_start_with_no_room_is_refused(game, start, cause):
    with pytest.raises(Refused, match=f"start: .*{cause}"):
        begin(game, ((200, 290), start), obstacles=[[(500, 250), (600, 250), (550, 350)]])


def test_a_round_is_scored_before_anybody_turns_in_the_next():
    match = begin(goal={"kind": "hold", "zone": [PAD], "points": 2})
    stand_still(match, 1)
    assert notes(match)[-1].endswith("holds the pad: 1 of 2.")
    stand_still(match, 1)
    assert (match.result.winners, match.result.rounds) == ((0,), 2)


@pytest.mark.parametrize(
    ("goal", "winners", "rounds"),
    [
        ({"kind": "survive", "who": [2], "rounds": 6}, (1,), 6),
        ({"kind": "hold", "zone": [PAD], "points": 7}, (0,), 7),
        ({"kind": "hold", "zone": [PAD | {"at": (550, 290)}]}, (), 5),
    ],
)
def test_a_stand_off_ends_only_a_scenario_that_is_going_nowhere(goal, winners, rounds):
    match = begin(goal=goal, house={"quiet_rounds": 5})
    stand_still(match, 10)
    assert (match.result.winners, match.result.rounds) == (winners, rounds)


def test_a_named_players_sheet_shows_the_design():
    named, guest = (piece.sheet.stats[0] for piece in begin(player="Ada").view().pieces)
    assert (named.label, named.value, guest.label) == ("Design", "Tin Man", "Rotation")
