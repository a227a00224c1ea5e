"""A slip that was forgiven as a piece was put down is not counted against its next move."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.asks import Answer, Seen
from companion.core.plane.geometry import INCH_MM, Pose
from tests.duels import duel

GHOST, STOOD, FAR = Pose(380, 160, 40), Pose(382, 161, 43), Pose(-300, -300, 0)
FAST = [{"speed": "Superb"}]
stands = st.builds(
    lambda mm, way, deg: Pose(*Pose(*GHOST.at, way).moved(mm).at, GHOST.heading_deg + deg),
    st.floats(0, 2.9),
    st.floats(0, 360),
    st.floats(-4.9, 4.9),
)


@pytest.mark.parametrize("stood", [STOOD, None], ids=["seen standing", "not seen standing"])
def test_a_bot_that_slides_along_its_own_arrow_is_on_its_line(stood):
    match = duel("move", GHOST, FAR, builds=FAST)
    seen = Seen(pose=Pose(484.4, 256.5, 43), stood=stood)
    assert match.ask.check(seen).verdict == "legal"
    match.answer(Answer(seen=seen))
    assert GHOST.offset_of(match.state.bots[0].pose.at) == pytest.approx((141, 0), abs=1.5)
    assert match.state.bots[0].pose.heading_deg == GHOST.heading_deg


@pytest.mark.parametrize("game", ["bots", "cars", "fleet"])
@settings(max_examples=25, deadline=None)
@given(stood=stands)
def test_a_full_move_is_legal_along_either_line_and_gains_nothing(game, stood):
    ask = duel("move", GHOST, FAR, game=game, bots=[{"pace_in": 4}]).ask
    for start in (stood, GHOST):
        check = ask.check(Seen(pose=start.moved(4 * INCH_MM), stood=stood))
        assert check.verdict == "legal"
        assert math.dist(check.pose.at, GHOST.at) <= 4 * INCH_MM + 1e-6
        assert GHOST.offset_of(check.pose.at)[1] == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("pose", [STOOD.moved(4.3 * INCH_MM), STOOD.turned(6).moved(4 * INCH_MM)])
def test_a_fresh_fault_is_still_a_fault(pose):
    assert duel("move", GHOST, FAR).ask.check(Seen(pose=pose, stood=STOOD)).verdict == "illegal"


def test_a_turn_is_counted_from_where_the_bot_stood_and_never_past_its_limit():
    ask = duel("rotate", GHOST, FAR).ask
    turned = Pose(384, 162, STOOD.heading_deg + 93)
    assert ask.check(Seen(pose=turned)).verdict == "illegal"
    check = ask.check(Seen(pose=turned, stood=STOOD))
    assert (check.verdict, check.pose) == ("legal", GHOST.turned(90))


def test_an_untouched_bot_has_not_turned_so_makes_no_steering_roll():
    match = duel("rotate", GHOST, FAR, builds=[{"gift": "Reverse", "fault": "Dodgy Steering"}])
    match.answer(Answer(seen=Seen(pose=STOOD, stood=STOOD)))
    assert (match.ask.title, match.state.bots[0].pose) == ("B rotates", GHOST)
