from itertools import combinations
from random import Random

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.asks import Answer, Choose, Laid, Lay, Seen
from companion.core.game import PutPiece, SetField
from companion.core.match import Match, opening
from companion.core.plane.sweep import barriers
from companion.core.rulings import Refused
from companion.demo.simulate import play_out, random_setup
from companion.games.rubber import RUBBER
from companion.games.rubber.data import BUILDS, HOUSE, Build
from companion.games.rubber.paying import Plan, pay
from companion.games.rubber.state import Debris, Task
from tests.duels import notes
from tests.races import UNIT_MM, block, car, play, position, race, units

EXAMPLE = [0] * 5 + [1] + [0] * 5 + [2] + [0] * 3
DROP = Answer(points=((0, 0),))


def keys(match):
    return [option.key for option in match.ask.legal]


def lost(each):
    return {track: count for track, count in each.lost.items() if count}


@pytest.mark.parametrize(
    ("click_deg", "yellow", "skid", "end", "travel", "facing"),
    [
        (22.5, 4, (10.543, 2.296), (14.239, 3.827), 22.5, 67.5),
        (15, 4, (10.796, 1.553), (14.659, 2.588), 15, 45),
        (22.5, 5, None, (12.074, 5.992), 67.5, 67.5),
        (15, 5, None, (13.624, 4.381), 45, 45),
    ],
)
def test_the_designers_example_is_judged(click_deg, yellow, skid, end, travel, facing):
    ruling = RUBBER.judge(
        "drive", {"legs": [5, 6, 4], "clicks": [1, 2], "yellow": yellow, "click_deg": click_deg}
    )
    assert (ruling["cost"], ruling["travel_deg"], ruling["facing_deg"]) == (5, travel, facing)
    assert ruling["end"] == pytest.approx(end, abs=0.001)
    assert ruling["skid_starts"] == (skid and pytest.approx(skid, abs=0.001))


def test_the_designers_example_is_played():
    match = race(["drive", "tires"], car(2, 2, speed=15), top="13 + Greens")
    a = play(match, EXAMPLE, (4, 1))
    assert a.pose == pytest.approx(units(16.239, 5.827, 67.5), abs=0.02)
    assert (a.travel_deg, match.ask.title) == (22.5, "A rolls for tires")
    assert match.view().markers[0].pose.at == pytest.approx(
        units(16.239 + 13.858, 5.827 + 5.740).at, abs=0.05
    )


@pytest.mark.parametrize(("clicks", "cost"), [([0], 1), ([1], 2), ([-2], 3), ([3], 5), ([4], 8), ([1, 1], 4)])
def test_the_click_table(clicks, cost):
    assert Plan([(0, 1), *((each, 1) for each in clicks)]).cost(HOUSE) == cost


@pytest.mark.parametrize(
    ("plan", "pips", "driven", "slide", "skids"),
    [
        (Plan([(0, 5)]), 0, [], 5, True),
        (Plan([(0, 2), (3, 2), (1, 2)]), 4, [(0, 2)], 4, True),
        (Plan([(0, 2), (1, 2)], braking=3), 5, [(0, 2), (1, 2)], 0, False),
        (Plan([(0, 2), (1, 2)], braking=3), 2, [(0, 2)], 3, True),
        (Plan([(0, 2), (1, 9)], over_top=1), 8, [], 11, True),
        (Plan([(0, 2), (1, 8)], braking=1, over_top=1), 3, [(0, 2), (1, 8)], 0, False),
        (Plan([], braking=3), 3, [(0, 0)], 0, False),
    ],
    ids=[
        "no pips",
        "no part payment",
        "braking",
        "unpaid braking",
        "over top",
        "braked under top",
        "full stop",
    ],
)
def test_paying(plan, pips, driven, slide, skids):
    outcome = pay(HOUSE, plan, pips)
    assert (list(outcome.driven), outcome.slide, outcome.skids) == (driven, slide, skids)


