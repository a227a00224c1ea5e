"""Movement, statuses, configurations, house bots and endings."""

from collections import Counter

import pytest

from companion.games.blogbots import BLOGBOTS
from companion.games.blogbots.advice import warnings
from companion.games.blogbots.arena import HOUSE_BOTS, Arena, begin, draw_arena
from companion.games.blogbots.bout import Chance
from companion.games.blogbots.data import HOUSE_RULES
from companion.games.blogbots.turns import fight
from tests.blogbots_games import STANDARD, after, bot, bout_of, conditions, part, play

PUSHER = bot(5, do="move forward 6")
"""Its strength is 1210."""


def weakling(space, *systems, **more):
    """Its strength is 310 before any systems."""
    return bot(space, *systems, engine="Petrol", **more)


def blasts(bout):
    play(bout)
    return [event.number for event in bout.events if event.kind == "blast"]


def test_every_step_left_bumps_again():
    me, it = after(1, PUSHER, bot(8))
    assert (me.space, me.chassis.condition, it.space, it.chassis.condition) == (7, 96, 8, 96)


@pytest.mark.parametrize(
    ("mine", "theirs", "flipped", "step", "shoved"),
    [(1, -1, 0, 50, 18), (1, -1, 0, 75, 12), (1, 1, 0, 50, 21), (1, 1, 3, 50, 22), (-1, -1, 0, 50, 5)],
)
def test_a_shove_goes_a_space_for_each_full_step_of_the_lead(mine, theirs, flipped, step, shoved):
    pusher = bot(5, do=f"move {'forward' if mine > 0 else 'back'} 99", facing=mine)
    bout = bout_of(pusher, weakling(6, facing=theirs), shove_step=step)
    bout.bots[1].flipped = flipped
    me, it = play(bout)
    assert (me.space, it.space) == (5 + shoved, 6 + shoved)


def test_a_shove_that_moves_nothing_still_scratches_both_once():
    me, it = after(1, weakling(5, do="move forward 6"), bot(6))
    assert (me.space, me.chassis.condition, it.space, it.chassis.condition) == (5, 99, 6, 99)


def test_a_third_bot_stops_a_shove():
    bots = after(1, PUSHER, weakling(6), bot(9))
    assert [(each.space, each.chassis.condition) for each in bots] == [(7, 99), (8, 99), (9, 100)]


@pytest.mark.parametrize(
    ("jump", "lands"), [("forward 5", 10), ("forward 4", 7), ("forward 3", 7), ("back 2", 3)]
)
def test_a_bypass_touches_nobody_and_lands_short_of_a_taken_space(jump, lands):
    bots = after(1, bot(5, do=f"bypass {jump}"), bot(8), bot(9))
    assert (bots[0].space, [each.damaged for each in bots]) == (lands, [False] * 3)


def test_a_block_stops_a_bypass_with_one_bump_until_the_blockers_next_turn():
    bout = bout_of(bot(9, do="if turn 1 then block"), bot(14, do="bypass forward 8"))
    me, it = play(bout, 2)
    assert (it.space, it.chassis.condition, me.chassis.condition) == (10, 99, 99)
    play(bout, 2)
    assert it.space == 2


def test_an_evader_is_driven_through_until_its_next_turn():
    bout = bout_of(
        bot(9, do="if turn 1 then evade"), bot(11, do="if turn 2 then move forward 4; move back 2")
    )
    me, it = play(bout, 2)
    assert (it.space, me.damaged) == (7, False)
    play(bout, 2)
    assert (it.space, me.damaged) == (8, True)


@pytest.mark.parametrize(("facing", "spaces"), [(1, [10, 8]), (-1, [8, 9])])
def test_bots_that_share_a_space_are_scratched_and_step_apart(facing, spaces):
    bots = after(2, bot(9, do="evade", facing=facing), bot(11, do="move forward 2"))
    assert ([each.space for each in bots], [each.chassis.condition for each in bots]) == (spaces, [99, 99])


def test_a_mover_gives_ground_if_a_third_bot_pens_the_evader_in():
    bots = after(3, bot(9, do="evade", facing=-1), bot(8), bot(11, do="move forward 2"))
    assert [each.space for each in bots] == [9, 8, 10]


def test_a_flipped_bot_may_only_turn_or_block_and_recovers_as_its_third_turn_starts():
    target = bot(6, "Axe", do="move back 1; bypass back 1; evade; use Axe; turn")
    bout = bout_of(bot(5, "Flipper", do="use Flipper"), target)
    _, it = play(bout, 5)
    assert (it.has("Flipped"), it.fired) == (True, [0, 0, 0, 0, 2])
    play(bout, 2)
    assert (it.has("Flipped"), it.fired[0]) == (False, 1)
    play(bout, 2)
    assert it.has("Flipped")


