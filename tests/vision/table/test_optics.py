import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.pictures import WIDE
from vision.sim.table import MODULE_3, overhead
from vision.table.optics import square_corners, square_pose, turn_deg


@given(st.sampled_from([MODULE_3, WIDE]), st.floats(0, 2303), st.floats(0, 1295), st.floats(0, 200))
def test_a_pixel_cast_to_any_height_projects_back_to_itself(lens, x, y, height_mm):
    view, pixel = overhead(lens), np.array([x, y])
    assert view.to_pixels(view.to_table(pixel, height_mm), height_mm) == pytest.approx(pixel, abs=0.01)


def test_the_lens_model_is_opencvs():
    rays = np.random.default_rng(0).uniform(-0.9, 0.9, (50, 2))
    theirs = cv2.projectPoints(
        np.c_[rays, np.ones(50)], np.zeros(3), np.zeros(3), WIDE.matrix, WIDE.distortion
    )[0]
    assert WIDE.to_pixels(rays) == pytest.approx(theirs.reshape(-1, 2))


@given(st.floats(-999, 999), st.floats(0, 359.9), st.floats(5, 90))
def test_a_square_gives_back_its_pose(x, heading, size):
    centre, found, side = square_pose(square_corners(np.array([x, 7.0]), heading, size))
    assert (*centre, turn_deg(found, heading), side) == pytest.approx((x, 7, 0, size), abs=1e-6)
