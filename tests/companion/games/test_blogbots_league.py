"""The workshop, and the league's money, pairings and honours."""

from collections import Counter
from random import Random

import pytest

from companion.core.game import Seat, SetField, Setup
from companion.core.rulings import Refused
from companion.core.table import Table
from companion.games.blogbots import BLOGBOTS, fixtures, rewards
from companion.games.blogbots.arena import Arena
from companion.games.blogbots.data import STATUSES
from companion.games.blogbots.league import League
from companion.games.blogbots.state import Brief
from companion.games.blogbots.turns import fight
from companion.games.blogbots.workshop import Workshop
from companion.play.simulate import AREA
from tests.blogbots_games import ALWAYS, STANDARD, machine, part

X1500, SOCKET, BANNER = "Apex Systems X1500", "Snap-On Socket", "LED Banner"
LEAVES = f"{ALWAYS} move back 9"


def league_of(count=2, money=None, **rules):
    league = League(name="Ours", rules=rules)
    for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")[:count]:
        operator = league.join(name)
        operator.money = operator.money if money is None else money
    return league


def workshop(*systems, money=10_000, spares=(), engine="Petrol", chassis=X1500, **rules):
    league = league_of(money=money, **rules)
    ada = league.operator("Ada")
    ada.machine, ada.spares = machine(*systems, engine=engine, chassis=chassis), list(spares)
    return Workshop(league, "Ada"), ada


def names(parts):
    return [each.name for each in parts]


def announce(league, pair=("Ada", "Bo"), exhibition=False):
    for name in pair:
        Workshop(league, name).get_ready()
    if exhibition:
        fixtures.arrange_exhibition(league, pair, Random(0))
    else:
        fixtures.draw_pairing(league, Random(0))
        fixtures.set_arena(league, Arena())


def begun(league):
    for operator in league.paired:
        fixtures.lock_in(league, operator.name, 0)
    fixture = league.fixture
    brief = Brief(entrants=fixtures.entrants(league), arena=fixture.arena, exhibition=fixture.exhibition)
    seats = tuple(Seat(tag=n, counter=f"Seat {n}", colour="", base_mm=40, design="") for n in range(2))
    given = {"table": Table(area=AREA), "house": league.rules, "brief": brief.model_dump(mode="json")}
    return BLOGBOTS.setup(Setup(game="blogbots", seats=seats, **given))


def fought(league, pair=("Ada", "Bo"), scripts=("", LEAVES), exhibition=False):
    """Unless the scripts are given, the second Operator's bot backs out of the arena."""
    for name, script in zip(pair, scripts, strict=True):
        Workshop(league, name).write_script(script)
    announce(league, pair, exhibition)
    state = begun(league)
    fight(state.bout)
    rewards.settle(league, state)
    return [league.operator(name) for name in pair]


def test_an_operator_starts_with_a_bare_bot_and_every_option_off():
    ada = league_of().operator("ADA")
    assert (ada.money, ada.spares, ada.machine) == (20_000, [], machine(engine="Petrol", chassis=X1500))
    options = ("retired", "mods", "elo", "viewership", "sponsor", "exhibitions", "old_parts", "old_money")
    assert {getattr(STANDARD, option) for option in options} == {"off"}


def test_a_part_costs_its_price_times_its_condition():
    shop, ada = workshop()
    shop.buy(part("Axe", 55))
    assert (ada.money, ada.machine.systems, ada.machine.value) == (10_000 - 1210, (part("Axe", 55),), 8700)


def test_nobody_spends_what_they_lack():
    shop, ada = workshop(money=2199)
    with pytest.raises(Refused, match=r"costs .2,200, and Ada has .2,199"):
        shop.buy(part("Axe"))
    assert (ada.money, ada.machine.systems) == (2199, ())


