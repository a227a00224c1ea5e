"""Building, damage, repair, and editing the sheet."""

import pytest
from pydantic import ValidationError

from companion.core.asks import Answer, Seen
from companion.core.designs import dials_of
from companion.core.game import PutPiece, SetField, SetObstacles, SetTerrain
from companion.core.rulings import Refused
from companion.games.mecha import MECHA
from companion.games.mecha.building import BARE, chassis_of
from companion.games.mecha.data import MOBILITY
from companion.games.mecha.sensing import covered
from tests.mecha_games import (
    HERE,
    bot,
    cards,
    city,
    east,
    hits,
    notes,
    offered,
    pick,
    playing,
    position,
    setup_on,
)

SHOOT = cards("shoot+me+me")


def shot(gun, target, **more):
    return playing(position(bot(HERE, SHOOT, **gun), bot(east(1), **target), **more), "fight")


def test_the_first_design_is_the_books_starting_bot():
    chassis = chassis_of(MECHA.builder.blank)
    assert MECHA.builder.blank == MECHA.designs[0].figures
    assert chassis.fitted == {
        "boiler": 2,
        "damage_a": 1,
        "accuracy": 1,
        "sensor_range": 2,
        "resistance": 1,
        "speed": 3,
        "seat": 1,
    }
    assert chassis.straight == 4


@pytest.mark.parametrize("design", MECHA.designs, ids=lambda design: design.name)
def test_ready_made_designs_are_legal_and_fully_spent(design):
    assert MECHA.builder.checked(design.figures) == design.figures
    assert not any(panel.warning for panel in MECHA.builder.panels(design.figures))


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"boiler": 3}, "1 over"),
        ({"arc_a": 120}, "needs 2 counters"),
        ({"spread": 4}, "4 mobility counters"),
        ({"speed": 0, "spread": 1, "damage_a": 4}, "overfill the centre"),
        ({"speed": 99}, "speed: 99"),
    ],
)
def test_an_illegal_design_is_refused(changes, fault):
    with pytest.raises(Refused, match=fault):
        MECHA.builder.checked(MECHA.builder.blank | changes)


def test_worked_example_the_sample_bot():
    sample = {"speed": 3, "mobility": 3, "spread": 6, "damage_a": 3, "range_a": 3, "arc_a": 180}
    state = position(bot(HERE, **sample))
    chassis = state.bots[0].chassis
    assert (chassis.straight, chassis.working("speed"), MOBILITY[chassis.working("mobility")]) == (
        1,
        3,
        "Legs",
    )
    assert (chassis.damage("a"), *chassis.weapons["a"][:2]) == (3, 3, 180)
    reached = covered(state, chassis.weapons["a"], HERE, 0)
    assert [HERE.step(way, 3) in reached for way in range(6)] == [True, True, False, False, False, True]
    assert chassis_of(BARE | sample | {"speed": 4, "spread": 7}).straight == 0


def test_worked_example_protection_3_and_resistance_2():
    armour = {"protection": 3, "resistance": 2}
    assert [MECHA.judge("hit", armour | {"damage": n})["breaks_armour"] for n in (5, 6)] == [False, True]
    weak, strong = (shot({"damage_a": n, "accuracy": 3}, armour) for n in (5, 6))
    assert (notes(weak), notes(strong)) == (["A hits B for 2."], ["A hits B for 3."])
    assert not armour.keys() & set(offered(weak)) and "Resistance 2" in weak.ask.why.margin
    assert armour.keys() <= set(offered(strong))
    pick(weak, "speed", "speed")
    assert (weak.state.round, weak.state.bots[1].chassis.lost) == (2, {"speed": 2})


def test_as_standard_neither_resistance_nor_aim_changes_the_damage():
    assert shot({}, {"resistance": 1}).ask.title == "B loses a part"
    match = shot({"accuracy": 3}, {"protection": 1})
    assert notes(match) == ["A hits B, but its Protection holds."]
    assert "aim" not in next(entry.ruling.why.margin for entry in match.log if entry.kind == "note")


def test_by_house_rule_armour_that_a_hit_cannot_break_may_stop_it():
    stopped, through = (shot({}, {"resistance": 1}, house={"armour_struck_on": 5}) for _ in range(2))
    stopped.answer(Answer(total=5))
    assert (stopped.state.round, stopped.state.bots[1].chassis.lost) == (2, {})
    through.answer(Answer(total=4))
    assert through.ask.title == "B loses a part"


def test_aim_falls_off_with_range_and_by_house_rule_slips_past_protection():
    modifiers = [
        MECHA.judge("aim", {"accuracy": a, "range": r})["modifier"]
        for a, r in [(3, 1), (3, 4), (9, 7), (9, 8)]
    ]
    assert modifiers == [3, 0, 3, 0]
    house = {"aim_beats_armour": 1}
    assert "A hits B, but its Protection holds." in notes(shot({}, {"protection": 1}, house=house))
    assert "A hits B for 1." in notes(shot({"accuracy": 1}, {"protection": 1}, house=house))
    with pytest.raises(ValidationError, match="accuracy"):
        MECHA.judge("aim", {"accuracy": -1, "range": 1})


def test_a_bot_screens_what_is_behind_it_unless_the_players_overrule():
    state = position(bot(HERE, SHOOT, range_a=2), bot(east(1)), bot(east(2)), teams="XXY")
    match = playing(state, "fight")
    assert notes(match) == ["A has no shot at C: it is screened."]
    match.overrule(next(entry.call for entry in match.log if entry.kind == "note"))
    match.answer(Answer(option="bot2", overruled=True))
    assert match.ask.title == "C loses a part"


