"""Combat Cars and Fleet Battles. A counter here is 2 by 1 inches."""

import re
from functools import partial

import pytest

from companion.core.asks import Seen
from companion.core.game import SetField
from companion.core.plane.geometry import INCH_MM, Pose, step
from companion.games.bots import BOTS, CARS, FLEET
from tests.duels import armed, box, damage, duel, inches, lasers, notes, offered, pick, put, rolls

FAR = inches(25, 15)
cars, fleet = (partial(duel, game=game, base_mm=1.6 * INCH_MM) for game in ("cars", "fleet"))


def at(*paces):
    return [{"pace_in": pace} for pace in paces]


def paces(match):
    return [bot.pace_in for bot in match.state.bots]


def stops(match):
    return pytest.approx([mm / INCH_MM for mm in match.ask.stops_mm])


def test_a_car_turns_half_as_far():
    assert [2 * angle for angle in CARS.house.standard.rotation_deg] == list(BOTS.house.standard.rotation_deg)
    assert (
        cars("rotate", inches(0, 0), FAR, bots=at(1)).ask.check(Seen(pose=inches(0, 0, 80))).pose.heading_deg
        == 45
    )


@pytest.mark.parametrize(
    ("bot", "allowed"),
    [
        ({}, [0, 1]),
        ({"pace_in": 2}, [1, 2, 3]),
        ({"pace_in": 4}, [3, 4]),
        ({"pace_in": 4, "lost": {"engine": 2}}, [1, 2]),
    ],
)
def test_speed_changes_by_one_within_a_maximum_that_applies_at_once(bot, allowed):
    assert stops(cars("move", inches(0, 0), FAR, bots=[bot])) == allowed


def test_a_car_moves_exactly_its_speed_and_keeps_it():
    match = cars("move", inches(0, 0), FAR, bots=at(2))
    assert match.ask.check(Seen(pose=inches(2.5, 0))).verdict == "illegal"
    assert match.ask.check(Seen(pose=inches(0, 0))).offer == "Hold speed 2"
    put(match, inches(3.08, 0))
    assert (match.state.bots[0].pose, paces(match)) == (pytest.approx(inches(3, 0)), [3, 0])


def test_poor_traction_cuts_a_cars_speed_to_an_exact_half():
    match = cars("move", inches(0, 0), FAR, bots=at(5), builds=[{"speed": "Good", "fault": "Poor Traction"}])
    rolls(match, -3)
    assert stops(match) == [1.5, 2.5]


def test_a_car_hard_against_a_wall_has_no_move_to_confirm():
    match = cars("move", inches(0, 0), FAR, bots=at(1), obstacles=[box(1, -2, 4, 2)])
    assert (match.ask.title, paces(match), damage(match)) == ("B moves", [0, 0], {})


def test_each_variant_has_only_its_own_rules():
    bots, car, cruiser = ({rule.title: rule.rule for rule in game.rules} for game in (BOTS, CARS, FLEET))
    assert bots.keys() - car.keys() == {"Rotating", "Moving"}
    assert car.keys() - cruiser.keys() == {"Ramming", "Bad Gyro"}
    assert not re.search(r"\bbots?\b", " ".join(car.values()))
    assert not re.search(r"\b(bot|car|ram)s?\b", " ".join(cruiser.values()))


def test_a_ram_keeps_both_speeds():
    match = cars("move", inches(0, 0), inches(3, 0), bots=at(3, 2))
    put(match, inches(1, 0))
    assert offered(match) == {"speed 2", "speed 3", "speed 4"}
    pick(match, "speed 4")
    assert (damage(match), paces(match)) == ({"A": {"front": 2}, "B": {"rear": 4}}, [4, 2])


