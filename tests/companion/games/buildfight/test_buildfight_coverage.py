"""Playouts of Build Fight reach all of the game, and keep hands hidden."""

from random import Random
from typing import get_args

import pytest

from companion.core.asks import Answer, Choose, Roll
from companion.core.hexes.asks import PickHex, Walk
from companion.core.match import Match, opening
from companion.demo.simulate import random_setup
from companion.games.buildfight import BUILDFIGHT
from companion.games.buildfight.criticals import TABLE
from companion.games.buildfight.data import CARDS, WALLS
from companion.games.buildfight.parts import FunnelKind, SystemKind, WeaponKind

pytestmark = pytest.mark.slow

NAMES = {card.name for card in CARDS.values()}


def started(luck, players):
    return Match(BUILDFIGHT, opening(BUILDFIGHT, random_setup(BUILDFIGHT, luck, players)))


def test_playouts_reach_every_card_critical_weapon_and_system():
    wanted = {f"plays {name}" for name in NAMES} | {f": {name}." for name, _ in TABLE}
    wanted |= {
        "Puncture",
        "Precision",
        "combines",
        "switches to",
        "Throw axe",
        "picks up",
        "core fighter",
        "clash",
    }
    kinds = {*get_args(WeaponKind), *get_args(FunnelKind), *get_args(SystemKind)}
    # The first eight seeds are enough. The rest keep the test true when parts are tuned.
    for seed in (39, 34, 50, 4, 22, 14, 24, 26, *range(100, 250)):
        match = started(luck := Random(seed), 4)
        while match.ask:
            match.answer(match.suggestion(luck))
            state = match.state
            kinds -= {remote.kind for remote in state.remotes if remote.at}
            kinds -= {system.kind for suit in state.suits for system in suit.systems if system.on}
            kinds -= {state.strike.kind} if state.strike else set()
        said = "\n".join(entry.ruling.text for entry in match.log if entry.kind == "note")
        wanted = {text for text in wanted if text not in said}
        if not wanted | kinds:
            break
    assert not wanted | kinds


def wild_answer(match, luck):
    ask = match.ask
    if isinstance(ask, Roll) or luck.random() < 0.5:
        return match.suggestion(luck)
    if isinstance(ask, PickHex):
        return Answer(hexes=(luck.choice(list(ask.allowed)),))
    if isinstance(ask, Walk) and luck.random() < 0.2:
        return Answer(hexes=(luck.choice(list(ask.reachable)),))
    barred = [option for option in ask.options if not option.legal]
    if barred and luck.random() < 0.1:
        return Answer(option=luck.choice(barred).key, overruled=True)
    return Answer(option=luck.choice([option for option in ask.options if option.legal]).key)


@pytest.mark.parametrize("seed", range(3))
def test_no_seat_sees_anothers_hand_and_no_piece_is_misplaced(seed):
    match, read = started(luck := Random(seed), 3), 0
    while ask := match.ask:
        state = match.state
        for seat in (None, luck.randrange(3)):
            view = match.view(seat)
            own = [] if seat is None else [CARDS[card].name for card in state.suits[seat].hand]
            assert [card.label for card in view.hand] == own
        public = [repr(view.tagged), ask.title, ask.detail, repr(ask.why)]
        if isinstance(ask, Choose | Walk) and not ask.secret:
            public += [f"{option.label} {option.detail}" for option in ask.options]
        for entry in (entry for entry in match.log[read:] if entry.kind == "note"):
            public += [] if " plays " in entry.ruling.text else [repr(entry.ruling)]
        shown, read = "\n".join(public), len(match.log)
        # Knockback is also the name of a critical.
        assert not [name for name in NAMES - {"Knockback"} if name in shown]
        cells = [unit.at for unit in state.units if getattr(unit, "kind", "") != "orbiting"]
        assert len(set(cells)) == len(cells) and not {*map(state.board.terrain, cells)} & {*WALLS}
        assert state.turn.gp >= 0
        assert len(state.deck) + len(state.discards) + sum(len(suit.hand) for suit in state.suits) == 41
        match.answer(wild_answer(match, luck))
    assert match.result


def test_the_computer_plays_alike_whatever_the_others_hold():
    match = started(luck := Random(4), 2)
    while ask := match.ask:
        if not isinstance(ask, Roll):
            other = match.state.model_copy(deep=True)
            hand = other.suits[1 - ask.seat].hand
            hand[:] = [luck.choice(list(CARDS)) for _ in hand]
            assert BUILDFIGHT.computer(other, ask, Random(0)) == BUILDFIGHT.computer(
                match.state, ask, Random(0)
            )
        match.answer(match.suggestion(luck))
