import pytest

from companion.core.designs import dials_of
from companion.core.rulings import Refused
from companion.games import GAMES
from companion.games.bots import BOTS, FLEET
from companion.games.bots.building import build_of
from companion.games.bots.data import BUILDS, FAULTS, GIFTS, PROFILES


def standing(**changes):
    panels = BOTS.builder.panels(BOTS.builder.blank | changes)
    return [panel.fault for panel in panels if panel.fault], [
        panel.warning for panel in panels if panel.warning
    ]


@pytest.mark.parametrize(
    ("changes", "faults", "warnings"),
    [
        ({"rotation": "Superb", "speed": "Mediocre"}, [], []),
        ({"rotation": "Superb", "speed": "Fair", "accuracy": "Fair"}, [], []),
        ({"front_armour": "Good", "rear_armour": "Mediocre"}, [], []),
        ({"rotation": "Superb", "speed": "Fair"}, ["Attributes: 1 over"], []),
        ({"speed": "Poor", "left_armour": "Superb"}, ["Armour: 3 over"], ["Attributes: 3 unspent"]),
        (
            {"weapon_a_range": "Great", "weapon_b_range": "Fair"},
            ["Weapon A: 1 over"],
            ["Weapon B: 1 unspent"],
        ),
    ],
)
def test_levels_trade_only_inside_their_group(changes, faults, warnings):
    assert standing(**changes) == (faults, warnings)


def test_optional_weapons_have_fixed_profiles_and_come_in_pairs():
    figures = BOTS.builder.blank | {
        "weapon_a": "Flamethrower",
        "weapon_b": "Flamethrower",
        "weapon_a_range": "Superb",
    }
    assert standing(**figures) == ([], [])
    assert (build_of(figures).range_in(0), build_of(figures).weapons[0].points) == (3, 2)
    with pytest.raises(Refused, match="weapon_a_damage: does not apply"):
        BOTS.builder.checked(BOTS.builder.in_use(figures) | {"weapon_a_damage": "Good"})


def test_a_gift_and_a_fault_come_together():
    assert standing(gift="Reverse")[0] == ["A gift needs a fault"]
    assert standing(fault="Bad Gyro")[0] == ["A fault needs a gift"]
    assert standing(gift="Reverse", fault="Bad Gyro") == ([], [])


def test_a_fault_that_costs_nothing_is_legal_with_a_warning():
    assert standing(gift="Backup CPU", fault="Cheap CPU") == ([], ["Backup CPU cancels this fault"])
    faults, warnings = standing(
        gift="Reverse", fault="Bad Optics", weapon_a="Mine dropper", weapon_b="Missile launcher"
    )
    assert (faults, len(warnings)) == ([], 1)


def test_long_range_adds_three_inches_to_one_aimed_weapon():
    gift = {"gift": "Long Range", "fault": "Bad Gyro", "long_range_weapon": "B"}
    build = build_of(BOTS.builder.blank | gift | {"weapon_b_range": "Superb"})
    assert [build.range_in(0), build.range_in(1)] == [5, 10]
    assert standing(**gift, weapon_b="Mine dropper")[0] == ["Long Range is not for missiles or mines"]


def test_a_fleet_has_no_gift_or_fault_that_needs_a_ram():
    values = {value for dial in dials_of(FLEET.builder.panels(FLEET.builder.blank)) for value in dial.values}
    assert {*GIFTS, *FAULTS} - values == {"Ramming Gear", "Bad Gyro"}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_ready_made_designs_are_legal_and_spend_their_whole_budget(game):
    assert len(game.designs) >= 6
    for design in game.designs:
        assert game.builder.checked(game.builder.in_use(design.figures)) == design.figures
        assert not [panel.warning for panel in game.builder.panels(design.figures) if panel.warning]


@pytest.mark.parametrize("variant", BUILDS)
def test_ready_made_designs_use_every_weapon(variant):
    assert {weapon.kind for build in BUILDS[variant].values() for weapon in build.weapons} == set(PROFILES)


@pytest.mark.parametrize("variant", BUILDS)
def test_every_choice_has_a_note(variant):
    builder = GAMES[variant].builder
    dials = list(dials_of(builder.panels(builder.blank | {"gift": "Long Range"})))
    assert [dial.key for dial in dials if set(dial.notes) != set(dial.values)] == []


def test_a_level_says_what_it_does_and_how_it_would_leave_the_budget():
    dials = dials_of(FLEET.builder.panels(FLEET.builder.blank | {"speed": "Fair"}))
    notes = {dial.key: dial.notes for dial in dials}
    assert notes["rotation"]["Great"] == "75° each way. Costs 6"
    assert notes["accuracy"]["Fair"] == "Hits 62%. Costs 4, 2 spare"
    assert notes["weapon_a_damage"]["Superb"] == "7 damage a hit. Costs 7, 2 over"
    assert notes["weapon_a_side"]["Left"].startswith("Covers 127°")
