"""Build Fight's core rules, criticals, movement and terrain."""

import pytest

from companion.core.asks import Answer
from companion.core.game import SetField
from companion.core.hexes.cells import Hex
from companion.core.match import Match, opening
from companion.core.rulings import Refused
from companion.games.buildfight.criticals import TABLE, row_of
from tests.buildfight_games import (
    A_AT,
    B_AT,
    GAME,
    a,
    acts,
    b,
    build,
    cost,
    do,
    duel,
    end,
    fire,
    go,
    keys,
    notes,
    pick,
    playable,
    rolls,
    setup,
    suit_set,
)

BESIDE = (A_AT, (6, 6))
UP = {"raised": 0, "raised_turns": 1}


def test_example_a_shield_breaks_and_the_rest_meets_dr():
    match = duel(build("Big gun"), build(shields=["Small"]), change=suit_set(1, **UP))
    fire(match, 15)
    assert (b(match).shields[0].left, b(match).lost, b(match).dr_left) == (0, 4, 2)


def test_example_dr_wears_down():
    match = duel()
    fire(match, 15)
    assert (b(match).lost, b(match).dr_left) == (3, 2)
    end(match, 2)
    fire(match, 15)
    assert (b(match).lost, b(match).dr_left) == (7, 1)


def test_example_a_critical_ten_climbs_to_weapon_overload():
    match = duel(change=suit_set(1, last_weapon=1))
    fire(match, 20, 10)
    assert notes(match)[-1] == "Weapon overload: B loses its gun."
    assert b(match).gone == [1]


def test_example_a_modifier_is_added():
    match = duel(build(ranged=5))
    fire(match, 6)
    assert "A hits B: Gun, 11 against 10." in notes(match)


def test_every_stat_is_on_an_editable_sheet():
    match = duel()
    for field, value in {"defense": 15, "hp": 12, "dr": 1}.items():
        match.edit(SetField(tag=1, field=field, value=value))
    for field, value in {"weapon1_damage": 9, "ranged": 4}.items():
        match.edit(SetField(tag=0, field=field, value=value))
    fire(match, 12)
    assert b(match).left == 4


def test_move_cost_is_the_frames_and_a_class_may_change_it():
    plain = duel(build(frame="Medium"))
    mach = duel(build(frame="Medium", **{"class": "Mach"}))
    assert (cost(plain, (7, 6)), cost(mach, (7, 6))) == (4, 2)


def test_initiative_ties_reroll_and_extra_players_start_mid_edge():
    match = Match(GAME, opening(GAME, setup(*[build()] * 5)))
    rolls(match, 4, 9, 9, 2, 1, 3, 8)
    assert match.state.order == [2, 1, 0, 3, 4]
    assert {cell.name for cell in match.ask.allowed} == {"A1", "A24", "N1", "N24"}
    for _ in range(3):
        go(match, match.ask.suggested)
    assert {cell.name for cell in match.ask.allowed} == {"A12", "N13", "G1", "H24"}


def test_gp_are_spent_in_any_order_and_reset():
    match = duel()
    go(match, (6, 6))
    fire(match, 5)
    go(match, (4, 6))
    assert match.ask.title == "A: 4 GP left"
    end(match, 2)
    assert match.ask.title == "A: 10 GP left"


def test_the_last_team_wins_and_remotes_go_with_their_owner():
    def change(state):
        state.suits[1].lost, state.suits[1].systems[0].left, state.remotes[0].at = 29, 2, Hex(9, 9)

    match = duel(None, build(systems=["Bits"]), build(), at=(A_AT, B_AT, (5, 8)), teams="XYX", change=change)
    assert "weapon 1 at 2" not in acts(match)
    fire(match, 15)
    assert match.result.winners == (0, 2)
    assert not match.view().markers


@pytest.mark.parametrize(("rolled", "lost"), [(8, 0), (9, 3)])
def test_equalling_defense_misses(rolled, lost):
    match = duel()
    assert match.ask.options[0].detail == "B: 60%, 6 dmg, 3 GP"
    fire(match, rolled)
    assert b(match).lost == lost


def test_a_natural_twenty_always_hits_and_a_one_is_not_special():
    hard, easy = duel(change=suit_set(1, defense=30)), duel(change=suit_set(1, defense=2))
    fire(hard, 20, 1)
    fire(easy, 1)
    assert b(hard).lost == b(easy).lost == 3


