"""How bots move, and the search for the fastest way."""

from heapq import heappop, heappush
from random import Random

import pytest

from companion.core.game import SetField
from companion.core.hexes.boards import Board
from companion.core.hexes.cells import Hex
from companion.core.rulings import Refused
from companion.games.mecha import MECHA
from companion.games.mecha.city import bot_costs
from companion.games.mecha.data import HOUSE_RULES
from companion.games.mecha.gait import Gait, Move
from companion.games.mecha.routing import fastest
from tests.mecha_games import (
    AGILE,
    HERE,
    bot,
    cards,
    decision,
    decision_in,
    east,
    go,
    notes,
    pick,
    playing,
    position,
)


def holder(goal, **more):
    return bot(HERE, cards("shoot+hold+hold", goal), **more)


def walk_of(*bots, **more):
    return playing(position(*bots, **more), "move").ask


def test_a_wide_turn_may_lead_away_from_the_goal():
    made = decision(holder(east(-1), run=0))
    assert made.move.end == east(3)
    assert made.later[-1] == east(-1)


def test_the_fastest_way_need_not_be_the_shortest():
    woods = {east(n): "f" for n in (1, 2, 3)}
    made = decision(holder(east(4), speed=5, mobility=2, spread=7), terrain=woods)
    assert (made.move.end, made.move.cost) == (east(4), 5)
    assert not woods.keys() & set(made.move.path)


def test_of_two_ways_that_are_as_fast_a_bot_takes_the_harmless_one():
    for house in east(1), east(0, 1):
        dozer = holder(east(1, 1), speed=5, mobility=2, spread=7)
        state = position(dozer, terrain={east(1): "f", east(0, 1): "f", house: "s"})
        state.bots[0].careful = False
        move = decision_in(state).move
        assert (move.end, move.cost, move.harm) == (east(1, 1), 3, 0)


def test_a_bot_plans_round_only_the_bots_that_it_senses():
    assert east(3) not in (made := decision(holder(east(6), **AGILE), bot(east(3)))).move.path
    assert made.move.cost == 3
    assert decision(holder(east(6), sensor_range=1, **AGILE), bot(east(3))).move.end == east(2)
    assert decision(holder(east(6), sensor_range=0, **AGILE), bot(east(1))).move.cost == 3


def test_a_bot_squashes_only_as_a_last_resort_unless_told_otherwise():
    dozer = {"speed": 4, "mobility": 2, "spread": 6}
    wall = {east(1, north): "s" for north in range(-4, 5)}
    match = playing(position(holder(east(2), **dozer), terrain=wall), "move")
    assert not wall.keys() & set(match.ask.suggested.path)
    match.edit(SetField(tag=0, field="careful", value=0))
    assert match.ask.suggested.path == (HERE, east(1), east(2))
    pick(match, "suggested")
    assert match.state.board.terrain(east(1)) == "r"
    assert match.ask.title == "A loses a part"
    assert decision(holder(east(2), **dozer), terrain=dict.fromkeys(HERE.neighbours, "s")).move.harm == 1


def test_a_bot_that_must_squash_one_building_spares_those_that_it_can_go_round():
    ring, wall = dict.fromkeys(east(7).neighbours, "s"), {east(1, north): "s" for north in range(-4, 5)}
    state = position(holder(east(7), speed=4, mobility=2, spread=6), terrain=ring | wall)
    made = decision_in(state)
    assert made.later[-1] == east(7) and not wall.keys() & {*made.move.path, *made.later}
    state.bots[0].careful = False
    assert decision_in(state).move.harm == 1


def test_the_forward_count_carries_over_and_there_is_no_reverse():
    match = playing(position(holder(east(4, 2), run=0)), "move")
    assert match.ask.reachable == {HERE, east(1), east(2), east(3)}
    with pytest.raises(Refused, match="turns after 4 hexes"):
        go(match, east(3), facing=1)
    pick(match, "suggested", "stay", "stay")
    assert match.ask.suggested.path == (east(3), east(4), east(4, 1), east(4, 2))


def test_a_blocked_bot_may_spend_its_move_on_one_turn():
    ask = walk_of(holder(east(0, 3), run=0), terrain={east(1): "T"})
    assert (ask.suggested.path, ask.suggested.facing, ask.suggested.cost) == ((HERE,), 1, 3)
    with pytest.raises(Refused):
        ask.route((HERE,), 2)
    with pytest.raises(Refused):
        walk_of(holder(east(3), run=0)).route((HERE,), 1)


