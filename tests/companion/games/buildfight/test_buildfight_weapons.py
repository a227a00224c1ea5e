"""Build Fight's special weapons, systems, funnels, vehicles and core fighters."""

import pytest

from companion.core.hexes.cells import Hex
from companion.core.rulings import Refused
from companion.games.buildfight.suit import Charge
from tests.buildfight_games import (
    A_AT,
    B_AT,
    GAME,
    a,
    acts,
    b,
    build,
    do,
    duel,
    end,
    fire,
    go,
    keys,
    notes,
    pick,
    rolls,
    suit_set,
)

READY = suit_set(0, charge=Charge(weapon=1, turns=2))


def test_a_variable_weapon_takes_one_bonus_or_the_other():
    for mode, needs, lost in (("puncture", 9, 5), ("precision", 7, 3)):
        match = duel(build("Dial gun"))
        assert "weapon 1 at 1" not in acts(match)
        do(match, f"weapon 1 {mode} at 1")
        assert match.ask.needs == needs
        rolls(match, 15)
        assert b(match).lost == lost


def test_a_new_form_gives_no_second_use():
    match = duel(build("Flip gun"), at=(A_AT, (6, 6)))
    assert a(match).load == 3
    fire(match, 5)
    do(match, "switch 2")
    assert match.state.turn.gp == 5 and "weapon 2 at 1" not in acts(match)
    end(match, 2)
    assert "weapon 2 at 1" in acts(match) and "weapon 1 at 1" not in acts(match)
    twin = duel(build("Half", "Half"))
    do(twin, "combine 2")
    fire(twin, 15, weapon=2)
    do(twin, "split 2")
    assert (b(twin).lost, twin.state.turn.gp, keys(twin)[0]) == (7, 2, "end")
    with pytest.raises(Refused, match="only one of"):
        GAME.parts.amended({"weapons": {"Flip gun": {"variable": True}}})


def test_the_half_that_survives_a_combined_weapon_can_be_used():
    match = duel(build("Half", "Half"))
    fire(match, 5)
    do(match, "combine 2")
    end(match)
    fire(match, 20, 5, at=0)
    end(match)
    assert a(match).gone == [1]
    assert [key for key in acts(match) if " at " in key] == ["weapon 3 at 1"]


def test_a_thrown_weapon_lands_before_its_target():
    assert "throw 1 at 1" not in acts(duel(build("Blade")))
    match = duel(build("Blade", systems=["Throwing arm"]))
    do(match, "throw 1 at 1")
    rolls(match, 15)
    assert (match.state.turn.gp, b(match).lost, match.state.items[0].at) == (3, 5, (8, 6))
    go(match, (7, 6))
    assert "pick 100" in acts(match)
    end(match)
    do(match, "pick 100")
    assert (match.state.turn.gp, b(match).weapons[-1].name, a(match).gone) == (10, "Blade", [1])


def test_picking_up_a_thrown_weapon_needs_the_slots():
    match = duel(build("Blade", systems=["Throwing arm"]), change=suit_set(1, slots=3))
    do(match, "throw 1 at 1")
    rolls(match, 5)
    end(match)
    assert "pick 100" not in acts(match)
    end(match)
    go(match, (7, 6))
    do(match, "pick 100")
    assert (a(match).gone, len(a(match).weapons)) == ([], 2)


def test_two_turns_of_preparation_then_fire_or_pay():
    match = duel(build("Sniper"))
    do(match, "prepare 1")
    end(match, 2)
    assert "weapon 1 at 1" not in acts(match)
    end(match, 2)
    pick(match, "weapon 1 at 1")
    assert match.state.turn.gp == 7
    match.undo()
    pick(match, "hold")
    go(match, (4, 6))
    assert match.state.turn.gp == 5
    end(match, 2)
    assert keys(match) == ["hold", "drop"]
    pick(match, "hold")
    fire(match, 15)
    assert (b(match).lost, a(match).charge) == (7, None)


def test_moving_spoils_preparation():
    match = duel(build("Sniper"))
    do(match, "prepare 1")
    go(match, (4, 6))
    assert a(match).charge is None and "prepare 1" not in acts(match)


