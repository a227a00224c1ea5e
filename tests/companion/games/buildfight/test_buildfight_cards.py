"""Build Fight's combat cards."""

from collections import Counter

import pytest

from companion.core.game import SetField
from companion.core.match import Match, opening
from companion.games.buildfight.data import CARDS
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
    pick,
    playable,
    rolls,
    setup,
    suit_set,
)


def deck(*cards):
    return lambda state: setattr(state, "deck", list(cards))


def test_the_deck_has_41_cards_and_is_refilled_from_the_discards():
    copies = Counter(GAME.setup(setup(build(), build())).deck)
    assert (copies.total(), Counter(copies.values())) == (41, {3: 11, 1: 8})
    match = duel(change=lambda state: setattr(state, "discards", ["roll", "gap"]))
    end(match)
    assert (a(match).hand, match.state.deck, match.state.discards) == (["roll"], ["gap"], [])


def test_a_pilot_quality_deals_a_starting_hand():
    match = Match(GAME, opening(GAME, setup(build(systems=["Veteran pilot"]), build())))
    rolls(match, 9, 1, 0, 0)
    assert [len(suit.hand) for suit in match.state.suits] == [2, 0]


def test_a_card_is_finished_before_the_hand_is_cut_to_three():
    match = duel(
        hands=["mothership gap heavy", "satellite"], change=deck("roll", "bind", "close", "feint", "speed")
    )
    pick(match, "cards", "mothership")
    rolls(match, 0, 0, 0)
    assert len(a(match).hand) == 5 and match.ask.secret
    pick(match, "gap", "heavy")
    end(match)
    pick(match, "roll")
    assert a(match).hand == ["bind", "close", "feint"]
    pick(match, "cards", "satellite")
    rolls(match, 0)
    assert len(b(match).hand) == 2


@pytest.mark.parametrize(("rolled", "offered"), [(5, False), (6, True), (8, True), (9, False)])
def test_glancing_blow_covers_three_totals(rolled, offered):
    match = duel(hands=["glancing"])
    fire(match, rolled)
    assert (match.ask.key == "card") == offered


def test_glancing_blow_is_damage_but_no_hit():
    match = duel(None, build("Sniper"), hands=["glancing"], change=suit_set(1, dr=1, charge=Charge(weapon=1)))
    fire(match, 8)
    pick(match, "glancing")
    assert (b(match).lost, b(match).dr_left, b(match).preparing) == (1, 0, True)


@pytest.mark.parametrize(("card", "rolled", "chooser"), [("close", 19, 1), ("pinpoint", 20, 0)])
def test_two_critical_rolls_are_a_choice(card, rolled, chooser):
    match = duel(hands=[card])
    fire(match, rolled)
    pick(match, card)
    rolls(match, 2, 12)
    assert (match.ask.seat, set(keys(match))) == (chooser, {"2", "12"})


def test_close_enough_and_pinpoint_strike_cancel_and_neither_helps_a_later_attack():
    match = duel(build("Gun", "Gun"), hands=["close close pinpoint"])
    fire(match, 19)
    pick(match, "close", "pinpoint")
    rolls(match, 12)
    assert b(match).lost == 9
    fire(match, 19, weapon=2)
    assert match.ask.key == "turn"


def test_heavy_hit_meets_dr_once():
    match = duel(hands=["heavy"])
    fire(match, 16)
    pick(match, "heavy")
    assert (b(match).lost, b(match).dr_left) == (5, 2)


def test_a_counter_attack_is_paid_next_turn_and_never_answered():
    match = duel(build("Blade"), build("Blade"), at=(A_AT, (6, 6)), hands=["counter", "counter"])
    fire(match, 15)
    assert b(match).lost == 5
    pick(match, "counter")
    assert match.ask.key == "attack"
    rolls(match, 15)
    assert (a(match).lost, match.ask.key) == (5, "turn")
    end(match)
    assert match.ask.title == "B: 5 GP left"


def test_a_counter_attacks_debt_cannot_pass_ten_gp():
    match = duel(hands=["", "counter"], change=suit_set(1, debt=6))
    fire(match, 15)
    assert match.ask.key == "turn"


def test_armor_gap_skips_dr_but_not_a_shield():
    match = duel(None, build(shields=["Small"]), hands=["gap"], change=suit_set(1, raised=0))
    fire(match, 10)
    pick(match, "gap")
    assert (b(match).lost, b(match).dr_left) == (3, 3)


@pytest.mark.parametrize(("weapon", "lost", "gone"), [(1, 0, [1]), (0, 5, [])])
def test_blade_bind_needs_a_real_weapon(weapon, lost, gone):
    match = duel(build("Blade"), at=(A_AT, (6, 6)), hands=["bind"], change=suit_set(1, meleed=[0]))
    fire(match, 2, 18, weapon=weapon)
    pick(match, *["bind"] * weapon)
    assert (a(match).lost, a(match).gone, a(match).at) == (lost, gone, (4, 6))


def test_different_cards_stack_and_the_attacker_goes_first():
    match = duel(build("Gun", "Big gun"), hands=["heavy heavy gap knockback", "roll"], terrain={(12, 6): "R"})
    fire(match, 17, weapon=2)
    pick(match, "heavy")
    assert keys(match) == ["gap", "none"]
    pick(match, "gap", "knockback")
    assert (b(match).lost, b(match).at, match.ask.seat) == (13, (11, 6), 1)
    pick(match, "roll")
    go(match, (10, 6))
    assert b(match).at == (10, 6)


