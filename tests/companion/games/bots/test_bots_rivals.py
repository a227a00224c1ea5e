"""The Beginner and the Expert, in positions that have a plain best answer."""

import math
from random import Random

import pytest

from companion.core.goals import Mission, Zone
from companion.core.plane.geometry import INCH_MM
from companion.core.scenarios import Strength
from companion.games.bots.gait import Gait
from tests.duels import armed, box, damage, duel, inches, lasers, notes, pick, put, rolls

both = pytest.mark.parametrize("strength", Strength)


def play(match, strength, answers=1):
    for _ in range(answers):
        match.answer(match.game.rivals[strength](match.state, match.ask, Random(0)))


def play_a_move(match, strength):
    play(match, strength)
    if match.ask.key == "declare":
        play(match, strength)


@both
def test_an_armed_bot_does_not_ram_head_on(strength):
    match = duel("move", inches(0, 0), inches(3, 0, 180))
    play_a_move(match, strength)
    assert damage(match) == {}


@both
def test_a_bot_with_no_gun_rams(strength):
    match = duel("move", inches(0, 0), inches(3, 0, 90), bots=[{"glued": [0, 1]}])
    play_a_move(match, strength)
    assert damage(match)["B"]["left"] >= 3


def test_an_expert_rams_when_that_destroys_its_rival():
    match = duel("move", inches(0, 0), inches(3, 0, 90), bots=[{}, {"lost": {"left": 4, "cpu": 4}}])
    play_a_move(match, Strength.EXPERT)
    assert match.result.winners == (0,)


def test_an_expert_stays_where_only_its_own_lasers_reach():
    sniper = {"weapons": [{"side": "front", "range": "Superb", "damage": "Mediocre"}] * 2}
    match = duel("move", inches(10, 0, 180), inches(0, 0), builds=[{}, sniper])
    put(match, inches(10, 0, 180))
    play(match, Strength.EXPERT)
    rival, own = match.state.bots
    assert 6 < own.footprint.gap_to(rival.footprint) / INCH_MM <= 7


def test_an_expert_turns_its_broadside_to_bear():
    match = duel("rotate", inches(0, 0), inches(4, 0), builds=[lasers("left", "left"), {"speed": "Terrible"}])
    play(match, Strength.EXPERT)
    assert 270 <= match.state.bots[0].pose.heading_deg < 320


@pytest.mark.parametrize(("strength", "side"), [(Strength.BEGINNER, "front"), (Strength.EXPERT, "left")])
def test_only_an_expert_picks_the_weaker_of_two_sides(strength, side):
    match = duel("battle", inches(0, 0), inches(4, 0, 145))
    play(match, strength)
    assert next(entry.answer.option for entry in match.log if entry.kind == "answer").endswith(side)


def test_an_expert_spreads_damage_to_keep_both_weapons():
    worn = {"lost": {"front": 4, "weapon0": 4}}
    match = duel("battle", inches(0, 0), inches(4, 0, 180), bots=[{}, worn])
    pick(match, "0 1 front")
    rolls(match, 0)
    play(match, Strength.EXPERT)
    assert match.state.bots[1].ready_weapons == [0, 1]


def test_an_expert_drops_no_mine_beside_a_stopped_car():
    miner = armed(("rear", "Mine dropper"), ("rear", "Mine dropper"))
    for pace_in, mines in ((0, 0), (3, 1)):
        match = duel(
            "battle", inches(0, 0), inches(-7, 0), game="cars", builds=[miner], bots=[{"pace_in": pace_in}]
        )
        play(match, Strength.EXPERT)
        assert len(match.state.tokens) == mines


@both
def test_a_cruiser_steers_clear_of_a_planet_in_front_of_its_prey(strength):
    planet = [box(3, -1, 5, 1)]
    match = duel("rotate", inches(0, 0), inches(9, 0), game="fleet", obstacles=planet, bots=[{"pace_in": 4}])
    play(match, strength)
    assert not Gait(match.state, match.state.bots[0]).crashes(3)


@both
@pytest.mark.parametrize("kind", ["hold", "reach"])
def test_a_goal_comes_before_a_fight(strength, kind):
    zone = Zone(name="the pad", at=inches(0, 4).at, radius_mm=30)
    match = duel("rotate", inches(0, 0, 30), inches(12, 0, 180))
    match.state.mission = Mission(title="", kind=kind, zones=(zone,), who=(0, 1), round=1)
    play(match, strength)
    put(match, inches(12, 0, 180))
    play(match, strength)
    assert math.dist(match.state.bots[0].pose.at, zone.at) < zone.radius_mm, notes(match)
