"""Build Fight's parts file, builder, maps, sheets and judge."""

import tomllib
from random import Random

import pytest
from pydantic import ValidationError

from companion.core.asks import Seen
from companion.core.designs import dials_of
from companion.core.game import PutPiece, SetField, SetObstacles, SetTerrain
from companion.core.hexes.cells import Hex
from companion.core.match import Match, opening
from companion.core.rulings import Refused
from companion.demo.simulate import random_setup
from companion.games.buildfight import BUILDFIGHT
from tests.buildfight_games import A_AT, B_AT, GAME, a, b, build, duel, end, setup


def test_the_ready_made_designs_and_maps_are_legal():
    builder, atlas = BUILDFIGHT.builder, BUILDFIGHT.ground
    for figures in (builder.blank, *(design.figures for design in BUILDFIGHT.designs)):
        assert builder.checked(figures) == figures
    assert [(len(atlas.checked(m.rows)), len(m.rows[0])) for m in atlas.maps] == [(14, 24)] * 2


def test_the_shipped_parts_file_changes_nothing():
    amended, started = (
        BUILDFIGHT.parts.amended(tomllib.loads(BUILDFIGHT.parts.text)),
        random_setup(BUILDFIGHT, Random(1), 8),
    )
    assert amended.setup(started) == BUILDFIGHT.setup(started)


def test_parts_are_changed_and_added_in_any_letter_case():
    game = GAME.parts.amended(
        {
            "WEAPONS": {"gUN": {"Damage": 9}, "Lance": {"KIND": "Melee", "damage": 7, "Switches_To": "gun"}},
            "Systems": {"bits": {"Unit": {"HP": 9}}},
        }
    )
    state = game.setup(setup(build("Gun", "lance", systems=["Bits"]), build()))
    assert [(w.name, w.damage, w.range) for w in state.suits[0].weapons[1:]] == [
        ("Gun", 9, 8),
        ("Lance", 7, 1),
        ("Gun", 9, 8),
    ]
    assert (state.remotes[0].hp, state.remotes[0].stats.damage) == (9, 5)
    assert a(duel()).weapons[1].damage == 6


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"wepons": {}}, "wepons"),
        ({"weapons": 3}, "weapons"),
        ({"weapons": {"Sword": [1]}}, "weapons.Sword"),
        ({"weapons": {"none": {}}}, "weapons.none"),
        ({"weapons": {"Sword": {"damage": -1}}}, "weapons.Sword.damage"),
        ({"weapons": {"Sword": {"damage": True}}}, "weapons.Sword.damage"),
        ({"weapons": {"Sword": {"damge": 1}}}, "weapons.Sword.damge"),
        ({"weapons": {"Sword": {"range": 4}}}, "weapons.Sword.range"),
        ({"weapons": {"Sword": {"switches_to": "Spoon"}}}, "weapons.Sword.switches_to"),
        ({"frames": {"Tiny": {"hp": 5}}}, "frames.Tiny.move"),
        ({"systems": {"Swarm": {"kind": "funnels"}}}, "systems.Swarm.unit"),
        ({"systems": {"Fangs": {"unit": {"kind": "teeth"}}}}, "systems.Fangs.unit.kind"),
    ],
)
def test_a_bad_part_is_refused_by_its_field(changes, field):
    with pytest.raises((Refused, ValidationError), match=field):
        BUILDFIGHT.parts.amended(changes)


@pytest.mark.parametrize("key", ["frame", "class", "weapon_2", "shield_1", "system_1"])
def test_a_part_that_is_gone_is_a_fault(key):
    figures = BUILDFIGHT.builder.blank | {key: "Relic"}
    assert [p.fault for p in BUILDFIGHT.builder.panels(figures) if p.fault] == [
        "There is no part named Relic"
    ]
    assert "Relic" in " ".join(BUILDFIGHT.builder.describe(figures))
    with pytest.raises(Refused, match="Relic"):
        BUILDFIGHT.setup(setup(figures, figures))
    with pytest.raises(Refused, match=f"^{key}: "):
        BUILDFIGHT.builder.checked(figures)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"melee": 9}, "may total"),
        ({"weapon_3": "Giant rifle", "weapon_4": "Giant rifle"}, "carries only"),
        ({"shield_weapon": 1}, "needs that weapon"),
        ({"system_1": "Flight form", "system_2": "Armoured form"}, "one other form"),
    ],
)
def test_the_builder_keeps_its_budgets(changes, fault):
    with pytest.raises(Refused, match=fault):
        BUILDFIGHT.builder.checked(BUILDFIGHT.builder.blank | changes)