@pytest.mark.parametrize(("recovery", "flipped"), [("on", False), ("off", True)])
def test_a_righted_bot_is_safe_for_a_turn_only_while_flips_wear_off(recovery, flipped):
    flipper = {"do": "use Flipper"}
    _, it = after(3, bot(5, "Flipper", **flipper), bot(6, "Flipper", **flipper), flip_recovery=recovery)
    assert it.has("Flipped") == flipped


@pytest.mark.parametrize(
    ("scorch", "do", "left"),
    [
        ("x5", "move forward 5", [100, 100, 95, 100]),
        ("x5", "use Axe", [100, 100, 95, 100]),
        ("x5", "use Plate", [100, 100, 95, 100]),
        ("old", "move forward 5", [100, 100, 99, 100]),
        ("old", "use Axe", [100, 99, 100, 99]),
    ],
)
def test_what_being_scorched_costs(scorch, do, left):
    bout = bout_of(bot(5, "Plate", "Axe", do=do), bot(10), scorch=scorch)
    bout.bots[0].scorched = True
    assert conditions(play(bout)[0]) == left


def test_a_defunct_bot_skips_its_script_without_losing_and_dead_systems_still_draw():
    bout = bout_of(weakling(5, part("Axe", 0), do="move forward 1"), bot(16))
    me, _ = play(bout)
    assert (me.plight, me.space, bout.how) == ("Defunct", 5, None)


@pytest.mark.parametrize(
    ("kind", "status"),
    [("flip", "Flipped"), ("flame", "Scorched"), ("explosion", "Loose"), ("shock", "Scrambled")],
)
def test_a_trap_fires_under_a_bot_that_ends_its_own_turn_there(kind, status):
    me, it = after(1, bot(5, do="move forward 2"), bot(16), traps={6: kind, 7: kind, 16: kind})
    assert (me.has(status), conditions(me), it.damaged, it.tally) == (True, [95, 95], False, 0)


def test_a_shock_traps_shuffle_lasts_the_bout_even_through_a_jam():
    jammer = bot(16, "Signal Jammer", do="if turn 2 then use Signal Jammer")
    bout = bout_of(
        bot(5, do="if turn 3 then move forward 1" + "; if turn 99 then turn" * 9), jammer, traps={5: "shock"}
    )
    me, _ = play(bout)
    shuffled = list(me.order)
    play(bout, 20)
    assert me.has("Scrambled") and me.order == shuffled != sorted(shuffled)


def test_bumpers_throw_a_bot_to_any_empty_space_and_end_its_move():
    thrown = [after(1, bot(2, do="move back 9"), bot(16), bumpers=True, seed=seed)[0] for seed in range(150)]
    assert {me.space for me in thrown} == set(range(1, 20)) - {16}
    assert {(me.chassis.condition, me.has("Flipped")) for me in thrown} == {(80, True)}


def test_bumpers_end_a_shove():
    me, it = after(1, bot(17, do="move forward 9"), weakling(18), bumpers=True, landings=[3])
    assert (me.space, it.space, it.chassis.condition, me.tally) == (19, 3, 79, 0)


@pytest.mark.parametrize(
    ("bay", "catch", "ends"),
    [
        (6, "passing", (6, 1)),
        (9, "passing", (9, 1)),
        (12, "passing", (12, 0)),
        (6, "start", (6, 1)),
        (9, "start", (12, 0)),
    ],
)
def test_a_bay_catches_a_bot_shoved_from_or_through_its_space(bay, catch, ends):
    me, it = after(1, PUSHER, weakling(6), bays=[(bay, 1)], bay_catch=catch)
    assert ((it.space, it.lane), me.space, it.has("Flipped")) == (ends, ends[0] - 1, bool(ends[1]))


def test_chance_picks_between_two_bays():
    lanes = {after(1, PUSHER, weakling(6), bays=[(6, 1), (6, -1)], seed=seed)[1].lane for seed in range(12)}
    assert lanes == {1, -1}


def test_a_bot_in_a_bay_is_seen_and_hit_but_not_bumped_or_trapped():
    attacker = bot(5, "Axe", do="if turn 1 and opponent 2 ahead then use Axe; move forward 4")
    bout = bout_of(attacker, bot(7), bays=[(7, 1)], traps={7: "flame"})
    bout.bots[1].lane = 1
    me, it = play(bout, 3)
    assert (me.space, me.damaged, conditions(it)) == (9, False, [90, 75])


