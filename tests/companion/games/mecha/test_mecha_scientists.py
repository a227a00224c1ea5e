"""Scientists: walking, riding, controlling and reprogramming."""

import pytest

from companion.core.asks import Answer
from companion.core.game import SetField
from companion.core.rulings import Refused
from tests.mecha_games import HERE, bot, cards, east, go, notes, offered, pick, playing, position


def turn(*bots, **more):
    return playing(position(*bots, **more), "scientists")


def test_a_scientist_pays_for_rough_ground_and_keeps_out_of_rivers_and_enemy_labs():
    terrain = {east(1): "n", east(2): "f", east(0, 1): "~", east(-1): "$"}
    state = position(bot(east(9), scientist=HERE), terrain=terrain)
    state.bots[1].lab = east(-2)
    ask = playing(state, "scientists").ask
    assert (ask.tag, ask.faces, ask.route((east(2),), None).cost) == (100, False, 3)
    assert "Trade" in ask.route((east(-1),), None).detail
    assert ask.route((east(-1), east(1)), None).path == (HERE, east(-1), HERE, east(1))
    for cell, reason in (east(0, 1), "river"), (east(-2), "locked"), (east(5), "more than 4"):
        with pytest.raises(Refused, match=reason):
            ask.route((cell,), None)


def test_remote_range_is_the_working_counters_and_needs_no_sight():
    state = position(bot(HERE, scientist=east(-2), remote=2), terrain={east(-1): "T"})
    match = playing(state, "scientists")
    assert offered(match) == ["stay", "control", "program"]
    match.edit(SetField(tag=0, field="lost_remote", value=1))
    assert offered(match) == ["stay"]


def test_starting_in_reach_counts_and_so_does_passing_through():
    assert "control" in offered(turn(bot(HERE, scientist=HERE)))
    match = turn(bot(HERE, scientist=east(-1)))
    go(match, HERE, east(1))
    assert offered(match) == ["stay", "program"]


def test_reprogramming_leaves_the_move_but_is_once_a_round_and_bars_control():
    match = turn(bot(HERE, scientist=east(-1)))
    go(match, HERE)
    pick(match, "program", "shoot+me+me")
    assert offered(match) == ["stay", "parts"]
    assert max(map(HERE.distance, match.ask.reachable)) == 3


def test_a_controlled_bot_stops_in_the_first_hex_out_of_reach_and_fires_by_its_program():
    match = turn(bot(HERE, cards("killer+me+home"), scientist=HERE, remote=1), bot(east(3), boiler=9))
    pick(match, "control")
    assert match.ask.suggested is None
    assert max(map(HERE.distance, match.ask.reachable)) == 2
    go(match, east(2))
    assert match.state.round == 2
    assert not any("hits" in text for text in notes(match))
    pick(match, "stay", "stay")
    assert match.ask.title == "A runs its program"


def test_out_of_reach_the_program_takes_the_shot():
    match = turn(bot(HERE, cards("shoot+me+home"), scientist=HERE), bot(east(2)))
    pick(match, "control")
    go(match, east(1))
    assert "A hits B for 1." in notes(match)


def test_a_bot_whose_remote_is_shot_away_fires_by_its_program():
    driven = bot(HERE, cards("shoot+me+me"), scientist=east(-1), remote=1)
    state = position(driven, bot(east(1), cards("shoot+me+me")))
    state.bots[0].controlled = True
    match = playing(state, "fight")
    pick(match, "remote")
    assert "A hits B for 1." in notes(match)


def test_with_no_remote_and_no_seat_a_controlled_bot_goes_one_hex():
    match = turn(bot(HERE, scientist=HERE))
    pick(match, "control")
    assert max(map(HERE.distance, match.ask.reachable)) == 1


def test_in_reach_the_player_picks_the_target():
    match = turn(bot(HERE, scientist=HERE, range_a=2, sensor_range=0), bot(east(1), scientist=east(-2)))
    pick(match, "control", "stay")
    assert offered(match) == ["bot1", "scientist1", "hold"]


