"""The league's money, pairings and honours."""

from collections import Counter
from random import Random

import pytest

from companion.core.game import SetField
from companion.core.rulings import Refused
from companion.games.blogbots import BLOGBOTS, fixtures, rewards
from companion.games.blogbots.arena import Arena
from companion.games.blogbots.data import STATUSES
from tests.blogbots_games import ALWAYS, machine, part
from tests.blogbots_leagues import BANNER, LEAVES, X1500, announce, begun, fought, league_of, names


def ready_after(bouts):
    league = league_of(len(bouts))
    for operator, count in zip(league.operators, bouts, strict=True):
        operator.bouts, operator.readiness = count, "Ready"
    return league


@pytest.mark.parametrize(
    ("bouts", "weights"),
    [
        ((5, 3, 1), {"Bo": 1, "Cy": 3}),
        ((3, 3, 1), {"Ada": 1, "Bo": 1, "Cy": 3}),
        ((5, 3), {"Ada": 1, "Bo": 3}),
    ],
)
def test_the_busiest_operator_sits_out_unless_needed(bouts, weights):
    assert fixtures.weights(ready_after(bouts)) == weights


def test_a_pairing_is_drawn_by_weight_from_those_who_are_ready():
    league, luck, drawn = ready_after((3, 3, 0, 0)), Random(0), Counter()
    league.operator("Di").readiness = "Workshop"
    for _ in range(600):
        fixtures.draw_pairing(league, luck)
        assert [operator.readiness for operator in league.paired] == ["Staging", "Staging"]
        drawn.update(set(league.fixture.operators))
        fixtures.call_off(league)
    assert {name: count / 600 for name, count in drawn.items()} == pytest.approx(
        {"Ada": 8 / 15, "Bo": 8 / 15, "Cy": 14 / 15}, abs=0.05
    )
    with pytest.raises(Refused, match="takes two"):
        fixtures.draw_pairing(ready_after((0,)), luck)


def test_a_bout_needs_both_locked_in_and_a_new_arena_unlocks_them():
    announce(league := league_of())
    fixtures.lock_in(league, "Ada", 0)
    with pytest.raises(Refused, match="both Operators"):
        fixtures.entrants(league)
    fixtures.set_arena(league, Arena(bumpers=True))
    assert league.operator("Ada").readiness == "Staging"


def test_a_forfeit_is_offered_against_one_who_keeps_a_rival_waiting():
    announce(league := league_of(money=0))
    with pytest.raises(Refused, match="can forfeit"):
        rewards.forfeit(league)
    fixtures.lock_in(league, "Bo", 100)
    assert [fixtures.overdue(league, 100 + hours * 3600) for hours in (47.9, 48)] == [False, True]
    rewards.forfeit(league)
    assert [(each.wins, each.bouts, each.money) for each in league.operators] == [(0, 1, 1500), (1, 1, 1500)]


def test_a_bout_pays_both_and_leaves_its_damage_but_not_its_shock():
    league = league_of(money=0)
    league.operator("Ada").machine = machine("Taser", "Nox Tank")
    ada, bo = fought(
        league,
        scripts=(
            "if turn 1 then move forward 6; if round 2 then use Taser",
            f"if round 3 then move back 9; {ALWAYS} block",
        ),
    )
    assert [(each.money, each.bouts, each.readiness) for each in (ada, bo)] == [(1500, 1, "Workshop")] * 2
    assert [each.condition for each in (*ada.machine.systems, *bo.machine.parts)] == [100, 0, 100, 98]
    assert (league.fixture, names(league.standings), ada.elo, ada.viewers) == (None, ["Ada", "Bo"], 1000, 0)


def test_an_edited_sheet_and_a_concession_reach_the_league():
    announce(league := league_of())
    state, (first, second) = begun(league), league.paired
    BLOGBOTS.edit(state, SetField(tag=1, field="condition.0", value=37))
    BLOGBOTS.edit(state, SetField(tag=0, field="conceded", value=1))
    rewards.settle(league, state)
    assert (first.wins, second.wins, second.machine.engine.condition) == (0, 1, 37)


@pytest.mark.parametrize("status", STATUSES)
def test_a_status_is_set_and_cleared_on_the_sheet(status):
    announce(league := league_of())
    state, shown = begun(league), []
    for value in (1, 0):
        BLOGBOTS.edit(state, SetField(tag=0, field=status, value=value))
        shown.append(BLOGBOTS.view(state, None).pieces[0].status)
    assert shown == [status, ""]


@pytest.mark.parametrize(("field", "value"), [("condition.0", 101), ("condition.2", 50), ("space", 3)])
def test_a_sheet_refuses_what_it_does_not_hold(field, value):
    announce(league := league_of())
    with pytest.raises(Refused):
        BLOGBOTS.edit(begun(league), SetField(tag=0, field=field, value=value))


def test_old_money_starts_lower_and_pays_only_the_winner():
    assert [each.money for each in fought(league_of(old_money="on"))] == [12_000, 10_000]