def test_difficult_ground_costs_two_but_one_hex_is_always_allowed():
    parks = {east(n): "p" for n in range(1, 4)}
    assert decision(holder(east(3), run=0), terrain=parks).move.end == east(1)
    assert decision(holder(east(3), run=0, speed=1), terrain=parks).move.end == east(1)
    assert decision(holder(east(3), run=0, mobility=1), terrain=parks).move.end == east(3)


@pytest.mark.parametrize(
    ("letter", "costs"),
    [
        (".", "11111111"),
        ("=", "11111111"),
        ("n", "00000011"),
        ("r", "21111111"),
        ("f", "22211111"),
        ("~", "00001111"),
        ("s", "00222211"),
        ("M", "00003211"),
        ("T", "00003311"),
        ("$", "00003311"),
        ("B", "00003311"),
        ("L", "00003333"),
    ],
)
def test_terrain_costs_by_mobility_type(letter, costs):
    assert (
        "".join(str(bot_costs(n, False, HOUSE_RULES.standard)[0].get(letter, 0)) for n in range(8)) == costs
    )


def test_a_climber_crosses_a_shop_and_pays_nothing_extra_for_its_own_lab():
    state = position(holder(east(1), **AGILE), terrain={east(1): "$"})
    assert (decision_in(state).move.end, decision_in(state).move.cost) == (east(1), 3)
    state = position(holder(east(3), **AGILE), terrain={east(1): "L"})
    state.bots[0].lab = east(1)
    assert decision_in(state).move.path == (HERE, east(1), east(2), east(3))


def test_only_light_bots_cross_a_footbridge():
    assert ["-" in bot_costs(0, heavy, HOUSE_RULES.standard)[0] for heavy in (False, True)] == [True, False]


def test_players_may_take_another_route_or_overrule_the_rules():
    match = playing(position(holder(east(3), **AGILE), bot(east(-1))), "move")
    assert match.ask.route((east(0, 1), east(1)), None).path == (HERE, east(0, 1), east(1))
    for cell, reason in (east(-1), "never share"), (east(5), "3 move points"), (Hex(-9, 0), "off the map"):
        with pytest.raises(Refused, match=reason):
            go(match, cell)
    go(match, east(7), facing=4, overruled=True)
    assert (match.state.bots[0].at, match.state.bots[0].facing) == (east(7), 4)
    assert f"A moves to {east(7).name} by hand." in notes(match)


def round_by_round(gait, start):
    """The fewest ticks to each hex, from the moves that a player is allowed."""
    heap, done, ticks = [(0, start.end, start.facing, start.run)], set(), {}
    while heap:
        rounds, *place = heappop(heap)
        if tuple(place) not in done:
            done.add(tuple(place))
            for move in gait.moves(Move(0, 0, 0, (place[0],), *place[1:])):
                ticks[move.end] = min(ticks.get(move.end, 9999), rounds * gait.speed + move.cost)
                heappush(heap, (rounds + 1, move.end, move.facing, min(move.run, gait.straight)))
    return ticks


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(21))
def test_the_search_agrees_with_trying_every_move(seed):
    luck = Random(seed)
    board = Board(rows=tuple("".join(luck.choices("......pfsMT~", k=8)) for _ in range(7)))
    lab, other = luck.sample(list(board.hexes()), 2)
    board = board.painted([lab], "L")
    costs, squashes = bot_costs(luck.randrange(6), False, HOUSE_RULES.standard)
    gait = Gait(board, costs, squashes, luck.randint(1, 4), seed % 7, lab, frozenset([other]))
    start = Move(0, 0, 0, (lab,), luck.randrange(6), luck.randrange(7))
    ticks, allowed = round_by_round(gait, start), {(m.end, m.facing) for m in gait.moves(start)}
    for goal in board.hexes():
        plan = fastest(gait, start, goal, careful=False)
        assert (plan.miss, plan.ticks) == min((cell.distance(goal), then) for cell, then in ticks.items())
        move = plan.this_round(gait, start, ())
        assert (move.end, move.facing) in allowed


def test_the_benchmarks_are_hard_cases():
    walled_in, winding = (search() for search in MECHA.benchmarks.values())
    assert walled_in.miss and walled_in.harm
    assert len(winding.legs) > 700
