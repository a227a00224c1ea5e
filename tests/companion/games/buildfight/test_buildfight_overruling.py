"""Build Fight's shots that the umpire bars and the players may allow."""

import pytest

from companion.core.asks import Answer
from companion.core.hexes.cells import Hex
from companion.core.rulings import Refused
from companion.games.buildfight.suit import Beam, Charge
from tests.buildfight_games import A_AT, a, acts, b, barred, build, duel, pick, rolls, suit_set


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