def test_an_attack_needs_range_and_a_line_that_no_terrain_blocks():
    def sees(**more):
        return "weapon 1 at 1" in acts(duel(**more))

    assert sees(at=(A_AT, (13, 6))) and not sees(at=(A_AT, (14, 6)))
    assert not sees(terrain={(7, 6): "R"})
    assert sees(at=(A_AT, (6, 7)), terrain={(6, 6): "R"})
    assert not sees(at=(A_AT, (6, 7)), terrain={(6, 6): "R", (5, 7): "R"})
    screened = duel(None, None, build(), at=(A_AT, B_AT, (6, 6)))
    assert "weapon 1 at 1" in acts(screened)
    assert cost(screened, (7, 6)) == 3
    assert not screened.ask.faces


def test_damage_is_doubled_then_meets_the_shield_then_dr():
    match = duel(None, build(shields=["Small"]), change=suit_set(1, **UP))
    fire(match, 20, 12)
    assert b(match).lost == 12 - 3 - 3


def test_dr_drops_when_it_stops_everything_but_not_behind_a_shield():
    thick, covered = (
        duel(change=suit_set(1, dr=9)),
        duel(None, build(shields=["Wall"]), change=suit_set(1, **UP)),
    )
    fire(thick, 15)
    fire(covered, 15)
    assert (b(thick).lost, b(thick).dr_left, b(covered).dr_left) == (0, 8, 3)


def test_one_shield_is_up_until_the_next_turn_and_takes_its_weapon_with_it():
    match = duel(build(shields=["Small", "Wall"], shield_weapon=1))
    assert a(match).load == 0
    do(match, "shield 1")
    do(match, "shield 0")
    end(match)
    fire(match, 15, at=0)
    assert [shield.left for shield in a(match).shields] == [0, 20]
    end(match)
    assert "weapon 1 at 1" not in acts(match)
    do(match, "shield 1")
    end(match, 2)
    assert a(match).raised is None


def test_later_attacks_pay_and_lose_their_slots():
    match = duel(build("Turret", "Gun", "Gun"), change=suit_set(0, systems=[]))
    match.edit(SetField(tag=0, field="gp", value=12))
    fire(match, 5)
    for weapon, left in ((2, 6), (3, 1)):
        fire(match, weapon=weapon)
        assert (match.ask.needs, match.state.turn.gp) == (11, left)
        rolls(match, 5)
    assert "weapon 1 at 1" not in acts(match)


def test_only_the_first_attack_can_be_critical():
    match = duel(build("Gun", "Gun"))
    fire(match, 20)
    assert match.ask.dice.name == "d12"
    rolls(match, 12)
    fire(match, 20, weapon=2)
    assert match.ask.key == "turn"


def test_dr_drops_once_in_an_attackers_turn():
    match = duel(build("Gun", "Gun"))
    fire(match, 15)
    fire(match, 15, weapon=2)
    assert (b(match).lost, b(match).dr_left) == (7, 2)


def clashing(**more):
    match = duel(build("Blade", shields=["Wall"]), build("Blade"), at=BESIDE, **more)
    fire(match, 4)
    do(match, "shield 0")
    end(match)
    fire(match, at=0)
    return match


def test_melee_answered_by_melee_is_a_clash_which_sets_up_no_other():
    match = clashing()
    assert (match.ask.key, match.state.turn.gp) == ("clash 1", 7)
    rolls(match, 10, 10)
    end(match)
    go(match, (6, 6))
    fire(match)
    assert match.ask.key == "attack"


def test_a_clash_hurts_past_shields_and_pushes_those_who_can_be_pushed():
    match = clashing(terrain={(7, 6): "R"})
    rolls(match, 15, 3)
    assert (a(match).lost, a(match).dr_left, a(match).shields[0].left, a(match).at) == (5, 3, 20, (4, 6))
    assert (b(match).lost, b(match).at) == (0, (6, 6))
    tie = clashing()
    rolls(tie, 7, 7)
    assert [(suit.lost, suit.at) for suit in tie.state.suits] == [(0, (4, 6)), (0, (7, 6))]


def test_the_critical_table_has_its_seven_bands():
    assert [row_of(n) for n in range(1, 13)] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6]
    assert len(TABLE) == 7


def test_a_critical_climbs_as_far_as_knockback():
    match = duel()
    fire(match, 20, 10)
    assert b(match).at == (11, 6)


def test_whether_a_critical_applies_is_tested_after_damage():
    match = duel(None, build(shields=["Small"]), change=suit_set(1, last_weapon=1, **UP))
    fire(match, 20, 7)
    assert b(match).gone == [1]


