"""Scenarios as people write them, and the ready-made ones."""

from pathlib import Path
from random import Random

import pytest

from companion.core.match import Match
from companion.core.staging import require_playable
from companion.demo.simulate import play_from, scenario_setup
from companion.games import GAMES

MINE = """
game = "bots"
name = "Last orders"
[house]
internal_boxes = 2
[[side]]
design = "Tin Man"
[[side]]
computer = "beginner"
[goal]
kind = "hold"
points = 2
rounds = 3
[[goal.zone]]
name = "the bar"
at = [550, 290]
"""


def test_a_scenario_is_imported_listed_played_and_exported(umpire, tmp_path):
    typed = MINE.replace('kind = "hold"', "Kind = \u201cHold\u201d").replace("\n", "\r\n")
    (tmp_path / "mine.toml").write_text(typed, encoding="utf-16")
    names = [
        umpire("scenario", "import", tmp_path / "mine.toml", "--json").lines[0]["name"] for _ in range(2)
    ]
    assert names == ["Last orders", "Last orders 2"]
    listed = umpire("scenario", "list", "bots", "--json").lines
    assert [(each["name"], each["solo"]) for each in listed if not each["ready_made"]] == [
        (n, True) for n in names
    ]
    umpire("scenario", "export", "bots", "last ORDERS", tmp_path / "out.toml")
    by_name, by_file = (
        umpire("simulate", "bots", "--scenario", which, "--games", 2, "--json").lines[0]
        for which in ("Last orders", tmp_path / "out.toml")
    )
    assert by_name == by_file
    assert (by_name["finished"], by_name["median_rounds"] <= 3) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"bots"', '"chess"', "no game 'chess'"),
        ("Tin Man", "Tin Woman", "design: 'Tin Woman' is not one of"),
        ("internal_boxes = 2", "boxes = 2", "house: 'boxes'"),
        ("internal_boxes = 2", "internal_boxes = 200", "internal_boxes: 200"),
        ('"hold"', '"survive"', "needs `who`"),
        ("points = 2", "who = [3]", "a side that may not be there"),
        ("points = 2", "pionts = 2", "pionts: unknown key"),
        ("[550, 290]", '"C4"', "zone: expected [x, y]"),
        ("[550, 290]", "[1550, 290]", "within 1100 by 580"),
        ('computer = "beginner"', "start = [100, 100]", "every side a `start`"),
        ('design = "Tin Man"', 'design = "Tin Man"\nchanges = { wings = 2 }', "no figure named 'wings'"),
        ('name = "Last', 'version = 2\nname = "Last', "newer"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_cause(umpire, tmp_path, data, old, new, cause):
    (tmp_path / "mine.toml").write_text(MINE.replace(old, new))
    complaint = umpire("scenario", "import", tmp_path / "mine.toml").complaint
    assert cause in complaint
    assert complaint.count("mine.toml") == 1
    assert not data.exists()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_ready_made_scenario_is_played_to_its_end_and_opens_again(game):
    assert len({each.name for each in game.scenarios}) >= 3
    assert any(each.is_solo for each in game.scenarios)
    for scenario in game.scenarios:
        require_playable(scenario, game)
        luck = Random(1)
        match = play_from(game, scenario_setup(game, scenario, luck, scenario.players[0]), luck)
        assert scenario.story
        assert Match(game, match.log).result == match.result is not None


def test_the_manuals_example_is_a_sound_scenario(umpire, tmp_path):
    page = (Path(__file__).parents[3] / "docs/coming-back.md").read_text("utf-8")
    (tmp_path / "mine.toml").write_text(page.split("```toml")[1].split("```")[0])
    assert umpire("scenario", "import", tmp_path / "mine.toml", "--json").lines[0]["name"] == "Last orders"