@pytest.mark.parametrize(("stored", "shield", "kept"), [(False, 1, False), (True, 1, True), (True, 0, False)])
def test_any_hit_ends_preparation_but_only_lost_hp_ends_a_charge(stored, shield, kept):
    change = suit_set(1, charge=Charge(weapon=1, stored=stored), raised=0 if shield else None)
    match = duel(None, build("Sniper", shields=["Wall"]), change=change)
    fire(match, 15)
    assert (b(match).charge is not None) == kept


def test_a_push_without_a_hit_ends_preparation_and_says_so():
    change = suit_set(1, dr=0, charge=Charge(weapon=1))
    match = duel(None, build("Sniper"), hands=["glancing knockback"], change=change)
    fire(match, 8)
    pick(match, "glancing")
    assert b(match).preparing
    pick(match, "knockback")
    assert b(match).charge is None and notes(match)[-1] == "The push spoils B's preparation."


def test_a_charge_that_goes_with_its_weapon_is_announced():
    match = duel(build("Sniper", systems=["Flight form"]), change=READY)
    pick(match, "hold")
    do(match, "transform")
    go(match, (6, 6))
    assert a(match).charge is None and notes(match)[-1] == "A transforms, and loses its charge."


def test_only_mounted_weapons_fire_while_preparing():
    match = duel(build("Sniper", "Gun", "Turret"))
    do(match, "prepare 1")
    assert "weapon 2 at 1" not in acts(match)
    fire(match, weapon=3)
    assert match.ask.needs == 11


@pytest.mark.parametrize("systems", [[], ["Overcharge"]])
def test_a_giant_rifle_burns_a_line_and_goes_on_in_its_cone(systems):
    places = (A_AT, (11, 6), (7, 8), (6, 9))
    terrain = {(8, 6): "O", (9, 6): "R", (10, 6): "O"}
    match = duel(
        build("Giant", systems=systems), None, build(), build(), at=places, terrain=terrain, change=READY
    )
    pick(match, "weapon 1 at 1")
    rolls(match, 4)
    assert [match.state.board.terrain(Hex(*cell)) for cell in terrain] == [".", "R", "."]
    assert b(match).lost == 1
    end(match, 4)
    assert "weapon 1 at 2" in acts(match) and "weapon 1 at 3" not in acts(match)
    fire(match, 4)
    assert match.state.turn.gp == 7
    end(match, 4)
    assert ("weapon 1 at 1" in acts(match)) == bool(systems)
    go(match, (6, 6))
    assert not {"weapon 1 at 1", "prepare 1"} & acts(match).keys()
    assert a(match).beam is None


def test_a_sniper_pierces_one_orange_and_one_red():
    match = duel(build("Sniper"), terrain={(6, 6): "O", (7, 6): "R"}, change=READY)
    pick(match, "weapon 1 at 1")
    rolls(match, 15)
    assert (b(match).lost, match.state.board.terrain(Hex(6, 6))) == (7, "O")
    for letter in "OR":
        blocked = duel(build("Sniper"), terrain={(6, 6): letter, (7, 6): letter}, change=READY)
        assert keys(blocked) == ["hold", "drop"]


def test_a_fireball_grows_and_burns_past_dr():
    match = duel(build("Nuke", "Nuke"), at=(A_AT, (10, 6)), change=READY)
    pick(match, "weapon 1 at 1")
    rolls(match, 15)
    assert (a(match).lost, b(match).lost) == (0, 7 + 4)
    end(match, 2)
    assert (a(match).lost, a(match).dr_left, b(match).lost) == (4, 3, 15)
    assert match.view().shapes and not any("prepare" in key for key in acts(match))


@pytest.mark.parametrize(("terrain", "burst"), [({(15, 6): "R"}, (15, 6)), ({}, (20, 6))])
def test_a_warhead_that_misses_flies_on(terrain, burst):
    match = duel(build("Nuke"), terrain=terrain, change=READY)
    pick(match, "weapon 1 at 1")
    rolls(match, 4)
    assert (match.state.fireballs[0].at, b(match).lost) == (burst, 0)


def test_a_stray_warhead_strikes_the_suit_in_its_way():
    match = duel(build("Nuke"), None, build(), at=(A_AT, B_AT, (16, 6)), change=READY)
    pick(match, "weapon 1 at 1")
    rolls(match, 4)
    assert match.state.suits[2].lost == 7 + 4