def test_a_tiny_map_seats_eight_or_is_refused():
    with pytest.raises(Refused, match="no room for 8"):
        GAME.setup(setup(*[build()] * 8, rows=("RRRR", "R...", "....", "RRRR")))
    match, luck = (
        Match(GAME, opening(GAME, setup(*[build()] * 8, rows=("RRRR", "....", "....", "RRRR")))),
        Random(0),
    )
    while match.ask:
        match.answer(match.suggestion(luck))
    assert match.result.winners


@pytest.mark.slow
def test_every_track_and_dial_can_be_set():
    luck = Random(3)
    match = Match(BUILDFIGHT, opening(BUILDFIGHT, random_setup(BUILDFIGHT, luck, 8)))
    while match.state.round < 3:
        match.answer(match.suggestion(luck))
    for piece in match.view().pieces[::2]:
        for dial in dials_of(piece.sheet.panels):
            state = match.state.model_copy(deep=True)
            BUILDFIGHT.edit(state, SetField(tag=piece.tag, field=dial.key, value=dial.values[-1]))
            assert BUILDFIGHT.view(state, None).piece(piece.tag).sheet.figures[dial.key] == dial.values[-1]
        for track in piece.sheet.tracks[1:]:
            state = match.state.model_copy(deep=True)
            BUILDFIGHT.edit(state, SetField(tag=piece.tag, field=track.field, value=track.boxes))
            after = BUILDFIGHT.view(state, None).piece(piece.tag).sheet.tracks
            assert next(t.lost for t in after if t.field == track.field) == track.boxes


def test_pieces_and_terrain_are_edited_unless_there_is_no_room():
    match = duel()
    board = match.state.board
    match.edit(PutPiece(tag=1, seen=Seen(pose=board.grid.pose(Hex(3, 3)))))
    match.edit(SetTerrain(rows=board.painted([B_AT], "R").rows))
    assert (b(match).at, match.state.board.terrain(B_AT)) == ((3, 3), "R")
    before = match.state.model_dump()
    for change in (
        PutPiece(tag=1, seen=Seen(pose=board.grid.pose(A_AT))),
        SetTerrain(rows=board.painted([A_AT], "O").rows),
        SetTerrain(rows=board.rows[1:]),
        SetObstacles(obstacles=()),
        SetField(tag=0, field="lost", value=99),
        SetField(tag=77, field="removed", value=1),
    ):
        with pytest.raises(Refused):
            match.edit(change)
    assert match.state.model_dump() == before


def test_a_suit_that_rejoins_on_a_taken_hex_is_set_out_again():
    match = duel(None, None, build(), at=(A_AT, B_AT, (2, 2)))
    match.edit(SetField(tag=1, field="conceded", value=1))
    match.edit(PutPiece(tag=0, seen=Seen(pose=match.state.board.grid.pose(B_AT))))
    match.edit(SetField(tag=1, field="conceded", value=0))
    end(match)
    assert match.ask.title == "Where does B start?"


def test_the_judge():
    assert BUILDFIGHT.judge("damage", {"damage": 10, "dr": 3, "shield_hp": 3}) == {
        "hp_lost": 4,
        "shield_hp": 0,
        "dr": 2,
    }
    attack = {"skill": 4, "defense": 13, "later": True, "slots": 2}
    assert BUILDFIGHT.judge("attack", attack) == {"needs": 12, "chance": 0.45, "critical_chance": 0}


def test_the_benchmark_finds_its_route():
    (work,) = BUILDFIGHT.benchmarks.values()
    assert work().end == Hex.at(25, 23)


def notes_of(key, **changes):
    panels = BUILDFIGHT.builder.panels(BUILDFIGHT.builder.blank | changes)
    return next(dial.notes for dial in dials_of(panels) if dial.key == key)


def test_a_choice_shows_its_slots_shots_and_preparation():
    notes = notes_of("weapon_3")
    assert notes["Bazooka"] == "2 slots, 3 GP: 6 dmg, range 10\nOnly 4 shots"
    assert notes["Gunblade"].startswith("3 slots")
    assert "Prepares 2 turns" in notes["Sniper rifle"]
    assert "Prepares 1 turn," in notes_of("weapon_3", **{"class": "Marksman"})["Sniper rifle"]


def test_a_choice_shows_how_far_it_would_overload_the_frame():
    full = {"frame": "Light", "weapon_3": "Heavy rifle"}
    assert notes_of("weapon_4", **full)["Giant rifle"].startswith("5 slots (3 over)")
    assert notes_of("weapon_3", **full)["Giant rifle"].startswith("5 slots,")
    assert notes_of("shield_1", **full)["Large shield"].startswith("3 slots (1 over)")
