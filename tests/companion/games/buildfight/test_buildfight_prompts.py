"""Build Fight offers nothing useless, says who picks, and keeps Next from wasting a shot."""

from random import Random

import pytest

from companion.core.asks import Answer
from companion.core.hexes.cells import Hex
from companion.core.rulings import Refused
from companion.games.buildfight.suit import Charge
from tests.buildfight_games import (
    A_AT,
    B_AT,
    a,
    acts,
    b,
    build,
    do,
    duel,
    fire,
    go,
    keys,
    pick,
    suit_set,
)

BEHIND_B = (10, 6)


def hard_to_hit(state):
    state.suits[1].defense = 18


@pytest.mark.parametrize(
    "blocked",
    [
        lambda **more: duel(terrain={BEHIND_B: "R"}, **more),
        lambda **more: duel(None, None, build(), at=(A_AT, B_AT, BEHIND_B), **more),
        lambda **more: duel(at=(Hex.at(4, 6), Hex.at(0, 6)), **more),
    ],
    ids=["a wall", "a suit", "the edge"],
)
def test_knockback_is_not_offered_when_the_target_cannot_be_pushed(blocked):
    match = blocked(hands=["knockback"])
    fire(match, 15)
    assert (b(match).lost, match.ask.key, a(match).hand) == (3, "turn", ["knockback"])


def test_knockback_says_how_far_the_target_will_really_go():
    match = duel(hands=["knockback"], terrain={(11, 6): "R"})
    fire(match, 15)
    assert match.ask.options[0].detail == "Push it back 1 hex"
    pick(match, "knockback")
    assert b(match).at == BEHIND_B


def test_knockback_takes_the_one_way_of_two_that_is_open():
    match = duel(at=(A_AT, (6, 7)), hands=["knockback"], terrain={(7, 7): "R"})
    fire(match, 15)
    pick(match, "knockback")
    assert (b(match).at, match.ask.key) == ((6, 9), "turn")


def test_a_sundered_weapon_is_said_to_be_the_attackers_pick():
    match = duel(None, build("Gun", "Blade"))
    fire(match, 20, 11)
    assert (match.ask.seat, match.ask.title) == (0, "A picks what B loses")
    assert match.ask.detail == "Weapon sunder. The attacker picks a weapon to destroy."


def test_an_overloaded_system_is_said_to_be_the_defenders_pick():
    match = duel(None, build(systems=["Throwing arm", "Overcharge"]))
    fire(match, 20, 3)
    assert (match.ask.seat, match.ask.title) == (1, "B picks what it loses")


def test_next_spends_a_limited_shot_only_on_fair_odds():
    assert keys(duel(build("Rocket")))[:2] == ["weapon 1 at 1", "end"]
    match = duel(build("Rocket"), change=hard_to_hit)
    assert keys(match)[:2] == ["end", "weapon 1 at 1"]
    assert match.ask.options[1].detail == "B: 20%, 6 dmg, 3 GP, 1 left"


def test_next_takes_a_poor_shot_that_costs_no_ammunition():
    match = duel(build("Rocket", "Turret"), change=hard_to_hit)
    assert keys(match)[0] == "weapon 2 at 1"
    assert "weapon 1 at 1" in acts(match)


def test_next_holds_a_charge_sooner_than_fire_a_warhead_on_poor_odds():
    def ready(state):
        hard_to_hit(state)
        suit_set(0, charge=Charge(weapon=1, turns=2))(state)

    match = duel(build("Nuke"), change=ready)
    assert keys(match) == ["hold", "weapon 1 at 1", "drop"]
    assert match.suggestion(Random(0)).option == "weapon 1 at 1"


def with_funnels_out():
    match = duel(build(systems=["Bits"]))
    do(match, "send 0")
    go(match, (5, 7))
    return match


def test_a_funnel_is_moved_from_the_turns_own_question_within_its_allowance():
    match = with_funnels_out()
    match.answer(Answer(option="fly 0", hexes=((8, 7),)))
    assert (match.state.remotes[0].at, a(match).at, match.state.turn.gp) == ((8, 7), A_AT, 4)
    with pytest.raises(Refused):
        match.answer(Answer(option="fly 0", hexes=((10, 7),)))
    with pytest.raises(Refused, match="cannot be moved now"):
        match.answer(Answer(option="fly 3", hexes=((7, 7),)))


def test_backing_out_of_a_funnels_move_is_no_action():
    match = with_funnels_out()
    before = match.last_action
    do(match, "fly 0")
    pick(match, "none")
    assert match.last_action == before