@pytest.mark.parametrize("fitted", [("Axe",), ("Ram", "Spikes")], ids=["a duplicate", "no hardpoint"])
def test_a_system_that_cannot_be_fitted_goes_in_the_bin(fitted):
    shop, ada = workshop(*fitted)
    shop.buy(part("Axe"))
    assert (names(ada.machine.systems), names(ada.spares)) == (list(fitted), ["Axe"])


@pytest.mark.parametrize(("sell", "money", "spares"), [(True, 7000, []), (False, 5000, ["Petrol"])])
def test_an_old_engine_is_sold_for_all_its_worth_or_binned(sell, money, spares):
    shop, ada = workshop(engine=part("Petrol", 50))
    shop.buy(part("Hydrolic"), sell_old=sell)
    assert (ada.machine.engine.name, ada.money, names(ada.spares)) == ("Hydrolic", money, spares)


def test_an_engine_comes_back_from_the_bin():
    shop, ada = workshop(spares=[part("Nuclear", 10)])
    shop.fit(0, sell_old=True)
    assert (ada.machine.power, ada.money, ada.spares) == (145, 14_000, [])


def test_a_chassis_must_hold_the_systems():
    shop, _ = workshop("Axe", "Ram")
    with pytest.raises(Refused, match="need 2 hardpoints, and the chassis has 1"):
        shop.buy(part("Frictionless Inquisitor"))


def test_a_system_sells_for_half_fitted_or_spare_up_to_the_cap():
    shop, ada = workshop(part("Axe", 50), "Ram", spares=[part("Nuclear")], money=15_000)
    shop.remove(2, sell=True)
    shop.remove(2, sell=False)
    shop.sell_spare(1)
    assert (ada.money, ada.machine.systems) == (15_000 + 550 + 550, ())
    shop.sell_spare(0)
    assert ada.money == 20_000
    with pytest.raises(Refused, match="can only be replaced"):
        shop.remove(0, sell=True)


def test_swapping_and_reordering_are_free():
    shop, ada = workshop("Axe", "Ram", spares=[part("Taser")])
    shop.fit(0, replacing=2)
    shop.reorder(3, 2)
    assert (names(ada.machine.systems), names(ada.spares), ada.money) == (["Ram", "Taser"], ["Axe"], 10_000)
    with pytest.raises(Refused, match="need 3 hardpoints"):
        shop.fit(0)


def test_a_repair_costs_a_quarter_more_than_it_adds():
    shop, ada = workshop(part("Axe", 0), spares=[part("Nuclear", 90)])
    shop.repair(2, 50)
    shop.repair(0, 100, spare=True)
    shop.repair(2, 10)
    assert (ada.machine.systems[0].condition, ada.spares[0].condition) == (50, 100)
    assert ada.money == 10_000 - 1375 - 1212


def test_repairing_all_goes_as_far_as_the_money():
    shop, ada = workshop(part("Axe", 0), engine=part("Petrol", 80), chassis=part(X1500, 0), money=2000)
    shop.repair_all()
    assert ([each.condition for each in ada.machine.parts], ada.money) == ([100, 32, 0], 0)


def test_there_is_one_free_tune_up_between_bouts():
    league = league_of()
    shop, ada = Workshop(league, "Ada"), league.operator("Ada")
    ada.machine, ada.spares = machine(part("Axe", 0), engine=part("Nuclear", 97)), [part("Ram", 50)]
    shop.tune_up()
    assert [each.condition for each in (*ada.machine.parts, *ada.spares)] == [100, 100, 5, 50]
    with pytest.raises(Refused, match="one tune-up"):
        shop.tune_up()
    fought(league)
    shop.tune_up()
    assert ada.machine.systems[0].condition == 10


def test_a_defunct_bot_may_be_ready_and_a_trashed_one_may_not():
    shop, ada = workshop("Axe", part("Taser", 0))
    assert (ada.machine.load(STANDARD), ada.machine.power) == (740, 550)
    shop.get_ready()
    shop.stand_down()
    shop.set_condition(1, 0)
    with pytest.raises(Refused, match="Trashed"):
        shop.get_ready()