def test_a_sponsored_chassis_earns_more_and_draws_fewer_viewers():
    league = league_of(money=0, viewership="on")
    league.operator("Ada").machine = machine(engine="Petrol", chassis=part(X1500, mod="Sponsored"))
    assert [(each.money, each.viewers) for each in fought(league)] == [(1900, 3), (1500, 1)]


def test_a_week_pays_everyone_up_to_the_cap():
    league = league_of(money=0)
    league.operator("Bo").money = 19_000
    rewards.end_week(league)
    assert ([each.money for each in league.operators], league.week) == ([3000, 20_000], 2)


@pytest.mark.parametrize(("operators", "quorum"), [(2, 1), (3, 2), (4, 3), (5, 3), (6, 4)])
def test_a_quorum_is_over_half_and_no_more_than_the_rivals(operators, quorum):
    assert league_of(operators).quorum == quorum


def test_a_banner_wins_the_league_with_a_quorum_of_different_names():
    league = league_of(3)
    league.operator("Ada").machine = machine(BANNER)
    fought(league, ("Cy", "Ada"))
    fought(league)
    ada, _ = fought(league)
    assert (ada.banner, league.champion) == (("Bo",), "")
    league.rename("Bo", "Beau")
    fought(league, ("Ada", "Cy"))
    assert (ada.banner, league.champion) == (("Beau", "Cy"), "Ada")


def test_a_dead_banner_takes_no_name():
    league = league_of()
    league.operator("Ada").machine = machine(part(BANNER, 0))
    assert (fought(league)[0].banner, league.champion) == ((), "")


def test_elo_moves_by_forty_times_the_surprise():
    league = league_of(elo="on")
    assert [each.elo for each in fought(league)] == [1020, 980]
    assert [each.elo for each in fought(league, ("Bo", "Ada"))] == [1002.3, 997.7]


@pytest.mark.parametrize(
    ("elo", "rival", "champion"), [("on", 900, "Ada"), ("on", 1090, ""), ("off", 900, "")]
)
def test_a_sole_elo_leader_wins_once_the_bar_drops_below_them(elo, rival, champion):
    league = league_of(elo=elo)
    league.operator("Ada").elo, league.operator("Bo").elo = 1090, rival
    rewards.end_week(league)
    assert not league.champion
    rewards.end_week(league)
    assert league.champion == champion


@pytest.mark.parametrize(
    ("won", "damaged", "streak", "engines", "viewers"),
    [
        (False, True, 0, "Petrol Petrol", 1),
        (False, False, 0, "Petrol Petrol", 0),
        (True, True, 2, "Petrol Petrol", 3),
        (True, True, 3, "Petrol Petrol", 4),
        (True, False, 1, "Petrol Petrol", 6),
        (True, True, 1, "Nuclear Petrol", 4),
        (True, True, 1, "Petrol Nitrogen", 3),
        (True, False, 3, "Petrol Nuclear", 14),
    ],
)
def test_a_bouts_viewership(won, damaged, streak, engines, viewers):
    me, rival = league_of().operators
    me.machine, rival.machine = (machine(engine=engine, chassis=X1500) for engine in engines.split())
    me.streak = streak
    assert rewards.viewers(me, rival, won, damaged) == viewers


def test_viewership_may_replace_the_weeks_income():
    league = league_of(3, money=0, viewership="as income")
    for operator, viewers in zip(league.operators, (7, 40, 41), strict=True):
        operator.viewers = viewers
    rewards.end_week(league)
    assert [each.money for each in league.operators] == [700, 4000, 2000]


def test_an_exhibition_needs_its_house_rule_and_a_plain_arena():
    with pytest.raises(Refused, match="no exhibitions"):
        announce(league_of(), exhibition=True)
    announce(league := league_of(exhibitions="on"), exhibition=True)
    with pytest.raises(Refused, match="plain arena"):
        fixtures.set_arena(league, Arena(bumpers=True))


@pytest.mark.parametrize(
    ("scripts", "money"),
    [(("", LEAVES), [1300, 500]), ((LEAVES, ""), [500, 4500]), (("", ""), [0, 0])],
    ids=["the dearer bot wins", "the cheaper bot wins", "undecided"],
)
def test_an_exhibition_is_for_money_alone(scripts, money):
    league = league_of(money=500, exhibitions="on", elo="on", viewership="on")
    league.operator("Ada").machine = machine(BANNER, engine="Petrol", chassis=X1500)
    pair = fought(league, scripts=scripts, exhibition=True)
    assert [each.money for each in pair] == money
    assert {(each.bouts, each.wins, each.elo, each.viewers, each.banner) for each in pair} == {
        (0, 0, 1000, 0, ())
    }


def test_a_computer_mends_its_bot_and_gets_ready_by_itself():
    league = league_of(1)
    computer = league.join("Chip", computer=True)
    computer.machine = machine(part("Axe", 0), chassis=part(X1500, 0))
    rewards.run_computers(league)
    assert (computer.readiness, computer.machine) == ("Ready", machine("Axe", chassis=X1500))
