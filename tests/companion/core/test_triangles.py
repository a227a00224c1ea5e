import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from companion.core.plane.triangles import triangles
from companion.core.rulings import wedge


def area(corners):
    return sum(shapely.Polygon(corners[n : n + 3]).area for n in range(0, len(corners), 3))


@given(st.floats(0, 360), st.sampled_from([45, 90, 150, 180]), st.floats(0.4, 1.3))
def test_a_wedge_is_covered_once_even_as_a_full_circle(heading, half, scale):
    points = [(scale * x, scale * y) for x, y in wedge((300, 200), 60, heading - half, heading + half).points]
    assert area(triangles(points)) == pytest.approx(shapely.Polygon(points).area, rel=0.002)


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=14))
def test_any_scribble_gives_whole_triangles_inside_its_hull(points):
    corners = triangles(points)
    assert len(corners) % 3 == 0
    assert area(corners) <= shapely.MultiPoint(points).convex_hull.area + 1e-9


def test_a_notch_is_left_empty():
    assert area(triangles([(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)])) == 7