def test_a_crash_stops_the_car_that_hits_the_obstacle():
    match = cars("move", inches(0, 0), FAR, bots=at(4), obstacles=[box(2.5, -2, 4, 2)])
    put(match, inches(1.5, 0))
    assert (damage(match), paces(match)) == ({"A": {"front": 2}}, [0, 0])
    match = cars("move", inches(0, 0), inches(3, 0), bots=at(4, 2), obstacles=[box(5, -2, 6, 2)])
    put(match, inches(1, 0))
    pick(match, "speed 3")
    assert (damage(match), paces(match)) == ({"A": {"front": 1}, "B": {"rear": 2, "front": 1}}, [3, 0])


@pytest.mark.parametrize(
    ("contact_in", "choices"), [(2.99, {"short 3", "speed 3"}), (3.01, {"speed 3", "touch 3"})]
)
def test_a_crash_or_ram_by_less_than_the_measuring_error_is_too_close_to_call(contact_in, choices):
    crash = fleet("move", inches(0, 0), FAR, bots=at(2), obstacles=[box(contact_in + 1, -2, 5, 2)])
    ram = cars("move", inches(0, 0), inches(contact_in + 2, 0), bots=at(2))
    for match in (crash, ram):
        put(match, inches(3, 0), error_mm=0.4)
        assert (match.ask.close, offered(match)) == (True, choices)


def test_next_slows_a_cruiser_down_rather_than_crash_it():
    match = fleet("move", inches(0, 0), FAR, bots=at(3), obstacles=[box(3.5, -2, 5, 2)])
    assert match.ask.check(Seen(pose=inches(0, 0))).offer == "Speed 2"
    put(match, inches(0, 0))
    assert (damage(match), paces(match)) == ({}, [2, 0])


def test_a_car_that_is_ruled_to_miss_goes_its_whole_speed():
    match = cars("move", inches(0, 0), Pose(71, 25.2, 0), bots=at(4), obstacles=[box(5, 0.8, 6, 2)])
    put(match, inches(4, 0), error_mm=1)
    pick(match, "past")
    assert (match.state.bots[0].pose, paces(match)) == (pytest.approx(inches(4, 0)), [4, 0])


def test_a_stopped_car_turns_as_superb_whatever_its_steering_and_shuffles_off_a_wall():
    wrecked = {"lost": {"steering": 7}}
    match = cars(
        "rotate", inches(0, 0), FAR, bots=[wrecked, wrecked | {"pace_in": 1}], obstacles=[box(1, -3, 2, 3)]
    )
    put(match, inches(0, 0, 30))
    put(match, FAR.turned(30))
    (x_mm, _, heading), other = (bot.pose for bot in match.state.bots)
    assert (heading, other.heading_deg) == (30, 7.5)
    assert -3 < x_mm < -1
    assert (
        cars("rotate", inches(0, 0), FAR, bots=[wrecked]).ask.check(Seen(pose=inches(0, 0, 90))).verdict
        == "legal"
    )


@pytest.mark.parametrize(
    ("bearing", "weapons"), [(0, {"0"}), (27, {"0", "1"}), (45, {"1"}), (140, {"1"}), (170, set())]
)
def test_a_cars_arcs_run_through_its_corners(bearing, weapons):
    target = Pose(*step((0, 0), bearing, 6 * INCH_MM), bearing)
    match = cars("battle", inches(0, 0), target, builds=[lasers("front", "left"), lasers("front", "front")])
    assert (
        set() if match.state.round > 1 else {key.split()[0] for key in offered(match)} - {"0+1"}
    ) == weapons


def test_range_and_sides_follow_the_rectangle():
    match = cars("battle", inches(0, 0), inches(6.5, 0, 55))
    assert {key.split()[2] for key in offered(match)} == {"left"}
    match = cars("battle", inches(0, 0), inches(7.5, 0, 90))
    pick(match, "0 1 left")
    assert notes(match)[-1] == "Laser A at 6.0 in: a Great shot."


