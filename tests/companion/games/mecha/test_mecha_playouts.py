"""Whole games."""

from itertools import product
from random import Random

import pytest

from companion.core.asks import Answer
from companion.core.hexes.asks import LayCards, Walk
from companion.core.hexes.boards import Board
from companion.core.log import Checkpoint
from companion.core.match import Match, opening
from companion.demo.simulate import random_setup
from companion.games.mecha import MECHA
from companion.games.mecha.data import ATTACKS, ORDERS
from companion.games.mecha.running import decide
from companion.games.mecha.sensing import scan
from tests.mecha_games import city, setup_on

PROGRAMS = ["+".join(keys) for keys in product(ATTACKS, ORDERS, ORDERS)]
MOVING_CARDS = {(slot, name) for slot in ("Active", "Passive") for name, _ in ORDERS.values()}
MOVING_CARDS |= {("Attack", "Pursue"), ("Attack", "Flee")}


def programs_run(match):
    for state in (entry.state for entry in match.log if isinstance(entry, Checkpoint)):
        for task in state["queue"][:1]:
            bot = state["bots"][task["seat"]]
            if task["kind"] == "move" and not (bot["controlled"] or bot["wrecked"]):
                program = bot["program"]
                yield f"{program['attack']}+{program['active']['order']}+{program['passive']['order']}"


@pytest.mark.slow
def test_playouts_run_all_64_programs_and_every_card_moves_a_bot():
    """Players lay the programs in a shuffled order, wander about, and mostly let them run."""
    luck, ran, moved, fired = Random(1), set(), set(), set()
    deck = luck.sample(PROGRAMS, len(PROGRAMS)) * 100
    everything = set(PROGRAMS), set(ATTACKS), MOVING_CARDS
    house = {"last_round": 20, "money": 0, "shop_most": 0, "bank_most": 0, "salvage_every": 0}
    for _ in range(40):
        setup = random_setup(MECHA, luck, 8).model_copy(update={"house": house})
        match = Match(MECHA, opening(MECHA, setup))
        while ask := match.ask:
            answer, bot, logged = match.suggestion(luck), match.state.bots[ask.seat], len(match.log)
            if isinstance(ask, LayCards):
                answer = Answer(option=deck.pop())
            elif answer.option in ("control", "program", "mount") and luck.random() < 0.8:
                answer = Answer(option="stay")
            elif isinstance(ask, Walk) and not ask.faces and luck.random() < 0.3:
                answer = Answer(hexes=(luck.choice(sorted(ask.reachable)),))
            elif isinstance(ask, Walk) and ask.suggested:
                made = decide(match.state, bot, scan(match.state, bot))
                moved.add((made.slot, made.card))
            match.answer(answer)
            said = [entry.ruling.text for entry in match.log[logged:] if entry.kind == "note"]
            for each in match.state.bots:
                if not each.controlled and any(text.startswith(f"{each.name} hits") for text in said):
                    fired.add(each.program.attack)
            standing = [each.at for each in match.state.bots if each.standing]
            assert len(set(standing)) == len(standing)
        assert match.result
        ran |= set(programs_run(match))
        if (ran, fired, moved) == everything:
            break
    assert (ran, fired, moved) == everything


@pytest.mark.parametrize("hex_map", MECHA.ground.maps, ids=lambda hex_map: hex_map.name)
def test_a_ready_made_map_seats_eight_and_starts_two_far_apart(hex_map):
    assert MECHA.ground.checked(hex_map.rows) == hex_map.rows
    assert (len(hex_map.rows[0]), len(hex_map.rows)) == (24, 14)
    board = Board(rows=hex_map.rows)
    assert len({bot.lab for bot in MECHA.setup(setup_on(board, 8)).bots}) == 8
    one, other = MECHA.setup(setup_on(board)).bots
    assert 14 <= one.at.distance(other.at) <= 19


@pytest.mark.parametrize(
    "board",
    [
        Board(rows=("L..L", "....", "....", "L..L")),
        Board(rows=("LTTL", *["TTTT"] * 2, "LTTL")),
        city(players=4),
    ],
)
def test_teams_of_computers_finish_on_odd_maps(board):
    luck, match = Random(2), Match(MECHA, opening(MECHA, setup_on(board, 4, teams="XYXY")))
    while match.ask:
        match.answer(match.suggestion(luck))
    assert match.result.winners in ((), (0, 2), (1, 3))


def test_a_scientist_with_no_figure_is_on_the_screen_alone():
    setup = setup_on(city())
    seats = tuple(seat.model_copy(update={"marker": None}) for seat in setup.seats)
    state = MECHA.setup(setup.model_copy(update={"seats": seats}))
    state.bots[0].scientist.at = state.bots[0].at.step(1)
    assert [(m.tag, m.virtual, m.faces) for m in MECHA.view(state, None).markers] == [
        (-1, True, False),
        (-2, True, False),
    ]
