"""Recognising a printed board from its corner tags, given where those are."""

import cmath
import math
from dataclasses import replace
from itertools import combinations

import pytest

from companion.core.hexes.boards import HexMap
from companion.core.plane.geometry import Pose
from companion.core.table import STANDARD_AREA
from companion.games import GAMES
from companion.play.tracking.laid_board import recognise
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.known_boards import known_boards, record_print
from companion.play.userdata.maps import save_map, write_map
from companion.play.userdata.printed_boards import PrintedMap
from tests.pasted_boards import ready_course, ready_map

POND = PrintedMap("buildfight", "Pond", ("......", "..WW..", "..WW..", "......"), 60)


def tags(printed, at=(550, 290), turn_deg=0, scale=1.0):
    middle = sum(complex(*corner.at) for corner in printed.corners) / 4
    factor = cmath.rect(scale, math.radians(turn_deg))
    places = [complex(*at) + (complex(*corner.at) - middle) * factor for corner in printed.corners]
    return {
        n: Pose(place.real, place.imag, printed.corners[n].heading_deg + turn_deg)
        for n, place in enumerate(places)
    }


def found(data, seen):
    return recognise(known_boards(DataFolder(data), STANDARD_AREA), seen)


def test_any_two_tags_name_a_ready_made_board_and_give_its_size(data):
    known = known_boards(DataFolder(data), STANDARD_AREA)
    maps = [
        PrintedMap(key, drawn.name, drawn.rows, size_mm)
        for key in ("buildfight", "mecha")
        for drawn in GAMES[key].ground.ready_made
        for size_mm in (25, 39, 40, 79, 80, 100)
    ]
    for printed in (*maps, ready_course("Oval"), ready_course("Kidney")):
        seen = tags(printed, turn_deg=197, scale=0.96)
        for pair in combinations(seen, 2):
            (laid,) = recognise(known, {n: seen[n] for n in pair})
            assert laid.printed.name == printed.name
            if printed in maps:
                assert laid.placement.grid(laid.printed).size_mm == pytest.approx(0.96 * printed.size_mm)
        assert recognise(known, {0: seen[0]}) == []


def test_the_tags_of_boards_that_people_have_printed_never_change():
    assert [tuple(round(value, 1) for value in corner) for corner in POND.corners] == [
        (-27.0, 52.0, 10),
        (357.0, 0.0, 80),
        (357.0, 103.9, 20),
        (-27.0, 155.9, 210),
    ]
    assert list(ready_course("Oval").corners) == [
        (70.0, 25.0, 70),
        (1030.0, 25.0, 130),
        (1030.0, 555.0, 320),
        (70.0, 555.0, 170),
    ]


def test_a_map_that_differs_by_one_hex_is_not_taken_for_a_known_one(data):
    known = known_boards(DataFolder(data), STANDARD_AREA)
    printed = ready_map("buildfight", "Hangar", 80)
    for cell in printed.board.hexes():
        assert recognise(known, tags(replace(printed, rows=printed.board.painted([cell], "W").rows))) == []


def test_a_map_that_was_printed_here_is_known_though_it_was_never_saved(data):
    assert found(data, tags(POND)) == []
    record_print(DataFolder(data), POND)
    (data / "printed" / "spoilt.json").write_text("{")
    (laid,) = found(data, tags(POND))
    assert (laid.printed.rows, laid.fault(STANDARD_AREA)) == (POND.rows, "")


def test_a_map_that_was_edited_since_it_was_printed_is_played_as_the_paper_has_it(data):
    game = GAMES["buildfight"]
    save_map(game, DataFolder(data), HexMap(POND.name, POND.rows))
    record_print(DataFolder(data), POND)
    assert found(data, tags(POND))[0].fault(STANDARD_AREA) == ""
    write_map(data / "maps" / "buildfight-1.toml", game, HexMap("Pond", ("RRRRRR", *POND.rows[1:])))
    (laid,) = found(data, tags(POND))
    assert laid.printed.rows == POND.rows
    assert "Pond has been edited since it was printed" in laid.fault(STANDARD_AREA)


@pytest.mark.parametrize("printed", [ready_map("mecha", "Old Quarter", 80), ready_course("Oval")])
def test_a_bad_join_or_a_board_off_the_play_area_is_named(data, printed):
    def fault(seen):
        return found(data, seen)[0].fault(STANDARD_AREA)

    seen = tags(printed)
    assert fault(seen) == ""
    assert "joined badly" in fault(seen | {2: seen[2].moved(8, 90)})
    assert "joined badly" in fault(seen | {2: seen[2].turned(6)})
    assert "off the play area" in fault(tags(printed, at=(550, 330)))


def test_a_board_over_an_anchor_is_named(data):
    (laid,) = found(data, tags(ready_map("mecha", "Old Quarter", 80), at=(575, 290)))
    assert "over an anchor" in laid.fault(STANDARD_AREA)
