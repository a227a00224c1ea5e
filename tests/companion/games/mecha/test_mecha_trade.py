"""Shops, banks, cargo, fitting and salvage."""

from random import Random

import pytest

from companion.core.asks import Answer, Roll
from companion.core.game import SetField
from companion.core.log import Checkpoint, Started
from companion.core.match import Match
from companion.games.mecha import MECHA, goods
from companion.games.mecha.data import WARES
from tests.mecha_games import HERE, bot, cards, east, go, notes, offered, pick, playing, position, setup_on

SHOOT = cards("shoot+me+me")


def turn(*bots, cargo=(), **more):
    state = position(*bots, **more)
    state.bots[0].scientist.cargo = list(cargo)
    return playing(state, "scientists")


def in_the_shop(**more):
    match = turn(bot(HERE, scientist=HERE, seat=1, sensor_range=1), terrain={east(1): "$"}, **more)
    go(match, east(1))
    return match


def test_a_shop_opens_as_the_scientist_walks_in_and_offers_what_they_can_pay_for():
    match = in_the_shop()
    assert offered(match) == ["done", *(f"buy-{part}" for part in WARES if part != "armour")]
    pick(match, "buy-damage", "buy-speed")
    scientist = match.state.bots[0].scientist
    assert (scientist.money, scientist.cargo) == (20 - 8 - 5, ["damage", "speed"])
    assert not {"buy-damage", "buy-speed"} & set(offered(match))
    pick(match, "buy-boiler")
    assert not any(key.startswith("buy") for key in offered(match))


def test_a_shop_pays_half_and_sells_the_part_again():
    match = in_the_shop(cargo=["speed"])
    pick(match, "sell-speed")
    assert match.state.bots[0].scientist.money == 22
    assert goods.stock(match.state, east(1)).count("speed") == 2


def test_prices_are_house_numbers():
    match = in_the_shop(house={"price_armour": 12})
    pick(match, "buy-armour")
    assert match.state.bots[0].scientist.money == 8


def test_worked_example_a_part_is_bought_carried_back_and_fitted_in_one_turn():
    match = in_the_shop()
    pick(match, "buy-damage", "done")
    go(match, HERE)
    pick(match, "parts")
    assert offered(match)[:3] == ["done", "fit-damage-damage_a", "fit-damage-damage_b"]
    pick(match, "fit-damage-damage_a", "mount")
    mine = match.state.bots[0]
    assert (mine.chassis.damage("a"), mine.scientist.cargo, mine.scientist.seated) == (2, [], True)
    assert offered(match) == ["stay", "control", "program"]


def test_a_part_replaces_a_lost_one_first_and_new_speed_tightens_the_turn():
    state = position(bot(HERE, scientist=HERE))
    state.bots[0].chassis.lost = {"speed": 1}
    state.bots[0].scientist.cargo = ["speed", "speed"]
    match = playing(state, "scientists")
    pick(match, "parts", "fit-speed-speed")
    chassis = match.state.bots[0].chassis
    assert (chassis.fitted["speed"], chassis.left("speed"), chassis.straight) == (3, 3, 4)
    pick(match, "fit-speed-speed")
    chassis = match.state.bots[0].chassis
    assert (chassis.left("speed"), chassis.straight) == (4, 3)


def test_power_is_shared_out_only_when_the_fitting_is_done():
    match = turn(bot(HERE, scientist=HERE, boiler=2, speed=2), cargo=["speed", "boiler"])
    pick(match, "parts", "fit-speed-speed", "fit-boiler-boiler")
    assert not any("shuts" in text for text in notes(match))
    assert match.state.bots[0].chassis.working("speed") == 3


def test_a_part_with_no_place_on_the_bot_cannot_be_fitted():
    """The turret and the sensor already fill the centre, and there is one Seat."""
    match = turn(bot(HERE, scientist="seated", seat=1), cargo=["seat", "sensor"])
    pick(match, "parts")
    assert offered(match) == ["done", "remove", "drop"]


def test_a_part_is_taken_off_dropped_and_picked_up():
    match = turn(bot(HERE, scientist=HERE))
    pick(match, "parts", "remove", "back", "remove", "remove-speed-speed", "drop", "drop-speed")
    assert match.state.bots[0].chassis.left("speed") == 2
    assert goods.heap_at(match.state, HERE).parts == ("speed",)
    pick(match, "pick-speed")
    assert (match.state.heaps, match.state.bots[0].scientist.cargo) == ([], ["speed"])


def test_a_turn_with_nothing_to_trade_has_no_more_questions_and_no_second_page():
    assert offered(turn(bot(HERE, scientist=HERE, seat=1))) == ["stay", "control", "program", "mount"]
    match = turn(bot(east(9), scientist=HERE), cargo=["boiler"])
    go(match, east(1))
    assert match.state.round == 2
    penniless = in_the_shop(house={"money": 0})
    assert penniless.ask.key.startswith("scientist")


