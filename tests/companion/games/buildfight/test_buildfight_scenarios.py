"""Build Fight's scenarios, and its Beginner and Expert."""

from random import Random

import pytest

from companion.core.asks import Roll
from companion.core.goals import Mission, Zone
from companion.core.hexes.cells import Hex
from companion.core.match import Match, opening
from companion.core.rulings import Refused
from companion.core.scenarios import Scenario, Strength
from companion.core.staging import require_playable
from companion.demo.simulate import scenario_setup
from companion.games.buildfight import BUILDFIGHT
from companion.games.buildfight.data import CARDS
from tests.buildfight_games import (
    A_AT,
    B_AT,
    GAME,
    a,
    b,
    build,
    duel,
    end,
    fire,
    notes,
    rolls,
    setup,
    suit_set,
)

HILL, RESCUE, GUN = BUILDFIGHT.scenarios


def changed(scenario, **changes):
    return Scenario.model_validate(scenario.model_dump() | changes)


def with_goal(kind, cell, **more):
    def change(state):
        zone = Zone(name="it", at=state.board.grid.centre(Hex(*cell)), radius_mm=20, steps=0)
        state.mission = Mission(title="", kind=kind, zones=(zone,), who=(0, 1), round=1, rounds=30)
        for name, value in more.items():
            setattr(state, name, value)

    return change


def play_turn(match, strength):
    """A's turn, in which every roll is a 15."""
    while match.state.active.seat == 0:
        if isinstance(match.ask, Roll):
            rolls(match, 15)
        else:
            match.answer(GAME.rivals[strength](match.state, match.ask, Random(0)))


def test_suits_begin_on_their_starts_with_their_share_of_hp():
    match = Match(BUILDFIGHT, opening(BUILDFIGHT, scenario_setup(BUILDFIGHT, GUN, Random(0), 3)))
    siege = b(match)
    assert (siege.hex.name, siege.facing, siege.hp) == ("F14", 3, 15)
    rolls(match, 9, 5, 1)
    while isinstance(match.ask, Roll):
        rolls(match, 0)
    assert (match.ask.key, match.state.round) == ("turn", 1)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"side": [{"start": "A1"}, {"start": "A1"}]}, "side 2 is on A1, where another suit starts"),
        ({"side": [{"start": "B3"}, {"start": "A1"}]}, "side 1 is on B3, where a suit cannot stand"),
        ({"brief": {"hp": [5]}}, "brief, hp: is not one of"),
        ({"brief": {"hp_percent": [5]}}, "brief, hp_percent: "),
        ({"goal": None}, "comeback: it needs a goal"),
    ],
)
def test_a_scenario_that_cannot_be_set_out_is_refused(changes, message):
    with pytest.raises(Refused, match=message):
        require_playable(changed(HILL, **changes), BUILDFIGHT)


def test_a_scenario_is_played_though_a_changed_part_overloads_its_design():
    game = BUILDFIGHT.parts.amended({"weapons": {"Sword": {"slots": 9}}})
    lifter = game.setup(scenario_setup(game, RESCUE, Random(0), 2)).suits[0]
    assert lifter.load > lifter.slots


def test_a_knocked_out_suit_is_back_for_its_next_turn():
    def change(state):
        with_goal("hold", A_AT, comeback=True)(state)
        suit_set(1, lost=29, home=Hex(20, 2))(state)

    match = duel(None, build(systems=["Core fighter"]), change=change)
    fire(match, 15)
    assert (b(match).at, match.result) == (None, None)
    end(match)
    assert (b(match).at, b(match).left, b(match).dr_left, b(match).core) == ((20, 2), 30, 3, False)
    assert match.ask.title == "B: 10 GP left"
    end(match)
    assert match.state.mission.progress == {0: 1}


def test_a_lull_is_no_draw_in_a_scenario_that_has_its_own_limit():
    match = duel(change=with_goal("reach", (0, 0), harmed_round=-20))
    end(match, 2)
    assert match.result is None


def test_a_sheet_names_the_design_of_a_named_player():
    started = setup(build(), build())
    seats = (started.seats[0].model_copy(update={"player": "Zoë"}), started.seats[1])
    piece = GAME.view(GAME.setup(started.model_copy(update={"seats": seats})), None).pieces[0]
    assert (piece.name, piece.sheet.stats[0].value) == ("Zoë", "A")


@pytest.mark.parametrize("strength", Strength)
@pytest.mark.parametrize("kind", ["hold", "reach"])
def test_either_strength_goes_to_the_goal(strength, kind):
    match = duel(change=with_goal(kind, (5, 2)))
    for _ in range(4):
        if a(match).at != (5, 2):
            match.answer(GAME.rivals[strength](match.state, match.ask, Random(0)))
        while isinstance(match.ask, Roll):
            rolls(match, 2)
    assert a(match).at == (5, 2)


def test_the_expert_makes_a_second_attack_that_the_beginner_forgets():
    lost = {}
    for strength in Strength:
        play_turn(match := duel(build("Gun", "Big gun")), strength)
        lost[strength] = b(match).lost
    assert lost == {Strength.BEGINNER: 7, Strength.EXPERT: 7 + 4}


def test_the_expert_shoots_and_steps_out_of_a_slow_brawlers_reach():
    match = duel(None, build("Blade"), at=(A_AT, (7, 6)), change=suit_set(1, move=3))
    play_turn(match, Strength.EXPERT)
    assert b(match).lost >= 3 and a(match).hex.distance(b(match).hex) > 3


def test_the_expert_sets_off_explosives_beside_its_enemy():
    match = duel(at=(A_AT, B_AT), terrain={(9, 7): "X"}, change=suit_set(1, defense=20))
    play_turn(match, Strength.EXPERT)
    assert "H13 blows apart: 8 damage within 2." in notes(match)


@pytest.mark.slow
@pytest.mark.parametrize("strength", Strength)
def test_neither_strength_looks_at_another_hand_or_the_deck(strength):
    luck, player = Random(4), BUILDFIGHT.rivals[strength]
    match = Match(BUILDFIGHT, opening(BUILDFIGHT, scenario_setup(BUILDFIGHT, RESCUE, luck, 2)))
    while ask := match.ask:
        if not isinstance(ask, Roll):
            other = match.state.model_copy(deep=True)
            hand = other.suits[1 - ask.seat].hand
            hand[:], other.deck = [luck.choice(list(CARDS)) for _ in hand], []
            assert player(other, ask, Random(0)) == player(match.state, ask, Random(0))
        match.answer(match.suggestion(luck))