def test_builds():
    def faults(build):
        return [panel.fault for panel in RUBBER.builder.panels(build.model_dump()) if panel.fault]

    assert not any(map(faults, BUILDS.values()))
    assert faults(Build(yellow=2, green_d8=2, armour=1)) == ["Dice: 1 over"]
    assert faults(Build(yellow=3, green=2, racing=1)) == ["Dice: 1 over"]


def test_five_clicks_are_refused_and_nothing_is_committed():
    match = race(["drive"], car(2, 2, speed=4))
    with pytest.raises(Refused, match="Hinge 2 has 5 clicks"):
        play(match, [0, 0, 5, 0])
    assert len(match.log) == 2


def test_the_chance_shown_counts_lost_tires_and_crashes_show_only_if_asked_for():
    for warn, said in (("No", False), ("Yes", True)):
        match = race(["drive"], car(40, 2, speed=5, lost={"tires": 1}), warn=warn)
        check = match.ask.check(Laid((0, 0, 1, 0, 0), 0))
        assert (check.headline, "crash" in check.detail) == ("Cost 2, 89%", said)


def test_a_green_or_a_white_is_added_in_full_and_coasting_loses_one():
    match = race(["speed", "drive"], car(2, 2, speed=8), whites=(1, 6))
    play(match, "roll", (2, 5))
    assert keys(match) == ["green 2", "white 1", "green 5", "white 6"]
    assert (play(match, "white 1").speed, match.state.turn.whites) == (9, [6])
    assert play(race(["speed"], car(2, 2, speed=8)), "coast").speed == 7


def test_a_rocket_is_one_d8_once():
    match = race(["speed"], car(2, 2, green_rockets=1))
    a = play(match, "rocket", (1, 1, 8), "green 8")
    assert (a.speed, a.left("green_rockets")) == (8, 0)


@pytest.mark.parametrize(
    ("lead", "length"), [(car(6.5, 2, speed=3), 13), (car(8, 2, speed=3), 12), (car(6, 2, 45, 3), 12)]
)
def test_drafting_adds_one_for_the_turn_outside_the_top_speed_test(lead, length):
    match = race(["speed", "drive"], car(2, 2, speed=13), lead)
    play(match, "coast")
    assert match.ask.units == length
    a = play(match, [2], (6, 6))
    assert (a.speed, notes(match)[1].endswith("holds its line.")) == (12, True)


def test_a_white_stands_in_for_a_yellow_once():
    match = race(["drive", "tires"], car(2, 2, speed=4, red=1), whites=(5, 2))
    play(match, [0, 3, 0, 0], (1, 2))
    assert keys(match) == ["white 5", "keep"]
    assert play(match, "white 5").travel_deg == 67.5


def test_a_white_with_no_other_use_saves_a_bend_unasked():
    match = race(["drive"], car(2, 2, speed=4), whites=(5, 2))
    assert play(match, [0, 3, 0, 0], (1, 2)).travel_deg == 67.5
    assert notes(match)[0] == "A uses its White 5."


@pytest.mark.parametrize(("lost", "asked"), [({}, "B rolls Whites"), ({"tires": 1}, "A rolls Yellows")])
def test_going_straight_needs_no_roll_until_a_tire_is_lost(lost, asked):
    match = race(["drive"], car(2, 2, speed=4, lost=lost))
    play(match, [])
    assert match.ask.title == asked


@pytest.mark.parametrize(
    ("choice", "yellow", "travel", "facing"),
    [("nose", 3, 45, 45), ("straighten", 3, 0, 0), ("nose", 2, 0, 45), ("slide", 0, 0, 45)],
)
def test_a_skid_carries_into_the_next_turn(choice, yellow, travel, facing):
    match = race(["speed", "drive", "tires"], car(5, 5, 45, speed=5, travel=0))
    a = play(match, choice, [], *[(yellow, 1)] * bool(yellow))
    assert (a.speed, a.travel_deg, a.pose.heading_deg) == (4, travel, facing)
    assert (match.ask.title == "A rolls for tires") == (travel != facing)