def test_a_vehicle_has_a_quarter_of_the_suits_hp_and_spends_its_gp():
    match = duel(build(systems=["Support craft"]))
    do(match, "send 0")
    assert set(match.ask.allowed) == set(A_AT.neighbours)
    go(match, (6, 6))
    do(match, "fly 0")
    go(match, (7, 6))
    (marker,) = match.view().markers
    assert (marker.life.boxes, marker.role, match.state.turn.gp) == (8, "token", 1)
    end(match)
    fire(match, 9, at=marker.tag)
    end(match)
    assert "dock 0" not in acts(match)
    do(match, "remote 0 at 1")
    assert match.ask.needs == 9
    rolls(match, 4)
    assert "remote 0 at 1" not in acts(match)
    go(match, (6, 6))
    gp = match.state.turn.gp
    do(match, "dock 0")
    assert (match.view().markers, match.state.remotes[0].left, gp - match.state.turn.gp) == ((), 2, 4)


def test_a_core_fighter_takes_over_with_six_hp_and_only_its_own_weapons():
    foe = build("Gun", "Turret", frame="Heavy", systems=["Core fighter"])
    match = duel(
        build("Big gun"), foe, change=lambda state: setattr(state.suits[1], "lost", state.suits[1].hp - 1)
    )
    fire(match, 15)
    core = b(match)
    assert (core.left, core.dr_left, core.move, core.defense, core.at) == (6, 0, 1, 13, B_AT)
    end(match)
    assert [key for key in acts(match) if " at " in key] == ["weapon 2 at 0"]
    end(match)
    fire(match, 15)
    assert match.result.winners == (0,)


def test_funnels_move_free_attack_once_and_come_home():
    match = duel(build(systems=["Bits", "Targeting unit"]))
    do(match, "send 0")
    go(match, (5, 7))
    do(match, "fly 0")
    go(match, (8, 7))
    do(match, "remote 0 at 1")
    assert (match.ask.needs, match.state.turn.gp) == (10, 4)
    rolls(match, 15)
    assert b(match).lost == 2 and "remote 0 at 1" not in acts(match)
    end(match, 2)
    assert match.view().markers
    end(match, 2)
    assert not match.view().markers


def test_shield_funnels_block_sight_and_all_but_their_owner():
    match = duel(build(systems=["Shield funnels"]))
    do(match, "send 0")
    go(match, (6, 6))
    assert match.ask.route((Hex(7, 6),), None).cost == 2
    end(match)
    assert "weapon 1 at 0" not in acts(match)
    assert Hex(6, 6) not in match.ask.route((Hex(4, 6),), None).path


def test_orbiting_funnels_follow_and_cost_upkeep():
    match = duel(build(systems=["Orbiting funnels"]))
    do(match, "send 0")
    go(match, (4, 6))
    assert (match.state.turn.gp, match.state.remotes[0].at, match.view().markers[0].virtual) == (
        4,
        (4, 6),
        True,
    )
    end(match, 2)
    pick(match, "keep")
    assert match.state.turn.gp == 8


@pytest.mark.parametrize(("paid", "gp", "lost"), [("gp", 5, 0), ("hp", 10, 5)])
def test_improved_mental_is_paid_for_afterwards(paid, gp, lost):
    match = duel(build(systems=["Improved mental"]))
    do(match, "system 0")
    assert a(match).bonus("defense") == 2
    end(match, 6)
    pick(match, paid)
    assert (match.state.turn.gp, a(match).lost, a(match).bonus("defense")) == (gp, lost, 0)


def test_improved_output_is_paid_for_the_turn_before():
    match = duel(build(systems=["Improved output"]))
    do(match, "system 0")
    assert match.state.turn.gp == 5
    end(match, 2)
    assert match.state.turn.gp == 13


def test_an_energy_shield_works_once():
    match = duel(build(systems=["Energy shield"]))
    do(match, "system 0")
    end(match)
    fire(match, 15, at=0)
    end(match)
    assert (a(match).lost, a(match).dr_left) == (0, 3) and "system 0" not in acts(match)
