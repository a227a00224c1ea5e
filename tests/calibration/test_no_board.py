"""Setting up from the anchors and a tape alone."""

import numpy as np
import pytest

from calibration.capture import steadied
from calibration.table import calibrate_table, fit_table, with_board_lens
from tests.pictures import WIDE, errors
from tests.sightings import KIT, SPOTS, Layout, share_held
from vision.inputs import InputError
from vision.sim.table import MODULE_3, SimTable, overhead
from vision.table.measure import Gauge
from vision.table.optics import Lens
from vision.table.rig import Rig, Taped
from vision.tags.reader import Sighting, TagReader


def lens(width, height, focal_px, k1=0.0, k2=0.0):
    centre = {"cx": 0.505 * width, "cy": 0.49 * height}
    return Lens(width=width, height=height, fx=focal_px, fy=focal_px, **centre, distortion=(k1, k2, *[0] * 6))


CAMERAS = {
    "standard": (MODULE_3, 1060),
    "wide": (WIDE, 640),
    "narrow": (lens(2304, 1296, 3000, 0.05, -0.1), 1800),
    "webcam": (lens(1920, 1080, 1400, 0.06, -0.08), 1050),
}


def hung(name, seed, tilt_deg=3):
    """A camera that is tilted and off centre, and a taping of its height that is 10 to 20 mm out."""
    random = np.random.default_rng(seed)
    fitted, height_mm = CAMERAS[name]
    at_mm = (*random.normal((550, 290), 10), height_mm)
    view = overhead(fitted, at_mm, tuple(random.uniform(-tilt_deg, tilt_deg, 3)))
    return view, height_mm + random.choice([-1, 1]) * random.uniform(10, 20)


@pytest.mark.slow
@pytest.mark.parametrize("taped", [None, Taped(0, 1, 1100)])
@pytest.mark.parametrize("camera", CAMERAS)
def test_two_tapings_measure_within_a_millimetre_and_a_half(camera, taped):
    found = []
    for seed in range(4):
        view, camera_mm = hung(camera, seed)
        layout = Layout(seed, view)
        for tag in (2, 3) if taped else ():
            at_mm = KIT.anchor[tag].at_mm + layout.random.uniform(-25, 25, 2)
            layout.put(tag, at_mm, turn_deg=(0, 0, layout.random.uniform(-40, 40)))
        found.append(layout.errors(layout.fit(None, taped, camera_mm).rig))
    found = np.concatenate(found)
    assert np.quantile(found[:, 0], 0.95) < 1.5
    assert share_held(found) >= 0.95
    assert np.median(found[:, 1]) < 3


@pytest.mark.slow
@pytest.mark.parametrize("camera", ["standard", "wide"])
def test_one_picture_sets_up_a_camera(camera):
    view, camera_mm = hung(camera, 9, tilt_deg=1)
    table = SimTable(KIT, view)
    fit = calibrate_table(table.read(), KIT, None, Taped(0, 1, 1100), camera_mm)
    for tag, spot in SPOTS.items():
        table.put(tag, (*spot, 20 * tag))
    reading = Gauge(KIT, fit.rig).measure(table.read())
    off_mm = errors(reading, table.poses)[:, 0]
    assert len(off_mm) == len(SPOTS)
    assert np.quantile(off_mm, 0.95) < 1.5
    assert (off_mm < [piece.error_mm for piece in reading.pieces]).all()


def test_a_tall_piece_carries_the_doubt_of_the_taped_height():
    layout = Layout()
    tall = KIT.with_height(20, 150)
    layout.put(20, SPOTS[20], lift_mm=149)
    piece = layout.read(Gauge(tall, layout.fit(None, camera_mm=1040).rig)).pieces[0]
    assert 1 < np.hypot(*np.subtract(piece.pose[:2], SPOTS[20])) < piece.error_mm
    assert piece.jitter_mm < 0.3


@pytest.mark.parametrize("camera_mm", [102, 40, 1.02, 10200, 0, -5, float("nan")])
def test_a_height_in_the_wrong_unit_is_refused(camera_mm):
    with pytest.raises(InputError, match=r"height.*in millimetres"):
        Layout().fit(None, camera_mm=camera_mm)


