"""What a bot senses, which card governs, and where that sends it."""

import pytest

from companion.core.game import SetField
from companion.core.hexes.asks import LayCards, PickHex
from companion.core.match import Match, opening
from companion.games.mecha import MECHA
from companion.games.mecha.sensing import lock_on, scan, senses
from companion.games.mecha.state import Target
from tests.mecha_games import (
    AGILE,
    HERE,
    bot,
    cards,
    city,
    decision,
    decision_in,
    east,
    go,
    hits,
    notes,
    pick,
    playing,
    position,
    setup_on,
)

B, B_SCIENTIST = Target(seat=1), Target(seat=1, scientist=True)
FAR = east(12, 5)


def new_match():
    return Match(MECHA, opening(MECHA, setup_on(city())))


def test_a_program_has_three_slots_of_four_cards_in_the_printed_order():
    moves = ["me", "target", "hold", "home"]
    assert [(slot.label, [option.key for option in slot.options]) for slot in new_match().ask.slots] == [
        ("Attack", ["shoot", "pursue", "flee", "killer"]),
        ("Active", moves),
        ("Passive", moves),
    ]


@pytest.mark.parametrize(
    ("attack", "slots"),
    [
        ("shoot", ["Active", "Passive", "Passive"]),
        ("pursue", ["Attack", "Passive", "Passive"]),
        ("flee", ["Attack", "Passive", "Passive"]),
        ("killer", ["Active", "Active", "Passive"]),
    ],
)
def test_the_attack_card_and_what_is_sensed_decide_which_slot_governs(attack, slots):
    foes = bot(east(3)), bot(FAR, scientist=east(3)), bot(FAR)
    assert [decision(bot(HERE, cards(f"{attack}+home+home")), foe).slot for foe in foes] == slots


def test_pursue_needs_no_counter_for_its_active_card():
    match = new_match()
    pick(match, "pursue+hold+home")
    assert isinstance(match.ask, LayCards) and match.ask.seat == 1


def test_killer_moves_by_active_for_a_bot_but_does_not_shoot_it():
    pair = bot(HERE, cards("killer+home+me")), bot(east(1))
    assert decision(*pair).slot == "Active"
    assert hits(*pair) == []


def test_killer_shoots_the_bot_that_a_scientist_sits_in():
    assert hits(bot(HERE, cards("killer+me+me")), bot(east(1), scientist="seated", seat=1)) == [
        "A hits B for 1."
    ]


def test_friends_trigger_no_card_and_are_not_shot():
    trio = (
        bot(HERE, cards("killer+home+home"), scientist=east(-1)),
        bot(east(1), scientist=east(0, 1)),
        bot(FAR),
    )
    assert decision(*trio, teams="XXY").slot == "Passive"
    assert hits(*trio, teams="XXY") == []
    assert hits(*trio) == ["A hits B's scientist."]


def test_a_target_must_be_both_sensed_and_in_weapon_range():
    def shots(**figures):
        return len(hits(bot(HERE, cards("shoot+me+me"), **figures), bot(east(3))))

    assert [shots(range_a=3, sensor_range=3), shots(range_a=2), shots(range_a=3, sensor_range=2)] == [1, 0, 0]


def test_each_weapon_takes_its_own_nearest_target():
    gunner = bot(HERE, cards("shoot+me+me"), arc_a=60, damage_b=1, range_b=2, arc_b=60, aim_b="Back")
    match = playing(position(gunner, bot(east(1)), bot(east(-2))), "fight")
    pick(match, "speed")
    assert [text for text in notes(match) if "hits" in text] == ["A hits B for 1.", "A hits C for 1."]


def test_ties_for_nearest_go_to_the_current_target_then_least_turning_then_seat():
    state = position(bot(HERE), bot(east(-2)), bot(HERE.step(1, 2)), bot(HERE.step(5, 2)), bot(east(3)))
    assert [target.seat for target in scan(state, state.bots[0])] == [2, 3, 1, 4]
    state.bots[0].last_target = B
    assert [target.seat for target in scan(state, state.bots[0])] == [1, 2, 3, 4]