def test_a_seated_scientist_rides_and_keeps_control():
    assert "mount" not in offered(turn(bot(HERE, scientist=HERE)))
    match = turn(bot(HERE, scientist=HERE, seat=1))
    pick(match, "mount", "control")
    go(match, east(3))
    assert match.state.bots[0].scientist.at == east(3)
    assert match.view().piece(100).virtual
    pick(match, "leave")
    assert max(map(east(3).distance, match.ask.reachable)) == 3
    go(match, east(4))
    assert not match.view().piece(100).virtual


@pytest.mark.parametrize(("letter", "may"), [("p", True), ("~", False), ("T", False), ("L", False)])
def test_a_scientist_gets_down_only_where_they_could_walk(letter, may):
    state = position(bot(HERE, scientist="seated", seat=1), terrain={HERE: letter})
    if letter == "L":
        state.bots[1].lab = HERE
    assert ("leave" in offered(playing(state, "scientists"))) == may


def test_losing_the_seat_unseats_the_scientist():
    match = playing(
        position(bot(HERE, cards("shoot+me+me")), bot(east(1), scientist="seated", seat=1)), "fight"
    )
    pick(match, "seat")
    assert not match.state.bots[1].scientist.seated


def test_the_owner_shares_wounds_between_speed_and_carry():
    state = position(bot(HERE, cards("killer+me+me")), bot(east(9), scientist=east(1)))
    state.bots[1].scientist.cargo = ["seat", "damage", "boiler"]
    match = playing(state, "fight")
    assert (match.ask.dice.name, match.ask.seat) == ("1d6", 1)
    match.answer(Answer(total=4))
    assert offered(match) == ["speed1", "speed2", "speed3", "speed4"]
    pick(match, "speed2")
    scientist = match.state.bots[1].scientist
    assert (scientist.speed, scientist.carry, scientist.cargo) == (2, 1, ["damage"])
    assert [(heap.at, heap.parts) for heap in match.state.heaps] == [(east(1), ("seat", "boiler"))]


def test_a_dead_scientists_bot_runs_on_as_a_hazard():
    killer = bot(HERE, cards("killer+me+me"), damage_a=2)
    match = playing(
        position(killer, bot(east(6), cards("shoot+me+home"), scientist=east(1)), bot(east(-5))), "fight"
    )
    match.answer(Answer(total=7))
    piece = match.view().pieces[1]
    assert piece.out and piece.pose and match.view().piece(101).off_table
    pick(match, "stay", "stay")
    assert match.ask.title == "B runs its program"
    match.edit(SetField(tag=2, field="conceded", value=1))
    assert match.result.winners == (0,)


def test_a_dead_scientists_bot_still_fires():
    state = position(bot(HERE), bot(east(1), cards("shoot+me+me")), bot(east(-5)))
    scientist = state.bots[1].scientist
    scientist.lost_speed, scientist.lost_carry = scientist.full_speed, scientist.full_carry
    assert notes(playing(state, "fight")) == ["B hits A for 1."]


@pytest.mark.parametrize(("others", "asked"), [((), "B loses a part"), ((bot(east(9)),), "A fires at")])
def test_a_driven_bot_takes_its_only_shot_unasked_in_a_duel(others, asked):
    state = position(bot(HERE, scientist="seated", seat=1), bot(east(1)), *others)
    state.bots[0].controlled = True
    assert playing(state, "fight").ask.title == asked


def test_nobody_picks_the_order_of_parts_that_will_all_be_lost():
    state = position(bot(HERE, cards("shoot+home+home"), damage_a=2), bot(east(1)))
    chassis = state.bots[1].chassis
    chassis.lost = {kind: count - (kind in ("boiler", "speed")) for kind, count in chassis.fitted.items()}
    match = playing(state, "fight")
    assert (match.state.bots[1].chassis.count, match.state.round) == (0, 2)
