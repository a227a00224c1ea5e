"""What holds for any legal bots, scripts, arena and settings."""

import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from companion.games.blogbots.advice import NEVER, warnings
from companion.games.blogbots.arena import begin, draw_arena
from companion.games.blogbots.building import BUILDER, DESIGNS, entrant_of
from companion.games.blogbots.commentary import LINES, commentary
from companion.games.blogbots.data import FILE
from companion.games.blogbots.league import League
from companion.games.blogbots.sparring import Sparring
from companion.games.blogbots.turns import LONGEST_SUDDEN_DEATH, play_turn
from companion.games.blogbots.workshop import Workshop
from tests.blogbots_games import STANDARD, conditions, random_entrant, random_house


def random_bout(seed):
    luck = Random(seed)
    entrants = [random_entrant(luck, name) for name in "AB"]
    return entrants, begin(entrants, draw_arena(luck), random_house(luck), seed)


@pytest.mark.slow
def test_every_bout_ends_with_no_two_bots_in_one_place_and_nothing_mended():
    endings = set()
    for seed in range(600):
        _, bout = random_bout(seed)
        while not bout.how:
            before = [points for bot in bout.everyone for points in conditions(bot)]
            play_turn(bout)
            now = [points for bot in bout.everyone for points in conditions(bot)]
            assert all(0 <= points <= was for points, was in zip(now, before, strict=True)), seed
            assert len({(bot.space, bot.lane) for bot in bout.bots}) == len(bout.bots), seed
            assert all((bot.space, bot.lane) in bout.bays for bot in bout.bots if bot.lane), seed
            assert not bout.bumpers or all(bout.inside(bot.space) for bot in bout.bots), seed
            assert bout.turn <= bout.house.turn_limit + LONGEST_SUDDEN_DEATH, seed
        assert bout.winner in (0, 1), seed
        endings.add(bout.how)
    assert endings == {"tko", "tie-break", "domination"}


@pytest.mark.slow
def test_a_line_that_is_said_never_to_run_never_does():
    warned = Counter()
    for seed in range(1000, 1600):
        entrants, bout = random_bout(seed)
        scrambled = set()
        while not bout.how:
            play_turn(bout)
            scrambled |= {event.seat for event in bout.events if event.thing == "Scrambled"}
        for seat, entrant in enumerate(entrants):
            said = warnings(entrant.script, entrant.machine)
            for warning, fired in zip(said, bout.seated(seat).fired, strict=True):
                if warning.startswith(NEVER) and not ("Scrambled" in warning and seat in scrambled):
                    warned[warning.split()[-1]] += 1
                    assert not fired, (seed, warning)
    assert min(warned[reason] for reason in ("fitted", "hold", "that", "first", "target")) > 10


def test_every_turn_is_called_in_words_that_give_no_script_away():
    for seed in range(60):
        _, bout = random_bout(seed)
        while not bout.how:
            play_turn(bout)
            said = [ruling.text for ruling in commentary(bout)]
            assert said and not any(" then " in text or "{" in text for text in said), seed
            assert all(bout.inside(int(n)) for n in re.findall(r" to (-?\d+)[.!]", " ".join(said))), seed
            assert {event.kind for event in bout.events} <= {*LINES, "harm", "shock", "blast"}, seed


def test_the_rules_cover_every_call_and_each_is_short():
    rules = FILE.data["rules"]
    assert {rule for rule, *_ in LINES.values()} <= set(rules)
    assert max(len(text) for _, text in rules.values()) <= 600


def test_a_new_operator_can_afford_any_ready_made_bot_and_each_wins_its_share():
    bots, wins = [entrant_of(design.name, design.figures) for design in DESIGNS], Counter()
    for design, entrant in zip(DESIGNS, bots, strict=True):
        BUILDER.require_legal(design.name, design.figures)
        league = League(name="Ours")
        Workshop(league, league.join("Ada").name).build(entrant)
        assert league.operator("Ada").machine == entrant.machine
        assert not any(warnings(entrant.script, entrant.machine))
    for one, other in combinations(bots, 2):
        won = Sparring(one, other, STANDARD).run(40).wins
        wins.update({one.name: won, other.name: 40 - won})
    assert len(wins) == 6 and all(0.30 <= won / 200 <= 0.65 for won in wins.values()), wins
