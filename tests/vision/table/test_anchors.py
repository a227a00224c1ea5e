"""Knocks with few anchors in view, and stray copies of tags."""

import numpy as np
import pytest

from tests.sightings import KIT, SPOTS, Layout, misses_and_bounds, share_held
from vision.sim.table import MODULE_3, overhead
from vision.table.measure import Gauge
from vision.table.rig import Rig

RIG = Layout().fit(Rig(lens=MODULE_3)).rig
KNOCKS = {
    "tap": (0.06, 0.06, 0.3),
    "small": (0.2, 0.2, 1.5),
    "hard": (0.8, 0.8, 6),
    "swing": (0.4, 0, 0),
    "slide": (0, 0, 6),
}
"""Standard deviations of the swing and the roll in degrees, and of the slide in millimetres."""


def knocked(random, swing_deg, roll_deg, slide_mm):
    return overhead(
        at_mm=tuple(random.normal((535, 285, 1020), (slide_mm, slide_mm, slide_mm / 2))),
        tilt_deg=tuple(random.normal((0.3, -0.8, 0.6), (swing_deg, swing_deg, roll_deg))),
    )


def hiding_all_but(count, random):
    return random.permutation(4)[count:].tolist()


@pytest.mark.slow
@pytest.mark.parametrize(("count", "within_mm"), [(1, 3), (2, 1)])
@pytest.mark.parametrize("knock", KNOCKS)
def test_a_knock_is_noticed_from_few_anchors_and_mostly_put_right(knock, count, within_mm):
    found = []
    for seed in range(20):
        layout = Layout(seed)
        layout.view = knocked(layout.random, *KNOCKS[knock])
        reading = layout.read(Gauge(KIT, RIG), hiding_all_but(count, layout.random))
        found.append(misses_and_bounds(reading))
        if layout.errors(RIG, hidden=range(4))[:, 0].min() > 2:
            assert "The camera has moved" in reading.warnings[0]
    found = np.concatenate(found)
    assert np.quantile(found[:, 0], 0.95) < within_mm
    assert share_held(found) >= 0.95


@pytest.mark.slow
@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_a_shaking_camera_raises_no_warning_and_does_not_drift(count):
    layout, gauge = Layout(), Gauge(KIT, RIG)
    view, found = gauge.stored, []
    for _ in range(60):
        layout.view = knocked(layout.random, 0.013, 0.003, 0)
        seen = layout.sightings(hidden=range(count, 4))
        reading = gauge.read(seen, gauge.locate(seen, view))
        view = reading.view
        found.append(misses_and_bounds(reading))
        assert reading.warnings == []
    found = np.concatenate(found)
    assert found[:, 0].max() < 0.7
    assert share_held(found) >= 0.95


def test_a_knock_is_warned_of_until_enough_anchors_are_back():
    layout, gauge = Layout(), Gauge(KIT, RIG)
    layout.view = knocked(layout.random, *KNOCKS["hard"])
    view, warned, bounds = gauge.stored, [], []
    for hidden in ([1, 2, 3], [1, 2, 3], [0, 1, 2, 3], [1, 3], [], [1, 2, 3]):
        seen = layout.sightings(hidden=hidden)
        reading = gauge.read(seen, gauge.locate(seen, view))
        view = reading.view
        warned.append(reading.knocked)
        bounds.append(misses_and_bounds(reading)[:, 1].max())
    assert warned == [True, True, True, True, False, False]
    assert bounds[2] >= bounds[1] > bounds[3] > bounds[4]


@pytest.mark.parametrize("hidden", [[], [3], [0, 3], [0, 1, 3]])
def test_a_nudged_anchor_is_not_taken_for_a_knock(hidden):
    layout = Layout()
    layout.view = knocked(layout.random, 0.013, 0.003, 0)
    layout.put(2, (1095, 583), turn_deg=(0, 0, 6))
    reading = layout.read(Gauge(KIT, RIG), hidden)
    assert (reading.shifted_anchors, reading.knocked) == ((2,), False)
    assert misses_and_bounds(reading)[:, 0].max() < 0.6


