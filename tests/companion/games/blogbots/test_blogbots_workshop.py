"""What an Operator may do between bouts."""

import pytest

from companion.core.rulings import Refused
from companion.games.blogbots.workshop import Workshop
from tests.blogbots_games import STANDARD, machine, part
from tests.blogbots_leagues import BANNER, LEAVES, SOCKET, X1500, fought, league_of, names


def workshop(*systems, money=10_000, spares=(), engine="Petrol", chassis=X1500, **rules):
    league = league_of(money=money, **rules)
    ada = league.operator("Ada")
    ada.machine, ada.spares = machine(*systems, engine=engine, chassis=chassis), list(spares)
    return Workshop(league, "Ada"), ada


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
