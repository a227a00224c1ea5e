"""Undo takes back things that were done, and passes over menus that were only opened or left."""

from companion.core.asks import Answer
from companion.core.log import deeds
from companion.core.timeline import Timeline
from tests.buildfight_games import a, duel, end, go, keys, pick


def listed(match):
    return [deed.title for deed in deeds(match.log)]


def test_opening_and_leaving_menus_is_no_action():
    match = duel(hands=["glancing"])
    before = listed(match)
    for way in (("moves", "back"), ("moves", "jump", "back"), ("cards", "none")):
        pick(match, *way)
        assert match.ask.key == "turn"
    assert listed(match) == before


def test_undo_from_inside_a_menu_takes_back_the_move_before_it():
    match = duel()
    start = a(match).hex
    go(match, start.neighbours[0])
    pick(match, "boost", "back", "boost")
    match.undo()
    assert (a(match).hex, match.ask.key) == (start, "turn")


def test_an_action_is_listed_by_its_own_name_and_not_by_its_menu():
    match = duel()
    pick(match, "moves", "boost")
    match.answer(Answer(hexes=(min(match.ask.reachable),)))
    assert "end" in keys(match)
    end(match)
    assert listed(match)[:2] == ["End turn", "A boosts"]


def test_a_replay_has_no_turn_for_a_menu_and_names_none():
    match = duel()

    def turns():
        return [[each.title for each in turn.actions] for turn in Timeline(match.game, match.log).turns]

    before = turns()
    pick(match, "moves", "back", "moves", "jump", "back")
    assert turns() == before
    pick(match, "moves", "boost")
    match.answer(Answer(hexes=(min(match.ask.reachable),)))
    assert turns()[-1] == ["A boosts"]
