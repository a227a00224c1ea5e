import math
from itertools import combinations

import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

from companion.core.geometry import Pose, step
from companion.core.sight import Disc, sight_line, solid
from companion.games.bots import BOTS
from companion.games.bots.moving import lane_for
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
    lane = lane_for(state, state.bots[0])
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
    end = sight_line(eye, 45, Disc(at, 20), [Disc(bot, 20) for bot in bots], obstacles)
    assert end or not some_ray_is_clear
    if end:
        assert math.dist(end, at) < 20.001
        assert not blockers.buffer(-0.01).intersects(shapely.LineString([eye.at, end]))
