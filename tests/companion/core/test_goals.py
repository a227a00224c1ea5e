"""Each kind of goal, on views that are made by hand."""

from dataclasses import replace

import pytest

from companion.core.goals import Mission, Zone
from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.plane.geometry import Pose
from companion.core.table import STANDARD_AREA, Table
from companion.core.views import PieceView, Sheet, Track, View

HILL, HOME = Zone(name="the hill", at=(500, 0), radius_mm=50), Zone(name="home", at=(0, 0), radius_mm=50)
TABLE = Table(area=STANDARD_AREA)


def view(round_number, *xs, teams="    ", **more):
    """Pieces A, B and so on along a line. One with no place is out."""
    life = Track("life", "Life", 1, 0, "inside")
    pieces = (
        PieceView(
            n, n, "ABCD"[n], "", 10, Pose(x or 0, 0, 0), x is None, life, Sheet((), ()), team=teams[n].strip()
        )
        for n, x in enumerate(xs)
    )
    return View(round_number, None, TABLE, tuple(pieces), **more)


def told(mission, *views):
    return [ruling.text for each in views for ruling in mission.follow(each)]


def test_a_hill_scores_only_as_a_round_ends_and_only_for_a_side_that_has_it_alone():
    mission = Mission(title="", kind="hold", zones=[HILL], who=(0, 1), points=2)
    assert told(mission, view(0, 500, 900), view(1, 500, 900), view(1, 550, 900)) == []
    assert told(mission, view(2, 550, 900), view(3, 551, 900), view(4, 500, 470)) == [
        "A holds the hill: 1 of 2.",
        "Nobody scores, since rivals share the hill.",
    ]
    assert (mission.outcome, mission.status(view(4, 0, 0))) == (None, "2 points win. A 1.")
    told(mission, view(5, 500, 900))
    assert (mission.outcome.winners, mission.outcome.rounds) == ((0,), 4)


def test_a_team_shares_its_points_and_a_wreck_contests_nothing():
    mission = Mission(title="", kind="hold", zones=[HILL], who=(0, 1, 2, 3), points=2, round=1)
    wreck_on_it = view(3, 0, 500, 500, 0, teams="ABAB")
    wreck_on_it = replace(wreck_on_it, pieces=tuple(replace(p, out=p.seat == 1) for p in wreck_on_it.pieces))
    told(mission, view(2, 500, 0, 510, 0, teams="ABAB"), wreck_on_it)
    assert (mission.outcome.text, mission.outcome.winners) == ("Team A wins", (0, 2))


def test_zones_are_visited_in_order_and_not_while_pieces_may_still_move():
    mission = Mission(title="", kind="reach", zones=[HILL, HOME], who=(0,))
    assert told(mission, view(1, 0, 500), view(1, 500, 900, in_flux=True)) == []
    assert told(mission, view(1, 500, 900)) == ["A reaches the hill."]
    assert (mission.zone_for(0), mission.zone_for(1)) == (HOME, HOME)
    told(mission, view(2, 0, 900))
    assert mission.outcome.winners == (0,)


@pytest.mark.parametrize(
    ("goal", "last", "winners"),
    [
        ({"kind": "reach", "zones": [HILL], "who": (0,)}, view(2, None, 900, 0), (1, 2)),
        ({"kind": "reach", "zones": [HILL], "who": (0,)}, view(4, 0, 900), (1,)),
        ({"kind": "reach", "zones": [HILL], "who": (0, 1)}, view(4, 0, 900), ()),
        ({"kind": "reach", "zones": [HILL], "who": (0, 1)}, view(3, 480, 520), ()),
        ({"kind": "survive", "who": (0,)}, view(4, 0, 900), (0,)),
        ({"kind": "destroy", "who": (0,), "quarry": 1}, view(2, 0, None, 900), (0,)),
        ({"kind": "win", "who": (0,)}, view(4, 0), ()),
    ],
)
def test_who_wins_when_a_piece_is_out_or_the_rounds_run_out(goal, last, winners):
    mission = Mission(title="", rounds=3, round=min(last.round, 3), **goal)
    told(mission, last)
    assert (mission.outcome.winners, mission.outcome.rounds) == (winners, min(last.round, 3))
    assert mission.shown_in(last).goal.rule.endswith(".")


def test_a_zone_on_a_map_is_whole_hexes():
    table = TABLE.with_board(Board(rows=("....",) * 4))
    zone = Zone(name="", at=table.board.grid.centre(Hex(0, 0)), radius_mm=60, steps=1)
    inside = [cell for cell in table.board.hexes() if zone.holds(table, table.board.grid.centre(cell))]
    assert [cell.name for cell in inside] == ["A1", "A2", "B1"] == [cell.name for cell in zone.hexes(table)]