def test_sensing_needs_range_arc_and_sight_and_boundaries_count():
    def sensed(cell, terrain=None, **figures):
        state = position(bot(HERE, **{"arc_sensor": 60} | figures), terrain=terrain)
        return senses(state, state.bots[0], cell)

    on_the_edge = east(1, 1)
    assert sensed(east(4)) and not sensed(east(5))
    assert sensed(on_the_edge) and not sensed(east(1, 2))
    assert sensed(HERE, sensor_range=0) and not sensed(east(1), sensor_range=0)
    assert sensed(east(2), {east(1): "s"}) and not sensed(east(2), {east(1): "f"})
    assert sensed(on_the_edge, {east(1): "M"})
    assert not sensed(on_the_edge, {east(1): "M", east(0, 1): "T"})


def test_the_second_scan_picks_targets_and_gives_no_more_movement():
    match = playing(position(bot(HERE, cards("flee+me+hold", east(3)), sensor_range=1), bot(east(4))), "move")
    assert "Passive: Take and Hold" in match.ask.detail
    pick(match, "suggested")
    assert match.state.bots[0].at == east(3)
    assert "A hits B for 1." in notes(match)


def test_flee_finishes_its_move_and_previews_the_oscillation():
    coward = bot(HERE, cards("flee+me+hold", east(1)), arc_sensor=180, **AGILE)
    ask = playing(position(coward, bot(east(2))), "move").ask
    assert ask.suggested.end.distance(east(2)) == 5
    assert "come back and flee again" in ask.why.margin
    assert [shape.label for shape in ask.shapes if shape.label][:2] == ["+1", "+2"]


def test_flee_gets_furthest_from_the_nearest_then_from_the_others():
    other = HERE.step(2, 4)
    end = decision(bot(HERE, cards("flee+me+me"), **AGILE), bot(east(1)), bot(other)).move.end
    assert end == HERE.step(4, 3)


def test_a_cornered_bot_stays():
    walls = dict.fromkeys(HERE.neighbours[1:], "n")
    for figures in AGILE, {"run": 0}:
        made = decision(bot(HERE, cards("flee+me+me"), **figures), bot(east(1)), terrain=walls)
        assert (made.moves, made.halt) == (False, "it is cornered")


def test_flee_says_what_holds_a_bot_that_is_not_cornered():
    def halt(**figures):
        return decision(bot(HERE, cards("flee+me+me"), **figures), bot(east(3))).halt

    assert (halt(speed=0), halt(run=0)) == ("no Speed", "it cannot turn away")


@pytest.mark.parametrize("walls", [(), (1,), (1, 2, 5)])
def test_a_fleeing_bot_that_is_blocked_turns_until_it_can_run(walls):
    terrain = {HERE.step(way): "n" for way in walls}
    state = position(bot(HERE, cards("flee+me+me"), run=0), bot(east(1)), terrain=terrain)
    coward = state.bots[0]
    for _ in range(2 if walls[1:] else 1):
        move = decision_in(state).move
        assert (move.path, move.turns, move.cost) == ((HERE,), 1, 3)
        coward.facing = move.facing
    assert decision_in(state).move.end.distance(east(1)) >= 3


def test_pursue_stops_at_the_cheapest_place_with_a_shot():
    def move(foe, **figures):
        return decision(bot(HERE, cards("pursue+me+me"), **figures), bot(foe)).move

    assert move(east(4), range_a=2).end == east(2)
    assert move(east(2), range_a=2).cost == 0
    turned = move(east(0, 1), arc_a=60)
    assert (turned.end, turned.facing, turned.cost) == (HERE, 1, 0)
    assert move(east(4), damage_a=0).end == east(3)


