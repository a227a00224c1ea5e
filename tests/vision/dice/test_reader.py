from dataclasses import replace
from importlib.resources import files
from itertools import product

import cv2
import numpy as np
import pytest

from companion.store.kit_and_rig import save_rig
from tests.measure_dice import on_assembled_tables, on_real_photos, scored, view_of
from tests.stations import kitchen_table
from vision.dice.kinds import DieKind
from vision.dice.reader import read_dice, slant_in
from vision.sim.dice import SimDie


@pytest.mark.slow
def test_real_photos_that_were_kept_out_of_the_training(shared):
    counts = on_real_photos(shared / "photos/dice/real-d6")
    assert counts["right"] >= 0.96 * counts["dice"]
    assert counts["sure and wrong"] + counts["sure ghosts"] <= 0.005 * counts["dice"]


@pytest.mark.slow
def test_path_traced_dice_among_the_kit(shared):
    folder = shared / "photos/assembled"
    counts = on_assembled_tables(folder, view_of(folder), with_before=True)
    assert counts["right"] >= 0.98 * counts["dice"] > 0
    assert counts["sure and wrong"] + counts["sure ghosts"] == 0


def test_the_networks_together_are_under_two_megabytes():
    sizes = [len(path.read_bytes()) for path in files("vision.dice").iterdir() if path.name.endswith(".onnx")]
    assert len(sizes) == 3
    assert sum(sizes) < 2_000_000


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    """A die that lay there already, and one whose place is taken by a die with another face."""
    folder, table = tmp_path_factory.mktemp("dice"), kitchen_table()
    old = SimDie(DieKind.D6, 3, 200, 200, 10, tuple(table.view.at_mm.tolist()))
    swapped = replace(old, face=2, x_mm=900)
    table.put(20, (260, 200, 0))
    table.put_dice([old, swapped])
    cv2.imwrite(str(folder / "before.png"), table.read())
    fudge = replace(old, kind=DieKind.FUDGE, face=-1, x_mm=230, y_mm=250, body=0.03, ink=0.8)
    numbered = replace(old, kind=DieKind.D20, face=17, x_mm=550, width_mm=30)
    table.put_dice([old, replace(swapped, face=5, x_mm=903, heading_deg=40), fudge, numbered])
    cv2.imwrite(str(folder / "after.png"), table.read())
    cv2.imwrite(str(folder / "small.png"), np.zeros((3, 5), np.uint8))
    save_rig(folder / "rig.json", table.rig)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize(
    ("more", "wanted"),
    [
        ([], [("d6", 3), ("dF", -1), ("d6", 5)]),
        (["--before", "before.png"], [("dF", -1), ("d6", 5)]),
        (["--kind", "DF"], [("dF", -1)]),
        (["--kind", "d20", "--die-px", "52", "--before", "before.png"], [("d20", 17)]),
    ],
)
def test_the_command_reads_the_dice_that_are_asked_for(umpire, photos, monkeypatch, tmp_path, more, wanted):
    monkeypatch.chdir(photos)
    (line,) = umpire("dice", "after.png", "--rig", "rig.json", "--draw", tmp_path, "--json", *more).lines
    assert [(die["kind"], die["face"]) for die in line["dice"]] == wanted
    assert cv2.imread(str(tmp_path / "after.png")).shape == (1296, 2304, 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ([], "give a die's width with --die-px"),
        (["--die-px", "2"], "10 to 2000 pixels"),
        (["--die-px", "nan"], "10 to 2000 pixels"),
        (["--die-px", "27", "--before", "small.png"], "not the same size"),
    ],
)
def test_what_cannot_be_read_is_refused(umpire, photos, monkeypatch, more, cause):
    monkeypatch.chdir(photos)
    assert cause in umpire("dice", "after.png", *more).complaint


@pytest.mark.slow
def test_a_picture_smaller_than_a_die_has_none(umpire, photos):
    small = photos / "small.png"
    assert umpire("dice", small, "--before", small, "--die-px", 400, "--json").lines[0]["dice"] == []
    assert umpire("dice", small, "--die-px", 400, "--json").lines[0]["dice"] == []


@pytest.mark.slow
def test_a_d20s_near_side_is_seldom_taken_for_its_top_towards_the_pictures_edge():
    table = kitchen_table()
    before, camera_mm = table.read(), tuple(table.view.at_mm.tolist())
    places = product((100, 200, 900, 1000), (120, 230, 340, 450))
    dice = [SimDie(DieKind.D20, n + 3, x, y, 47 * n, camera_mm, 30) for n, (x, y) in enumerate(places)]
    table.put_dice(dice)
    grey = table.read()
    truths = [("d20", die.face, table.view.to_pixels(np.array([die.x_mm, die.y_mm]), 26), 40) for die in dice]
    blind, knowing = (
        scored(read_dice(grey, 52, [DieKind.D20], before, slant=slant), truths)
        for slant in (None, slant_in(table.view))
    )
    assert knowing["sure and wrong"] < blind["sure and wrong"]
