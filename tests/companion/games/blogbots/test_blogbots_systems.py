"""Each system and mod. Conditions are listed as engine, chassis, then systems."""

import pytest

from companion.games.blogbots.arena import Arena, begin
from companion.games.blogbots.data import HOUSE_RULES
from tests.blogbots_games import (
    ALWAYS,
    CONNECTORS,
    MOUND,
    STANDARD,
    after,
    bot,
    bout_of,
    conditions,
    machine,
    part,
    play,
)


def hits(weapon, gap, evading=False):
    bout = bout_of(bot(10, weapon, do=f"use {weapon.name}"), bot(10 + gap))
    bout.bots[1].evading = evading
    play(bout)
    return any(event.kind == "hit" for event in bout.events)


@pytest.mark.parametrize(
    ("weapon", "reach", "against_an_evader"),
    [
        (part("Axe"), [1, 2, 3], [1, 2]),
        (part("Axe", mod="Polearm"), [3, 4, 5], [3, 4]),
        (part("Axe", mod="Stubby"), [1], []),
        (part("Axe", mod="Back-mounted"), [-3, -2, -1], [-2, -1]),
        (part("Taser"), [*range(-6, 0), *range(1, 7)], [*range(-5, 0), *range(1, 6)]),
        (part("Signal Jammer"), [*range(-9, 0), *range(1, 10)], [*range(-9, 0), *range(1, 10)]),
    ],
    ids=lambda value: getattr(value, "label", ""),
)
def test_a_weapons_reach(weapon, reach, against_an_evader):
    gaps = [gap for gap in range(-9, 10) if gap]
    assert [gap for gap in gaps if hits(weapon, gap)] == reach
    assert [gap for gap in gaps if hits(weapon, gap, evading=True)] == against_an_evader


def test_a_worn_axe_hits_at_full_strength_and_tallies_only_what_it_strips():
    me, it = after(1, bot(5, part("Axe", 1), do="use Axe"), bot(6, chassis=part("Incisor TRN9P", 20)))
    assert (conditions(it), me.tally) == ([90, 0], 30)


def test_a_flamethrower_burns_every_system_and_scorches():
    me, it = after(1, bot(5, "Flamethrower", do="use Flamethrower"), bot(6, "Ram", part("Axe", 2)))
    assert (conditions(it), it.scorched, me.tally) == ([100, 85, 95, 0], True, 22)


def test_a_flipper_flips_without_a_scratch_or_else_rights_its_own_bot():
    bout = bout_of(bot(5, "Flipper", do="use Flipper"), bot(6, "Flipper", do="use Flipper"))
    me, it = play(bout)
    assert (it.has("Flipped"), conditions(it)) == (True, [100, 100, 100])
    play(bout)
    assert not me.has("Flipped") and not it.has("Flipped")


def test_pincers_make_the_engine_share_later_damage_rounded_up():
    me, it = after(3, bot(5, "Pincers", "Axe", do="if turn 1 then use Pincers; use Axe"), bot(6))
    assert (conditions(it), me.tally) == ([100 - 13 - 10, 75], 48)


def test_a_mallet_knocks_its_target_four_spaces_away():
    _, it = after(1, bot(5, "Wooden Mallet", do="use Wooden Mallet"), bot(7))
    assert (it.space, conditions(it)) == (11, [100, 90])


def test_a_mallets_slide_stops_short_of_a_bot_and_harms_it_not_at_all():
    _, struck, third = after(1, bot(5, "Wooden Mallet", do="use Wooden Mallet"), bot(7), bot(10))
    assert (struck.space, conditions(third)) == (9, [100, 100])


def test_a_grapple_hooks_once_and_then_tows_its_bot():
    bout = bout_of(bot(5, "Grapple", do="use Grapple; move back 3"), bot(6, do="if turn 2 then move back 9"))
    me, it = play(bout, 2)
    assert (me.space, it.space, me.tally) == (12, 15, 1)
    play(bout)
    assert (me.space, me.fired, conditions(it)) == (12, [1, 1], [100, 99])


