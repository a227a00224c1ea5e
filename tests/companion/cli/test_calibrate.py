"""`umpire calibrate table` with and without a lens board, on the reference pictures."""

import json
import math

import cv2
import numpy as np
import pytest

RELEASED_RIG = {
    "version": 1,
    "lens": {
        **{"width": 2304, "height": 1296, "fx": 1762.8, "fy": 1762.78, "cx": 1165.5, "cy": 639.79},
        **{"distortion": [-0.062557, 0.039151, 0, 0, 0, 0, 0, 0], "rms_px": 0.04},
    },
    "table": {
        "mount": {"rotation": [3.091664, -0.008221, -0.035189], "at_mm": [573.056, 239.064, 1018.352]},
        "anchors": [
            {"id": tag, "at_mm": at_mm, "heading_deg": 90, "stated_mm": at_mm}
            for tag, at_mm in enumerate([[0, 0], [1100, 0], [1100, 580], [0, 580]])
        ],
        "print_scale": 1.0,
        "rms_mm": 0.005,
    },
    "camera": {"lens_position": 1.2},
}


@pytest.fixture
def rendered(shared):
    return shared / "photos/rendered"


@pytest.fixture
def rig(tmp_path):
    return tmp_path / "rig.json"


@pytest.fixture
def files(rendered, rig):
    return "--kit", rendered / "kit.toml", "--rig", rig, "--json"


def measured(umpire, photos, files):
    """Each piece's distance from the truth, and its stated error."""
    rows = []
    for photo, reading in zip(photos, umpire("measure", *photos, *files).lines, strict=True):
        truth = {p["id"]: p for p in json.loads(photo.with_suffix(".json").read_text())["pieces"]}
        for piece in (piece for piece in reading["pieces"] if piece["id"] in truth):
            places = [(p["x_mm"], p["y_mm"]) for p in (piece, truth[piece["id"]])]
            rows.append((math.dist(*places), piece["error_mm"]))
    return np.array(rows).T


@pytest.mark.slow
def test_a_height_makes_a_rig_that_a_board_then_improves(umpire, rendered, rig, files):
    photos = [rendered / f"play/{name}-0.jpg" for name in ("even", "harsh", "hidden", "knocked")]
    run = umpire(
        "calibrate", "table", rendered / "table.jpg", "--height", 1035, "--distance", 0, 1, 1100, *files
    )
    assert (run.lines[0]["lens"], run.lines[0]["warnings"]) == ("anchors", [])
    assert json.loads(rig.read_text())["version"] == 2
    off_mm, bound_mm = measured(umpire, photos, files)
    assert np.quantile(off_mm, 0.95) < 1
    assert (off_mm < bound_mm).all()
    assert bound_mm.max() < 3

    board = "--board", "charuco:9x6:30:22:DICT_5X5_100"
    assert umpire("calibrate", "lens", *sorted(rendered.glob("lens/*.jpg")), *board, "--rig", rig).code == 0
    assert json.loads(rig.read_text())["table"]["mount"]["at_mm"][2] == pytest.approx(1018, abs=1)
    assert umpire("calibrate", "table", rendered / "table.jpg", *files).lines[0]["lens"] == "board"
    assert np.quantile(measured(umpire, photos, files)[0], 0.95) < 0.05


@pytest.mark.parametrize(("height", "within_mm", "most_mm"), [((), 0.5, 1.2), (("--height", 1015), 1.5, 3)])
def test_the_assembled_kit(umpire, shared, rig, height, within_mm, most_mm):
    folder = shared / "photos/assembled"
    files = "--kit", folder / "kit.toml", "--rig", rig, "--json"
    if not height:
        rig.write_bytes((folder / "lens.json").read_bytes())
    assert umpire("calibrate", "table", folder / "empty-lamps.jpg", *height, *files).code == 0
    photos = [folder / f"{name}.jpg" for name in ("bots-pendant", "race-window", "models-lamps")]
    off_mm, bound_mm = measured(umpire, photos, files)
    assert np.quantile(off_mm, 0.95) < within_mm
    assert np.mean(off_mm < bound_mm) >= 0.95
    assert bound_mm.max() < most_mm


@pytest.mark.slow
@pytest.mark.parametrize("text", [None, "", "{}", '{"version": 1, "Lens": null, "camera": {"gain": 2}}'])
def test_with_no_lens_a_height_is_asked_for_and_is_enough(umpire, rendered, rig, files, text):
    if text is not None:
        rig.write_text(text)
    command = "calibrate", "table", rendered / "table.jpg", *files
    assert "--height MM" in umpire(*command).complaint
    assert umpire(*command, "--height", 1020).code == 0
    assert json.loads(rig.read_text())["camera"] == ({"gain": 2} if text and "gain" in text else {})


@pytest.mark.parametrize(
    ("text", "cause"), [('{"name": "Tin Man"}', "unknown key"), ('{"version": 3}', "newer"), ("[", "JSON")]
)
def test_a_height_overwrites_no_other_file(umpire, rendered, rig, files, text, cause):
    rig.write_text(text)
    assert cause in umpire("calibrate", "table", rendered / "table.jpg", "--height", 1020, *files).complaint
    assert rig.read_text() == text


def test_a_released_rig_opens_unchanged_and_keeps_its_focus_when_calibrated_again(
    umpire, rendered, rig, files
):
    rig.write_text(json.dumps(RELEASED_RIG))
    off_mm, bound_mm = measured(umpire, [rendered / "play/even-0.jpg"], files)
    assert (off_mm < np.minimum(bound_mm, 0.1)).all()
    assert json.loads(rig.read_text()) == RELEASED_RIG
    assert umpire("calibrate", "table", rendered / "table.jpg", *files).code == 0
    saved = json.loads(rig.read_text())
    assert (saved["version"], saved["lens"], saved["camera"]) == (
        2,
        RELEASED_RIG["lens"],
        RELEASED_RIG["camera"],
    )


def test_a_stray_anchor_in_a_photo_is_warned_of_by_every_command(umpire, rendered, rig, files, tmp_path):
    grey = cv2.imread(str(rendered / "table.jpg"), cv2.IMREAD_GRAYSCALE)
    tag = cv2.aruco.generateImageMarker(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_100), 0, 36)
    grey[900:948, 600:648] = cv2.GaussianBlur(np.pad(tag, 6, constant_values=255) // 3 * 2 + 40, (0, 0), 0.7)
    photo = tmp_path / "clip/0.png"
    photo.parent.mkdir()
    cv2.imwrite(str(photo), grey)
    rig.write_text(json.dumps(RELEASED_RIG))
    for command in (["calibrate", "table", photo], ["measure", photo], ["track", photo.parent]):
        (line,) = umpire(*command, *files).lines
        assert len(line["anchors"]) == 4
        assert "0 is on the table twice" in line["warnings"][0]
