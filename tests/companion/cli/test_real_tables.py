"""`tags`, `measure` and `track` on other people's footage, the assembled kit and a troubled room."""

import json
import math
import shutil
import subprocess
import sys

import cv2
import numpy as np
import pytest

from calibration.print.standard_kit import standard_kit
from tests.pictures import matches, stock_tags
from vision.sim.render import Light
from vision.sim.table import SimTable, overhead
from vision.tags.reader import TagReader


@pytest.mark.slow
@pytest.mark.parametrize("name", ["eurobot22-near", "eurobot22-sheet", "robotx-mast", "swarmathon"])
def test_real_footage_gives_at_least_the_stock_detectors_tags(umpire, shared, name):
    folder = shared / "photos/real" / name
    truth = json.loads((folder / "truth.json").read_text())
    photos = [folder / frame for frame in truth["frames"]]
    lines = umpire("tags", *photos, "--dictionary", truth["dictionary"], "--json").lines
    ours = theirs = 0
    for photo, labels, line in zip(photos, truth["frames"].values(), lines, strict=True):
        theirs += matches(labels, stock_tags(cv2.imread(str(photo), 0), truth["dictionary"]))
        ours += matches(labels, [(tag["id"], tag["corners_px"]) for tag in line["tags"]])
    assert ours >= theirs > 0
    labelled = {label["id"] for labels in truth["frames"].values() for label in labels}
    assert {tag["id"] for line in lines for tag in line["tags"]} <= labelled


@pytest.mark.slow
def test_real_clutter_gives_no_id_of_the_kit(umpire, shared):
    patterns = ("dice/real-d6/**/*.jpg", "real/opencv-tutorial/*.jpg", "real/swarmathon/*.jpg")
    photos = [photo for pattern in patterns for photo in sorted((shared / "photos").glob(pattern))]
    reader = TagReader(standard_kit().dictionary, standard_kit().tags)
    assert len(photos) > 200
    assert [p.name for p in photos if reader.find_thoroughly(cv2.imread(str(p), cv2.IMREAD_GRAYSCALE))] == []


def test_the_assembled_kit(umpire, shared, tmp_path):
    folder = shared / "photos/assembled"
    files = ("--kit", folder / "kit.toml", "--rig", shutil.copy(folder / "lens.json", tmp_path))
    umpire("calibrate", "table", folder / "empty-lamps.jpg", *files)
    truths = sorted(folder.glob("*-*.json"))
    readings = umpire("measure", *(truth.with_suffix(".jpg") for truth in truths), *files, "--json").lines
    flat_mm, figures, held = [], [], []
    for path, reading in zip(truths, readings, strict=True):
        truth, found = json.loads(path.read_text()), {piece["id"]: piece for piece in reading["pieces"]}
        for true in truth["pieces"]:
            tags = [true["id"], true["id"] + 1] if "tall_mm" in true else [true["id"]]
            seen = [found.pop(tag) for tag in tags if tag in found]
            off_mm = [math.dist((p["x_mm"], p["y_mm"]), (true["x_mm"], true["y_mm"])) for p in seen]
            held += [off <= piece["error_mm"] for off, piece in zip(off_mm, seen, strict=True)]
            if "tall_mm" not in true:
                flat_mm += off_mm or [math.inf]
            elif true["tall_mm"] <= 55:
                figures.append(bool(seen))
        assert found == {}
        assert [(r["name"], r["clicks"]) for r in reading["rulers"]] == [
            (r["name"], r["clicks"]) for r in truth["rulers"]
        ]
    assert np.mean(np.less(flat_mm, 0.5)) >= 0.98
    assert np.mean(figures) >= 0.95
    assert np.mean(held) >= 0.95


@pytest.mark.slow
def test_a_phones_photos_of_the_lens_board_are_fitted(umpire, shared, tmp_path):
    subprocess.run([sys.executable, shared / "faults/pictures.py", tmp_path, "b"], check=True)
    photos = sorted(tmp_path.glob("b-phone/phone/*.jpg"))
    (lens,) = umpire("calibrate", "lens", *photos, "--rig", tmp_path / "rig.json", "--json").lines
    assert lens["fx"] == pytest.approx(3000, rel=0.005)


@pytest.fixture
def photo(tmp_path):
    def taken(blur_px=0.8, height_mm=1020):
        table = SimTable(standard_kit(), overhead(at_mm=(535, 285, height_mm)), Light(blur_px=blur_px))
        table.put(44, (300, 200, 90))
        cv2.imwrite(str(tmp_path / "table.png"), table.read())
        (tmp_path / "rig.json").write_text(table.rig.model_dump_json())
        return tmp_path / "table.png"

    return taken


def test_tags_needs_no_rig_and_draws_beside_the_photo_without_replacing_it(umpire, photo, tmp_path):
    path = photo()
    before = path.read_bytes()
    (line,) = umpire("tags", path, "--draw", tmp_path, "--json").lines
    assert (line["photo"], line["warnings"]) == (str(path), [])
    assert [tag["id"] for tag in line["tags"]] == [0, 1, 2, 3, 44]
    (left, top), (right, _), (_, bottom), _ = line["tags"][-1]["corners_px"]
    assert (right - left, bottom - top) == pytest.approx((24, 24), abs=1)
    assert path.read_bytes() == before
    assert cv2.imread(str(tmp_path / "table-tags.png")).shape == (1296, 2304, 3)


def test_tags_says_when_the_kits_smallest_would_be_too_small(umpire, photo):
    (line,) = umpire("tags", photo(height_mm=2600), "--json").lines
    assert "too small" in line["warnings"][0]


def test_measure_says_why_it_reads_anchors_but_no_piece(umpire, photo, tmp_path):
    (reading,) = umpire("measure", photo(blur_px=4), "--rig", tmp_path / "rig.json", "--json").lines
    assert reading["pieces"] == []
    assert "blurred" in reading["warnings"][0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--dictionary", "4x5"], "'4x5' is not one of OpenCV's dictionaries"),
        (["--dictionary", ""], "is not one of OpenCV's dictionaries"),
        (["--dictionary", "4x4_50", "--kit", "kit.toml"], "not both"),
        ([], "missing.jpg"),
    ],
)
def test_tags_names_what_is_wrong(umpire, tmp_path, options, cause):
    assert cause in umpire("tags", tmp_path / "missing.jpg", *options).complaint