def test_a_grapple_that_misses_is_not_spent_and_a_dead_one_lets_go():
    bout = bout_of(
        bot(5, "Grapple", do="use Grapple"), bot(9, do="if turn 2 then move forward 1; move back 5")
    )
    me, it = play(bout, 3)
    assert me.hooked == it.seat
    me.systems[0].condition = 0
    play(bout)
    assert (me.space, it.space) == (5, 13)


@pytest.mark.parametrize("shock", [25, 33])
def test_a_taser_shocks_the_front_system_and_then_the_engine(shock):
    me, it = after(3, bot(5, "Taser", do="use Taser"), bot(9, part("Ram", 20)), shock=shock)
    assert conditions(it) == [100, 99, 19]
    assert ([fitted.now for fitted in it.parts], me.tally) == ([100 - shock, 99, 0], 2)


def test_shock_alone_can_trash_a_bot():
    bout = bout_of(bot(5, "Taser", do="use Taser"), bot(9, engine=part("Nuclear", 33)))
    _, it = play(bout)
    assert (bout.how, bout.winner, it.engine.condition) == ("tko", 0, 33)


def test_a_jammer_scrambles_two_of_the_targets_own_turns():
    target = bot(19, do="block; turn; turn; turn; turn; turn; turn; turn; turn; turn")
    bout = bout_of(bot(1, "Signal Jammer", do="if turn 1 then use Signal Jammer"), target)
    _, it = play(bout, 3)
    assert it.has("Scrambled") and it.order[0] != 0
    play(bout, 3)
    assert (it.order, it.fired[0], max(it.fired)) == (list(range(10)), 1, 2)


@pytest.mark.parametrize(
    ("systems", "settings", "lost"),
    [
        ((), {}, 1),
        (("Ram",), {}, 10),
        (("Ram",), {"ram_bumps": "off"}, 1),
        (("Spikes",), {}, 15),
        ((part("Spikes", 0),), {}, 1),
        (("Ram", "Spikes"), {}, 100),
    ],
)
def test_rams_and_spikes_sharpen_a_bump_whoever_starts_it(systems, settings, lost):
    me, it = after(1, bot(5, *systems, do="move forward 2"), bot(7), **settings)
    assert (it.chassis.condition, me.tally) == (100 - lost, lost if lost > 1 else 0)
    it, me = after(1, bot(5, do="move forward 2"), bot(7, *systems), **settings)
    assert (it.chassis.condition, me.tally) == (100 - lost, lost if lost > 1 else 0)


def test_in_a_shove_only_the_pushers_ram_counts():
    me, it = after(1, bot(5, "Ram", "Spikes", do="move forward 3"), bot(6, "Ram", "Spikes"))
    assert (conditions(me), conditions(it)) == ([100, 100, 99, 100], [100, 100, 90, 100])
    assert (me.tally, it.tally) == (10, 0)


def test_a_cow_catcher_turns_the_steps_left_into_a_shove():
    me, it = after(1, bot(5, "Cow Catcher", do="move forward 5"), bot(9, engine="Petrol"))
    assert (me.space, it.space, it.chassis.condition) == (10, 11, 99)


@pytest.mark.parametrize(("condition", "shoved"), [(100, 0), (30, 6), (5, 18), (0, 18)])
def test_a_lead_weight_multiplies_resistance_by_a_tenth_of_its_condition(condition, shoved):
    # The strengths are 1210 and 295.
    _, it = after(1, bot(1, do="move forward 30"), bot(2, part("Lead Weight", condition), engine="Petrol"))
    assert it.space - 2 == shoved


