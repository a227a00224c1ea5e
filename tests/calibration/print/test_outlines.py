"""The kit's shapes, as they lie once they are cut out and put together."""

import math
from itertools import product

import pytest
import shapely
from shapely import affinity

from calibration.print import bot_pages, hex_pages, outlines, tool_pages
from calibration.print.drawing import paper_mm
from calibration.print.hex_bases import Base, tags_on
from calibration.print.standard_kit import DICTIONARY, THREADED_RULER, standard_kit
from companion.games.bots.data import HOUSE_RULES

KIT = standard_kit()


def moved(shape, at, heading_deg):
    return affinity.translate(affinity.rotate(shape, heading_deg, origin=(0, 0)), at.real, at.imag)


def with_margin(size_mm):
    side_mm = 2 * paper_mm(DICTIONARY, size_mm)
    return outlines.oblong(side_mm, side_mm)


def test_no_link_covers_a_tag_or_its_margin_at_up_to_four_clicks():
    ruler = THREADED_RULER
    tag = affinity.rotate(with_margin(ruler.size_mm), ruler.tag_turn_deg)
    link = outlines.link(ruler.pitch_mm)
    assert link.covers(tag)
    for bends in product(range(-4, 5), repeat=2):
        joint, heading_deg = 0.5j * ruler.pitch_mm, 0
        for clicks in bends:
            heading_deg += clicks * ruler.click_deg
            step = 1j ** (1 + heading_deg / 90) * ruler.pitch_mm
            assert not moved(link, joint + step / 2, heading_deg).intersects(tag), bends
            joint += step


@pytest.mark.parametrize(("fold_mm", "size_mm"), [(20, 20), (25, 16), (25, 14), (13, 14), (14, 14), (15, 16)])
def test_a_grip_shades_no_margin_under_a_light_twenty_degrees_up(fold_mm, size_mm):
    grip = outlines.Grip(fold_mm, paper_mm(DICTIONARY, size_mm))
    under_tip_mm = fold_mm + math.sqrt(grip.length_mm**2 - outlines.GRIP_TIP_MM**2)
    assert under_tip_mm - outlines.GRIP_TIP_MM / math.tan(math.radians(20)) > grip.margin_mm


def test_each_piece_that_is_driven_has_a_grip_behind_it():
    for cut_outs, body_mm in [
        (bot_pages.round_counters(KIT), 20),
        (bot_pages.oblong_counters(KIT, "car"), 25),
        (bot_pages.missiles(KIT), 13),
    ]:
        assert all(each.outline.bounds[1] <= -body_mm - outlines.SHORTEST_GRIP_MM for each in cut_outs)


@pytest.mark.parametrize("hex_mm", [80, 90, 100])
def test_a_ring_base_holds_its_six_tags_and_stays_inside_its_hex(hex_mm):
    model = KIT.with_role("model")[0]
    base = hex_pages.bases(KIT, "model", Base.RING, hex_mm)[0].outline
    tags = [
        moved(with_margin(each.size_mm), 1j * complex(*each.offset_mm), 0)
        for each in tags_on(KIT, model, Base.RING)
    ]
    assert outlines.hexagon(hex_mm).buffer(0.01).covers(base)
    assert base.covers(shapely.union_all(tags))
    assert shapely.union_all(tags).area == pytest.approx(6 * tags[0].area)


@pytest.mark.parametrize(
    ("game", "printed"),
    [
        ("bots", tool_pages.BOT_TURNS_DEG),
        ("cars", tool_pages.CAR_TURNS_DEG),
        ("fleet", tool_pages.CAR_TURNS_DEG),
    ],
)
def test_a_dial_shows_the_turns_that_the_rules_allow(game, printed):
    assert HOUSE_RULES[game].standard.rotation_deg == printed