@pytest.mark.parametrize(
    ("pace", "allowed"),
    [(1, [0, 1, 2]), (0, [-1, 0, 1]), (-1, [-2, -1, 0]), (-2, [-2, -1]), (0.5, [0, 0.5, 1.5])],
)
def test_reverse_starts_only_from_a_stop(pace, allowed):
    match = cars("move", inches(0, 0), FAR, bots=at(pace), builds=[{"gift": "Reverse"}])
    assert stops(match) == allowed
    put(match, inches(allowed[0], 0))
    assert paces(match)[0] == allowed[0]


def test_a_car_that_swings_its_corner_onto_a_mine_sets_it_off():
    match = cars("rotate", inches(0, 0), FAR, tokens=[("mine", 1, inches(0, 1.25))])
    assert match.ask.check(Seen(pose=inches(0, 0, 60))).detail == "Sets off a mine!"
    put(match, inches(0, 0, 60))
    assert damage(match) == {"A": {"left": 4, "cpu": 3}}


def test_cruisers_share_a_spot_and_the_one_that_came_last_loses_its_counter_until_it_is_clear():
    match = fleet("move", inches(0, 0), inches(3, 0), bots=at(3, 0))
    put(match, inches(1, 0))
    pick(match, "speed 4")
    assert (damage(match), match.state.bots[1].pose) == ({}, inches(3, 0))
    assert [piece.virtual for piece in match.view().pieces] == [True, False]
    assert notes(match)[-1] == "A shares a spot with B: lift its counter off."
    match.edit(SetField(tag=37, field="pace", value=4))
    put(match, inches(7, 0))
    assert [piece.virtual for piece in match.view().pieces] == [False, False]


@pytest.mark.parametrize(
    ("other", "shots"),
    [
        (inches(0, 0.6), {"1 1 right"}),
        (inches(1, 0, 90), {"0 1 left"}),
        (
            inches(0, 0, 90),
            {f"{w} 1 {side}" for w in ("0", "1", "0+1") for side in ("front", "left", "rear", "right")},
        ),
    ],
)
def test_on_one_spot_range_is_zero_and_the_bearing_gives_the_sides(other, shots):
    match = fleet("battle", inches(0, 0), other, builds=[lasers("front", "left")])
    assert offered(match) == shots
    pick(match, min(shots))
    assert "at 0.0 in: a Fair shot" in notes(match)[-1]


def test_cruisers_do_not_block_fire():
    poses = inches(0, 0), inches(2.5, 0, 90), inches(5, 0)
    assert ["0 2 rear" in offered(game("battle", *poses)) for game in (cars, fleet)] == [False, True]


def test_an_obstacle_destroys_a_cruiser_and_the_edge_only_stops_it():
    match = fleet("move", inches(0, 0), FAR, bots=at(4), obstacles=[box(2.5, -2, 4, 2)])
    assert match.ask.check(Seen(pose=inches(0, 0))).offer == "Hold speed 4: crash"
    put(match, inches(1.5, 0))
    assert [option.detail for option in match.ask.legal] == ["It is destroyed"]
    pick(match, "speed 3")
    assert match.result.text == "B wins"
    match = fleet("move", Pose(850, 0, 0), FAR, bots=at(4))
    put(match, Pose(900 - INCH_MM, 0, 0))
    assert (damage(match), paces(match), match.ask.title) == ({}, [0, 0], "B moves")


def test_a_fleet_with_no_weapons_left_draws():
    empty = armed(("front", "Glue gun"), ("rear", "Mine dropper"))
    match = fleet("battle", inches(0, 0), FAR, builds=[empty] * 2, bots=[{"used": {0: 5, 1: 10}}] * 2)
    assert match.result.text == "A draw: no weapons are left"


@pytest.mark.parametrize(("pace", "rolled"), [(0, False), (1, False), (2, True), (4, True)])
def test_poor_traction_is_rolled_only_when_half_speed_would_hold_the_car_back(pace, rolled):
    slippery = [{"gift": "Backup CPU", "fault": "Poor Traction"}]
    match = cars("move", inches(0, 0), FAR, builds=slippery, bots=at(pace))
    assert ("Poor Traction" in match.ask.title) == rolled