@pytest.mark.parametrize("body", [bot(6, MOUND), bot(6, "Ram", chassis=part("Incisor TRN9P", mod="Mound"))])
def test_a_mound_is_never_flipped_but_its_chassis_shares_in_damage_to_systems(body):
    attacker = bot(5, "Flipper", "Flamethrower", do="if turn 1 then use Flipper; use Flamethrower")
    me, it = after(3, attacker, body)
    assert (it.has("Flipped"), conditions(it), me.tally) == (False, [100, 80, 95], 25)


def test_an_inverter_driver_rights_its_bot_in_time_to_act():
    _, it = after(2, bot(5, "Flipper", do="use Flipper"), bot(6, "Inverter Driver", do="move back 1"))
    assert (it.has("Flipped"), it.space) == (False, 7)


def test_a_wide_axle_ignores_traps():
    me, _ = after(1, bot(5, "Wide Axle"), bot(16), traps={5: "flip"})
    assert (me.has("Flipped"), conditions(me)) == (False, [100, 100, 100])


def test_a_giant_mitt_blocks_without_being_told():
    me, _ = after(1, bot(5, do="bypass forward 9"), bot(9, "Giant Mitt"))
    assert (me.space, me.chassis.condition) == (8, 99)


@pytest.mark.parametrize(
    ("mine", "theirs", "firsts"), [(0, 1, {1}), (1, 0, {0}), (1, 90, {0, 1}), (0, 0, {0, 1})]
)
def test_the_only_live_nox_tank_starts_on_the_left_and_every_tank_is_emptied(mine, theirs, firsts):
    entrants = [bot(0, part("Nox Tank", condition))[0] for condition in (mine, theirs)]
    bouts = [begin(entrants, Arena(), STANDARD, seed) for seed in range(12)]
    assert {bout.bots[0].seat for bout in bouts} == firsts
    assert {(bout.bots[0].space, each.systems[0].condition) for bout in bouts for each in bout.bots} == {
        (4, 0)
    }


@pytest.mark.parametrize(("condition", "star", "chassis"), [(100, "*", 50), (100, "", 75), (0, "*", 75)])
def test_live_connectors_make_the_starred_line_act_twice(condition, star, chassis):
    _, it = after(1, bot(5, "Axe", part(CONNECTORS, condition), do=f"{star}{ALWAYS} use Axe"), bot(6))
    assert it.chassis.condition == chassis


def test_a_banner_draws_for_each_name():
    assert machine(part("LED Banner", names=("Ada", "Bo"))).load(STANDARD) == 480 + 240


@pytest.mark.parametrize(
    ("module", "facing", "flipped", "left"),
    [
        ((), -1, 0, [0, 75, 40, 90]),
        ((), 1, 0, [0, 100, 40, 65]),
        ((), -1, 3, [0, 100, 40, 90]),
        (("Targeting Module",), -1, 0, [0, 100, 15, 90]),
    ],
    ids=["from the front", "from behind", "flipped", "targeted"],
)
def test_a_grinder_wears_the_exposed_system(module, facing, flipped, left):
    target = bot(6, part("Axe", 0), "Ram", part("Spikes", 40), part("Plate", 90), facing=facing)
    bout = bout_of(bot(5, "Grinder", *module, do="use Grinder"), target)
    bout.bots[1].flipped = flipped
    assert conditions(play(bout)[1]) == [100, 100, *left]


def test_a_plate_takes_the_scratches_and_no_damage_spills_over():
    _, it = after(1, bot(5, "Spikes", do="move forward 2"), bot(7, part("Plate", 4), "Axe"))
    assert conditions(it) == [100, 100, 0, 100]


@pytest.mark.parametrize(("engine", "battery", "power"), [(40, 83, 870), (90, 100, 1450), (0, 100, 362)])
def test_a_battery_props_up_the_engine(engine, battery, power):
    entry = bot(5, part("Back-up Battery", battery), engine=part("Nuclear", engine))
    fighting = bout_of(entry, bot(16)).bots[0]
    assert entry[0].machine.power == fighting.power == power
    assert not entry[0].machine.trashed and fighting.plight != "Trashed"


