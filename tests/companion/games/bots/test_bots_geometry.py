import math
from itertools import combinations

import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

from companion.core.plane.footprint import Footprint
from companion.core.plane.geometry import Pose, placed, rectangle, step, turn_deg
from companion.core.plane.sight import sight_line, solid
from companion.games.bots import BOTS
from companion.games.bots.gait import Gait
from companion.games.bots.turning import turned
from tests.duels import position

AREA = ((-100, -100), (230, -100), (230, 100), (-100, 100))
places = st.tuples(st.floats(20, 200), st.floats(-70, 70))
triangles = st.builds(
    lambda at, size, turn: tuple(step(at, turn + corner, size) for corner in (0, 100, 230)),
    places,
    st.floats(3, 40),
    st.floats(0, 360),
)


@given(st.lists(places, max_size=6), st.lists(triangles, max_size=2), st.floats(-40, 40), st.floats(0, 400))
def test_no_move_ends_in_an_overlap_or_passes_through_anything(spots, obstacles, heading, distance_mm):
    walls = solid(tuple(obstacles))
    poses = [Pose(-60, 0, heading % 360)]
    for spot in spots:
        if all(math.dist(spot, pose.at) >= 40 for pose in poses) and not walls.dwithin(
            shapely.Point(spot), 20
        ):
            poses.append(Pose(*spot, 0))
    state = BOTS.state_type(**position("move", *poses, obstacles=obstacles, base_mm=40, area=AREA)[1].state)
    lane = Gait(state, state.bots[0]).lane(1)
    for share in (0.25, 0.5, 0.75, 1):
        drive = lane.drive(distance_mm * share)
        ends = [drive.ends.get(bot.seat, bot.pose) for bot in state.bots]
        assert all(math.dist(a.at, b.at) > 40 - 1e-3 for a, b in combinations(ends, 2))
        for start, end in zip(poses, ends, strict=True):
            assert end.heading_deg == start.heading_deg
            assert not walls.dwithin(shapely.MultiPoint([start.at, end.at]).convex_hull, 20 - 1e-3)
            assert shapely.Polygon(AREA).buffer(-20 + 1e-3).covers(shapely.Point(end.at))
        assert (
            drive.distance_mm == distance_mm * share
            or any(not c.struck for c in drive.contacts)
            or math.isclose(drive.distance_mm, distance_mm * share, abs_tol=1e-5)
        )


@given(places, st.lists(places, max_size=2), st.lists(triangles, max_size=3), st.floats(-70, 70))
def test_sight_agrees_with_casting_many_rays(at, bots, obstacles, heading):
    eye, obstacles = Pose(-40, 0, heading), tuple(obstacles)
    base = shapely.Point(at).buffer(20, quad_segs=64)
    blockers = shapely.union_all(
        [solid(obstacles), *(shapely.Point(bot).buffer(20, quad_segs=64) for bot in bots)]
    )
    assume(not blockers.intersects(base))
    rim = [step(at, angle, 19.9) for angle in range(0, 360, 3)]
    in_arc = [p for p in rim if abs(math.degrees(math.atan2(p[1], p[0] + 40)) - heading) < 44.9]
    some_ray_is_clear = any(not blockers.dwithin(shapely.LineString([eye.at, p]), 0.01) for p in in_arc)
    end = sight_line(eye, 45, Footprint(at, 20), [Footprint(bot, 20) for bot in bots], obstacles)
    assert end or not some_ray_is_clear
    if end:
        assert math.dist(end, at) < 20.001
        assert not blockers.buffer(-0.01).intersects(shapely.LineString([eye.at, end]))


def shape_of(bot):
    return bot.footprint.core_shape.buffer(bot.radius_mm - 0.02)


def parked_cars(spots, obstacles, heading, gyros):
    builds = [{"gift": "Reverse", "fault": "Bad Gyro"} if gyros else {}] * 8
    poses = [Pose(-60, 0, heading % 360), *(Pose(*at, turn) for at, turn in spots)]
    log = position("move", *poses, game="cars", obstacles=obstacles, base_mm=40, area=AREA, builds=builds)
    state = BOTS.state_type(**log[1].state)
    free = shapely.Polygon(AREA).difference(solid(tuple(obstacles)))
    for bot in state.bots:
        bot.placed = free.covers(ground := shape_of(bot).buffer(0.1))
        free = free.difference(ground) if bot.placed else free
    assume(state.bots[0].placed)
    return state


def assert_apart(state, bots):
    free = shapely.Polygon(AREA).difference(solid(state.table.obstacles))
    assert all(free.covers(shape_of(bot)) for bot in bots)
    assert not any(shape_of(a).intersects(shape_of(b)) for a, b in combinations(bots, 2))


car_spots = st.lists(
    st.tuples(places, st.floats(0, 360) | st.sampled_from([0, 90, 180])), min_size=1, max_size=7
)


@pytest.mark.slow
@given(
    car_spots,
    st.lists(triangles, max_size=2),
    st.floats(-40, 40) | st.just(0),
    st.floats(0, 400),
    st.booleans(),
)
def test_no_car_is_shoved_or_skids_into_or_through_anything(spots, obstacles, heading, distance_mm, gyros):
    state = parked_cars(spots, obstacles, heading, gyros)
    drive = Gait(state, state.bots[0]).lane(1).drive(distance_mm)
    ends = [bot.at(drive.ends.get(bot.seat, bot.pose)) for bot in state.others()]
    assert_apart(state, ends)
    for start, end in zip(state.others(), ends, strict=True):
        assert not shape_of(start).union(shape_of(end)).convex_hull.intersects(solid(state.table.obstacles))
    assert drive.crashed or math.isclose(drive.distance_mm, distance_mm, abs_tol=1e-5)


@given(car_spots, st.lists(triangles, max_size=2), st.floats(-40, 40), st.floats(-90, 90))
def test_a_car_that_turns_against_something_shuffles_clear_and_never_turns_further(
    spots, obstacles, heading, turn
):
    state = parked_cars(spots, obstacles, heading, False)
    car, lane = state.bots[0], Gait(state, state.bots[0]).lane(1)
    car.pose = car.pose.moved(lane.contact_mm)
    end = turned(state, car, turn)
    assert_apart(state, [car.at(end), *state.others(car)])
    assert abs(turn_deg(car.pose.heading_deg, end.heading_deg)) <= abs(turn) + 1e-6
    assert math.dist(end.at, car.pose.at) < 16


@given(st.tuples(places, st.floats(0, 360)), st.lists(triangles, max_size=3), st.floats(-70, 70))
def test_sight_of_a_rectangle_agrees_with_casting_many_rays(spot, obstacles, heading):
    target = Footprint(spot[0], 3, tuple(placed(rectangle(22, 9.5), Pose(*spot[0], spot[1]))))
    eye, blockers, base = Pose(-40, 0, heading), solid(tuple(obstacles)), target.core_shape.buffer(2.95)
    assume(not blockers.intersects(base))
    rim = base.exterior.segmentize(1).coords
    in_arc = [p for p in rim if abs(math.degrees(math.atan2(p[1], p[0] + 40)) - heading) < 26]
    end = sight_line(eye, 26.1, target, [], tuple(obstacles))
    assert end or all(blockers.dwithin(shapely.LineString([eye.at, p]), 0.01) for p in in_arc)
    if end:
        assert abs(math.degrees(math.atan2(end[1], end[0] + 40)) - heading) < 26.11
        assert not blockers.buffer(-0.01).intersects(shapely.LineString([eye.at, end]))