@pytest.mark.parametrize(
    ("job", "allowed"),
    [
        (lambda shop: shop.buy(part("Taser")), "Workshop"),
        (lambda shop: shop.fit(1), "Workshop"),
        (lambda shop: shop.reorder(2, 3), "Workshop"),
        (lambda shop: shop.repair(0, 100), "Workshop"),
        (lambda shop: shop.sell_spare(0), "Workshop"),
        (Workshop.tune_up, "Workshop"),
        (lambda shop: shop.fit(0, replacing=2), "Workshop Staging"),
        (lambda shop: shop.snap_on(0), "Staging"),
        (lambda shop: shop.remove(2, sell=True), "Workshop Ready Staging"),
        (lambda shop: shop.write_script(LEAVES), "Workshop Ready Staging"),
    ],
    ids=["buy", "engine", "reorder", "repair", "sell spare", "tune", "swap", "snap", "remove", "script"],
)
def test_when_each_job_is_allowed(job, allowed):
    done = []
    for readiness in ("Workshop", "Ready", "Staging", "Set"):
        shop, ada = workshop("Ram", SOCKET, spares=[part("Axe"), part("Nuclear")])
        ada.readiness = readiness
        try:
            job(shop)
        except Refused:
            continue
        done.append(readiness)
    assert done == allowed.split()


def test_a_socket_is_used_up_to_fit_a_spare_that_takes_no_hardpoint():
    shop, ada = workshop("Ram", SOCKET, spares=[part("Axe"), part("Spikes")])
    ada.readiness = "Staging"
    shop.snap_on(0)
    shop.fit(0)
    assert (names(ada.machine.systems), ada.spares) == (["Ram", "Axe", "Spikes"], [])
    shop.remove(3, sell=False)
    with pytest.raises(Refused, match="need 3 hardpoints"):
        shop.fit(0)


def test_building_a_design_reuses_what_is_owned():
    shop, ada = workshop("Axe", "Ram", engine="Nuclear")
    shop.write_script(LEAVES)
    shop.keep_design("Chopper")
    ada.machine, ada.spares, ada.script = (
        machine("Taser", engine="Petrol", chassis=X1500),
        [part("Axe", 40)],
        (),
    )
    shop.build(ada.designs[0])
    assert ada.machine == machine(part("Axe", 40), "Ram", engine="Nuclear", chassis=X1500)
    assert (ada.money, names(ada.spares), ada.script) == (10_000 - 9700 + 4000 - 1100, ["Taser"], (LEAVES,))


def test_a_kept_design_buys_back_no_names_and_no_free_place():
    shop, ada = workshop(part(BANNER, names=("Bo",), snapped=True))
    shop.keep_design("Famous")
    shop.remove(2, sell=True)
    shop.build(ada.designs[0])
    assert ada.machine.systems == (part(BANNER),)


@pytest.mark.parametrize(
    ("rule", "wanted"), [("retired", part("Grinder")), ("mods", part("Axe", mod="Stubby"))]
)
def test_the_shop_sells_retired_systems_and_mods_only_by_a_house_rule(rule, wanted):
    with pytest.raises(Refused, match="do not allow"):
        workshop()[0].buy(wanted)
    shop, ada = workshop(**{rule: "on"})
    shop.buy(wanted)
    assert ada.machine.systems == (wanted,)


def test_the_sponsor_pays_now_and_costs_more_to_leave():
    with pytest.raises(Refused, match="no sponsor"):
        workshop()[0].deal_with_sponsor()
    shop, ada = workshop(sponsor="on")
    shop.deal_with_sponsor()
    assert (ada.money, ada.sponsored) == (16_000, True)
    shop.deal_with_sponsor()
    assert (ada.money, ada.sponsored) == (6000, False)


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
