"""The warnings about models, bases and hexes."""

import pytest

from calibration.print.hex_bases import Base, tags_on
from calibration.print.standard_kit import standard_kit
from companion.core.plane.geometry import Pose
from companion.play.prepare.model_fit import ModelFit, worded
from companion.play.prepare.model_shadows import MODEL_SIZES
from companion.play.tracking.bases import SeenBase
from tests.races import AREA

KIT = standard_kit()
EYE = (550.0, 290.0, 1030.0)
RED, BLUE = 108, 110
SIZES = {model.key: model for model in MODEL_SIZES}
RIGHT_EDGE = Pose(1050, 290, 90)
"""The camera sees the left of a model that stands here, and its right is in its shadow."""


def seen(base, pose=RIGHT_EDGE, hidden=lambda ahead, left: False, piece=RED):
    tags = tags_on(KIT, KIT.pieces[piece], base)
    return SeenBase(base, pose, frozenset(tag.id for tag in tags if not hidden(*tag.offset_mm)))


def warnings(base, said=None, hex_mm=None, neighbour=None):
    bases = {tag: each for tag, each in ((RED, base), (BLUE, neighbour)) if each}
    return worded(list(ModelFit(KIT, AREA, EYE, bases).misfits(RED, SIZES.get(said), hex_mm)), KIT)


@pytest.mark.parametrize(
    ("base", "said", "hex_mm"),
    [
        (Base.COUNTER, "counters", 25),
        (Base.SKIRT, "32 mm", 40),
        (Base.SKIRT, "55 mm", 39.5),
        (Base.SKIRT, None, 100),
        (Base.RING, "1/144", 80),
        (Base.RING, "1/100", 85),
    ],
)
def test_what_fits_gets_no_warning(base, said, hex_mm):
    assert warnings(seen(base), said, hex_mm) == []


@pytest.mark.parametrize(
    ("base", "said", "hex_mm", "cause", "cure"),
    [
        (Base.COUNTER, "32 mm", None, "32 mm figures hide a flat counter", "a skirt, on hexes of 40 mm"),
        (Base.SKIRT, "1/144", 40, "1/144 kits hide a skirt", "a ring base, on hexes of 80 mm"),
        (Base.SKIRT, "1/100", None, "1/100 kits hide a skirt", "a ring base, on hexes of 85 mm"),
        (Base.RING, "1/100", 80, "85 mm wide, too wide for this map's 80 mm", "hexes of 85 mm"),
        (Base.RING, None, 60, "A ring base is too big for this map's 60 mm", "80 mm or more, or a skirt"),
        (Base.SKIRT, None, 30, "A skirt is too big for this map's 30 mm", "40 mm or more, or a flat counter"),
        (None, "1/144", 40, "60 mm wide, too wide for this map's 40 mm", "hexes of 80 mm"),
    ],
)
def test_a_warning_names_the_seat_the_cause_and_the_cure(base, said, hex_mm, cause, cure):
    (warning,) = warnings(base and seen(base), said, hex_mm)
    assert warning.startswith("Red model: ") and cause in warning and cure in warning


def test_a_tag_in_a_figures_shadow_is_no_sign_but_one_on_the_cameras_side_is():
    assert warnings(seen(Base.SKIRT, hidden=lambda _, left: left < 0)) == []
    (warning,) = warnings(seen(Base.SKIRT, hidden=lambda _, left: left > 0))
    assert "1 of the 2 tags" in warning and "Use a ring base" in warning


def test_a_tag_in_a_neighbours_shadow_is_no_sign():
    neighbour = seen(Base.RING, Pose(970, 290, 90), piece=BLUE)
    assert warnings(seen(Base.SKIRT, hidden=lambda _, left: left > 0), neighbour=neighbour) == []


def test_a_ring_base_may_lose_one_tag_to_a_rifle_but_not_both_on_the_cameras_side():
    facing_the_camera = Pose(1050, 290, 180)
    assert warnings(seen(Base.RING, facing_the_camera, lambda ahead, left: ahead <= 0 or left > 0)) == []
    (warning,) = warnings(seen(Base.RING, facing_the_camera, lambda ahead, _: ahead > 0))
    assert "4 of the 6 tags" in warning