def test_a_swing_about_two_anchors_is_not_blamed_on_the_third():
    layout = Layout()
    hinge = np.radians(1.0)
    y_mm, z_mm = 285 * np.cos(hinge) + 1020 * np.sin(hinge), 1020 * np.cos(hinge) - 285 * np.sin(hinge)
    layout.view = overhead(at_mm=(535, y_mm, z_mm), tilt_deg=(1.3, -0.8, 0.6))
    reading = layout.read(Gauge(KIT, RIG), hidden=[3])
    assert reading.shifted_anchors == ()
    assert misses_and_bounds(reading)[:, 0].max() < 0.3


@pytest.mark.parametrize("camera", ["still", "knocked", "carried", "unknown"])
@pytest.mark.parametrize("scale", [0.3, 1, 2])
def test_a_stray_copy_drops_no_anchor(camera, scale):
    for seed in range(6):
        layout = Layout(seed)
        if camera != "still":
            layout.view = knocked(layout.random, *(KNOCKS["hard"] if camera == "knocked" else (3, 90, 40)))
        layout.put(seed % 4, layout.random.uniform((80, 0), (1020, 580)), "stray", scale=scale)
        reading = layout.read(Gauge(KIT, Rig(lens=MODULE_3) if camera == "unknown" else RIG))
        assert reading.anchors == (0, 1, 2, 3)
        assert [f"Tag {seed % 4} is on the table twice" in warning for warning in reading.warnings] == [True]
        assert reading.strays[0].pose[:2] == pytest.approx(layout.tags["stray"][1][:2], abs=0.5)
        assert misses_and_bounds(reading)[:, 0].max() < 0.3


@pytest.mark.parametrize("hidden", [[0], [0, 1], [0, 1, 2], [0, 1, 2, 3]])
@pytest.mark.parametrize("scale", [0.4, 1])
@pytest.mark.parametrize("knock", [(0, 0, 0), KNOCKS["small"]])
def test_a_stray_copy_does_not_stand_in_for_a_hidden_anchor(hidden, scale, knock):
    layout = Layout()
    layout.view = knocked(layout.random, *knock)
    layout.put(0, (250, 190), "stray", scale=scale, turn_deg=(0, 0, 30))
    reading = layout.read(Gauge(KIT, RIG), hidden)
    assert 0 not in reading.anchors
    assert 0 in reading.shifted_anchors + reading.wrong_size
    if reading.anchors:
        assert share_held(misses_and_bounds(reading)) >= 0.9


@pytest.mark.parametrize("scale", [0.6, 0.9, 1.1, 3])
def test_a_piece_is_told_from_a_copy_of_another_size(scale):
    layout = Layout()
    layout.put(20, (400, 150), "stray", scale=scale)
    reading = layout.read(Gauge(KIT, RIG))
    assert reading.pieces[0].pose[:2] == pytest.approx(SPOTS[20], abs=0.2)
    assert [stray["id"] for stray in reading.to_json()["strays"]] == [20]
    assert len(reading.warnings) == 1


def test_a_piece_is_told_from_an_exact_copy_by_where_each_last_lay():
    layout, gauge = Layout(), Gauge(KIT, RIG)

    def place(hidden=()):
        return [piece.pose[:2] for piece in layout.read(gauge, hidden).pieces if piece.id == 20]

    place()
    layout.put(20, (400, 150), "stray")
    assert place() == [pytest.approx(SPOTS[20], abs=0.2)]
    assert place(hidden=[20]) == []
    assert place(hidden=[20, "stray"]) == []
    layout.put(20, (700, 420))
    assert place() == [pytest.approx((700, 420), abs=0.2)]
    assert 20 not in [piece.id for piece in layout.read(Gauge(KIT, RIG)).pieces]


def test_a_piece_whose_size_includes_its_margin_is_told_so():
    layout = Layout()
    layout.put(20, SPOTS[20], scale=0.75)
    layout.put(21, SPOTS[21], scale=1.5)
    assert ["white margin" in warning for warning in layout.read(Gauge(KIT, RIG)).warnings] == [True, False]
