"""Anchors that are misplaced, curled, misprinted, missing or there twice."""

import math
import re

import numpy as np
import pytest

from tests.pictures import WIDE
from tests.sightings import KIT, Layout, share_held
from vision.inputs import InputError
from vision.sim.table import MODULE_3
from vision.table.kit import Kit
from vision.table.rig import Rig, Taped

BOARD_RIG = Rig(lens=MODULE_3)
TAPED = Taped(0, 1, 1100)
WAYS = {
    "board": (BOARD_RIG, None, None),
    "board and distance": (BOARD_RIG, TAPED, None),
    "height": (None, None, 1030),
    "height and distance": (None, TAPED, 1030),
}


def with_anchors(change):
    anchors = [anchor.model_dump() | change(anchor) for anchor in KIT.anchor]
    return Kit(dictionary=KIT.dictionary, anchor=anchors, piece=KIT.piece)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("way", "off_mm", "tilt_deg", "advice"),
    [
        ("board", 2.5, 0, "--distance"),
        ("board", 2, 1.5, "--distance"),
        ("board", 0, 2, "flat"),
        ("board and distance", 0, 2, "flat"),
        ("height", 2.5, 0.5, "--distance"),
        ("height and distance", 0, 2, "flat"),
    ],
)
def test_a_rough_table_is_accepted_with_a_wider_error_that_holds(way, off_mm, tilt_deg, advice):
    found, advised = [], 0
    for seed in range(24):
        layout = Layout(seed)
        for anchor in KIT.anchor:
            normal = layout.random.normal
            tilt = (*normal(0, tilt_deg, 2), normal(0, 1))
            layout.put(
                anchor.id, normal(anchor.at_mm, off_mm), turn_deg=tilt, lift_mm=abs(normal(0, tilt_deg))
            )
        fit = layout.fit(*WAYS[way])
        found.append(layout.errors(fit.rig))
        advised += advice in " ".join(fit.warnings)
    found = np.concatenate(found)
    assert share_held(found) >= 0.95
    assert 1 < np.median(found[:, 1]) < 9
    assert advised >= 18


def test_one_misplaced_anchor_is_named_and_moves_no_piece():
    layout = Layout()
    layout.put(2, (1104, 577))
    fit = layout.fit(BOARD_RIG)
    assert float(re.match(r"Anchor 2 lies (\S+) mm", fit.warnings[0])[1]) == pytest.approx(5, abs=0.3)
    found = layout.errors(fit.rig)
    assert found[:, 0].max() < 0.5
    assert share_held(found) == 1


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("scale", [0.5, 0.71, 0.8, 1.41])
def test_a_kit_printed_at_another_scale_is_named(way, scale):
    layout = Layout()
    for anchor in KIT.anchor:
        layout.put(anchor.id, anchor.at_mm, scale=scale)
    with pytest.raises(InputError, match=f"not 60: the kit was printed at {scale:.0%}"):
        layout.fit(*WAYS[way])


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("which", [(0, 1, 2, 3), (1,)])
def test_a_size_typed_with_its_margin_is_named(way, which):
    kit = with_anchors(lambda anchor: {"size_mm": 80} if anchor.id in which else {})
    with pytest.raises(InputError, match="not 80: size_mm was typed with the white margin"):
        Layout().fit(*WAYS[way], kit=kit)


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("scale", [0.3, 0.95, 1, 1.8])
def test_a_stray_copy_of_an_anchor_is_left_out_and_warned_of(way, scale):
    for seed, tag in enumerate((0, 2, 3)):
        layout = Layout(seed)
        layout.put(tag, layout.random.uniform((100, 0), (1000, 580)), "stray", scale=scale)
        layout.tags = dict(reversed(layout.tags.items()))
        fit = layout.fit(*WAYS[way])
        assert [f"Anchor {tag} is on the table twice" in warning for warning in fit.warnings] == [True]
        assert max(math.dist(a.at_mm, a.stated_mm) for a in fit.rig.table.anchors) < 2
        assert len(fit.rig.table.anchors) == 4


def test_a_whole_spare_page_of_anchors_is_left_out():
    layout = Layout()
    for tag, at_mm in enumerate([(400, 200), (490, 200), (490, 298), (400, 298)]):
        layout.put(tag, at_mm, f"spare {tag}")
    fit = layout.fit(None, TAPED, 1020)
    assert max(math.dist(a.at_mm, a.stated_mm) for a in fit.rig.table.anchors) < 2


def test_copies_that_nothing_tells_apart_are_refused():
    layout = Layout()
    layout.put(2, (900, 500), "copy")
    with pytest.raises(InputError, match="anchor 2 is on the table twice"):
        layout.fit(BOARD_RIG, TAPED, kit=with_anchors(lambda anchor: {"at_mm": None}))


def test_a_small_copy_does_not_stand_in_for_a_hidden_anchor():
    layout = Layout()
    layout.put(0, (250, 90), scale=0.4)
    with pytest.raises(InputError, match=r"anchor 0 is 24.\d mm across.*stray copy"):
        layout.fit(BOARD_RIG, TAPED)


@pytest.mark.parametrize("way", ["board", "height"])
def test_two_anchors_that_changed_places_are_offered_the_survey(way):
    layout = Layout()
    layout.put(0, (1100, 0))
    layout.put(1, (0, 0))
    with pytest.raises(InputError, match=r"do not lie where the kit says.*--distance"):
        layout.fit(*WAYS[way])


def test_a_lifted_anchor_and_another_cameras_lens_are_each_named():
    layout = Layout()
    with pytest.raises(InputError, match="new fit to the lens board"):
        layout.fit(Rig(lens=WIDE))
    layout.put(3, (0, 580), turn_deg=(0, 30, 0))
    with pytest.raises(InputError, match="anchor 3 does not lie flat"):
        layout.fit(BOARD_RIG)


def test_three_anchors_of_four_are_warned_of():
    layout = Layout()
    fit = layout.fit(BOARD_RIG, hidden=[1])
    assert "Anchor 1 is not in view" in fit.warnings[0]
    assert share_held(layout.errors(fit.rig)) == 1


@pytest.mark.parametrize("count", [1, 2])
def test_a_kit_with_few_anchors_still_calibrates(count):
    layout = Layout()
    kit = Kit(dictionary=KIT.dictionary, anchor=KIT.anchor[:count], piece=KIT.piece)
    rig = layout.fit(BOARD_RIG, kit=kit, hidden=range(count, 4)).rig
    assert share_held(layout.errors(rig, hidden=range(count, 4))) >= 0.9
