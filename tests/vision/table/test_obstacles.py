import cv2
import numpy as np
import pytest
import shapely

from calibration.print.standard_kit import standard_kit
from vision.sim.render import LIGHTS
from vision.sim.table import SimTable
from vision.sim.things import Block, circle
from vision.table.obstacles import drawn, find_obstacles, standing, traced
from vision.table.overhead import Straightener

BOOK = ((150, 350), (330, 380), (310, 500), (130, 470))
KEYS = ((500, 100), (560, 100), (560, 112), (525, 112), (525, 135), (500, 135))
CUP = circle(930, 400, 38)


def apart_mm(outline, truth):
    return shapely.Polygon(outline).exterior.hausdorff_distance(shapely.Polygon(truth).exterior)


def shadowed(frame, softness_px):
    shade = np.ones(frame.shape, np.float32)
    cv2.ellipse(shade, (1300, 550), (170, 110), 20, 0, 360, (0.6,), -1)
    return (frame * cv2.GaussianBlur(shade, (0, 0), softness_px)).astype(np.uint8)


@pytest.mark.slow
@pytest.mark.parametrize(("light", "softness_px"), [("even", 2), ("even", 14), ("harsh", 8), ("dim", 8)])
def test_things_are_outlined_and_shadows_and_pieces_are_not(light, softness_px):
    table = SimTable(standard_kit(), light=LIGHTS[light])
    straighten = Straightener(table.view, [(0, 0), (1100, 580)])
    empty = straighten(table.read())
    table.add("book", Block(BOOK, 6, 0.07))
    table.add("keys", Block(KEYS, 3, 0.55))
    table.add("cup", Block(CUP, 100, 0.75))
    table.put(20, (750, 150, 30))
    now = straighten(shadowed(table.read(), softness_px))
    tagged = [((750, 150), 26), *((anchor.at_mm, 60) for anchor in table.kit.anchor)]
    found = find_obstacles(now, empty, table.view.at_mm, tagged)
    book, keys, cup = sorted(found, key=lambda obstacle: obstacle.foot[0][0])
    # In glare or gloom the book is the mat's own shade, and only the pattern that it hides outlines it.
    assert apart_mm(book.foot, BOOK) < (6 if light == "even" else 14)
    assert apart_mm(keys.foot, KEYS) < 6
    assert apart_mm(cup.foot, CUP) < 4
    assert apart_mm(cup.seen, CUP) > 40
    assert cup.height_mm == pytest.approx(100, abs=15)


def test_a_known_height_turns_a_leaning_outline_into_its_foot():
    camera, foot = np.array([550, 290, 1000]), shapely.Polygon(BOOK)
    top = shapely.affinity.scale(foot, 1 / 0.9, 1 / 0.9, origin=(550, 290))
    seen = tuple(foot.union(top).convex_hull.exterior.coords)
    assert apart_mm(standing(seen, 100, camera).foot, BOOK) < 4


def test_a_counter_slid_round_a_book_traces_it():
    path = list(shapely.Polygon(BOOK).buffer(20).exterior.segmentize(6).coords)
    approach = [(path[0][0] - 100, path[0][1] - 100)]
    assert apart_mm(traced(approach + path + approach, 20).foot, BOOK) < 2


def test_a_finger_loop_may_cross_itself_but_must_enclose_something():
    assert shapely.Polygon(drawn([(0, 0), (99, 0), (99, 99), (0, 99), (20, -10)]).foot).is_valid
    assert drawn([(0, 0), (50, 0), (100, 1)]) is None
    assert drawn([(0, 0), (0, 0), (0, 0)]) is None
