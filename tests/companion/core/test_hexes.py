import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.core.hexes.boards import Atlas, Board, Grid, Terrain
from companion.core.hexes.cells import Hex, in_sight, lines
from companion.core.plane.geometry import step
from companion.core.rulings import Refused

hexes = st.builds(Hex, st.integers(-30, 30), st.integers(-30, 30))
grids = st.builds(
    Grid,
    origin=st.tuples(st.floats(-500, 500), st.floats(-500, 500)),
    heading_deg=st.floats(0, 359),
    size_mm=st.floats(20, 100),
)


@given(grids, st.floats(-900, 900), st.floats(-900, 900))
def test_a_point_belongs_to_the_hex_with_the_nearest_centre(grid, x, y):
    cell = grid.hex_at((x, y))
    assert all(
        math.dist(grid.centre(cell), (x, y)) <= math.dist(grid.centre(other), (x, y)) + 1e-6
        for other in cell.neighbours
    )


@given(hexes, hexes)
def test_a_line_steps_from_neighbour_to_neighbour_and_is_the_same_both_ways(start, end):
    assert {line[::-1] for line in lines(start, end)} == set(lines(end, start))
    for line in lines(start, end):
        assert [a.distance(b) for a, b in pairwise((start, *line, end))] == ([1] * start.distance(end) or [0])


def test_a_line_along_an_edge_is_clear_if_either_side_is():
    start, end, sides = Hex(0, 0), Hex(1, 1), [Hex(1, 0), Hex(0, 1)]
    assert start.directions_to(end) == [0, 1]
    assert [in_sight(start, end, blocked.__contains__) for blocked in (sides[:1], sides[1:], sides)] == [
        True,
        True,
        False,
    ]


@given(grids, st.floats(0, 360))
def test_three_counters_a_little_off_centre_line_the_grid_up(grid, slip_deg):
    corners = [Hex.at(0, 0), Hex.at(23, 0), Hex.at(0, 13)]
    fitted, miss_mm = Grid.fitted(
        [(cell, step(grid.centre(cell), slip_deg * n, 2)) for n, cell in enumerate(corners)]
    )
    assert miss_mm < 4
    assert math.dist(fitted.centre(Hex.at(23, 13)), grid.centre(Hex.at(23, 13))) < 6


@given(grids, hexes, st.integers(0, 5))
def test_only_a_model_near_an_edge_or_between_facings_straddles(grid, cell, way):
    pose = grid.pose(cell, way)
    assert grid.straddled(pose.moved(0.35 * grid.size_mm).at, 0.1 * grid.size_mm) == [cell]
    assert grid.straddled(pose.moved(0.45 * grid.size_mm).at, 0.1 * grid.size_mm) == [cell, cell.step(way)]
    assert [grid.facings(pose.heading_deg + off, 5) for off in (-20, 27)] == [[way], [way, (way + 1) % 6]]


def test_a_map_is_written_far_row_first_and_a_typing_slip_is_named():
    atlas = Atlas((Terrain(".", "Open", "#000000"), Terrain("R", "Rock", "#ff0000")), (), lambda rows: None)
    board = Board(rows=atlas.checked([" . . . r", ". . . .", " . . . .", "R . . ."]))
    assert [cell.name for cell in board.hexes() if board.terrain(cell) == "R"] == ["A1", "D4"]
    assert board.terrain(Hex.at(4, 0)) == ""
    for last, cause in (("...", "rows 4: it has 3 hexes"), ("..x.", "rows 4: 'x' is not one of . R")):
        with pytest.raises(Refused, match=cause):
            atlas.checked(["...."] * 3 + [last])
