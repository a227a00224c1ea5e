"""Which paper markers the rules leave on the table, and what the players are told about them."""

from dataclasses import replace

import pytest

from companion.core.hexes.cells import Hex
from companion.core.paper_markers import PaperKind, PaperMarker, ruined_hexes
from companion.core.table import Table
from companion.core.views import View
from companion.games import GAMES
from companion.games.buildfight.state import Fireball
from companion.games.rubber.state import Debris
from companion.play.referee.marker_jobs import MOST_CHARACTERS, PaperState
from tests import buildfight_games, duels, races

VIEW = View(1, None, Table(area=()), ())
DEBRIS = PaperMarker(PaperKind.DEBRIS, (10, 10))
FIRE = PaperMarker(PaperKind.FIRE, (0, 0), "A's left", 20, 90)


def settled(*markers):
    return PaperState(markers)


def fireballs(*centres, age=0):
    def change(state):
        state.fireballs = [Fireball(at=centre, round=1 - age) for centre in centres]

    return buildfight_games.duel(at=(Hex(0, 0), Hex(1, 0)), change=change).view()


def places(view, kind):
    return [marker.place for marker in view.paper_markers if marker.kind is kind]


def test_a_fireball_is_marked_at_its_centre_and_six_corners():
    view = fireballs(Hex.at(11, 6))
    assert places(view, PaperKind.FIREBALL) == ["G12"]
    assert places(view, PaperKind.FIREBALL_EDGE) == ["C10", "C14", "G8", "G16", "K10", "K14"]


def test_a_fireball_that_overhangs_the_map_is_marked_where_its_sides_leave_it():
    assert places(fireballs(Hex.at(11, 1)), PaperKind.FIREBALL_EDGE) == [
        "A9",
        "A16",
        "B8",
        "B16",
        "F10",
        "F14",
    ]
    assert places(fireballs(Hex.at(11, 6), age=20), PaperKind.FIREBALL_EDGE) == []


def test_no_edge_is_marked_inside_another_fireball():
    edges = places(fireballs(Hex.at(9, 6), Hex.at(14, 6)), PaperKind.FIREBALL_EDGE)
    assert {"G6", "G19"} <= set(edges) and not {"G11", "G14"} & set(edges)


def test_a_growing_fireball_names_every_hex_of_its_new_edge():
    before, after = (fireballs(Hex.at(11, 6), age=age).paper_markers for age in (0, 1))
    assert settled(*before).updated(after, VIEW).advice == (
        "Move the Fireball edge markers: one each on B9, B14, G7, G17, L9 and L14, and no others."
    )


@pytest.mark.parametrize(
    ("key", "was", "now", "kind"), [("buildfight", "O", ".", "Destroyed"), ("mecha", "s", "r", "Rubble")]
)
def test_only_a_hex_that_was_ruined_in_this_game_gets_a_marker(key, was, now, kind):
    began = buildfight_games.setup(rows=(was * 2 + now * 2,) * 4).table.board
    found = ruined_hexes(began, began.painted([Hex(1, 0), Hex(2, 0)], now), GAMES[key].ruins)
    assert [(marker.kind, marker.place) for marker in found] == [(kind, "A2")]


def test_a_race_marks_debris_each_fire_and_a_wreck():
    cars = races.car(5, 5, lost={"fire": 2}), races.car(15, 5), races.car(25, 5, lost={"white": 2, "fire": 1})
    debris = [Debris(at=(1, 1)), Debris(at=(1, 1)), Debris(at=(9, 9), burning=True)]
    view = races.race(["whites"], *cars, debris=debris).view()
    assert PaperState().updated(view.paper_markers, view).advice == (
        "Put 2 Debris markers where ringed, tips on the spot. Put a Burning debris marker where ringed, "
        "tip on the spot. Put 2 Fire markers against A's side. Put a Wreck marker under C's nose."
    )


def test_a_bot_has_a_marker_on_each_side_that_burns():
    view = duels.duel(
        "move", duels.inches(0, 0), duels.inches(9, 0), bots=[{"fires": ["left", "rear"]}]
    ).view()
    assert [(each.place, each.bearing_deg) for each in view.paper_markers] == [
        ("A's left", 90),
        ("A's rear", 180),
    ]


def test_a_fire_goes_along_with_its_piece_until_it_is_out():
    moved = settled(FIRE).updated((replace(FIRE, at=(50, 0)),), VIEW)
    assert moved.advice == "Keep the Fire marker against A's left."
    assert moved.updated((), VIEW).advice == "Take the Fire marker away from A's left."


def test_debris_that_a_computer_drops_and_another_clears_is_taken_away_again():
    assert (
        PaperState().updated((DEBRIS,), VIEW).updated((), VIEW).advice.startswith("Take away a Debris marker")
    )


def test_advice_outlasts_one_action_and_one_round_but_not_two():
    once = PaperState().updated((DEBRIS,), VIEW).after_an_action().updated((DEBRIS,), replace(VIEW, round=2))
    assert once.advice.startswith("Put a Debris marker")
    assert once.after_an_action().updated((DEBRIS,), VIEW).advice == ""
    assert once.updated((DEBRIS,), replace(VIEW, round=3)).advice == ""


def test_too_many_hexes_to_name_are_left_to_the_picture():
    many = tuple(PaperMarker(PaperKind.RUBBLE, (n, 0), f"A{n}") for n in range(MOST_CHARACTERS))
    assert PaperState().updated(many, VIEW).advice == f"Put {len(many)} Rubble markers where ringed."