def test_a_weapon_or_sensor_with_no_range_counter_reaches_one_hex():
    short = bot(HERE, SHOOT, range_a=0, sensor_range=0, accuracy=1)
    assert [len(hits(short, bot(east(n)))) for n in (1, 2)] == [1, 0]


def test_each_point_takes_a_component_of_the_owners_choice_and_the_brain_last():
    match = shot({"damage_a": 3}, {"protection": 1})
    assert match.ask.seat == 1 and "brain" not in offered(match)
    pick(match, "speed", "boiler")
    assert match.state.bots[1].chassis.lost == {"speed": 1, "boiler": 1}
    husk = {"boiler": 2, "damage_a": 0, "range_a": 0, "sensor_range": 0, "speed": 0}
    assert shot({"damage_a": 2}, husk).result is None
    assert shot({"damage_a": 3}, husk).result.winners == (0,)


def test_exactly_24_components_is_light():
    assert [chassis_of(BARE | {"boiler": n}).heavy for n in (24, 25)] == [False, True]


def test_the_lightest_acts_first_and_ties_go_by_seat():
    state = position(bot(HERE, seat=1), bot(east(8)), bot(east(-5)))
    assert [text[0] for text in notes(playing(state, "move"))] == ["B", "C", "A"]


def test_the_lighter_bot_fires_first_and_can_disarm_the_other():
    match = playing(position(bot(HERE, SHOOT, seat=1), bot(east(1), SHOOT)), "fight")
    pick(match, "damage_a")
    assert [text for text in notes(match) if "hits" in text] == ["B hits A for 1."]


def test_the_owner_picks_what_goes_unpowered():
    match = playing(position(bot(HERE, boiler=2)), "scientists")
    assert match.ask.title == "A shuts one down"
    pick(match, "speed")
    assert match.state.bots[0].chassis.working("speed") == 2
    match.edit(SetField(tag=0, field="repower", value=1))
    pick(match, "range_a")
    assert match.state.bots[0].chassis.idle == {"range_a": 1}
    match.edit(SetField(tag=0, field="boiler", value=3))
    assert match.state.bots[0].chassis.idle == {}


@pytest.mark.parametrize(("hit_round", "still_lost"), [(0, 1), (1, 2)])
def test_the_lab_heals_a_scientist_and_repairs_a_bot_that_is_not_under_fire(hit_round, still_lost):
    state = position(bot(HERE, scientist=HERE))
    patient = state.bots[0]
    patient.lab, patient.chassis.lost, patient.hit_round = HERE, {"speed": 2}, hit_round
    patient.scientist.lost_carry = 2
    patient = playing(state, "fight").state.bots[0]
    assert (patient.chassis.lost["speed"], patient.scientist.lost_carry) == (still_lost, 1)


def test_every_dial_on_the_sheet_can_be_set():
    match = playing(position(bot(HERE, seat=1)), "scientists")
    for dial in dials_of(match.view().pieces[0].sheet.panels):
        match.edit(SetField(tag=0, field=dial.key, value=dial.values[1]))
        assert match.view().pieces[0].sheet.figures[dial.key] == dial.values[1]
        if dial.key.startswith("cargo"):
            match.undo()
    match.edit(SetField(tag=100, field="money", value=12))
    assert match.state.bots[0].scientist.money == 12


def test_bad_edits_are_refused_and_change_nothing():
    match = playing(position(bot(HERE, remote=12, protection=7, resistance=7), bot(east(1))), "scientists")
    before, board = match.state.model_dump(), match.state.board
    for change, reason in [
        (SetField(tag=0, field="damage_b", value=6), "only 48"),
        (SetField(tag=0, field="cargo_boiler", value=4), "carry only 3"),
        (SetField(tag=0, field="seated", value=1), "no working Seat"),
        (SetField(tag=0, field="lost_speed", value=4), "no such box"),
        (SetField(tag=55, field="money", value=1), "no longer"),
        (PutPiece(tag=0, seen=Seen(pose=board.grid.pose(east(1)))), "never share"),
        (PutPiece(tag=100, seen=Seen(pose=board.grid.pose(east(40)))), "off the map"),
        (SetTerrain(rows=board.rows[1:]), "size"),
        (SetTerrain(rows=board.painted([match.state.bots[0].lab], ".").painted([east(5)], "L").rows), "lab"),
        (SetObstacles(obstacles=()), "map"),
    ]:
        with pytest.raises(Refused, match=reason):
            match.edit(change)
        assert match.state.model_dump() == before


def test_pieces_and_terrain_can_be_changed_by_hand():
    match = playing(position(bot(HERE, scientist="seated", seat=1), bot(east(9))), "scientists")
    grid = match.state.board.grid
    match.edit(PutPiece(tag=0, seen=Seen(pose=grid.pose(east(2), 3))))
    mine = match.state.bots[0]
    assert (mine.at, mine.facing, mine.scientist.at) == (east(2), 3, east(2))
    match.edit(PutPiece(tag=100, seen=Seen(pose=grid.pose(HERE))))
    match.edit(SetTerrain(rows=match.state.board.painted([east(1)], "~").rows))
    assert HERE in match.ask.reachable and east(1) not in match.ask.reachable


def test_a_bot_that_rejoins_on_a_taken_hex_is_put_beside_it():
    state = position(bot(east(5)), bot(HERE), bot(HERE))
    state.bots[2].conceded = True
    match = playing(state, "scientists")
    match.edit(SetField(tag=2, field="conceded", value=0))
    assert match.state.bots[2].at.distance(HERE) == 1


def test_maps_need_a_lab_for_each_player():
    with pytest.raises(Refused, match="only 2 of the 3"):
        MECHA.setup(setup_on(city(), players=3))
    with pytest.raises(Refused, match="rows: a city needs a lab"):
        MECHA.ground.checked(["...."] * 4)