@pytest.mark.parametrize("taped_mm", [1.1, 43.3, 110, 11000])
def test_a_distance_in_the_wrong_unit_is_refused(taped_mm):
    with pytest.raises(InputError, match=r"look about (109|110)\d mm apart"):
        Layout().fit(None, Taped(0, 1, taped_mm), 1020)


def test_every_anchor_is_needed():
    with pytest.raises(InputError, match=r"anchors \[2\] are not in view"):
        Layout().fit(None, camera_mm=1020, hidden=[2])


@pytest.mark.parametrize("taped", [None, Taped(1, 2, 580)])
def test_a_board_lens_that_follows_fits_the_table_again(taped):
    layout = Layout()
    rough = layout.fit(None, taped, 1040).rig
    exact = with_board_lens(rough, MODULE_3)
    assert exact.has_board_lens
    assert exact.table.mount.at_mm[2] == pytest.approx(1020, abs=1)
    found = layout.errors(exact, hidden=range(4))
    assert found[:, 0].max() < (1 if taped else 0.1)
    assert share_held(found) == 1


@pytest.mark.parametrize("other", [WIDE, lens(1920, 1080, 1400)])
def test_the_board_lens_of_another_camera_drops_the_table(other):
    assert with_board_lens(Layout().fit(None, camera_mm=1020).rig, other) == Rig(lens=other)


def test_a_camera_that_was_moved_needs_no_second_taping_of_its_height():
    rig = Layout().fit(None, camera_mm=1030).rig
    higher = Layout(view=overhead(at_mm=(560, 300, 1200)))
    again = higher.fit(rig).rig
    assert not again.has_board_lens
    assert again.table.mount.at_mm[2] == pytest.approx(1200, abs=20)
    assert share_held(higher.errors(again)) == 1


@pytest.mark.parametrize(("camera_mm", "warned"), [(1035, False), (1300, True)])
def test_a_height_checks_a_board_lens_and_never_replaces_it(camera_mm, warned):
    fit = Layout().fit(Rig(lens=MODULE_3), camera_mm=camera_mm)
    assert (fit.rig.lens, fit.rig.has_board_lens) == (MODULE_3, True)
    assert any("looks 1020 mm up" in warning for warning in fit.warnings) == warned


def test_shaking_frames_are_averaged_and_one_with_a_tag_covered_is_left_out():
    still = Layout().sightings(pieces=False)
    frames = [[Sighting(s.id, s.corners_px + px, s.noise_px) for s in still] for px in (0.9, 30, -0.4, 0.4)]
    del frames[0][1]
    grey, found = steadied(
        [(np.full((2, 2), level, np.uint8), f) for level, f in zip((9, 9, 200, 220), frames, strict=True)]
    )
    assert (grey == 210).all()
    assert np.array([s.corners_px for s in found]) == pytest.approx(np.array([s.corners_px for s in still]))


def test_the_lens_is_read_from_the_anchors_edges_and_not_from_their_corners():
    view, camera_mm = hung("wide", 9, tilt_deg=1)
    grey = SimTable(KIT, view).read()
    found = TagReader(KIT.dictionary, KIT.tags).find_thoroughly(grey)
    inward = [view.to_pixels(np.array([550.0, 290])) - s.centre_px for s in found]
    tapers = [0.15 * np.outer([1, -1, 1, -1], way) / np.linalg.norm(way) for way in inward]
    tapered = [Sighting(s.id, s.corners_px + px, s.noise_px) for s, px in zip(found, tapers, strict=True)]
    rigs = [fit_table(grey, seen, KIT, None, None, camera_mm).rig for seen in (found, tapered)]
    pixels = view.to_pixels(np.array(list(SPOTS.values())))
    assert rigs[1].viewpoint.to_table(pixels) == pytest.approx(rigs[0].viewpoint.to_table(pixels), abs=0.3)


def test_a_height_does_not_replace_the_board_lens_of_another_picture_size():
    with pytest.raises(InputError, match="move the rig file away"):
        Layout().fit(Rig(lens=lens(1920, 1080, 1400)), camera_mm=1020)