def test_a_head_on_crash():
    match = race(["drive"], car(10, 5, speed=6), car(16, 5.3, 180, speed=5))
    play(match, [])
    assert match.ask.dice.count == 11
    a = play(match, 1, 2)
    b = match.state.cars[1]
    assert a.pose.x_mm == pytest.approx(14 * UNIT_MM, abs=8)
    assert (a.speed, b.speed) == (4, 4)
    assert (a.pose.heading_deg, b.pose.heading_deg) == (45, 202.5)


def test_dead_centre_the_other_player_picks_the_spin_and_a_ram_adds_its_red():
    match = race(["drive"], car(10, 5, speed=6, red=1, range=7), car(16, 5, speed=2))
    play(match, [], (3,))
    assert match.ask.dice.count == 4 + 3
    play(match, 1)
    assert (match.ask.seat, keys(match)) == (0, ["clockwise", "anticlockwise"])


@pytest.mark.parametrize(
    ("heading", "dice", "hits", "speed", "travel"), [(90, 8, 3, 3, 270), (30, 4, 0, 7, 0)]
)
def test_a_wall_takes_the_speed_into_it(heading, dice, hits, speed, travel):
    match = race(["drive"], car(15, 8, heading, speed=8), walls=[block(12, 10, 30, 11)])
    play(match, [])
    assert match.ask.dice.count == dice
    a = play(match, hits)
    assert (a.speed, (a.travel_deg + 1) % 360 - 1) == (speed, pytest.approx(travel, abs=0.01))


def test_armour_goes_first_whites_last_and_three_hits_make_one_fire_roll():
    match = race([Task(kind="damage", seat=0, count=4)], car(5, 5, armour=1))
    assert keys(match) == ["green", "yellow"]
    a = play(match, "green", "green", DROP)
    assert (lost(a), match.ask.title, match.ask.dice.count) == (
        {"armour": 2, "green": 2},
        "A rolls for fire",
        2,
    )
    assert [a.shape.distance(shapely.Point(piece.at)) < 4 for piece in match.state.debris] == [True] * 4
    a = play(match, 1, DROP)
    assert (a.lost["fire"], a.lost["yellow"], match.ask.title) == (1, 1, "B rolls Whites")


def test_losing_both_whites_is_a_wipe_out_that_stays_as_an_obstacle():
    cars = car(10, 5, speed=4, green=0), car(4, 5, speed=8), car(30, 20)
    match = race([Task(kind="damage", seat=0, count=4)], *cars)
    assert not play(match, DROP).running
    play(match, (1, 1), "coast", [])
    assert (match.ask.title, match.ask.dice.count) == ("B hits a wreck", 7)


@pytest.mark.parametrize(("whites", "out"), [((6,), True), ((2, 4), True), ((2, 3), False)])
def test_whites_put_out_a_fire(whites, out):
    match = race(["burn"], car(5, 5, lost={"fire": 2}), whites=whites)
    assert match.ask.title == ("B rolls Whites" if out else "A rolls for fire")
    assert match.state.cars[0].lost["fire"] == (0 if out else 2)


def test_a_third_fire_explodes_and_scatters_burning_parts():
    match = race(["burn"], car(15, 10, lost={"fire": 2}))
    a = play(match, 1, 1, Answer(points=(units(15, 30).at, units(16, 12).at)))
    assert not a.running
    burning = [piece.at for piece in match.state.debris if piece.burning]
    assert burning == [pytest.approx(units(15, 16).at, abs=1), pytest.approx(units(16, 12).at)]
    assert match.result.text == "B wins"


def test_debris_is_rolled_for_and_cleared():
    debris = [Debris(at=units(6, 2.2).at), Debris(at=units(7, 2).at, burning=True), Debris(at=units(7, 3).at)]
    match = race(["drive"], car(2, 2, speed=8), debris=debris)
    play(match, [])
    assert (match.ask.dice.count, len(match.state.debris)) == (2, 1)
    play(match, 0)
    assert (match.ask.title, match.ask.dice.count) == ("A rolls for fire", 1)


