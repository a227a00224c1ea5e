"""Gifts and faults."""

import pytest

from companion.core.asks import Seen
from companion.core.plane.geometry import INCH_MM
from tests.duels import armed, box, damage, duel, inches, notes, offered, pick, put, rolls

FAR = inches(25, 15)
GYRO, FLAMMABLE = {"fault": "Bad Gyro"}, {"fault": "Flammable Armour"}


def xs(match):
    return pytest.approx([bot.pose.x_mm / INCH_MM for bot in match.state.bots], abs=0.002)


def most_in(match, way):
    return match.ask.check(Seen(pose=inches(20 * way, 0))).pose.x_mm / INCH_MM


@pytest.mark.parametrize(("total", "ahead", "back"), [(-2, 5, -2.5), (-3, 2.5, -1.25)])
def test_halves_are_exact_and_traction_is_rolled_before_the_distance(total, ahead, back):
    match = duel(
        "move", inches(0, 0), FAR, builds=[{"speed": "Good", "gift": "Reverse", "fault": "Poor Traction"}]
    )
    assert (match.ask.title, match.ask.chance) == ("A rolls for Poor Traction", 76 / 81)
    rolls(match, total)
    assert (most_in(match, 1), most_in(match, -1)) == pytest.approx((ahead, back))


@pytest.mark.parametrize(("total", "heading"), [(-2, 40), (-3, 0)])
def test_steering_is_rolled_after_a_rotation_is_declared(total, heading):
    match = duel("rotate", inches(0, 0), FAR, builds=[{"fault": "Dodgy Steering"}] * 2)
    put(match, inches(0, 0, 40))
    rolls(match, total)
    assert match.state.bots[0].pose.heading_deg == heading
    put(match, FAR)
    assert match.ask.title == "A moves", "keeping its facing needs no roll"


def test_a_ram_in_reverse_hurts_the_rear():
    match = duel("move", inches(0, 0), inches(-2, 0), builds=[{"speed": "Good", "gift": "Reverse"}])
    put(match, inches(-1, 0))
    assert [option.label for option in match.ask.legal] == ["Stop", "Ram on to 2.0 in", "Ram on to 2.5 in"]
    pick(match, "ram 3")
    assert (damage(match), xs(match)) == ({"A": {"rear": 2}, "B": {"front": 3}}, [-2.5, -3.5])


def test_ramming_gear_spares_only_the_rammers_share():
    gear = {"gift": "Ramming Gear"}
    match = duel("move", inches(0, 0), inches(3, 0), builds=[gear, gear], obstacles=[box(6.5, -1, 7, 1)])
    put(match, inches(2, 0))
    pick(match, "ram 4")
    put(match, inches(6, 0))
    pick(match, "crash")
    assert damage(match) == {"B": {"rear": 4, "front": 1}}


@pytest.mark.parametrize(
    ("more", "others", "hurt", "ends"),
    [
        ({}, [], {"rear": 2}, [2, 5]),
        ({"obstacles": [box(5, -1, 6, 1)]}, [], {"rear": 2, "front": 3}, [2, 4.5]),
        ({"tokens": [("mine", 0, inches(5.5, 0))]}, [], {"rear": 2, "front": 4, "weapon0": 3}, [2, 5]),
        ({}, [inches(5, 0)], {"rear": 2}, [2, 5, 6]),
    ],
    ids=["open ground", "crash", "mine", "third bot"],
)
def test_a_bad_gyro_skids_two_inches(more, others, hurt, ends):
    match = duel("move", inches(0, 0), inches(2, 0), *others, builds=[{}, GYRO], **more)
    put(match, inches(1, 0))
    pick(match, "ram 2")
    if "tokens" in more:
        pick(match, "weapon0")
    assert (damage(match), xs(match)) == ({"A": {"front": 1}, "B": hurt}, ends)


@pytest.mark.parametrize(
    ("build", "levels"),
    [
        ({}, (2, 2, 3)),
        ({"gift": "Backup Steering"}, (4, 2, 3)),
        ({"gift": "Battery Pack"}, (2, 4, 3)),
        ({"fault": "Cheap CPU"}, (2, 2, 1)),
        ({"gift": "Backup CPU", "fault": "Cheap CPU"}, (2, 2, 5)),
    ],
)
def test_backups_spare_the_level_but_not_the_boxes(build, levels):
    lost = {"lost": {"steering": 2, "engine": 2, "cpu": 2}}
    bot = duel("move", inches(0, 0), FAR, builds=[build], bots=[lost]).state.bots[0]
    assert (bot.rotation, bot.speed, bot.accuracy) == levels
    bot.lost["cpu"] = 7
    assert not bot.alive


@pytest.mark.parametrize(("range_in", "weapons"), [(4, {"0", "1", "0+1"}), (7, {"1"}), (7.2, set())])
def test_bad_optics_stops_at_the_longer_range(range_in, weapons):
    build = {"gift": "Long Range", "long_range": 1, "fault": "Bad Optics"}
    match = duel("battle", inches(0, 0), inches(range_in + 1, 0), builds=[build])
    if weapons:
        assert {key.split()[0] for key in offered(match)} == weapons
    else:
        assert notes(match)[0] == "A has no shot: past its Bad Optics."


@pytest.mark.parametrize(("total", "hurt"), [(-2, {"rear": 4, "engine": 1}), (-3, {"rear": 4, "engine": 6})])
def test_flammable_armour_doubles_a_hit_before_it_is_shared_out(total, hurt):
    match = duel("battle", inches(0, 0), inches(3, 0), builds=[{}, FLAMMABLE])
    pick(match, "0 1 rear")
    rolls(match, 0)
    assert (match.ask.seat, match.ask.title) == (1, "B rolls for Flammable Armour")
    rolls(match, total)
    assert damage(match) == {"B": hurt}


def test_mines_are_hits_but_rams_and_burning_are_not():
    builds = [armed(("left", "Laser"), ("left", "Laser")), FLAMMABLE]
    more = {"bots": [{}, {"fires": ["left"]}], "tokens": [("mine", 0, inches(3.9, 0))]}
    match = duel("move", inches(0, 0), inches(2, 0), builds=builds, **more)
    put(match, inches(1, 0))
    pick(match, "ram 2")
    rolls(match, -4)
    pick(match, "weapon0")
    put(match, inches(3, 0))
    rolls(match, 0)
    assert damage(match)["B"] == {"rear": 2, "front": 4, "weapon0": 7, "weapon1": 3, "left": 2}
    assert sum("doubled" in note for note in notes(match)) == 1


def test_a_bot_that_starts_in_contact_may_ram_backwards():
    match = duel("move", inches(0, 0), inches(-1, 0), builds=[{"gift": "Reverse"}])
    put(match, inches(0, 0))
    pick(match, "ram 2")
    assert damage(match) == {"A": {"rear": 1}, "B": {"front": 2}}


def test_a_shot_ruled_past_bad_optics_leaves_the_longer_weapon_its_shot():
    build = {"gift": "Long Range", "long_range": 1, "fault": "Bad Optics"}
    match = duel("battle", inches(0, 0), inches(5.1, 0), builds=[build], error_mm=0.5)
    pick(match, "0 1 rear")
    pick(match, "none")
    assert offered(match) == {"1 1 rear"}