@pytest.mark.parametrize(
    ("name", "mod", "cost", "draw"),
    [
        ("Axe", "Polearm", 3300, 300),
        ("Axe", "Stubby", 1650, 250),
        ("Axe", "Side-mounted", 3850, 250),
        ("Axe", "Back-mounted", 2200, 250),
        ("Axe", "Twin-linked", 4400, 750),
        ("Ram", "Resilient", 2200, 85),
        ("Ram", "Fragile", 825, 85),
        ("Incisor TRN9P", "Mound", 5010, 410),
        ("Incisor TRN9P", "Sponsored", 4210, 410),
        ("Petrol", "Lunge", 4500, 75),
    ],
)
def test_what_a_mod_costs_and_draws(name, mod, cost, draw):
    assert (part(name, mod=mod).cost, part(name, mod=mod).draw(STANDARD)) == (cost, draw)


@pytest.mark.parametrize(("name", "mod"), [("Taser", "Polearm"), ("Ram", "Twin-linked"), ("Axe", "Lunge")])
def test_a_mod_fits_only_its_kind_of_part(name, mod):
    with pytest.raises(ValueError, match=f"{name} cannot be {mod}"):
        part(name, mod=mod)


def test_twin_linking_and_a_mound_chassis_each_cost_a_hardpoint():
    crowded = machine(part("Axe", mod="Twin-linked"), "Ram", chassis=part("Incisor TRN9P", mod="Mound"))
    assert crowded.fault == "the systems need 3 hardpoints, and the chassis has 2"


@pytest.mark.parametrize(("weapon", "chassis"), [("Axe", 50), ("Grapple", 99)])
def test_a_twin_linked_weapon_acts_twice_unless_the_first_hit_spends_it(weapon, chassis):
    _, it = after(1, bot(5, part(weapon, mod="Twin-linked"), do=f"use {weapon}"), bot(6))
    assert it.chassis.condition == chassis


@pytest.mark.parametrize(("mod", "chassis"), [("Side-mounted", 75), ("", 100)])
def test_only_a_side_mounted_weapon_works_while_flipped(mod, chassis):
    me, _ = after(2, bot(5, "Flipper", do="use Flipper"), bot(6, part("Axe", mod=mod), do="use Axe"))
    assert me.chassis.condition == chassis


def test_resilient_parts_take_half_and_fragile_ones_double():
    body = {"engine": part("Nuclear", mod="Fragile"), "chassis": part("Incisor TRN9P", mod="Resilient")}
    assert conditions(after(1, bot(5, "Axe", do="use Axe"), bot(6, **body))[1]) == [80, 88]


@pytest.mark.parametrize(("target", "lunged_to"), [(9, 6), (6, 5)])
def test_a_lunge_steps_in_before_the_blow_if_there_is_room(target, lunged_to):
    me, it = after(1, bot(5, "Axe", do="use Axe", engine=part("Nuclear", mod="Lunge")), bot(target))
    assert (me.space, conditions(me), it.chassis.condition) == (lunged_to, [100, 100, 100], 75)


def test_a_lunge_into_the_bumpers_strikes_no_blow():
    lunger = bot(19, "Axe", do="use Axe", engine=part("Nuclear", mod="Lunge"))
    me, it = after(1, lunger, bot(6), bumpers=True, landings=[5])
    assert (me.space, me.has("Flipped"), it.chassis.condition) == (5, True, 100)


def test_old_parts_draw_their_old_figures():
    names = ("Taser", "Flamethrower", "Spikes", "Cow Catcher", "Lead Weight", MOUND, "Wide Axle")
    old = HOUSE_RULES.house({"old_parts": "on"})
    assert [part(name).draw(old) for name in names] == [400, 130, 0, 0, 0, 0, 30]
    assert [part(name).draw(STANDARD) for name in names] == [290, 200, 30, 30, 30, 30, 30]