def test_a_bank_is_emptied_unasked_and_the_scientist_may_walk_on():
    match = turn(bot(east(9), scientist=HERE), terrain={east(1): "B"})
    assert match.ask.route((east(1),), None).detail == "Takes $6"
    go(match, east(1))
    assert (match.state.bots[0].scientist.money, goods.vault(match.state, east(1))) == (26, 0)
    assert max(map(east(1).distance, match.ask.reachable)) == 3


def test_only_shops_and_banks_with_no_bot_within_three_hexes_restock():
    terrain = {east(3): "$", east(4): "$", east(-3): "B", east(-4): "B"}
    match = playing(position(bot(HERE), terrain=terrain), "fight")
    for face in (WARES.index("seat"), 4):
        assert isinstance(match.ask, Roll) and match.ask.unseen
        match.answer(Answer(faces=(face,)))
    assert [goods.stock(match.state, east(n)).count("seat") for n in (3, 4)] == [1, 2]
    assert [goods.vault(match.state, east(n)) for n in (-3, -4)] == [6, 11]


def test_a_full_shop_or_bank_is_not_rolled_for():
    full = {"shop_most": 9, "bank_start": 10, "bank_most": 10}
    match = playing(position(bot(HERE), terrain={east(5): "$", east(-5): "B"}, house=full), "fight")
    assert match.ask.key.startswith("scientist")


def test_every_third_part_that_is_lost_falls_behind_the_bot():
    match = playing(position(bot(HERE, SHOOT, damage_a=3), bot(east(1), facing=3)), "fight")
    pick(match, "boiler", "boiler")
    assert "salvage" in match.ask.detail
    pick(match, "speed")
    assert [(heap.at, heap.parts) for heap in match.state.heaps] == [(east(2), ("speed",))]


def test_a_wreck_leaves_its_parts_and_its_scientists_money():
    husk = {"boiler": 1, "damage_a": 0, "range_a": 0, "sensor_range": 0, "speed": 0}
    victim = bot(east(1), facing=3, scientist=east(5), **husk)
    state = playing(position(bot(HERE, SHOOT, damage_a=2), victim, bot(east(-6))), "fight").state
    assert [(h.at, h.parts, h.money) for h in state.heaps] == [(east(2), ("boiler",), 0), (east(5), (), 20)]


def test_by_house_rule_a_hit_spills_money():
    victim = bot(east(1), facing=3, scientist="seated", seat=1)
    state = playing(position(bot(HERE, SHOOT), victim, house={"shaken_loose": 5}), "fight").state
    assert (state.bots[1].scientist.money, goods.cash_at(state, east(2))) == (15, 5)


def test_a_sheet_shows_money_cargo_and_stock_and_players_may_correct_them():
    match = in_the_shop()
    pick(match, "buy-boiler")
    sheet = match.view().pieces[0].sheet
    key = f"shop_{east(1).name}_boiler"
    assert ("Money", "$16") in [(stat.label, stat.value) for stat in sheet.stats]
    assert (sheet.tracks[-1].detail, sheet.figures["cargo_boiler"], sheet.figures[key]) == ("Boiler", 1, 0)
    match.edit(SetField(tag=0, field=key, value=2))
    assert "buy-boiler" in offered(match)


def test_parts_carried_in_a_game_from_before_they_had_names_fit_as_anything():
    state = position(bot(HERE, scientist=HERE), terrain={east(1): "$"})
    saved = playing(state, "scientists").log[1].read(MECHA).model_dump(mode="json")
    old = list(saved["house"])[: list(saved["house"]).index("price_damage")]
    saved["house"] = {key: saved["house"][key] for key in old}
    for key in ("stocks", "vaults", "heaps"):
        del saved[key]
    for each in saved["bots"]:
        del each["scientist"]["cargo"]
        each["scientist"]["carried"] = 2
    match = Match(MECHA, [Started(setup=setup_on(state.board)), Checkpoint(state=saved)])
    pick(match, "parts", "fit-spare-protection")
    assert match.state.bots[0].chassis.left("protection") == 1
    assert goods.stock(match.state, east(1)) == list(WARES)


@pytest.mark.parametrize("player", [MECHA.computer, *MECHA.rivals.values()])
def test_a_computer_whose_gun_is_too_weak_robs_a_bank_buys_damage_and_fits_it(player):
    rider = bot(HERE, SHOOT, scientist="seated", seat=1, sensor_range=1)
    rival = bot(east(-6), protection=1, speed=0)
    house = {"money": 5, "shop_most": 0, "bank_most": 0}
    match = turn(rider, rival, terrain={east(3, 1): "B", east(6, 1): "$"}, house=house)
    luck = Random(0)
    while match.state.round < 6:
        match.answer(player(match.state, match.ask, luck) if match.ask.seat == 0 else match.suggestion(luck))
    assert match.state.bots[0].chassis.damage("a") == 2