def test_tires_go_before_wheels_and_no_wheels_is_a_wipe_out():
    match = race(["drive", "tires"], car(5, 5, speed=2, lost={"tires": 1}))
    assert lost(play(match, [], (1, 1), 1)) == {"tires": 2}
    match = race(["drive", "tires"], car(5, 5, speed=2, lost={"tires": 4, "wheels": 3}))
    assert not play(match, [], 1).running


@pytest.mark.parametrize(("speed", "stops"), [(5, True), (6, False)])
def test_a_pit_stop(speed, stops):
    match = race(
        ["drive", "burn"], car(10, 2, speed=speed, lost={"tires": 1, "fire": 1, "green": 1}), pit=(13, 2.5)
    )
    a = play(match, [], (6, 6), *["stop"] * stops)
    assert (a.speed, a.pose.x_mm / UNIT_MM) == ((0, pytest.approx(13)) if stops else (6, 16))
    assert lost(a) == ({"green": 1} if stops else {"tires": 1, "fire": 1, "green": 1})


def test_a_shot_loses_a_die_for_each_unit_off_its_best_range_and_a_jink_cancels_hits():
    match = race(["shoot", "drive", "shoot"], car(5, 5, speed=1, red=2, range=-4), car(11, 5, speed=4))
    play(match, "1 0", (5, 2))
    assert match.ask.dice.count == 3
    play(match, 2, "-2")
    b = match.state.cars[1]
    assert (lost(b), b.pose.heading_deg, match.state.skidding(b)) == ({}, 315, True)
    play(match, [])
    assert match.ask.title == "B rolls Whites"


def test_a_wall_blocks_a_shot():
    match = race(["shoot"], car(15, 5, red=2, range=-4), car(19, 5), walls=[block(17, 2, 17.2, 8)])
    assert match.ask.title == "B rolls Whites"


def test_the_line_counts_only_forward_and_after_the_checkpoints():
    assert play(race(["drive"], car(6, 5, speed=4, passed=1)), []).passed == 1
    assert play(race(["drive"], car(10, 5, 180, speed=4, passed=2)), []).passed == 2
    assert play(race(["drive"], car(34, 5, speed=4, passed=1)), []).passed == 2


def test_the_round_is_finished_and_the_furthest_past_the_line_wins():
    match = race(["drive"], car(7, 5, speed=3, passed=2), car(5, 9, speed=9, passed=2))
    play(match, [])
    assert match.result is None
    play(match, (1, 1), "coast", [])
    assert match.result.text == "B wins"


def test_the_leader_goes_first():
    match = race([], car(12, 5), car(20, 9))
    play(match, (1, 1), "coast")
    assert (match.state.round, match.ask.title) == (2, "B rolls Whites")


def test_losing_a_green_lowers_top_speed_at_once():
    match = race(["drive"], car(2, 2, speed=12))
    match.edit(SetField(tag=92, field="green", value=1))
    assert "Over top speed" in match.ask.check(Laid((0,) * 12, 0)).detail


@pytest.mark.slow
def test_computer_drivers_finish_a_lap():
    races = [play_out(RUBBER, Random(seed)).state for seed in range(8)]
    assert sum(any(each.passed > len(state.table.gates) for each in state.cars) for state in races) >= 6