@pytest.mark.parametrize(("steps", "ends"), [(1, (8, 1)), (2, (9, 0))])
def test_a_bot_moves_along_adjoining_bays_and_then_back_to_the_row(steps, ends):
    bout = bout_of(bot(7, do=f"move forward {steps}"), bot(8), bays=[(7, 1), (8, 1), (9, -1)])
    bout.bots[0].lane = 1
    me, _ = play(bout)
    assert (me.space, me.lane) == ends


def test_an_arena_draws_up_to_two_configurations():
    arenas = [draw_arena(Chance(seed)) for seed in range(400)]
    assert {sum(map(bool, (a.traps, a.bays, a.bumpers, a.house_bot))) for a in arenas} == {0, 1, 2}
    assert {len(arena.traps) for arena in arenas} == {0, 1, 2, 3}
    assert {len(set(arena.bays)) for arena in arenas} == {0, 2, 3, 4, 5, 6}
    assert {arena.house_bot for arena in arenas} == {"", *HOUSE_BOTS}
    assert all(space <= a.last for a in arenas for space in (*a.traps, *dict(a.bays)))


def test_three_house_bots_ship_within_their_budgets():
    *cheaper, dearest = sorted(each.machine.value for each in HOUSE_BOTS.values())
    assert len(cheaper) == 2 and max(cheaper) <= 12_000 and dearest <= 15_000
    for each in HOUSE_BOTS.values():
        assert (
            each.machine.systems and not each.machine.fault and not any(warnings(each.script, each.machine))
        )
        assert {fitted.condition for fitted in each.machine.parts} == {80}


@pytest.mark.parametrize(
    ("name", "space", "left", "status"),
    [
        ("The Caretaker", 14, [100, 90], None),
        ("Old Smoky", 12, [100, 85], "Scorched"),
        ("Madam Pancake", 12, [100, 100], "Flipped"),
    ],
)
def test_a_house_bot_attacks_whoever_comes_near(name, space, left, status):
    it, _, _ = after(2, bot(12, engine="Electric"), (HOUSE_BOTS[name], 10, 1), bot(17))
    assert (it.space, conditions(it), status and it.has(status)) == (space, left, status and True)


def test_a_house_bot_starts_in_the_middle_facing_either_way_and_acts_second():
    bouts = [begin([bot(0)[0]] * 2, Arena(house_bot="Old Smoky"), STANDARD, seed) for seed in range(12)]
    assert {(bout.last, *(each.space for each in bout.bots)) for bout in bouts} == {(20, 4, 10, 17)}
    assert {(bout.bots[1].name, bout.bots[1].facing) for bout in bouts} == {
        ("Old Smoky", 1),
        ("Old Smoky", -1),
    }


@pytest.mark.parametrize(("typed", "spaces"), [((13, 2), [2, 10, 13]), ((10, 10), [9, 11, 10])])
def test_any_starts_leave_each_bot_a_space_of_its_own(typed, spaces):
    house = HOUSE_RULES.house({"starts.0": typed[0], "starts.1": typed[1]})
    bout = begin([bot(0)[0]] * 2, Arena(house_bot="Old Smoky"), house, 0)
    assert [each.space for each in bout.bots] == spaces


@pytest.mark.parametrize(
    ("wreck", "bots", "bays", "round_"), [("removed", 2, [(10, 1)], 2), ("stays", 3, [], 1)]
)
def test_a_defunct_house_bot_leaves_a_bay_and_no_tally(wreck, bots, bays, round_):
    failing = bot(10, engine=part("Petrol", 90))
    bout = bout_of(bot(8, "Axe", do="use Axe"), failing, bot(17), house_wreck=wreck)
    me, _, _ = play(bout, 2)
    assert (len(bout.bots), bout.bays, bout.round, me.tally, bout.how) == (bots, bays, round_, 0, None)


def test_a_house_bot_that_drives_out_is_gone_and_nobody_loses_a_turn():
    bout = bout_of(bot(4, do="turn"), bot(10, do="bypass forward 15"), bot(17, do="turn"))
    me, _, it = play(bout, 4)
    assert (len(bout.bots), bout.bays, me.fired, it.fired) == (2, [], [2], [1])


def test_if_both_go_out_the_better_average_wins_and_then_a_coin():
    def winner(seed, *systems):
        bout = fight(bout_of(bot(17, do="move forward 9"), weakling(18, *systems), seed=seed))
        assert (bout.how, bout.turn) == ("tie-break", 1)
        return bout.winner

    assert {winner(seed, "Plate") for seed in range(12)} == {1}
    assert {winner(seed) for seed in range(12)} == {0, 1}


