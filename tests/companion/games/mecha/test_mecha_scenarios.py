"""Setting out from a scenario, the getaway, and how the computer's strengths differ."""

from random import Random

import pytest

from companion.core.asks import Seen
from companion.core.designs import dials_of
from companion.core.game import PutPiece, SetField
from companion.core.match import Match, opening
from companion.core.rulings import Refused
from companion.core.scenarios import Strength
from companion.core.staging import staged, trial_setup
from companion.games.mecha import MECHA
from tests.mecha_games import HERE, bot, cards, east, pick, playing, position

RAID, RESCUE, _ = MECHA.scenarios


def setup_of(scenario, start=None, **changes):
    if start:
        changes["side"] = (scenario.side[0].model_copy(update={"start": start}), *scenario.side[1:])
    scenario = scenario.model_copy(update=changes)
    return staged(scenario, MECHA, trial_setup(scenario, MECHA, 2))


def test_a_scenario_sets_out_bots_scientists_and_money():
    state = MECHA.begin(setup_of(RESCUE, "E3", brief={"scientists": ["a13"], "money": [7]}))
    one, other = state.bots
    assert (one.at.name, one.lab.name, one.scientist.at.name, one.scientist.money) == ("E3", "E1", "A13", 7)
    assert (other.facing, other.scientist.at, other.scientist.money) == (0, other.at, 10)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"start": "A8"}, "cannot start in the river at A8"),
        ({"start": "J2"}, "cannot share J2"),
        ({"brief": {"scientists": ["A8"]}}, "nobody can stand in the river"),
        ({"brief": {"scientists": ["Z99"]}}, "no hex Z99"),
        ({"brief": {"money": [-1]}}, "brief, money"),
        ({"brief": {"loot": 3}}, "'loot' is not one of"),
        ({"goal": None}, "needs a goal of kind reach"),
    ],
)
def test_a_faulty_start_is_refused_with_its_cause(changes, cause):
    with pytest.raises(Refused, match=cause):
        MECHA.begin(setup_of(RESCUE, **changes))


def idle(match, rounds):
    while match.ask and match.state.round <= rounds:
        if match.ask.key.startswith("cards"):
            pick(match, "shoot+me+me")
        elif match.ask.key.startswith("scientist"):
            pick(match, "stay")
        else:
            match.answer(match.suggestion(Random(0)))
    return match.result


@pytest.mark.parametrize(
    ("money", "seated", "winners"),
    [((40, 0), 1, (0,)), ((39, 0), 1, None), ((40, 0), 0, None), ((40, 41), 1, (1,))],
)
def test_a_getaway_needs_the_rider_and_the_money_and_goes_to_the_richest(money, seated, winners):
    match = Match(MECHA, opening(MECHA, setup_of(RAID, house={"bank_most": 0, "shop_most": 0})))
    idle(match, 0)
    for tag, zone in enumerate(match.state.mission.zones):
        grid = match.state.board.grid
        match.edit(SetField(tag=tag, field="lost_damage_a", value=1))
        match.edit(PutPiece(tag=tag, seen=Seen(pose=grid.pose(grid.hex_at(zone.at)))))
        match.edit(SetField(tag=tag, field="seated", value=seated))
        match.edit(SetField(tag=tag, field="money", value=money[tag]))
    assert match.result is None
    result = idle(match, 1)
    assert (result and result.winners) == winners


def test_a_quiet_raid_is_no_stand_off_and_the_richest_wins_on_time():
    house = {"quiet_rounds": 5, "bank_most": 0, "shop_most": 0}
    result = idle(Match(MECHA, opening(MECHA, setup_of(RAID, house=house))), 20)
    assert (result.winners, result.rounds) == ((1,), RAID.goal.rounds)


def test_an_expert_drives_to_a_shot_that_cannot_be_answered():
    mine = bot(HERE, scientist="seated", seat=1, range_a=2, sensor_range=1)
    state = position(mine, bot(east(4), cards("shoot+me+me"), speed=0, boiler=9, resistance=3))
    state.bots[0].controlled = True
    match = playing(state, "move")
    answer = MECHA.rivals[Strength.EXPERT](match.state, match.ask, Random(0))
    assert match.ask.accept(answer).end.distance(east(4)) == 2


def test_every_choice_in_the_builder_says_what_it_costs_and_does():
    dials = {dial.key: dial for dial in dials_of(MECHA.builder.panels(MECHA.builder.blank))}
    assert all(
        dial.notes[value].startswith(("Costs", "Free")) for dial in dials.values() for value in dial.values
    )
    assert dials["boiler"].notes[3] == "Costs 3. Powers 12 counters"
    assert dials["spread"].notes[3] == "Free. Turns after 4 hexes"