def test_at_its_goal_a_bot_stays_and_nothing_is_asked():
    match = playing(position(bot(HERE, cards("shoot+me+hold", HERE))), "move")
    assert "A stays (Take and Hold): it is in position." in notes(match)
    assert match.state.round == 2


def test_a_bot_stays_when_no_move_helps():
    walls = dict.fromkeys(HERE.neighbours, "T")
    made = decision(bot(HERE, cards("shoot+me+hold", east(4))), terrain=walls)
    assert (made.moves, made.halt) == (False, "it can get no nearer")


def test_a_card_whose_target_is_not_sensed_falls_to_passive_and_then_waits():
    foe = bot(east(3))
    assert decision(bot(HERE, cards("shoot+me+home")), foe).slot == "Passive"
    assert decision(bot(HERE, cards("shoot+me+home"), scientist=east(2)), foe).move.end == east(2)
    assert decision(bot(HERE, cards("shoot+me+me")), foe).halt == "its scientist is not sensed"
    assert (
        decision(bot(HERE, cards("shoot+me+target", target=B)), bot(FAR)).halt == "its target is not sensed"
    )


def test_a_waiting_counter_locks_to_the_first_enemy_until_that_one_dies():
    state = position(bot(HERE, cards("shoot+me+target")), bot(FAR), bot(east(9)))
    hunter, first, second = state.bots

    def locked():
        lock_on(state, hunter, scan(state, hunter))
        return hunter.program.passive.target

    assert locked() is None
    first.at, second.at = east(3), east(4)
    assert locked() == B
    second.at = east(1)
    assert locked() == B
    first.wrecked = True
    assert locked() == Target(seat=2)


def test_the_player_picks_among_the_enemies_sensed_when_programming():
    match = playing(position(bot(HERE, scientist=HERE), bot(east(3), scientist=east(2))), "scientists")
    pick(match, "program", "shoot+target+home", "scientist1")
    assert match.state.bots[0].program.active.target == B_SCIENTIST
    assert [m.virtual for m in match.view().markers if m.role == "target"] == [True]


def test_each_card_has_its_own_counter():
    match = new_match()
    pick(match, "shoot+hold+hold")
    for cell in east(1), east(5):
        assert isinstance(match.ask, PickHex)
        go(match, cell)
    counters = [marker for marker in match.view().markers if marker.role == "target"]
    assert [match.state.board.grid.hex_at(marker.pose.at) for marker in counters] == [east(1), east(5)]
    assert all(marker.spot and marker.tag < 0 and not marker.virtual for marker in counters)
    match.edit(SetField(tag=counters[0].tag, field="removed", value=1))
    assert match.state.bots[0].program.active.goal is None


def test_following_a_bot_ends_beside_it_and_following_a_scientist_on_top():
    assert decision(bot(HERE, cards("shoot+target+me", target=B)), bot(east(3))).move.end == east(2)
    hunter = bot(HERE, cards("killer+target+me", target=B_SCIENTIST))
    assert decision(hunter, bot(FAR, scientist=east(3))).move.end == east(3)


def test_a_bot_stops_nearest_a_hex_it_cannot_enter_but_may_enter_its_own_lab():
    state = position(bot(HERE, cards("shoot+me+hold", east(3))), terrain={east(3): "L"})
    assert decision_in(state).move.end == east(2)
    state.bots[0].lab, state.bots[0].program = east(3), cards("shoot+me+home")
    assert decision_in(state).move.end == east(3)


def test_everyone_programs_at_set_up_in_the_open_and_no_program_does_nothing():
    match = new_match()
    for seat in 0, 1:
        assert (match.ask.seat, match.ask.secret, match.view().round) == (seat, False, 0)
        pick(match, "shoot+me+home")
    assert match.view(0).pieces[1].sheet.stats == match.view(1).pieces[1].sheet.stats
    assert not decision(bot(HERE), bot(east(1))).moves
    assert hits(bot(HERE), bot(east(1))) == []
