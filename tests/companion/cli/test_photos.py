"""The camera commands, on the reference pictures."""

import json
import math

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.cli.main import main
from vision.table.optics import turn_deg

BOARD = "charuco:9x6:30:22:DICT_5X5_100"


@pytest.fixture(scope="module")
def rendered(shared):
    return shared / "photos/rendered"


@pytest.fixture(scope="module")
def calibrated(rendered, tmp_path_factory):
    rig = tmp_path_factory.mktemp("rig") / "rig.json"
    for arguments in (
        ["lens", *sorted(rendered.glob("lens/*.jpg")), "--board", BOARD],
        ["table", rendered / "table.jpg", "--kit", rendered / "kit.toml"],
    ):
        with pytest.raises(SystemExit, match="0"):
            main(["calibrate", *map(str, arguments), "--rig", str(rig)])
    return rig.read_bytes()


@pytest.fixture
def rig(calibrated, tmp_path, capfd):
    capfd.readouterr()
    (tmp_path / "rig.json").write_bytes(calibrated)
    return tmp_path / "rig.json"


@pytest.fixture
def files(rendered, rig):
    return "--kit", rendered / "kit.toml", "--rig", rig


@pytest.mark.slow
def test_real_photographs(umpire, shared, tmp_path):
    folder, rig = shared / "photos/real/gridboard", ("--rig", tmp_path / "rig.json", "--json")
    photos, kit = sorted(folder.glob("*.jpg")), ("--kit", folder / "kit.toml")
    (lens,) = umpire("calibrate", "lens", *photos, "--board", "grid:4x5:37.5:5:DICT_6X6_1000", *rig).lines
    assert lens["fx"] == pytest.approx(811, rel=0.01)
    assert umpire("calibrate", "table", photos[0], *kit, *rig).lines[0]["rms_mm"] < 0.5
    pieces = [
        piece for reading in umpire("measure", *photos, *kit, *rig).lines for piece in reading["pieces"]
    ]
    off = np.array(
        [math.dist((p["x_mm"], p["y_mm"]), (42.5 * (p["id"] % 4), 42.5 * (4 - p["id"] // 4))) for p in pieces]
    )
    assert len(pieces) >= 0.99 * 16 * len(photos)
    assert np.quantile(off, 0.95) < 0.5
    assert np.mean(off < [piece["error_mm"] for piece in pieces]) >= 0.9


@pytest.mark.slow
def test_rendered_tables_in_every_light(umpire, rendered, files, tmp_path):
    photos, rows = sorted(rendered.glob("play/*.jpg")), []
    readings = umpire("measure", *photos, *files, "--json", "--draw", tmp_path / "drawn").lines
    for photo, reading in zip(photos, readings, strict=True):
        truth = json.loads(photo.with_suffix(".json").read_text())
        assert [piece["id"] for piece in reading["pieces"]] == [piece["id"] for piece in truth["pieces"]]
        for found, true in zip(reading["pieces"], truth["pieces"], strict=True):
            off_mm = math.dist((found["x_mm"], found["y_mm"]), (true["x_mm"], true["y_mm"]))
            rows.append((off_mm, abs(turn_deg(found["heading_deg"], true["heading_deg"])), found["error_mm"]))
        assert reading["rulers"][0]["clicks"] == truth["rulers"][0]["clicks"]
        assert (
            np.abs(np.subtract(reading["rulers"][0]["joints_mm"], truth["rulers"][0]["joints_mm"])).max()
            < 0.6
        )
    off_mm, off_deg, bound_mm = np.array(rows).T
    assert np.quantile(off_mm, 0.95) < 0.2
    assert np.quantile(off_deg, 0.95) < 0.4
    assert np.mean(off_mm < bound_mm) >= 0.9
    assert bound_mm.max() < 1
    assert len(list((tmp_path / "drawn").glob("*.png"))) == len(photos)


@pytest.mark.slow
def test_the_clip_has_exactly_one_move(umpire, rendered, files):
    readings = umpire("track", rendered / "clip", *files, "--json").lines
    (truth,) = json.loads((rendered / "clip.json").read_text())["moves"]
    ((frame, move),) = [(reading["frame"], move) for reading in readings for move in reading["moves"]]
    assert 0 <= frame - truth["hand_leaves_at_frame"] <= 6
    assert move["from"] + move["to"] == pytest.approx(truth["from"] + truth["to"], abs=0.3)
    assert readings[7]["settled"]
    assert {len(reading["pieces"]) for reading in readings[7:]} == {12}


def test_a_survey_finds_the_anchors_from_one_distance(umpire, rendered, files):
    (table,) = umpire(
        "calibrate", "table", rendered / "table.jpg", *files, "--distance", 0, 1, 1100, "--json"
    ).lines
    found = np.array([anchor["at_mm"] for anchor in table["anchors"]])
    assert found == pytest.approx(np.array([[0, 0], [1100, 0], [1100, 580], [0, 580]]), abs=0.5)


@pytest.mark.slow
@pytest.mark.parametrize("command", [["measure"], ["calibrate", "table"]])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda grey, path: cv2.imwrite(str(path), grey[:, ::-1]), "mirrored"),
        (lambda grey, path: cv2.imwrite(str(path), grey * 0 + 90), "no anchors"),
        (lambda grey, path: cv2.imwrite(str(path), grey[::2, ::2]), "size is 1152x648"),
        (lambda grey, path: path.write_text("hello"), "not a picture"),
        (lambda grey, path: path.write_bytes(cv2.imencode(".jpg", grey)[1].tobytes()[:9000]), "cut short"),
        (lambda grey, path: Image.new("1", (9000, 8000)).save(path), "over 64 megapixels"),
        (lambda grey, path: None, "no such picture"),
    ],
)
def test_a_bad_picture_is_named_and_the_rig_is_untouched(
    umpire, rendered, files, calibrated, command, spoil, cause
):
    photo = files[3].with_name("photo.png")
    spoil(cv2.imread(str(rendered / "table.jpg"), cv2.IMREAD_GRAYSCALE), photo)
    complaint = umpire(*command, photo, *files, "--json").complaint
    assert "photo.png" in complaint
    assert cause in complaint
    assert files[3].read_bytes() == calibrated


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("4X4_100", "5X5_100", "wrong dictionary"),
        ("1100", "700", "do not lie as the kit says"),
        ("size_mm = 50", "size_mm = 70", "not the size that the kit says"),
    ],
)
def test_the_wrong_kit_is_named(umpire, rendered, rig, old, new, cause):
    kit = rig.with_name("kit.toml")
    kit.write_text((rendered / "kit.toml").read_text().replace(old, new))
    assert cause in umpire("measure", rendered / "table.jpg", "--kit", kit, "--rig", rig).complaint


def test_a_missing_or_damaged_rig_is_named(umpire, rendered, rig):
    assert "no such rig file" in umpire("measure", rendered / "table.jpg").complaint
    rig.write_text('{"lens": {"width": 5}}')
    assert (
        "rig.json: lens, height: is missing"
        in umpire("measure", rendered / "table.jpg", "--rig", rig).complaint
    )


def test_a_failed_lens_fit_leaves_the_rig_alone(umpire, rendered, rig, calibrated):
    run = umpire("calibrate", "lens", rendered / "lens/00.jpg", "--board", BOARD, "--rig", rig)
    assert "too few views" in run.complaint
    assert rig.read_bytes() == calibrated


def test_a_clip_that_is_no_video_is_named(umpire, files, tmp_path):
    (tmp_path / "clip.mp4").write_text("hello")
    assert "clip.mp4: not a video" in umpire("track", tmp_path / "clip.mp4", *files).complaint
