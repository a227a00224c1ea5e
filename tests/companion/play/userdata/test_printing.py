"""A design's printed sheet."""

from itertools import combinations

import pypdfium2
import pytest

from calibration.print.standard_kit import standard_kit
from companion.core.designs import Design
from companion.games import GAMES
from companion.games.buildfight.building import figures_of
from companion.play.userdata.printing import design_pdf

KIT = standard_kit()
LONG = "W" * 20
UNIT = {"hp": 60, "defense": 60, "move": 10, "accuracy": -10, "range": 60, "damage": 60, "gp": 10}
HUGE_PARTS = {
    "frames": {LONG: {"hp": 60, "dr": 10, "defense": 60, "move": 10, "jump": 10, "slots": 60, "skill": 10}},
    "weapons": {LONG: {"kind": "sniper", "damage": 60, "uses": 10, "accuracy": 10, "switches_to": "Bazooka"}},
    "shields": {LONG: {"hp": 60, "gp": 10}},
    "systems": {
        LONG: {"kind": "funnels", "turns": 10, "upkeep": 10, "barrier": 60, "melee": 9, "unit": UNIT}
    },
}


def printed(game, design):
    return pypdfium2.PdfDocument(design_pdf(game, design, {}, KIT, None, "letter"))


def words(pdf):
    return " ".join(word for page in pdf for word in page.get_textpage().get_text_range().split())


def overlaps(page):
    """Pairs of words, boxes or parts of a counter that touch, leaving out a counter's own."""
    things = [(each.type, each.get_bounds()) for each in page.get_objects()]
    texts = [box for kind, box in things if kind == pypdfium2.raw.FPDF_PAGEOBJ_TEXT]
    paths = [box for kind, box in things if kind == pypdfium2.raw.FPDF_PAGEOBJ_PATH]

    def meet(a, b):
        return min(a[2], b[2]) - max(a[0], b[0]) > 0.5 and min(a[3], b[3]) - max(a[1], b[1]) > 0.5

    def holds(a, b):
        return a[0] <= b[0] and a[1] <= b[1] and a[2] >= b[2] and a[3] >= b[3]

    # A counter lies in the right half, and all that is written on it does too.
    lines = [box for box in texts if box[0] < page.get_width() / 2]
    found = [
        pair for pair in combinations(texts, 2) if meet(*pair) and (pair[0] in lines or pair[1] in lines)
    ]
    found += [(path, box) for path in paths for box in lines if meet(path, box) and not holds(path, box)]
    paper = (18, 18, page.get_width() - 18, page.get_height() - 18)
    return found + [box for _, box in things if not holds(paper, box)]


@pytest.mark.parametrize(
    ("key", "figures", "wanted"),
    [
        (
            "buildfight",
            figures_of(
                {
                    "frame": "Light",
                    "melee": 1,
                    "ranged": 4,
                    "weapons": ["Bazooka", "Gunblade"],
                    "systems": ["Funnels"],
                }
            ),
            [
                *("Defense: 13", "Move: 1 GP a hex", "Jump: 6 GP", "+1, +4", "Unarmed: 4 damage"),
                *(
                    "6 damage, range 10, 3 GP, 2 slots, 4 uses",
                    "Gunblade edge: 10 damage",
                    "5 HP, Defense 13",
                ),
            ],
        ),
        ("rubber", {"green": 3, "yellow": 3}, ["Top speed: 13 on a table, 16 on", "cost 2, 3, 5, 8"]),
        ("bots", {"weapon_a": "Missile launcher"}, ["flies 5.0 in a round, 6 damage, 4 shots", "each way"]),
        (
            "mecha",
            {"arc_a": 60},
            ["Wheels, speed 3", "Costs 2 a hex: Forest", "aimed ahead", "Protection", "Carry"],
        ),
        ("blogbots", {"system_1": "Axe"}, ["25 from the chassis", "Reaches 1 to 3", "then use Axe"]),
    ],
)
def test_a_sheet_has_the_figures_that_play_needs(key, figures, wanted):
    game = GAMES[key]
    text = words(printed(game, Design("Mine", {**game.builder.blank, **figures})))
    assert [each for each in wanted if each not in text] == []


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_every_ready_made_design_fits_one_page_with_nothing_overlapping(key):
    for design in GAMES[key].designs:
        (page,) = printed(GAMES[key], design)
        assert overlaps(page) == [], design.name


@pytest.mark.slow
def test_the_largest_suit_and_car_have_nothing_overlapping():
    suit = {"frame": LONG, "weapons": [LONG] * 5, "shields": [LONG] * 2, "systems": [LONG] * 4}
    suits = printed(GAMES["buildfight"].parts.amended(HUGE_PARTS), Design(LONG, figures_of(suit)))
    assert words(suits).count("by switching") == 5
    dice = {
        "yellow": 1,
        "green": 1,
        "red": 1,
        "second_red": 1,
        "armour": 2,
        "green_rockets": 3,
        "red_rockets": 3,
    }
    car = {**GAMES["rubber"].builder.blank, **dice, "length": 20, "width": 10}
    for page in (*suits, *printed(GAMES["rubber"], Design(LONG, car))):
        assert overlaps(page) == []