def test_an_overload_takes_only_a_system_that_is_on_and_never_unarmed_melee():
    foe = build(systems=["Energy shield", "Throwing arm", "Overcharge"])
    match = duel(None, foe, change=suit_set(1, last_weapon=0))
    fire(match, 20, 5)
    assert (match.ask.seat, keys(match)) == (1, ["1", "2"])
    pick(match, "2")
    end(match, 2)
    fire(match, 20, 9)
    assert (match.ask.seat, keys(match)) == (0, ["0", "1"])


def test_knockback_hurts_at_a_wall_stops_at_a_suit_and_the_attacker_breaks_ties():
    walled = duel(terrain={(11, 6): "O"})
    fire(walled, 20, 1)
    assert (b(walled).at, b(walled).lost, b(walled).dr_left) == ((10, 6), 8, 2)
    covered = duel(None, build(shields=["Wall"]), terrain={(10, 6): "R"}, change=suit_set(1, **UP))
    fire(covered, 20, 1)
    assert (b(covered).lost, b(covered).shields[0].lost) == (0, 11)
    stopped = duel(None, None, build(), at=(A_AT, B_AT, (10, 6)))
    fire(stopped, 20, 1)
    assert (b(stopped).at, b(stopped).lost) == (B_AT, 3)
    tied = duel(at=(A_AT, (6, 7)))
    fire(tied, 20, 1)
    assert (tied.ask.seat, keys(tied)) == (0, ["0", "1"])


def test_a_jump_is_exactly_five_and_the_only_move():
    match = duel(terrain={(5, 7): "R"}, hands=["momentum"])
    do(match, "jump")
    with pytest.raises(Refused):
        go(match, (5, 10))
    go(match, (5, 11))
    assert (match.state.turn.gp, list(match.ask.reachable)) == (4, [(5, 11)])
    assert "boost" not in acts(match) and not playable(match)
    walked = duel()
    go(walked, (4, 6))
    assert "jump" not in acts(walked) and "jump" not in acts(duel(build(frame="Heavy")))


def test_a_boost_is_free_straight_dry_and_once():
    match = duel(terrain={(3, 6): "W"})
    do(match, "boost")
    assert {(4, 6), (5, 11)} <= set(match.ask.reachable)
    assert not {(3, 6), (2, 6), (6, 7), (5, 12)} & set(match.ask.reachable)
    go(match, (5, 11))
    assert match.state.turn.gp == 10
    end(match, 2)
    assert "boost" not in acts(match)


def test_water_costs_at_least_three_but_is_cover_for_an_aquatic_suit():
    water = {(4, 6): "W", B_AT: "W"}
    diver = build(**{"class": "Aquatic"})
    assert cost(duel(terrain=water), (4, 6)) == 3
    assert cost(duel(terrain=water, change=suit_set(0, move=4)), (4, 6)) == 4
    match = duel(diver, diver, terrain=water)
    assert cost(match, (4, 6)) == 1
    fire(match)
    assert match.ask.needs == 12


def test_a_mach_suit_goes_ahead_slips_aside_once_and_pays_to_turn():
    match = duel(build(**{"class": "Mach"}), at=(A_AT, (15, 1)))
    assert match.ask.faces and "end" in keys(match)
    assert [cost(match, cell) for cell in ((8, 6), (7, 7), (5, 8), (4, 6))] == [3, 3, 6, 5]
    assert cost(match, (6, 6), facing=2) == 5
    go(match, (5, 7), facing=0)
    assert cost(match, (5, 8)) == 5


def test_transforming_costs_two_once_a_turn_and_changes_the_bonus_and_weapons():
    match = duel(build("Gun", "Turret", systems=["Flight form"]))
    do(match, "transform")
    go(match, (6, 6))
    assert (match.state.turn.gp, match.ask.faces, cost(match, (8, 6))) == (8, True, 1)
    assert "weapon 2 at 1" in acts(match) and not {"transform", "weapon 1 at 1"} & acts(match).keys()
    end(match, 2)
    do(match, "transform")
    assert (match.state.turn.gp, match.ask.faces) == (8, False)
    armoured = duel(build(systems=["Armoured form"]))
    do(armoured, "transform")
    go(armoured, (6, 6))
    end(armoured)
    fire(armoured, at=0)
    assert armoured.ask.needs == 12