@pytest.mark.parametrize(("lead", "ending"), [(10, ("domination", 1)), (9, (None, None))])
def test_a_lead_of_ten_at_the_limit_dominates(lead, ending):
    bout = bout_of(bot(4), bot(16), turn_limit=10)
    bout.bots[0].tally, bout.bots[1].tally = 200, 200 + lead
    play(bout, 10)
    assert (bout.how, bout.winner) == ending


def test_sudden_death_doubles_damage_once_but_not_shock_and_ignores_a_late_lead():
    attacker = bot(9, "Axe", "Taser", do="if turn 11 then use Axe; if turn 13 then use Taser")
    bout = bout_of(attacker, bot(10), turn_limit=10, detonation="once")
    bout.bots[1].loose = True
    _, it = play(bout, 13)
    assert (conditions(it), it.engine.shock, bout.how) == ([100 - 25 - 20 - 1, 100 - 50 - 2], 33, None)


def test_fixed_detonations_work_inward():
    once, creeping = (
        bout_of(bot(9), bot(11), turn_limit=1, detonation=kind) for kind in ("once", "creeping")
    )
    wider = bout_of(bot(9), bot(10), bot(11), turn_limit=1, detonation="once")
    assert [blasts(once) for _ in range(4)] == [[], [1], [19], [2]]
    assert [blasts(wider) for _ in range(4)] == [[], [1], [20], [2]]
    assert [blasts(creeping) for _ in range(4)] == [[], [1], [1, 19], [1, 19, 2]]


def test_random_detonations_come_at_their_stated_chances():
    bout, seen = bout_of(bot(9), bot(11)), Counter()
    for _ in range(2000):
        bout.turn, bout.how = 62, None
        seen.update(blasts(bout))
    assert [seen[space] / 20 for space in (1, 10, 15)] == pytest.approx([39, 12, 27], abs=3)


def test_a_detonation_trashes_even_an_evader_in_a_bay():
    bout = bout_of(bot(1, do="evade"), bot(10), bays=[(1, 1)], turn_limit=1, detonation="once")
    bout.bots[0].lane = 1
    assert (conditions(play(bout, 2)[0]), bout.winner) == ([100, 0], 1)


def test_a_sudden_death_that_hurts_nobody_goes_to_the_tie_break():
    bout = bout_of(bot(9), bot(11, part("Plate", 99)), detonation="once")
    bout.turn = 259
    play(bout)
    assert (bout.how, bout.winner) == ("tie-break", 0)


def test_an_exhibition_is_undecided_at_the_limit_whatever_the_lead():
    bout = fight(bout_of(bot(5, "Axe", do="if turn 1 then use Axe"), bot(6), exhibition=True))
    assert (bout.how, bout.winner, bout.turn) == ("draw", None, 60)


def judged(name, script="", **more):
    return {"name": name, "engine": "Petrol", "chassis": "Apex Systems X1500", "script": script} | more


def test_the_judge_ignores_illegal_lines_and_lists_them():
    script = ["if turn 1 then fly", "if turn 1 then move back 4"]
    ruling = BLOGBOTS.judge("bout", {"bots": [judged("A", script), judged("B")]})
    assert (ruling["winner"], ruling["turn"]) == ("B", 1)
    assert [fault.partition(":")[0] for fault in ruling["ignored"]] == ["A, line 1"]


def test_the_judge_lets_the_house_bot_act_second_wherever_it_is_listed():
    bots = [judged("A"), judged("B", "if round 1 then move back 9"), judged("H", house=True)]
    ruling = BLOGBOTS.judge("bout", {"bots": bots})
    assert (ruling["turn"], [each["name"] for each in ruling["bots"]]) == (3, ["A", "B", "H"])


@pytest.mark.parametrize(
    ("second", "complaint"),
    [
        ({"systems": ["Axe", "Axe"]}, "only one Axe"),
        ({"systems": ["Axe", "Ram", "Taser"]}, "need 3 hardpoints"),
        ({"systems": ["Tazer"]}, "did you mean Taser"),
        ({"engine": "Axe"}, "Axe is no engine"),
        ({"start": 4}, "start on one space"),
        ({"start": 20}, "only with a house bot"),
        ({"house": True}, "a bout takes two"),
    ],
)
def test_the_judge_refuses_a_bout_that_cannot_be(second, complaint):
    with pytest.raises(ValueError, match=complaint):
        BLOGBOTS.judge("bout", {"bots": [judged("A"), judged("B", **second)]})