@pytest.mark.slow
@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_no_car_ends_inside_anything_or_passes_through_it_at_any_speed(seed):
    luck = Random(seed)
    match = Match(RUBBER, opening(RUBBER, random_setup(RUBBER, luck, 5)))
    walls = barriers(match.state.table.area, match.state.table.obstacles)
    for _ in range(120):
        ask, before, logged = match.ask, {each.tag: each.shape for each in match.state.cars}, len(match.log)
        if ask is None:
            break
        if isinstance(ask, Lay):
            bends = [luck.choice((0, 0, 0, 0, -1, 2, -4)) * ask.steerable for _ in range(ask.units)]
            match.answer(Answer(bends=bends, braking=luck.randint(0, min(ask.most_braking, 2))))
        elif ask.key == "greens" and luck.random() < 0.3 and match.state.cars[ask.seat].speed < 30:
            match.edit(SetField(tag=ask.seat, field="speed", value=luck.randint(30, 40)))
        else:
            match.answer(
                Answer(option=luck.choice(ask.legal).key)
                if isinstance(ask, Choose)
                else match.suggestion(luck)
            )
        if match.state.round:
            shapes = [each.shape for each in match.state.cars]
            assert not any(a.intersects(b) for a, b in combinations([walls, *shapes], 2))
        for journey in (
            e.ruling.journey for e in match.log[logged:] if e.kind == "note" and e.ruling.journey
        ):
            path = shapely.LineString([pose.at for pose in (journey.poses[0], *journey.poses)])
            assert not any(
                path.intersects(o) for o in (walls, *(s for tag, s in before.items() if tag != journey.tag))
            )


def test_a_nudge_across_the_line_counts_and_the_count_can_be_corrected():
    match = race(["whites"], car(7.9, 5, passed=0))
    match.edit(PutPiece(tag=92, seen=Seen(pose=units(8.4, 5))))
    assert match.state.cars[0].passed == 1
    match.edit(SetField(tag=92, field="passed", value=0))
    assert match.state.cars[0].passed == 0


def test_a_longer_but_bent_finish_does_not_win():
    match = race(["drive"], car(7.5, 5, speed=6, passed=2), car(7.5, 15, speed=6, passed=2))
    play(match, [0, 3], (6, 6), (1, 1), "coast", [])
    assert match.result.text == "B wins"


@pytest.mark.parametrize(
    ("target", "walls"),
    [(car(9, 5), []), (car(9, 5, speed=3), [block(7, 3, 12, 4.55), block(7, 5.45, 12, 7)])],
)
def test_a_jink_needs_speed_and_room(target, walls):
    match = race(["shoot"], car(5, 5, red=2, range=-4), target, walls=walls)
    play(match, "1 0", (5, 2), 2)
    assert match.ask.title == "B loses one of"


def test_a_fire_can_be_put_out_before_a_roll_that_could_explode_it():
    match = race([Task(kind="catch", seat=0, count=1)], car(5, 5, lost={"fire": 2}), whites=(6, 3))
    assert (play(match, "out", 1).lost["fire"], match.state.turn.whites) == (1, [3])


def test_a_pit_stop_does_not_undo_a_crash_on_the_way_in():
    match = race(["drive"], car(10, 2, speed=5, lost={"tires": 1}), car(15, 2.2), pit=(14, 2))
    play(match, [], (6, 6))
    assert match.ask.title == "A rolls against B"


def test_parts_are_never_dropped_in_a_wall():
    match = race([Task(kind="scatter", seat=0, count=1)], car(1.05, 5))
    assert match.ask.suggested[0] >= 0


def test_a_car_with_two_guns_fires_one_a_turn():
    guns = {"red": 1, "range": -4, "second_red": 1, "second_range": 3}
    match = race(["shoot", "drive", "shoot"], car(12, 5, **guns), car(16, 5), car(8, 5))
    assert keys(match) == ["1 0", "2 0 second", "hold"]
    play(match, "2 0 second", (5,))
    assert match.ask.dice.count == 4
    play(match, 0)
    assert match.ask.title == "B rolls Whites"


def test_a_design_or_a_saved_race_may_say_nothing_of_a_second_gun():
    def without(figures):
        return {key: value for key, value in figures.items() if not key.startswith("second")}

    assert RUBBER.builder.checked(without(RUBBER.builder.blank)) == RUBBER.builder.blank
    log = position(["shoot"], car(5, 5, red=2, range=-4), car(9, 5))
    for saved in log[1].state["cars"]:
        saved |= {key: without(saved[key]) for key in ("build", "boxes", "lost")}
    match = Match(RUBBER, log)
    assert (keys(match), match.view().pieces[0].life.boxes) == (["1 0", "hold"], 8)
