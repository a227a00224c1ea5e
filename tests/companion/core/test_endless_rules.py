"""Rules that never ask anything are stopped."""

from dataclasses import replace
from random import Random

import pytest

from companion.core import match as match_module
from companion.core.asks import Answer, Option, call, choose
from companion.core.match import MOST_UNASKED, EndlessRules, Match, opening
from companion.core.rulings import Ruling, Why
from companion.demo.simulate import play_out, random_setup
from companion.games import GAMES
from companion.games.bots import BOTS

WHY = Why(title="Stalling", rule="Nothing happens.")
GO = [Option("go", None, "Go")]


def does_nothing(state):
    yield from ()


def rules_once(state):
    yield Ruling(text="Nothing happens.", why=WHY)


def rules_for_ever(state):
    while True:
        yield from rules_once(state)


def calls_once(state):
    yield from call(0, "call", "Call", GO, WHY)


def calls_for_ever(state):
    while True:
        yield from calls_once(state)


def match_of(step, commit=lambda *_: None):
    return Match(replace(BOTS, step=step), opening(BOTS, random_setup(BOTS, Random(0), 2)), commit)


@pytest.mark.parametrize("step", [does_nothing, rules_once, rules_for_ever, calls_once, calls_for_ever])
def test_steps_that_never_ask_raise(step):
    with pytest.raises(EndlessRules, match=r"Battlin' Bots .* without asking"):
        match_of(step)


@pytest.mark.parametrize("endless", [rules_for_ever, calls_for_ever])
def test_an_answer_that_sets_the_rules_running_for_ever_is_not_saved(endless):
    def step(state):
        yield from choose(0, "start", "Start", GO, WHY)
        yield from endless(state)

    commits = []
    match = match_of(step, lambda *commit: commits.append(commit))
    with pytest.raises(EndlessRules):
        match.answer(Answer(option="go"))
    assert (commits, len(match.log), match.ask.key) == ([], 2, "start")


def test_the_count_starts_again_at_each_ask_in_play_and_on_reopening():
    def step(state):
        for number in range(3):
            for _ in range(MOST_UNASKED):
                yield from rules_once(state)
            yield from choose(0, f"ask {number}", "Go on", GO, WHY)

    match = match_of(step)
    for _ in range(2):
        match.answer(Answer(option="go"))
    assert Match(match.game, match.log).ask.key == "ask 2"


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_a_real_game_stays_under_a_tenth_of_the_limit(key, monkeypatch):
    monkeypatch.setattr(match_module, "MOST_UNASKED", MOST_UNASKED // 10)
    assert play_out(GAMES[key], Random(0)).result
