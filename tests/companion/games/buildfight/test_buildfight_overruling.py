"""Build Fight's shots that the umpire bars and the players may allow."""

import pytest

from companion.core.asks import Answer
from companion.core.hexes.cells import Hex
from companion.core.rulings import Refused
from companion.games.buildfight.suit import Beam, Charge
from tests.buildfight_games import (
    A_AT,
    a,
    acts,
    b,
    barred,
    build,
    do,
    duel,
    fire,
    go,
    keys,
    notes,
    pick,
    rolls,
    suit_set,
)


def allow(match, key, *totals):
    match.answer(Answer(option=key, overruled=True))
    rolls(match, *totals)


@pytest.mark.parametrize(
    ("where", "reason"),
    [({"terrain": {(7, 6): "R"}}, "B: no sight"), ({"at": (A_AT, (14, 6))}, "B: 9 hexes, range 8")],
)
def test_a_blocked_or_long_shot_is_taken_only_by_overruling(where, reason):
    match = duel(**where)
    assert barred(match)["weapon 1 at 1"] == reason and "weapon 1 at 1" not in acts(match)
    with pytest.raises(Refused):
        pick(match, "weapon 1 at 1")
    allow(match, "weapon 1 at 1", 15)
    assert (b(match).lost, match.state.turn.gp) == (3, 7)
    overruled = [entry.ruling.text for entry in match.log if entry.kind == "note" and entry.overruled]
    assert overruled == ["The players allow A's attack on B."]
    assert "weapon 1 at 1" not in barred(match)


def test_a_shot_that_is_legal_or_too_dear_is_not_among_them():
    assert list(barred(duel())) == ["weapon 0 at 1"]
    assert not barred(duel(terrain={(7, 6): "R"}, change=suit_set(0, debt=8)))


def test_a_giant_rifle_may_be_allowed_out_of_its_cone():
    match = duel(build("Giant"), change=suit_set(0, beam=Beam(weapon=1, bearing_deg=180, shots=1)))
    assert barred(match)["weapon 1 at 1"] == "B: outside the cone"
    allow(match, "weapon 1 at 1", 15)
    assert (b(match).lost, a(match).beam) == (4, None)


def test_a_blocked_giant_rifle_may_fire_at_once_and_still_burns_its_line():
    terrain = {(6, 6): "R", (7, 6): "O", (8, 6): "R"}
    match = duel(build("Giant"), terrain=terrain, change=suit_set(0, charge=Charge(weapon=1, turns=2)))
    assert (match.ask.key, barred(match)) == ("charge", {"weapon 1 at 1": "B: no sight"})
    allow(match, "weapon 1 at 1", 15)
    assert (b(match).lost, match.state.turn.gp, match.state.board.terrain(Hex(7, 6))) == (4, 7, ".")


def test_a_weapon_thrown_past_a_wall_lands_on_open_ground():
    match = duel(build("Blade", systems=["Throwing arm"]), terrain={(8, 6): "R"})
    allow(match, "throw 1 at 1", 15)
    assert (match.state.items[0].at, match.state.turn.gp) == ((7, 6), 3)


def reopen(match, text):
    """Overrules the umpire's finding behind a ruling."""
    match.overrule(next(e.call for e in match.log if e.kind == "note" and e.ruling.text.startswith(text)))


def out_of_reach(hand):
    match = duel(None, build("Blade"), hands=["", hand])
    fire(match, 15)
    return match


def test_a_counter_attack_that_does_not_reach_is_made_by_overruling():
    match = out_of_reach("counter")
    assert (match.ask.key, notes(match)[-1]) == ("turn", "B has no shot in reply.")
    reopen(match, "B has no shot")
    allow(match, "yes")
    assert match.ask.secret and match.ask.options[0].detail == "Blade: 4 hexes, range 1"
    pick(match, "counter")
    rolls(match, 15)
    assert (a(match).lost, b(match).debt, b(match).hand) == (5, 5, [])


def test_the_ruling_against_a_counter_attack_gives_no_card_away():
    match = out_of_reach("gap")
    assert notes(out_of_reach("counter")) == notes(match)
    reopen(match, "B has no shot")
    allow(match, "yes")
    assert keys(match) == ["none"]


def test_a_counter_attack_may_be_allowed_with_a_weapon_that_falls_short():
    match = duel(None, build("Gun", "Blade"), hands=["", "counter"])
    fire(match, 15)
    assert barred(match)["barred 0"] == "Blade: 4 hexes, range 1"
    allow(match, "barred 0", 15)
    assert a(match).lost == 5


def test_terrain_that_is_out_of_sight_is_attacked_by_overruling():
    match = duel(terrain={(5, 7): "R", (5, 8): "O"})
    assert "terrain" not in acts(match)
    allow(match, "barred terrain")
    pick(match, "weapon 1")
    assert match.ask.describe(Hex(5, 8)) == "70%, 3 GP; no sight"
    go(match, (5, 8))
    rolls(match, 7)
    assert (match.state.board.terrain(Hex(5, 8)), match.state.turn.gp) == (".", 7)
    assert "The players allow A's attack on I10." in notes(match)


@pytest.mark.parametrize(("finding", "letter"), [("holds", "X"), ("breaks", ".")])
def test_a_blast_is_overruled(finding, letter):
    match = duel(terrain={(9, 7): "X"})
    do(match, "terrain")
    go(match, (9, 7))
    rolls(match, 15)
    assert b(match).lost == 5
    reopen(match, "H13 blows apart")
    allow(match, finding)
    assert (b(match).lost, match.state.board.terrain(Hex(9, 7))) == (0, letter)


def test_the_damage_of_a_wall_is_overruled():
    match = duel(terrain={(10, 6): "R"})
    fire(match, 20, 1)
    assert b(match).lost == 3 + 5
    reopen(match, "B cannot be pushed")
    allow(match, "clear")
    assert b(match).lost == 3