def test_a_draw_card_that_draws_itself_waits_for_the_next_turn():
    match = duel(hands=["satellite"])
    pick(match, "cards", "satellite")
    assert a(match).hand == ["satellite"] and not playable(match)
    end(match, 2)
    assert playable(match) == ["satellite"]


def test_the_attacker_is_offered_a_card_before_the_defender():
    match = duel(hands=["knockback", "roll"])
    fire(match, 15)
    assert keys(match) == ["knockback", "none"]
    pick(match, "none")
    assert keys(match) == ["roll", "none"]


def test_one_hit_into_a_wall_allows_one_roll_with_it_and_no_further_push():
    match = duel(hands=["knockback", "roll roll"], terrain={(11, 6): "R"})
    fire(match, 20, 1)
    assert (b(match).lost, keys(match)) == (8, ["roll", "none"])
    pick(match, "roll")
    go(match, (10, 7))
    assert (match.ask.key, b(match).hand) == ("turn", ["roll"])


def test_the_turns_buttons_do_not_tell_what_is_in_the_hand():
    useful, idle = duel(hands=["satellite"]), duel(hands=["gap"])
    assert keys(useful) == keys(idle) == [*keys(duel()), "cards"]
    pick(useful, "cards")
    pick(idle, "cards")
    assert (idle.ask.title, idle.ask.secret, keys(idle)) == (useful.ask.title, True, ["none"])


def test_movement_cards_count_this_turns_gp():
    match = duel(hands=["momentum momentum speed"], terrain={(4, 9): "W"})
    go(match, (5, 8))
    assert not playable(match)
    go(match, (5, 9))
    pick(match, "cards")
    assert keys(match) == ["momentum", "none"]
    pick(match, "momentum")
    assert set(match.ask.reachable) == set(a(match).at.neighbours) - {(4, 9)}
    go(match, (5, 10))
    go(match, (8, 10))
    pick(match, "cards")
    assert (keys(match), match.state.turn.gp) == (["speed", "none"], 4)
    pick(match, "none")
    end(match, 2)
    assert not playable(match)


def test_each_sidestep_hex_adds_distance_and_spoils_preparation():
    match = duel(None, build("Sniper"), hands=["", "sidestep"], change=suit_set(1, charge=Charge(weapon=1)))
    fire(match, 4)
    pick(match, "sidestep")
    assert {cell.distance(A_AT) - cell.distance(B_AT) for cell in match.ask.reachable} == {4}
    go(match, (11, 6))
    assert b(match).charge is None


def test_a_card_for_low_hp_needs_strictly_less_than_half():
    assert duel(hands=["optimize"], change=suit_set(0, lost=15)).ask.key == "turn"
    match = duel(hands=["optimize maximize"], change=suit_set(0, lost=16, hp=31))
    pick(match, "optimize", "maximize")
    assert match.state.turn.gp == 13


def test_defense_tactics_lasts_one_more_round():
    match = duel(build(shields=["Wall"]), hands=["tactics"])
    do(match, "shield 0")
    pick(match, "tactics")
    match.edit(SetField(tag=0, field="lost", value=0))
    end(match, 3)
    assert a(match).raised == 0
    end(match)
    assert a(match).raised is None


def test_supply_cache_reloads_a_disposable_or_holds_a_charge():
    match = duel(build("Rocket"), hands=["cache"])
    fire(match, 5)
    end(match, 2)
    pick(match, "cache")
    assert "weapon 1 at 1" in acts(match)
    held = duel(build("Sniper"), hands=["cache"], change=suit_set(0, charge=Charge(weapon=1, stored=True)))
    pick(held, "cache")
    assert held.state.turn.gp == 10 and "weapon 1 at 1" in acts(held)


@pytest.mark.parametrize(("weapon", "offered"), [("Sniper", True), ("Giant", False), ("Nuke", False)])
def test_supply_cache_never_reloads_a_giant_rifle_or_a_warhead(weapon, offered):
    def change(state):
        used = state.suits[0].weapons[1]
        used.uses, used.spent, used.disposable = 1, 1, True

    assert (duel(build(weapon), hands=["cache"], change=change).ask.key == "card") == offered


def test_feint_takes_from_the_targets_owner():
    def change(state):
        state.suits[1].systems[0].left, state.remotes[0].at = 2, A_AT.step(1)

    match = duel(None, build(systems=["Bits"]), hands=["feint", "gap"], change=change)
    fire(match, 3, at=-1)
    pick(match, "feint")
    assert (a(match).hand, b(match).hand) == (["gap"], [])


def test_there_are_nineteen_cards_of_which_eight_are_rare():
    assert (len(CARDS), sum(card.rare for card in CARDS.values())) == (19, 8)


@pytest.mark.slow
def test_with_bluffs_the_others_see_the_same_questions_whatever_the_hands():
    def questions(hands, bluffs):
        def change(state):
            state.house = state.house.model_copy(update={"bluffs": bluffs})

        asked = []
        for total in (17, 2):
            match = duel(hands=hands, change=change)
            pick(match, "weapon 1 at 1")
            rolls(match, total)
            while match.ask.key == "card":
                asked.append(match.ask.title)
                pick(match, "none")
        return tuple(asked)

    assert len({questions([card, card], "off") for card in CARDS}) > 1
    assert len({questions([card, card], "on") for card in CARDS}) == 1
    assert questions([], "on") == ()
