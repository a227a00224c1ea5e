"""What players put on the map is taken as their answer."""

from random import Random

import pytest

from companion.core.asks import Answer
from companion.core.hexes.asks import PickHex
from companion.core.hexes.cells import Hex
from companion.core.match import Match, opening
from tests import buildfight_games as fight
from tests import mecha_games as mecha
from tests.companion.ui.helpers import touch
from tests.hex_tables import (
    BLUE,
    BLUE_TARGET,
    GREEN_TARGET,
    RED,
    RED_FIGURE,
    RED_TARGET,
    TOKEN,
    HexTable,
    mapped,
    scientists_turn,
)

pytestmark = pytest.mark.slow

HERE = mecha.HERE
RIVAL = mecha.bot(Hex.at(20, 10))


@pytest.fixture
def sit(drive, data, monkeypatch, hands_free):
    return lambda log: HexTable(drive, data, monkeypatch, log, hands_free)


@pytest.mark.parametrize("hands_free", [False, True])
def test_a_model_put_in_a_corner_starts_there(sit, look, hands_free):
    setup = fight.setup(fight.build(), fight.build(), tags=(RED, BLUE), table=mapped())
    match, luck = Match(fight.GAME, opening(fight.GAME, setup)), Random(0)
    while not isinstance(match.ask, PickHex):
        match.answer(match.suggestion(luck))
    game = sit(match.log)
    first, second = (game.state.suits[seat] for seat in game.state.order)
    assert game.put(first.tag, Hex.at(5, 5)).detail.startswith("It cannot go on F6.")
    game.table.put(second.tag, game.grid.pose(Hex.at(23, 0)))
    assert game.put(first.tag, Hex.at(0, 13)).headline == "Hex N1"
    look(game.driver, "corner")
    game.confirm(hands_free)
    assert game.prompt.headline == "Hex A24"
    game.confirm(hands_free)
    assert [game.state.suits[seat].at.name for seat in game.state.order] == ["N1", "A24"]
    assert not game.referee.now.ghosts


@pytest.mark.parametrize("hands_free", [True])
def test_a_token_put_beside_the_suit_sends_its_funnels(sit, look, hands_free):
    build = fight.build(systems=["Bits"], shields=["Small"])
    game = sit(fight.duel(build, tags=(RED, BLUE), table=mapped()).log)
    beside = fight.A_AT.step(1)
    assert game.put(TOKEN + 3, beside).choices[0].label == "Send bits"
    look(game.driver, "token-down")
    game.confirm(hands_free)
    assert (game.state.remotes[0].at, game.prompt.title) == (beside, "A: 4 GP left")
    game.driver.press("undo")
    game.driver.frames(3)
    assert (game.state.remotes[0].at, game.prompt.countdown) == (None, None)
    game.driver.tap("Back")
    assert game.driver.button("End turn"), "a token that is left lying sends nothing"


@pytest.mark.parametrize("hands_free", [False])
def test_target_counters_are_laid_and_a_tap_outranks_them(sit, look, hands_free):
    game = sit(scientists_turn(mecha.bot(HERE, scientist="seated"), RIVAL))
    game.referee.answer(Answer(option="program"))
    game.referee.answer(Answer(option="shoot+hold+hold"))
    assert game.put(RED_TARGET, mecha.east(3)).headline == "Hex H13"
    look(game.driver, "target-down")
    game.confirm(hands_free)
    assert game.prompt.headline != "Hex H13"
    game.put(GREEN_TARGET, mecha.east(4))
    game.confirm(hands_free)
    program = game.state.bots[0].program
    assert (program.active.goal, program.passive.goal) == (mecha.east(3), mecha.east(4))
    assert not game.referee.now.ghosts
    game.driver.press("undo")
    touch(game.driver, game.grid.centre(mecha.east(6)))
    game.driver.press("next")
    assert game.prompt.title == "Put any target on H16"
    assert game.put(BLUE_TARGET, mecha.east(6)).kind != "guide"


@pytest.mark.parametrize("hands_free", [True])
def test_a_target_counter_that_is_in_use_is_moved_to_its_new_hex(sit, hands_free):
    program = mecha.cards("shoot+home+hold", goal=mecha.east(5))
    game = sit(scientists_turn(mecha.bot(HERE, program, scientist="seated"), RIVAL))
    game.put(RED_TARGET, mecha.east(5))
    game.referee.answer(Answer(option="program"))
    game.referee.answer(Answer(option="shoot+home+hold"))
    assert game.put(BLUE_TARGET, mecha.east(-3)).countdown is None, "it may be the rival's"
    game.table.remove(BLUE_TARGET)
    assert game.put(RED_TARGET, mecha.east(3), off_mm=18).countdown is None, "it is on an edge"
    game.put(RED_TARGET, mecha.east(-4))
    assert game.referee.now.nudge is None
    game.confirm(hands_free)
    assert game.state.bots[0].program.passive.goal == mecha.east(-4)
    assert game.prompt.kind != "guide"


@pytest.mark.parametrize("hands_free", [False])
def test_a_seated_scientist_gets_down_when_the_figure_is_put_on_the_map(sit, look, hands_free):
    game = sit(scientists_turn(mecha.bot(HERE, scientist="seated"), RIVAL))
    assert game.put(RED_FIGURE, mecha.east(2)).choices[0].label == "Get down and walk"
    look(game.driver, "getting-down")
    game.confirm(hands_free)
    scientist = game.state.bots[0].scientist
    assert (scientist.seated, scientist.at) == (False, mecha.east(2))
    assert RED_FIGURE not in game.referee.now.ghosts