def test_a_transformed_suit_keeps_unarmed_melee():
    match = duel(build("Blade", systems=["Flight form"]), at=BESIDE)
    do(match, "transform")
    go(match, (6, 6))
    assert [key for key in acts(match) if " at " in key] == ["weapon 0 at 1"]


def test_orange_blocks_movement_and_sight():
    match = duel(terrain={(6, 6): "O"})
    assert (6, 6) not in match.ask.reachable and "weapon 1 at 1" not in acts(match)


def shoot_terrain(match, cell, rolled):
    do(match, "terrain")
    if match.ask.key == "weapon":
        pick(match, "weapon 1")
    go(match, cell)
    rolls(match, rolled)


@pytest.mark.parametrize(("rolled", "left"), [(6, "O"), (7, ".")])
def test_breaking_terrain_needs_a_total_of_nine(rolled, left):
    match = duel(terrain={(7, 6): "O"})
    shoot_terrain(match, (7, 6), rolled)
    assert match.state.board.terrain(Hex(7, 6)) == left


@pytest.mark.parametrize(("arm", "gp"), [("throw 1", 4), ("rubble G8", 6)])
def test_a_throw_breaks_terrain_too(arm, gp):
    match = duel(build("Blade", melee=3, systems=["Throwing arm"]), terrain={(4, 6): "O", (5, 9): "O"})
    do(match, "terrain")
    pick(match, arm)
    assert ((4, 6) in match.ask.allowed) == (arm == "throw 1")
    assert match.ask.describe(Hex(5, 9)).endswith(f" {10 - gp} GP")
    go(match, (5, 9))
    rolls(match, 15)
    assert (match.state.board.terrain(Hex(5, 9)), match.state.turn.gp) == (".", gp)


def test_blasts_meet_dr_and_do_not_chain():
    match = duel(terrain={(6, 6): "O", (7, 6): "O"})
    shoot_terrain(match, (6, 6), 15)
    assert (a(match).lost, b(match).lost, match.state.board.terrain(Hex(7, 6))) == (1, 0, "O")
    big = duel(terrain={(7, 6): "X"})
    shoot_terrain(big, (7, 6), 15)
    assert (a(big).lost, b(big).lost, b(big).dr_left) == (5, 5, 2)


def test_throwing_an_orange_hex_needs_melee_three_and_clears_it_with_no_blast():
    assert "rubble G10 at 1" not in acts(duel(terrain={(6, 6): "O"}))
    match = duel(build(melee=3), terrain={(6, 6): "O"})
    do(match, "rubble G10 at 1")
    rolls(match, 8)
    assert (a(match).lost, b(match).lost, match.state.turn.gp) == (0, 3, 6)
    assert match.state.board.terrain(Hex(6, 6)) == "."


def test_yellow_objects_are_used_from_on_or_beside_them():
    match = duel(terrain={(4, 6): "C", A_AT: "G", (3, 6): "G"})
    assert {key for key in acts(match) if "object" in key} == {"object G8 at 1", "object G9 at 1"}
    do(match, "object G8 at 1")
    rolls(match, 15)
    assert (b(match).lost, match.state.turn.gp) == (7, 10 - 3 - match.state.objects["C"].gp)
    assert match.state.board.terrain(Hex(4, 6)) == "."


def test_a_route_shows_its_cost_and_the_shots_from_its_end():
    match = duel(terrain={(7, 7): "R"})
    route = match.ask.route((Hex(4, 6), Hex(6, 6)), None)
    assert (route.headline, route.detail, route.shapes[0].label) == ("3 GP of 10", "Then Gun, 60%", "3: 60%")
    assert match.ask.route((Hex(5, 8),), None).shapes[0].label == "4: no sight"


def test_players_may_overrule_a_move_or_a_miss():
    match = duel()
    go(match, (15, 2), overruled=True)
    assert (a(match).at, match.state.turn.gp) == ((15, 2), 10)
    fire(match, 2)
    match.overrule(next(entry.call for entry in match.log if entry.kind == "note" and entry.call))
    match.answer(Answer(option="hit", overruled=True))
    assert b(match).lost == 3


def test_a_stand_off_is_a_draw():
    match = duel(house={"quiet_rounds": 2})
    end(match, 4)
    assert match.result.text == "A draw: a stand-off"


def test_a_turn_with_nothing_left_to_do_ends_by_itself():
    match = duel(change=suit_set(0, debt=10, boosted=True))
    assert (notes(match)[-1], match.ask.seat) == ("A can do nothing more this turn.", 1)
