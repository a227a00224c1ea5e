import json
from dataclasses import replace
from random import Random

import pypdfium2
import pytest

from companion.core.hexes.boards import Board
from companion.core.match import Match, opening
from companion.core.table import STANDARD_AREA
from companion.demo.simulate import random_setup
from companion.games import GAMES
from companion.play.userdata.board_printing import Printing
from companion.play.userdata.courses import save_course
from tests.pasted_boards import ready_course

SMALL_MAPS = [(key, drawn) for key in ("buildfight", "mecha") for drawn in GAMES[key].ground.small_maps]


@pytest.mark.parametrize(
    ("game", "sizes"), [("buildfight", [40, 40, 80, 80, 100]), ("mecha", [40, 40, 80, 100])]
)
def test_the_list_of_maps_gives_the_largest_hexes_that_fit(umpire, game, sizes):
    assert [line["largest_hex_mm"] for line in umpire("map", "list", game, "--json").lines] == sizes


@pytest.mark.slow
@pytest.mark.parametrize(("key", "drawn"), SMALL_MAPS, ids=[drawn.name for _, drawn in SMALL_MAPS])
def test_a_small_map_is_the_same_from_both_ends_and_four_finish_a_game_on_it(key, drawn):
    game = GAMES[key]
    assert game.ground.checked(drawn.rows) == tuple(row[::-1] for row in reversed(drawn.rows))
    luck = Random(0)
    setup = random_setup(game, luck, 4)
    table = setup.table.with_board(Board(rows=drawn.rows))
    match = Match(game, opening(game, setup.model_copy(update={"table": table})))
    while match.ask:
        match.answer(match.suggestion(luck))
    assert 3 < match.result.rounds < 100


def test_a_map_prints_at_the_size_given_or_else_the_one_chosen_in_the_app(umpire, tmp_path, data):
    command = ("map", "print", "buildfight", "crater", tmp_path / "map.pdf")
    assert umpire(*command, "--json").lines[0]["hex_mm"] == 40
    (data / "settings.toml").write_text("version = 4\nHex-MM = 90")
    assert umpire(*command, "--json").lines[0]["hex_mm"] == 90
    (line,) = umpire(*command, "--hex", "100mm", "--json").lines
    assert (line["hex_mm"], line["size_mm"], line["fits"]) == (100, [951, 549], True)
    assert len(pypdfium2.PdfDocument(tmp_path / "map.pdf")) == line["sheets"] + 1
    assert "umpire kit OUT.pdf --game buildfight --hex 90" in umpire(*command).out
    assert len(list((data / "printed").iterdir())) == 1


def test_a_map_that_does_not_fit_is_printed_with_a_warning(umpire, tmp_path):
    run = umpire("map", "print", "mecha", "old quarter", tmp_path / "map.pdf", "--hex", 90)
    assert run.code == 0
    assert "does not fit the play area with 90 mm hexes. The most is 80 mm." in run.err


@pytest.mark.parametrize("typed", ["24", "101", "40.5", "big", "", "-40"])
def test_a_bad_hex_size_is_refused(umpire, tmp_path, typed):
    run = umpire("map", "print", "mecha", "river town", tmp_path / "map.pdf", "--hex", typed)
    assert "25 to 100" in run.complaint
    assert not (tmp_path / "map.pdf").exists()


@pytest.mark.slow
def test_courses_are_listed_and_printed_and_a_bad_one_is_refused(umpire, tmp_path, data):
    oval = ready_course("Oval").course
    save_course(data / "courses", oval.model_copy(update={"gates": oval.gates[:1]}), STANDARD_AREA)
    listed = umpire("course", "list", "--json").lines
    assert [(c["name"], c["checkpoints"]) for c in listed] == [
        ("Oval", 3),
        ("Kidney", 3),
        ("Figure eight", 5),
        ("Chicane", 3),
        ("Course 1", 0),
    ]
    out = tmp_path / "course.pdf"
    assert "at least one checkpoint" in umpire("course", "print", "course 1", out).complaint
    assert "no course named 'Monza'" in umpire("course", "print", "Monza", out).complaint
    assert "end in .pdf" in umpire("course", "print", "oval", tmp_path / "course.txt").complaint
    assert not out.exists()
    (line,) = umpire("course", "print", "oval", out, "--paper", "letter", "--json").lines
    assert (line["sheets"], line["size_mm"]) == (18, [1090, 570])
    _, *sheets = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(out))
    assert {"START", "PIT"} <= set(" ".join(sheets).split())
    (record,) = (data / "printed").iterdir()
    assert json.loads(record.read_text())["course"]["pit"] == list(oval.pit)


@pytest.mark.slow
def test_a_checkpoint_that_was_swiped_backwards_still_points_the_way_round():
    printed = ready_course("Oval")
    start, first, *rest = printed.course.gates
    course = printed.course.model_copy(update={"gates": (start, first[::-1], *rest)})
    (drawing,) = Printing(replace(printed, course=course), STANDARD_AREA).art.draw.args
    assert [round(arrow) % 360 for arrow in drawing.arrows_deg] == [0, 90, 180, 270]
    assert len(drawing.grid) == 8
