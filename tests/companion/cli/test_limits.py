"""Files that are too large to work through are refused at a stated limit."""

import json

import pytest

from companion.games import GAMES
from companion.play.userdata.courses import saved_courses

SHOT = {
    "ask": "shot",
    "base_in": 1,
    "firer": {"at_in": [0, 9], "heading_deg": 0, "accuracy": "Good"},
    "weapon": {"side": "front", "range": "Fair"},
    "target": {"at_in": [7, 9], "heading_deg": 180},
}
MOVE = {"ask": "move", "base_in": 1, "mover": "0", "distance_in": 0.5}
SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]]


@pytest.fixture
def judge(umpire, tmp_path):
    def run(**situation):
        (tmp_path / "ask.json").write_text(json.dumps(situation))
        return umpire("judge", tmp_path / "ask.json", "--json")

    return run


def row_of(count):
    return [{"name": str(n), "at_in": [2 * n, 0], "heading_deg": 0} for n in range(count)]


@pytest.mark.parametrize("game", ["bots", "cars", "fleet"])
@pytest.mark.parametrize("ask", [SHOT, MOVE], ids=["shot", "move"])
def test_too_many_bots_are_refused(judge, game, ask):
    assert "bots: there are 800; the most is 128" in judge(game=game, bots=row_of(800), **ask).complaint


def test_the_most_bots_are_ruled_on(judge):
    (ruling,) = judge(game="bots", bots=row_of(128), **MOVE).lines
    assert (len(ruling["ends_in"]), ruling["ends_in"]["0"]) == (128, [0.5, 0])


@pytest.mark.parametrize("game", GAMES)
def test_every_judge_limits_a_list_at_any_depth(judge, game):
    complaint = judge(game=game, ask="any", bots=[{"systems": ["Axe"] * 2001}]).complaint
    assert "systems: it has 2,001 items; the most is 2,000" in complaint


def test_the_longest_list_is_ruled_on(judge):
    (ruling,) = judge(game="rubber", ask="drive", legs=[1] * 2000, clicks=[0] * 1999, yellow=0).lines
    assert ruling["end"] == [2000, 0]


def test_many_lists_of_a_legal_length_are_limited_together(judge):
    assert "at most 50,000 values" in judge(game="bots", obstacles_in=[SQUARE * 100] * 100, **SHOT).complaint


def test_a_course_has_the_same_limits(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"name": "A", "area": SQUARE, "obstacles": [SQUARE] * 2001}))
    courses, (complaint,) = saved_courses(tmp_path)
    assert courses == []
    assert "a.json: obstacles: it has 2,001 items" in complaint


def test_parts_have_the_same_limits(umpire, data):
    data.mkdir()
    (data / "buildfight-parts.toml").write_text("".join(f"[frames.f{n}]\n" for n in range(2001)))
    assert "parts.toml: frames: it has 2,001 items" in umpire("parts", "buildfight").complaint
